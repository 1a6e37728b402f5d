/* luckypipe verify */
#include "check/evidence.h"
#include "command/reporting.h"
#include "command/verify/reduce.h"

#include <stdlib.h>

enum { AS_ANSWER = USE_ARCHIVED | USE_CONTENT };

/* Of a task. */
struct verification {
    uint32_t *mismatch_numbers; /* by test, from 1; 0 for none */
    struct vector mismatches;
    struct error why_not_shown;
};

static unsigned uses(const struct task *task, const struct member *member)
{
    (void)task;
    if (member->role == ROLE_OTHER || member_has_bad_name(member))
        return 0;
    return member->role == ROLE_INPUT ? USE_PARSE : AS_ANSWER;
}

/* Every fault but a mismatch. */
static bool find_fault(const struct task *task, const struct dataset *dataset,
                       const struct test *test, struct finding *finding)
{
    struct fault *fault = &finding->fault;
    if (!test->input)
        return fault_of_member(dataset, test->answer, fault) ||
               fault_set(fault, FAULT_NO_INPUT, test->answer, "no input for this answer");
    bool failed = job_find_fault(task, dataset, test->input, USE_PARSE, fault);
    if (!failed || fault->kind == FAULT_MALFORMED)
        finding->problem = reading_problem(job_reading(task, dataset, test->input));
    if (failed)
        return true;
    if (test->answer)
        return job_find_fault(task, dataset, test->answer, AS_ANSWER, fault);
    char name[NAME_BYTES];
    layout_written_answer(test->input->name, name);
    return fault_set(fault, FAULT_NO_ANSWER, test->input, "no answer for this input (such as %s%s)",
                     name, dataset->source->root->type->is_lone_file ? " beside it" : "");
}

/* If the problem was guessed, the answer's spelling may turn *problem into its twin. */
static bool is_right(const struct task *task, const struct dataset *dataset,
                     const struct test *test, const struct comparison *comparison,
                     const struct problem **problem)
{
    const struct reduced *input = reduced_of(job_reading(task, dataset, test->input));
    const struct form *archived = &reduced_of(job_reading(task, dataset, test->answer))->archived;
    const struct twin *twin = task->pipeline->parse.problem ? NULL : (*problem)->twin;
    bool spelt_right = form_same_capitals(&input->right, archived);
    if (twin && twin->is_meant(archived->spelling)) {
        *problem = twin->problem;
        spelt_right = twin->is_spelt_right(archived->spelling, input->hits);
    }
    return comparison_accepts(comparison, &input->right, archived, spelt_right);
}

static const struct comparison *comparison_of(const struct task *task)
{
    const struct comparison *chosen = job_of(task)->options->compare;
    return chosen ? chosen : &compare_tokens;
}

static bool note_mismatch(struct task *task, const struct dataset *dataset, size_t index)
{
    struct verification *verification = task->state;
    const struct test *test = dataset_test(dataset, index);
    struct finding finding;
    if (find_fault(task, dataset, test, &finding))
        return true;
    struct mismatch mismatch = {.key = {dataset_content(dataset, test->input),
                                        dataset_content(dataset, test->answer), finding.problem,
                                        finding.problem, comparison_of(task)}};
    if (is_right(task, dataset, test, mismatch.key.comparison, &mismatch.key.spelt_as))
        return true;
    verification->mismatch_numbers[index] = (uint32_t)verification->mismatches.count + 1;
    return vector_add(&verification->mismatches, &mismatch, sizeof mismatch);
}

static bool judge(struct task *task, struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        if (test->input)
            job_want(task, dataset, test->input, USE_PARSE);
        if (test->input && test->answer)
            job_want(task, dataset, test->answer, AS_ANSWER);
    }
    if (!pipeline_read_wanted(task))
        return false;
    struct verification *verification = task->state;
    verification->mismatch_numbers = calloc(dataset->tests.count, sizeof(uint32_t));
    bool ok = verification->mismatch_numbers != NULL;
    for (size_t i = 0; ok && i < dataset->tests.count; i++)
        ok = note_mismatch(task, dataset, i);
    if (!ok)
        return error_memory(&task->error);
    evidence_find(&task->source, verification->mismatches.items, verification->mismatches.count,
                  &verification->why_not_shown);
    return true;
}

static void describe(const struct task *task, const struct dataset *dataset, size_t index,
                     struct finding *finding)
{
    const struct verification *verification = task->state;
    const struct test *test = dataset_test(dataset, index);
    if (find_fault(task, dataset, test, finding) ||
        is_right(task, dataset, test, comparison_of(task), &finding->problem))
        return;
    const struct mismatch *mismatch = verification->mismatches.items;
    mismatch += verification->mismatch_numbers[index] - 1;
    if (mismatch->state == DIFFERENCE_FOUND)
        finding_explain(finding, test->answer, &mismatch->difference);
    else
        fault_set(&finding->fault, FAULT_MISMATCH, test->answer,
                  "wrong answer; the first difference is not shown: %s",
                  verification->why_not_shown.text);
}

static void release(struct task *task)
{
    struct verification *verification = task->state;
    free(verification->mismatch_numbers);
    vector_free(&verification->mismatches);
}

static enum status run(const struct options *options)
{
    static const struct reporting_steps steps = {
        .reads_answers = true, .judge = judge, .describe = describe, .release = release};
    return reporting_run(options, &steps,
                         (struct pipeline){.consumer = reduce_consumer,
                                           .task_state_bytes = sizeof(struct verification),
                                           .uses = uses});
}

const struct command command_verify = {
    .name = "verify",
    .summary = "check the archived answers",
    .usage = "[--compare MODE] [--report FORMAT] [SOURCE...]",
    .about = "Check each archived answer, and show where a wrong one first differs.\n",
    .examples =
        "  luckypipe verify week3.zip\n"
        "  luckypipe verify --compare lines --report junit data/*.tar.gz > report.xml\n"
        "  find archive -name '*.zip' -print0 | luckypipe verify -q --null --files-from -\n",
    .options = "compare report " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .run = run,
};
