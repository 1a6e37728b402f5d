/* luckypipe validate */
#include "command/reporting.h"

#include <stdlib.h>

/* Of each input that is read. */
struct input_record {
    struct digest content; /* to find duplicates */
    struct tally tally;
};

/* Of a lane. */
struct hasher {
    struct input_record *record;
    struct sha256 content;
};

/* Of a task. */
struct validation {
    const struct member **same_as; /* by test */
};

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)task, (void)member, (void)error;
    struct hasher *hasher = state;
    hasher->record = (struct input_record *)reading->record;
    sha256_start(&hasher->content);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    sha256_add(&((struct hasher *)state)->content, bytes, length);
    return true;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    (void)error;
    struct hasher *hasher = state;
    hasher->record->content = sha256_finish(&hasher->content);
    hasher->record->tally = *tally;
    return true;
}

static unsigned uses(const struct task *task, const struct member *member)
{
    (void)task;
    return member->role == ROLE_INPUT && !member_has_bad_name(member) ? USE_PARSE : 0;
}

static void describe(const struct task *task, const struct dataset *dataset, size_t test,
                     struct finding *finding)
{
    const struct member *input = dataset_test(dataset, test)->input;
    bool failed = job_find_fault(task, dataset, input, USE_PARSE, &finding->fault);
    if (failed && finding->fault.kind != FAULT_INVALID)
        return;
    const struct reading *reading = job_reading(task, dataset, input);
    finding->problem = reading_problem(reading);
    if (failed)
        return;
    finding->tally = &((const struct input_record *)reading->record)->tally;
    finding->same_as = ((const struct validation *)task->state)->same_as[test];
}

static const struct digest *digest_of(const struct task *task, const struct dataset *dataset,
                                      size_t test)
{
    const struct reading *reading = job_reading(task, dataset, dataset_test(dataset, test)->input);
    return &((const struct input_record *)reading->record)->content;
}

/* Notes the test's first twin among those in the table, or else adds it there. */
static bool match_content(struct task *task, const struct dataset *dataset, size_t test,
                          struct table *firsts)
{
    const struct digest *digest = digest_of(task, dataset, test);
    uint32_t hash = table_hash(digest, sizeof *digest);
    struct table_search search = table_search(firsts, hash);
    for (uint32_t first; (first = table_next(&search)) != TABLE_ABSENT;) {
        if (digest_compare(digest, digest_of(task, dataset, first)) == 0) {
            ((struct validation *)task->state)->same_as[test] = dataset_test(dataset, first)->input;
            return true;
        }
    }
    return table_add(firsts, hash, (uint32_t)test);
}

static bool find_duplicates(struct task *task, const struct dataset *dataset,
                            const struct package *package)
{
    struct table firsts = {0};
    bool ok = true;
    for (size_t i = package->first_test; ok && i < package->first_test + package->test_count; i++) {
        struct fault fault;
        if (!job_find_fault(task, dataset, dataset_test(dataset, i)->input, USE_PARSE, &fault))
            ok = match_content(task, dataset, i, &firsts);
    }
    table_free(&firsts);
    return ok;
}

static bool judge(struct task *task, struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++)
        job_want(task, dataset, dataset_test(dataset, i)->input, USE_PARSE);
    if (!pipeline_read_wanted(task))
        return false;
    struct validation *validation = task->state;
    validation->same_as = calloc(dataset->tests.count, sizeof(struct member *));
    bool ok = validation->same_as != NULL;
    for (size_t i = 0; ok && i < dataset->packages.count; i++)
        ok = find_duplicates(task, dataset, dataset_package(dataset, i));
    return ok || error_memory(&task->error);
}

static void release(struct task *task)
{
    free(((struct validation *)task->state)->same_as);
}

static enum status run(const struct options *options)
{
    static const struct reporting_steps steps = {
        .judge = judge, .describe = describe, .release = release};
    struct consumer consumer = {.state_bytes = sizeof(struct hasher),
                                .record_bytes = sizeof(struct input_record),
                                .begin = begin,
                                .content = take_content,
                                .end = end};
    return reporting_run(options, &steps,
                         (struct pipeline){.parse.strict = true,
                                           .consumer = consumer,
                                           .task_state_bytes = sizeof(struct validation),
                                           .uses = uses});
}

const struct command command_validate = {
    .name = "validate",
    .summary = "check the inputs against the statement, and survey them",
    .usage = "[--report FORMAT] [OPTION...] [SOURCE...]",
    .about = "Hold each input to the statement's bounds and exact layout, and survey what the\n"
             "valid ones cover.  No answers are needed.\n",
    .examples = "  luckypipe validate tests/\n"
                "  luckypipe validate -p lucky-transform --report jsonl tests.zip\n",
    .options = "report " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .run = run,
};
