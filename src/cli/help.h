#ifndef LUCKYPIPE_CLI_HELP_H
#define LUCKYPIPE_CLI_HELP_H

#include "cli/options.h"

/* COMMAND_NONE gives the overview. */
void help_print(enum command command);
void help_print_version(void);

#endif
