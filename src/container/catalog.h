/* The members of one source, in order, and found by name.  Members never move, so one thread may
 * add to the catalog while others work on members it has handed them. */
#ifndef LUCKYPIPE_CONTAINER_CATALOG_H
#define LUCKYPIPE_CONTAINER_CATALOG_H

#include "base/error.h"
#include "container/member.h"

enum { MEMBER_LIMIT = 5000000, LINK_LIMIT = 16 };

/* All zeros is an empty catalog. */
struct catalog {
    bool with_answers; /* otherwise archived answers are listed as other files */
    struct member **members;
    size_t count, capacity;
    uint32_t *buckets; /* `capacity` of them; this and member.next hold an index plus one */
};

void catalog_free(struct catalog *catalog);

/* These refuse a number of members, folders included, or a name that is past the limit. */
bool catalog_admits(uint64_t members, struct error *error);
bool catalog_admits_name(const char *name, size_t length, struct error *error);

/* Adds a member under the tidy form of a name, and judges the name.  Returns NULL on error. */
struct member *catalog_add(struct catalog *catalog, const char *name, struct error *error);

/* Return NULL if there is no such member.  The first of a repeated name is found. */
struct member *catalog_find(const struct catalog *catalog, const char *name);

/* For an input, its best answer; for an answer, its input. */
struct member *catalog_partner(const struct catalog *catalog, const struct member *member);

/* The end of a chain of links; the member itself if it is no link. */
struct member *catalog_origin(const struct catalog *catalog, struct member *member);

/* Gives each link the findings and fault of its origin, once those are known. */
bool catalog_settle_links(struct catalog *catalog, struct error *error);

/* Records a member's first fault.  Returns false only when memory runs out. */
bool member_fail(struct member *member, enum fault fault, uint64_t line, const char *message,
                 struct error *error);

bool member_note_copy(struct member *member, struct digest digest, struct error *error);

/* For a member without content: fails it if it is named like a test or an answer. */
bool member_refuse(struct member *member, const char *why, struct error *error);

#define LINK_DANGLES "a link to something that is not a file of this source"
#define NOT_A_FILE "not a regular file"

#endif
