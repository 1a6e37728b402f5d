/* What must hold for any bytes at all.  The unit tests try these on seeded input and the fuzzers on
 * their own.  Each returns NULL, or the property that was broken. */
#ifndef LUCKYPIPE_TESTS_PROPERTIES_H
#define LUCKYPIPE_TESTS_PROPERTIES_H

#include "package/compare/comparison.h"
#include "pipeline/solve/parser.h"

/* Every kernel, fed pieces of `step` bytes, gives what the scalar one gives byte by byte. */
const char *property_of_test_text(const char *text, size_t length, struct parse_options options,
                                  size_t step);

/* A form is accepted exactly when the comparator finds no difference.  Says which it was in
 * `accepted`. */
const char *property_of_answer(const char *right, const char *text, size_t length,
                               const struct comparison *comparison, size_t step, bool *accepted);

/* An input's answers pair with it, and a safe name stays safe. */
const char *property_of_name(const char *name);

#endif
