/* The members of one container, in order, and found by what their names say.  One thread at a time
 * may use a catalog, or any number once it is complete. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_CATALOG_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_CATALOG_H

#include "pipeline/read/container/container.h"

enum { MEMBER_LIMIT = 5000000 };

/* These refuse a number of members, folders included, or a name that is past the limit. */
bool catalog_admits(uint64_t members, struct error *error);
bool catalog_admits_name(const char *name, size_t length, struct error *error);

/* Adds an entry to the container's catalog, under the tidy form of its name. */
bool catalog_add(struct container *container, const struct entry *entry, struct error *error);

/* Adds a hard link to one of the container's members, once all are listed.  `name` is from the
 * source's root.  Returns NULL after an error. */
const struct member *catalog_add_alias(const struct member *original, const char *name,
                                       struct error *error);

struct listed_folder {
    const char *name;
    uint32_t before; /* how many members come before it */
    struct attributes attributes;
};

/* Gives each folder that the container lists, and then returns false.  *at starts at 0. */
bool catalog_next_folder(const struct container *container, size_t *at,
                         struct listed_folder *folder);

/* All zeros unless the scope keeps them. */
struct attributes catalog_attributes(const struct member *member);

/* Gives an input's answer of each rank, or NULL. */
void catalog_find_answers(const struct member *input, const struct member *answers[ANSWER_RANKS]);

/* Returns NULL if the answer has no input. */
const struct member *catalog_find_input(const struct member *answer);

/* The member that a repeat repeats. */
const struct member *catalog_original(const struct member *repeat);

#endif
