/* Answers for a manifest, and for a result if there is one.  Each file that is read is written
 * once, under the names of one test; other tests with the same content get copies. */
#include "base/sums.h"
#include "cli/solve/solving.h"
#include "pipeline/threads/pipeline.h"

#include <stddef.h>

/* Of each input that is read.  Only as much of it is kept as the options need. */
struct stored {
    struct reduced *reduced; /* see reduced_of */
    struct digest answer;
    const struct member *owner; /* the input whose names its files have; NULL if there are none */
    uint64_t bytes;
    struct blob held_answer; /* of a file that is not yet known to be a test */
    struct digest input;
    struct blob held_input;
};

/* The state of a lane. */
struct storer {
    struct reducer reducer;
    bool is_silent;              /* the member is only reduced */
    const struct result *result; /* NULL if there is none */
    /* These take the place of the result while the test is held.  Otherwise they have no store. */
    struct blob_writer held_input, held_answer;
    bool with_inputs;
    struct stored *stored;
    uint64_t bytes;
    struct file_hash input, answer;
    int input_file, answer_file;
};

static struct stored *stored_of(const struct task *task, const struct member *content)
{
    return (struct stored *)reading_of(&task->readings, content)->record;
}

static bool create_files(const struct task *task, struct storer *storer, const struct member *owner,
                         struct error *error)
{
    char name[NAME_BYTES];
    solve_answer_name(task, owner, name);
    if (!result_create(storer->result, name, &storer->answer_file, error))
        return false;
    return !storer->with_inputs ||
           result_create(storer->result, owner->name, &storer->input_file, error);
}

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    struct storer *storer = state;
    storer->is_silent = reading->uses & USE_ONLY_REDUCE;
    bool is_answered = (reading->uses & USE_ANSWERS) && !storer->is_silent;
    storer->result = job_of(task)->result.path && is_answered ? &job_of(task)->result : NULL;
    storer->held_input = storer->held_answer = (struct blob_writer){0};
    storer->with_inputs = job_options(job_of(task))->with_inputs && is_answered;
    storer->stored = (struct stored *)reading->record;
    storer->bytes = 0;
    storer->input_file = storer->answer_file = -1;
    file_hash_start(&storer->input, &task->hashes);
    file_hash_start(&storer->answer, &task->hashes);
    if (!solve_begin_reducing(&storer->reducer, task, member, reading, error))
        return false;
    if (!storer->result)
        return true;
    if (reading->uses & USE_HOLD) {
        storer->held_input.store = storer->held_answer.store = &job_of(task)->store;
        return true;
    }
    if (!storer->stored->owner)
        storer->stored->owner = member;
    return create_files(task, storer, storer->stored->owner, error);
}

static bool take_input(void *state, const char *bytes, size_t length, struct error *error)
{
    struct storer *storer = state;
    if (storer->reducer.reading && !reduce_consumer.content(&storer->reducer, bytes, length, error))
        return false;
    if (!storer->with_inputs)
        return true;
    storer->bytes += length;
    file_hash_add(&storer->input, bytes, length);
    if (storer->held_input.store)
        return blob_write(&storer->held_input, bytes, length, error);
    return result_write(storer->result, storer->input_file, bytes, length, error);
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    struct storer *storer = state;
    if (storer->reducer.reading && !reduce_consumer.answers(&storer->reducer, bytes, length, error))
        return false;
    if (storer->is_silent)
        return true;
    storer->bytes += length;
    file_hash_add(&storer->answer, bytes, length);
    if (storer->held_answer.store)
        return blob_write(&storer->held_answer, bytes, length, error);
    return result_write(storer->result, storer->answer_file, bytes, length, error);
}

static bool close_files(struct storer *storer, struct error *error)
{
    if (!storer->result)
        return true;
    bool ok = result_close(storer->result, &storer->input_file, error);
    return result_close(storer->result, &storer->answer_file, error) && ok;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    struct storer *storer = state;
    if (storer->reducer.reading && !reduce_consumer.end(&storer->reducer, tally, error))
        return false;
    if (storer->is_silent)
        return true;
    file_hash_finish(&storer->answer, &storer->stored->answer);
    if (storer->held_answer.length > 0)
        storer->stored->held_answer = blob_finish(&storer->held_answer);
    if (storer->held_input.length > 0)
        storer->stored->held_input = blob_finish(&storer->held_input);
    if (storer->result)
        storer->stored->bytes = storer->bytes;
    if (storer->with_inputs)
        file_hash_finish(&storer->input, &storer->stored->input);
    return close_files(storer, error);
}

/* Files are still open only if the task has failed. */
static void close_lane(void *state, struct task *task)
{
    close_files(state, &task->error);
}

static unsigned uses(const struct task *task, const struct member *member)
{
    unsigned reducing = solve_reducing_uses(task, member);
    if (!task_expects_role(task, member, ROLE_INPUT))
        return task_base_uses(task, member) | reducing;
    if (member->role != ROLE_INPUT)
        return AS_INPUT | USE_HOLD | reducing;
    return solve_refuses_name(task, member) ? 0 : AS_INPUT | reducing;
}

