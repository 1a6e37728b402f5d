/* What a program is run with, and the result of the run. */
#ifndef LUCKYPIPE_RUN_REQUEST_H
#define LUCKYPIPE_RUN_REQUEST_H

#include "run/build/sources.h"
#include "run/sandbox/messages.h"

struct request {
    struct bounds bounds; /* the given files do not count against folder_bytes */
    double
        judged_seconds; /* the time limit that it is judged by afterwards, if that differs; or 0 */
    const struct strings *arguments; /* or NULL */
    const char *binary_name; /* the argv[0] of a program that is compiled to a binary; or NULL */
    struct blob input;
    const struct source_file *given; /* in its folder; a name that ends in a slash is a folder */
    size_t given_count;
    const char *wanted; /* a file or folder to take from its folder afterwards, as for
                           file_bundle_add_tree; or NULL */
    enum { ERRORS_LAST_LINE, ERRORS_KEPT, ERRORS_IN_OUTPUT } errors;
    bool is_unbuffered;
    bool passes_end_of_file;   /* for an interactor; see struct protocol */
    struct run_counts *counts; /* where the run is counted; or NULL */
};

/* The blobs last until run_free. */
struct run {
    struct bounds bounds;
    struct exit_info exit_info;
    struct blob output, errors, product; /* `product` is a file bundle */
    int files[ORDER_FILES];
};

#endif
