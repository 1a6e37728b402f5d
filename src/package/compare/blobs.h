/* The comparator, for two texts that lie in temporary files. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_BLOBS_H
#define LUCKYPIPE_PACKAGE_COMPARE_BLOBS_H

#include "package/compare/comparator.h"
#include "pipeline/read/stream/blob.h"

/* Compares an output with an answer, and returns the share of the test's points that it earns. That
 * is 1 if it is accepted; otherwise *difference is set.  For `by_line`, see comparator_differs. */
double blobs_compare(struct blob answer, struct blob output, const struct comparison *comparison,
                     bool by_line, struct difference *difference, struct error *error);

/* Whether a comparison can read an answer at all.  Also false after an error. */
bool blob_is_readable(struct blob answer, const struct comparison *comparison, struct error *error);

#endif
