/* What a command gives the pipeline, and what the pipeline keeps for each source. */
#ifndef LUCKYPIPE_PIPELINE_TASK_H
#define LUCKYPIPE_PIPELINE_TASK_H

#include "dataset/fault.h"
#include "dataset/source.h"
#include "pipeline/reading.h"
#include "problem/parser.h"

enum { PIPELINE_SLOT_BYTES = 256 << 10 };

/* One source on its way through. */
struct task {
    const struct pipeline *pipeline;
    size_t index;
    struct splitter *splitter; /* for the source's scope */
    struct source source;      /* a streamed container's only lane adds to its catalog */
    struct readings readings;
    struct dataset dataset; /* formed, and freed, by `finish` */
    /* Why the source could not be done: the first cause in stream order.  It is written by the
     * thread that starts the task, and then only by those that close its lanes, one at a time. */
    struct error error;
    atomic_bool failed; /* the error is set, and the lanes still under way may stop */
    void *state;        /* the command's; starts as zeros */
};

/* What a command does with the members of one lane, in order.  Lanes are handled at the same time,
 * each with a state of its own that starts as zeros.  Returning false fails the source.  Any
 * function but `begin` may be NULL. */
struct consumer {
    size_t state_bytes;
    size_t record_bytes; /* in each reading */
    bool (*begin)(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error);
    /* The member's own bytes, and the answers to them.  A test that turns out malformed may have
     * had both. */
    bool (*content)(void *state, const char *bytes, size_t length, struct error *error);
    bool (*answers)(void *state, const char *bytes, size_t length, struct error *error);
    /* The reading's problem and fault are set by now.  The tally is NULL unless it was parsed. */
    bool (*end)(void *state, const struct tally *tally, struct error *error);
    /* Called for one lane at a time, in order, even after a failure in mid-member. */
    void (*close)(void *state, struct task *task);
};

struct pipeline {
    void *context;
    size_t sources;
    unsigned threads;
    size_t slot_bytes, piece_bytes; /* the latter of a gzip file; see splitter.h */
    const struct problem *problem;  /* NULL to guess */
    bool ordered;                   /* the consumer sees one lane at a time, in order */
    struct consumer consumer;
    size_t task_state_bytes;

    /* Called for one source at a time, in order.  Initialises task->source, and returns true once
     * it is open.  Otherwise it is not read, with or without an error. */
    bool (*start)(struct task *task);
    /* What to read a file for as it first passes; 0 for nothing.  Called on any thread. */
    unsigned (*uses)(const struct task *task, const struct member *member);
    /* Like start, for every source that was started, but perhaps while another starts.  Unless the
     * error is set, every member then has a reading. */
    void (*finish)(struct task *task);
};

/* For `uses`.  Every command keeps configuration, and parses any file without a role, to learn
 * whether it is a test. */
unsigned task_base_uses(const struct task *task, const struct member *member);

/* Whether to read a member in this role as it passes: its name has the role or hints at it, or
 * there will be no second chance. */
bool task_expects_role(const struct task *task, const struct member *member, enum role role);

/* The rest need the dataset.  This gives the reading of a member's content; NULL if there is no
 * member, or no content. */
const struct reading *task_reading(const struct task *task, const struct member *member);

/* Asks that pipeline_read_wanted read a member's content for these uses, unless it has been. */
void task_want(struct task *task, const struct member *member, unsigned uses);

/* The same, but for these uses alone, whatever it was read for; and as any problem given. */
void task_want_anew(struct task *task, const struct member *member, unsigned uses,
                    const struct problem *problem);

/* Checks a member's name, that its content was read for these uses and, if they include parsing,
 * that it is well-formed. */
bool task_check(const struct task *task, const struct member *member, unsigned uses,
                struct fault *fault);

#endif
