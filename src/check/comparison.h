/* What a comparison lets pass. */
#ifndef LUCKYPIPE_CHECK_COMPARISON_H
#define LUCKYPIPE_CHECK_COMPARISON_H

#include "check/form.h"

struct comparison {
    const char *name;
    unsigned tolerated; /* oddities */
    bool minds_lines;   /* a line end is not just a blank */
    bool ignores_case;
};

extern const struct comparison compare_tokens, compare_lines, compare_exact;

/* Those that --compare takes, ending with NULL. */
extern const struct comparison *const comparisons[];

/* `spelt_right` overrules the forms' capitals, for an answer in a variant problem's spelling. */
bool comparison_accepts(const struct comparison *comparison, const struct form *right,
                        const struct form *archived, bool spelt_right);

/* "a byte order mark", for the first of the oddities. */
const char *oddity_text(unsigned oddities);

static inline bool form_same_capitals(const struct form *a, const struct form *b)
{
    return a->capital_places == b->capital_places;
}

#endif
