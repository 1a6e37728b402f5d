/* Has the programs of each source run, in one queue for all sources, and adds what they find to the
 * source's job. */
#ifndef LUCKYPIPE_ENGINE_PROGRAMS_H
#define LUCKYPIPE_ENGINE_PROGRAMS_H

#include "engine/job.h"
#include "run/source_run.h"

/* What the programs of all sources share.  All zeros is the start. */
struct program_runner {
    bool is_open;
    struct program_builder builder;
    struct queue *queue; /* NULL until a source has programs to run */
};

/* Makes ready to build and run programs in isolation, as `settings` ask. */
void program_runner_open(struct program_runner *runner, const struct settings *settings,
                         struct error *error);

/* Loads only the table of languages, for a command that moves programs and does not run them. */
void program_runner_open_languages(struct program_runner *runner, const struct settings *settings,
                                   struct error *error);

/* Every job's programs must have been finished. */
void program_runner_close(struct program_runner *runner, const struct settings *settings);

/* Returns what decides the programs that are run for the job, if `products` are wanted.  It lacks
 * the programs that the user names. */
struct plan programs_plan(const struct job *job, unsigned products);

/* Queues the work that makes `products` for a job whose oracles have been chosen.  Leave the job
 * alone until programs_finish. */
void programs_start(struct program_runner *runner, struct job *job, unsigned products);

/* Whether programs_finish would return at once. */
bool programs_are_done(struct program_runner *runner, const struct job *job);

/* Waits for the job's programs, if any were started.  The job then has their results, warnings and
 * faults, or else their error. */
void programs_finish(struct program_runner *runner, struct job *job);

/* Waits a moment for the job's programs, and returns whether they are done. */
bool programs_wait_briefly(struct program_runner *runner, const struct job *job);

#endif
