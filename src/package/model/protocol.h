/* How judges call validators, checkers and interactors, and what their answers mean.  Each way is a
 * row of data; engine/jury/ruling.c reads by them. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_PROTOCOL_H
#define LUCKYPIPE_PACKAGE_MODEL_PROTOCOL_H

#include <stdbool.h>

/* Where a checker says that an output earns a part of its test's points. */
enum points_way {
    POINTS_NONE,
    POINTS_SHARE, /* testlib's "points X" or "partially correct (X)": up to 1, or else a percentage
                   */
    POINTS_ABSOLUTE, /* "points X", out of the test's */
    POINTS_PERCENT,
    POINTS_DMOJ,         /* the same as absolute, but whole, and the test is passed */
    POINTS_COCI,         /* "partial A/B" */
    POINTS_PEG,          /* A and B, on two lines of its output */
    POINTS_HYDRO,        /* testlib's opening words decide, and not the exit status */
    POINTS_LEMON,        /* the test's points, in the file feedback/score */
    POINTS_SYZOJ,        /* a percentage, on its output */
    POINTS_KATTIS,       /* feedback/score.txt, which must be there on acceptance */
    POINTS_KATTIS_2025,  /* that or score_multiplier.txt, if any */
    POINTS_ON_REJECTION, /* score.txt, as Hydro reads it */
};

struct protocol {
    /* With the places {input_file}, {output_file}, {answer_file}, {feedback} and {points}.  Only
     * the files that it names are given, unless it gets all. */
    const char *arguments;
    enum { READS_NOTHING, READS_INPUT, READS_OUTPUT } reads; /* on standard input */
    int accepts;                                             /* an exit status */
    const char *rejects; /* others, each followed by a space; NULL for any other, and for abort() */
    int blames_jury;     /* the one that says that the input or the answer is wrong; or 0 */
    enum points_way points;
    bool gets_all_files;
    /* Of an interactor. */
    bool outranks_solution; /* if it rejects while the solution runs, nothing else counts */
    bool feeds_checker;     /* what it writes to {output_file} is then checked as the output */
};

#define TESTLIB_ARGUMENTS "{input_file} {output_file} {answer_file}"
#define TESTLIB_REJECTS "1 2 4 8 "

enum { TESTLIB_FAIL = 3, TESTLIB_POINTS = 7, KATTIS_ACCEPTS = 42, KATTIS_REJECTS = 43 };

/* The first of these serves checkers and interactors alike.  A judge's own lie with its reader. */
extern const struct protocol protocol_testlib, protocol_testlib_validator;

/* Whether it is given the jury's answer. */
bool protocol_takes_answer(const struct protocol *protocol);

#endif
