/* What each test of a draft is worth to a checker that gives scores. */
#ifndef LUCKYPIPE_CONVERT_TEST_POINTS_H
#define LUCKYPIPE_CONVERT_TEST_POINTS_H

#include "convert/target/exporter.h"

/* In Kattis's format, a checker may decide a test's score alone, within the range of its group.
 * Other judges need a maximum for each test, so this derives one from that range.  Call it before
 * scheme_ignore_programs.  Returns false if some test has no maximum. */
bool test_points_derive(struct draft *draft);

/* Sets `source_points`, `scale` and `is_all_or_nothing` of each case. */
void test_points_describe(struct draft *draft);

#endif
