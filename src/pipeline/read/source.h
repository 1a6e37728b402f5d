/* One SOURCE of the command line: a bundle, a directory, a single test, or generated tests. */
#ifndef LUCKYPIPE_PIPELINE_READ_SOURCE_H
#define LUCKYPIPE_PIPELINE_READ_SOURCE_H

#include "base/sha256.h"
#include "pipeline/read/container/container.h"
#include "pipeline/read/stream/store.h"
#include "pipeline/solve/generator.h"

/* The bytes of a source's configuration files and manifests, which are kept as they are read. */

/* Of a longer configuration file, one byte more than the limit is kept, to show that it is too
 * long. */
enum { CONFIGURATION_LIMIT = 4 << 20, MANIFEST_LIMIT = 1 << 30 };

struct texts {
    struct store store;
    pthread_mutex_t lock; /* guards the rest */
    struct vector kept;
    struct table by_member;
};

#define TEXTS_EMPTY ((struct texts){.store = STORE_EMPTY, .lock = PTHREAD_MUTEX_INITIALIZER})

/* Adds bytes of `member` to a blob in the texts' store, up to the limit for that kind of file. */
bool texts_add(struct blob_writer *text, const struct member *member, const char *bytes,
               size_t length, struct error *error);

/* Records `text` as the content of `member`, for texts_find.  Any thread may call it. */
void texts_file(struct texts *texts, const struct member *member, struct blob text);

/* Returns the content of a member, or NULL if it was not kept.  Call it once all reading has ended.
 */
const struct blob *texts_find(const struct texts *texts, const struct member *member);

struct source {
    /* Set by the caller, between source_init and source_probe. */
    struct container_scope scope;
    const char *excluded;        /* a path to leave out of a directory, or NULL */
    bool needs_rereading;        /* a pipe is then copied to a temporary file first */
    const struct recipe *recipe; /* if set, the tests are generated */

    /* Set by source_probe. */
    uint64_t size; /* the bytes that the meter can expect; 0 if unknown */
    bool is_directory;
    bool has_fingerprint;      /* a pipe has none */
    struct digest fingerprint; /* changes whenever the source does */

    /* Set by source_open. */
    struct container *root;
    int fd;
    uint64_t start; /* of its bytes, in that file */
    bool is_regular_file;
    struct digest opened_state; /* of such a file */

    struct texts texts; /* filled as it is read */
};

/* Prepares a source.  The path "-" means standard input. */
void source_init(struct source *source, const char *path);

/* Computes the fingerprint and lists a directory, without opening any file. */
bool source_probe(struct source *source, struct error *error);

/* After source_probe: detects what the source holds, and makes it ready for readers. */
bool source_open(struct source *source, struct error *error);

/* Fails if the source has changed since it was opened.  This replaces an error that is already set,
 * since a file that is being written looks damaged. */
bool source_check_unchanged(struct source *source, struct member_filter used, struct error *error);

/* Closes the source, and frees its containers. */
void source_close(struct source *source);

#endif
