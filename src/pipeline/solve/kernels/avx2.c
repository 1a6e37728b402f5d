/* The kernel for AVX2 (Haswell, Zen and later).  lanes.h explains the method.  Without byte
 * permutes across the vector, lanes are filled and emptied by scalar moves. */
#include "base/bytes.h"
#include "pipeline/solve/kernels/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx2,bmi,bmi2,popcnt")))

/* The two halves of a block. */
struct block {
    __m256i low, high;
};

static bool usable(void)
{
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
           __builtin_cpu_supports("bmi2");
}

TARGET static inline __m256i load(const void *from)
{
    return _mm256_loadu_si256(from);
}

TARGET static inline struct block load_block(const char *text)
{
    return (struct block){load(text), load(text + 32)};
}

TARGET static inline uint64_t mask_of(__m256i low, __m256i high)
{
    return (uint64_t)(uint32_t)_mm256_movemask_epi8(high) << 32 |
           (uint32_t)_mm256_movemask_epi8(low);
}

TARGET static inline uint64_t equal(struct block bytes, char value)
{
    __m256i wanted = _mm256_set1_epi8(value);
    return mask_of(_mm256_cmpeq_epi8(bytes.low, wanted), _mm256_cmpeq_epi8(bytes.high, wanted));
}

/* There is no unsigned compare, so the range is moved to start at -128. */
TARGET static inline uint64_t between(struct block bytes, char first, char last)
{
    __m256i shift = _mm256_set1_epi8((char)(128 - first));
    __m256i bound = _mm256_set1_epi8((char)(last - first - 127));
    return mask_of(_mm256_cmpgt_epi8(bound, _mm256_add_epi8(bytes.low, shift)),
                   _mm256_cmpgt_epi8(bound, _mm256_add_epi8(bytes.high, shift)));
}

TARGET static size_t span(const char *text, size_t length)
{
    size_t i = 0;
    for (; length - i >= KERNEL_BLOCK; i += KERNEL_BLOCK) {
        uint64_t others = ~between(load_block(text + i), '!', '~');
        if (others)
            return i + _tzcnt_u64(others);
    }
    return i + kernel_scalar.span(text + i, length - i);
}

TARGET static void classify(const char *text, size_t blocks, uint64_t *blanks, uint64_t *newlines)
{
    for (size_t i = 0; i < blocks; i++) {
        struct block bytes = load_block(text + i * KERNEL_BLOCK);
        blanks[i] = between(bytes, '\t', '\r') | equal(bytes, ' ') | equal(bytes, CTRL_Z);
        newlines[i] = equal(bytes, '\n');
    }
}

/* The first pass.  Returns the number of lanes filled. */
TARGET static inline size_t gather(const char *text, size_t length, bool strict,
                                   struct block_scan *scan, uint64_t *lanes)
{
    size_t count = 0;
    for (size_t i = 0; i < length; i += KERNEL_BLOCK) {
        struct block bytes = load_block(text + i);
        struct block_masks masks = {.digits = between(bytes, '0', '9'),
                                    .zeros = equal(bytes, '0'),
                                    .newlines = equal(bytes, '\n'),
                                    .blanks = between(bytes, '\t', '\r') | equal(bytes, ' ')};
        uint64_t ends = block_ends(scan, masks, length - i, strict);
        uint64_t *lane = lanes + count;
        count += (size_t)__builtin_popcountll(ends);
        /* Eleven at a time covers a block of six-digit numbers without a branch.  Spare lanes
         * read the end of the block and are overwritten later. */
        do {
#pragma GCC unroll 11
            for (int k = 0; k < 11; k++) {
                memcpy(lane++, text + i + _tzcnt_u64(ends) - sizeof *lane, sizeof *lane);
                ends = _blsr_u64(ends);
            }
        } while (ends);
    }
    return count;
}

/* Turns each lane into two 32-bit values of four digits.  Clears the low byte of a lane of
 * `bounded` where the number fills its lane. */
