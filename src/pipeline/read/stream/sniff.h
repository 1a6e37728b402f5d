/* Tells what a source is from its first bytes. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_SNIFF_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_SNIFF_H

#include "pipeline/read/stream/stream.h"

#include <stddef.h>

enum content_kind {
    CONTENT_TEST,
    CONTENT_TAR,
    CONTENT_ZIP,
    CONTENT_7Z,
    CONTENT_GZIP,
    CONTENT_ZSTD,
    CONTENT_XZ,
    CONTENT_BZIP2,
    CONTENT_UNSUPPORTED,
};

struct signature {
    enum content_kind kind;
    const char *name;
};

/* Takes the first STREAM_HEAD_BYTES bytes, or all if there are fewer. */
struct signature sniff(const char *head, size_t length);

/* True for the start of a program or script, which may be a self-extracting zip. */
bool sniff_may_precede_zip(const char *head, size_t length);

/* What a tool or a download has left in place of a file. */

enum placeholder { PLACEHOLDER_NONE, PLACEHOLDER_LFS, PLACEHOLDER_LINK, PLACEHOLDER_HTML };

/* Takes the first STREAM_HEAD_BYTES bytes, or all if there are fewer. */
enum placeholder placeholder_of(const char *head, size_t length);

/* "it is ...", with what to do. */
const char *placeholder_text(enum placeholder placeholder);

#endif
