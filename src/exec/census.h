/* Finds and measures all the processes that descend from this one, through /proc.  This process
 * must adopt orphans, so that none can leave the family. */
#ifndef LUCKYPIPE_EXEC_CENSUS_H
#define LUCKYPIPE_EXEC_CENSUS_H

#include "base/buffer.h"

#include <stdint.h>

/* All zeros is the start. */
struct census {
    struct vector
        strangers;      /* sorted pids that were found to be none of ours, and are not read again */
    struct vector ours; /* pids */
    double seconds;     /* of processor time, with that of children that they have waited for */
    uint64_t kib;       /* resident now */
    bool is_busy;       /* some thread runs, or waits for a processor */
};

/* On failure the cause is in errno. */
bool census_take(struct census *census);

#endif
