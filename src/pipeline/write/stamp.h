/* The stamp that marks a directory as a result and says what made it, and its manifest.
 * docs/formats.md has the format.  It holds nothing that varies between two runs on the same
 * source. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_STAMP_H
#define LUCKYPIPE_PIPELINE_WRITE_STAMP_H

#include "base/error.h"
#include "base/sha256.h"
#include "pipeline/read/naming/purpose.h"

#include <stdint.h>

#define STAMP_NAME ".luckypipe"
#define STAMP_NO_SOURCE "none"

enum {
    STAMP_VERSION = 1,
    /* Raise this with any change to which tests are found or how they are answered, so that
     * --skip-unchanged redoes the results of earlier releases. */
    STAMP_RULES = 4,
    STAMP_VALUE_BYTES = 160,
};

struct stamp {
    bool clean;
    char options[STAMP_VALUE_BYTES];
    char source[STAMP_VALUE_BYTES]; /* its fingerprint, or STAMP_NO_SOURCE */
    uint64_t files;                 /* that the manifest lists */

    /* These are needed only by --skip-unchanged, and are stored only with a fingerprint. */
    uint64_t rules;
    uint64_t warnings;
    char manifest[STAMP_VALUE_BYTES]; /* its SHA-256 */
};

/* Writes the stamp into a folder. */
bool stamp_write(int folder, const struct stamp *stamp, struct error *error);

/* Reads a folder's stamp.  Fails if there is none, or it has a later format. */
bool stamp_read(int folder, struct stamp *stamp, struct error *error);

/* Calls `visit` with each file in the manifest of a folder, until it returns false.  Returns true
 * if all were visited. */
bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest,
                                 struct error *error),
                   void *context, struct error *error);

#endif
