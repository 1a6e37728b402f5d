/* To add a judge that packages can be written for, define a struct target in a file of this folder,
 * and list it in exporter.c. fit.c first reduces each draft to what the target supports. */
#ifndef LUCKYPIPE_CONVERT_TARGET_TARGET_H
#define LUCKYPIPE_CONVERT_TARGET_TARGET_H

#include "package/model/model.h"
#include "pipeline/read/stream/store.h"

enum capability {
    HOLDS_SUBTASKS = 1 << 0,
    HOLDS_BEST = 1 << 1,  /* a subtask that is worth its best test */
    HOLDS_NEEDS = 1 << 2, /* subtasks that depend on others */
    HOLDS_POINTS = 1 << 3,
    HOLDS_FRACTIONS = 1 << 4, /* of points */
    HOLDS_TIME = 1 << 5,
    HOLDS_MEMORY = 1 << 6,
    HOLDS_CASE_LIMITS = 1 << 7,
    HOLDS_TITLE = 1 << 8,
    HOLDS_STATEMENT = 1 << 9,
    DEMANDS_POINTS = 1 << 10,
    DEMANDS_TIME = 1 << 11,
    DEMANDS_MEMORY = 1 << 12,
    HOLDS_FREE_POINTS = 1 << 13, /* of a subtask without tests */
    HOLDS_CASE_COMPARISONS = 1 << 14,
    HOLDS_FILES = 1 << 15, /* for input and output, named X.in and X.out */
    HOLDS_OUTPUT_LIMIT = 1 << 16,
    HOLDS_LANGUAGE_RULES = 1 << 17, /* of its own judge's packages */
    HOLDS_TRANSLATIONS = 1 << 18,   /* of the statement */
};

/* Where the packages go. */
enum arrangement {
    ARRANGE_NUMBERED,  /* in 1/, 2/ and so on */
    ARRANGE_NAMED,     /* one at the root; several, each under its id */
    ARRANGE_IN_FOLDER, /* like ARRANGE_NAMED, but in an archive even a single package is under its
                          id */
    ARRANGE_ONE_FILE,
};

/* A protocol that a judge supports without an adapter, and the judge's name for it. */
struct checker_type {
    const struct protocol *protocol;
    const char *type;
    bool needs_testlib; /* the judge reads testlib's messages, and not only an exit status */
};

/* How the judge calls an adapter inside a program, and what the adapter prints; see adapter.h. */
struct adapter_protocol {
    const char *type;
    int input, output, answer; /* positions among its arguments, from 1 */

    /* Formats for printf with %f, for a partial score: [0] for a rejected output, and [1] for an
     * accepted one.  `points` may be NULL. */
    const char *share[2], *points[2];
    double share_scale; /* by which a share is multiplied before it is printed */

    bool takes_worth; /* each test can give a checker one more argument */
};

/* Which programs a judge supports, if each must be one source file in a flat folder. */
struct program_support {
    /* The last of each list has no protocol.  `interactor_types` is NULL if it supports none. */
    const struct checker_type *checker_types, *interactor_types;
    const struct adapter_protocol *adapter_protocol; /* NULL if no adapter works there */

    /* Ids of languages, each followed by a space.  `validator_languages` is NULL if it supports no
     * validator. */
    const char *languages, *validator_languages;

    bool takes_headers, takes_data_files; /* beside a source in C or C++ */
    bool takes_validator_arguments;
    bool needs_java_main;   /* the class must be named Main */
    bool lacks_python_exit; /* it runs Python with -S */
    bool has_testlib;       /* the judge supplies testlib.h, in place of the package's */
    enum { KEEPS_NO_SOLUTION, KEEPS_MAIN_SOLUTION, KEEPS_RIGHT_SOLUTIONS } solutions;
};

struct draft;
struct exporter;

struct target {
    const char *name, *title;
    const struct package_format *format; /* the reader of its packages; NULL for plain files */
    unsigned holds;
    enum arrangement arrangement;
    /* The file without which a package in its format cannot be imported as it is.  NULL if none
     * can.
     */
    const char *marker;
    unsigned most_packed_mb; /* of one package; 0 for no limit */
    /* NULL if it supports no programs, or takes Kattis's folders. */
    const struct program_support *program_support;

    /* Whether it can use a file of a package in the format `origin`.  May be NULL. */
    bool (*carries)(const struct target *self, const struct package_format *origin,
                    const char *name);
    /* Whether it can keep these bytes as a sample; if not, they become a test.  May be NULL. */
    bool (*holds_sample)(struct exporter *exporter, struct blob text);
    /* Returns the nearest comparison that the judge offers.  NULL if that is always its format's.
     */
    struct comparison (*compare_as)(const struct draft *draft, const struct comparison *wanted);

    /* Changes the draft in ways that only this judge needs, after target_fit.  May be NULL. */
    void (*fit)(struct exporter *exporter, struct draft *draft);

    /* Once a package is written: warns of each limit that the judge would refuse.  May be NULL. */
    void (*check_limits)(struct exporter *exporter, const struct draft *draft);

    /* Writes one package.  Any failure is in the exporter's error. */
    void (*write)(struct exporter *exporter, struct draft *draft);
    void (*finish)(struct exporter *exporter); /* may be NULL */
};

/* The targets, each defined in a file of this folder. */
extern const struct target target_hydro, target_luogu, target_qduoj, target_fps, target_kattis,
    target_domjudge, target_dmoj, target_plain;

/* All targets, ending with NULL. */
extern const struct target *const targets[];

/* Changes how a draft's tests are run and compared to the nearest that the target supports, and
 * reports each change. */
void target_fit_rules(struct exporter *exporter, struct draft *draft);

/* Then does the same for the draft's groups, limits and texts. */
void target_fit(struct exporter *exporter, struct draft *draft);

/* Chooses the programs that the target gets, or refuses the draft.  Call it before
 * target_fit_rules. */
void target_fit_programs(struct exporter *exporter, struct draft *draft);

/* Once the draft's points are final: decides how an adapter passes scores on, or refuses the
 * draft. */
void target_fit_scores(struct exporter *exporter, struct draft *draft);

/* Reports what has become of each program, once the target has written them. */
void target_account_for_programs(struct exporter *exporter, const struct draft *draft);

/* Returns the target's comparison that is nearest to `wanted`. */
struct comparison target_comparison(const struct exporter *exporter,
                                    const struct comparison *wanted);

/* Whether that comparison accepts the same outputs as `wanted`, given well-formed answers. */
bool target_has_comparison(const struct exporter *exporter, const struct comparison *wanted);

/* Makes the draft's groups from its scheme. */
void target_flatten(struct exporter *exporter, struct draft *draft);

/* Once the target has written the groups: warns if they would give some solution another score. */
void target_check_scores(struct exporter *exporter, struct draft *draft);

/* Whether a group is one of the folders that a sum of unequal tests is written as. */
bool is_part_of_sum(const struct node *group);

/* Whether the judge reads Kattis's format.  Accepts NULL. */
bool is_kattis_format(const struct package_format *format);

#endif
