/* Parses the command line, using the tables of commands and options. */
#ifndef LUCKYPIPE_CLI_PARSE_H
#define LUCKYPIPE_CLI_PARSE_H

#include "cli/command.h"

/* Parses the command line, and reads the list that --files-from names.  The caller frees the
 * options, even after a failure.  Their command is then the one that the line seems to be for. */
bool options_parse(struct options *options, int argc, char **argv, struct error *error);

/* Frees the lists in the options. */
void options_free(struct options *options);

#endif
