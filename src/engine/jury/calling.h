/* Calls validators, checkers and interactors as their conventions have it. */
#ifndef LUCKYPIPE_ENGINE_JURY_CALLING_H
#define LUCKYPIPE_ENGINE_JURY_CALLING_H

#include "engine/jury/docket.h"
#include "engine/jury/ruling.h"

/* What a checker or an interactor is asked about. */
struct question {
    const struct rules *rules;
    double points;
    struct blob input, output, answer, code;
};

/* A request, and what it points to.  All zeros is the start. */
struct call {
    struct request request;
    struct strings arguments;
    struct vector given;
};

/* Adds a line of arguments, which may be NULL, or the files that a test gives to programs. */
bool call_add_arguments(struct call *call, const char *line, struct error *error);
bool call_give(struct call *call, const char *name, struct blob blob, struct error *error);
bool call_give_files(struct call *call, const struct docket *docket, const struct rules *rules,
                     struct error *error);

/* Of any program but a solution. */
struct bounds helper_bounds(const struct docket *docket);

/* Makes ready the call of a checker or an interactor. */
bool call_prepare(struct call *call, const struct actor *actor, const struct question *question,
                  struct error *error);

void call_free(struct call *call);

#define INTERACTOR_OUTPUT FEEDBACK_FOLDER "/output"

/* These fill an attempt that is all zeros.  The decision, unless it is NULL, gets all that was
 * said. */
void call_validator(struct worker *worker, const struct actor *validator, const struct rules *rules,
                    struct blob input, struct attempt *attempt, struct error *error);
void call_checker(struct worker *worker, const struct actor *checker,
                  const struct question *question, struct attempt *attempt,
                  struct decision *decision, struct error *error);

/* Sets the verdict, what was earned and the message. */
void attempt_decide(struct attempt *attempt, const struct actor *actor,
                    const struct decision *decision, struct error *error);

bool run_is_runaway(const struct run *run);

#endif
