/* The records that end a zip, which say where its central directory is. */
#ifndef LUCKYPIPE_INPUT_ZIP_END_H
#define LUCKYPIPE_INPUT_ZIP_END_H

#include "input/zip.h"

struct zip_directory {
    uint64_t entries, size, offset;
};

/* The directory must end exactly where these records begin, which refuses joined zips as well as
 * cut ones. */
bool zip_find_directory(const struct zip *zip, struct zip_directory *directory,
                        struct error *error);

#endif
