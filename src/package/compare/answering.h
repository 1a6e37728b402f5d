/* Answers one whole test on this thread, outside the pipeline. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_ANSWERING_H
#define LUCKYPIPE_PACKAGE_COMPARE_ANSWERING_H

#include "pipeline/read/stream/sink.h"
#include "pipeline/solve/parser.h"

/* Parses a test, and writes its answers to a sink, unless that has no function.  The stream may be
 * NULL after an error, and is closed.  A malformed test is not an error: the outcome reports it. */
bool answer_stream(struct stream *test, struct parse_options options, struct sink answers,
                   struct outcome *outcome, struct error *error);

/* Like answer_stream, for a test that has been parsed once already, so that a malformed one is an
 * error. */
bool answer_again(struct stream *test, const struct problem *problem, struct sink answers,
                  struct error *error);

#endif
