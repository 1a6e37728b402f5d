/* The metadata that a file system or an archive stores with a file. */
#ifndef LUCKYPIPE_BASE_ATTRIBUTES_H
#define LUCKYPIPE_BASE_ATTRIBUTES_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros means that nothing is known. */
struct attributes {
    int64_t time;              /* of its last change */
    const struct owner *owner; /* or NULL */
    uint16_t mode;             /* its permission bits */
    bool has_time, has_mode;
    bool has_raw_name; /* a zip does not mark it as UTF-8, so it may only look like that */
    bool has_extras;   /* extended attributes, an access control list or a comment */
};

struct owner {
    int64_t user, group;
    const char *user_name, *group_name; /* "" if they are not known */
};

#endif
