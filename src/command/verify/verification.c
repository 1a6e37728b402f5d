#include "command/verify/verification.h"

#include "check/evidence.h"
#include "command/identify.h"
#include "command/verify/checksums.h"
#include "command/verify/doubts.h"
#include "command/verify/verdict.h"
#include "container/scan.h"

#include <stdlib.h>

unsigned verification_uses(const struct task *task, const struct member *member)
{
    const struct container *container = member->container;
    unsigned uses = job_base_uses(task, member);
    if (uses & USE_PARSE || job_expects_role(task, member, ROLE_INPUT))
        uses |= AS_INPUT;
    /* A package may list any file. */
    bool may_be_listed = member->role == ROLE_OTHER && member->purpose == PURPOSE_UNKNOWN &&
                         container_has_configuration(container);
    if (may_be_listed || job_expects_role(task, member, ROLE_ANSWER))
        uses |= AS_ANSWER;
    if (container->catalog.has_md5 || !task->source.root->can_reread)
        uses |= (uses & USE_ARCHIVED ? USE_MD5 : 0) | (uses ? USE_SIZE | USE_CONTENT : 0);
    /* In a directory, other files are read only if they turn out to be listed. */
    bool passes_anyway = container->type->is_archive || member->role != ROLE_OTHER;
    if (passes_anyway && member->purpose != PURPOSE_LEFT_OUT &&
        container_may_list_digests(container))
        uses |= USE_SHA256 | USE_CONTENT;
    return uses;
}

static bool read_the_rest(struct task *task, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        if (test->input)
            job_want(task, dataset, test->input, AS_INPUT);
        if (test->answer)
            job_want(task, dataset, test->answer, AS_ANSWER);
    }
    const struct second_answer *second_answers = dataset->second_answers.items;
    for (size_t i = 0; i < dataset->second_answers.count; i++)
        job_want(task, dataset, second_answers[i].answer, AS_ANSWER);
    checksums_want(task, dataset);
    return pipeline_read_wanted(task);
}

/* A test that was guessed to be of another problem than its package is parsed again. */
static bool identify_packages(struct task *task, const struct dataset *dataset)
{
    const struct verification *verification = task->state;
    for (size_t p = 0; p < dataset->packages.count; p++) {
        struct package *package = dataset_package(dataset, p);
        identify_package(task, dataset, package);
        if (verification->trust == TRUST_ALL)
            package->is_foreign = true;
        else if (verification->trust == TRUST_LOOSE && !package->format && !package->problem)
            package->is_foreign = identify_as_foreign(task, dataset, package);
        if (package->is_foreign)
            package->problem = NULL;
        for (size_t i = package->tests.first; package->problem && i < package->tests.end; i++) {
            const struct member *input = dataset_test(dataset, i)->input;
            const struct reading *reading = input ? job_reading(task, dataset, input) : NULL;
            const struct problem *parsed_as = reading ? reading_problem(reading) : NULL;
            if (parsed_as && problem_behind(parsed_as) != problem_behind(package->problem))
                job_want_anew(task, dataset, input, reading->uses,
                              problem_behind(package->problem));
        }
    }
    return pipeline_read_wanted(task);
}

static bool note_mismatches(struct task *task, const struct dataset *dataset,
                            const struct package *package)
{
    struct verification *verification = task->state;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        struct verdict verdict;
        struct fault fault;
        verdict_of(task, dataset, package, test, &verdict, &fault);
        /* A test that is otherwise sound carries the fault of a digest itself. */
        bool is_sound = verdict.outcome == OUTCOME_RIGHT || verdict.outcome == OUTCOME_FOREIGN;
        if (is_sound && verification->broken) {
            bool input_is_broken = verification->broken[test->input->id];
            const struct member *member =
                input_is_broken || !test->answer ? test->input : test->answer;
            verification->carried[member->id] = true;
        }
        if (verdict.outcome != OUTCOME_MISMATCH)
            continue;
        struct mismatch mismatch = {
            .key = {dataset_content(dataset, test->input), dataset_content(dataset, test->answer),
                    reading_problem(job_reading(task, dataset, test->input)), verdict.problem,
                    verdict.comparison}};
        if (!vector_add(&verification->mismatches, &mismatch, sizeof mismatch))
            return false;
        verification->mismatch_numbers[i] = (uint32_t)verification->mismatches.count;
    }
    return true;
}

