/* What the parts of solve share. print.c sends the built-in problems' answers to standard output.
 * store.c hashes them, and may write them into a result. jury.c handles the answers that a
 * package's own solution makes. */
#ifndef LUCKYPIPE_CLI_SOLVE_SOLVING_H
#define LUCKYPIPE_CLI_SOLVE_SOLVING_H

#include "cli/command.h"
#include "engine/oracle/reduce.h"
#include "pipeline/read/naming/role_words.h"
#include "pipeline/read/stream/sink.h"

enum {
    USE_HOLD =
        USE_COMMANDS, /* its answers are held in the job's store, not written to their file */
    USE_PRINT = USE_COMMANDS << 1,  /* its answers go to standard output */
    USE_REDUCE = USE_COMMANDS << 2, /* it is also reduced, to learn which problem it is a test of */
    USE_ONLY_REDUCE = USE_COMMANDS << 3, /* and its answers are discarded */
};

/* solve's state in a job. */
struct solve_state {
    struct stamp stamp;
    pthread_mutex_t lock;    /* guards `reductions` */
    struct arena reductions; /* see reduced_of */
};

/* A consumer calls this first for each member.  If the reducer has a reading afterwards, the
 * consumer must also pass all that it gets to reduce_consumer. */
bool solve_begin_reducing(struct reducer *reducer, struct task *task, const struct member *member,
                          struct reading *reading, struct error *error);

/* Returns what else to read a member for on the first pass, to learn which problem it is a test of.
 */
unsigned solve_reducing_uses(const struct task *task, const struct member *member);

/* Chooses the oracles, once every input has been answered.  No member may be read again afterwards.
 */
bool solve_identify(struct job *job);

/* Like job_oracle, but also for a job whose oracles were not needed. */
const struct oracle *solve_oracle(const struct job *job, const struct test *test);

/* Sets the hooks that print the answers: the consumer, the uses and `examine`. */
void solve_by_printing(struct command_hooks *hooks);

/* Sets the hooks that hash the answers and write them into a result. */
void solve_by_storing(struct command_hooks *hooks, struct consumer *consumer,
                      const struct options *options);

/* For --run with --with-inputs: fetches the inputs, to be copied beside their answers. */
bool solve_fetch_inputs(struct job *job);

/* For --run: prints or stores the answers and the manifest, and reports the faults. */
bool solve_hand_out(struct job *job);

/* A sink's `write` function for standard output. */
bool solve_print(void *context, const char *bytes, size_t length, struct error *error);

/* Runs solve or generate, and returns the exit status. */
enum status solve_run(const struct options *options);

/* Returns the next input's first test, in the source's order, and NULL after the last.  Start with
 * *index set to 0. */
const struct test *solve_next_test(const struct dataset *dataset, size_t *index);

/* Copies answers that were held in the job's store to a sink. */
bool solve_read_held(struct task *task, struct blob text, struct sink sink);

/* Sets `name` to the name that a test's answer is written under. */
void solve_answer_name(const struct task *task, const struct member *input, char name[NAME_BYTES]);

/* Returns why the result cannot hold a test's files, or NULL. */
const char *solve_refuses_name(const struct task *task, const struct member *input);

/* Returns true if the test is solved.  Otherwise sets *fault, whose kind is FAULT_NONE if the test
 * belongs to a foreign package. */
bool solve_check(const struct task *task, const struct test *test, struct fault *fault);

/* Fails each file whose answers were printed before it turned out not to be a built-in problem's
 * test. */
void solve_fail_misprinted(struct job *job);

/* Refuses a source whose links would repeat its answers too often.  `bytes_of` returns what one
 * reading adds to the output. */
bool solve_admits_links(struct task *task, uint64_t (*bytes_of)(const struct reading *reading));

/* Writes the manifest line of every solved test's answer, after that of its input if inputs are
 * copied. */
void solve_write_manifest(const struct task *task, FILE *out);

#endif
