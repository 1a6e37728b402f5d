/* Adds members to a container's catalog, and finds them by name.  One thread at a time may use a
 * catalog, or any number once it is complete. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_CATALOG_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_CATALOG_H

#include "pipeline/read/container/container.h"

enum { MEMBER_LIMIT = 5000000 };

/* Fails if a number of members, folders included, is past MEMBER_LIMIT. */
bool catalog_admits(uint64_t members, struct error *error);

/* Fails if a name is longer than NAME_LIMIT. */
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

/* Sets *folder to the next folder that the container lists.  Returns false after the last.  Start
 * with *at set to 0. */
bool catalog_next_folder(const struct container *container, size_t *at,
                         struct listed_folder *folder);

/* Returns a member's metadata, which is all zeros unless the scope keeps attributes. */
struct attributes catalog_attributes(const struct member *member);

/* Sets answers[rank] to the input's answer of that rank, or to NULL. */
void catalog_find_answers(const struct member *input, const struct member *answers[ANSWER_RANKS]);

/* Returns the input that belongs to an answer, or NULL if there is none. */
const struct member *catalog_find_input(const struct member *answer);

/* For a member with `is_repeat` set: returns the earlier member with the same role and key. */
const struct member *catalog_original(const struct member *repeat);

#endif
