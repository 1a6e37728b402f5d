/* What a command gives the pipeline, and what the pipeline keeps for each source. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_TASK_H
#define LUCKYPIPE_PIPELINE_THREADS_TASK_H

#include "pipeline/read/container/member.h"
#include "pipeline/read/source.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/solve/parser.h"
#include "pipeline/solve/problem.h"
#include "pipeline/threads/hash_queue.h"

#include <pthread.h>

/* What reading each member gave.  A stream is read once, before it is known which members form
 * tests.  So each member is reduced to a small record here, and the tests are checked from those.
 */

/* What a member is read for.  A command may add bits of its own, from USE_OWN up. */
enum {
    USE_PARSE = 1 << 0,   /* as a test */
    USE_ANSWERS = 1 << 1, /* and write out the answers */
    USE_STRICT = 1 << 2,  /* by the statement's bounds and layout */
    USE_PROBLEM = 1 << 3, /* as the reading's problem, not by a guess */
    USE_CONTENT = 1 << 4, /* pass on all its bytes, even if it is a malformed test */
    USE_KEEP = 1 << 5,    /* keep its bytes among the source's texts */
    USE_OWN = 1 << 6,
};

struct parse_fault {
    uint64_t line;
    char message[];
};

/* While its member is in the pipeline, the packer sets `uses`, `wanted` and `placeholder`, and the
 * collector sets the other fields. */
struct reading {
    struct parse_fault *fault; /* NULL unless it was parsed and is malformed */
    uint16_t uses;             /* 0 if it has not been read */
    uint16_t wanted;           /* what a second pass is to read it for */
    uint16_t kept;             /* the uses whose results a second pass leaves as they are */
    uint8_t problem_number;    /* see reading_problem */
    uint8_t placeholder;       /* enum placeholder */
    bool has_items;            /* a query or a round */
    bool is_reduced_apart;     /* see reduced_of */
    uint64_t record[];         /* the command's; starts as zeros */
};

/* Chunk k holds READINGS_FIRST_CHUNK << k readings, so none ever moves. */
enum { READINGS_FIRST_CHUNK = 16, READINGS_CHUNKS = 20 };

struct readings {
    size_t record_bytes;
    pthread_mutex_t lock; /* guards the making of chunks */
    _Atomic(char *) chunks[READINGS_CHUNKS];
};

/* Prepares an empty set of readings, each with a record of `record_bytes`. */
void readings_init(struct readings *readings, size_t record_bytes);

/* Makes room for ids up to this one.  Safe to call from any thread. */
void readings_reserve(struct readings *readings, uint32_t id);

/* Returns a member's reading.  Room for it must have been reserved. */
struct reading *reading_of(const struct readings *readings, const struct member *member);

/* Frees the readings.  `count` is the source's number of members. */
void readings_free(struct readings *readings, uint32_t count);

/* Returns the problem that a member was parsed as; NULL if it was not, or failed before a guess. */
static inline const struct problem *reading_problem(const struct reading *reading)
{
    return reading->problem_number > 0 ? problems[reading->problem_number - 1] : NULL;
}

enum { PIPELINE_SLOT_BYTES = 256 << 10 };

/* One source on its way through the pipeline. */
struct task {
    const struct pipeline *pipeline;
    size_t index;
    struct splitter *splitter; /* for the source's scope */
    struct hash_group hashes;  /* for consumers; its digests are complete at the end of each pass */
    struct source source;      /* a streamed container's only lane adds to its catalog */
    uint32_t members_read;     /* those added later have no reading */
    struct readings readings;
    struct dataset *dataset; /* the engine's; the pipeline never looks into it */
    /* Why the source failed: the first cause in stream order.  It is written by the thread that
     * starts the task, and then only by those that close its lanes, one at a time. */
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
    size_t slot_bytes, piece_bytes; /* piece_bytes is for gzip files; see splitter.h */
    const struct problem *problem;  /* NULL to guess */
    bool ordered;                   /* the consumer sees one lane at a time, in order */
    struct consumer consumer;
    size_t task_state_bytes;

    /* Called for one source at a time, in order.  Initialises task->source, and returns true once
     * it is open.  Otherwise it is not read, with or without an error. */
    bool (*start)(struct task *task);
    /* Says what to read a file for on the first pass; 0 for nothing.  Called on any thread. */
    unsigned (*uses)(const struct task *task, const struct member *member);
    /* Called for one source at a time, in order, for every source that was started.  Another source
     * may be starting meanwhile.  Unless the error is set, every member has a reading.  The callee
     * owns the task from then on, and frees it with pipeline_free_task. */
    void (*finish)(struct task *task);
    /* Called with `context` after the last `finish`.  Every task must have been freed when it
     * returns. */
    void (*end)(void *context);
};

/* Returns the uses that every command has: it keeps configuration, and parses any file without a
 * role, to learn whether it is a test. */
unsigned task_base_uses(const struct task *task, const struct member *member);

/* Whether to read a member in this role on the first pass: its name has the role or hints at it, or
 * the source cannot be read twice. */
bool task_expects_role(const struct task *task, const struct member *member, enum role role);

#endif
