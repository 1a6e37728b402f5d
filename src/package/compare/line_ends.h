/* Normalizes the line ends of a test, as some judges do before they use it. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_LINE_ENDS_H
#define LUCKYPIPE_PACKAGE_COMPARE_LINE_ENDS_H

#include "package/compare/gap.h"
#include "pipeline/read/stream/sink.h"

/* Copies a stream to a sink, which may have no function, and closes the stream.  Fixes the given
 * irregularities on the way: ODD_CRLF and ODD_LONE_CR become an LF, and ODD_NO_FINAL_LF adds one.
 * Sets *is_changed if anything was fixed. */
bool line_ends_pour(struct stream *stream, unsigned irregularities, struct sink out,
                    bool *is_changed, struct error *error);

#endif
