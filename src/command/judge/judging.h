/* What the parts of judge share. */
#ifndef LUCKYPIPE_COMMAND_JUDGE_JUDGING_H
#define LUCKYPIPE_COMMAND_JUDGE_JUDGING_H

#include "command/command.h"
#include "dataset/scheme.h"
#include "exec/program.h"
#include "exec/sandbox.h"

/* One test, ready to be run: a column of the report. */
struct trial {
    const char *name;
    struct spooled input, answer;  /* in the job's spool */
    const struct problem *problem; /* NULL if the answer is the archived one */
    struct rules rules;            /* with every limit, and the comparison of outputs */
};

/* How a solution's first failed test went. */
struct failure {
    size_t trial; /* SIZE_MAX if there is none */
    bool has_difference;
    struct difference difference;
    char text[400]; /* unless there is a difference */
};

struct entrant {
    atomic_size_t next_trial;
    struct run_record *runs; /* by trial; each is written by the thread that took it */
    double *earned;          /* likewise */
    struct language_rule rule;
    struct failure failure; /* guarded by the judging's lock */
};

struct judging {
    struct job *job;
    struct sandbox sandbox;
    struct vector programs;
    struct arena paths;
    struct builds builds;

    const struct package *package;
    struct scheme scheme; /* whose cases are the trials */
    struct vector trials;

    struct entrant *entrants; /* by program */
    unsigned folder_mib;      /* that any run needs */
    atomic_size_t next_program;
    pthread_mutex_t lock;
    bool has_timed_out;       /* guarded by the lock */
    uint64_t short_stack_kib; /* of a run that crashed; guarded by the lock */
};

/* In trials.c.  Fails if the source cannot be judged on, having printed its faults. */
bool trials_prepare(struct job *job);

/* Also there.  Applies what the package says of a solution's language and size. */
bool trials_admit(struct judging *judging, size_t index);

/* In running.c.  Builds every program, and runs each on every trial. */
bool running_do_all(struct judging *judging);

static inline struct program *program_at(const struct judging *judging, size_t index)
{
    return (struct program *)judging->programs.items + index;
}

static inline struct trial *trial_at(const struct judging *judging, size_t index)
{
    return (struct trial *)judging->trials.items + index;
}

#endif
