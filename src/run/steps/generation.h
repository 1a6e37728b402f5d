/* Makes the tests that a package declares, by its generators or from what it gives, and compares
 * them with those that are stored. */
#ifndef LUCKYPIPE_RUN_STEPS_GENERATION_H
#define LUCKYPIPE_RUN_STEPS_GENERATION_H

#include "run/steps/package_run.h"

/* Whether `test` has a declaration that is to be carried out. */
bool generation_is_needed(const struct plan *plan, const struct test *test);

/* For one generator: makes the tests that are declared with it. */
extern const struct work_type work_generate;

/* Does the same for a test that is declared without a generator.  Leaves any other alone. */
void generation_take_given(struct package_run *package, struct test_run *test, struct error *error);

/* What a declaration gives. */
struct declared_files {
    struct blob input;
    struct blob answer;
    bool has_answer;
};

/* Sets `files` for a declaration that belongs to no test.  Returns false if its input cannot be
 * made. */
bool generation_make(struct worker *worker, struct package_run *package,
                     const struct generation *generation, struct declared_files *files,
                     struct error *error);

/* Runs `generator` once as `generation` says, within `bounds` on time and output.  Returns false if
 * it fails.  Otherwise appends the input to texts[0] and any answer that it makes to texts[1], and
 * sets *has_answer. */
bool generation_try(struct worker *worker, const struct program_run *generator,
                    const struct generation *generation, struct bounds bounds,
                    struct buffer texts[2], bool *has_answer, struct error *error);

#endif
