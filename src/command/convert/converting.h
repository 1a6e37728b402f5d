/* What the parts of convert share. */
#ifndef LUCKYPIPE_COMMAND_CONVERT_CONVERTING_H
#define LUCKYPIPE_COMMAND_CONVERT_CONVERTING_H

#include "command/command.h"
#include "engine/fetch.h"
#include "target/exporter.h"

#include <jansson.h>

struct converting {
    struct job *job;
    struct exporter exporter;
    bool *is_carried; /* by member id */
    json_t *ids;      /* those that are taken, as keys */
};

/* The tests of a package, or the loose ones of one problem. */
struct portion {
    const struct job *job;
    const struct package *package;
    const struct problem *problem; /* NULL if they are foreign */
};

/* In drafting.c.  The first asks for the files that the second will need.
 * Free the draft in any case. */
void drafting_want(struct converting *self, const struct package *package);
bool drafting_make(struct converting *self, struct portion portion, struct test_filter filter,
                   struct draft *draft);

/* In statements.c: the file that holds a package's statement, or NULL. */
const struct member *statement_file(const struct dataset *dataset, const struct package *package);

/* The title that a statement in TeX gives itself, or NULL. */
const char *statement_title(const struct wording *wording, char title[NAME_BYTES]);

/* Sets the draft's wording. */
void statement_read(struct converting *converting, const struct package *package,
                    struct draft *draft);

/* The members below a package's folder, as a part of the dataset's `by_name`. */
struct span package_members(const struct dataset *dataset, const struct package *package);

static inline const char *name_in_package(const struct package *package,
                                          const struct member *member)
{
    return member->name + strlen(package->path) + (*package->path != '\0');
}

#endif
