#include "engine/verification.h"

#include "base/memory.h"
#include "engine/checksums.h"
#include "engine/oracle/differences.h"
#include "engine/unused_files.h"
#include "package/compare/answering.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/threads/pipeline.h"

#include <stdlib.h>

static bool read_the_rest(struct task *task)
{
    const struct dataset *dataset = task->dataset;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        if (test->input)
            task_want(task, test->input, AS_INPUT);
        if (test->answer)
            task_want(task, test->answer, AS_ANSWER);
    }
    const struct test *second_answers = dataset->second_answers.items;
    for (size_t i = 0; i < dataset->second_answers.count; i++)
        task_want(task, second_answers[i].answer, AS_ANSWER);
    checksums_want(task);
    return pipeline_read_wanted(task);
}

/* The file whose checksum is broken, if a test has one; otherwise either. */
static const struct member *file_to_blame(const struct verification *verification,
                                          const struct test *test)
{
    return verification->broken[test->input->id] || !test->answer ? test->input : test->answer;
}

static void add_checksum_defect(struct job *job, const struct member *member)
{
    struct dataset *dataset = job->dataset;
    struct fault fault;
    checksum_word_fault(job->verification.broken[member->id], &fault);
    const struct package *owner = dataset_owner(dataset, member);
    uint32_t package = owner ? (uint32_t)(owner - dataset_package(dataset, 0)) : NO_PACKAGE;
    dataset_add_defect(
        dataset,
        (struct defect){
            .kind = FAULT_CHECKSUM, .package = package, .file = fault.file, .remedy = member->name},
        "%s", fault.message);
}

/* A test with no other fault gets the fault of its checksum.  Any other broken checksum is a
 * defect. */
static void check_checksums(struct job *job)
{
    struct dataset *dataset = job->dataset;
    struct verification *verification = &job->verification;
    bool *is_carried = xcalloc(dataset->source->scope.members, sizeof(bool));
    verification->broken = xcalloc(dataset->source->scope.members, sizeof(struct checksum *));
    checksums_check(job->task, verification->broken);
    struct finding finding;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        oracle_check(job_oracle(job, test), test, &finding);
        if (finding.fault.kind == FAULT_NONE)
            is_carried[file_to_blame(verification, test)->id] = true;
    }
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (verification->broken[member->id] && !is_carried[member->id])
            add_checksum_defect(job, member);
    }
    free(is_carried);
}

void verification_separate_checksums(struct job *job)
{
    const struct verification *verification = &job->verification;
    if (!verification->broken || !job->oracles.test_results)
        return;
    for (size_t i = 0; i < job->dataset->tests.count; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        struct finding finding;
        if (job->programs.tests[i].fault == FAULT_NONE)
            continue;
        oracle_check(job_oracle(job, test), test, &finding);
        if (finding.fault.kind == FAULT_NONE &&
            verification->broken[file_to_blame(verification, test)->id])
            add_checksum_defect(job, file_to_blame(verification, test));
    }
}

/* Such a sample is only shown, so its whitespace does not matter. */
static bool check_sample(struct job *job, uint32_t package, size_t index,
                         const struct problem *problem)
{
    const struct sample *sample = dataset_sample(job->dataset, index);
    size_t number = index - dataset_package(job->dataset, package)->samples.first + 1;
    struct defect defect = {
        .kind = FAULT_MALFORMED, .package = package, .file = sample->file->name};
    struct buffer right = {0};
    struct outcome outcome;
    struct difference difference;
    char text[DIFFERENCE_TEXT_BYTES];
    bool ok = answer_stream(stream_of_memory(sample->input, strlen(sample->input)),
                            (struct parse_options){.problem = problem}, sink_of_buffer(&right),
                            &outcome, job->error);
    if (ok && outcome.state != PARSE_OK) {
        dataset_add_defect(job->dataset, defect, "sample %zu: %s", number, outcome.message);
    } else if (ok &&
               comparator_differs(
                   &(struct text_range){.bytes = right.bytes ? right.bytes : "",
                                        .length = right.length},
                   &(struct text_range){.bytes = sample->answer, .length = strlen(sample->answer)},
                   &compare_tokens, true, &difference)) {
        defect.kind = FAULT_MISMATCH;
        dataset_add_defect(job->dataset, defect, "sample %zu: %s", number,
                           difference_text(&difference, problem, text));
    }
    buffer_free(&right);
    return ok;
}

static bool check_samples(struct job *job, uint32_t index)
{
    const struct package *package = dataset_package(job->dataset, index);
    const struct oracle *oracle = oracle_of_package(&job->oracles, package);
    const struct problem *problem = NULL;
    if (package->samples.first == package->samples.end || !oracle_solves(oracle))
        return true;
    for (size_t i = package->tests.first; !problem && i < package->tests.end; i++)
        problem = oracle_problem(job_oracle(job, dataset_test(job->dataset, i)),
                                 dataset_test(job->dataset, i));
    bool ok = true;
    for (size_t i = package->samples.first; ok && problem && i < package->samples.end; i++)
        ok = check_sample(job, index, i, problem);
    return ok;
}

