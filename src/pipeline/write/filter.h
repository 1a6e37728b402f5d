/* Compresses one stream on its way to a sink.  It uses several threads, and the bytes do not depend
 * on how many. libarchive's own filters use one thread, and write zstd without its checksum. */
#ifndef LUCKYPIPE_PIPELINE_WRITE_FILTER_H
#define LUCKYPIPE_PIPELINE_WRITE_FILTER_H

#include "pipeline/read/stream/sink.h"

/* The first member of each implementation's own struct. */
struct filter {
    /* Its context is the filter.  After an error, only `free` may be called. */
    bool (*write)(void *filter, const char *bytes, size_t length, struct error *error);
    bool (*finish)(struct filter *filter, struct error *error);
    void (*free)(struct filter *filter);
};

/* Returns a filter that writes one gzip member.  Its pieces refer to nothing before them, so that
 * it can be inflated in parallel. */
struct filter *filter_gzip(unsigned threads, struct sink sink, struct error *error);

/* Returns a filter that writes zstd with a checksum, or NULL with the error set. */
struct filter *filter_zstd(unsigned threads, struct sink sink, struct error *error);

/* Returns a filter that writes xz, or NULL with the error set. */
struct filter *filter_xz(unsigned threads, struct sink sink, struct error *error);

#endif
