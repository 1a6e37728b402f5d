/* Inflates one piece of input after another, through all the members of a gzip file.
 *
 * Once a piece is used up, all its output has been written.  The state at that point depends on the
 * stream alone, and not on the sizes in which its bytes were requested. */
#ifndef LUCKYPIPE_PIPELINE_READ_STREAM_INFLATING_H
#define LUCKYPIPE_PIPELINE_READ_STREAM_INFLATING_H

#include "pipeline/read/stream/inflater.h"

struct inflating {
    struct inflater *inflater;
    enum inflate_format format;
    enum { IN_MEMBER, AFTER_MEMBER, IN_PADDING } phase;
    struct inflate_window window;
};

enum inflating_stop {
    INFLATING_FULL, /* there is no more room */
    INFLATING_USED_UP,
    INFLATING_END, /* of a raw stream */
    INFLATING_CORRUPT,
    INFLATING_GARBAGE, /* after the last member */
    INFLATING_NO_MEMORY,
};

/* Inflates until the window's input or room runs out, or the stream ends, and says which. */
enum inflating_stop inflating_advance(struct inflating *inflating);

#endif
