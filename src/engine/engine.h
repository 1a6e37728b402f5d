/* The one driver of every command that reads sources.  It takes each source through these stages:
 *
 * 1.  The pipeline reads it.
 * 2.  Its dataset is formed, and its stored answers are verified if the command reads them.
 * 3.  Its programs are run, if the command wants any of their products.
 * 4.  The command examines it, and makes its result.
 * 5.  If the source has not changed meanwhile, the command publishes the result and reports.
 *
 * Several sources can be in stages 1 and 3 at once.  The other stages take one source at a time, in
 * the order of the command line. */
#ifndef LUCKYPIPE_ENGINE_ENGINE_H
#define LUCKYPIPE_ENGINE_ENGINE_H

#include "engine/job.h"

/* What a command adds to those stages. */
struct command_hooks {
    bool reads_answers; /* the stored ones, so the source is identified and verified */
    bool skips_digests; /* even so, its manifests are not checked */
    bool needs_files; /* it fetches whole files, so a pipe is saved; a dry run does all but write */
    bool copies_files;   /* into a result with another layout */
    bool has_report;     /* on standard output */
    bool prints_answers; /* on standard output, in order, as they are found */
    bool is_stamped;     /* its result has a stamp; see pipeline/write/result.h */
    /* There are two sources, which need hold no test, and whose answers are not verified.  Only the
     * second job is examined and delivered, with the first as its `earlier`. */
    bool takes_pair;
    enum trust trust;          /* when stored answers are taken as right */
    enum program_use programs; /* which programs the readers are to list, even without --run */
    unsigned products;         /* a set of enum product; 0 to run no program */
    const char *passed;        /* the summary line's word for a good test; NULL for no such line */
    size_t state_bytes;        /* of each job's `state` */

    /* For the pipeline.  By default they are those of engine/oracle/reduce.h. */
    const struct consumer *consumer;
    unsigned (*uses)(const struct task *task, const struct member *member);

    /* Each of these returns false once it has set the job's error.  All but `deliver` may be NULL.
     */

    /* Before the source is opened.  If it sets `is_skipped`, only `deliver` follows. */
    bool (*prepare)(struct job *job);
    /* At the end of stage 2.  Earlier sources may not have been reported yet, so a command that
     * takes several must print nothing here. */
    bool (*before_programs)(struct job *job);
    /* Is called again and again in stage 3, once all earlier sources have been reported. */
    void (*while_programs_run)(struct job *job);
    /* Stage 4.  Nothing may claim success yet. */
    bool (*examine)(struct job *job);
    /* Stage 5. */
    bool (*deliver)(struct job *job);
    /* Frees what the job's state holds, however far the job came. */
    void (*release)(struct job *job);
};

/* Takes every source in `settings` through the stages, and returns the exit status.  Each job gets
 * `options`. */
enum status engine_run(const struct settings *settings, const struct command_hooks *hooks,
                       const void *options);

#endif
