/* Tells texts apart within one run, many times faster than SHA-256 can.
 *
 * It is XXH3's 128 bits, under a secret of 192 random bytes that each process draws afresh and
 * never shows.  The known ways to make XXH3 collide need its secret, or hold for a minute share of
 * secrets. Whoever crafts a text must do so before the secret exists, and a run tells nothing of
 * the next one's, so each attempt is a blind guess.  A fingerprint must therefore never be stored
 * or printed, and no order of results may depend on it. */
#ifndef LUCKYPIPE_BASE_FINGERPRINT_H
#define LUCKYPIPE_BASE_FINGERPRINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct fingerprint {
    uint64_t low, high;
};

/* Room for the library's state at the alignment that it needs, so it must not be copied. */
struct fingerprinter {
    unsigned char room[704];
};

void fingerprint_start(struct fingerprinter *state);
void fingerprint_add(struct fingerprinter *state, const void *bytes, size_t length);
struct fingerprint fingerprint_finish(struct fingerprinter *state);
struct fingerprint fingerprint_of(const void *bytes, size_t length);

static inline bool fingerprints_agree(struct fingerprint a, struct fingerprint b)
{
    return a.low == b.low && a.high == b.high;
}

#endif