TARGET static inline __m256i join_fours(const uint64_t *lanes, __m256i *bounded)
{
    __m256i text = load(lanes);
    __m256i foreign = _mm256_cmpgt_epi8(_mm256_set1_epi8('0'), text);
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 8));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 16));
    foreign = _mm256_or_si256(foreign, _mm256_srli_epi64(foreign, 32));
    *bounded = _mm256_and_si256(*bounded, foreign);
    __m256i digits = _mm256_andnot_si256(foreign, _mm256_and_si256(text, _mm256_set1_epi8(0x0f)));
    __m256i pairs = _mm256_maddubs_epi16(digits, _mm256_set1_epi16(1 << 8 | 10));
    return _mm256_madd_epi16(pairs, _mm256_set1_epi32(1 << 16 | 100));
}

TARGET static void note_extremes(__m256i least, __m256i most, struct batch *batch)
{
    uint32_t lows[8], highs[8];
    memcpy(lows, &least, sizeof lows);
    memcpy(highs, &most, sizeof highs);
    batch->least = UINT32_MAX;
    batch->most = 0;
    for (size_t i = 0; i < 8; i++) {
        batch->least = lows[i] < batch->least ? lows[i] : batch->least;
        batch->most = highs[i] > batch->most ? highs[i] : batch->most;
    }
}

TARGET static bool parse(const char *text, size_t length, bool strict, struct batch *batch)
{
    uint64_t lanes[BATCH_CAPACITY];
    struct block_scan scan = {0};
    size_t count = strict ? gather(text, length, true, &scan, lanes)
                          : gather(text, length, false, &scan, lanes);
    if (scan.refused)
        return false;
    lanes_pad(lanes, count);

    __m256i least = _mm256_set1_epi32(-1), most = _mm256_setzero_si256(), bounded = least;
    for (size_t i = 0; i < count; i += 8) {
        __m256i low = join_fours(lanes + i, &bounded), high = join_fours(lanes + i + 4, &bounded);
        __m256i values =
            _mm256_madd_epi16(_mm256_packus_epi32(low, high), _mm256_set1_epi32(1 << 16 | 10000));
        /* Packing interleaves its operands. */
        values = _mm256_permute4x64_epi64(values, _MM_SHUFFLE(3, 1, 2, 0));
        _mm256_storeu_si256((void *)(batch->values + i), values);
        least = _mm256_min_epu32(least, values);
        most = _mm256_max_epu32(most, values);
    }
    batch->count = count;
    batch->lines = scan.lines;
    note_extremes(least, most, batch);
    return _mm256_testc_si256(bounded, _mm256_set1_epi64x(0xff));
}

TARGET static inline __m256i split_digits(__m256i values)
{
    __m256i high = _mm256_srli_epi64(_mm256_mul_epu32(values, _mm256_set1_epi64x(BY_1000)), 38);
    __m256i low = _mm256_sub_epi64(values, _mm256_mul_epu32(high, _mm256_set1_epi64x(1000)));
    low = _mm256_mullo_epi16(low, _mm256_set1_epi16(10));
    __m256i fours = _mm256_or_si256(high, _mm256_slli_epi64(low, 32));

    high = _mm256_srli_epi16(_mm256_mulhi_epu16(fours, _mm256_set1_epi16(BY_100)), 3);
    low = _mm256_sub_epi16(fours, _mm256_mullo_epi16(high, _mm256_set1_epi16(100)));
    __m256i pairs = _mm256_or_si256(high, _mm256_slli_epi32(low, 16));

    high = _mm256_mulhi_epu16(pairs, _mm256_set1_epi16(BY_10));
    low = _mm256_sub_epi16(pairs, _mm256_mullo_epi16(high, _mm256_set1_epi16(10)));
    return _mm256_or_si256(high, _mm256_slli_epi16(low, 8));
}

