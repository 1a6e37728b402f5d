#include "run/steps/table.h"

#include "base/array.h"
#include "run/search/steps.h"
#include "run/steps/answers.h"
#include "run/steps/generation.h"
#include "run/steps/inputs.h"
#include "run/steps/self_tests.h"
#include "run/steps/stored_answers.h"
#include "run/steps/test_results.h"
#include "run/steps/time_limits.h"
#include "run/steps/verdicts.h"

/* What decides which programs a step uses for one package. */
struct package_plan {
    const struct plan *plan;
    const struct package *package;
    bool writes_files; /* some input or answer will be made and written */
};

struct step {
    unsigned needs; /* products; the steps that make them are run too, and first */
    unsigned after; /* products that it waits for only if they are made anyway */
    unsigned makes;
    const struct work_type *work;
    const struct work_type *first_work; /* if set, for the first program in place of `work` */

    /* If set, there is one piece of work for each program that this accepts.  Otherwise there is
     * one for the package. */
    bool (*uses)(const struct package_plan *plan, const struct program *program);
    /* If set, gives the number of items in the work.  Otherwise work that has items has one for
     * each test. */
    size_t (*count_items)(struct package_run *package);
    /* If set, adds to the results once all the package's work is done. */
    void (*conclude)(struct package_run *package, struct error *error);
};

/* Whether a program that the user names takes the place of this one. */
static bool is_replaced(const struct package_plan *self, const struct program *program)
{
    return !program->is_users && self->plan->named[program->role];
}

static bool is_needed_generator(const struct package_plan *self, const struct program *program)
{
    if (program->role != PROGRAM_GENERATOR)
        return false;
    for (size_t i = self->package->tests.first; i < self->package->tests.end; i++) {
        const struct test *test = dataset_test(self->plan->dataset, i);
        if (generation_is_needed(self->plan, test) && test->declaration->generator == program)
            return true;
    }
    for (const struct self_test *test = self->package->self_tests; test; test = test->next)
        if (test->files.generator == program && plan_wants(self->plan, PRODUCT_SELF_TESTS))
            return true;
    return program->fault != NULL;
}

static bool is_needed_answer_validator(const struct package_plan *self,
                                       const struct program *program)
{
    return program->role == PROGRAM_ANSWER_VALIDATOR &&
           (plan_wants(self->plan, PRODUCT_CHECKED_ANSWERS) || self->writes_files);
}

static bool is_needed_validator(const struct package_plan *self, const struct program *program)
{
    return program->role == PROGRAM_VALIDATOR && !is_replaced(self, program) &&
           (plan_wants(self->plan, PRODUCT_VALIDITY) || self->writes_files);
}

/* A checker or an interactor that is declared and missing fails every command. */
static bool is_needed_checker(const struct package_plan *self, const struct program *program)
{
    bool is_chosen =
        program->role == PROGRAM_INTERACTOR || program->role == PROGRAM_GRADER ||
        (program->role == PROGRAM_CHECKER && plan_checker(self->plan, self->package, program));
    bool judges_outputs =
        plan_wants(self->plan, PRODUCT_CHECKED_ANSWERS | PRODUCT_SUBMISSION_VERDICTS) ||
        self->writes_files;
    return is_chosen && !is_replaced(self, program) && !self->package->unsupported_feature &&
           (judges_outputs || program->fault);
}

static bool is_own_solution(const struct package_plan *self, const struct program *program)
{
    return program->role == PROGRAM_SOLUTION && !program->is_submission &&
           !self->package->unsupported_feature;
}

static bool is_needed_accepted_solution(const struct package_plan *self,
                                        const struct program *program)
{
    return is_own_solution(self, program) && program->is_accepted && !is_replaced(self, program) &&
           (plan_wants(self->plan, PRODUCT_CHECKED_ANSWERS) || self->writes_files);
}

static bool is_timed_solution(const struct package_plan *self, const struct program *program)
{
    return is_own_solution(self, program) && !program->only_makes_answers &&
           solution_sets_limit(program);
}

static bool is_other_solution(const struct package_plan *self, const struct program *program)
{
    return is_own_solution(self, program) && !program->only_makes_answers &&
           !solution_sets_limit(program);
}

static bool is_submission(const struct package_plan *self, const struct program *program)
{
    (void)self;
    return program->is_submission;
}

static bool is_generator(const struct package_plan *self, const struct program *program)
{
    (void)self;
    return program->role == PROGRAM_GENERATOR;
}

