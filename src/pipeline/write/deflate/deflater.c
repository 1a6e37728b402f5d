#include "pipeline/write/deflate/deflater.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/system.h"
#include "pipeline/read/stream/inflater.h"
#include "pipeline/read/stream/zlib_step.h"

#include <assert.h>
#include <libdeflate.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

/* libdeflate packs several times faster than zlib and, unlike ISA-L, gives the same bytes on every
 * processor.  But it writes only whole streams.  To leave one open, its last block loses the flag
 * that says so, and an empty stored block fills up the last byte, as after zlib's Z_SYNC_FLUSH. */

enum {
    LEVEL = 1,
    /* In z_stream.data_type. */
    ZLIB_UNUSED_BITS = 63,
    ZLIB_IN_LAST_BLOCK = 64,
};

struct piece_packer {
    struct libdeflate_compressor *compressor;
    z_stream zlib;
    unsigned char discarded[PIECE_BYTES + 1];
};

static void piece_packer_free(struct piece_packer *packer)
{
    if (!packer)
        return;
    libdeflate_free_compressor(packer->compressor);
    inflateEnd(&packer->zlib);
    free(packer);
}

struct piece_packer *piece_packer_new(void)
{
    struct piece_packer *packer = xcalloc(1, sizeof *packer);
    packer->compressor = libdeflate_alloc_compressor(LEVEL);
    if (!packer->compressor || inflateInit2(&packer->zlib, ZLIB_RAW_BITS) != Z_OK)
        memory_exhausted();
    return packer;
}

/* Gives the bits at which the last block starts and ends.  Only inflating finds them. */
static bool find_last_block(struct piece_packer *packer, unsigned char *packed, size_t length,
                            size_t *start, size_t *end)
{
    z_stream *zlib = &packer->zlib;
    struct inflate_window window = {packed, packer->discarded, (uint32_t)length,
                                    sizeof packer->discarded};
    inflateReset(zlib);
    *end = 0;
    do {
        *start = *end;
        enum inflate_status status = zlib_step(zlib, &window, Z_BLOCK);
        if (status == INFLATE_NO_MEMORY)
            return false;
        assert(status == INFLATE_MORE && (zlib->data_type & ZLIB_AT_BLOCK));
        *end = 8 * (length - window.in_length) - (size_t)(zlib->data_type & ZLIB_UNUSED_BITS);
    } while (!(zlib->data_type & ZLIB_IN_LAST_BLOCK));
    return true;
}

/* Returns the packed length; 0 when memory runs out.  Unless the piece is the stream's last, it
 * ends in such a way that the next can follow. */
static size_t piece_pack(struct piece_packer *packer, const unsigned char *bytes, size_t length,
                         bool is_last, unsigned char *out)
{
    static const unsigned char no_bytes[] = {0, 0, 0xff, 0xff}; /* a length, and its complement */
    assert(length <= PIECE_BYTES);
    size_t packed = libdeflate_deflate_compress(packer->compressor, bytes, length, out,
                                                PIECE_ROOM(length) - 1 - sizeof no_bytes);
    assert(packed > 0);
    if (is_last)
        return packed;
    size_t start, end;
    if (!find_last_block(packer, out, packed, &start, &end))
        return 0;
    out[start / 8] &= (unsigned char)~(1U << start % 8);
    /* A stored block opens with three zero bits, and then zeros up to the next byte. */
    out[packed] = 0;
    out[end / 8] &= (unsigned char)((1U << end % 8) - 1);
    packed = (end + 3 + 7) / 8;
    memcpy(out + packed, no_bytes, sizeof no_bytes);
    return packed + sizeof no_bytes;
}

enum {
    JOB_PIECES = 256,
    /* A job is closed once it holds a piece's worth, so the last piece always fits. */
    JOB_BYTES = 2 * PIECE_BYTES + LABEL_LIMIT + sizeof(max_align_t),
    /* The writer, which also reads the files, cannot keep more threads busy. */
    MOST_THREADS = 16,
};

struct job_piece {
    const void *label;
    size_t at, length;
    bool is_stored, is_last;
    /* Set by whoever packs it. */
    const unsigned char *packed;
    size_t packed_length;
    uint32_t crc;
};