static struct mismatch mismatch_of(const struct job *job, const struct test *test,
                                   const struct problem *spelt_as,
                                   const struct comparison *comparison)
{
    return (struct mismatch){.key = {dataset_content(job->dataset, test->input),
                                     dataset_content(job->dataset, test->answer),
                                     reading_problem(task_reading(job->task, test->input)),
                                     spelt_as, comparison}};
}

/* Forms say only whether tokens are the same.  For a tolerance, or a checker that reads one kind of
 * token, both texts go to the comparator. */
static bool rule_on_values(struct job *job)
{
    struct dataset *dataset = job->dataset;
    struct vector pairs = {0}, tests = {0};
    for (size_t i = 0; i < dataset->tests.count; i++) {
        struct test *test = dataset_test(dataset, i);
        const struct comparison *comparison = oracle_comparison(job_oracle(job, test), test);
        struct finding finding;
        if (!comparison_needs_texts(comparison, true) && !comparison_needs_texts(comparison, false))
            continue;
        oracle_check(job_oracle(job, test), test, &finding);
        bool is_right = finding.problem && finding.fault.kind == FAULT_NONE;
        if ((!is_right && !finding.rejected_by) || !comparison_needs_texts(comparison, is_right))
            continue;
        struct mismatch pair = mismatch_of(job, test, finding.problem, comparison);
        vector_add(&pairs, &pair, sizeof pair);
        vector_add(&tests, &test, sizeof(struct test *));
    }
    struct error why_not = {0};
    differences_find(job->task, pairs.items, pairs.count, &why_not);
    bool ok = true;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        const struct mismatch *pair = (const struct mismatch *)pairs.items + i;
        struct test *test = ((struct test **)tests.items)[i];
        if (pair->state == DIFFERENCE_UNKNOWN)
            ok = error_set(job->error,
                           "%.500s must be read again for its judge's comparison: %.300s",
                           test->answer->name, why_not.text);
        else
            test->value_verdict =
                pair->state == DIFFERENCE_FOUND ? VALUES_REJECTED : VALUES_ACCEPTED;
    }
    vector_free(&pairs);
    vector_free(&tests);
    return ok;
}

bool verification_run(struct job *job, enum trust trust)
{
    bool ok = read_the_rest(job->task) && identify(&job->oracles, trust) && rule_on_values(job);
    if (ok && job->dataset->checksums.count > 0)
        check_checksums(job);
    for (uint32_t i = 0; ok && i < job->dataset->packages.count; i++)
        ok = check_samples(job, i);
    return ok;
}

bool verification_explain(struct job *job)
{
    const struct dataset *dataset = job->dataset;
    struct verification *verification = &job->verification;
    verification->mismatch_numbers = xcalloc(dataset->tests.count + 1, sizeof(uint32_t));
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        struct finding finding;
        oracle_check(job_oracle(job, test), test, &finding);
        if (!finding.rejected_by)
            continue;
        struct mismatch mismatch = mismatch_of(job, test, finding.problem, finding.rejected_by);
        vector_add(&verification->mismatches, &mismatch, sizeof mismatch);
        verification->mismatch_numbers[i] = (uint32_t)verification->mismatches.count;
    }
    loose_files_warn(job);
    differences_find(job->task, verification->mismatches.items, verification->mismatches.count,
                     &verification->why_not_shown);
    return true;
}

static void describe_mismatch(const struct job *job, const struct test *test,
                              struct finding *finding)
{
    const struct verification *verification = &job->verification;
    const struct mismatch *mismatch = verification->mismatches.items;
    mismatch += verification->mismatch_numbers[test - dataset_test(job->dataset, 0)] - 1;
    if (mismatch->state != DIFFERENCE_FOUND) {
        fault_set(&finding->fault, FAULT_MISMATCH, test->answer,
                  "wrong answer; the first difference is not shown: %s",
                  mismatch->state == DIFFERENCE_NONE ? SOURCE_CHANGED
                                                     : verification->why_not_shown.text);
        return;
    }
    char text[DIFFERENCE_TEXT_BYTES];
    finding->difference = &mismatch->difference;
    fault_set(&finding->fault, FAULT_MISMATCH, test->answer, "%s",
              difference_text(finding->difference, finding->problem, text));
    finding->fault.line = finding->difference->line;
}

void verification_describe(const struct job *job, const struct test *test, struct finding *finding)
{
    const struct verification *verification = &job->verification;
    oracle_check(job_oracle(job, test), test, finding);
    if (finding->rejected_by && verification->mismatch_numbers)
        describe_mismatch(job, test, finding);
    oracle_advise(job_oracle(job, test), test, finding);
    oracle_add_test_result(job_oracle(job, test), test, finding);
    if (finding->fault.kind == FAULT_NONE && verification->broken &&
        verification->broken[file_to_blame(verification, test)->id])
        checksum_word_fault(verification->broken[file_to_blame(verification, test)->id],
                            &finding->fault);
}

void verification_free(struct verification *verification)
{
    free(verification->mismatch_numbers);
    free(verification->broken);
    vector_free(&verification->mismatches);
}
