/* What some judges do to the line ends of a test before they use it. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_LINE_ENDS_H
#define LUCKYPIPE_PACKAGE_COMPARE_LINE_ENDS_H

#include "package/compare/gap.h"
#include "pipeline/read/stream/sink.h"

/* Writes all of a stream, which is closed, without those of these oddities that are given: ODD_CRLF
 * and ODD_LONE_CR, which become an LF, and ODD_NO_FINAL_LF.  Sets *is_changed if there was any. The
 * sink may have no function. */
bool line_ends_pour(struct stream *stream, unsigned irregularities, struct sink out,
                    bool *is_changed, struct error *error);

#endif
