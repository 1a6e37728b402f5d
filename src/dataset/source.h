/* One SOURCE of the command line: a bundle, a directory, a single test, or tests to be made up. */
#ifndef LUCKYPIPE_DATASET_SOURCE_H
#define LUCKYPIPE_DATASET_SOURCE_H

#include "container/catalog.h"
#include "container/zip/zip.h"
#include "problem/generator.h"

#include <sys/stat.h>

enum source_kind { SOURCE_TAR, SOURCE_ZIP, SOURCE_DIRECTORY, SOURCE_SINGLE, SOURCE_GENERATED };

struct source_options {
    bool with_answers;
    /* The command can give a link the result of its target without seeing the bytes again. */
    bool shares_results;
    const char *excluded;        /* a path to leave out of a directory, or NULL */
    const struct recipe *recipe; /* if set, the tests are generated */
    atomic_uint_fast64_t *meter; /* counts the bytes read, unless NULL */
};

struct source {
    const char *path;  /* "-" is standard input */
    const char *label; /* for messages */
    struct source_options options;
    enum source_kind kind;
    uint64_t size; /* the bytes that the meter can expect; 0 if unknown */

    /* Changes whenever the source does.  A pipe has none. */
    bool has_fingerprint;
    struct digest fingerprint;

    /* A tar's grows as it is read; the others are complete once the source is open. */
    struct catalog catalog;

    struct extent file;    /* the whole source; its descriptor is the source's to close */
    struct stream *stream; /* a tar or single test, opened for its first reader */
    bool compressed;
    struct zip zip;
    char *answer_path; /* the answer found beside a single test */
};

void source_init(struct source *source, const char *path, struct source_options options);

/* Takes the fingerprint and lists a directory, without opening any file. */
bool source_probe(struct source *source, struct error *error);

/* After source_probe: finds out what the source holds and makes it ready for readers. */
bool source_open(struct source *source, struct error *error);

void source_close(struct source *source);

/* A pipe cannot be read twice, unless it held a zip, which is kept in a temporary file. */
static inline bool source_can_reread(const struct source *source)
{
    return source->file.seekable || (source->kind != SOURCE_TAR && source->kind != SOURCE_SINGLE);
}

/* A new stream of a seekable tar or single test, decompressed. */
struct stream *source_reopen(const struct source *source, struct error *error);

/* Opens a file, or the stream inside it if `unpack` is set. */
struct stream *source_open_file(const struct source *source, int directory, const char *path,
                                bool unpack, struct error *error);

#endif
