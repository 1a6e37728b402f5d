#ifndef LUCKYPIPE_CLI_HELP_H
#define LUCKYPIPE_CLI_HELP_H

#include "cli/command.h"

/* Prints a command's help, or the overview if `command` is NULL. */
void help_print(const struct command *command);

/* Prints the version, and the libraries and kernel in use. */
void help_print_version(void);

#endif
