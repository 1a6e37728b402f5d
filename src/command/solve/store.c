/* Answers for a manifest, and for a result if there is one.  Each file that is read is written
 * once, under the names of one test; other tests with the same content get copies. */
#include "command/solve/solving.h"
#include "publish/manifest.h"

#include <stddef.h>

/* Of each input that is read.  Only as much of it is kept as the options need. */
struct stored {
    struct digest answer;
    const struct member *owner; /* the input whose names its files have; NULL if there are none */
    uint64_t bytes;
    struct digest input;
};

/* Of a lane. */
struct writer {
    const struct result *result; /* NULL if there is none */
    bool with_inputs;
    struct stored *stored;
    uint64_t bytes;
    struct sha256 input, answer;
    int input_file, answer_file;
};

static struct stored *stored_of(const struct task *task, const struct member *content)
{
    return (struct stored *)reading_of(&task->readings, content)->record;
}

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    struct writer *writer = state;
    const struct solving *solving = task->state;
    *writer = (struct writer){.result = solving->has_result ? &solving->result : NULL,
                              .with_inputs = job_of(task)->options->with_inputs,
                              .stored = (struct stored *)reading->record,
                              .input_file = -1,
                              .answer_file = -1};
    sha256_start(&writer->input);
    sha256_start(&writer->answer);
    if (!writer->result)
        return true;
    if (!writer->stored->owner)
        writer->stored->owner = member;
    const struct member *owner = writer->stored->owner;
    char name[NAME_BYTES];
    solve_answer_name(owner, name);
    if (!result_create(writer->result, name, &writer->answer_file, error))
        return false;
    return !writer->with_inputs ||
           result_create(writer->result, owner->name, &writer->input_file, error);
}

static bool take_input(void *state, const char *bytes, size_t length, struct error *error)
{
    struct writer *writer = state;
    writer->bytes += length;
    sha256_add(&writer->input, bytes, length);
    return result_write(writer->result, writer->input_file, bytes, length, error);
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    struct writer *writer = state;
    writer->bytes += length;
    sha256_add(&writer->answer, bytes, length);
    return result_write(writer->result, writer->answer_file, bytes, length, error);
}

static bool close_files(struct writer *writer, struct error *error)
{
    if (!writer->result)
        return true;
    bool ok = result_close(writer->result, &writer->input_file, error);
    return result_close(writer->result, &writer->answer_file, error) && ok;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    (void)tally;
    struct writer *writer = state;
    struct digest answer = sha256_finish(&writer->answer);
    memcpy(writer->stored, &answer, sizeof answer);
    if (writer->result)
        writer->stored->bytes = writer->bytes;
    if (writer->with_inputs)
        writer->stored->input = sha256_finish(&writer->input);
    return close_files(writer, error);
}

/* Files are still open only if the task has failed. */
static void close_lane(void *state, struct task *task)
{
    close_files(state, &task->error);
}

static struct consumer consumer(const struct options *options)
{
    size_t record_bytes = sizeof(struct stored);
    if (!options->with_inputs)
        record_bytes = options->manifest_only ? offsetof(struct stored, owner)
                                              : offsetof(struct stored, input);
    return (struct consumer){.state_bytes = sizeof(struct writer),
                             .record_bytes = record_bytes,
                             .begin = begin,
                             .content = options->with_inputs ? take_input : NULL,
                             .answers = take_answers,
                             .end = end,
                             .close = close_lane};
}

static unsigned uses(const struct task *task, const struct member *member)
{
    if (member->role != ROLE_INPUT || member_has_bad_name(member) ||
        solve_refuses_name(task, member))
        return 0;
    return USE_PARSE;
}

static void want_content(struct task *task, const struct dataset *dataset,
                         const struct member *input)
{
    const struct solving *solving = task->state;
    const struct member *content = dataset_content(dataset, input);
    if (!content || member_has_bad_name(input) || solve_refuses_name(task, input))
        return;
    job_want(task, dataset, input, solve_store.needed_uses);
    if (solving->has_result && task->source.root->can_reread && !stored_of(task, content)->owner)
        stored_of(task, content)->owner = input;
}

static bool copy_files(struct task *task, const struct member *from, const struct member *to)
{
    const struct result *result = &((const struct solving *)task->state)->result;
    char from_answer[NAME_BYTES], to_answer[NAME_BYTES];
    solve_answer_name(from, from_answer);
    solve_answer_name(to, to_answer);
    if (!result_copy(result, from_answer, to_answer, &task->error))
        return false;
    return !job_of(task)->options->with_inputs ||
           result_copy(result, from->name, to->name, &task->error);
}

static void remove_files(const struct task *task, const struct member *owner)
{
    const struct result *result = &((const struct solving *)task->state)->result;
    char answer[NAME_BYTES];
    solve_answer_name(owner, answer);
    result_remove(result, answer);
    if (job_of(task)->options->with_inputs)
        result_remove(result, owner->name);
}

/* Gives each solved test its files, and removes those of each failed one. */
static bool settle_files(struct task *task, const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++) {
        const struct test *test = dataset_test(dataset, i);
        const struct member *content = dataset_content(dataset, test->input);
        const struct member *owner = content ? stored_of(task, content)->owner : NULL;
        struct fault fault;
        bool failed = solve_find_fault(task, dataset, test, &fault);
        if (failed && owner == test->input)
            remove_files(task, owner);
        else if (!failed && owner != test->input && !copy_files(task, owner, test->input))
            return false;
    }
    return true;
}

static uint64_t stored_bytes(const struct reading *reading)
{
    return ((const struct stored *)reading->record)->bytes;
}

static bool complete(struct task *task, const struct dataset *dataset)
{
    const struct solving *solving = task->state;
    for (size_t i = 0; i < dataset->tests.count; i++)
        if (!reading_of(&task->readings, dataset_test(dataset, i)->input)->uses)
            want_content(task, dataset, dataset_test(dataset, i)->input);
    if (!pipeline_read_wanted(task))
        return false;
    if (!solving->has_result)
        return true;
    return solve_admits_links(task, dataset, stored_bytes) && settle_files(task, dataset);
}

void solve_write_manifest(const struct task *task, const struct dataset *dataset, FILE *out)
{
    for (size_t i = 0; i < dataset->tests.count && !ferror(out); i++) {
        const struct test *test = dataset_test(dataset, i);
        struct fault fault;
        if (solve_find_fault(task, dataset, test, &fault))
            continue;
        const struct stored *stored = stored_of(task, dataset_content(dataset, test->input));
        char answer[NAME_BYTES];
        solve_answer_name(test->input, answer);
        if (job_of(task)->options->with_inputs)
            manifest_write_line(out, &stored->input, test->input->name);
        manifest_write_line(out, &stored->answer, answer);
    }
}

const struct solve_way solve_store = {
    .needed_uses = USE_PARSE, .consumer = consumer, .uses = uses, .complete = complete};
