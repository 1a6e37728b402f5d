#include "run/search/search.h"

#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "run/evaluate/evaluate.h"
#include "run/search/tokens.h"
#include "run/steps/expectations.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    /* Tests up to this size are edited, and larger ones only if there are few such. */
    SMALL_BYTES = 2 << 10,
    FEW_PARENTS = 6,
    CALL_LIMIT = 200,
};

static bool has_passed(const struct program_run *solution, size_t test)
{
    return solution->result->runs[test].verdict == RUN_AC;
}

static bool has_passed_all(const struct program_run *solution)
{
    bool has_all =
        solution->result && solution->result->runs && solution->result->verdict == RUN_AC;
    for (size_t i = 0; has_all && i < solution->package->test_count; i++)
        has_all = has_passed(solution, i) || !solution->package->tests[i].has_input;
    return has_all;
}

/* Takes over `tests`.  A survivor must have passed all of them. */
static void add_survivor(struct search *self, struct vector *targets, struct program_run *solution,
                         bool *tests)
{
    bool has_test = false, has_failure = false;
    for (size_t i = 0; i < self->secret.count; i++) {
        size_t test = search_test_at(&self->secret, i);
        has_test |= tests[test];
        has_failure |= tests[test] && !has_passed(solution, test);
    }
    if (has_test && !has_failure)
        vector_add(targets, &(struct target){solution, .tests = tests}, sizeof(struct target));
    else
        free(tests);
}

static void mark_subtask(const struct package_run *package, const char *subtask, bool *tests)
{
    for (size_t i = 0; i < package->test_count; i++) {
        const char *group = package->tests[i].test->group;
        tests[i] |= group && path_lies_in(group, subtask);
    }
}

static void add_graded_survivors(struct search *self, struct vector *targets,
                                 struct program_run *solution, const char *line)
{
    struct vector subtasks = expectations_graded_subtasks(solution->result);
    struct strings grades = {0};
    words_split(line, &grades);
    for (size_t i = 0; grades.count == subtasks.count && i < grades.count; i++) {
        if (strcmp(grades.items[i], "AC") == 0)
            continue;
        bool *tests = xcalloc(self->package->test_count, sizeof *tests);
        mark_subtask(self->package, ((const struct subtask_record *)subtasks.items)[i].name, tests);
        add_survivor(self, targets, solution, tests);
    }
    strings_free(&grades);
    vector_free(&subtasks);
}

static bool is_about_total(const struct expectation *expected)
{
    return !expected->tests || strcmp(expected->tests, "secret") == 0;
}

/* Whether the expectation says that the solution must fail somewhere among its tests. */
static bool demands_failure(const struct program_run *solution, const struct expectation *expected)
{
    const struct solution_result *result = solution->result;
    if ((expected->required && !(expected->required & MAY_PASS)) ||
        (expected->final && !(expected->final & MAY_PASS)) || !(expected->permitted & MAY_PASS))
        return true;
    if (!expected->has_score)
        return expected->is_partial;
    double most = expected->most + fmax(SCORE_TOLERANCE, expected->rounding);
    if (is_about_total(expected))
        return result->score > most;
    for (size_t i = 0; i < result->subtask_count; i++) {
        char path[NAME_BYTES];
        snprintf(path, sizeof path, "secret/%s", result->subtasks[i].name);
        if (glob_matches(expected->tests, path) && result->subtasks[i].score > most)
            return true;
    }
    return false;
}

/* A total that is too high does not say which subtask should be lost, so all that were passed are
 * tried. */
static bool *tests_to_fail(const struct program_run *solution, const struct expectation *expected)
{
    const struct package_run *package = solution->package;
    const struct solution_result *result = solution->result;
    bool *tests = xcalloc(package->test_count, sizeof *tests);
    bool has_lost_some =
        expected->has_score && result->verdict != RUN_AC && is_about_total(expected);
    for (size_t i = 0; has_lost_some && i < result->subtask_count; i++)
        if (result->subtasks[i].verdict == RUN_AC)
            mark_subtask(package, result->subtasks[i].name, tests);
    for (size_t i = 0; !has_lost_some && i < package->test_count; i++)
        tests[i] = expectation_applies_to(package, expected, i);
    return tests;
}

/* What a solution declares about single subtasks says more than what it declares about all tests.
 */
static void add_survivors(struct search *self, struct vector *targets, struct program_run *solution)
{
    size_t before = targets->count;
    for (int is_general = 0; is_general <= 1 && targets->count == before; is_general++) {
        for (const struct expectation *expected = solution->program->expectations;
             expected && !(is_general && targets->count > before); expected = expected->next) {
            if (expected->grades && !is_general)
                add_graded_survivors(self, targets, solution, expected->grades);
            if (!expected->fault && (expected->tests == NULL) == is_general &&
                demands_failure(solution, expected))
                add_survivor(self, targets, solution, tests_to_fail(solution, expected));
        }
    }
}

static void list_targets(struct search *self)
{
    struct vector targets = {0};
    for (int gives_answers = 1; gives_answers >= 0; gives_answers--)
        FOR_PROGRAMS (run, self->package)
            if (run->program->is_accepted && run->gives_answers == gives_answers &&
                has_passed_all(run))
                vector_add(&targets, &(struct target){run, .is_accepted = true},
                           sizeof(struct target));
    self->accepted_count = targets.count;
    FOR_PROGRAMS (run, self->package)
        if (!run->program->is_accepted && run->result && run->result->runs &&
            run->result->unexpected_result)
            add_survivors(self, &targets, run);
    self->targets = targets.items;
    self->target_count = targets.count;
    for (size_t i = 0; i < self->target_count; i++)
        self->targets[i].found_by = SIZE_MAX;
}

