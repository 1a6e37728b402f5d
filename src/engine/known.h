/* --baseline and --write-baseline: which of a run's findings are known, and which are recorded.
 * Only the pipeline's `finish` and `end` callbacks use this, and they never run at once. */
#ifndef LUCKYPIPE_ENGINE_KNOWN_H
#define LUCKYPIPE_ENGINE_KNOWN_H

#include "engine/baseline.h"
#include "engine/job.h"

/* All zeros is a run without either option. */
struct known_findings {
    const struct settings *settings;
    struct baseline known;   /* from --baseline */
    struct baseline written; /* what the file of --write-baseline held, and what the run adds */
    bool names_sources;      /* in the lines that it adds */
    struct strings checked_sources; /* that were checked to their end */
};

/* Reads the baselines that the settings name.  Call known_close even after a failure. */
bool known_open(struct known_findings *findings, const struct settings *settings,
                struct error *error);

/* Has a job's warnings looked up as they are added.  Call it before the job has any. */
void known_watch_warnings(struct job *job);

/* Records a failure, and returns whether it is known.  `package` is a path, or NULL. */
bool known_take_failure(const struct job *job, const char *kind, const char *package,
                        const char *file);

/* Notes that all of a job's findings have been taken. */
void known_finish_source(const struct job *job);

/* At the end of a run: mentions the lines that no longer match anything, and writes the new
 * baseline. */
bool known_finish(struct known_findings *findings, struct error *error);

/* Frees the baselines. */
void known_close(struct known_findings *findings);

#endif
