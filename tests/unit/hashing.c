/* Every kernel, and the queue that feeds it, gives the digests that OpenSSL gives. */
#include "../support/tap.h"
#include "base/array.h"
#include "base/thread_group.h"
#include "pipeline/solve/kernels/kernel.h"
#include "pipeline/threads/hash_queue.h"

#include <sched.h>
#include <string.h>

enum { TEXT_BYTES = 1 << 20, CHUNK = 32 << 10, FILES = 11, WRITERS = 3 };

static char text[TEXT_BYTES];

static bool is_digest_of(struct digest digest, const char *bytes, size_t length)
{
    struct digest wanted = sha256_of(bytes, length);
    return digest_compare(&digest, &wanted) == 0;
}

/* Each lane has other bytes, at another alignment, and has hashed another number of blocks before.
 */
static void lanes_agree_with_openssl_at_each_length(void)
{
    for (size_t length = 0; length <= 5 * HASH_BLOCK + 1; length++) {
        struct sha256 hashes[HASH_LANES];
        uint32_t states[HASH_LANES][8];
        const uint8_t *messages[HASH_LANES];
        for (size_t lane = 0; lane < HASH_LANES; lane++) {
            sha256_start(&hashes[lane]);
            sha256_add(&hashes[lane], text + 1001 * lane, lane * HASH_BLOCK);
            sha256_get_state(&hashes[lane], states[lane]);
            messages[lane] = (const uint8_t *)text + 1001 * lane + lane * HASH_BLOCK;
        }
        size_t whole = length - length % HASH_BLOCK;
        kernel->hash_lanes(states, messages, length / HASH_BLOCK);
        for (size_t lane = 0; lane < HASH_LANES; lane++) {
            sha256_advance(&hashes[lane], states[lane], whole);
            sha256_add(&hashes[lane], messages[lane] + whole, length - whole);
            REQUIRE(is_digest_of(sha256_finish(&hashes[lane]), text + 1001 * lane,
                                 lane * HASH_BLOCK + length),
                    "lane %zu, length %zu", lane, length);
        }
    }
}

/* Hashes `count` files of about this length, and returns whether all digests are right. */
static bool queue_is_right(size_t queue_bytes, size_t count, size_t length)
{
    struct hash_group group = {.queue = hash_queue_new(queue_bytes, random_below(8) > 0)};
    struct digest digests[FILES];
    for (size_t i = 0; i < count; i++) {
        struct file_hash hash;
        file_hash_start(&hash, &group);
        size_t cut = random_below(length + 1);
        file_hash_add(&hash, text + 37 * i, cut);
        file_hash_add(&hash, text + 37 * i + cut, length + i - cut);
        file_hash_finish(&hash, &digests[i]);
        if (random_below(4) == 0)
            hash_queue_assist(group.queue);
    }
    hash_group_wait(&group);
    hash_queue_free(group.queue);
    bool ok = true;
    for (size_t i = 0; i < count; i++)
        ok &= is_digest_of(digests[i], text + 37 * i, length + i);
    return ok;
}

/* Blocks end at 64 bytes, and the padding needs a further block from 56 on. */
static void the_queue_agrees_at_each_length_round_its_boundaries(void)
{
    const size_t boundaries[] = {0, HASH_DIRECT_BYTES, HASH_DIRECT_BYTES + CHUNK};
    for (size_t i = 0; i < COUNT_OF(boundaries); i++)
        for (size_t length = i > 0 ? boundaries[i] - 140 : 0; length < boundaries[i] + 140;
             length++)
            REQUIRE(queue_is_right(HASH_QUEUE_BYTES, 1 + length % FILES, length), "length %zu",
                    length);
}

static void a_queue_smaller_than_one_file_still_works(void)
{
    for (size_t chunks = 0; chunks < 20; chunks++)
        REQUIRE(queue_is_right(chunks * CHUNK, FILES, 150000 + random_below(CHUNK)), "%zu chunks",
                chunks);
}

/* The length in bits carries into its upper word at 512 MiB. */
static void the_length_of_a_long_file_is_kept(void)
{
    struct sha256 ours, theirs;
    sha256_start(&ours);
    ours.context.Nl = UINT32_MAX - 8 * HASH_BLOCK + 1;
    theirs = ours;
    uint32_t state[8];
    sha256_add(&theirs, text, (size_t)3 * HASH_BLOCK);
    sha256_get_state(&theirs, state);
    sha256_advance(&ours, state, (size_t)3 * HASH_BLOCK);
    struct digest a = sha256_finish(&ours), b = sha256_finish(&theirs);
    REQUIRE(digest_compare(&a, &b) == 0, "the digests differ");
}

struct shared_queue {
    struct hash_queue *queue;
    atomic_size_t started, finished, wrong;
};

/* Each writer has a group of its own, and leaves every fifth file unfinished. */
static void write_files(struct shared_queue *shared, size_t writer)
{
    for (size_t round = 0; round < 6; round++) {
        struct hash_group group = {.queue = shared->queue};
        struct digest digests[FILES];
        size_t lengths[FILES];
        for (size_t i = 0; i < FILES; i++) {
            struct file_hash hash;
            lengths[i] = (writer * 7919 + round * 104729 + i * 50021) % 300000;
            file_hash_start(&hash, &group);
            file_hash_add(&hash, text + i, lengths[i]);
            if (i % 5 != 4)
                file_hash_finish(&hash, &digests[i]);
        }
        hash_group_wait(&group);
        for (size_t i = 0; i < FILES; i++)
            shared->wrong += i % 5 != 4 && !is_digest_of(digests[i], text + i, lengths[i]);
    }
}

static void write_then_assist(void *context, const atomic_bool *has_failed, struct error *error)
{
    (void)has_failed, (void)error;
    struct shared_queue *shared = context;
    for (size_t writer; (writer = shared->started++) < WRITERS; shared->finished++)
        write_files(shared, writer);
    while (shared->finished < WRITERS)
        if (!hash_queue_assist(shared->queue))
            sched_yield();
}

static void threads_share_a_queue(void)
{
    struct shared_queue shared = {.queue =
                                      hash_queue_new((size_t)40 * CHUNK, kernel != &kernel_scalar)};
    thread_group_run(WRITERS + 2, write_then_assist, &shared, &(struct error){0});
    hash_queue_free(shared.queue);
    REQUIRE(shared.finished == WRITERS && shared.wrong == 0, "%zu digests are wrong",
            (size_t)shared.wrong);
}

#define RUN_ON_KERNEL(test) tap_run(test, #test, kernel->name)

int main(void)
{
    for (size_t i = 0; i < TEXT_BYTES; i++)
        text[i] = (char)random_below(256);
    RUN(the_length_of_a_long_file_is_kept);
    for (size_t i = 0; kernels[i]; i++) {
        kernel = kernels[i];
        if (!kernel->usable()) {
            tap_skip("this processor lacks a kernel");
            continue;
        }
        RUN_ON_KERNEL(lanes_agree_with_openssl_at_each_length);
        RUN_ON_KERNEL(the_queue_agrees_at_each_length_round_its_boundaries);
        RUN_ON_KERNEL(a_queue_smaller_than_one_file_still_works);
        RUN_ON_KERNEL(threads_share_a_queue);
    }
    return tap_done();
}
