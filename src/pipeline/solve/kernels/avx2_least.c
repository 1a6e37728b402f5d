/* The AVX2 kernel's searches past the table, four candidates to a vector.  Every product is an
 * integer below 2^53, and so exact. */
#include "pipeline/solve/kernels/kernel.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <math.h>

#define TARGET __attribute__((target("avx2")))

/* Several minima are kept, so that no step waits for the one before. */
enum { LANES = 4, CHAINS = KERNEL_STRIDE / LANES };

TARGET static inline __m256d counting_from(uint64_t first)
{
    return _mm256_add_pd(_mm256_set1_pd((double)first), _mm256_set_pd(3, 2, 1, 0));
}

TARGET static inline __m256d product_rounded_up(__m256d factor, const double *others)
{
    return _mm256_ceil_pd(_mm256_mul_pd(factor, _mm256_loadu_pd(others)));
}

TARGET static inline uint64_t least_of(const __m256d best[CHAINS])
{
    __m256d four = _mm256_min_pd(_mm256_min_pd(best[0], best[1]), _mm256_min_pd(best[2], best[3]));
    __m128d two = _mm_min_pd(_mm256_castpd256_pd128(four), _mm256_extractf128_pd(four, 1));
    return (uint64_t)_mm_cvttsd_si64(_mm_min_sd(two, _mm_unpackhi_pd(two, two)));
}

TARGET uint64_t avx2_least_multiple(const double *inverse_squares, uint64_t first, size_t count,
                                    uint64_t x)
{
    const __m256d below = _mm256_set1_pd((double)x - 0.5), none = _mm256_set1_pd(HUGE_VAL);
    __m256d best[CHAINS] = {none, none, none, none}, base = counting_from(first);
    for (const double *at = inverse_squares + first, *end = at + count; at < end;
         at += KERNEL_STRIDE) {
#pragma GCC unroll 4
        for (int i = 0; i < CHAINS; i++) {
            __m256d r = _mm256_add_pd(base, _mm256_set1_pd(LANES * i));
            __m256d k = product_rounded_up(below, at + LANES * i);
            best[i] = _mm256_min_pd(best[i], _mm256_mul_pd(k, _mm256_mul_pd(r, r)));
        }
        base = _mm256_add_pd(base, _mm256_set1_pd(KERNEL_STRIDE));
    }
    return least_of(best);
}

TARGET uint64_t avx2_least_square(const double *inverse_roots, size_t count, uint64_t least_root,
                                  uint64_t x)
{
    const __m256d root_below = _mm256_set1_pd(sqrt((double)x - 0.5)),
                  none = _mm256_set1_pd(HUGE_VAL);
    const __m256d least = _mm256_set1_pd((double)least_root);
    __m256d best[CHAINS] = {none, none, none, none}, base = counting_from(1);
    for (const double *at = inverse_roots + 1, *end = at + count; at < end; at += KERNEL_STRIDE) {
#pragma GCC unroll 4
        for (int i = 0; i < CHAINS; i++) {
            __m256d k = _mm256_add_pd(base, _mm256_set1_pd(LANES * i));
            __m256d r = _mm256_max_pd(least, product_rounded_up(root_below, at + LANES * i));
            best[i] = _mm256_min_pd(best[i], _mm256_mul_pd(k, _mm256_mul_pd(r, r)));
        }
        base = _mm256_add_pd(base, _mm256_set1_pd(KERNEL_STRIDE));
    }
    return least_of(best);
}
#endif