static bool is_accepted_solution(const struct package_plan *self, const struct program *program)
{
    return is_own_solution(self, program) && !program->only_makes_answers && program->is_accepted;
}

static const struct work_type work_build = {.prepare = program_run_prepare};

/* A step needs only what earlier rows make.  A step that has no work for a package holds nothing
 * up, so each row lists all that it needs, and not only what the row before it makes. */
static const struct step steps[] = {
    {
        .makes = PRODUCT_GENERATED_INPUTS,
        .work = &work_generate,
        .uses = is_needed_generator,
    },
    {
        .needs = PRODUCT_GENERATED_INPUTS,
        .makes = PRODUCT_INPUTS,
        .work = &work_prepare_tests,
    },
    {
        .needs = PRODUCT_INPUTS,
        .makes = PRODUCT_VALIDITY,
        .work = &work_validate,
        .uses = is_needed_validator,
    },
    {
        .makes = PRODUCT_CHECKERS,
        .work = &work_build,
        .uses = is_needed_checker,
    },
    {
        .needs = PRODUCT_INPUTS | PRODUCT_CHECKERS,
        .makes = PRODUCT_CHECKED_ANSWERS,
        .work = &work_check_stored_answers,
    },
    {
        .needs = PRODUCT_INPUTS | PRODUCT_VALIDITY,
        .makes = PRODUCT_VALID_INPUTS,
        .work = &work_refuse_invalid_inputs,
    },
    {
        /* It waits for its own product, so the solutions are asked one after another. */
        .needs = PRODUCT_INPUTS | PRODUCT_CHECKERS,
        .after = PRODUCT_VALID_INPUTS | PRODUCT_CHECKED_ANSWERS | PRODUCT_OUTPUTS,
        .makes = PRODUCT_OUTPUTS,
        .work = &work_ask_further_solution,
        .first_work = &work_ask_first_solution,
        .uses = is_needed_accepted_solution,
    },
    {
        .needs = PRODUCT_INPUTS | PRODUCT_CHECKERS | PRODUCT_OUTPUTS,
        .after = PRODUCT_VALID_INPUTS | PRODUCT_CHECKED_ANSWERS,
        .makes = PRODUCT_ANSWERS,
        .work = &work_adopt_answers,
    },
    {
        .needs = PRODUCT_ANSWERS | PRODUCT_VALID_INPUTS,
        .makes = PRODUCT_VOTES,
        .work = &work_vote,
        .uses = is_needed_accepted_solution,
    },
    {
        .needs = PRODUCT_ANSWERS,
        .makes = PRODUCT_VALID_ANSWERS,
        .work = &work_validate_answers,
        .uses = is_needed_answer_validator,
    },
    {
        .needs = PRODUCT_ANSWERS | PRODUCT_VOTES | PRODUCT_VALID_ANSWERS,
        .makes = PRODUCTS_TO_WRITE,
        .work = &work_count_votes,
    },
    {
        .needs = PRODUCT_INPUTS | PRODUCT_VALIDITY | PRODUCT_CHECKERS,
        .after = PRODUCT_ANSWERS | PRODUCT_VALID_ANSWERS,
        .makes = PRODUCT_SELF_TESTS | PRODUCT_JUNK_TESTS,
        .work = &work_self_tests,
        .count_items = self_tests_list,
        .conclude = self_tests_report,
    },
    {
        .needs = PRODUCT_ANSWERS,
        .after = PRODUCTS_TO_WRITE,
        .makes = PRODUCT_TIMES,
        .work = &work_judge,
        .uses = is_timed_solution,
    },
    {
        .needs = PRODUCT_ANSWERS | PRODUCT_TIMES,
        .makes = PRODUCT_TIME_LIMIT,
        .work = &work_derive_time_limit,
        .conclude = time_limits_conclude,
    },
    {
        .needs = PRODUCT_ANSWERS | PRODUCT_TIME_LIMIT,
        .after = PRODUCTS_TO_WRITE,
        .makes = PRODUCT_SOLUTION_VERDICTS,
        .work = &work_judge,
        .uses = is_other_solution,
        .conclude = verdicts_conclude,
    },
    {
        .needs = PRODUCT_ANSWERS,
        .after = PRODUCTS_TO_WRITE,
        .makes = PRODUCT_SUBMISSION_VERDICTS,
        .work = &work_judge,
        .uses = is_submission,
    },
    {
        .makes = PRODUCT_SEARCH_GENERATORS,
        .work = &work_build,
        .uses = is_generator,
    },
    {
        .needs = PRODUCT_SEARCH_GENERATORS | PRODUCT_VALIDITY | PRODUCT_ANSWERS |
                 PRODUCT_VALID_ANSWERS | PRODUCT_TIME_LIMIT | PRODUCT_SOLUTION_VERDICTS,
        .after = PRODUCT_SELF_TESTS,
        .makes = PRODUCT_SEARCH_PLAN,
        .work = &work_plan_search,
    },
    {
        .needs = PRODUCT_SEARCH_PLAN,
        .makes = PRODUCT_TRAPPING_BUILDS,
        .work = &work_build_trapping,
        .uses = is_accepted_solution,
    },
    {
        .needs = PRODUCT_SEARCH_PLAN | PRODUCT_TRAPPING_BUILDS,
        .makes = PRODUCT_SEARCH_CHECK,
        .work = &work_check_search,
    },
    {
        .needs = PRODUCT_SEARCH_CHECK,
        .makes = PRODUCT_COUNTEREXAMPLES,
        .work = &work_search,
        .conclude = search_conclude,
    },
};

