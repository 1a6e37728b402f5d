#include "cli/mend/plan.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "cli/mend/suspects.h"
#include "engine/checksums.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "package/compare/answering.h"
#include "package/model/aliases.h"

#include <stdlib.h>

#define NOT_AS_LISTED                                                                              \
    "it has changed since its digest was listed, so the test is left alone; if that was on "       \
    "purpose, use --accept-changes"

struct planner {
    struct mending *mending;
    const struct oracle *oracle; /* of the current test */
    struct task *task;
    struct dataset *dataset;
    /* By an answer's id: its first input, and whether another needs other bytes. */
    const struct member **first_inputs;
    bool *is_disputed;
};

static bool have_same_answer(const struct planner *planner, const struct member *a,
                             const struct member *b)
{
    const struct reading *first = task_reading(planner->task, a),
                         *second = task_reading(planner->task, b);
    if (!first || !second || first->fault || second->fault)
        return false;
    const struct form *ours = &reduced_of(first)->right, *theirs = &reduced_of(second)->right;
    return fingerprints_agree(ours->tokens, theirs->tokens);
}

static void find_disputes(struct planner *planner)
{
    for (size_t i = 0; i < planner->dataset->tests.count; i++) {
        const struct test *test = dataset_test(planner->dataset, i);
        if (!test->input || !test->answer)
            continue;
        const struct member **first_input = &planner->first_inputs[test->answer->id];
        if (!*first_input)
            *first_input = test->input;
        else if (!have_same_answer(planner, *first_input, test->input))
            planner->is_disputed[test->answer->id] = true;
    }
}

/* Returns the innermost archive that a name lies in; NULL if an ordinary file is in its path. */
static const struct container *container_for(const struct planner *planner, const char *name)
{
    char real[NAME_BYTES], path[NAME_BYTES];
    stpcpy(path, aliases_resolve(planner->dataset, name, real));
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        const struct member *member = dataset_find(planner->dataset, path);
        if (!member)
            continue;
        const struct container *inner = member_inner(member);
        return inner && !inner->failure ? inner : NULL;
    }
    return planner->task->source.root;
}

static bool is_only_one_of_its_name(const struct planner *planner, const struct member *member)
{
    return !member_has_bad_name(member) && dataset_find(planner->dataset, member->name) == member;
}

/* Returns why the answer cannot be written, or NULL. */
static const char *describe_answer(const struct planner *planner, const struct test *test,
                                   struct change *change, char name[NAME_BYTES])
{
    const struct member *answer = test->answer;
    if (answer) {
        *change = (struct change){
            .name = answer->name, .kind = CHANGE_ANSWER, .container = answer->container};
        if (planner->is_disputed[answer->id] || planner->dataset->parts[answer->id] == PART_INPUT)
            return "another test uses the same file";
        if (answer->kind == MEMBER_SPECIAL)
            return "it is not a file";
        return is_only_one_of_its_name(planner, answer) ? NULL : "it has a bad name";
    }
    if (test->is_listed && !test->absent_answer)
        return "the package lists no answer for it";
    oracle_answer_name(planner->oracle, test, name);
    if (strlen(name) > NAME_LIMIT || name_is_unsafe(name))
        return "its answer would have an unsafe name";
    *change = (struct change){
        .name = name, .kind = CHANGE_NEW_ANSWER, .container = container_for(planner, name)};
    const struct change *same = changes_find(planner->mending, name);
    if (!change->container || dataset_find(planner->dataset, name) ||
        (same && !have_same_answer(planner, same->input, test->input)))
        return "the name of its answer is taken";
    return NULL;
}

/* Among loose files, what verify would only warn of is mended too. */
static bool needs_answer(const struct planner *planner, const struct test *test,
                         const struct finding *finding)
{
    if (finding->fault.kind != FAULT_NONE)
        return true;
    if (planner->oracle->package->format)
        return false;
    const struct form *archived = archived_form(planner->task, test->answer);
    return (archived->irregularities & (ODD_BOM | ODD_CTRL_Z)) ||
           (archived->spelling.first_letter &&
            finding->problem != oracle_problem(planner->oracle, test));
}

static void add(struct planner *planner, const struct test *test, struct change change)
{
    change.input = test->input;
    change.problem = oracle_problem(planner->oracle, test);
    if (!changes_find(planner->mending, change.name))
        changes_add(planner->mending, change);
    fetch_want(&planner->mending->job->fetcher, test->input);
}

