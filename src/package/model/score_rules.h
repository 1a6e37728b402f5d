/* How each kind of checker reports a partial score.  These rows are the only description of that:
 * run/evaluate/checker_result.c reads a checker's verdict by them, and convert writes its adapters
 * from them. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_SCORE_RULES_H
#define LUCKYPIPE_PACKAGE_MODEL_SCORE_RULES_H

#include <stdbool.h>

/* An index into score_rules.  Each is described there. */
enum points_way {
    POINTS_NONE,
    POINTS_SHARE,
    POINTS_ABSOLUTE,
    POINTS_PERCENT,
    POINTS_DMOJ,
    POINTS_COCI,
    POINTS_PEG,
    POINTS_HYDRO,
    POINTS_LEMON,
    POINTS_SYZOJ,
    POINTS_KATTIS,
    POINTS_KATTIS_2025,
    POINTS_ON_REJECTION,
    POINTS_EITHER_VERDICT,
    POINTS_WAYS,
};

/* What Kattis's format demands of a checker on one test.  Anything else is a judge error. */
enum score_check {
    SCORE_IS_UNCHECKED,
    SCORE_IS_FORBIDDEN, /* the problem or the group takes no score */
    SCORE_IS_BOUNDED,   /* by the test's points */
    SCORE_IS_REQUIRED,  /* as points, since the test has no maximum to multiply */
};

/* The exit status with which a checker of testlib's kind gives points. */
enum { TESTLIB_POINTS = 7 };

/* How such a checker begins its message for quitp(), and for _pc(). */
#define TESTLIB_POINTS_WORDS "points "
#define TESTLIB_PARTIAL_WORDS "partially correct ("

/* How it begins its message when it accepts, and when it rejects. */
#define TESTLIB_OK_WORDS "ok "
#define TESTLIB_WRONG_WORDS "wrong answer "

/* In such a message, Hydro reads these as a score and as a verdict.  A number and ")" follow. */
#define HYDRO_SCORE_WORD "score("
#define HYDRO_STATUS_WORD "status("

/* One place where a checker may put its score, and what the number there means. */
struct score_source {
    enum {
        SCORE_NOWHERE,   /* ends a list of sources */
        SCORE_ON_STDERR, /* in a line that begins with `name` */
        SCORE_ON_STDOUT,
        SCORE_IN_FILE, /* `name`, in the feedback folder */
    } place;
    const char *name;

    /* After which exit statuses it is looked for. */
    enum {
        AFTER_ANY_STATUS,
        AFTER_POINTS_STATUS, /* TESTLIB_POINTS */
        AFTER_ACCEPTING,
        AFTER_REJECTING,
        AFTER_ACCEPTING_OR_REJECTING,
    } when;

    /* What happens if no number is there. */
    enum {
        MISSING_IS_IGNORED,
        MISSING_FILE_IS_IGNORED, /* but a file without a number is the checker's error */
        MISSING_IS_ZERO,
        MISSING_IS_ERROR,
    } missing;

    enum score_unit {
        UNIT_POINTS, /* out of the test's */
        UNIT_SHARE,  /* from 0 to 1 */
        UNIT_PERCENT,
        UNIT_SHARE_OR_PERCENT, /* a percentage if it is above 1 */
        UNIT_FRACTION, /* "A/B" on standard error; A and B on two lines of standard output */
    } unit;

    /* Whether the test then counts as passed. */
    enum {
        PASS_IF_FULL,  /* at least all of its points */
        PASS_IF_EQUAL, /* exactly all of them */
        PASS_ALWAYS,
        PASS_NEVER,
        PASS_UNCHANGED, /* the checker's verdict says so */
    } pass;

    bool rounds_down;   /* to whole points */
    bool must_be_whole; /* and at most the test's points; anything else is the checker's error */
    bool is_capped;     /* more than 100% counts as 100% */
    /* For a rule that `reads_words`: `name` begins any line of the message, which follows
     * TESTLIB_WRONG_WORDS.  Other names count only as the first words. */
    bool is_in_message;
};

struct score_rule {
    /* The first of these that has a score decides. */
    struct score_source sources[4];
    /* The verdict is told by the first words on standard error, not by the exit status. */
    bool reads_words;
    /* Scores in two sources, or a score for a rejected output, are the checker's error. */
    bool is_strict;
};

extern const struct score_rule score_rules[POINTS_WAYS];

/* Returns the value above which a number in this unit is a percentage.  That is negative if it
 * always is one, and SCORE_NEVER_PERCENT if it never is. */
double score_percent_threshold(enum score_unit unit);

#define SCORE_NEVER_PERCENT 1e300

#endif
