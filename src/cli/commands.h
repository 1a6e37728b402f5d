#ifndef LUCKYPIPE_CLI_COMMANDS_H
#define LUCKYPIPE_CLI_COMMANDS_H

#include "command/command.h"

/* Ends with NULL. */
extern const struct command *const commands[];

bool command_takes(const struct command *command, const char *option);

#endif
