/* How a judge calls a validator, a checker or an interactor, and what its exit status means.  Each
 * judge's reader defines its own protocols as rows of data. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_PROTOCOL_H
#define LUCKYPIPE_PACKAGE_MODEL_PROTOCOL_H

#include "package/model/score_rules.h"

struct protocol {
    /* Its arguments, with the placeholders {input_file}, {output_file}, {answer_file}, {feedback}
     * and {points}.  It is given only the files that are named here, unless `gets_all_files`. */
    const char *arguments;
    /* What it gets on standard input. */
    enum { READS_NOTHING, READS_INPUT, READS_OUTPUT, READS_ANSWER } reads;
    /* The exit status that accepts. */
    int accepts;
    /* The statuses that reject, each followed by a space.  NULL means that any other does. */
    const char *rejects;
    /* The status that says that the input or the answer is wrong; 0 if there is none. */
    int blames_jury;
    enum points_way points;
    bool gets_all_files;
    bool gets_context; /* a file "context", with facts of the test and the run as a JSON object */

    /* The rest are for an interactor. */
    bool outranks_solution;  /* if it rejects while the solution still runs, that is the verdict */
    bool passes_end_of_file; /* the solution sees it as soon as the interactor closes its output */
    bool feeds_checker;      /* what it writes to {output_file} is then checked as the output */
};

#define TESTLIB_ARGUMENTS "{input_file} {output_file} {answer_file}"
#define TESTLIB_REJECTS "1 2 4 8 "
enum { TESTLIB_FAIL = 3, KATTIS_ACCEPTS = 42, KATTIS_REJECTS = 43 };

/* For testlib's checkers and interactors. */
extern const struct protocol protocol_testlib;

/* For testlib's validators, and any other that accepts with status 0. */
extern const struct protocol protocol_testlib_validator;

/* Whether the program is given the jury's answer. */
bool protocol_takes_answer(const struct protocol *protocol);

#endif
