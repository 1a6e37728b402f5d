/* One package in hand, and what the parts of the jury share about it. */
#ifndef LUCKYPIPE_ENGINE_JURY_DOCKET_H
#define LUCKYPIPE_ENGINE_JURY_DOCKET_H

#include "engine/jury/supply.h"
#include "package/model/scheme.h"
#include "run/build/builder.h"
#include "run/queue.h"
#include "run/runner.h"

/* How one program fared on one trial. */
struct attempt {
    bool is_made;
    enum run_verdict verdict; /* a validator's is RUN_AC, RUN_WA or RUN_JE */
    bool blames_jury;         /* the checker said that the input or the answer is wrong */
    bool is_runaway;          /* some program in it had to be killed, for its time or its output */
    bool has_crashed;         /* the checker, though it may count as a rejection */
    bool has_output;
    bool leaves_answer_unchecked; /* see answer_stays_unchecked */
    float seconds;
    uint32_t kib;
    uint32_t messages; /* a bit for each of its expectations whose message the checker gave */
    struct score score;
    struct blob output;            /* in the docket's store, if it may become the answer */
    uint64_t tokens;               /* of its output, if that was held to the archived answer */
    char *message;                 /* unless it was accepted */
    struct difference *difference; /* or NULL */
};

/* A test under some rules.  The steps of one rank write only their own trial's. */
struct trial {
    const struct test *test;
    const char *name;
    struct rules rules; /* with the user's limits, and the comparison of outputs */
    double points;
    const struct problem *problem; /* that gives its answer; or NULL */
    struct actor *checker;         /* or NULL */
    struct blob input, answer;
    bool has_input, has_answer; /* the latter also if it needs none */
    bool wants_answer;          /* from the jury */
    bool has_made_answer;
    struct actor *maker; /* the solution whose output is, or will be, its answer; or NULL */
    bool is_refused;     /* an answer is wanted, and the rule in answers.c does not give one */
    bool replaces_wrong_answer; /* the user's solution has overruled the stored one */
    enum fault_kind mishap;     /* in making it */
    char *mishap_message;
    struct attempt as_output; /* its answer, given to the checker */
    bool stands_alone;        /* the checker rejects that once it is changed, even as the answer */
};

enum actor_state { ACTOR_NEW, ACTOR_BUILDING, ACTOR_READY, ACTOR_BROKEN, ACTOR_LACKING };

struct actor {
    struct docket *docket;
    const struct program *program;
    bool is_submission, is_accepted;
    const struct language *language;
    _Atomic enum actor_state state;
    char *why;              /* it is broken, or what is lacking */
    struct sources sources; /* until it is built */
    bool is_gathered, lacks_testlib;
    struct blob code; /* of a solution, for checkers that read it */
    const struct build *build;
    struct attempt *attempts; /* by trial; NULL before its first */
    size_t runaways[2]; /* the first trials on which it ran away; guarded by the docket's lock */
    size_t end;         /* of the trials that count, once it has been given up on */
    bool is_outvoted;   /* it fails a test that another accepted solution passes */
    const struct trial *failed_test; /* a stored one, which keeps it from making answers; or NULL */
    struct performance *performance; /* of one that is run on every trial; or NULL */
};

struct docket {
    struct chore_batch batch; /* first, as the queue hands back the same pointer */
    const struct jury *jury;
    const struct supply *supply;
    size_t index;
    const struct package *package;
    struct minutes *minutes;
    struct store *store;
    pthread_mutex_t lock; /* guards the scheme, which scoring writes to, and the short stack */
    struct scheme scheme;
    struct trial *trials;
    size_t count;
    struct actor *actors; /* the jury's solutions in the order in which they are asked */
    size_t actor_count;
    struct actor *interactor;       /* or NULL */
    bool awaits_answers;            /* some test's answer is yet to be made */
    struct vector probes;           /* see probes.c */
    char io_files[2][NAME_MAX + 1]; /* by --io, for input and output */
    bool has_users_io;              /* which is only for entrants */
    double derived_seconds;         /* the limit where none is stated, for an audit */
    uint64_t short_stack_kib;       /* of a run that crashed */
    atomic_uint_fast64_t made_bytes;
    atomic_int_fast64_t steps_left; /* that the progress bar expects */
};

/* A thread's cells. */
struct worker {
    struct runner own, checker, interactor;
};

#define FOR_ACTORS(name, docket)                                                                   \
    for (struct actor * (name) = (docket)->actors;                                                 \
         (name) && (name) < (docket)->actors + (docket)->actor_count; (name)++)

/* Returns NULL after an error. */
struct docket *docket_open(const struct jury *jury, const struct supply *supply, size_t package,
                           struct error *error);
void docket_free(struct docket *docket);

/* Returns false if the member's bytes are not in hand. */
bool docket_find(const struct docket *docket, const struct member *member, struct blob *blob);

/* Keeps what a program has made.  Returns false past a package's limit, and after an error. */
bool docket_keep(struct docket *docket, struct blob made, struct blob *kept, struct error *error);

#define DOCKET_FULL "the package's programs have made more than the limit of 8 GiB"

/* Takes these oddities of line ends out of a text. */
void docket_respell(const struct docket *docket, struct blob *text, unsigned irregularities,
                    struct error *error);

void docket_count_step(struct docket *docket);

/* Returns a text that the caller frees; NULL after an error. */
char *text_printf(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* NULL unless it counts. */
const struct attempt *actor_attempt(const struct actor *actor, size_t trial);

void attempt_free(struct attempt *attempt);
void actor_forget_attempts(struct actor *actor);

/* A warning of this kind or, with NULL, a defect of the kind `program`. */
struct remark {
    const char *kind, *file, *message;
};

/* For the thread that closes the docket.  The first returns a copy that lasts as long as the
 * minutes. */
const char *docket_note(struct docket *docket, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);
void docket_remark(struct docket *docket, struct remark remark, struct error *error);

#endif
