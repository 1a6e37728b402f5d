/* The programs that a package declares, or that the user names.  Lists are linked, and last as long
 * as their dataset. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_PROGRAM_H
#define LUCKYPIPE_PACKAGE_MODEL_PROGRAM_H

#include "package/model/protocol.h"
#include "pipeline/read/container/member.h"

enum run_verdict { RUN_AC, RUN_WA, RUN_TLE, RUN_MLE, RUN_OLE, RUN_RE, RUN_CE, RUN_JE, RUN_SKIPPED };

/* Returns a verdict's abbreviation, such as "AC". */
const char *run_verdict_name(enum run_verdict verdict);

/* Sets of verdicts.  Judges that have fewer verdicts count too much memory as a crash. */
enum {
    MAY_PASS = 1 << RUN_AC,
    MAY_ERR = 1 << RUN_WA | 1 << RUN_OLE,
    MAY_TIME_OUT = 1 << RUN_TLE,
    MAY_CRASH = 1 << RUN_RE | 1 << RUN_MLE | 1 << RUN_OLE,
    MAY_FAIL = MAY_ERR | MAY_TIME_OUT | MAY_CRASH,
    MAY_DO_ANYTHING = MAY_PASS | MAY_FAIL,
};

/* One expected result of a solution. */
struct expectation {
    unsigned permitted; /* the verdicts that any test may have */
    unsigned required;  /* some test must have one of these verdicts; 0 for no demand */
    unsigned final;     /* the verdict of the whole solution must be among these; 0 for no demand */
    bool ends_at_failure; /* the judge stops at the first failure, so later verdicts deserve only a
                             warning */
    bool is_partial;      /* it gets some points, but not all */
    bool sets_no_limit;   /* its times are not used to derive the time limit */
    bool has_score;
    double least, most;
    double rounding;    /* by which the score may lie outside those */
    const char *grades; /* its verdict on each secret subtask, with spaces between; or NULL */
    const char *fault;  /* why the expectation cannot be understood; or NULL */
    /* A glob for the tests that this is about, by their paths in data/; or NULL. */
    const char *tests;
    const char *message; /* the checker must give this on some test; or NULL */
    struct expectation *next;
};

struct blob;

/* One file of a program.  Exactly one of `member`, `text`, `path` and `held` gives its bytes. */
struct program_file {
    const char *name; /* within the program's folder */
    const struct member *member;
    const char *text;
    const char *path;        /* a file of the user's */
    const struct blob *held; /* from an archive of the user's */
    bool is_extra;           /* it is in the program's folder, but is not compiled */
    struct program_file *next;
};

enum program_role {
    PROGRAM_VALIDATOR,
    PROGRAM_ANSWER_VALIDATOR,
    PROGRAM_CHECKER,
    PROGRAM_INTERACTOR,
    PROGRAM_GRADER,
    PROGRAM_GENERATOR,
    PROGRAM_SOLUTION,
    PROGRAM_ROLES
};

/* Any text but the name may be NULL. */
struct program {
    const char *name; /* as it is shown */
    enum program_role role;
    const struct protocol *protocol; /* for a validator, a checker or an interactor */
    struct program_file *files;
    /* An id in the table of languages; if NULL, it is detected from the files. */
    const char *language;
    const char *entry;       /* the file or class to start at */
    const char *flags;       /* for the compiler */
    const char *headers;     /* a folder of the source, with its slash, that it may include from */
    const char *fault;       /* why it cannot be run, if that is the package's fault */
    const char *unavailable; /* why it cannot be run, if that is not the package's fault */
    bool is_folder;
    bool may_have_scripts; /* to build and run it */
    bool needs_own_files;  /* in its folder, when it runs */
    bool is_unbuffered;
    bool may_have_drafts;           /* among its files but the first; see struct source_file */
    bool is_users;                  /* it is named on the command line */
    bool is_submission;             /* it is one of the solutions that judge is given */
    bool is_replaced_by_comparison; /* a standard checker that a comparison replaces, unless the
                                       target judge lacks that */
    /* These are for a solution. */
    bool is_accepted;        /* it is meant to be right, so it can make answers */
    bool is_main;            /* the package names it as the accepted solution that makes answers */
    bool only_makes_answers; /* of the tests that name it; it is not run on any other */
    const char *entrant;     /* whose it is, in a class */
    const char *intended;    /* its folder or tag, if that implies its expected verdicts */
    struct expectation *expectations;
    struct program *next;
};

/* Returns the word for a role, such as "validator". */
const char *program_role_name(enum program_role role);

/* A line of arguments, as words_split takes it. */
struct arguments {
    const char *line;
    const char *only_for; /* the name of a validator, without its folder; or NULL */
    const struct arguments *next;
};

/* Whether a line of arguments is for this validator.  A validator's name is that of its folder, or
 * of its file with or without the suffix. */
bool arguments_are_for(const struct arguments *arguments, const struct program *validator);

/* Bytes that a package holds as a file, or as a text in its configuration.  All zeros is none. */
struct file_or_text {
    const struct member *file;
    const char *text;
};

/* Whether there is a file or a text. */
static inline bool content_exists(struct file_or_text content)
{
    return content.file || content.text;
}

/* In a generator's arguments, if it has `seed_tries`. */
#define SEED_PLACEHOLDER "{seed}"

/* The stem of the files that a generator writes if it `may_write_files`. */
#define GENERATED_STEM "testcase"

/* How a package declares that a test is made. */
struct generation {
    const struct program *generator; /* NULL to take `input` as it is */
    const char *arguments;
    struct file_or_text input;      /* the generator's standard input */
    struct file_or_text answer;     /* if the package gives it; it outranks the generator's */
    const struct program *solution; /* that is meant to make the answer; or NULL for any */

    const char *file;     /* that the generator writes, in place of its standard output; or NULL */
    bool may_write_files; /* GENERATED_STEM.in, which outranks its standard output, and .ans */
    bool gives_answer;    /* it writes the answer to standard error */
    uint32_t seed;
    unsigned seed_tries; /* how many seeds from `seed` on are tried while it fails; or 0 */

    bool is_transient; /* the judge always generates it, and would not read a stored file */
    bool is_compared;  /* with the test's files, if those are stored */
    /* The SHA-256 in hex that the input and the answer must have; or NULL. */
    const char *digests[2];
};

/* How a test was generated that is stored, and is not generated again. */
struct test_origin {
    const char *input; /* its member's name */
    struct generation generation;
    const struct test_origin *next;
};

/* A test of the package's own programs. */
struct self_test {
    const char *name; /* of the file that is in question */
    enum {
        SELF_TEST_INPUT,  /* for the validators */
        SELF_TEST_ANSWER, /* for the answer validators and the checker */
        SELF_TEST_OUTPUT, /* for the checker */
    } subject;
    struct generation files; /* its input and its answer */
    struct file_or_text output;
    const struct rules *rules;
    bool is_accepted, may_crash;
    struct self_test *next;
};

/* Matches one of Kattis's globs.  They may have braces, and match everything below a folder that
 * they match. */
bool glob_matches(const char *glob, const char *path);

#endif
