/* luckypipe validate */
#include "base/memory.h"
#include "cli/command.h"
#include "engine/reporting.h"
#include "engine/unused_files.h"
#include "pipeline/threads/pipeline.h"

#include <stdlib.h>

enum { TO_VALIDATE = USE_PARSE | USE_STRICT };

/* A reading's record, if it was read strictly.  Any other is reduced, to tell foreign packages. */
struct input_record {
    struct digest content; /* to find duplicates */
    struct tally tally;
};

_Static_assert(sizeof(struct input_record) <= sizeof(struct reduced),
               "a record has room for either");

/* The state of a lane. */
struct validator {
    struct reducer reducer;      /* first, as reduce_consumer gets the same pointer */
    struct input_record *record; /* NULL while reducing */
    struct sha256 content;
};

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    struct validator *validator = state;
    validator->record = reading->uses & USE_STRICT ? (struct input_record *)reading->record : NULL;
    sha256_start(&validator->content);
    return validator->record || reduce_consumer.begin(state, task, member, reading, error);
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    struct validator *validator = state;
    if (!validator->record)
        return reduce_consumer.content(state, bytes, length, error);
    sha256_add(&validator->content, bytes, length);
    return true;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    struct validator *validator = state;
    if (!validator->record)
        return reduce_consumer.end(state, tally, error);
    validator->record->content = sha256_finish(&validator->content);
    validator->record->tally = *tally;
    return true;
}

static unsigned uses(const struct task *task, const struct member *member)
{
    if (task_expects_role(task, member, ROLE_INPUT))
        return TO_VALIDATE;
    if (member->role == ROLE_ANSWER && !task->pipeline->problem &&
        (container_has_configuration(member->container) || !task->source.root->can_reread))
        return AS_ANSWER;
    return task_base_uses(task, member);
}

static const struct input_record *record_of(const struct job *job, const struct test *test)
{
    return (const struct input_record *)task_reading(job->task, test->input)->record;
}

/* A job's state. */
struct validation {
    const struct member **same_as; /* by test */
};

static void describe_by_statement(const struct job *job, const struct test *test,
                                  struct finding *finding)
{
    finding_clear(finding);
    if (!oracle_validates(job_oracle(job, test)) || test->generation) {
        finding->is_unchecked = oracle_check_file(job->task, test->input, &finding->fault);
        return;
    }
    bool is_valid = task_check(job->task, test->input, TO_VALIDATE, &finding->fault);
    if (is_valid || finding->fault.kind == FAULT_INVALID)
        finding->problem = reading_problem(task_reading(job->task, test->input));
    if (!is_valid)
        return;
    const struct validation *validation = job->state;
    finding->tally = &record_of(job, test)->tally;
    finding->same_as = validation->same_as[test - dataset_test(job->dataset, 0)];
}

static void describe(const struct job *job, const struct test *test, struct finding *finding)
{
    describe_by_statement(job, test, finding);
    oracle_add_test_result(job_oracle(job, test), test, finding);
    finding->tally = finding->fault.kind == FAULT_NONE ? finding->tally : NULL;
}

/* Notes the first test in the table with the same bytes, or else adds this one there. */
static void match_content(struct job *job, size_t index, struct table *firsts)
{
    struct validation *validation = job->state;
    const struct digest *digest = &record_of(job, dataset_test(job->dataset, index))->content;
    uint32_t hash = table_hash(digest, sizeof *digest);
    struct table_search search = table_search(firsts, hash);
    for (uint32_t first; (first = table_next(&search)) != TABLE_ABSENT;) {
        if (digest_compare(digest, &record_of(job, dataset_test(job->dataset, first))->content) ==
            0) {
            validation->same_as[index] = dataset_test(job->dataset, first)->input;
            return;
        }
    }
    table_add(firsts, hash, (uint32_t)index);
}

static void find_duplicates(struct job *job, struct span tests)
{
    struct table firsts = {0};
    for (size_t i = tests.first; i < tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        struct fault fault;
        if (oracle_validates(job_oracle(job, test)) &&
            task_check(job->task, test->input, TO_VALIDATE, &fault))
            match_content(job, i, &firsts);
    }
    table_free(&firsts);
}

