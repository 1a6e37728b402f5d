/* What a command gives the pipeline, and what the pipeline keeps for each source. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_TASK_H
#define LUCKYPIPE_PIPELINE_THREADS_TASK_H

#include "pipeline/read/container/member.h"
#include "pipeline/read/source.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/solve/parser.h"
#include "pipeline/solve/problem.h"

#include <pthread.h>

/* What reading each member gave.  A stream passes once, before the part that a member plays is
 * known, so each is reduced to a small record here and the tests are judged from those. */

/* What a member is read for.  A command may add bits of its own, from USE_OWN up. */
enum {
    USE_PARSE = 1 << 0,   /* as a test */
    USE_ANSWERS = 1 << 1, /* and write out the answers */
    USE_STRICT = 1 << 2,  /* by the statement's bounds and layout */
    USE_PROBLEM = 1 << 3, /* as the reading's problem, not by a guess */
    USE_CONTENT = 1 << 4, /* all its bytes, even if it is a malformed test */
    USE_KEEP = 1 << 5,    /* among the source's texts */
    USE_OWN = 1 << 6,
};

struct parse_fault {
    uint64_t line;
    char message[];
};

/* While its member is in the pipeline, the packer sets `uses`, `wanted` and `placeholder`, and the
 * collector all else. */
struct reading {
    struct parse_fault *fault; /* NULL unless it was parsed and is malformed */
    uint16_t uses;             /* 0 if it has not been read */
    uint16_t wanted;           /* what a further pass is to read it for */
    uint16_t kept;             /* of its uses, those that such a pass leaves as they are */
    uint8_t problem_number;    /* see reading_problem */
    uint8_t placeholder;       /* enum disguise */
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

void readings_init(struct readings *readings, size_t record_bytes);

/* Makes room for ids up to this one.  Safe to call from any thread.  False if memory runs out. */
void readings_reserve(struct readings *readings, uint32_t id);

/* There must be room for the member. */
struct reading *reading_of(const struct readings *readings, const struct member *member);

/* `count` is the source's number of members. */
void readings_free(struct readings *readings, uint32_t count);

/* What it was parsed as; NULL if it was not, or failed before a guess. */
static inline const struct problem *reading_problem(const struct reading *reading)
{
    return reading->problem_number > 0 ? problems[reading->problem_number - 1] : NULL;
}

enum { PIPELINE_SLOT_BYTES = 256 << 10 };

/* One source on its way through. */
struct task {
    const struct pipeline *pipeline;
    size_t index;
    struct splitter *splitter; /* for the source's scope */
    struct source source;      /* a streamed container's only lane adds to its catalog */
    uint32_t members_read;     /* those added later have no reading */
    struct readings readings;
    struct dataset *dataset; /* the engine's; the pipeline never looks into it */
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
     * error is set, every member then has a reading.  The callee owns the task from then on, and
     * frees it with pipeline_free_task. */
    void (*finish)(struct task *task);
    /* Called with `context` after the last `finish`.  Every task must have been freed when it
     * returns. */
    void (*end)(void *context);
};

/* For `uses`.  Every command keeps configuration, and parses any file without a role, to learn
 * whether it is a test. */
unsigned task_base_uses(const struct task *task, const struct member *member);

/* Whether to read a member in this role as it passes: its name has the role or hints at it, or
 * there will be no second chance. */
bool task_expects_role(const struct task *task, const struct member *member, enum role role);

#endif
