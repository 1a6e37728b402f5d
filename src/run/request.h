/* What a program is run with, and what comes of it. */
#ifndef LUCKYPIPE_RUN_REQUEST_H
#define LUCKYPIPE_RUN_REQUEST_H

#include "run/build/sources.h"
#include "run/sandbox/messages.h"

struct request {
    struct bounds bounds;  /* its folder gets room for the given files on top */
    double judged_seconds; /* the limit that it is held to afterwards, if that is another; or 0 */
    const struct strings *arguments; /* or NULL */
    struct blob input;
    const struct source_file *given; /* in its folder; a name that ends in a slash is a folder */
    size_t given_count;
    const char *wanted; /* from its folder afterwards, as for file_bundle_add_tree; or NULL */
    enum { ERRORS_LAST_LINE, ERRORS_KEPT, ERRORS_IN_OUTPUT } errors;
    bool is_unbuffered;
    struct run_counts *counts; /* where the run is counted; or NULL */
};

/* The blobs last until run_free. */
struct run {
    struct bounds bounds;
    struct exit_info exit_info;
    struct blob output, errors, product; /* the last is a parcel */
    int files[ORDER_FILES];
};

#endif