/* A package's answers usually show that it is a built-in problem's.  Only if they do not are the
 * right answers worked out. */
static bool identify_packages(struct job *job)
{
    struct task *task = job->task;
    if (job->settings->is_other)
        return identify(&job->oracles, TRUST_ALL);
    const struct package *loose = dataset_package(job->dataset, job->dataset->packages.count - 1);
    size_t count = loose->is_self_checking ? loose->tests.end : loose->tests.first;
    if (job->settings->problem)
        count = 0;
    for (size_t i = 0; i < count; i++) {
        const struct member *answer = dataset_test(job->dataset, i)->answer;
        if (answer && !archived_form(task, answer))
            task_want_anew(task, answer, AS_ANSWER, NULL);
    }
    if (!pipeline_read_wanted(task) || !identify(&job->oracles, TRUST_INPUTS))
        return false;
    for (size_t i = 0; i < count; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        if (!oracle_validates(job_oracle(job, test)))
            task_want_anew(task, test->input,
                           AS_INPUT | (test->input == test->answer ? AS_ANSWER : 0), NULL);
    }
    return count == 0 || !task->source.root->can_reread ||
           (pipeline_read_wanted(task) && identify(&job->oracles, TRUST_INPUTS));
}

static bool before_programs(struct job *job)
{
    struct task *task = job->task;
    const struct dataset *dataset = job->dataset;
    if (!identify_packages(job))
        return false;
    /* A leftover that breaks the statement's layout may still read as a test. */
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct reading *reading = reading_of(&task->readings, member);
        if (may_be_unpaired_test(job, member) && reading->fault && (reading->uses & USE_STRICT))
            task_want_anew(task, member, USE_PARSE, NULL);
    }
    if (!pipeline_read_wanted(task))
        return false;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        const struct oracle *oracle = job_oracle(job, test);
        const struct reading *reading = task_reading(task, test->input);
        if (reading && oracle_validates(oracle) &&
            (!(reading->uses & USE_STRICT) ||
             (oracle->problem && reading_problem(reading) != oracle->problem)))
            task_want_anew(task, test->input, TO_VALIDATE, oracle->problem);
    }
    if (!pipeline_read_wanted(task))
        return false;

    struct validation *validation = job->state;
    validation->same_as = xcalloc(dataset->tests.count + 1, sizeof(struct member *));
    for (size_t i = 0; i < dataset->packages.count; i++)
        find_duplicates(job, dataset_package(dataset, i)->tests);
    return true;
}

static bool deliver(struct job *job)
{
    reporting_count(job, describe);
    return reporting_write(job, describe, (struct more_records){0});
}

static void release(struct job *job)
{
    struct validation *validation = job->state;
    free(validation->same_as);
}

static enum status run(const struct options *options)
{
    struct consumer consumer = {sizeof(struct validator),
                                sizeof(struct reduced),
                                begin,
                                take_content,
                                reduce_consumer.answers,
                                end,
                                NULL};
    struct command_hooks hooks = {.has_report = true,
                                  .products = options->settings.run ? PRODUCTS_TO_VALIDATE : 0,
                                  .passed = "passed",
                                  .state_bytes = sizeof(struct validation),
                                  .consumer = &consumer,
                                  .uses = uses,
                                  .before_programs = before_programs,
                                  .deliver = deliver,
                                  .release = release};
    return engine_run(&options->settings, &hooks, options);
}

const struct command command_validate = {
    .name = "validate",
    .summary = "check the inputs against the statement, and show what they cover",
    .usage = "[--report FORMAT] [OPTION...] [SOURCE...]",
    .about = "Check each input against the statement's bounds and exact layout, and show what\n"
             "the valid ones cover.  No answers are needed.  With --run, check any problem's\n"
             "inputs with its own validators.\n",
    .examples = "  luckypipe validate tests/\n"
                "  luckypipe validate --validator val.cpp --include-dir testlib tests/\n"
                "  luckypipe validate -p lucky-transform --report jsonl tests.zip\n",
    .common_options = "run validator problem report strict quiet jobs ",
    .options = "report run validator " BASELINE_OPTIONS BUILDING_OPTIONS SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_other = true,
    .run = run,
};
