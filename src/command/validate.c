/* luckypipe validate */
#include "command/identify.h"
#include "command/leftovers.h"
#include "command/reporting.h"

#include <stdlib.h>

enum { TO_VALIDATE = USE_PARSE | USE_STRICT };

/* A reading's record, if it was read strictly.  Any other is reduced, to tell foreign packages. */
struct input_record {
    struct digest content; /* to find duplicates */
    struct tally tally;
};

_Static_assert(sizeof(struct input_record) <= sizeof(struct reduced),
               "a record has room for either");

/* Of a lane. */
struct validator {
    struct reducer reducer;      /* first, as reduce_consumer gets the same pointer */
    struct input_record *record; /* NULL while reducing */
    struct sha256 content;
};

/* Of a task. */
struct validation {
    const struct member **same_as; /* by test */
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
    if (job_expects_role(task, member, ROLE_INPUT))
        return TO_VALIDATE;
    if (member->role == ROLE_ANSWER && !task->pipeline->problem &&
        (container_has_configuration(member->container) || !task->source.root->can_reread))
        return AS_ANSWER;
    return job_base_uses(task, member);
}

static void describe(const struct task *task, const struct dataset *dataset,
                     const struct package *package, size_t test, struct finding *finding)
{
    const struct member *input = dataset_test(dataset, test)->input;
    if (package->is_foreign)
        return;
    bool failed = job_find_fault(task, dataset, input, TO_VALIDATE, &finding->fault);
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
    for (size_t i = package->tests.first; ok && !package->is_foreign && i < package->tests.end;
         i++) {
        struct fault fault;
        if (!job_find_fault(task, dataset, dataset_test(dataset, i)->input, TO_VALIDATE, &fault))
            ok = match_content(task, dataset, i, &firsts);
    }
    table_free(&firsts);
    return ok;
}

/* Asks for what it takes to be sure of a package: first its answers, and then, if no keyword in
 * them has settled it, the right ones. */
static void want_for_identifying(struct task *task, const struct dataset *dataset,
                                 const struct package *package, bool answers_are_read)
{
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        if (test->answer && !answers_are_read && !archived_form(task, dataset, test->answer))
            job_want_anew(task, dataset, test->answer, AS_ANSWER, NULL);
        if (test->answer && answers_are_read && package->is_foreign)
            job_want_anew(task, dataset, test->input,
                          AS_INPUT | (test->input == test->answer ? AS_ANSWER : 0), NULL);
    }
}

/* A pipe has passed with no right answers worked out, so a package with a valid input is kept. */
static void identify_from_pipe(const struct task *task, struct dataset *dataset,
                               struct package *package)
{
    const struct problem *valid_as = NULL;
    for (size_t i = package->tests.first; i < package->tests.end && !valid_as; i++) {
        const struct reading *reading = job_reading(task, dataset, dataset_test(dataset, i)->input);
        valid_as = reading && !reading->fault ? reading_problem(reading) : NULL;
    }
    package->is_foreign = !valid_as;
    package->problem = valid_as;
    warnings_add(&dataset->warnings, "unchecked", *package->path ? package->path : NULL,
                 "whether this package is foreign was guessed, since a pipe cannot be read twice");
}

static bool identify_packages(struct task *task, struct dataset *dataset)
{
    size_t count = task->pipeline->problem ? 0 : dataset->packages.count - 1;
    for (int pass = 0; pass < 2 && count > 0; pass++) {
        for (size_t i = 0; i < count; i++)
            want_for_identifying(task, dataset, dataset_package(dataset, i), pass > 0);
        if (!pipeline_read_wanted(task))
            return false;
        for (size_t i = 0; i < count; i++)
            identify_package(task, dataset, dataset_package(dataset, i));
    }
    for (size_t i = 0; i < count && !task->source.root->can_reread; i++)
        if (dataset_package(dataset, i)->is_foreign)
            identify_from_pipe(task, dataset, dataset_package(dataset, i));
    for (size_t i = 0; task->pipeline->problem && i < dataset->packages.count; i++)
        dataset_package(dataset, i)->problem = task->pipeline->problem;
    return true;
}

static void want_inputs(struct task *task, const struct dataset *dataset,
                        const struct package *package)
{
    for (size_t i = package->tests.first; !package->is_foreign && i < package->tests.end; i++) {
        const struct member *input = dataset_test(dataset, i)->input;
        const struct reading *reading = job_reading(task, dataset, input);
        bool is_other_problem =
            reading && package->problem && reading_problem(reading) != package->problem;
        if (reading && (!(reading->uses & USE_STRICT) || is_other_problem))
            job_want_anew(task, dataset, input, TO_VALIDATE, package->problem);
    }
}

/* A leftover that breaks the statement's layout may still read as a test. */
static bool reread_leftovers(struct task *task, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct reading *reading = reading_of(&task->readings, member);
        if (is_leftover(dataset, member) && reading->fault && (reading->uses & USE_STRICT))
            job_want_anew(task, dataset, member, USE_PARSE, NULL);
    }
    return pipeline_read_wanted(task);
}

static bool judge(struct task *task, struct dataset *dataset)
{
    if (!identify_packages(task, dataset) || !reread_leftovers(task, dataset))
        return false;
    for (size_t i = 0; i < dataset->packages.count; i++)
        want_inputs(task, dataset, dataset_package(dataset, i));
    if (!pipeline_read_wanted(task))
        return false;
    struct validation *validation = task->state;
    validation->same_as = calloc(dataset->tests.count + 1, sizeof(struct member *));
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
    struct consumer consumer = {.state_bytes = sizeof(struct validator),
                                .record_bytes = sizeof(struct reduced),
                                .begin = begin,
                                .content = take_content,
                                .answers = reduce_consumer.answers,
                                .end = end};
    return reporting_run(options, &steps,
                         (struct pipeline){.consumer = consumer,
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
