/* A 128-bit hash that tells texts apart within one run, many times faster than SHA-256.
 *
 * It is XXH3 with a secret of 192 random bytes, which each process chooses anew and never shows.
 * The known ways to make XXH3 collide need the secret, or work for very few secrets.  An attacker
 * must craft a text before the secret exists, and one run reveals nothing about the next, so each
 * attempt is a blind guess.  For this to hold, a fingerprint must never be stored or printed, and
 * no order of results may depend on it. */
#ifndef LUCKYPIPE_BASE_FINGERPRINT_H
#define LUCKYPIPE_BASE_FINGERPRINT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

struct fingerprint {
    uint64_t low, high;
};

/* Holds the library's state at the alignment that it needs, so it must not be copied. */
struct fingerprinter {
    unsigned char room[704];
};

/* Starts a fingerprint of a text that comes in pieces. */
void fingerprint_start(struct fingerprinter *state);

/* Adds the next piece. */
void fingerprint_add(struct fingerprinter *state, const void *bytes, size_t length);

/* Returns the fingerprint of all the pieces added. */
struct fingerprint fingerprint_finish(struct fingerprinter *state);

/* Returns the fingerprint of a text in memory. */
struct fingerprint fingerprint_of(const void *bytes, size_t length);

/* Whether two fingerprints are equal. */
static inline bool fingerprints_agree(struct fingerprint a, struct fingerprint b)
{
    return a.low == b.low && a.high == b.high;
}

#endif
