/* Answers one whole test on this thread, outside the pipeline. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_ANSWERING_H
#define LUCKYPIPE_PACKAGE_COMPARE_ANSWERING_H

#include "pipeline/read/stream/sink.h"
#include "pipeline/solve/parser.h"

/* The stream may be NULL after an error, and is closed.  A sink without a function gets no answers.
 * A malformed test is no error: the outcome says so. */
bool answer_stream(struct stream *test, struct parse_options options, struct sink answers,
                   struct outcome *outcome, struct error *error);

/* For a test that has been accepted once, so that a fault is an error. */
bool answer_again(struct stream *test, const struct problem *problem, struct sink answers,
                  struct error *error);

#endif
