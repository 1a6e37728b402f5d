/* Answers on standard output, test after test.  They are printed as they are found, until a link is
 * listed, or a package's configuration.  What is a test, and with what content, is then known only
 * at the end, so all answers from there on are held back. */
#include "command/solve/solving.h"
#include "pipeline/pipeline.h"
#include "terminal/console.h"

enum { USE_PRINT = USE_OWN << 1 };

/* Of a lane.  A reading's record is its held answers. */
struct printer {
    struct spool *spool; /* NULL while printing */
    struct spooled *held;
};

bool solve_print(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)context;
    fwrite(bytes, 1, length, console_out);
    return console_check_output() || error_set(error, "cannot write to standard output");
}

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)member, (void)error;
    *(struct printer *)state = (struct printer){
        reading->uses & USE_HOLD ? &job_of(task)->spool : NULL, (struct spooled *)reading->record};
    return true;
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    const struct printer *printer = state;
    if (printer->spool)
        return spool_add(printer->spool, printer->held, bytes, length, error);
    return solve_print(NULL, bytes, length, error);
}

static unsigned uses(const struct task *task, const struct member *member)
{
    if (!task_expects_role(task, member, ROLE_INPUT))
        return task_base_uses(task, member);
    /* From a pipe the link will fail, so nothing need wait for it. */
    bool waits_for_link = member->follows_link && task->source.root->can_reread;
    bool is_due = member->role == ROLE_INPUT && !waits_for_link &&
                  !container_has_configuration(member->container);
    return USE_PARSE | USE_ANSWERS | (is_due ? USE_PRINT : USE_HOLD);
}

static bool was_printed(const struct task *task, const struct member *input)
{
    return reading_of(&task->readings, input)->uses & USE_PRINT;
}

static uint64_t held_bytes(const struct reading *reading)
{
    return ((const struct spooled *)reading->record)->length;
}

static bool complete(struct job *job)
{
    struct task *task = job->task;
    const struct test *test;
    for (size_t i = 0; (test = solve_next_test(&task->dataset, &i));)
        if (!was_printed(task, test->input))
            task_want(task, test->input, AS_INPUT | USE_HOLD);
    if (!pipeline_read_wanted(task) || !solve_admits_links(task, held_bytes))
        return false;
    for (size_t i = 0; (test = solve_next_test(&task->dataset, &i));) {
        struct fault fault;
        if (was_printed(task, test->input) || !solve_check(task, test, &fault))
            continue;
        const struct spooled *held =
            (const struct spooled *)task_reading(task, test->input)->record;
        if (!solve_read_held(task, *held, (struct sink){solve_print, NULL}))
            return false;
    }
    return console_flush_output();
}

void solve_by_printing(struct steps *steps)
{
    static const struct consumer consumer = {.state_bytes = sizeof(struct printer),
                                             .record_bytes = sizeof(struct spooled),
                                             .begin = begin,
                                             .answers = take_answers};
    steps->prints_answers = true;
    steps->consumer = &consumer;
    steps->uses = uses;
    steps->examine = complete;
}
