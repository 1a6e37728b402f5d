#include "pipeline/threads/hash_queue.h"

#include "base/array.h"
#include "base/memory.h"
#include "pipeline/solve/kernels/kernel.h"

#include <assert.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

enum { CHUNK_BYTES = 32 << 10 };

_Static_assert(CHUNK_BYTES % HASH_BLOCK == 0 && HASH_DIRECT_BYTES % HASH_BLOCK == 0,
               "a queued file is cut only between blocks");

/* Some bytes of a file.  Only a file's last chunk is not full. */
struct chunk {
    struct chunk *next; /* of its file, or in the free list */
    size_t hashed, length;
    uint8_t bytes[CHUNK_BYTES];
};

/* One file in the queue.  The lock guards all but `hash` and `filling`. */
struct hash_job {
    struct hash_job *next; /* in the order of arrival */
    struct hash_group *group;
    struct digest *digest;      /* NULL until the file has ended */
    struct chunk *first, *last; /* that wait to be hashed */
    bool is_busy;               /* a thread is hashing `first`, and owns that and `hash` */
    struct sha256 hash;
    struct chunk *filling; /* owned by the thread that adds to the file; NULL once that has ended */
};

/* The lock guards every field that changes. */
struct hash_queue {
    size_t lanes; /* the most files in a round */
    pthread_mutex_t lock;
    pthread_cond_t progress; /* some thread has finished a round */
    struct hash_job *jobs;
    size_t busy_threads;
    struct chunk *free;
    size_t chunks_used, chunk_limit;
};

/* The files that one thread hashes together, up to the end of the first chunk to run out. */
struct round {
    struct hash_job *jobs[HASH_LANES];
    struct chunk *chunks[HASH_LANES];
    size_t count;
};

struct hash_queue *hash_queue_new(size_t bytes, bool uses_lanes)
{
    struct hash_queue *queue = xmalloc(sizeof *queue);
    *queue = (struct hash_queue){.lanes = uses_lanes ? HASH_LANES : 1,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .progress = PTHREAD_COND_INITIALIZER,
                                 .chunk_limit = bytes / CHUNK_BYTES};
    return queue;
}

void hash_queue_free(struct hash_queue *queue)
{
    if (!queue)
        return;
    assert(!queue->jobs && queue->chunks_used == 0);
    for (struct chunk *next; queue->free; queue->free = next) {
        next = queue->free->next;
        free(queue->free);
    }
    free(queue);
}

static void release_chunk(struct hash_queue *queue, struct chunk *chunk)
{
    chunk->next = queue->free;
    queue->free = chunk;
    queue->chunks_used--;
}

/* Frees a job that no thread is using, with any bytes that it still has. */
static void remove_job(struct hash_queue *queue, struct hash_job *job)
{
    struct hash_job **link = &queue->jobs;
    while (*link != job)
        link = &(*link)->next;
    *link = job->next;
    for (struct chunk *next; job->first; job->first = next) {
        next = job->first->next;
        release_chunk(queue, job->first);
    }
    if (job->filling)
        release_chunk(queue, job->filling);
    job->group->pending--;
    free(job);
}

/* Takes the oldest files, so that their chunks are freed first. */
static struct round choose_round(const struct hash_queue *queue)
{
    struct round round = {0};
    for (struct hash_job *job = queue->jobs; job && round.count < queue->lanes; job = job->next) {
        if (job->first && !job->is_busy) {
            round.jobs[round.count] = job;
            round.chunks[round.count++] = job->first;
        }
    }
    return round;
}

/* A vector costs the same however many of its lanes are used.  With fewer than three files, OpenSSL
 * is faster, one file at a time. */
static bool fills_enough_lanes(const struct round *round)
{
    return round->count >= 3;
}

/* Hashes as many whole blocks as all the chunks have.  Unused lanes repeat the first. */
static void hash_in_lanes(const struct round *round)
{
    uint32_t states[HASH_LANES][8];
    const uint8_t *messages[HASH_LANES];
    size_t blocks = SIZE_MAX;
    for (size_t lane = 0; lane < HASH_LANES; lane++) {
        size_t i = lane < round->count ? lane : 0;
        const struct chunk *chunk = round->chunks[i];
        sha256_get_state(&round->jobs[i]->hash, states[lane]);
        messages[lane] = chunk->bytes + chunk->hashed;
        blocks = size_min(blocks, (chunk->length - chunk->hashed) / HASH_BLOCK);
    }
    kernel->hash_lanes(states, messages, blocks);
    for (size_t i = 0; i < round->count; i++) {
        sha256_advance(&round->jobs[i]->hash, states[i], blocks * HASH_BLOCK);
        round->chunks[i]->hashed += blocks * HASH_BLOCK;
    }
}

static void hash_chunks(const struct round *round)
{
    if (fills_enough_lanes(round))
        hash_in_lanes(round);
    for (size_t i = 0; i < round->count; i++) {
        struct chunk *chunk = round->chunks[i];
        size_t rest = chunk->length - chunk->hashed;
        if (!fills_enough_lanes(round) || rest < HASH_BLOCK) {
            sha256_add(&round->jobs[i]->hash, chunk->bytes + chunk->hashed, rest);
            chunk->hashed = chunk->length;
        }
    }
}

