/* Which sources a run reads. */
#ifndef LUCKYPIPE_CLI_SOURCE_LIST_H
#define LUCKYPIPE_CLI_SOURCE_LIST_H

#include "command/command.h"

/* Fills options->settings.sources from the operands, which end with NULL, and then from
 * --files-from.  With neither, the source is standard input. */
bool source_list_read(struct options *options, char **operands, struct error *error);

#endif
