/* What can be wrong with a test. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_FAULT_H
#define LUCKYPIPE_PACKAGE_MODEL_FAULT_H

#include "package/model/dataset.h"

struct fault {
    enum fault_kind kind;
    const char *file; /* as it is shown */
    uint64_t line;    /* or 0 */
    char message[ERROR_BYTES];
};

/* Fills in a fault.  Returns false, like error_set, so that a check can end with "return
 * fault_set(...)". */
bool fault_set(struct fault *fault, enum fault_kind kind, const struct member *file,
               const char *format, ...) PRINTF_LIKE(4, 5);

/* Checks for the faults that show without reading a file: a bad name, or no content.  Returns true,
 * and leaves *fault alone, if there is none. */
bool member_is_sound(const struct dataset *dataset, const struct member *member,
                     struct fault *fault);

/* Returns the word for a kind of fault in machine-readable reports. */
const char *fault_name(enum fault_kind kind);

#endif
