/* All that a program is built from. */
#ifndef LUCKYPIPE_RUN_BUILD_SOURCES_H
#define LUCKYPIPE_RUN_BUILD_SOURCES_H

#include "base/sha256.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/read/stream/blob.h"
#include "run/build/language.h"

#include <stdatomic.h>

struct source_file {
    const char *name; /* safe, and within the program's folder */
    struct blob blob;
    bool is_extra;     /* it is in the program's folder, but is not compiled */
    bool may_be_draft; /* it is left out if it does not compile, and the rest does */
};

/* How much was done for the programs of one source.  Any thread may add to it. */
struct run_counts {
    atomic_uint_fast64_t built, executed, cached;
};

struct sources {
    const struct language *language;
    struct vector files;
    struct arena names;                  /* for the use of whoever adds files */
    const char *entry;                   /* the file or class to start at; NULL for the default */
    struct strings flags;                /* for the compiler */
    double compile_seconds, compile_mib; /* 0 for the default */
    bool may_be_old;                     /* it may have been written for older compilers */
    bool needs_own_files;                /* it needs them in its folder when it runs */
    struct run_counts *counts;           /* where building it is counted; or NULL */
};

/* Where a program starts. */
struct entry_point {
    char file[NAME_BYTES], class[NAME_BYTES];
    bool is_lone; /* it has no other source */
};

/* Returns the source file at an index. */
static inline struct source_file *source_at(const struct sources *sources, size_t index)
{
    return (struct source_file *)sources->files.items + index;
}

/* Adds a file, with a copy of its name, or replaces the one of the same name.  Files past a limit
 * of 4,000 are left out. */
void sources_add(struct sources *sources, struct source_file file);

/* Returns the file with this name, or NULL. */
struct source_file *sources_find(const struct sources *sources, const char *name);

/* Writes the sources as a file bundle, under the names that their language needs.  Lists those to
 * compile in `compiled`, and sets *entry. */
bool sources_pack(const struct sources *sources, struct sink file_bundle, struct strings *compiled,
                  struct entry_point *entry, struct error *error);

/* Computes a digest of everything that affects the build.  That includes the files' names, which a
 * program can see. */
bool sources_digest(const struct sources *sources, struct digest *digest, struct error *error);

/* Frees the lists and names of the sources, but not their blobs. */
void sources_free(struct sources *sources);

#endif
