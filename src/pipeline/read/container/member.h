/* One file of a source.  It is complete when it is listed and never changes or moves, so any thread
 * may read it.  Later findings about it are kept elsewhere, by its id. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_MEMBER_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_MEMBER_H

#include "pipeline/read/naming/layout.h"
#include "pipeline/read/naming/purpose.h"

#include <stdint.h>
#include <string.h>

enum member_kind {
    MEMBER_FILE,
    MEMBER_HARD_LINK,    /* to an earlier member, named from the container's root */
    MEMBER_SOFT_LINK,    /* to any, named from its own folder */
    MEMBER_BROKEN_LINK,  /* in a directory: the system could not follow it */
    MEMBER_UNREADABLE,   /* in a directory; an unreadable file that is named as a test is an error
                            instead */
    MEMBER_OUTSIDE_LINK, /* in a directory: it leads out of the source, and was not followed */
    MEMBER_SPECIAL,
    MEMBER_UNMADE, /* in no catalog: a package declares it, and a generator has yet to make it */
};

struct member {
    const struct container *container;
    uint64_t size;       /* 0 if it is not known */
    uint32_t id;         /* below the source's count of members, in no fixed order */
    uint32_t position;   /* in its container */
    bool is_behind_link; /* in a directory: a soft link was followed to reach it */
    bool is_alias; /* in an archive: another name for a member, through a link to its folder */
    uint8_t kind;  /* enum member_kind */
    /* These follow from its name. */
    uint8_t role; /* enum role */
    uint8_t rank;
    uint8_t purpose;   /* enum purpose; PURPOSE_UNKNOWN if it has a role */
    bool is_unsafe;    /* see name_is_unsafe */
    bool is_repeat;    /* an earlier member has the same role and key */
    bool follows_link; /* a link named as an input is listed before it */
    char name[];       /* tidy, and from the source's root; a link's target follows it */
};

/* Returns a hash for a table.  No two members share it: multiplying by an odd number is one-to-one.
 */
static inline uint32_t member_hash(const struct member *member)
{
    return member->id * 2654435761U;
}

/* Whether the member is a hard or soft link. */
static inline bool member_is_link(const struct member *member)
{
    return member->kind == MEMBER_HARD_LINK || member->kind == MEMBER_SOFT_LINK;
}

/* Whether the member is named like an archive or an FPS file, and should be opened as one. */
static inline bool member_may_hold_others(const struct member *member)
{
    return member->purpose == PURPOSE_ARCHIVE || member->purpose == PURPOSE_XML;
}

/* Returns the target of a link. */
static inline const char *member_target(const struct member *member)
{
    return member->name + strlen(member->name) + 1;
}

/* Whether the member may be a judge's configuration file, going by its name. */
static inline bool member_may_configure(const struct member *member)
{
    return member->purpose == PURPOSE_CONFIGURATION ||
           (member->purpose == PURPOSE_XML && is_polygons_name(member->name));
}

/* Whether the member's name is unsafe or repeats an earlier one.  Such a member is never used. */
static inline bool member_has_bad_name(const struct member *member)
{
    return member->is_repeat || member->is_unsafe;
}

#endif