TARGET static char *print(const struct batch *batch, const char word[KERNEL_WORD_BYTES], char *out)
{
    const __m256i words = _mm256_set1_epi64x(word_lane(word)), zero = _mm256_setzero_si256();
    const size_t count = batch->count;
    uint64_t lines[BATCH_CAPACITY], skipped[BATCH_CAPACITY];
    for (size_t i = 0; i < count; i += 4) {
        __m256i values = _mm256_cvtepu32_epi64(_mm_loadu_si128((const void *)(batch->values + i)));
        __m256i lanes =
            _mm256_blendv_epi8(split_digits(values), words, _mm256_cmpeq_epi64(values, zero));
        /* x | -x has every bit from the lowest one up, so its zero bytes are the leading zeros. */
        __m256i leading =
            _mm256_cmpeq_epi8(_mm256_or_si256(lanes, _mm256_sub_epi64(zero, lanes)), zero);
        __m256i zeros = _mm256_sad_epu8(_mm256_sub_epi8(zero, leading), zero);
        __m256i text = _mm256_xor_si256(lanes, _mm256_set1_epi64x(LANE_ASCII));
        _mm256_storeu_si256((void *)(lines + i),
                            _mm256_srlv_epi64(text, _mm256_slli_epi64(zeros, 3)));
        _mm256_storeu_si256((void *)(skipped + i), zeros);
    }
#pragma GCC unroll 4
    for (size_t i = 0; i < count; i++) {
        memcpy(out, &lines[i], sizeof lines[i]);
        out += sizeof lines[i] - skipped[i];
    }
    return out;
}

/* Returns a byte of ones for each of 32 values that is above the bound. */
TARGET static inline __m256i above(const uint16_t *values, __m256i bound)
{
    __m256i packed = _mm256_packs_epi16(_mm256_cmpgt_epi16(load(values), bound),
                                        _mm256_cmpgt_epi16(load(values + 16), bound));
    return _mm256_permute4x64_epi64(packed, _MM_SHUFFLE(3, 1, 2, 0));
}

TARGET static void at_least(const uint16_t *values, size_t words, uint16_t least, uint64_t *bits)
{
    const __m256i bound = _mm256_set1_epi16((short)(least - 1));
    for (size_t i = 0; i < words; i++, values += 64)
        bits[i] = mask_of(above(values, bound), above(values + 32, bound));
}

/* No vectors here: gathers were slower.  BMI shifts by any register and counts the zeros of 0, and
 * both choices become conditional moves, which random queries cannot mispredict. */
TARGET size_t avx2_next_set_bits(const uint64_t *bits, const uint32_t *beyond, uint32_t *values,
                                 size_t count)
{
    size_t hits = 0;
#pragma GCC unroll 2
    for (size_t i = 0; i < count; i++) {
        uint32_t x = values[i];
        uint64_t ahead = bits[x / 64] >> x % 64;
        uint32_t near = x + (uint32_t)_tzcnt_u64(ahead), far = beyond[x / 64];
        uint32_t hit = ahead & 1;
        /* Compilers would otherwise load `far` in a branch. */
        __asm__("" : "+r"(near), "+r"(far));
        values[i] = (ahead ? near : far) & (hit - 1);
        hits += hit;
    }
    return hits;
}

static bool has_avx512vl(void)
{
    return usable() && __builtin_cpu_supports("avx512vl");
}

#define AVX2_FUNCTIONS                                                                             \
    .span = span, .classify = classify, .parse = parse, .print = print, .at_least = at_least,      \
    .next_set_bits = avx2_next_set_bits, .least_multiple = avx2_least_multiple,                    \
    .least_square = avx2_least_square

const struct kernel kernel_avx2 = {
    .name = "avx2", .usable = usable, .hash_lanes = avx2_hash_lanes, AVX2_FUNCTIONS};

const struct kernel kernel_avx512vl = {
    .name = "avx512vl", .usable = has_avx512vl, .hash_lanes = avx512_hash_lanes, AVX2_FUNCTIONS};
#endif
