#include "pipeline/read/stream/unxz.h"

#include <lzma.h>
#include <stdatomic.h>
#include <stdlib.h>

#include "base/array.h"

/* Each thread holds a block or two, of three windows each.  If a stream needs more than THREAD_MIB
 * for each, one thread does the work. */
enum { MOST_THREADS = 16, THREAD_MIB = 128 };

/* How many streams may have decoder threads at once; two, for the two sources of diff.  Any other
 * is decoded by the thread that reads it.  Up to -j streams are open at once, so giving each its
 * own threads would make memory grow with the square of -j. */
enum { MOST_THREADED_STREAMS = 2 };

static uint32_t threads_to_use = 1;
static atomic_uint threaded_streams;

void unxz_use_threads(unsigned threads)
{
    threads_to_use = (uint32_t)size_min(threads, MOST_THREADS);
}

/* Returns whether one more stream may have threads.  If so, it must count itself out again. */
static bool claim_threads(void)
{
    unsigned count = threaded_streams;
    while (count < MOST_THREADED_STREAMS)
        if (atomic_compare_exchange_weak(&threaded_streams, &count, count + 1))
            return true;
    return false;
}

struct unxz {
    struct stream stream;
    struct stream *packed;
    lzma_stream state;
    bool is_in_stream, has_all_input;
    bool has_threads;
    uint8_t input[64 << 10];
};

static bool fail(lzma_ret cause, struct error *error)
{
    if (cause == LZMA_MEM_ERROR)
        return error_memory(error);
    if (cause == LZMA_OPTIONS_ERROR)
        return error_unsupported(error, "xz data with options that liblzma lacks");
    if (cause == LZMA_BUF_ERROR)
        return error_damaged(error, "xz", "it is truncated");
    if (cause == LZMA_FORMAT_ERROR)
        return error_damaged(
            error, "xz",
            "there is more data after its end (trailing garbage, or a corrupt header)");
    return error_damaged(error, "xz", "it is corrupt, or fails its check");
}

static lzma_ret begin(struct unxz *self)
{
    lzma_stream *state = &self->state;
#if LZMA_VERSION >= 50040002
    if (self->has_threads)
        return lzma_stream_decoder_mt(
            state, &(lzma_mt){.threads = threads_to_use,
                              .memlimit_threading = (uint64_t)threads_to_use * THREAD_MIB << 20,
                              .memlimit_stop = UINT64_MAX});
#endif
    return lzma_stream_decoder(state, UINT64_MAX, 0);
}

static bool load(struct unxz *self, struct error *error)
{
    if (self->state.avail_in > 0 || self->has_all_input)
        return true;
    ssize_t got = stream_read(self->packed, (char *)self->input, sizeof self->input, error);
    self->state.next_in = self->input;
    self->state.avail_in = got > 0 ? (size_t)got : 0;
    self->has_all_input = got == 0;
    return got >= 0;
}

static ssize_t read_unpacked(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct unxz *self = (struct unxz *)stream;
    lzma_stream *state = &self->state;
    state->next_out = (uint8_t *)bytes;
    state->avail_out = length;
    while (state->avail_out == length) {
        if (!load(self, error))
            return -1;
        for (; !self->is_in_stream && state->avail_in > 0 && !*state->next_in; state->avail_in--)
            state->next_in++;
        if (!self->is_in_stream && self->has_all_input)
            return 0;
        if (!self->is_in_stream && state->avail_in == 0)
            continue;
        lzma_action action = self->has_all_input ? LZMA_FINISH : LZMA_RUN;
        lzma_ret status = self->is_in_stream ? lzma_code(state, action) : begin(self);
        self->is_in_stream = status == LZMA_OK;
        if (status != LZMA_OK && status != LZMA_STREAM_END) {
            fail(status, error);
            return -1;
        }
    }
    return (ssize_t)(length - state->avail_out);
}

static void close_unxz(struct stream *stream)
{
    struct unxz *self = (struct unxz *)stream;
    lzma_end(&self->state);
    if (self->has_threads)
        threaded_streams--;
    stream_close(self->packed);
    free(self);
}

struct stream *stream_unxz(struct stream *packed)
{
    struct unxz *self =
        stream_new(sizeof *self, (struct stream){.read = read_unpacked, .close = close_unxz});
    self->packed = packed;
    self->state = (lzma_stream)LZMA_STREAM_INIT;
    self->is_in_stream = self->has_all_input = false;
    self->has_threads = threads_to_use > 1 && claim_threads();
    return &self->stream;
}
