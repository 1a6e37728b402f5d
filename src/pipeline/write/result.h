/* One source's files on their way to a folder or an archive, which appears whole or not at all.
 * Errors name the destination.
 *
 * A *stamped* result is made of files that any thread may write, with a manifest, and can replace
 * an earlier one.  Any other goes through a writer and is for a judge to read; nothing then tells a
 * folder from the user's own, so only an empty one is replaced. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_RESULT_H
#define LUCKYPIPE_PIPELINE_WRITE_RESULT_H

#include "pipeline/write/staging.h"
#include "pipeline/write/stamp.h"
#include "pipeline/write/writer.h"

#include <stdio.h>

struct result {
    /* Set by the caller. */
    const char *path; /* NULL to write nothing, unless it is stamped */
    struct pack_format format;
    unsigned threads; /* that may compress */
    bool force, is_stamped;

    bool is_claimed;
    struct staging staging;
    size_t longest_component; /* that the file system takes */
    int archive;              /* or -1 */
    FILE *manifest;           /* of a stamped result, once it is begun */
    struct writer *writer;    /* of any other */
};

/* Locks the destination.  Call result_release in any case. */
bool result_claim(struct result *result, struct error *error);

/* Refuses, before any work, a destination that could not be replaced. */
bool result_begin(struct result *result, struct error *error);

/* Returns why the result cannot hold a file of this safe name, or NULL if it can. */
const char *result_refuses_name(const struct result *result, const char *name);

/* Several threads may write files at once.  A file of -1 is not open, and takes anything. */
bool result_create(const struct result *result, const char *name, int *file, struct error *error);
bool result_write(const struct result *result, int file, const char *bytes, size_t length,
                  struct error *error);
bool result_close(const struct result *result, int *file, struct error *error);

bool result_copy(const struct result *result, const char *from, const char *to,
                 struct error *error);

/* Also removes the folders that this leaves empty. */
void result_remove(const struct result *result, const char *name);

/* Sets `writer`. */
bool result_open_writer(struct result *result, struct error *error);
/* In place of that: the archive is all of a stream, which is closed. */
bool result_copy_archive(struct result *result, struct stream *stream, struct error *error);
/* Completes what was written, without publishing it. */
bool result_close_writer(struct result *result, struct error *error);

/* Puts the result in place.  A stamped one needs the stamp, and completes it. */
bool result_publish(struct result *result, struct stamp *stamp, struct error *error);

void result_release(struct result *result);

#endif
