/* Turns sources into the ring's lanes, and finishes each when its last lane is closed. */
#include "pipeline/threads/pipeline.h"

#include "base/cancel.h"
#include "pipeline/read/stream/split/splitter.h"
#include "pipeline/solve/kernels/kernel.h"
#include "pipeline/threads/ring.h"
#include "pipeline/threads/slot.h"

#include <stdlib.h>

/* Only the thread that opens a lane changes this. */
struct opener {
    const struct pipeline *pipeline;
    struct splitter *splitter;
    struct hash_queue *hash_queue; /* NULL if the collector hashes each file itself */
    size_t next_source;
    struct lane *next_lane; /* of a source that has more to come */
    size_t next_member;
};

static size_t bytes_of_slot(const struct pipeline *pipeline)
{
    return sizeof(struct slot_content) + pipeline->slot_bytes + PARSER_ROOM(pipeline->slot_bytes);
}

static struct lane *new_lane(const struct pipeline *pipeline, struct task *task)
{
    struct lane *lane = xcalloc(1, sizeof *lane + pipeline->consumer.state_bytes);
    lane->pipeline = pipeline;
    lane->task = task;
    return lane;
}

static bool is_wanted(const void *context, const struct member *member)
{
    return lane_uses(context, member) != 0;
}

static struct lane *start_source(struct opener *opener)
{
    const struct pipeline *pipeline = opener->pipeline;
    if (opener->next_source == pipeline->sources || cancel_requested())
        return NULL;
    struct task *task = xcalloc(1, sizeof *task);
    struct lane *lane = new_lane(pipeline, task);
    task->pipeline = pipeline;
    task->index = opener->next_source++;
    task->splitter = opener->splitter;
    task->hashes.queue = opener->hash_queue;
    task->state = xcalloc(1, pipeline->task_state_bytes);
    readings_init(&task->readings, pipeline->consumer.record_bytes);
    lane->is_readable = pipeline->start(task);
    opener->next_member = 0;
    return lane;
}

static void *open_lane(void *context)
{
    struct opener *opener = context;
    struct lane *lane = opener->next_lane ? opener->next_lane : start_source(opener);
    opener->next_lane = NULL;
    if (!lane)
        return NULL;
    if (lane->is_readable)
        opener->next_member =
            reader_start(&lane->reader, lane->task->source.root, opener->next_member,
                         (struct member_filter){is_wanted, lane});
    if (opener->next_member > 0 && !lane_is_stopped(lane)) {
        opener->next_lane = new_lane(opener->pipeline, lane->task);
        opener->next_lane->is_readable = true;
    }
    lane->ends_task = !opener->next_lane;
    return lane;
}

void pipeline_free_task(struct task *task)
{
    readings_free(&task->readings, task->members_read);
    source_close(&task->source);
    free(task->state);
    free(task);
}

static void finish_task(struct task *task)
{
    hash_group_wait(&task->hashes);
    task->members_read = task->source.scope.members;
    if (cancel_check(&task->error))
        readings_reserve(&task->readings, task->members_read);
    task->pipeline->finish(task);
}

static void close_lane(void *payload)
{
    struct lane *lane = payload;
    struct task *task = lane->task;
    /* The collector follows the packer, so its error comes earlier in the stream. */
    const struct error *error = lane->collect_failed ? &lane->collect_error : &lane->read_error;
    if (error_is_set(error)) {
        error_copy(&task->error, error);
        task->failed = true;
    }
    if (lane->pipeline->consumer.close)
        lane->pipeline->consumer.close(lane->consumer_state, task);
    if (lane->ends_task)
        finish_task(task);
    free(lane);
}

static bool assist(void *context)
{
    const struct opener *opener = context;
    return hash_queue_assist(opener->hash_queue) || splitter_assist(opener->splitter);
}

void pipeline_run(const struct pipeline *pipeline)
{
    struct opener opener = {.pipeline = pipeline,
                            .splitter = splitter_new(pipeline->threads, pipeline->piece_bytes)};
    /* Copying into the queue pays if vectors hash faster than OpenSSL, or if threads are idle. */
    bool uses_lanes = !sha256_is_fast() && kernel != &kernel_scalar;
    if (uses_lanes || pipeline->threads > 2)
        opener.hash_queue = hash_queue_new(HASH_QUEUE_BYTES, uses_lanes);
    struct ring_steps steps = {
        .context = &opener,
        .slot_bytes = bytes_of_slot(pipeline),
        .ordered = pipeline->ordered,
        .open = open_lane,
        .fill = packer_fill,
        .work = worker_answer,
        .drain = collector_drain,
        .close = close_lane,
        .assist = assist,
    };
    ring_run(&steps, pipeline->threads);
    pipeline->end(pipeline->context);
    splitter_free(opener.splitter);
    hash_queue_free(opener.hash_queue);
}

struct rereader {
    struct task *task;
    size_t next_member;
    bool is_done;
};

static void *open_further_lane(void *context)
{
    struct rereader *self = context;
    struct task *task = self->task;
    if (self->is_done || task->failed)
        return NULL;
    struct lane *lane = new_lane(task->pipeline, task);
    lane->is_readable = lane->is_further_pass = true;
    self->next_member = reader_start_part_again(&lane->reader, task->source.root, self->next_member,
                                                (struct member_filter){is_wanted, lane});
    self->is_done = self->next_member == 0;
    return lane;
}

static bool is_wanted_again(const void *task, const struct member *member)
{
    return reading_of(&((const struct task *)task)->readings, member)->wanted != 0;
}

static bool assist_further_pass(void *context)
{
    return hash_queue_assist(((const struct rereader *)context)->task->hashes.queue);
}

/* For a small amount of work, allocating a ring's slots would cost more than the work. */
static void run_in_turn(const struct ring_steps *steps)
{
    void *slot = xcalloc(1, steps->slot_bytes);
    for (void *lane; (lane = steps->open(steps->context)); steps->close(lane)) {
        for (bool more = true; more;) {
            more = steps->fill(lane, slot);
            steps->work(lane, slot);
            steps->drain(lane, slot);
        }
    }
    free(slot);
}

bool pipeline_read_wanted(struct task *task)
{
    const struct pipeline *pipeline = task->pipeline;
    uint64_t bytes =
        task->source.root->can_reread
            ? reader_wanted_bytes(task->source.root, (struct member_filter){is_wanted_again, task})
            : 0;
    struct rereader rereader = {.task = task, .is_done = bytes == 0};
    struct ring_steps steps = {
        .context = &rereader,
        .slot_bytes = bytes_of_slot(pipeline),
        .ordered = pipeline->ordered,
        .open = open_further_lane,
        .fill = packer_fill,
        .work = worker_answer,
        .drain = collector_drain,
        .close = close_lane,
        .assist = assist_further_pass,
    };
    if (pipeline->threads > 1 && bytes > 8 * pipeline->slot_bytes)
        ring_run(&steps, pipeline->threads);
    else if (bytes > 0)
        run_in_turn(&steps);
    hash_group_wait(&task->hashes);
    return cancel_check(&task->error) && !error_is_set(&task->error);
}
