/* Reads the command line by the tables of commands and options. */
#ifndef LUCKYPIPE_CLI_PARSE_H
#define LUCKYPIPE_CLI_PARSE_H

#include "cli/command.h"

/* Also reads the list of sources.  The caller frees the options, even after a failure. */
bool options_parse(struct options *options, int argc, char **argv, struct error *error);
void options_free(struct options *options);

#endif
