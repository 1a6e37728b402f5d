/* What a file system or an archive says of a file, beside its name and its bytes. */
#ifndef LUCKYPIPE_BASE_ATTRIBUTES_H
#define LUCKYPIPE_BASE_ATTRIBUTES_H

#include <stdbool.h>
#include <stdint.h>

/* All zeros says nothing. */
struct attributes {
    int64_t time;              /* of its last change */
    const struct owner *owner; /* or NULL */
    uint16_t mode;             /* its permission bits */
    bool has_time, has_mode;
    bool has_raw_name; /* a zip does not mark it as UTF-8, so it may only look like that */
    bool has_extras;   /* extended attributes, an access list or a comment */
};

struct owner {
    int64_t user, group;
    const char *user_name, *group_name; /* "" if they are not known */
};

#endif
