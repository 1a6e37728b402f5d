/* The extra fields that follow a name, in a zip's directory and in a member's own header. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_EXTRA_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_EXTRA_H

#include "pipeline/read/container/zip/zip.h"

struct zip_bytes {
    const unsigned char *bytes; /* NULL if absent */
    size_t length;
};

/* Replaces each size or offset that is all ones by its value from the zip64 field. */
void zip_extra_widen(struct zip_bytes extra, struct location *location);

/* Returns the name in UTF-8 from Info-ZIP's Unicode Path field.  The field is ignored if it was
 * made for another name than the one with this CRC. */
struct zip_bytes zip_extra_unicode_name(struct zip_bytes extra, uint32_t name_crc);

/* Reads the time of the last change, in UTC, from Info-ZIP's field.  Returns false if it is absent.
 */
bool zip_extra_time(struct zip_bytes extra, int64_t *time);

#endif
