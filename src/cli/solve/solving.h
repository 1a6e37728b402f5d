/* What the parts of solve share.  The built-in problems' answers go one of two ways: print.c sends
 * them to standard output, and store.c hashes them and perhaps writes them into a result.  jury.c
 * has any other's. */
#ifndef LUCKYPIPE_CLI_SOLVE_SOLVING_H
#define LUCKYPIPE_CLI_SOLVE_SOLVING_H

#include "cli/command.h"
#include "engine/oracle/reduce.h"
#include "pipeline/read/naming/role_words.h"
#include "pipeline/read/stream/sink.h"

enum {
    USE_HOLD = USE_COMMANDS,             /* its answers go to the job's store, not to their place */
    USE_PRINT = USE_COMMANDS << 1,       /* they go to standard output */
    USE_REDUCE = USE_COMMANDS << 2,      /* it is also reduced, to learn whose test it is */
    USE_ONLY_REDUCE = USE_COMMANDS << 3, /* and its answers go nowhere */
};

/* A job's state. */
struct solve_state {
    struct stamp stamp;
    pthread_mutex_t lock;    /* guards the next */
    struct arena reductions; /* see reduced_of */
};

/* In identify.c.  A consumer calls this first for each member.  If the reducer has a reading
 * afterwards, the consumer is to pass all that it gets to reduce_consumer too. */
bool solve_begin_reducing(struct reducer *reducer, struct task *task, const struct member *member,
                          struct reading *reading, struct error *error);

/* What else to read a member for as it first passes, to learn whose test it is. */
unsigned solve_reducing_uses(const struct task *task, const struct member *member);

/* Chooses the oracles, once every input has been answered.  No member may be read again afterwards.
 */
bool solve_identify(struct job *job);

/* Like job_oracle, for a job that may not have needed any. */
const struct oracle *solve_oracle(const struct job *job, const struct test *test);

/* Each sets the consumer, the uses and `examine`, which delivers or stores what had to wait. */
void solve_by_printing(struct command_hooks *hooks);
void solve_by_storing(struct command_hooks *hooks, struct consumer *consumer,
                      const struct options *options);

/* For --run with --with-inputs: fetches the inputs, to be copied beside their answers. */
bool solve_fetch_inputs(struct job *job);

/* For --run: prints or stores the answers and the manifest, and reports the faults. */
bool solve_hand_out(struct job *job);

/* A sink's function for standard output. */
bool solve_print(void *context, const char *bytes, size_t length, struct error *error);

/* Also runs generate. */
enum status solve_run(const struct options *options);

/* Gives each input's first test in the source's order, and then NULL.  *index starts at 0. */
const struct test *solve_next_test(const struct dataset *dataset, size_t *index);

bool solve_read_held(struct task *task, struct blob text, struct sink sink);

/* The name that a test's answer is written under. */
void solve_answer_name(const struct task *task, const struct member *input, char name[NAME_BYTES]);

/* Returns why the result cannot hold a test's files, or NULL. */
const char *solve_refuses_name(const struct task *task, const struct member *input);

/* Returns true if the test is solved.  If it is a foreign package's, the fault's kind is
 * FAULT_NONE. */
bool solve_check(const struct task *task, const struct test *test, struct fault *fault);

/* Fails each file whose answers were printed before it turned out to be no test of ours. */
void solve_fail_misprinted(struct job *job);

/* Refuses a source whose links would repeat its answers too often.  `bytes_of` gives what one
 * reading adds to the output. */
bool solve_admits_links(struct task *task, uint64_t (*bytes_of)(const struct reading *reading));

/* Lists the answer of every solved test, after its input where that is copied. */
void solve_write_manifest(const struct task *task, FILE *out);

#endif
