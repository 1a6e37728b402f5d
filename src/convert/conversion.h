/* What the parts of convert share. */
#ifndef LUCKYPIPE_CONVERT_CONVERSION_H
#define LUCKYPIPE_CONVERT_CONVERSION_H

#include "convert/options.h"
#include "convert/target/exporter.h"
#include "engine/job.h"
#include "package/model/fetch.h"

#include <jansson.h>

struct converting {
    struct job *job;
    struct exporter exporter;
    const struct member *testlib; /* see find_best_testlib */
    bool *is_left_out;            /* by package */
    bool *is_carried;             /* by member id */
    json_t *ids;                  /* those that are taken, as keys */
};

/* Returns the options that convert_run was given. */
static inline const struct convert_options *convert_options_of(const struct job *job)
{
    return job->options;
}

/* The tests of a package, or the loose ones of one problem. */
struct problem_tests {
    const struct job *job;
    const struct package *package;
    const struct problem *problem; /* NULL if they are foreign */
};

/* In drafting.c.  The first asks for the files that the second will need.
 * Free the draft in any case. */
void drafting_want(struct converting *self, const struct package *package);
bool drafting_make(struct converting *self, struct problem_tests problem_tests,
                   struct test_filter filter, struct draft *draft);

/* In statements.c.  Asks for a package's statement and its pictures. */
void statement_want(struct converting *converting, const struct package *package);

/* The title that a statement in TeX gives itself, or NULL. */
const char *statement_title(const struct statement_text *statement_text, char title[NAME_BYTES]);

/* The first sets the draft's wording; the second is for when it has its title. */
void statement_read(struct converting *converting, const struct package *package,
                    struct draft *draft);
void statement_finish(struct converting *converting, struct draft *draft);

/* In pictures.c.  The second lists those that the text of a statement shows.  The others return its
 * HTML with their bytes inside; an FPS item has them in a list, and its text may be NULL. */
void pictures_want(struct converting *self, const struct package *package);
void pictures_collect(struct converting *self, const struct draft *draft,
                      const struct member *statement, const char *text, struct vector *pictures);
const char *pictures_put_inside(struct converting *self, struct draft *draft,
                                const struct member *statement, const char *text);
const char *pictures_put_fps(struct exporter *exporter, struct draft *draft, const json_t *list,
                             const char *text);

static inline const char *name_in_package(const struct package *package,
                                          const struct member *member)
{
    return member->name + strlen(package->path) + (*package->path != '\0');
}

#endif
