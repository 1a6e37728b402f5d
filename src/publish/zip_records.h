/* The records of a zip, as in PKWARE's APPNOTE 6.3, sections 4.3 to 4.5. */
#ifndef LUCKYPIPE_PUBLISH_ZIP_RECORDS_H
#define LUCKYPIPE_PUBLISH_ZIP_RECORDS_H

#include "base/attributes.h"
#include "naming/name.h"

#include <stdint.h>

/* Any record fits, with its name. */
enum { ZIP_RECORD_BYTES = NAME_BYTES + 128 };

struct zip_item {
    /* Known before its bytes. */
    uint32_t mode; /* with its type */
    struct attributes attributes;
    uint64_t size;
    bool is_stored;

    uint64_t offset;     /* of its header */
    bool has_descriptor; /* the next two were not known when that was written */
    uint32_t crc;
    uint64_t packed_size;

    char name[NAME_BYTES]; /* a folder's ends in a slash */
};

/* Each writes a record, and returns its end. */
unsigned char *zip_put_header(unsigned char *out, const struct zip_item *item);
unsigned char *zip_put_descriptor(unsigned char *out, const struct zip_item *item);
unsigned char *zip_put_directory_entry(unsigned char *out, const struct zip_item *item);
unsigned char *zip_put_end(unsigned char *out, uint64_t items, uint64_t directory_offset,
                           uint64_t directory_size);

#endif
