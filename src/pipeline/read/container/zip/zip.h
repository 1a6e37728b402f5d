/* Zip files.  The central directory is read here, not by libarchive, which can skip members
 * silently and reads one at a time.  Knowing where each member lies lets any number of threads
 * inflate them at once.  Field offsets are those of PKWARE's APPNOTE.TXT. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_ZIP_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_ZIP_ZIP_H

#include "base/bytes.h"
#include "pipeline/read/container/container.h"

/* Where a member's bytes lie. */
struct location {
    uint64_t offset, packed_size, size;
    uint32_t crc, name_crc;
    uint32_t unicode_name_crc; /* 0 if it has no second name */
    uint16_t method, flags;
};

/* The state of a zip container. */
struct zip {
    int fd;
    uint64_t start, size;    /* of the zip within the file */
    uint64_t data_end;       /* where the central directory begins */
    struct vector locations; /* by position */
};

/* Sets *found to whether a file ends like a zip, whatever it starts with. */
bool zip_find_end(const struct extent *file, bool *found, struct error *error);

/* Opens a member, after checking its own header against the directory.  The stream reaches its end
 * only if the size and the CRC are right. */
struct stream *zip_open(const struct zip *zip, const struct location *location,
                        atomic_uint_fast64_t *meter, struct error *error);

enum { ZIP_LOCAL_BYTES = 30 };

/* Reads a little-endian field of a record. */
static inline uint64_t zip_field(const unsigned char *bytes, size_t offset, size_t width)
{
    return little_endian(bytes + offset, width);
}

/* Sets the error "damaged zip data: HOW", and returns false. */
static inline bool zip_damaged(const char *how, struct error *error)
{
    return error_damaged(error, "zip", how);
}

#endif
