/* What a member's name says: whether it is an input or an answer, and which go together. */
#ifndef LUCKYPIPE_NAMING_LAYOUT_H
#define LUCKYPIPE_NAMING_LAYOUT_H

#include <stdbool.h>
#include <stddef.h>

/* The longest member name; and a buffer for one, or for a name derived from it. */
enum { NAME_LIMIT = 4000, NAME_BYTES = NAME_LIMIT + 16 };

enum role { ROLE_OTHER, ROLE_INPUT, ROLE_ANSWER, ROLE_COUNT };

/* A layout has up to this many ways to name an answer. */
enum { ANSWER_SPELLINGS = 2 };

struct placement {
    enum role role;
    unsigned rank;        /* of two answers to one input, the higher counts */
    char key[NAME_BYTES]; /* the same for an input and its answers; otherwise the name */
};

/* All take a tidy name of at most NAME_LIMIT bytes. */
void layout_place(const char *name, struct placement *placement);

/* True for a dot file, a well-known file such as README, and all in a folder that holds no tests.
 */
bool layout_ignores(const char *name);

/* Gives a name for an input's answer, or returns false if the layout has no such spelling.  With
 * `mirrored`, a folder such as in/ becomes out/. */
bool layout_answer(const char *input, unsigned spelling, bool mirrored, char answer[NAME_BYTES]);

/* The name that solve writes. */
static inline void layout_written_answer(const char *input, char answer[NAME_BYTES])
{
    layout_answer(input, 0, true, answer);
}

#endif