/* For a test that its oracle can answer.  Returns false, with the fault in the finding, if it stays
 * at fault. */
static bool plan_test(struct planner *planner, const struct test *test, struct finding *finding)
{
    struct fault *fault = &finding->fault;
    oracle_check(planner->oracle, test, finding);
    if (!is_only_one_of_its_name(planner, test->input))
        return fault_set(fault, FAULT_DUPLICATE, test->input,
                         "duplicate name: a later file has it too");
    bool is_rewritten = needs_answer(planner, test, finding);
    if (!is_rewritten && is_suspect(planner->mending, test->answer))
        return fault_set(fault, FAULT_CHECKSUM, test->answer, NOT_AS_LISTED);
    if (is_rewritten) {
        struct change change;
        char name[NAME_BYTES];
        const char *unsupported_feature = describe_answer(planner, test, &change, name);
        if (unsupported_feature)
            return fault_set(fault, test->answer ? FAULT_MISMATCH : FAULT_NO_ANSWER,
                             test->answer ? test->answer : test->input,
                             "%s, which is not mended: %s",
                             test->answer ? "a wrong answer" : "no answer", unsupported_feature);
        add(planner, test, change);
    }
    if (!spacing_is_right(reduced_of(task_reading(planner->task, test->input))->spacing,
                          finding->problem))
        add(planner, test,
            (struct change){.name = test->input->name,
                            .kind = CHANGE_INPUT,
                            .container = test->input->container});
    planner->mending->is_restated[test->input->id] = true;
    if (test->answer)
        planner->mending->is_restated[test->answer->id] = true;
    return true;
}

static const char *add_made(struct planner *planner, const struct test *test,
                            const struct test_result *made)
{
    struct change changes[2] = {{.name = test->input->name,
                                 .kind = CHANGE_NEW_INPUT,
                                 .container = container_for(planner, test->input->name)}};
    char name[NAME_BYTES];
    const char *unsupported_feature =
        made->has_answer ? describe_answer(planner, test, &changes[1], name) : NULL;
    if (made->has_input && !changes[0].container)
        unsupported_feature = "the name of its input is taken";
    for (size_t i = 0; !unsupported_feature && i < 2; i++) {
        changes[i].input = test->input;
        changes[i].made = i == 0 ? &made->input : &made->answer;
        if ((i == 0 ? made->has_input : made->has_answer) &&
            !changes_find(planner->mending, changes[i].name))
            changes_add(planner->mending, changes[i]);
    }
    return unsupported_feature;
}

/* For a test that the package's programs have made something for. */
static void plan_made(struct planner *planner, const struct test *test,
                      const struct test_result *made, struct finding *finding)
{
    const char *unsupported_feature =
        !made->has_answer && finding->fault.kind != FAULT_NONE ? "no answer could be made" : NULL;
    if (test->generation && test->generation->is_transient)
        return;
    unsupported_feature = unsupported_feature ? unsupported_feature : add_made(planner, test, made);
    if (unsupported_feature) {
        fault_set(&finding->fault, test->answer ? FAULT_MISMATCH : FAULT_NO_ANSWER,
                  test->answer ? test->answer : test->input, "%s, which is not mended: %s",
                  test->answer ? "a wrong answer" : "no answer", unsupported_feature);
    } else if (made->has_answer || test->answer) {
        finding->fault.kind = FAULT_NONE;
        finding->is_unchecked = false;
    }
}

/* Returns false, with the fault in the finding, if a test that no built-in problem answers stays at
 * fault. */
static bool plan_foreign(struct planner *planner, const struct test *test, struct finding *finding)
{
    const struct test_result *made = job_made_files(planner->mending->job, test);
    verification_describe(planner->mending->job, test, finding);
    if (finding->fault.kind == FAULT_CHECKSUM && !test->generation &&
        job_options(planner->mending->job)->accept_changes)
        finding->fault.kind = FAULT_NONE;
    if (made)
        plan_made(planner, test, made, finding);
    bool is_due = test->is_answer_due && test->absent_answer && !(made && made->has_answer);
    if (finding->fault.kind == FAULT_NONE && is_due)
        fault_set(&finding->fault, FAULT_NO_ANSWER, test->input, "%s could not be made",
                  made || !test->generation ? "its answer" : "it");
    if (finding->fault.kind == FAULT_NONE && job_options(planner->mending->job)->accept_changes) {
        planner->mending->is_restated[test->input->id] = true;
        if (test->answer)
            planner->mending->is_restated[test->answer->id] = true;
    }
    return finding->fault.kind == FAULT_NONE;
}

