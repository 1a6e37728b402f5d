/* The parts of a dataset. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_MODEL_H
#define LUCKYPIPE_PACKAGE_MODEL_MODEL_H

#include "package/compare/comparison.h"
#include "package/model/groups.h"
#include "package/model/program.h"
#include "pipeline/read/container/member.h"
#include "pipeline/solve/problem.h"

/* 0 means that a limit is not stated. */
struct limits {
    double seconds, mib;
};

/* The limits where none is stated. */
enum { USUAL_SECONDS = 1, USUAL_MIB = 256 };

/* Returns each limit of `own` that is stated, and otherwise that of `outer`. */
static inline struct limits limits_within(struct limits own, struct limits outer)
{
    return (struct limits){own.seconds > 0 ? own.seconds : outer.seconds,
                           own.mib > 0 ? own.mib : outer.mib};
}

/* How a solution is run on a test, and how its output is judged.  Groups and tests inherit these
 * from the package as they are read, so each test has them in full. */
struct rules {
    struct comparison comparison;
    struct limits limits;
    double output_mib;
    /* The wall-clock limit, as a multiple of the time limit; 0 for the default. */
    double idle_factor;
    const char *input_file, *output_file; /* in place of the standard streams; or NULL */
    bool may_use_streams;                 /* even though files are named */
    unsigned input_ends; /* the irregular line ends that the judge removes from an input */
    bool mixes_errors;   /* standard error goes into the output */
    enum score_check score_check;
    /* The rest may be NULL, and are known only if programs are read. */
    const struct program *checker; /* in place of the comparison */
    const char *checker_arguments; /* also for an interactor */
    uint32_t batch, position;      /* of the test, for a checker that `gets_context` */
    const char *solution_arguments;
    const struct arguments *validator_arguments;
    const struct arguments *answer_validator_arguments;
    const struct program_file *given; /* files that solutions and validators find in their folder */
};

/* How a package changes the solutions of one language.  All zeros changes nothing. */
struct language_rule {
    const char *language; /* an id in the table; "default" for any that has no files of its own */
    double time_rate, memory_rate;
    const char *prepended, *appended; /* code */
    const char *flags;
    struct program_file *files; /* added to a solution's own files, or replacing them */
    struct language_rule *next;
};

/* How a package restricts and changes solutions before they are run.  All zeros changes nothing. */
struct language_rules {
    struct language_rule *languages;
    /* The ids of the allowed languages, each followed by a space; or NULL for all. */
    const char *only;
    struct limits compiling;
    double code_kib;
    bool is_unbuffered;
    /* The package's own settings for all this, as JSON under the judge's keys. */
    const char *settings;
};

/* How the package relates its solutions' times to the time limit.  All zeros means the defaults. */
struct timing {
    double multiplier; /* of the slowest accepted solution's time; gives the limit unless that is
                          stated */
    double resolution; /* of such a limit */
    double margin;     /* the factor by which a too-slow solution should exceed the limit */
    struct limits helpers; /* of validators and checkers */
    double generator_seconds;
};

/* The comparator's verdict on an archived answer, where forms could not decide. */
enum value_verdict { VALUES_NOT_COMPARED, VALUES_ACCEPTED, VALUES_REJECTED };

struct test {
    const struct member *input;  /* NULL for an answer that has none */
    const struct member *answer; /* or NULL */
    const char *absent_answer;   /* the name of one that is listed but not there, or NULL */
    uint32_t leaf;               /* its first leaf among the dataset's groups; 0 if it has none */
    const char *group;           /* the name of the nearest group above that, or NULL */
    const struct generation *generation;  /* of an input that has no file; or NULL */
    const struct generation *declaration; /* the same, or one that stored files are compared with */
    bool is_answer_due;                   /* the package expects a solution to make it */
    bool is_listed;                       /* by name, so only the listed answer counts */
    uint8_t value_verdict;
    bool shares_answer; /* with an earlier test */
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
    const char *id; /* its judge's name for it, apart from its folder */
    /* For convert: its settings that have no effect on judging, such as its licence, as a JSON
     * object under its judge's keys. */
    const char *metadata;
    const struct rules *rules;                   /* of a test that has none of its own */
    const struct language_rules *language_rules; /* or NULL */
    /* The first setting that affects judging, and that luckypipe does not apply. */
    const char *unapplied;
    const char *unsupported_feature; /* the first such setting that affects more than scores */
    const char *unstored_tests; /* what it declares in place of stored tests, such as a generator */
    const char *extras;         /* the first thing that solutions get besides their input */
    struct program *programs;   /* set only if programs are read, like the next three */
    const struct program *interactor;
    const struct program *grader; /* that some group is scored by; set in any case */
    /* The most runs of a solution on one test, if the problem is multi-pass; or 0. */
    unsigned passes;
    struct self_test *self_tests;
    const struct test_origin *origins; /* set only for a search */
    const char *constants;             /* for {{name}} in its programs, as a JSON object */
    struct timing timing;
    bool is_self_checking; /* it is checked by running its solutions, or programs that the user has
                              named */
    double most;           /* its full marks, if they are stated */
    double scale;          /* by which scores are multiplied; 0 for none */
    const char *own_checker; /* what judges it instead of a comparison, such as "checker" */
    bool has_checker_file;   /* for a built-in problem, that checker would just compare tokens */
    bool answers_are_not_outputs; /* so no solution can make one that is not empty */
    bool has_unstored_settings;   /* of a folder or a test: they are only in generators.yaml */
    bool has_folder_tree;         /* its groups are the folders of Kattis's legacy format */
    bool is_of_later_version;     /* than that format */
    bool marks_samples;           /* so no other test is treated as a sample because of its name */
    bool insists_on_streams; /* where it names no files, solutions must use the standard streams */
    bool has_solution;       /* it has a solution of its own, which could make its answers */
    struct span tests, samples;
    struct span nodes; /* the first is the root; loose files have none */
};

enum fault_kind {
    FAULT_NONE,
    FAULT_MALFORMED,
    FAULT_INVALID, /* it breaks the statement */
    FAULT_BAD_NAME,
    FAULT_DUPLICATE,
    FAULT_NO_CONTENT,
    FAULT_NO_ANSWER,
    FAULT_NO_INPUT,
    FAULT_MISMATCH,
    FAULT_CHECKSUM,
    FAULT_CONFIGURATION,
    FAULT_ARCHIVE,
    FAULT_UNIDENTIFIED, /* it looks right, but the data may be another problem's */
    FAULT_PROGRAM,
    FAULT_OUTDATED, /* it is not what the package's generators make */
};

#define NO_PACKAGE UINT32_MAX

/* A fault that belongs to no test.  It is reported, and counted, as a test that failed. */
struct defect {
    enum fault_kind kind;
    uint32_t package;
    const char *file;
    uint64_t line; /* or 0 */
    const char *message;
    const char *remedy;       /* the file that mend would write or rehash to fix it; or NULL */
    const char *missing_from; /* if the file is missing: the manifest that lists it; or NULL */
    bool is_known;            /* the baseline has it */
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

/* What a member is used as. */
enum part {
    PART_NONE,
    PART_INPUT,
    PART_ANSWER,
    PART_SECOND_ANSWER,
    PART_CONFIGURATION,
    PART_PROGRAM,  /* a file of a program, under --run */
    PART_DECLARED, /* its package gives it to programs or builds it, but this run does not */
    PART_EXTRA,    /* in a package, and known to have no effect on judging */
};

#endif
