/* The SHA256SUMS files that a source holds, and one that it is held to. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_MANIFESTS_H
#define LUCKYPIPE_PACKAGE_FORMATS_MANIFESTS_H

#include "package/model/dataset.h"

/* Adds a checksum for each listed file, a defect for each that is missing, and a warning for tests
 * that a manifest passes over.  The manifests must have been kept, and the tests formed. */
bool manifests_add(struct dataset *dataset, struct error *error);

/* Gives the full name of a file in a manifest.  Returns false if no member could have it. */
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

/* Reads such a manifest, and aligns its names with those of the dataset, which is indexed.  Free it
 * in any case. */
bool manifest_load(struct manifest *manifest, const struct dataset *dataset, const char *path,
                   struct error *error);

void manifest_free(struct manifest *manifest);

/* Whether this run can tell what has become of a file: the user has not left it out, and its folder
 * is entered. */
bool manifests_can_check(const struct dataset *dataset, const char *name);

/* Like manifests_add, for a manifest outside the source, which is to list every file: any other
 * gets a warning. */
bool manifests_hold(struct dataset *dataset, const char *path, struct error *error);

/* Whether such a manifest has a line for the member.  The dataset is indexed. */
bool manifests_would_list(const struct dataset *dataset, const struct member *member);

#endif
