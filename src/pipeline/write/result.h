/* One source's files on their way to a folder or an archive, which appears whole or not at all.
 * Errors name the destination.
 *
 * A *stamped* result has a manifest, any thread may write its files, and it can replace an earlier
 * result.  An unstamped result goes through a writer, and is for a judge to read.  Nothing then
 * distinguishes it from a folder of the user's, so it replaces only an empty folder. */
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
    bool has_pages; /* it is unstamped, and can replace a folder of the pages in earlier.h */

    bool is_claimed;
    struct staging staging;
    size_t longest_component; /* the longest file name that the file system allows */
    int archive;              /* or -1 */
    FILE *manifest;           /* of a stamped result, once it is begun */
    struct writer *writer;    /* of an unstamped result */
};

/* Locks the destination.  Call result_release in any case. */
bool result_claim(struct result *result, struct error *error);

/* Creates the work folder.  Refuses, before any work is done, a destination that cannot be
 * replaced. */
bool result_begin(struct result *result, struct error *error);

/* Returns why the result cannot hold a file of this safe name, or NULL if it can. */
const char *result_refuses_name(const struct result *result, const char *name);

/* Creates a file of the result, and sets *file.  Several threads may write files at once. */
bool result_create(const struct result *result, const char *name, int *file, struct error *error);

/* Appends to a file of the result.  If `file` is -1, the bytes are discarded. */
bool result_write(const struct result *result, int file, const char *bytes, size_t length,
                  struct error *error);

/* Closes a file of the result, unless *file is -1, and sets it to -1. */
bool result_close(const struct result *result, int *file, struct error *error);

/* Copies one file of the result to another name. */
bool result_copy(const struct result *result, const char *from, const char *to,
                 struct error *error);

/* Removes a file of the result, and the folders that this leaves empty. */
void result_remove(const struct result *result, const char *name);

/* Sets `writer`, for an unstamped result. */
bool result_open_writer(struct result *result, struct error *error);

/* Instead of result_open_writer: copies a whole stream as the archive, and closes the stream. */
bool result_copy_archive(struct result *result, struct stream *stream, struct error *error);

/* Completes what was written, without publishing it. */
bool result_close_writer(struct result *result, struct error *error);

/* Moves the result to its destination.  A stamped result needs the stamp, and fills in its counts.
 */
bool result_publish(struct result *result, struct stamp *stamp, struct error *error);

/* Removes anything unpublished, and releases the lock. */
void result_release(struct result *result);

#endif
