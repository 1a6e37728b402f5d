/* One file of a source, and all that is remembered of it until the source is finished. */
#ifndef LUCKYPIPE_CONTAINER_MEMBER_H
#define LUCKYPIPE_CONTAINER_MEMBER_H

#include "base/sha256.h"
#include "naming/layout.h"

struct problem;

enum fault {
    FAULT_NONE,
    FAULT_MALFORMED, /* or, when validating, outside the statement */
    FAULT_BAD_NAME,
    FAULT_DUPLICATE,
    FAULT_BAD_LINK, /* or anything else without content */
    FAULT_NO_ANSWER,
    FAULT_NO_INPUT,
    FAULT_MISMATCH,
};

/* Where a member's bytes lie.  Other sources than zips set only the size. */
struct location {
    uint64_t offset, packed_size, size;
    uint32_t crc, name_crc;
    uint32_t unicode_name_crc; /* 0 if it has no second name */
    uint16_t method, flags;
};

/* What a command learnt from the member's content.  A link takes it over from its target. */
struct findings {
    const struct problem *problem;
    struct digest digest;
    uint8_t spelling; /* verify: see normal.h */
    uint8_t subtask;  /* validate */
};

/* Up to `partner`, the fields belong to the thread that lists the member.  The rest belong to the
 * in-order stage while the member is in the pipeline, and to the command afterwards. */
struct member {
    uint32_t index;
    uint32_t hash, next; /* the catalog's */
    uint8_t role;        /* enum role */
    uint8_t rank;
    bool wanted; /* its bytes go through the pipeline */
    char *link;  /* the name of the member whose content and findings it shares, or NULL */
    struct location location;

    struct member *partner;
    uint8_t fault; /* enum fault */
    uint64_t line; /* of the fault, or 0 */
    char *message; /* about the fault; NULL where its kind says all */
    struct findings findings;
    struct digest *copy; /* of the input itself, when solve copies it */
    char name[];
};

#endif
