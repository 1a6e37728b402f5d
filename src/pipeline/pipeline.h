/* Takes sources through reading, parsing and answering, and hands the results to a command. */
#ifndef LUCKYPIPE_PIPELINE_PIPELINE_H
#define LUCKYPIPE_PIPELINE_PIPELINE_H

#include "dataset/source.h"
#include "problem/parser.h"

enum { PIPELINE_SLOT_BYTES = 256 << 10 };

/* One source on its way through.  Its error is written by the thread that starts it, and then only
 * by those that close its parts, one at a time.  The parts share the rest without changing it,
 * except that a tar's only part adds to the catalog. */
struct run {
    size_t index;
    struct source source;
    struct error error; /* why the source could not be done: the first cause in stream order */
    atomic_bool failed; /* the error is set, and the parts still under way may stop */
    void *state;        /* the command's; starts as zeros */
};

/* What a command does with the members of one part of a source, in order.  Parts are handled at
 * the same time, each with a state of its own that starts as zeros.  Returning false fails the
 * source.  Any function may be NULL. */
struct consumer {
    size_t state_bytes;
    bool (*begin)(void *state, struct run *run, struct member *member, struct error *error);
    /* The member's own bytes, and the answers to them.  Without the second, no answer is
     * written out.  A test that turns out malformed may have had both. */
    bool (*content)(void *state, const char *bytes, size_t length, struct error *error);
    bool (*answers)(void *state, const char *bytes, size_t length, struct error *error);
    /* The member's problem and fault are set by now.  An archived answer has no tally. */
    bool (*end)(void *state, struct member *member, const struct tally *tally, struct error *error);
    /* Called for one part at a time, in order, even after a failure in mid-member. */
    void (*retire)(void *state, struct run *run);
};

struct pipeline {
    void *context;
    size_t sources;
    unsigned threads;
    size_t slot_bytes;
    struct parse_options parse;
    bool ordered; /* the consumer sees one part at a time, in order */
    const struct consumer *consumer;
    size_t run_state_bytes;

    /* Called for one source at a time, in order.  Initialises run->source, and returns true once
     * it is open.  Otherwise it is not read, with or without an error. */
    bool (*start)(void *context, struct run *run);
    /* Likewise, for every source that was started, but perhaps while another starts. */
    void (*finish)(void *context, struct run *run);
};

/* Returns false if the pipeline itself broke down.  Failed sources are the command's to count. */
bool pipeline_run(const struct pipeline *pipeline, struct error *error);

#endif
