#include "command/mend/plan.h"

#include "base/cancel.h"
#include "check/answering.h"
#include "command/families.h"
#include "command/identify.h"
#include "command/verify/verdict.h"

#include <stdlib.h>

struct planner {
    struct mending *mending;
    struct task *task;
    struct dataset *dataset;
    struct families families;
    /* By an answer's id: its first input, and whether another needs other bytes. */
    const struct member **askers;
    bool *is_disputed;
};

static bool have_same_answer(const struct planner *planner, const struct member *a,
                             const struct member *b)
{
    const struct reading *first = job_reading(planner->task, planner->dataset, a),
                         *second = job_reading(planner->task, planner->dataset, b);
    if (!first || !second || first->fault || second->fault)
        return false;
    const struct form *ours = &reduced_of(first)->right, *theirs = &reduced_of(second)->right;
    return memcmp(ours->tokens, theirs->tokens, sizeof ours->tokens) == 0;
}

static void find_disputes(struct planner *planner)
{
    for (size_t i = 0; i < planner->dataset->tests.count; i++) {
        const struct test *test = dataset_test(planner->dataset, i);
        if (!test->input || !test->answer)
            continue;
        const struct member **asker = &planner->askers[test->answer->id];
        if (!*asker)
            *asker = test->input;
        else if (!have_same_answer(planner, *asker, test->input))
            planner->is_disputed[test->answer->id] = true;
    }
}

/* The innermost archive that a name lies in; NULL if a file that is none stands in the way. */
static const struct container *container_for(const struct planner *planner, const char *name)
{
    char path[NAME_BYTES];
    stpcpy(path, name);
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
            return "it is no file";
        return is_only_one_of_its_name(planner, answer) ? NULL : "its name is at fault";
    }
    if (test->is_listed && !test->absent_answer)
        return "the package lists no answer for it";
    families_answer_name(&planner->families, test, name);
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
                         const struct verdict *verdict)
{
    if (verdict->outcome != OUTCOME_RIGHT)
        return true;
    if (planner->families.package->format)
        return false;
    const struct form *archived = archived_form(planner->task, planner->dataset, test->answer);
    return (archived->oddities & (ODD_BOM | ODD_CTRL_Z)) ||
           (archived->has_keyword &&
            verdict->problem != families_spelling(&planner->families, test));
}

static void add(struct planner *planner, const struct test *test, struct change change)
{
    change.input = test->input;
    change.problem = families_spelling(&planner->families, test);
    if (!changes_find(planner->mending, change.name))
        changes_add(planner->mending, change);
    examination_want(&planner->mending->examination, test->input);
}

static void warn_if_unlike_ours(struct planner *planner, const struct test *test)
{
    bool is_guessed = !planner->task->pipeline->problem;
    if (is_guessed && test->answer && test->answer->size > 0 &&
        !families_are_ours(&planner->families, test))
        warnings_add(&planner->dataset->warnings, "other-problem", member_shown_name(test->answer),
                     "rewritten as an answer to %s, though none like it said \"lucky\"; if "
                     "the tests are another problem's, discard the result",
                     families_spelling(&planner->families, test)->name);
}

/* Returns false, with the fault in the finding, if the test stays at fault. */
static bool plan_test(struct planner *planner, const struct test *test, struct finding *finding)
{
    struct verdict verdict;
    struct fault *fault = &finding->fault, ignored;
    verdict_of(planner->task, planner->dataset, planner->families.package, test, &verdict, fault);
    if (!test->input ||
        job_find_fault(planner->task, planner->dataset, test->input, AS_INPUT, &ignored) ||
        fault->kind == FAULT_MALFORMED)
        return false;
    if (!is_only_one_of_its_name(planner, test->input))
        return !fault_set(fault, FAULT_DUPLICATE, test->input,
                          "duplicate name: a later file has it too");
    if (needs_answer(planner, test, &verdict)) {
        struct change change;
        char name[NAME_BYTES];
        const char *obstacle = describe_answer(planner, test, &change, name);
        if (obstacle)
            return !fault_set(fault, test->answer ? FAULT_MISMATCH : FAULT_NO_ANSWER,
                              test->answer ? test->answer : test->input,
                              "%s, which is not mended: %s",
                              test->answer ? "a wrong answer" : "no answer", obstacle);
        warn_if_unlike_ours(planner, test);
        add(planner, test, change);
    }
    if (!spacing_is_right(examination_of(&planner->mending->examination, test->input)->spacing,
                          verdict.problem))
        add(planner, test,
            (struct change){.name = test->input->name,
                            .kind = CHANGE_INPUT,
                            .container = test->input->container});
    planner->mending->is_restated[test->input->id] = true;
    if (test->answer)
        planner->mending->is_restated[test->answer->id] = true;
    return true;
}