static void add_broken_as_defects(const struct verification *verification, struct dataset *dataset)
{
    for (size_t i = 0; verification->broken && i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (!verification->broken[member->id] || verification->carried[member->id])
            continue;
        struct fault fault;
        checksum_word_fault(verification->broken[member->id], &fault);
        const struct package *owner = dataset_owner(dataset, member);
        uint32_t package = owner ? (uint32_t)(owner - dataset_package(dataset, 0)) : NO_PACKAGE;
        dataset_add_defect(dataset,
                           (struct defect){.kind = FAULT_CHECKSUM,
                                           .package = package,
                                           .file = fault.file,
                                           .remedy = member->name},
                           "%s", fault.message);
    }
}

static bool allocate(struct verification *verification, const struct dataset *dataset)
{
    verification->mismatch_numbers = calloc(dataset->tests.count + 1, sizeof(uint32_t));
    if (!verification->mismatch_numbers || dataset->checksums.count == 0)
        return verification->mismatch_numbers != NULL;
    size_t ids = dataset->source->scope.members;
    verification->carried = calloc(ids, sizeof(bool));
    verification->broken = verification->carried ? calloc(ids, sizeof(struct checksum *)) : NULL;
    return verification->broken != NULL;
}

bool verification_judge(struct task *task, struct dataset *dataset)
{
    struct verification *verification = task->state;
    if (!read_the_rest(task, dataset) || !identify_packages(task, dataset))
        return false;
    if (!allocate(verification, dataset))
        return error_memory(&task->error);
    if (verification->broken)
        checksums_check(task, dataset, verification->broken);
    for (size_t i = 0; i < dataset->packages.count; i++)
        if (!note_mismatches(task, dataset, dataset_package(dataset, i)))
            return error_memory(&task->error);
    add_broken_as_defects(verification, dataset);
    return true;
}

bool verification_judge_in_full(struct task *task, struct dataset *dataset)
{
    struct verification *verification = task->state;
    if (!verification_judge(task, dataset))
        return false;
    const struct package *loose = dataset_package(dataset, dataset->packages.count - 1);
    if (!loose->is_foreign)
        doubts_warn(task, dataset, loose);
    evidence_find(&task->source, verification->mismatches.items, verification->mismatches.count,
                  &verification->why_not_shown);
    return true;
}

static void describe_mismatch(const struct verification *verification, const struct test *test,
                              size_t index, struct finding *finding)
{
    const struct mismatch *mismatch = verification->mismatches.items;
    mismatch += verification->mismatch_numbers[index] - 1;
    if (mismatch->state == DIFFERENCE_FOUND)
        finding_explain(finding, test->answer, &mismatch->difference);
    else
        fault_set(&finding->fault, FAULT_MISMATCH, test->answer,
                  "wrong answer; the first difference is not shown: %s",
                  mismatch->state == DIFFERENCE_NONE ? SOURCE_CHANGED
                                                     : verification->why_not_shown.text);
}

void verification_describe(const struct task *task, const struct dataset *dataset,
                           const struct package *package, size_t index, struct finding *finding)
{
    const struct verification *verification = task->state;
    const struct test *test = dataset_test(dataset, index);
    struct verdict verdict;
    verdict_of(task, dataset, package, test, &verdict, &finding->fault);
    finding->problem = verdict.problem;
    if (verdict.outcome == OUTCOME_MISMATCH)
        describe_mismatch(verification, test, index, finding);
    if (finding->fault.kind != FAULT_NONE || !verification->broken)
        return;
    const struct checksum *broken = verification->broken[test->input->id];
    if (!broken && test->answer)
        broken = verification->broken[test->answer->id];
    if (broken)
        checksum_word_fault(broken, &finding->fault);
}

void verification_release(struct task *task)
{
    struct verification *verification = task->state;
    free(verification->mismatch_numbers);
    free(verification->broken);
    free(verification->carried);
    vector_free(&verification->mismatches);
}
