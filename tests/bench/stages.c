/* Linked into a copy of the program with --wrap, to measure the two stages that one thread at a
 * time must do for a tar.  At its end, the program prints on standard error the processor seconds
 * of filling and of draining slots, and the compressed bytes that other threads have inflated. */
#include "pipeline/read/stream/split/splitter.h"

#include <stdatomic.h>
#include <stdio.h>
#include <time.h>

/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
bool __real_packer_fill(void *payload, void *slot);
bool __wrap_packer_fill(void *payload, void *slot);
void __real_collector_drain(void *payload, void *slot);
void __wrap_collector_drain(void *payload, void *slot);
void __real_splitter_free(struct splitter *splitter);
void __wrap_splitter_free(struct splitter *splitter);

static atomic_llong filling, draining;

static long long thread_nanoseconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

bool __wrap_packer_fill(void *payload, void *slot)
{
    long long start = thread_nanoseconds();
    bool more = __real_packer_fill(payload, slot);
    filling += thread_nanoseconds() - start;
    return more;
}

void __wrap_collector_drain(void *payload, void *slot)
{
    long long start = thread_nanoseconds();
    __real_collector_drain(payload, slot);
    draining += thread_nanoseconds() - start;
}

void __wrap_splitter_free(struct splitter *splitter)
{
    fprintf(stderr, "%.4f %.4f %.0f\n", (double)filling / 1e9, (double)draining / 1e9,
            (double)(splitter_pieces_adopted(splitter) * splitter_piece_bytes(splitter)));
    __real_splitter_free(splitter);
}
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