struct deflater_job {
    size_t count, used;
    bool is_packed; /* guarded by the lock */
    struct job_piece pieces[JOB_PIECES];
    _Alignas(max_align_t) unsigned char bytes[JOB_BYTES];
    unsigned char room[PIECE_ROOM(JOB_BYTES) + JOB_PIECES * PIECE_ROOM(0)];
};

struct deflater {
    /* The writer's. */
    deflater_take *take;
    void *context;
    struct job_piece *open; /* being written, in job number `closed`; or NULL */
    uint64_t taken;         /* jobs handed over */
    struct deflated last;
    struct piece_packer *packer;
    size_t threads, helper_count;
    pthread_t helpers[MOST_THREADS];

    /* Job n lies at n modulo `job_count`, and is made when it is first needed.  It is the writer's
     * until it is closed, then that of the thread that began it, and the writer's again once
     * packed. */
    size_t job_count;
    struct deflater_job *jobs[2 * MOST_THREADS];

    /* The lock guards the rest.  Only the writer changes `closed`. */
    pthread_mutex_t lock;
    pthread_cond_t job_closed, job_packed;
    uint64_t closed, begun;
    bool is_ending;
};

static void pack_job(struct deflater_job *job, struct piece_packer *packer)
{
    unsigned char *out = job->room;
    for (size_t i = 0; i < job->count; i++) {
        struct job_piece *piece = &job->pieces[i];
        const unsigned char *bytes = job->bytes + piece->at;
        piece->crc = inflater_crc32(0, bytes, piece->length);
        piece->packed = piece->is_stored ? bytes : out;
        piece->packed_length = piece->length;
        if (piece->is_stored)
            continue;
        piece->packed_length = piece_pack(packer, bytes, piece->length, piece->is_last, out);
        if (piece->packed_length == 0)
            memory_exhausted();
        out += piece->packed_length;
    }
}

/* Called with the lock held, when a closed job has not been begun. */
static void pack_next(struct deflater *deflater, struct piece_packer *packer)
{
    struct deflater_job *job = deflater->jobs[deflater->begun++ % deflater->job_count];
    pthread_mutex_unlock(&deflater->lock);
    pack_job(job, packer);
    pthread_mutex_lock(&deflater->lock);
    job->is_packed = true;
    pthread_cond_signal(&deflater->job_packed);
}

/* If a helper cannot get memory or cannot be started, the other threads do the work. */
static void *help(void *context)
{
    struct deflater *deflater = context;
    struct piece_packer *packer = piece_packer_new();
    pthread_mutex_lock(&deflater->lock);
    while (!deflater->is_ending) {
        if (deflater->begun < deflater->closed)
            pack_next(deflater, packer);
        else
            pthread_cond_wait(&deflater->job_closed, &deflater->lock);
    }
    pthread_mutex_unlock(&deflater->lock);
    piece_packer_free(packer);
    return NULL;
}

static bool hand_over_oldest(struct deflater *deflater, struct error *error)
{
    struct deflater_job *job = deflater->jobs[deflater->taken++ % deflater->job_count];
    pthread_mutex_lock(&deflater->lock);
    while (!job->is_packed) {
        if (deflater->begun < deflater->closed)
            pack_next(deflater, deflater->packer);
        else
            pthread_cond_wait(&deflater->job_packed, &deflater->lock);
    }
    job->is_packed = false;
    pthread_mutex_unlock(&deflater->lock);

    struct deflated *last = &deflater->last;
    for (size_t i = 0; i < job->count; i++) {
        const struct job_piece *piece = &job->pieces[i];
        *last =
            (struct deflated){.label = piece->label,
                              .bytes = (const char *)piece->packed,
                              .length = piece->packed_length,
                              .is_last = piece->is_last,
                              .crc = piece->label ? piece->crc
                                                  : (uint32_t)crc32_combine(last->crc, piece->crc,
                                                                            (z_off_t)piece->length),
                              .total = (piece->label ? 0 : last->total) + piece->length};
        if (!deflater->take(deflater->context, last, error))
            return false;
    }
    job->count = job->used = 0;
    return true;
}

