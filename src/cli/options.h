/* The table of options, from which both parsing and help come. */
#ifndef LUCKYPIPE_CLI_OPTIONS_H
#define LUCKYPIPE_CLI_OPTIONS_H

#include "cli/command.h"

/* An option's value that is one word out of a list. */
struct choices {
    const char *noun;                  /* for "unknown NOUN" */
    const char *(*word)(size_t index); /* NULL after the last */
    void (*choose)(struct options *options, size_t index);
};

enum option_kind {
    OPTION_FLAG,
    OPTION_TEXT,
    OPTION_LIST,
    OPTION_NUMBER,
    OPTION_REAL,
    OPTION_SECONDS,
    OPTION_MIB,
    OPTION_BYTES,
    OPTION_CHOICE
};

struct option_row {
    const char *name;
    int argument; /* as for getopt_long */
    char letter;  /* or 0 */
    const char *value_name;
    const char *help; /* one paragraph */

    enum option_kind kind;
    size_t offset;                 /* in struct options, unless it is a choice */
    struct range range;            /* of a number */
    const struct choices *choices; /* of a choice */
};

enum { OPTION_LIMIT = 80, MAX_JOBS = 1024, CHOICES_TEXT_BYTES = 256 };

/* All options.  The last row has no name. */
extern const struct option_row option_rows[];

/* Writes the words as "a, b or c" into `text`, and returns it. */
const char *choices_text(const char *(*word)(size_t index), char text[CHOICES_TEXT_BYTES]);

/* All commands, ending with NULL. */
extern const struct command *const commands[];

/* Whether a command accepts the option of this name. */
bool command_takes(const struct command *command, const char *option);

#endif
