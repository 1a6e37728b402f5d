/* SHA-256 of eight messages at once, one in each 32-bit lane of a vector; see FIPS 180-4, 6.2.2.
 *
 * One message cannot use vectors, because each round needs the one before.  Eight messages do the
 * same rounds on different data, so the code is that of the standard, with vectors for its words.
 * It is compiled twice.  With AVX-512VL, the compiler makes one instruction of each rotation and of
 * each function of three words. */
#include "pipeline/solve/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>

/* One word of each message. */
typedef uint32_t words __attribute__((vector_size(4 * HASH_LANES)));

#define SHARED __attribute__((target("avx2"), always_inline)) static inline

/* The first 32 bits of the fractional parts of the cube roots of the first 64 primes. */
static const uint32_t round_constants[64] = {
    0x428a2f98, 0x71374491, 0xb5c0fbcf, 0xe9b5dba5, 0x3956c25b, 0x59f111f1, 0x923f82a4, 0xab1c5ed5,
    0xd807aa98, 0x12835b01, 0x243185be, 0x550c7dc3, 0x72be5d74, 0x80deb1fe, 0x9bdc06a7, 0xc19bf174,
    0xe49b69c1, 0xefbe4786, 0x0fc19dc6, 0x240ca1cc, 0x2de92c6f, 0x4a7484aa, 0x5cb0a9dc, 0x76f988da,
    0x983e5152, 0xa831c66d, 0xb00327c8, 0xbf597fc7, 0xc6e00bf3, 0xd5a79147, 0x06ca6351, 0x14292967,
    0x27b70a85, 0x2e1b2138, 0x4d2c6dfc, 0x53380d13, 0x650a7354, 0x766a0abb, 0x81c2c92e, 0x92722c85,
    0xa2bfe8a1, 0xa81a664b, 0xc24b8b70, 0xc76c51a3, 0xd192e819, 0xd6990624, 0xf40e3585, 0x106aa070,
    0x19a4c116, 0x1e376c08, 0x2748774c, 0x34b0bcb5, 0x391c0cb3, 0x4ed8aa4a, 0x5b9cca4f, 0x682e6ff3,
    0x748f82ee, 0x78a5636f, 0x84c87814, 0x8cc70208, 0x90befffa, 0xa4506ceb, 0xbef9a3f7, 0xc67178f2,
};

SHARED words rotate(words x, int bits)
{
    return x >> bits | x << (32 - bits);
}

/* Turns eight words of each message into a vector for each word, and back again. */
SHARED void transpose(words rows[HASH_LANES])
{
    __m256i pairs[HASH_LANES], fours[HASH_LANES];
#pragma GCC unroll 4
    for (int i = 0; i < HASH_LANES; i += 2) {
        pairs[i] = _mm256_unpacklo_epi32((__m256i)rows[i], (__m256i)rows[i + 1]);
        pairs[i + 1] = _mm256_unpackhi_epi32((__m256i)rows[i], (__m256i)rows[i + 1]);
    }
#pragma GCC unroll 2
    for (int i = 0; i < HASH_LANES; i += 4) {
        fours[i] = _mm256_unpacklo_epi64(pairs[i], pairs[i + 2]);
        fours[i + 1] = _mm256_unpackhi_epi64(pairs[i], pairs[i + 2]);
        fours[i + 2] = _mm256_unpacklo_epi64(pairs[i + 1], pairs[i + 3]);
        fours[i + 3] = _mm256_unpackhi_epi64(pairs[i + 1], pairs[i + 3]);
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        rows[i] = (words)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x20);
        rows[i + 4] = (words)_mm256_permute2x128_si256(fours[i], fours[i + 4], 0x31);
    }
}

/* Loads eight big-endian words from `offset` in each message. */
SHARED void load_words(const uint8_t *const messages[HASH_LANES], size_t offset, words *into)
{
    const __m256i swap_bytes =
        _mm256_broadcastsi128_si256(_mm_set_epi64x(0x0c0d0e0f08090a0b, 0x0405060700010203));
#pragma GCC unroll 8
    for (int lane = 0; lane < HASH_LANES; lane++)
        into[lane] = (words)_mm256_shuffle_epi8(
            _mm256_loadu_si256((const void *)(messages[lane] + offset)), swap_bytes);
    transpose(into);
}

/* Replaces word t - 16 of the message schedule by word t.  `i` is t modulo 16. */
SHARED void extend_schedule(words schedule[16], int i)
{
    words early = schedule[(i + 1) % 16], late = schedule[(i + 14) % 16];
    schedule[i] += (rotate(early, 7) ^ rotate(early, 18) ^ early >> 3) + schedule[(i + 9) % 16] +
                   (rotate(late, 17) ^ rotate(late, 19) ^ late >> 10);
}

/* One round.  Instead of moving the eight variables along, each round finds them one place back. */
SHARED void run_round(words variables[8], int i, words word)
{
    words a = variables[(16 - i) % 8], b = variables[(17 - i) % 8], c = variables[(18 - i) % 8];
    words e = variables[(20 - i) % 8], f = variables[(21 - i) % 8], g = variables[(22 - i) % 8];
    words *d = &variables[(19 - i) % 8], *h = &variables[(23 - i) % 8];
    words choice = g ^ (e & (f ^ g)), majority = b ^ ((a ^ b) & (b ^ c));
    words first = *h + word + choice + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25));
    *d += first;
    *h = first + majority + (rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22));
}

SHARED void hash_block(words state[8], const uint8_t *const messages[HASH_LANES], size_t offset)
{
    words schedule[16], variables[8];
    load_words(messages, offset, schedule);
    load_words(messages, offset + HASH_BLOCK / 2, schedule + 8);
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        variables[i] = state[i];
#pragma GCC unroll 16
    for (int i = 0; i < 16; i++)
        run_round(variables, i, schedule[i] + round_constants[i]);
    for (int first = 16; first < 64; first += 16) {
#pragma GCC unroll 16
        for (int i = 0; i < 16; i++) {
            extend_schedule(schedule, i);
            run_round(variables, i, schedule[i] + round_constants[first + i]);
        }
    }
#pragma GCC unroll 8
    for (int i = 0; i < 8; i++)
        state[i] += variables[i];
}

SHARED void hash_lanes(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                       size_t blocks)
{
    words state[8];
    for (int lane = 0; lane < HASH_LANES; lane++)
        state[lane] = (words)_mm256_loadu_si256((const void *)states[lane]);
    transpose(state);
    for (size_t block = 0; block < blocks; block++)
        hash_block(state, messages, block * HASH_BLOCK);
    transpose(state);
    for (int lane = 0; lane < HASH_LANES; lane++)
        _mm256_storeu_si256((void *)states[lane], (__m256i)state[lane]);
}

__attribute__((target("avx2"))) void avx2_hash_lanes(uint32_t states[HASH_LANES][8],
                                                     const uint8_t *const messages[HASH_LANES],
                                                     size_t blocks)
{
    hash_lanes(states, messages, blocks);
}

__attribute__((target("avx2,avx512f,avx512vl"))) void
avx512_hash_lanes(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                  size_t blocks)
{
    hash_lanes(states, messages, blocks);
}
#endif
