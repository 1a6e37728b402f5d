/* What can be wrong with a test. */
#ifndef LUCKYPIPE_DATASET_FAULT_H
#define LUCKYPIPE_DATASET_FAULT_H

#include "dataset/dataset.h"

struct fault {
    enum fault_kind kind;
    const char *file; /* as it is shown */
    uint64_t line;    /* or 0 */
    char message[ERROR_BYTES];
};

/* Returns false, like error_set, so that a check can end with "return fault_set(...)". */
bool fault_set(struct fault *fault, enum fault_kind kind, const struct member *file,
               const char *format, ...) PRINTF_LIKE(4, 5);

/* Looks for the faults that show without reading a file: its name, or that it has no content.
 * Returns true, and leaves *fault alone, if there is none. */
bool member_is_sound(const struct dataset *dataset, const struct member *member,
                     struct fault *fault);

/* Whether such a fault rules the member out, whatever else the source holds. */
static inline bool member_has_bad_name(const struct member *member)
{
    return member->is_repeat || member->is_unsafe;
}

/* A word for programs. */
const char *fault_name(enum fault_kind kind);

#endif
