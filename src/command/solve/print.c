/* Answers on standard output, test after test.  They are printed as they are found, until a link is
 * listed: its content is known only at the end, so all answers from there on are held back. */
#include "command/solve/solving.h"
#include "terminal/console.h"

enum { USE_PRINT = USE_OWN, USE_HOLD = USE_OWN << 1 };

/* Of a lane.  A reading's record is its held answers. */
struct printer {
    struct spool *spool; /* NULL while printing */
    struct spooled *held;
};

static bool print(const char *bytes, size_t length, struct error *error)
{
    fwrite(bytes, 1, length, console_out);
    return console_check_output() || error_set(error, "cannot write to standard output");
}

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)member, (void)error;
    struct solving *solving = task->state;
    *(struct printer *)state = (struct printer){reading->uses & USE_HOLD ? &solving->held : NULL,
                                                (struct spooled *)reading->record};
    return true;
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    const struct printer *printer = state;
    if (printer->spool)
        return spool_add(printer->spool, printer->held, bytes, length, error);
    return print(bytes, length, error);
}

static struct consumer consumer(const struct options *options)
{
    (void)options;
    return (struct consumer){.state_bytes = sizeof(struct printer),
                             .record_bytes = sizeof(struct spooled),
                             .begin = begin,
                             .answers = take_answers};
}

/* From a pipe the link will fail, so nothing need wait for it. */
static unsigned uses(const struct task *task, const struct member *member)
{
    if (member->role != ROLE_INPUT || member_has_bad_name(member))
        return 0;
    return USE_PARSE |
           (member->follows_link && task->source.root->can_reread ? USE_HOLD : USE_PRINT);
}

static bool was_printed(const struct task *task, const struct member *input)
{
    return reading_of(&task->readings, input)->uses & USE_PRINT;
}

static uint64_t held_bytes(const struct reading *reading)
{
    return ((const struct spooled *)reading->record)->length;
}

static bool print_held(const struct spool *spool, const struct reading *reading,
                       struct error *error)
{
    struct stream *stream = spool_open(spool, *(const struct spooled *)reading->record, error);
    char bytes[64 << 10];
    ssize_t got = stream ? 1 : -1;
    while (got > 0 && (got = stream_read(stream, bytes, sizeof bytes, error)) > 0)
        got = print(bytes, (size_t)got, error) ? got : -1;
    stream_close(stream);
    return got == 0;
}

static bool complete(struct task *task, const struct dataset *dataset)
{
    const struct solving *solving = task->state;
    for (size_t i = 0; i < dataset->tests.count; i++)
        if (!was_printed(task, dataset_test(dataset, i)->input))
            job_want(task, dataset, dataset_test(dataset, i)->input, solve_print.needed_uses);
    if (!pipeline_read_wanted(task) || !solve_admits_links(task, dataset, held_bytes))
        return false;
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        struct fault fault;
        if (was_printed(task, test->input) || solve_find_fault(task, dataset, test, &fault))
            continue;
        if (!print_held(&solving->held, job_reading(task, dataset, test->input), &task->error))
            return false;
    }
    return console_flush_output();
}

const struct solve_way solve_print = {.is_ordered = true,
                                      .needed_uses = USE_PARSE | USE_HOLD,
                                      .consumer = consumer,
                                      .uses = uses,
                                      .complete = complete};
