/* Prints answers on standard output, test after test.  They are printed as they are found, until a
 * link, an archived answer or a sign of a package is listed.  From there on, which files are tests
 * and of which problem is known only at the end, so all answers are held back until then. */
#include "base/array.h"
#include "cli/solve/solving.h"
#include "engine/reporting.h"
#include "pipeline/threads/pipeline.h"
#include "report/terminal/console.h"

#include <string.h>

/* A reading's record. */
struct printed {
    struct reduced *reduced; /* see reduced_of */
    struct blob held;
};

/* The state of a lane. */
struct printer {
    struct reducer reducer;
    bool is_silent;
    struct printed *record;
    struct blob_writer held; /* its store is NULL while printing */
};

static struct blob held_answers(const struct reading *reading)
{
    return ((const struct printed *)reading->record)->held;
}

bool solve_print(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)context;
    fwrite(bytes, 1, length, console_out);
    return console_check_output() || error_set(error, "cannot write to standard output");
}

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    struct printer *printer = state;
    printer->is_silent = reading->uses & USE_ONLY_REDUCE;
    printer->held =
        (struct blob_writer){.store = reading->uses & USE_HOLD ? &job_of(task)->store : NULL};
    printer->record = (struct printed *)reading->record;
    return solve_begin_reducing(&printer->reducer, task, member, reading, error);
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    struct printer *printer = state;
    return !printer->reducer.reading ||
           reduce_consumer.content(&printer->reducer, bytes, length, error);
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    struct printer *printer = state;
    if (printer->held.length > 0)
        printer->record->held = blob_finish(&printer->held);
    return !printer->reducer.reading || reduce_consumer.end(&printer->reducer, tally, error);
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    struct printer *printer = state;
    if (printer->reducer.reading &&
        !reduce_consumer.answers(&printer->reducer, bytes, length, error))
        return false;
    if (printer->is_silent)
        return true;
    if (printer->held.store)
        return blob_write(&printer->held, bytes, length, error);
    return solve_print(NULL, bytes, length, error);
}

/* In a tar, a package's configuration often comes after these folders. */
static bool may_lie_in_package(const struct member *member)
{
    static const char *const folders[] = {"data/sample/", "data/secret/", "testdata/", "testcase/"};
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strstr(member->name, folders[i]))
            return true;
    return container_has_configuration(member->container);
}

static unsigned uses(const struct task *task, const struct member *member)
{
    unsigned reducing = solve_reducing_uses(task, member);
    if (!task_expects_role(task, member, ROLE_INPUT))
        return task_base_uses(task, member) | reducing;
    /* From a pipe the link will fail, so nothing need wait for it. */
    bool waits_for_link = member->follows_link && task->source.root->can_reread;
    bool may_be_foreign =
        !task->pipeline->problem && catalog_has_answers(&member->container->catalog);
    bool is_due = member->role == ROLE_INPUT && !waits_for_link && !may_be_foreign &&
                  !may_lie_in_package(member);
    return USE_PARSE | USE_ANSWERS | reducing | (is_due ? USE_PRINT : USE_HOLD);
}

static bool was_printed(const struct task *task, const struct member *input)
{
    return reading_of(&task->readings, input)->uses & USE_PRINT;
}

static uint64_t held_bytes(const struct reading *reading)
{
    return held_answers(reading).length;
}

static bool complete(struct job *job)
{
    struct task *task = job->task;
    const struct test *test;
    for (size_t i = 0; (test = solve_next_test(task->dataset, &i));)
        if (!was_printed(task, test->input))
            task_want(task, test->input, AS_INPUT | USE_HOLD);
    if (!pipeline_read_wanted(task) || !solve_identify(job) ||
        !solve_admits_links(task, held_bytes))
        return false;
    for (size_t i = 0; (test = solve_next_test(task->dataset, &i));) {
        struct fault fault;
        if (was_printed(task, test->input) || !solve_check(task, test, &fault))
            continue;
        if (!solve_read_held(task, held_answers(task_reading(task, test->input)),
                             (struct sink){solve_print, NULL}))
            return false;
    }
    return console_flush_output();
}

static void fail_misprinted_in(struct job *job, const struct container *container)
{
    for (size_t i = 0; i < catalog_count(&container->catalog); i++) {
        const struct member *member = catalog_member(&container->catalog, i);
        const struct test *test = dataset_test_of(job->dataset, member);
        if (member_inner(member))
            fail_misprinted_in(job, member_inner(member));
        if (member->kind == MEMBER_FILE && was_printed(job->task, member) &&
            !member_has_bad_name(member) && (!test || oracle_is_foreign(solve_oracle(job, test))))
            reporting_fail_defect(
                job, &(struct defect){
                         .kind = FAULT_UNIDENTIFIED,
                         .package = NO_PACKAGE,
                         .file = member->name,
                         .message = "its answer was printed before the rest of the source showed "
                                    "that it is not a built-in problem's test; use -o"});
    }
}

void solve_fail_misprinted(struct job *job)
{
    if (job->task->pipeline->ordered)
        fail_misprinted_in(job, job->task->source.root);
}

void solve_by_printing(struct command_hooks *hooks)
{
    static const struct consumer consumer = {.state_bytes = sizeof(struct printer),
                                             .record_bytes = sizeof(struct printed),
                                             .begin = begin,
                                             .content = take_content,
                                             .answers = take_answers,
                                             .end = end};
    hooks->prints_answers = true;
    hooks->consumer = &consumer;
    hooks->uses = uses;
    hooks->examine = complete;
}
