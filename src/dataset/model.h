/* The parts of a dataset. */
#ifndef LUCKYPIPE_DATASET_MODEL_H
#define LUCKYPIPE_DATASET_MODEL_H

#include "container/member.h"
#include "problem/problem.h"

enum scoring {
    SCORING_ALL, /* the points need every test */
    SCORING_SUM,
    SCORING_BEST,
};

/* 0 means that a limit is not stated. */
struct limits {
    double seconds, mib;
};

/* Where none is stated. */
enum { USUAL_SECONDS = 1, USUAL_MIB = 256 };

/* Each limit of `own` that is stated, and otherwise that of `outer`. */
static inline struct limits limits_within(struct limits own, struct limits outer)
{
    return (struct limits){own.seconds > 0 ? own.seconds : outer.seconds,
                           own.mib > 0 ? own.mib : outer.mib};
}

struct group {
    const char *name;
    double points;
    enum scoring scoring;
    bool is_sample;
    const char
        *needs; /* the groups that must be passed too: names, each with a space after it; or NULL */
    const struct comparison *comparison; /* NULL for the package's */
};

#define NO_GROUP UINT32_MAX

struct test {
    const struct member *input;  /* NULL for an answer that has none */
    const struct member *answer; /* or NULL */
    const char *absent_answer;   /* the name of one that is listed but not there, or NULL */
    uint32_t group;              /* in the dataset: the first that it is listed in */
    bool is_listed;              /* by name, so that it has no answer but the one listed */
    bool shares_answer;          /* with an earlier test */
};

/* One place of a test in a package's list.  A test may have several. */
struct listing {
    uint32_t test, group; /* in the dataset */
    double points;        /* of this test alone; 0 if they are not stated */
    struct limits limits; /* where they differ from the package's */
};

/* A test that is shown with the statement, and is kept as text in a configuration file. */
struct sample {
    const struct member *file;
    const char *input, *answer;
};

/* Part of one of the dataset's lists. */
struct span {
    size_t first, end;
};

/* One problem's tests, or all the loose ones of a source.  Strings are NULL where unknown. */
struct package {
    const struct package_format *format; /* NULL for loose files */
    const char *path;                    /* its folder; "" for the source's root */
    const char *title;
    struct limits limits;
    const struct comparison *comparison; /* its judge's */
    const char *own_checker;             /* what judges it instead, such as "checker" */
    bool has_checker_file;               /* which for the three problems would compare tokens */
    bool has_tolerance;                  /* for floating-point numbers */
    const char *validator_flags;         /* Kattis's, if they give one tolerance for all tests */
    bool has_cases_without_files;        /* such as those that a generator makes */
    bool has_solution;                   /* of its own, which would know its answers */
    struct span tests, groups, listings, samples;
};

enum fault_kind {
    FAULT_NONE,
    FAULT_MALFORMED,
    FAULT_INVALID, /* outside the statement */
    FAULT_BAD_NAME,
    FAULT_DUPLICATE,
    FAULT_NO_CONTENT,
    FAULT_NO_ANSWER,
    FAULT_NO_INPUT,
    FAULT_MISMATCH,
    FAULT_CHECKSUM,
    FAULT_CONFIGURATION,
    FAULT_ARCHIVE,
    FAULT_UNIDENTIFIED, /* it looks right, in data that may be another problem's */
};

#define NO_PACKAGE UINT32_MAX

/* A fault that belongs to no test.  It is reported, and counted, as a test that failed. */
struct defect {
    enum fault_kind kind;
    uint32_t package;
    const char *file;
    uint64_t line; /* or 0 */
    const char *message;
    const char
        *remedy; /* the file whose writing, or a fresh digest of it, would mend it; or NULL */
};

/* What a manifest or a judge's file says a member must be. */
struct checksum {
    const struct member *member, *listed_in;
    enum { CHECKSUM_SHA256, CHECKSUM_STRIPPED_MD5, CHECKSUM_SIZE } kind;
    union {
        uint8_t digest[32];
        uint64_t size; /* once CRLF is LF */
    };
};

/* The part that a member plays. */
enum part {
    PART_NONE,
    PART_INPUT,
    PART_ANSWER,
    PART_SECOND_ANSWER,
    PART_CONFIGURATION,
    PART_ASIDE, /* in a package, where its judge keeps other things than tests */
};

#endif
