/* Turns sources into the ring's lanes, and finishes each when its last part is closed. */
#include "base/cancel.h"
#include "pipeline/ring.h"
#include "pipeline/slot.h"

#include <stdlib.h>

/* Only the thread that opens a lane touches this. */
struct opener {
    const struct pipeline *pipeline;
    struct error *error;
    size_t next_source;
    struct part *next_part; /* of a source that has more parts to come */
    size_t next_member;
};

bool part_is_stopped(struct part *part)
{
    return part->collect_failed || part->run->failed || cancel_requested();
}

static struct part *new_part(const struct pipeline *pipeline, struct run *run)
{
    struct part *part = calloc(1, sizeof *part + pipeline->consumer->state_bytes);
    if (part) {
        part->pipeline = pipeline;
        part->run = run;
    }
    return part;
}

static struct part *start_source(struct opener *opener)
{
    const struct pipeline *pipeline = opener->pipeline;
    if (opener->next_source == pipeline->sources || cancel_requested())
        return NULL;
    struct run *run = calloc(1, sizeof *run);
    void *state = run ? calloc(1, pipeline->run_state_bytes) : NULL;
    struct part *part = state ? new_part(pipeline, run) : NULL;
    if (!part) {
        free(state);
        free(run);
        error_memory(opener->error);
        return NULL;
    }
    run->index = opener->next_source++;
    run->state = state;
    part->readable = pipeline->start(pipeline->context, run);
    opener->next_member = 0;
    return part;
}

/* The part after this one is allocated now, so that if it cannot be, this one can end the run. */
static void *open_part(void *context)
{
    struct opener *opener = context;
    struct part *part = opener->next_part ? opener->next_part : start_source(opener);
    opener->next_part = NULL;
    if (!part)
        return NULL;
    if (part->readable)
        opener->next_member = reader_start(&part->reader, &part->run->source, opener->next_member);
    if (opener->next_member > 0 && !part_is_stopped(part)) {
        opener->next_part = new_part(opener->pipeline, part->run);
        if (opener->next_part)
            opener->next_part->readable = true;
        else
            part->readable = error_memory(&part->read_error);
    }
    part->ends_run = !opener->next_part;
    return part;
}

static void finish_run(const struct pipeline *pipeline, struct run *run)
{
    if (cancel_check(&run->error) && !error_is_set(&run->error))
        catalog_settle_links(&run->source.catalog, &run->error);
    pipeline->finish(pipeline->context, run);
    source_close(&run->source);
    free(run->state);
    free(run);
}

static void close_part(void *lane)
{
    struct part *part = lane;
    struct run *run = part->run;
    /* The collector follows the packer, so its error comes earlier in the stream. */
    const struct error *error = part->collect_failed ? &part->collect_error : &part->read_error;
    if (error_is_set(error)) {
        error_set(&run->error, "%s", error->text);
        run->failed = true;
    }
    if (part->pipeline->consumer->retire)
        part->pipeline->consumer->retire(part->consumer_state, run);
    if (part->ends_run)
        finish_run(part->pipeline, run);
    free(part);
}

bool pipeline_run(const struct pipeline *pipeline, struct error *error)
{
    struct opener opener = {.pipeline = pipeline, .error = error};
    struct ring_steps steps = {
        .context = &opener,
        .slot_bytes =
            sizeof(struct slot_content) + pipeline->slot_bytes + PARSER_ROOM(pipeline->slot_bytes),
        .ordered = pipeline->ordered,
        .open = open_part,
        .fill = packer_fill,
        .work = worker_answer,
        .drain = collector_drain,
        .close = close_part,
    };
    return ring_run(&steps, pipeline->threads, error) && !error_is_set(error);
}
