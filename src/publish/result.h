/* One source's answers on their way to a directory or an archive.  Errors name the destination. */
#ifndef LUCKYPIPE_PUBLISH_RESULT_H
#define LUCKYPIPE_PUBLISH_RESULT_H

#include "container/catalog.h"
#include "publish/pack.h"
#include "publish/staging.h"
#include "publish/stamp.h"

struct result {
    const char *path;
    const struct pack_format *packed; /* NULL for a directory */
    bool force, with_inputs;
    struct staging staging;
};

/* Locks the destination; the caller has set the other fields.  Call result_release in any case. */
bool result_claim(struct result *result, struct error *error);
bool result_is_current(const struct result *result, const struct stamp *stamp);

/* Refuses, before any work, a destination that could not be replaced. */
bool result_begin(struct result *result, struct error *error);

/* The files of one test; each is -1 when not open.  Several threads may write tests at once. */
struct result_files {
    int input, answer;
};

/* A name that the file system cannot hold fails the member, not the result. */
bool result_create(const struct result *result, struct member *member, struct result_files *files,
                   struct error *error);
bool result_write(const struct result *result, int file, const char *bytes, size_t length,
                  struct error *error);
bool result_close(const struct result *result, struct result_files *files, struct error *error);

/* Gives links their files, and removes those of failed tests. */
bool result_settle(const struct result *result, const struct catalog *catalog, struct error *error);

bool result_publish(const struct result *result, const struct catalog *catalog,
                    const struct stamp *stamp, struct error *error);
void result_release(struct result *result);

#endif
