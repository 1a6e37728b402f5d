/* What the three stages hand to each other: packer.c fills a slot, worker.c answers it, and
 * collector.c drains it.  Thousands of tiny tests share slots and a huge one spans them; a slot is
 * cut wherever it is full, even within a token. */
#ifndef LUCKYPIPE_PIPELINE_SLOT_H
#define LUCKYPIPE_PIPELINE_SLOT_H

#include "container/reader.h"
#include "pipeline/pipeline.h"

enum { SLOT_PIECES = 256 };

/* A test that spans slots. */
struct long_test {
    /* The packer's while it reads the header, and the collector's from the first piece that has
     * anything more, or is the last. */
    struct parser parser;
    /* Immutable once the header is read; workers start from it. */
    struct parser after_header;
    /* The outcome is settled, so the rest need not be answered. */
    atomic_bool hopeless;
};

/* The bytes of one member within one slot. */
struct piece {
    /* Set by the packer. */
    struct member *member;
    struct long_test *test; /* NULL for a test that is all here, and for an archived answer */
    const char *text;
    size_t length;
    size_t header_length; /* of a long test: what the packer has parsed itself */
    bool first, last;
    bool cut_short; /* last, because the part failed */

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

/* A part of a source: one lane of the ring. */
struct part {
    const struct pipeline *pipeline;
    struct run *run;
    bool readable; /* otherwise the part only carries the run to its finish */
    bool ends_run;

    /* The packer's. */
    struct reader reader;
    bool in_member;
    struct long_test *test;
    struct error read_error;

    /* The collector's. */
    struct error collect_error;
    atomic_bool collect_failed;
    _Alignas(max_align_t) char consumer_state[];
};

/* True once nothing more is wanted from the part. */
bool part_is_stopped(struct part *part);

bool packer_fill(void *lane, void *slot);
void worker_answer(void *lane, void *slot);
void collector_drain(void *lane, void *slot);

#endif