/* Returns the products that the command wants, with all that those need.  A step is run if it makes
 * any of them. */
static unsigned needed_products(const struct plan *plan)
{
    unsigned needed = plan->wanted;
    for (size_t i = COUNT_OF(steps); i-- > 0;)
        if (steps[i].makes & needed)
            needed |= steps[i].needs;
    return needed;
}

static struct package_plan plan_package(const struct plan *plan, const struct package *package)
{
    return (struct package_plan){
        plan, package, plan_wants(plan, PRODUCTS_TO_WRITE) && plan_makes_files(plan, package)};
}

/* Appends each program in the list from `first` on that some step uses. */
static void add_used_programs(const struct package_plan *self, const struct program *first,
                              struct vector *programs)
{
    unsigned needed = needed_products(self->plan);
    for (const struct program *program = first; program; program = program->next) {
        bool is_used = false;
        for (size_t i = 0; !is_used && i < COUNT_OF(steps); i++)
            is_used = (steps[i].makes & needed) && steps[i].uses && steps[i].uses(self, program);
        if (is_used && !program->is_replaced_by_comparison)
            vector_add(programs, &program, sizeof(struct program *));
    }
}

bool steps_choose_programs(const struct plan *plan, const struct package *package,
                           struct vector *programs)
{
    struct package_plan self = plan_package(plan, package);
    for (size_t role = 0; role < PROGRAM_ROLES; role++)
        add_used_programs(&self, plan->named[role], programs);
    add_used_programs(&self, package->programs, programs);
    add_used_programs(&self, plan_submissions(plan, package), programs);
    if (plan->submissions && !plan_submissions(plan, package))
        return false;

    bool has_input = false, has_solver = false;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(plan->dataset, i);
        has_input |= test->input != NULL;
        has_solver |= test->input && plan->built_in.solver_of(plan->built_in.context, test);
    }

    /* Even without programs, a built-in solver can make answers and an input can be a copy. */
    return has_input &&
           (programs->count > 0 || (plan_makes_files(plan, package) &&
                                    (has_solver || !plan_wants(plan, PRODUCT_ALL_ANSWERS))));
}

static void add_step(struct package_run *package, const struct package_plan *plan,
                     const struct step *step, struct vector *works)
{
    struct work work = {.type = step->first_work ? step->first_work : step->work,
                        .context = package,
                        .needs = step->needs | step->after,
                        .makes = step->makes};
    if (step->count_items)
        work.end = step->count_items(package);
    else if (step->work->run)
        work.end = package->test_count;

    if (!step->uses) {
        vector_add(works, &work, sizeof work);
        return;
    }
    FOR_PROGRAMS (run, package) {
        if (step->uses(plan, run->program)) {
            work.context = run;
            vector_add(works, &work, sizeof work);
            work.type = step->work;
        }
    }
}

void steps_make_batch(struct package_run *package)
{
    struct package_plan plan = plan_package(package->plan, package->package);
    unsigned needed = needed_products(package->plan);
    struct vector works = {0};
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
        if (step->makes & needed)
            add_step(package, &plan, step, &works);
    package->batch = (struct work_batch){.works = works.items, .count = works.count};
}

void steps_conclude(struct package_run *package, struct error *error)
{
    test_results_fill(package, error);
    unsigned needed = needed_products(package->plan);
    for (const struct step *step = steps; step < steps + COUNT_OF(steps); step++)
        if ((step->makes & needed) && step->conclude)
            step->conclude(package, error);
}
