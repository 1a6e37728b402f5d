/* Finds the word that the user probably meant to type. */
#ifndef LUCKYPIPE_CLI_SUGGESTION_H
#define LUCKYPIPE_CLI_SUGGESTION_H

#include <stddef.h>

/* The caller sets `typed`, and leaves the rest zero. */
struct suggestion {
    const char *typed;
    const char *best; /* NULL while no word is close enough */
    size_t distance;  /* of the best */
};

/* Makes a word the best if it is close to what was typed, and closer than the best so far. */
void suggestion_consider(struct suggestion *suggestion, const char *word);

#endif
