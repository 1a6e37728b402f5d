/* What the jury is asked, and what it has found. */
#ifndef LUCKYPIPE_ENGINE_JURY_MINUTES_H
#define LUCKYPIPE_ENGINE_JURY_MINUTES_H

#include "engine/job.h"
#include "engine/jury/named.h"
#include "run/build/kit.h"

/* What the jury is asked to do. */
struct charge {
    bool validates;
    bool verifies;    /* the archived answers */
    bool audits;      /* every solution, and the validators and the checker with junk */
    bool makes;       /* the inputs and answers that are missing, which it keeps */
    bool rewrites;    /* wrong answers too */
    bool answers_all; /* whatever is archived */
    bool gathers;     /* only the sources of the programs, and runs nothing */
    const struct submissions *submissions; /* solutions to judge, by package; or NULL */
};

/* Whether the answers that are made will be written, or judged by. */
static inline bool charge_writes_answers(const struct charge *charge)
{
    return charge->makes || charge->answers_all;
}

/* How one solution fared on a package. */
struct performance {
    const struct program *program;
    enum run_verdict verdict; /* RUN_SKIPPED if it could not be tried */
    struct run_record *runs;  /* by trial; NULL if it does not compile */
    double score;
    size_t failed; /* the trial that gives the verdict; SIZE_MAX if there is none */
    char *message; /* or NULL */
    struct difference *difference;
    const struct problem *problem;
    char *hint;           /* at a common cause of its failure; or NULL */
    bool is_outdone;      /* by another of the same entrant, so it is not reported */
    const char *surprise; /* how it differs from what is intended; or NULL */
};

/* All zeros is a package that was not heard. */
struct minutes {
    const char **names; /* of its trials */
    size_t count;
    double most;      /* NAN if the package's scoring is not applied */
    bool lacks_tests; /* some input or answer could not be made */
    struct performance *performances;
    size_t performance_count;
    struct separation_record separation;
    struct kits kits; /* if they were gathered */
    struct vector remarks;
    struct arena texts;
};

/* What was made for a test, in the job's spool. */
struct made {
    struct spooled input, answer;
    bool has_input, has_answer;
};

/* All zeros is one that has not sat. */
struct jury {
    struct job *job;
    struct charge charge;
    const struct program *named[PROGRAM_ROLES];
    struct minutes *minutes; /* by package */
    struct made *made;       /* by test, if it makes any */
};

#endif
