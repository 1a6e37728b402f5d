/* Detects a file's format from its first bytes. */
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

/* Detects the format.  Pass the first STREAM_HEAD_BYTES bytes, or all if there are fewer. */
struct signature sniff(const char *head, size_t length);

/* True for the start of a program or script, which may be a self-extracting zip. */
bool sniff_may_precede_zip(const char *head, size_t length);

/* What a tool or a download may leave in place of a file, such as a Git LFS pointer. */

enum placeholder { PLACEHOLDER_NONE, PLACEHOLDER_LFS, PLACEHOLDER_LINK, PLACEHOLDER_HTML };

/* Detects a placeholder.  Pass the first STREAM_HEAD_BYTES bytes, or all if there are fewer. */
enum placeholder placeholder_of(const char *head, size_t length);

/* Returns a message that starts with "it is" and says what to do. */
const char *placeholder_text(enum placeholder placeholder);

#endif
