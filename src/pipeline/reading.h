/* What reading each member gave.  A stream passes once, before the part that a member plays is
 * known, so each is reduced to a small record here and the tests are judged from those. */
#ifndef LUCKYPIPE_PIPELINE_READING_H
#define LUCKYPIPE_PIPELINE_READING_H

#include "container/member.h"
#include "problem/problem.h"
#include "stream/disguise.h"

#include <pthread.h>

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

/* While its member is in the pipeline, the packer sets `uses`, `wanted` and `disguise`, and the
 * collector all else. */
struct reading {
    struct parse_fault *fault; /* NULL unless it was parsed and is malformed */
    uint16_t uses;             /* 0 if it has not been read */
    uint16_t wanted;           /* what a further pass is to read it for */
    uint8_t problem_number;    /* see reading_problem */
    uint8_t disguise;          /* enum disguise */
    bool has_items;            /* a query or a round */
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
bool readings_reserve(struct readings *readings, uint32_t id);

/* There must be room for the member. */
struct reading *reading_of(const struct readings *readings, const struct member *member);

/* `count` is the source's number of members. */
void readings_free(struct readings *readings, uint32_t count);

/* What it was parsed as; NULL if it was not, or failed before a guess. */
static inline const struct problem *reading_problem(const struct reading *reading)
{
    return reading->problem_number > 0 ? problems[reading->problem_number - 1] : NULL;
}

#endif
