/* The extra fields that follow a name, in a zip's directory and in a member's own header. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_EXTRA_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_EXTRA_H

#include "pipeline/read/container/zip/zip.h"

struct zip_bytes {
    const unsigned char *bytes; /* NULL if absent */
    size_t length;
};

/* Replaces each size or offset that is all ones by its zip64 value. */
void zip_extra_widen(struct zip_bytes extra, struct location *location);

/* Info-ZIP's Unicode Path: the name in UTF-8.  It is absent if it was made for another name than
 * the one with this CRC. */
struct zip_bytes zip_extra_unicode_name(struct zip_bytes extra, uint32_t name_crc);

/* Info-ZIP's time of the last change, which is in UTC and to the second. */
bool zip_extra_time(struct zip_bytes extra, int64_t *time);

#endif