static void want_content(struct task *task, const struct member *input)
{
    const struct member *content = dataset_content(task->dataset, input);
    if (!content || member_has_bad_name(input) || solve_refuses_name(task, input))
        return;
    task_want(task, input, AS_INPUT);
    bool will_be_read =
        reading_of(&task->readings, content)->wanted && task->source.root->can_reread;
    if (job_of(task)->result.path && will_be_read && !stored_of(task, content)->owner)
        stored_of(task, content)->owner = input;
}

struct open_file {
    const struct result *result;
    int fd;
};

static bool write_to_file(void *context, const char *bytes, size_t length, struct error *error)
{
    const struct open_file *file = context;
    return result_write(file->result, file->fd, bytes, length, error);
}

static bool write_blob(struct task *task, struct blob text, int fd)
{
    return solve_read_held(
        task, text, (struct sink){write_to_file, &(struct open_file){&job_of(task)->result, fd}});
}

static bool write_held(struct task *task, struct stored *stored, const struct member *owner)
{
    struct storer storer = {.result = &job_of(task)->result,
                            .with_inputs = job_options(job_of(task))->with_inputs,
                            .input_file = -1,
                            .answer_file = -1};
    stored->owner = owner;
    bool ok = create_files(task, &storer, owner, &task->error) &&
              write_blob(task, stored->held_answer, storer.answer_file);
    if (ok && storer.with_inputs)
        ok = write_blob(task, stored->held_input, storer.input_file);
    return close_files(&storer, &task->error) && ok;
}

static bool copy_files(struct task *task, const struct member *from, const struct member *to)
{
    const struct result *result = &job_of(task)->result;
    char from_answer[NAME_BYTES], to_answer[NAME_BYTES];
    solve_answer_name(task, from, from_answer);
    solve_answer_name(task, to, to_answer);
    if (!result_copy(result, from_answer, to_answer, &task->error))
        return false;
    return !job_options(job_of(task))->with_inputs ||
           result_copy(result, from->name, to->name, &task->error);
}

/* Removes what was written for a member that failed, or turned out to be no test. */
static void remove_unmatched(const struct task *task, const struct container *container)
{
    const struct result *result = &job_of(task)->result;
    for (size_t i = 0; i < catalog_count(&container->catalog); i++) {
        const struct member *member = catalog_member(&container->catalog, i);
        const struct member *owner = stored_of(task, member)->owner;
        if (member_inner(member))
            remove_unmatched(task, member_inner(member));
        const struct test *test = owner ? dataset_test_of(task->dataset, owner) : NULL;
        struct fault fault;
        if (!owner || (test && solve_check(task, test, &fault)))
            continue;
        char answer[NAME_BYTES];
        solve_answer_name(task, owner, answer);
        result_remove(result, answer);
        if (job_options(job_of(task))->with_inputs)
            result_remove(result, owner->name);
    }
}

/* Gives each solved test its files, and leaves no others. */
static bool finish_files(struct task *task)
{
    const struct test *test;
    for (size_t i = 0; (test = solve_next_test(task->dataset, &i));) {
        struct fault fault;
        if (!solve_check(task, test, &fault))
            continue;
        struct stored *stored = stored_of(task, dataset_content(task->dataset, test->input));
        if (!stored->owner && !write_held(task, stored, test->input))
            return false;
        if (stored->owner != test->input && !copy_files(task, stored->owner, test->input))
            return false;
    }
    remove_unmatched(task, task->source.root);
    return true;
}

static uint64_t stored_bytes(const struct reading *reading)
{
    return ((const struct stored *)reading->record)->bytes;
}

static bool complete(struct job *job)
{
    struct task *task = job->task;
    const struct test *test;
    for (size_t i = 0; (test = solve_next_test(task->dataset, &i));)
        if (!(reading_of(&task->readings, test->input)->uses & USE_ANSWERS))
            want_content(task, test->input);
    if (!pipeline_read_wanted(task) || !solve_identify(job))
        return false;
    if (!job_of(task)->result.path)
        return true;
    return solve_admits_links(task, stored_bytes) && finish_files(task);
}

void solve_write_manifest(const struct task *task, FILE *out)
{
    const struct test *test;
    for (size_t i = 0; !ferror(out) && (test = solve_next_test(task->dataset, &i));) {
        struct fault fault;
        if (!solve_check(task, test, &fault))
            continue;
        const struct stored *stored = stored_of(task, dataset_content(task->dataset, test->input));
        char answer[NAME_BYTES];
        solve_answer_name(task, test->input, answer);
        if (job_options(job_of(task))->with_inputs)
            sums_write_line(out, &stored->input, test->input->name);
        sums_write_line(out, &stored->answer, answer);
    }
}

void solve_by_storing(struct command_hooks *hooks, struct consumer *consumer,
                      const struct options *options)
{
    *consumer = (struct consumer){.state_bytes = sizeof(struct storer),
                                  .record_bytes = sizeof(struct stored),
                                  .begin = begin,
                                  .content = take_input,
                                  .answers = take_answers,
                                  .end = end,
                                  .close = close_lane};
    if (!options->with_inputs)
        consumer->record_bytes = options->manifest_only ? offsetof(struct stored, owner)
                                                        : offsetof(struct stored, input);
    hooks->consumer = consumer;
    hooks->uses = uses;
    hooks->examine = complete;
}
