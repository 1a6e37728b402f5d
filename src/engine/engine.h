/* The one driver of every command that reads sources.  Each source is read, formed into a dataset,
 * identified, examined by the command, found to be unchanged, and only then delivered. */
#ifndef LUCKYPIPE_ENGINE_ENGINE_H
#define LUCKYPIPE_ENGINE_ENGINE_H

#include "engine/job.h"

/* What a command adds to that.  A function returns false once it has set the job's error, and any
 * but `deliver` may be NULL. */
struct command_hooks {
    bool reads_answers;  /* the archived ones: the source is then identified and verified */
    bool skips_digests;  /* even so */
    bool needs_files;    /* it fetches them, so a pipe is kept; a dry run does all but write */
    bool copies_files;   /* into a result of another layout */
    bool has_report;     /* on standard output */
    bool prints_answers; /* there, in order, as they are found */
    bool is_stamped;     /* its result; see result.h */
    /* There are two sources, which may hold no test, and whose answers are not verified.  Only the
     * second job is examined and delivered, with the first as its `earlier`. */
    bool takes_pair;
    enum trust trust;
    enum program_use programs; /* that it needs even without --run */
    const char *passed; /* the word for a sound test in the last line; NULL for no such line */
    size_t state_bytes;

    /* For the pipeline; by default those of reduce.h. */
    const struct consumer *consumer;
    unsigned (*uses)(const struct task *task, const struct member *member);

    /* Before the source is opened.  It may set is_skipped, and only `deliver` then follows. */
    bool (*prepare)(struct job *job);
    /* Reads whatever else it needs, and makes its result.  Nothing may claim success yet. */
    bool (*examine)(struct job *job);
    /* Publishes, and reports. */
    bool (*deliver)(struct job *job);
    /* Frees what the state holds, however far the job came. */
    void (*release)(struct job *job);
};

enum status engine_run(const struct settings *settings, const struct command_hooks *steps,
                       const void *options);

#endif
