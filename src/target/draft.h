/* One problem, free of any judge's layout, on its way to being written. */
#ifndef LUCKYPIPE_TARGET_DRAFT_H
#define LUCKYPIPE_TARGET_DRAFT_H

#include "package/builder.h"
#include "package/scheme.h"

enum markup { MARKUP_TEXT, MARKUP_MARKDOWN, MARKUP_HTML, MARKUP_TEX };

enum { WORDING_DESCRIPTION, WORDING_INPUT, WORDING_OUTPUT, WORDING_HINT, WORDING_PARTS };

/* A statement.  Its parts are UTF-8, or NULL; one that is a single file is all description. */
struct wording {
    enum markup markup;
    const char *parts[WORDING_PARTS];
};

struct draft_test {
    const char *name; /* in the source */
    struct spooled input, answer;
};

/* A file that means something only to the judge that it came from. */
struct draft_file {
    const char *name; /* within the package */
    unsigned mode;
    struct spooled text;
};

/* All zeros is an empty draft. */
struct draft {
    const char *path;  /* of its package in the source; "" for the root */
    const char *id;    /* small letters and digits; no other draft has it */
    const char *title; /* UTF-8 */
    bool has_own_title;
    const struct problem *problem;       /* NULL if it is foreign */
    const struct package_format *origin; /* NULL for loose files */
    const struct comparison *comparison; /* the origin's; or NULL */
    const char *validator_flags;         /* see struct package */
    struct limits limits;
    struct wording wording; /* the source's own; without a description if it has none */
    bool has_own_subtasks;  /* the problem's, as its statement describes them */

    struct vector samples, tests; /* of struct draft_test; no test is there twice */
    struct scheme scheme;         /* of `tests`, by their indexes */
    struct vector files;
    struct arena texts;
};

void draft_free(struct draft *draft);

static inline struct draft_test *draft_test(const struct vector *tests, size_t index)
{
    return (struct draft_test *)tests->items + index;
}

#endif
