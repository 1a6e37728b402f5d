/* The bytes of a source's configuration files and manifests, kept as they pass. */
#ifndef LUCKYPIPE_DATASET_TEXTS_H
#define LUCKYPIPE_DATASET_TEXTS_H

#include "container/container.h"
#include "stream/spool.h"

/* Of a longer configuration file, one byte more than this is kept. */
enum { CONFIGURATION_LIMIT = 4 << 20, MANIFEST_LIMIT = 1 << 30 };

struct texts {
    struct spool spool;
    pthread_mutex_t lock; /* guards the rest */
    struct vector kept;
    struct table by_member;
};

#define TEXTS_EMPTY ((struct texts){.spool = SPOOL_EMPTY, .lock = PTHREAD_MUTEX_INITIALIZER})

/* Any thread may add to a text, and then file it under its member. */
bool texts_add(struct texts *texts, const struct member *member, struct spooled *text,
               const char *bytes, size_t length, struct error *error);
bool texts_file(struct texts *texts, const struct member *member, struct spooled text);

/* Once all reading has ended.  Returns NULL if the member was not kept. */
const struct spooled *texts_find(const struct texts *texts, const struct member *member);

void texts_free(struct texts *texts);

#endif
