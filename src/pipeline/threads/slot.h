/* What the three stages hand to each other: packer.c fills a slot, worker.c answers it, and
 * collector.c drains it.  Thousands of tiny tests share slots and a huge one spans them; a slot is
 * cut wherever it is full, even within a token. */
#ifndef LUCKYPIPE_PIPELINE_THREADS_SLOT_H
#define LUCKYPIPE_PIPELINE_THREADS_SLOT_H

#include "base/cancel.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/threads/task.h"

enum { SLOT_PIECES = 256 };

/* A test that spans several slots. */
struct long_test {
    /* Owned by the packer while it reads the header.  The collector owns it from the first piece
     * that goes past the header, or is the last. */
    struct parser parser;
    /* Immutable once the header is read; workers start from it. */
    struct parser after_header;
    /* Set by the packer or the collector.  Workers then skip the rest of the test. */
    atomic_bool is_malformed;
};

/* The bytes of one member within one slot. */
struct piece {
    /* Set by the packer. */
    const struct member *member;
    struct reading *reading;
    unsigned uses;
    struct parse_options parse;
    struct long_test *test; /* NULL for a test that is all here, and for what is not parsed */
    const char *text;
    size_t length;
    size_t header_length; /* of a long test: what the packer has parsed itself */
    bool first, last;
    bool cut_short; /* it is the last because the lane failed */

    /* Set by the worker, which answers the bytes from `from` to `to`. */
    size_t from, to;
    const char *answers;
    size_t answers_length;
    struct outcome outcome;
};

struct slot_content {
    size_t count;
    struct piece pieces[SLOT_PIECES];
    /* pipeline.slot_bytes of text, then PARSER_ROOM of that for answers.  Pages that are never
     * touched cost nothing. */
    _Alignas(max_align_t) char bytes[];
};

/* One lane of the ring: some members of one source, in order. */
struct lane {
    const struct pipeline *pipeline;
    struct task *task;
    bool is_readable; /* otherwise the lane exists only so that the task is finished in its turn */
    bool is_further_pass;
    bool ends_task;
    /* Set by the collector.  All three stages poll it, so it has a cache line of its own. */
    atomic_bool collect_failed;
    char apart[64];

    /* Owned by the packer. */
    struct reader reader;
    struct reading *reading;    /* while a member is only partly packed */
    struct parse_options parse; /* for that member */
    struct long_test *test;
    struct error read_error;

    /* Owned by the collector. */
    struct blob_writer kept; /* of the current member */
    struct error collect_error;
    _Alignas(max_align_t) char consumer_state[];
};

/* True once nothing more is wanted from the lane. */
static inline bool lane_is_stopped(struct lane *lane)
{
    return lane->collect_failed || lane->task->failed || cancel_requested();
}

/* Returns what a member is to be read for in this lane, as USE_ bits. */
static inline unsigned lane_uses(const struct lane *lane, const struct member *member)
{
    if (!lane->is_further_pass)
        return lane->pipeline->uses(lane->task, member);
    return reading_of(&lane->task->readings, member)->wanted;
}

/* The ring's `fill` step: reads the lane's next bytes into a slot.  Returns false after the last.
 */
bool packer_fill(void *payload, void *slot);

/* The ring's `work` step: parses and answers the pieces of a slot. */
void worker_answer(void *payload, void *slot);

/* The ring's `drain` step: passes a slot's pieces and answers to the consumer, in order. */
void collector_drain(void *payload, void *slot);

#endif
