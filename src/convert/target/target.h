/* A judge that packages can be written for is a file here that defines a struct target, and a row
 * in exporter.c.  fit.c first brings each draft down to what the target can hold. */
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
};

/* Where the packages go. */
enum arrangement {
    ARRANGE_NUMBERED,  /* in 1/, 2/ and so on */
    ARRANGE_NAMED,     /* one at the root; several, each under its id */
    ARRANGE_IN_FOLDER, /* the same, but in an archive even one is under its id */
    ARRANGE_ONE_FILE,
};

/* A way of calling programs that a judge has of its own, and its name there. */
struct checker_type {
    const struct protocol *protocol;
    const char *type;
};

/* How an adapter within a program is called, and what it says; see adapter.h. */
struct adapter_protocol {
    const char *type;
    int input, output, answer; /* among its arguments, from 1; 0 if it is not given */
    const char *share,
        *absolute; /* formats for a part of the points, as %f; NULL if there is none */
};

/* What room a judge has for programs that are one source each, in a flat folder. */
struct program_support {
    const struct checker_type *checker_types; /* ending with one that has no convention */
    struct adapter_protocol adapter_protocol;
    const char *languages; /* their ids, each with a space after it; NULL for any */
    bool takes_interactor, takes_validator, takes_headers;
    bool has_testlib;  /* of its own */
    bool reads_status; /* of a program of testlib's kind, and not its words */
    enum { KEEPS_NO_SOLUTION, KEEPS_MAIN_SOLUTION, KEEPS_RIGHT_SOLUTIONS } solutions;
};

struct draft;
struct exporter;

struct target {
    const char *name, *title;
    const struct package_format *format; /* that reads it back; NULL for plain files */
    unsigned holds;
    enum arrangement arrangement;
    unsigned most_packed_mb; /* of one package; 0 for no limit */
    const struct program_support
        *program_support; /* NULL if it has no room for programs, or takes Kattis's folders */

    /* Whether a file of a package from this origin is of use to it.  May be NULL. */
    bool (*carries)(const struct package_format *origin, const char *name);
    /* Whether it can keep these bytes as a sample; if not, they become a test.  May be NULL. */
    bool (*holds_sample)(struct exporter *exporter, struct blob text);
    /* The nearest that it offers.  NULL if that is always its format's. */
    struct comparison (*compare_as)(const struct draft *draft, const struct comparison *wanted);

    /* Any failure is in the exporter's error. */
    void (*write)(struct exporter *exporter, struct draft *draft);
    void (*finish)(struct exporter *exporter); /* may be NULL */
};

extern const struct target target_hydro, target_luogu, target_qduoj, target_fps, target_kattis,
    target_domjudge, target_dmoj, target_plain;

/* Ends with NULL. */
extern const struct target *const targets[];

/* These say what the target cannot hold of a draft, and change that to the nearest that it can:
 * first of how its tests are run and compared (fit_rules.c), and then of its groups, limits and
 * texts. */
void target_fit_rules(struct exporter *exporter, struct draft *draft);
void target_fit(struct exporter *exporter, struct draft *draft);

/* In fit_programs.c, and before those.  Chooses the programs that the target gets, or refuses the
 * draft.  The second says what has become of each, once the target has written them. */
void target_fit_programs(struct exporter *exporter, struct draft *draft);
void target_account_for_programs(struct exporter *exporter, const struct draft *draft);

/* In fit_rules.c.  The nearest comparison that the target has; and whether that accepts the same
 * outputs, given sound answers. */
struct comparison target_comparison(const struct exporter *exporter,
                                    const struct comparison *wanted);
bool target_has_comparison(const struct exporter *exporter, const struct comparison *wanted);

/* In flatten.c.  The first makes the draft's groups from its scheme.  The second, once the target
 * has written them, warns if they would give some solution another score. */
void target_flatten(struct exporter *exporter, struct draft *draft);
void target_check_scores(struct exporter *exporter, struct draft *draft);

/* Whether a group is one of the folders that a sum of unequal tests is written as. */
bool is_part_of_sum(const struct node *group);

/* Whether the judge reads Kattis's format.  Accepts NULL. */
bool is_kattis_format(const struct package_format *format);

#endif
