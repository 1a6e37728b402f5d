/* What the user says about names: which members to look at, and how tests are named. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_SELECTION_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_SELECTION_H

#include "base/buffer.h"
#include "pipeline/read/naming/layout.h"

/* All zeros selects everything, and declares nothing. */
struct selection {
    struct strings include, exclude; /* globs */
    const char *inputs, *answers;    /* both or neither; each has one star */
};

/* Whether an --exclude glob matches.  A glob may match any run of whole components of the name:
 * "week3", "*.ans", "a/b*". */
bool selection_excludes(const struct selection *selection, const char *name);

/* True if the name is not excluded and, if there are --include globs, matches one. */
bool selection_takes(const struct selection *selection, const char *name);

/* Like layout_place, but a declared pattern comes first, and a name that is left out has no role.
 */
void selection_place(const struct selection *selection, const char *name,
                     struct placement *placement);

/* Whether the name matches the user's pattern for inputs or for answers. */
bool selection_declares(const struct selection *selection, const char *name);

/* Sets `answer` to the name that solve writes for a name whose role is ROLE_INPUT. */
void selection_answer(const struct selection *selection, const char *input,
                      char answer[NAME_BYTES]);

/* The longest pattern.  With this limit, a derived name still fits its buffer. */
enum { PATTERN_LIMIT = NAME_BYTES - NAME_LIMIT - 1 };

#endif
