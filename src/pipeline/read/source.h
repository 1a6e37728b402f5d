/* One SOURCE of the command line: a bundle, a directory, a single test, or tests to be made up. */
#ifndef LUCKYPIPE_PIPELINE_READ_SOURCE_H
#define LUCKYPIPE_PIPELINE_READ_SOURCE_H

#include "base/sha256.h"
#include "pipeline/read/container/container.h"
#include "pipeline/read/stream/store.h"
#include "pipeline/solve/generator.h"

/* The bytes of a source's configuration files and manifests, kept as they pass. */

/* Of a longer configuration file, one byte more than this is kept. */
enum { CONFIGURATION_LIMIT = 4 << 20, MANIFEST_LIMIT = 1 << 30 };

struct texts {
    struct store store;
    pthread_mutex_t lock; /* guards the rest */
    struct vector kept;
    struct table by_member;
};

#define TEXTS_EMPTY ((struct texts){.store = STORE_EMPTY, .lock = PTHREAD_MUTEX_INITIALIZER})

/* Adds bytes of `member` to a blob in the texts' store, as far as the limit for such a file. */
bool texts_add(struct blob_writer *text, const struct member *member, const char *bytes,
               size_t length, struct error *error);

/* Makes `text` what texts_find gives for `member`.  Any thread may call it. */
void texts_file(struct texts *texts, const struct member *member, struct blob text);

/* Once all reading has ended.  Returns NULL if the member was not kept. */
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

/* The path "-" is standard input. */
void source_init(struct source *source, const char *path);

/* Takes the fingerprint and lists a directory, without opening any file. */
bool source_probe(struct source *source, struct error *error);

/* After source_probe: finds out what the source holds and makes it ready for readers. */
bool source_open(struct source *source, struct error *error);

/* Fails if the source is no longer as it was when it was opened.  That outranks an error that is
 * already set, since a file that is being written looks damaged. */
bool source_check_unchanged(struct source *source, struct member_filter used, struct error *error);

void source_close(struct source *source);

#endif
