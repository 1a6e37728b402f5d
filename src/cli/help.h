#ifndef LUCKYPIPE_CLI_HELP_H
#define LUCKYPIPE_CLI_HELP_H

#include "cli/command.h"

/* NULL gives the overview. */
void help_print(const struct command *command);
void help_print_version(void);

#endif