static void plan_package(struct planner *planner, const struct package *package)
{
    struct examination *examination = &planner->mending->examination;
    for (size_t i = package->tests.first;
         i < package->tests.end && cancel_check(examination->error); i++) {
        const struct test *test = dataset_test(planner->dataset, i);
        struct finding finding;
        finding_clear(&finding);
        bool is_sound;
        if (package->is_foreign) {
            verification_describe(planner->task, planner->dataset, package, i, &finding);
            is_sound = finding.fault.kind == FAULT_NONE;
        } else {
            is_sound = plan_test(planner, test, &finding);
        }
        if (!is_sound)
            examination_fail(examination, package, test, &finding);
        else if (package->is_foreign)
            examination->counts.foreign++;
        else
            examination->counts.total.passed++;
    }
}

/* Some judges would read a loose test's second answer. */
static void plan_second_answers(struct planner *planner)
{
    const struct second_answer *second_answers = planner->dataset->second_answers.items;
    for (size_t i = 0; i < planner->dataset->second_answers.count; i++) {
        struct finding finding;
        finding_clear(&finding);
        if (planner->mending->is_restated[second_answers[i].input->id])
            plan_test(planner,
                      &(struct test){.input = second_answers[i].input,
                                     .answer = second_answers[i].answer,
                                     .group = NO_GROUP},
                      &finding);
    }
}

static bool make(struct mending *mending, struct change *change)
{
    struct examination *examination = &mending->examination;
    struct error *error = examination->error;
    if (!examination_repeat(examination, change->input))
        return false;
    struct making making;
    struct sink sink = making_start(&making, mending, true);
    struct stream *input = examination_open(examination, change->input);
    struct respacer respacer = {.problem = change->problem, .out = sink};
    bool ok = change->kind == CHANGE_INPUT ? stream_pour(input, respacer_sink(&respacer), error) &&
                                                 respacer_finish(&respacer, error)
                                           : answer_again(input, change->problem, sink, error);
    making_finish(&making, change);
    return ok;
}

bool plan_tests(struct mending *mending)
{
    struct examination *examination = &mending->examination;
    struct dataset *dataset = examination->dataset;
    size_t ids = dataset->source->scope.members;
    struct planner planner = {.mending = mending,
                              .task = examination->task,
                              .dataset = dataset,
                              .askers = calloc(ids, sizeof(struct member *)),
                              .is_disputed = calloc(ids, sizeof(bool))};
    bool ok = planner.askers && planner.is_disputed;
    if (ok)
        find_disputes(&planner);
    else
        error_memory(examination->error);
    for (size_t i = 0; ok && i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (families_find(&planner.families, examination->task, examination->dataset, package)) {
            plan_package(&planner, package);
            if (!package->format)
                plan_second_answers(&planner);
        }
        families_free(&planner.families);
        ok = !error_is_set(examination->error);
    }
    free(planner.askers);
    free(planner.is_disputed);
    changes_sort_new(mending);
    ok = ok && examination_fetch(examination);
    for (size_t i = 0; ok && i < mending->changes.count; i++)
        ok = make(mending, change_at(&mending->changes, i));
    return ok;
}
