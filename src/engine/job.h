/* One source on its way through the engine, and the settings of the run. */
#ifndef LUCKYPIPE_ENGINE_JOB_H
#define LUCKYPIPE_ENGINE_JOB_H

#include "engine/oracle/identify.h"
#include "package/model/fetch.h"
#include "pipeline/solve/generator.h"
#include "pipeline/write/result.h"
#include "report/report.h"
#include "report/terminal/process.h"
#include "report/terminal/progress.h"
#include "run/results.h"
#include "run/steps/plan.h"

struct settings {
    const char *command; /* its name, for reports */
    struct strings sources;
    const char *files_from; /* the file that listed the sources, or NULL */
    const char *lost;       /* if set, every source fails for this reason */
    struct recipe recipe;   /* if it has a problem, the one source is generated */
    struct selection selection;
    const struct problem *problem;    /* NULL to identify each package's */
    bool is_other;                    /* --problem other: no test is a built-in problem's */
    const struct comparison *compare; /* NULL for each judge's own */
    double tolerance;                 /* 0 for each judge's own */
    uint64_t jobs, slot_bytes, piece_bytes;
    const char *output, *output_dir;
    const char *manifest;     /* to check the one source against, or NULL */
    bool writes_manifest;     /* the output is that source's manifest */
    const char *baseline;     /* of known findings, or NULL */
    const char *new_baseline; /* to write, or NULL */
    const struct report_format *report;
    /* These are for running programs. */
    struct limits limits; /* 0 where none is given */
    double output_mib;
    double search_seconds;            /* for each package, with the recipe's seed; or 0 */
    const char *named[PROGRAM_ROLES]; /* the user's programs, which replace a package's; the
                                         solution is --jury */
    struct strings solutions;         /* to be judged */
    const char *encoding; /* of their names and texts, where that is not UTF-8; or NULL */
    bool is_class;
    enum io_way io; /* where a package does not say */
    const char *io_name;
    struct strings include_folders;
    struct strings link_folders; /* folders outside a source that links may lead into; resolved */
    const char *languages;
    const char *cache;
    uint64_t cache_bytes; /* 0 for the default */
    bool run, no_sandbox;
    bool quiet, verbose, strict, dry_run, no_checksums, force, shared, parents;
};

/* See verification.h. */
struct verification {
    uint32_t *mismatch_numbers; /* by test, from 1; 0 for none */
    struct vector mismatches;
    struct error why_not_shown;
    const struct checksum **broken; /* by member id; NULL if the source has no checksum */
};

/* The engine's state in a task. */
struct job {
    const struct settings *settings;

    const void *options;       /* the command's own, of which the engine knows nothing */
    struct progress *progress; /* shared by all jobs, like the next three */
    struct report *report;     /* its format is NULL if the command has none */

    struct known_findings *known;
    struct program_builder *builder; /* open only if the command needs programs */
    struct job *earlier;             /* see struct command_hooks */
    struct task *task;
    struct error *error;     /* the task's */
    struct dataset *dataset; /* points to the next field, as the task's does */
    struct dataset own_dataset;
    bool accounts_for_files; /* a package's unknown files get a warning */
    bool is_skipped;         /* by the command, before it was opened */
    bool is_formed;          /* it has a dataset */
    bool programs_found_fault;
    bool is_summed_up; /* the report has its summary */
    bool blames_data;  /* its error is a fault of the data, with status 1 */
    struct oracles oracles;
    struct verification verification;
    const struct submissions *submissions; /* by package, if the command judges any; or NULL */
    struct source_run *source_run;         /* while its programs are queued; see programs.h */
    struct program_results programs;       /* what they have found */
    struct strings overwritten; /* see inventory.h: pairs of a changed or missing file, and what has
                                   become of it */
    struct store store;         /* for bytes that must be kept until later */
    struct fetcher fetcher;     /* of files that the command needs whole, into that store */
    struct result result;       /* if there is a destination */
    char destination[PATH_MAX];
    struct counts counts;
    bool *is_known_test; /* by test: the baseline has its fault; set by reporting_count */
    void *state;         /* the command's; starts as zeros */
};

/* Returns the job of a task. */
static inline struct job *job_of(const struct task *task)
{
    return task->state;
}

/* Returns the result of `test` if an input or an answer was made for it, and otherwise NULL. */
static inline const struct test_result *job_made_files(const struct job *job,
                                                       const struct test *test)
{
    if (!job->programs.tests)
        return NULL;
    const struct test_result *result = &job->programs.tests[test - dataset_test(job->dataset, 0)];
    return result->has_input || result->has_answer ? result : NULL;
}

/* Returns the oracle of a test. */
static inline const struct oracle *job_oracle(const struct job *job, const struct test *test)
{
    return oracle_of_test(&job->oracles, test);
}

#endif
