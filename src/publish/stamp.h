/* The file that marks a directory as a result, and says what made it.  docs/formats.md has the
 * format.  It holds nothing that varies between two runs on the same source. */
#ifndef LUCKYPIPE_PUBLISH_STAMP_H
#define LUCKYPIPE_PUBLISH_STAMP_H

#include "base/error.h"

#include <stdint.h>

#define STAMP_NAME ".luckypipe"

enum { STAMP_VERSION = 1, STAMP_VALUE_BYTES = 160 };

struct stamp {
    bool clean;
    char options[STAMP_VALUE_BYTES];
    char source[STAMP_VALUE_BYTES]; /* its fingerprint, or "none" */
    uint64_t files;                 /* that the manifest lists */
};

bool stamp_write(int folder, const struct stamp *stamp, struct error *error);

/* Fails if the folder has no stamp, or one of a later format. */
bool stamp_read(int folder, struct stamp *stamp, struct error *error);

#endif
