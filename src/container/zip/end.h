/* The records that end a zip, which say where its central directory is. */
#ifndef LUCKYPIPE_CONTAINER_ZIP_END_H
#define LUCKYPIPE_CONTAINER_ZIP_END_H

#include "container/zip/zip.h"

struct zip_directory {
    uint64_t entries, size, offset;
    bool has_comment;
    bool is_zip64; /* if not, some writers give `entries` modulo 65,536, or stop at 65,535 */
};

/* The directory must end exactly where these records begin, which refuses joined zips as well as
 * cut ones.  If the offsets leave out a prefix that is no zip, zip->start is moved past it. */
bool zip_find_directory(struct zip *zip, struct zip_directory *directory, struct error *error);

#endif