static struct deflater_job *open_job(const struct deflater *deflater)
{
    return deflater->jobs[deflater->closed % deflater->job_count];
}

static void close_job(struct deflater *deflater)
{
    pthread_mutex_lock(&deflater->lock);
    deflater->closed++;
    pthread_cond_signal(&deflater->job_closed);
    pthread_mutex_unlock(&deflater->lock);
}

/* Ends the open piece, and starts another in a job that has room for it. */
static bool next_piece(struct deflater *deflater, struct error *error)
{
    struct deflater_job *job = open_job(deflater);
    if (job && (job->used >= PIECE_BYTES || job->count == JOB_PIECES)) {
        close_job(deflater);
        if (deflater->helper_count + 1 < deflater->threads)
            deflater->helper_count +=
                system_start_thread(&deflater->helpers[deflater->helper_count], help, deflater);
    }
    deflater->open = NULL;
    if (deflater->closed - deflater->taken == deflater->job_count &&
        !hand_over_oldest(deflater, error))
        return false;
    job = open_job(deflater);
    if (!job)
        job = deflater->jobs[deflater->closed % deflater->job_count] = xcalloc(1, sizeof *job);
    deflater->open = &job->pieces[job->count++];
    *deflater->open = (struct job_piece){.at = job->used, .is_last = true};
    return true;
}

struct deflater *deflater_new(unsigned threads, deflater_take *take, void *context)
{
    struct deflater *deflater = xmalloc(sizeof *deflater);
    struct piece_packer *packer = piece_packer_new();
    assert(threads > 0);
    *deflater = (struct deflater){.take = take,
                                  .context = context,
                                  .packer = packer,
                                  .threads = size_min(threads, MOST_THREADS),
                                  .job_count = 2 * size_min(threads, MOST_THREADS),
                                  .lock = PTHREAD_MUTEX_INITIALIZER,
                                  .job_closed = PTHREAD_COND_INITIALIZER,
                                  .job_packed = PTHREAD_COND_INITIALIZER};
    return deflater;
}

bool deflater_begin(struct deflater *deflater, const void *label, size_t label_bytes,
                    bool is_stored, struct error *error)
{
    assert(label_bytes <= LABEL_LIMIT);
    if (!next_piece(deflater, error))
        return false;
    struct deflater_job *job = open_job(deflater);
    job->used += -job->used % sizeof(max_align_t);
    deflater->open->label = memcpy(job->bytes + job->used, label, label_bytes);
    job->used += label_bytes;
    deflater->open->at = job->used;
    deflater->open->is_stored = is_stored;
    return true;
}

bool deflater_write(struct deflater *deflater, const char *bytes, size_t length,
                    struct error *error)
{
    for (size_t step; length > 0; bytes += step, length -= step) {
        if (deflater->open->length == PIECE_BYTES) {
            bool is_stored = deflater->open->is_stored;
            deflater->open->is_last = false;
            if (!next_piece(deflater, error))
                return false;
            deflater->open->is_stored = is_stored;
        }
        struct deflater_job *job = open_job(deflater);
        step = size_min(length, PIECE_BYTES - deflater->open->length);
        memcpy(job->bytes + job->used, bytes, step);
        job->used += step;
        deflater->open->length += step;
    }
    return true;
}

bool deflater_finish(struct deflater *deflater, struct error *error)
{
    if (deflater->open)
        close_job(deflater);
    deflater->open = NULL;
    while (deflater->taken < deflater->closed)
        if (!hand_over_oldest(deflater, error))
            return false;
    return true;
}

void deflater_free(struct deflater *deflater)
{
    if (!deflater)
        return;
    pthread_mutex_lock(&deflater->lock);
    deflater->is_ending = true;
    pthread_cond_broadcast(&deflater->job_closed);
    pthread_mutex_unlock(&deflater->lock);
    for (size_t i = 0; i < deflater->helper_count; i++)
        pthread_join(deflater->helpers[i], NULL);
    for (size_t i = 0; i < deflater->job_count; i++)
        free(deflater->jobs[i]);
    piece_packer_free(deflater->packer);
    free(deflater);
}