struct sized_test {
    uint64_t bytes;
    size_t test;
};

static int by_size(const void *left, const void *right)
{
    const struct sized_test *a = left, *b = right;
    return a->bytes != b->bytes ? (a->bytes > b->bytes) - (a->bytes < b->bytes)
                                : (a->test > b->test) - (a->test < b->test);
}

static bool is_usable(const struct test_run *test)
{
    return test->has_input && !testcase_unready_program(&test->testcase);
}

static void list_tests(struct search *self)
{
    const struct package_run *package = self->package;
    struct vector sized = {0};
    for (size_t i = 0; i < package->test_count; i++)
        if (is_usable(&package->tests[i]))
            vector_add(&sized, &(struct sized_test){package->tests[i].testcase.input.length, i},
                       sizeof(struct sized_test));
    vector_sort(&sized, sizeof(struct sized_test), by_size);
    const struct sized_test *all = sized.items;
    for (size_t i = 0; i < sized.count; i++) {
        self->largest_bytes = all[i].bytes;
        if (!scheme_case(&package->scheme, all[i].test)->is_sample)
            vector_add(&self->secret, &all[i].test, sizeof(size_t));
        if (all[i].bytes > 0 &&
            all[i].bytes <= (self->parents.count < FEW_PARENTS ? EDITED_BYTES : SMALL_BYTES))
            vector_add(&self->parents, &all[i].test, sizeof(size_t));
    }
    for (size_t i = 0, count = self->secret.count == 0 ? sized.count : 0; i < count; i++)
        vector_add(&self->secret, &all[i].test, sizeof(size_t));
    vector_free(&sized);
}

static void add_call(struct search *self, const struct generation *generation, size_t test)
{
    FOR_PROGRAMS (run, self->package)
        if (run->program == generation->generator && run->built.state == PROGRAM_READY &&
            is_usable(&self->package->tests[test]))
            vector_add(&self->calls,
                       &(struct generator_call){run, generation, test,
                                                self->package->tests[test].testcase.input.length},
                       sizeof(struct generator_call));
}

static int by_input_size(const void *left, const void *right)
{
    const struct generator_call *a = left, *b = right;
    return by_size(&(struct sized_test){a->bytes, a->test},
                   &(struct sized_test){b->bytes, b->test});
}

static void list_calls(struct search *self)
{
    const struct package_run *package = self->package;
    size_t origins = 0;
    for (size_t i = 0; i < package->test_count; i++)
        if (package->tests[i].test->declaration)
            add_call(self, package->tests[i].test->declaration, i);
    for (const struct test_origin *origin = package->package->origins;
         origin && origins++ < CALL_LIMIT; origin = origin->next)
        for (size_t i = 0; i < package->test_count; i++)
            if (strcmp(package->tests[i].test->input->name, origin->input) == 0)
                add_call(self, &origin->generation, i);
    vector_sort(&self->calls, sizeof(struct generator_call), by_input_size);
}

static const char *find_refusal(struct search *self)
{
    const struct package_run *package = self->package;
    size_t validators = 0, ready = 0;
    bool has_answer = false;
    FOR_PROGRAMS (run, package) {
        validators += run->program->role == PROGRAM_VALIDATOR;
        ready += run->program->role == PROGRAM_VALIDATOR && run->built.state == PROGRAM_READY;
    }
    for (size_t i = 0; i < package->test_count; i++)
        has_answer |= package->tests[i].testcase.answer.length > 0;
    self->has_validators = validators > 0;
    self->has_empty_answers = package->package->answers_are_not_outputs && !has_answer;
    if (ready < validators)
        return "one of its validators cannot be run";
    if (self->calls.count == 0 && !self->has_validators)
        return "it has neither a generator nor a validator; see --validator";
    if (self->accepted_count == 0 || self->secret.count == 0)
        return "no accepted solution passes all its tests; see --jury";
    if (self->calls.count == 0 && self->parents.count == 0)
        return "it has no generator, and no test of up to 2 MiB to edit";
    if (package->package->answers_are_not_outputs && has_answer && !package->package->passes &&
        !plan_interactor(package->plan, package->package))
        return "its answers are not outputs, so no solution can answer a new input";
    return NULL;
}

struct search *search_plan(struct package_run *package)
{
    struct search *self = xcalloc(1, sizeof *self);
    self->package = package;
    list_tests(self);
    list_calls(self);
    list_targets(self);
    self->refusal = find_refusal(self);
    return self;
}

void search_free(struct search *search)
{
    if (!search)
        return;
    if (search->deadline > 0)
        search->package->context->search_progress->running--;
    for (struct target *target = search->targets;
         target && target < search->targets + search->target_count; target++) {
        free(target->tests);
        free(target->message);
        buffer_free(&target->input);
        buffer_free(&target->answer);
    }
    free(search->targets);
    vector_free(&search->secret);
    vector_free(&search->parents);
    vector_free(&search->calls);
    free(search);
}
