#include "engine/fetch.h"

#include "base/file.h"
#include "package/compare/answering.h"
#include "package/compare/blobs.h"
#include "pipeline/read/container/reader.h"

#include <assert.h>
#include <stdlib.h>

struct held {
    struct spooled text;
    enum { HELD_NOT, HELD_WANTED, HELD } state;
    bool is_written;
};

/* NULL if the member has no content, and after an error. */
static struct held *held_of(const struct job *job, const struct member *member)
{
    const struct member *content = dataset_content(job->dataset, member);
    return content && job->fetched.held ? &job->fetched.held[content->id] : NULL;
}

static bool make_room(struct job *job)
{
    if (!job->fetched.held)
        job->fetched.held = calloc(job->task->source.scope.members, sizeof(struct held));
    return job->fetched.held || error_memory(job->error);
}

void fetch_want(struct job *job, const struct member *member)
{
    struct held *held = member && make_room(job) ? held_of(job, member) : NULL;
    if (held && held->state == HELD_NOT)
        held->state = HELD_WANTED;
}

static bool is_wanted(const void *context, const struct member *member)
{
    return ((const struct job *)context)->fetched.held[member->id].state == HELD_WANTED;
}

static bool hold(struct job *job, struct reader *reader)
{
    struct held *held = &job->fetched.held[reader->member->id];
    char bytes[64 << 10];
    ssize_t got;
    while ((got = reader_read(reader, bytes, sizeof bytes, job->error)) > 0)
        if (!spool_add(&job->spool, &held->text, bytes, (size_t)got, job->error))
            return false;
    held->state = HELD;
    return got == 0;
}

/* An archive that is wanted whole, and for a member of it too, takes a pass for each. */
bool fetch_all(struct job *job)
{
    struct reader reader;
    bool ok = !error_is_set(job->error);
    while (ok && job->fetched.held &&
           reader_start_again(&reader, job->task->source.root,
                              (struct member_filter){is_wanted, job})) {
        size_t fetched = 0;
        while (reader_next(&reader, job->error) && reader.member && hold(job, &reader))
            fetched++;
        reader_close(&reader);
        if (fetched == 0)
            error_set(job->error, SOURCE_CHANGED);
        ok = !error_is_set(job->error);
    }
    return ok;
}

struct spooled fetch_text(const struct job *job, const struct member *member)
{
    const struct held *held = held_of(job, member);
    assert(held->state == HELD);
    return held->text;
}

struct stream *fetch_open(struct job *job, const struct member *member)
{
    return spool_open(&job->spool, fetch_text(job, member), job->error);
}

bool fetch_repeat(struct job *job, const struct member *member)
{
    struct held *held = held_of(job, member);
    *(held->is_written ? &job->fetched.repeated_bytes : &job->fetched.distinct_bytes) +=
        held->text.length;
    held->is_written = true;
    return links_admit_copies(job->fetched.distinct_bytes, job->fetched.repeated_bytes, job->error);
}

bool fetch_answers(struct job *job, const struct member *input, const struct problem *problem,
                   struct spooled *answers)
{
    struct spooling spooling = {.spool = &job->spool};
    bool ok = answer_again(fetch_open(job, input), problem, spool_sink(&spooling), job->error);
    *answers = spooling.text;
    return ok;
}

bool fetch_accepts_itself(struct job *job, struct spooled answer,
                          const struct comparison *comparison)
{
    if (comparison->tokens == TOKENS_ANY)
        return true;
    int copy = stream_to_temporary(spool_open(&job->spool, answer, job->error), job->error);
    bool is_read = copy >= 0 && blob_is_readable(blob_of_file(copy), comparison, job->error);
    file_close(&copy);
    return is_read;
}
