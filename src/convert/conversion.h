/* What the parts of convert share. */
#ifndef LUCKYPIPE_CONVERT_CONVERSION_H
#define LUCKYPIPE_CONVERT_CONVERSION_H

#include "convert/options.h"
#include "convert/target/exporter.h"
#include "engine/job.h"
#include "package/model/fetch.h"

#include <jansson.h>

struct conversion {
    struct job *job;
    struct exporter exporter;
    const struct member *testlib; /* see find_best_testlib */
    bool *is_left_out;            /* by package */
    bool *is_copied;              /* by package; see carrying_copies_package */
    bool *is_carried;             /* by member id */
    json_t *ids;                  /* the ids in use, as keys */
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

/* Asks the fetcher for the files that drafting_make will need. */
void drafting_want(struct conversion *self, const struct package *package);

/* Makes the draft of one problem.  The caller frees the draft, even after a failure. */
bool drafting_make(struct conversion *self, struct problem_tests problem_tests,
                   struct test_filter filter, struct draft *draft);

/* Whether a package is in the target's format already, and no option changes it. */
bool carrying_copies_package(const struct conversion *self, const struct package *package);

/* Whether a file was left by a file manager, an editor, git or luckypipe, so that it is no loss. */
bool carrying_is_clutter(const char *name);

/* Whether a file of a package goes to the target as it is, under its own name. */
bool carrying_takes(const struct conversion *self, const struct package *package,
                    const struct member *member);

/* Asks the fetcher for those files, and for the files that go along with a test. */
void carrying_want(struct conversion *self, const struct package *package);

/* Adds them to a draft that has its cases. */
bool carrying_add(struct conversion *self, struct draft *draft);

/* Asks the fetcher for a package's statement and its pictures. */
void statement_want(struct conversion *conversion, const struct package *package);

/* Returns the title that a statement in TeX declares, which is written to `title`; or NULL. */
const char *statement_title(const struct statement_text *statement_text, char title[NAME_BYTES]);

/* Reads a package's statement into the draft. */
void statement_read(struct conversion *conversion, const struct package *package,
                    struct draft *draft);

/* Completes the draft's statement, once the draft has its title. */
void statement_finish(struct conversion *conversion, struct draft *draft);

/* Asks the fetcher for the pictures of a package. */
void pictures_want(struct conversion *self, const struct package *package);

/* Adds the pictures that a statement's text refers to, to a list of struct draft_file. */
void pictures_collect(struct conversion *self, const struct draft *draft,
                      const struct member *statement, const char *text, struct vector *pictures);

/* Returns a statement's HTML with its pictures embedded. */
const char *pictures_put_inside(struct conversion *self, struct draft *draft,
                                const struct member *statement, const char *text);

/* Like pictures_put_inside, for an FPS item, which has its pictures in `list`.  `text` may be NULL.
 */
const char *pictures_put_fps(struct exporter *exporter, struct draft *draft, const json_t *list,
                             const char *text);

#endif