/* Only the link to such a file is copied, so the copy may not have the test at all. */
static bool is_inside(const struct mending *mending, const struct member *member,
                      struct fault *fault)
{
    return !member || member->kind == MEMBER_UNMADE || !member_lies_outside(mending, member) ||
           fault_set(fault, FAULT_NO_CONTENT, member,
                     "it is outside the source, behind a link, so it is neither mended nor copied");
}

static void plan_all(struct planner *planner)
{
    struct job *job = planner->mending->job;
    struct finding finding;
    for (size_t i = 0; i < planner->dataset->tests.count && cancel_check(job->error); i++) {
        const struct test *test = dataset_test(planner->dataset, i);
        planner->oracle = job_oracle(job, test);
        finding_clear(&finding);
        if (!is_inside(planner->mending, test->input, &finding.fault) ||
            !is_inside(planner->mending, test->answer, &finding.fault)) {
            reporting_fail(job, test, &finding);
            continue;
        }
        if (test->input && test_is_suspect(planner->mending, test)) {
            fault_set(&finding.fault, FAULT_CHECKSUM, test->input, NOT_AS_LISTED);
            reporting_fail(job, test, &finding);
            continue;
        }
        bool can_answer = oracle_solves(planner->oracle) && !test->is_answer_due &&
                          oracle_problem(planner->oracle, test);
        if (can_answer && plan_test(planner, test, &finding)) {
            finding_clear(&finding);
            oracle_add_test_result(planner->oracle, test, &finding);
        }
        if (can_answer ? finding.fault.kind != FAULT_NONE : !plan_foreign(planner, test, &finding))
            reporting_fail(job, test, &finding);
        else
            ++*(finding.is_unchecked ? &job->counts.foreign : &job->counts.total.passed);
    }
    /* Some judges would read a loose test's second answer. */
    const struct test *tests = planner->dataset->second_answers.items;
    for (size_t i = 0; i < planner->dataset->second_answers.count; i++) {
        planner->oracle = job_oracle(job, dataset_test_of(planner->dataset, tests[i].input));
        if (planner->mending->is_restated[tests[i].input->id] &&
            !member_lies_outside(planner->mending, tests[i].answer))
            plan_test(planner, &tests[i], &finding);
    }
}

static bool make(struct mending *mending, struct change *change)
{
    struct job *job = mending->job;
    struct error *error = job->error;
    struct making making;
    struct sink sink = making_start(&making, mending, true);
    if (change->made) {
        stream_pour(blob_open(*change->made), sink, error);
        making_finish(&making, change);
        return !error_is_set(error);
    }
    if (!fetch_count_copy(&job->fetcher, change->input, job->error))
        return false;
    struct stream *input = blob_open(fetch_blob(&job->fetcher, change->input));
    struct respacer respacer = {.problem = change->problem, .out = sink};
    bool ok = change->kind == CHANGE_INPUT ? stream_pour(input, respacer_sink(&respacer), error) &&
                                                 respacer_finish(&respacer, error)
                                           : answer_again(input, change->problem, sink, error);
    making_finish(&making, change);
    return ok;
}

bool plan_tests(struct mending *mending)
{
    struct job *job = mending->job;
    struct dataset *dataset = job->dataset;
    size_t ids = dataset->source->scope.members;
    struct planner planner = {.mending = mending,
                              .task = job->task,
                              .dataset = dataset,
                              .first_inputs = xcalloc(ids, sizeof(struct member *)),
                              .is_disputed = xcalloc(ids, sizeof(bool))};
    find_disputes(&planner);
    plan_all(&planner);
    free(planner.first_inputs);
    free(planner.is_disputed);
    changes_sort(mending);
    bool ok = fetch_all(&job->fetcher, job->error);
    for (size_t i = 0; ok && i < mending->changes.count; i++)
        ok = make(mending, change_at(&mending->changes, i));
    return ok;
}
