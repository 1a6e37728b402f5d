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

/* Where none is stated. */
enum { USUAL_SECONDS = 1, USUAL_MIB = 256 };

/* Each limit of `own` that is stated, and otherwise that of `outer`. */
static inline struct limits limits_within(struct limits own, struct limits outer)
{
    return (struct limits){own.seconds > 0 ? own.seconds : outer.seconds,
                           own.mib > 0 ? own.mib : outer.mib};
}

/* How a solution is run on a test, and its output judged.  A reader hands these down from the
 * package to its groups and tests, so each test has them in full. */
struct rules {
    struct comparison comparison;
    struct limits limits;
    double output_mib;
    double idle_factor; /* how many times the limit a run may be asleep; 0 for the usual */
    const char *input_file, *output_file; /* in place of the standard streams; or NULL */
    bool may_use_streams;                 /* all the same */
    unsigned input_ends; /* the oddities of line ends that the judge takes out of an input */
    bool mixes_errors;   /* standard error goes into the output */
    /* The rest may be NULL, and are known only if programs are read. */
    const struct program *checker; /* in place of the comparison */
    const char *checker_arguments; /* also for an interactor */
    const char *solution_arguments;
    const struct arguments *validator_arguments;
    const struct program_file *given; /* that solutions and validators find in their folder */
};

/* What a package does to the solutions of one language.  All zeros is nothing. */
struct language_rule {
    const char *language; /* an id in the table; "default" for any that has no files of its own */
    double time_rate, memory_rate;
    const char *prepended, *appended; /* code */
    const char *flags;
    struct program_file *files; /* that join a solution's own, or replace them */
    struct language_rule *next;
};

/* What a package does to solutions, before they meet a test.  All zeros is nothing. */
struct language_rules {
    struct language_rule *languages;
    const char
        *only; /* the ids of the languages that it takes, each with a space after it; or NULL */
    struct limits compiling;
    double code_kib;
    bool is_unbuffered;
    const char *settings; /* that say so, for all languages, as JSON under the judge's own keys */
};

/* What the package says of the times of its solutions.  All zeros is the usual. */
struct timing {
    double multiplier; /* of the slowest right one's, which gives the limit unless that is stated */
    double resolution; /* of such a limit */
    double margin;     /* by which a slow one should pass the limit */
    struct limits helpers; /* of validators and checkers */
};

/* What the comparator has said of an archived answer, where forms could not decide. */
enum value_verdict { VALUES_NOT_COMPARED, VALUES_ACCEPTED, VALUES_REJECTED };

struct test {
    const struct member *input;  /* NULL for an answer that has none */
    const struct member *answer; /* or NULL */
    const char *absent_answer;   /* the name of one that is listed but not there, or NULL */
    uint32_t leaf;               /* its first place among the dataset's groups; 0 if it has none */
    const char *group;           /* the name of the nearest group above that, or NULL */
    const struct generation *generation; /* of an input that has no file; or NULL */
    bool is_answer_due;                  /* the package leaves it to be made */
    bool is_listed;                      /* by name, so that it has no answer but the one listed */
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
    const char *id;                              /* that its judge knows it by, beside its folder */
    const struct rules *rules;                   /* of a test that has none of its own */
    const struct language_rules *language_rules; /* or NULL */
    const char *unapplied; /* the first setting that bears on judging, and that luckypipe lacks */
    const char *unsupported_feature; /* the first of those that bears on more than scores */
    const char *unstored_tests; /* what it declares in place of stored tests, such as a generator */
    const char *extras;         /* the first thing that it gives to solutions beside their input */
    struct program *programs;   /* if they are read, like the next three */
    const struct program *interactor;
    struct self_test *self_tests;
    const char *constants; /* for {{name}} in its programs, as a JSON object */
    struct timing timing;
    bool is_self_checking;    /* its solutions are to be run, or programs that the user has named */
    double most;              /* its full marks, if they are stated */
    double scale;             /* by which scores are multiplied; 0 for none */
    const char *own_checker;  /* what judges it instead, such as "checker" */
    bool has_checker_file;    /* which for the three problems would compare tokens */
    bool has_folder_tree;     /* its groups are the folders of Kattis's legacy format */
    bool is_of_later_version; /* than that format */
    bool marks_samples;       /* so that no other test is taken for one by its name */
    bool insists_on_streams;  /* for input and output, where it names no files */
    bool has_solution;        /* of its own, which would know its answers */
    struct span tests, samples;
    struct span nodes; /* the first is the root; loose files have none */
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
    FAULT_PROGRAM,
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
    PART_PROGRAM,  /* a file of a program, under --run */
    PART_DECLARED, /* its package gives it to programs or builds it, and this run does not */
    PART_EXTRA,    /* in a package, and known to have no effect on judging */
};

#endif
