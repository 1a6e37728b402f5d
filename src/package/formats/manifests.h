/* Checks a source against the SHA256SUMS files in it, or against one from outside. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_MANIFESTS_H
#define LUCKYPIPE_PACKAGE_FORMATS_MANIFESTS_H

#include "package/model/dataset.h"

/* Adds a checksum for each listed file, a defect for each that is missing, and a warning for tests
 * that a manifest does not list.  The manifests must have been kept, and the tests formed. */
bool manifests_add(struct dataset *dataset, struct error *error);

/* Sets `name` to the full name of a file in a manifest.  Returns false if no member could have it.
 */
bool manifests_resolve(const struct dataset *dataset, const struct member *manifest,
                       const char *listed, char name[NAME_BYTES]);

/* One file's line in a manifest. */
struct manifest_line {
    const char *name; /* as the source would have it */
    struct digest digest;
};

/* A manifest from outside the source.  All zeros is an empty one. */
struct manifest {
    struct vector lines;
    struct strings comments;
    struct arena names;
};

/* Reads a manifest from outside the source, and aligns its names with those of the dataset, which
 * must be indexed.  Call manifest_free even if it fails. */
bool manifest_load(struct manifest *manifest, const struct dataset *dataset, const char *path,
                   struct error *error);

/* Frees a manifest's lines and comments. */
void manifest_free(struct manifest *manifest);

/* Whether this run can check a file: the user has not left it out, and its folder is entered. */
bool manifests_can_check(const struct dataset *dataset, const char *name);

/* Like manifests_add, for a manifest outside the source.  That should list every file, so any other
 * file gets a warning. */
bool manifests_hold(struct dataset *dataset, const char *path, struct error *error);

/* Whether a manifest of the whole source has a line for the member.  The dataset must be indexed.
 */
bool manifests_would_list(const struct dataset *dataset, const struct member *member);

#endif
