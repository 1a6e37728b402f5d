#include "run/steps/scoring.h"

#include "run/evaluate/grader.h"

#include <math.h>
#include <string.h>

/* Of one solution. */
struct grader_calls {
    struct package_run *package;
    struct runner runner;
    const char *failure; /* the first; or NULL */
    struct error *error;
};

static const char *name_of_group(const struct node *group)
{
    return group->name ? group->name : "all the tests";
}

static struct grade run_grader(void *context, const struct node *group,
                               const struct grade *children, size_t count)
{
    struct grader_calls *self = context;
    const struct program *declared = group->grading->grader;
    const struct built_program *grader = package_run_find_built(self->package, declared);
    struct grade grade = {RUN_JE, 0};
    if (self->failure)
        return grade;
    char *failure = NULL;
    if (grader && grader->state == PROGRAM_READY)
        failure = call_grader(&self->runner, grader,
                              &(struct grader_request){group->grading->arguments, children, count,
                                                       package_run_helper_bounds(self->package)},
                              &grade, self->error);
    else
        failure = xstrdup("it cannot be run");
    if (failure)
        self->failure = package_run_format(self->package, "the grader %s fails on %s: %s",
                                           declared->name, name_of_group(group), failure);
    free(failure);
    return grade;
}

/* Returns how a score that a program has decided breaks its group's range, or NULL. */
static const char *check_ranges(struct package_run *package, const struct groups *groups)
{
    bool ignores_samples = groups_node(groups, 0)->scoring == SCORING_LAST;
    for (uint32_t i = (uint32_t)groups->nodes.count; i-- > 0;) {
        const struct node *group = groups_node(groups, i);
        const struct group_grading *grading = group->grading;
        if (!grading || !grading->program_decides_score || grading->is_range_unchecked ||
            !group->is_accepted || (group->is_sample && ignores_samples))
            continue;
        if (group->score > grading->most + SCORE_TOLERANCE ||
            group->score < grading->least - SCORE_TOLERANCE)
            return package_run_format(
                package, "it scores %.10g in %s, outside the range from %g to %g", group->score,
                name_of_group(group), grading->least, grading->most);
    }
    return NULL;
}

/* A group that its judge would not have reached gets the verdict of its first failed test. */
static void add_tests(const struct groups *groups, const struct node *node,
                      const struct run_record *runs, struct subtask_record *subtask)
{
    FOR_CHILDREN (child, groups, node)
        add_tests(groups, child, runs, subtask);
    if (!node->rules || runs[node->item].verdict == RUN_SKIPPED)
        return;
    subtask->seconds = fmaxf(subtask->seconds, runs[node->item].seconds);
    if (subtask->verdict == RUN_SKIPPED || subtask->verdict == RUN_AC)
        subtask->verdict = runs[node->item].verdict;
}

/* Subtasks are the outermost groups that have names, apart from one that holds all the secret ones.
 */
static void list_subtasks(const struct program_run *solution, const struct groups *groups,
                          const struct node *group, struct vector *subtasks)
{
    bool has_named_child = false;
    FOR_CHILDREN (child, groups, group)
        has_named_child |= child->name != NULL;
    if (!group->name || (has_named_child && strcmp(group->name, "secret") == 0)) {
        FOR_CHILDREN (child, groups, group)
            list_subtasks(solution, groups, child, subtasks);
        return;
    }
    struct subtask_record subtask = {
        .name = group->name, .is_sample = group->is_sample, .verdict = RUN_SKIPPED, .score = NAN};
    add_tests(groups, group, solution->result->runs, &subtask);
    if (group->verdict != RUN_SKIPPED && subtask.verdict != RUN_SKIPPED && group->grading)
        subtask.verdict = group->verdict;
    if (solution->package->scheme.is_scored && !solution->package->package->unapplied)
        subtask.score = solution->package->scheme.scale * group->score;
    vector_add(subtasks, &subtask, sizeof subtask);
}

static void set_subtasks(struct program_run *solution, const struct groups *groups)
{
    struct vector subtasks = {0};
    list_subtasks(solution, groups, groups_node(groups, 0), &subtasks);
    size_t bytes = subtasks.count * sizeof(struct subtask_record);
    if (bytes > 0)
        solution->result->subtasks =
            memcpy(package_run_take(solution->package, bytes), subtasks.items, bytes);
    solution->result->subtask_count = subtasks.count;
    vector_free(&subtasks);
}

static void overrule(struct solution_result *result, enum run_verdict verdict, const char *message)
{
    result->verdict = verdict;
    result->message = message;
    result->test = result->found = result->expected = NULL;
    result->line = result->query = 0;
}

void solution_score(struct program_run *solution, struct groups *graded, struct error *error)
{
    struct package_run *package = solution->package;
    struct solution_result *result = solution->result;
    struct score *scores = xcalloc(package->test_count, sizeof *scores);
    enum run_verdict *verdicts = xcalloc(package->test_count, sizeof *verdicts);
    for (size_t i = 0; i < package->test_count; i++) {
        const struct run_result *run = program_run_result(solution, i);
        /* A test is skipped after a timeout. */
        verdicts[i] = run ? result->runs[i].verdict : RUN_TLE;
        if (run && run->verdict == verdicts[i])
            scores[i] = run->score;
    }

    struct grader_calls calls = {.package = package, .error = error};
    *graded = groups_copy(&package->scheme.groups);
    double total =
        groups_grade(graded, scores, &(struct grade_source){verdicts, run_grader, &calls});
    runner_close(&calls.runner);
    if (!package->package->unapplied)
        result->score = scheme_scale(&package->scheme, total, scores);
    if (!solution->program->is_submission)
        set_subtasks(solution, graded);

    const char *failure = calls.failure ? calls.failure : check_ranges(package, graded);
    enum run_verdict overall = groups_node(graded, 0)->verdict;
    if (failure && result->verdict != RUN_JE)
        overrule(result, RUN_JE, failure);
    else if (package->package->grader && result->verdict == RUN_AC && overall != RUN_AC &&
             !package->result->lacks_tests)
        overrule(result, overall, "it passes every test, and the grader gives it this verdict");
    if (failure && !isnan(result->score))
        result->score = 0;
    free(verdicts);
    free(scores);
}
