/* SplitMix64, by Steele, Lea and Flood.  Generated tests depend on every bit of it. */
#ifndef LUCKYPIPE_BASE_MIX_H
#define LUCKYPIPE_BASE_MIX_H

#include <assert.h>
#include <stdint.h>

/* The generator's state grows by this for each number. */
#define MIX_STEP UINT64_C(0x9e3779b97f4a7c15)

/* Returns the number that SplitMix64 gives for a state. */
static inline uint64_t mix(uint64_t bits)
{
    bits = (bits ^ bits >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
    bits = (bits ^ bits >> 27) * UINT64_C(0x94d049bb133111eb);
    return bits ^ bits >> 31;
}

/* Moves a state on, and returns its next number. */
static inline uint64_t mix_next(uint64_t *state)
{
    return mix(*state += MIX_STEP);
}

/* Returns the next number below `limit`, which is above 0 and far below 2^64. */
static inline uint64_t mix_below(uint64_t *state, uint64_t limit)
{
    assert(limit > 0);
    return mix_next(state) % limit;
}

#endif
