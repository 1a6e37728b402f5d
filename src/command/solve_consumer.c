#include "command/solve_consumer.h"

#include "terminal/console.h"

static bool print_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)state;
    fwrite(bytes, 1, length, console_out);
    return console_check_output() || error_set(error, "cannot write to standard output");
}

const struct consumer solve_printer = {.answers = print_answers};

struct recorder {
    const struct solving *solving; /* NULL until the first member */
    struct sha256 input, answer;
    struct result_files files;
};

static bool begin(void *state, struct run *run, struct member *member, struct error *error)
{
    struct recorder *recorder = state;
    const struct solving *solving = recorder->solving = run->state;
    sha256_start(&recorder->input);
    sha256_start(&recorder->answer);
    recorder->files = (struct result_files){-1, -1};
    return !solving->claimed || result_create(&solving->result, member, &recorder->files, error);
}

static bool record_input(void *state, const char *bytes, size_t length, struct error *error)
{
    struct recorder *recorder = state;
    if (!recorder->solving->result.with_inputs)
        return true;
    sha256_add(&recorder->input, bytes, length);
    return result_write(&recorder->solving->result, recorder->files.input, bytes, length, error);
}

static bool record_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    struct recorder *recorder = state;
    sha256_add(&recorder->answer, bytes, length);
    return result_write(&recorder->solving->result, recorder->files.answer, bytes, length, error);
}

static bool end(void *state, struct member *member, const struct tally *tally, struct error *error)
{
    (void)tally;
    struct recorder *recorder = state;
    const struct result *result = &recorder->solving->result;
    member->findings.digest = sha256_finish(&recorder->answer);
    return result_close(result, &recorder->files, error) &&
           (!result->with_inputs ||
            member_note_copy(member, sha256_finish(&recorder->input), error));
}

/* Files are still open only if the run has failed. */
static void retire(void *state, struct run *run)
{
    struct recorder *recorder = state;
    if (recorder->solving)
        result_close(&recorder->solving->result, &recorder->files, &run->error);
}

const struct consumer solve_recorder = {sizeof(struct recorder), begin, record_input,
                                        record_answers,          end,   retire};