/* Called with the lock held, and releases it while it hashes. */
static void run_round(struct hash_queue *queue, struct round round)
{
    /* Files that cannot share vectors can still go to different threads. */
    if (!fills_enough_lanes(&round))
        round.count = 1;
    for (size_t i = 0; i < round.count; i++)
        round.jobs[i]->is_busy = true;
    queue->busy_threads++;
    pthread_mutex_unlock(&queue->lock);
    hash_chunks(&round);
    pthread_mutex_lock(&queue->lock);
    queue->busy_threads--;

    for (size_t i = 0; i < round.count; i++) {
        struct hash_job *job = round.jobs[i];
        struct chunk *chunk = round.chunks[i];
        job->is_busy = false;
        if (chunk->hashed < chunk->length)
            continue;
        job->first = chunk->next;
        release_chunk(queue, chunk);
        if (!job->first && job->digest) {
            *job->digest = sha256_finish(&job->hash);
            remove_job(queue, job);
        }
    }
    pthread_cond_broadcast(&queue->progress);
}

/* For a thread that cannot go on until more is hashed: hashes a round, or waits for another
 * thread's. Returns false if there is neither.  Called with the lock held. */
static bool make_progress(struct hash_queue *queue)
{
    struct round round = choose_round(queue);
    if (round.count > 0)
        run_round(queue, round);
    else if (queue->busy_threads > 0)
        pthread_cond_wait(&queue->progress, &queue->lock);
    else
        return false;
    return true;
}

bool hash_queue_assist(struct hash_queue *queue)
{
    enum { MOST_ROUNDS = 8 };
    if (!queue)
        return false;
    pthread_mutex_lock(&queue->lock);
    int rounds = 0;
    for (; rounds < MOST_ROUNDS; rounds++) {
        /* Waiting for more files fills more lanes, but the collector must not run out of room. */
        struct round round = choose_round(queue);
        bool is_nearly_full = 8 * queue->chunks_used > 7 * queue->chunk_limit;
        if (round.count < (is_nearly_full ? 1 : queue->lanes))
            break;
        run_round(queue, round);
    }
    pthread_mutex_unlock(&queue->lock);
    return rounds > 0;
}

/* Returns a file of the group that has not ended, and that no thread is hashing; or NULL. */
static struct hash_job *find_unfinished(const struct hash_group *group)
{
    struct hash_job *job = group->queue->jobs;
    while (job && (job->group != group || job->digest || job->is_busy))
        job = job->next;
    return job;
}

void hash_group_wait(struct hash_group *group)
{
    struct hash_queue *queue = group->queue;
    if (!queue)
        return;
    pthread_mutex_lock(&queue->lock);
    while (group->pending > 0) {
        struct hash_job *unfinished = find_unfinished(group);
        if (unfinished)
            remove_job(queue, unfinished);
        else
            make_progress(queue);
    }
    pthread_mutex_unlock(&queue->lock);
}

/* Called with the lock held.  The limit is exceeded only if every chunk is still being filled. */
static struct chunk *take_chunk(struct hash_queue *queue)
{
    while (queue->chunks_used >= queue->chunk_limit && make_progress(queue))
        continue;
    struct chunk *chunk = queue->free;
    if (chunk)
        queue->free = chunk->next;
    else
        chunk = xmalloc(sizeof *chunk);
    queue->chunks_used++;
    chunk->next = NULL;
    chunk->hashed = chunk->length = 0;
    return chunk;
}

/* Hands the chunk that was being filled over to be hashed.  Called with the lock held. */
static void submit_chunk(struct hash_job *job)
{
    if (job->first)
        job->last->next = job->filling;
    else
        job->first = job->filling;
    job->last = job->filling;
    job->filling = NULL;
}

static struct hash_job *add_job(struct hash_group *group, const struct sha256 *start)
{
    struct hash_job *job = xmalloc(sizeof *job);
    *job = (struct hash_job){.group = group, .hash = *start};
    struct hash_queue *queue = group->queue;
    pthread_mutex_lock(&queue->lock);
    job->filling = take_chunk(queue);
    struct hash_job **link = &queue->jobs;
    while (*link)
        link = &(*link)->next;
    *link = job;
    group->pending++;
    pthread_mutex_unlock(&queue->lock);
    return job;
}

static void add_to_job(struct hash_job *job, const char *bytes, size_t length)
{
    struct hash_queue *queue = job->group->queue;
    while (length > 0) {
        if (job->filling->length == CHUNK_BYTES) {
            pthread_mutex_lock(&queue->lock);
            submit_chunk(job);
            job->filling = take_chunk(queue);
            pthread_mutex_unlock(&queue->lock);
        }
        struct chunk *chunk = job->filling;
        size_t step = size_min(length, CHUNK_BYTES - chunk->length);
        memcpy(chunk->bytes + chunk->length, bytes, step);
        chunk->length += step;
        bytes += step;
        length -= step;
    }
}

void file_hash_start(struct file_hash *hash, struct hash_group *group)
{
    *hash = (struct file_hash){.group = group};
    sha256_start(&hash->direct);
}

void file_hash_add(struct file_hash *hash, const char *bytes, size_t length)
{
    size_t direct = length;
    if (hash->group->queue)
        direct = size_min(length, HASH_DIRECT_BYTES - hash->direct_bytes);
    sha256_add(&hash->direct, bytes, direct);
    hash->direct_bytes += direct;
    if (direct == length)
        return;
    if (!hash->job)
        hash->job = add_job(hash->group, &hash->direct);
    add_to_job(hash->job, bytes + direct, length - direct);
}

void file_hash_finish(struct file_hash *hash, struct digest *digest)
{
    if (!hash->job) {
        *digest = sha256_finish(&hash->direct);
        return;
    }
    pthread_mutex_lock(&hash->group->queue->lock);
    submit_chunk(hash->job);
    hash->job->digest = digest;
    pthread_mutex_unlock(&hash->group->queue->lock);
    hash->job = NULL;
}
