/* Works out which of one problem's tests catch each mistake, and what each mistake would score. */
#include "cli/audit/auditing.h"

#include "base/memory.h"
#include "package/model/scheme.h"

#include <math.h>
#include <stdlib.h>

struct assessor {
    struct job *job;
    struct auditing *auditing;
    struct dataset *dataset;
    const struct package *package;

    const struct problem **problems; /* by test in the package; NULL for one that is at fault */

    const struct problem *problem;
    struct scheme scheme; /* whose cases are the columns */
    struct audit_record audit;
    uint64_t *caught; /* by column, like the rest */
    uint8_t *subtasks;
    bool *suffices;
    const char **names;
};

static const struct audited *record_of(const struct assessor *self, const struct test *test)
{
    return (const struct audited *)task_reading(self->job->task, test->input)->record;
}

static void *take(struct assessor *self, size_t count, size_t size)
{
    return arena_take(&self->auditing->arrays, count * size);
}

static void add_column(struct assessor *self, const struct test_case *item)
{
    const struct test *test = dataset_test(self->dataset, item->test);
    const struct audited *record = record_of(self, test);
    size_t column = self->audit.test_count++;
    struct limits limits =
        limits_within(job_options(self->job)->settings.limits, item->rules->limits);
    self->names[column] = member_shown_name(test->input);
    self->subtasks[column] = record->reduced.subtask;
    if (record->admitted >> problem_index(self->problem) & 1)
        self->caught[column] = mistakes_caught(self->problem, &record->catches,
                                               limits.seconds > 0 ? limits.seconds : USUAL_SECONDS);
    else
        warnings_add(
            &self->dataset->warnings, "out-of-bounds", self->names[column],
            "it is outside the bounds of %s, so it counts as catching no mistake; see validate",
            self->problem->name);
}

static void add_columns(struct assessor *self)
{
    size_t most = self->scheme.cases.count;
    self->audit.caught = self->caught = take(self, most, sizeof *self->caught);
    self->audit.names = self->names = take(self, most, sizeof *self->names);
    self->audit.suffices = self->suffices = take(self, most, sizeof *self->suffices);
    self->subtasks = take(self, most, sizeof *self->subtasks);
    for (size_t i = 0; i < most; i++)
        add_column(self, scheme_case(&self->scheme, i));
}

/* A greedy set cover: repeatedly takes the test that catches most of the remaining mistakes. */
static void find_enough(struct assessor *self, uint64_t left)
{
    while (left) {
        size_t best = 0;
        for (size_t i = 1; i < self->audit.test_count; i++)
            if (__builtin_popcountll(self->caught[i] & left) >
                __builtin_popcountll(self->caught[best] & left))
                best = i;
        self->suffices[best] = true;
        left &= ~self->caught[best];
    }
}

/* `earned` has room for each case. */
static double score_of(struct assessor *self, uint64_t bit, struct score *earned)
{
    for (size_t i = 0; i < self->scheme.cases.count; i++)
        earned[i] = score_of_share(!(self->caught[i] & bit));
    return scheme_score(&self->scheme, earned);
}

static void add_mistakes(struct assessor *self, bool has_own_points)
{
    struct audit_record *audit = &self->audit;
    uint64_t all = mistakes_of(self->problem), once = 0, twice = 0;
    for (size_t i = 0; i < audit->test_count; i++) {
        twice |= once & self->caught[i];
        once |= self->caught[i];
    }
    audit->caught_once = once & ~twice;
    audit->survivors = all & ~once;
    audit->most = self->package->unapplied || self->package->grader ? NAN : self->scheme.most;
    find_enough(self, once);

    struct mistake_record *records = take(self, (size_t)__builtin_popcountll(all), sizeof *records);
    struct score *earned = xcalloc(self->scheme.cases.count, sizeof *earned);
    double full_marks = score_of(self, 0, earned);
    for (size_t i = 0; i < MISTAKE_LIMIT; i++) {
        if (!(all & mistake_bit(i)))
            continue;
        double score = isnan(audit->most) ? NAN : score_of(self, mistake_bit(i), earned);
        records[audit->mistake_count++] =
            (struct mistake_record){self->problem->mistakes->at(i), mistake_bit(i), score};
        /* Tests that are worth nothing do not keep a solution from full marks. */
        if (has_own_points && score >= full_marks)
            audit->survivors |= mistake_bit(i);
    }
    audit->mistakes = records;
    free(earned);
}

static void assess(struct assessor *self)
{

    bool has_own_points = self->scheme.is_scored;
    self->audit = (struct audit_record){
        .package = self->package->format ? self->package->path : NULL, .problem = self->problem};
    add_columns(self);
    if (!has_own_points && self->problem->subtask)
        scheme_use_subtasks(&self->scheme, self->problem, self->subtasks);
    add_mistakes(self, has_own_points);
    vector_add(&self->auditing->audits, &self->audit, sizeof self->audit);
}

static bool is_of_problem(const void *context, size_t test)
{
    const struct assessor *self = context;
    return self->problems[test - self->package->tests.first] == self->problem;
}

static void audit_problem(struct assessor *self)
{
    self->scheme = (struct scheme){0};
    scheme_of_package(&self->scheme, self->dataset, self->package,
                      (struct test_filter){is_of_problem, self});
    if (self->scheme.cases.count > 0 && self->problem->mistakes) {
        assess(self);
    } else {
        if (self->scheme.cases.count > 0)
            warnings_add(&self->dataset->warnings, "unchecked", NULL,
                         "not audited: %s has no catalog of mistakes", self->problem->name);
    }
    scheme_free(&self->scheme);
}

void audit_package(struct job *job, const struct package *package)
{
    size_t count = package->tests.end - package->tests.first;
    struct assessor self = {.job = job,
                            .auditing = job->state,
                            .dataset = job->dataset,
                            .package = package,
                            .problems = xcalloc(count + 1, sizeof(struct problem *))};
    /* Loose files may be of several problems. */
    for (size_t i = 0; i < count; i++) {
        const struct test *test = dataset_test(job->dataset, package->tests.first + i);
        self.problems[i] = oracle_problem(job_oracle(job, test), test);
    }
    for (size_t i = 0; problems[i]; i++) {
        self.problem = problems[i];
        audit_problem(&self);
    }
    free(self.problems);
}
