/* The kernel for AVX-512 with VBMI2 (Ice Lake, Zen 4 and later).  lanes.h explains the method. */
#include "base/bytes.h"
#include "pipeline/solve/kernels/lanes.h"

#ifdef __x86_64__
#include <immintrin.h>

#define TARGET __attribute__((target("avx512f,avx512bw,avx512cd,avx512vbmi,avx512vbmi2,bmi,bmi2")))

static bool usable(void)
{
    return __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512cd") &&
           __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vbmi2") &&
           __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("bmi2");
}

TARGET static inline uint64_t equal(__m512i bytes, char value)
{
    return _mm512_cmpeq_epi8_mask(bytes, _mm512_set1_epi8(value));
}

TARGET static inline uint64_t between(__m512i bytes, char first, char last)
{
    return _mm512_cmple_epu8_mask(_mm512_sub_epi8(bytes, _mm512_set1_epi8(first)),
                                  _mm512_set1_epi8((char)(last - first)));
}

TARGET static size_t span(const char *text, size_t length)
{
    size_t i = 0;
    for (; length - i >= KERNEL_BLOCK; i += KERNEL_BLOCK) {
        uint64_t others = ~between(_mm512_loadu_si512(text + i), '!', '~');
        if (others)
            return i + _tzcnt_u64(others);
    }
    __m512i tail = _mm512_maskz_loadu_epi8(_bzhi_u64(UINT64_MAX, (unsigned)(length - i)), text + i);
    return i + _tzcnt_u64(~between(tail, '!', '~'));
}

TARGET static void classify(const char *text, size_t blocks, uint64_t *blanks, uint64_t *newlines)
{
    for (size_t i = 0; i < blocks; i++) {
        __m512i bytes = _mm512_loadu_si512(text + i * KERNEL_BLOCK);
        blanks[i] = between(bytes, '\t', '\r') | equal(bytes, ' ') | equal(bytes, CTRL_Z);
        newlines[i] = equal(bytes, '\n');
    }
}

/* The first pass.  Returns the number of lanes filled. */
TARGET static inline size_t gather(const char *text, size_t length, bool strict,
                                   struct block_scan *scan, uint64_t *lanes)
{
    /* Byte j of lane k holds k, and j, and 8k + j. */
    const __m512i lane_of = _mm512_set_epi64(
        0x0707070707070707, 0x0606060606060606, 0x0505050505050505, 0x0404040404040404,
        0x0303030303030303, 0x0202020202020202, 0x0101010101010101, 0);
    const __m512i byte_of = _mm512_set1_epi64(0x0706050403020100);
    const __m512i position = _mm512_add_epi8(_mm512_slli_epi64(lane_of, 3), byte_of);
    /* A number that ends before byte e of a block lies at e + 56 .. e + 63 of the last two. */
    const __m512i window = _mm512_add_epi8(byte_of, _mm512_set1_epi8(56));

    __m512i before = _mm512_setzero_si512();
    size_t count = 0;
    for (size_t i = 0; i < length; i += KERNEL_BLOCK) {
        __m512i bytes = _mm512_loadu_si512(text + i);
        struct block_masks masks = {.digits = between(bytes, '0', '9'),
                                    .zeros = equal(bytes, '0'),
                                    .newlines = equal(bytes, '\n'),
                                    .blanks = between(bytes, '\t', '\r') | equal(bytes, ' ')};
        uint64_t ends = block_ends(scan, masks, length - i, strict);
        size_t found = (size_t)__builtin_popcountll(ends);
        __m512i places = _mm512_maskz_compress_epi8(ends, position);
        __m512i which = lane_of;
        /* Sixteen lanes are filled in any case: that costs less than a mispredicted branch. */
        for (size_t done = 0; done < 16 || done < found; done += 8) {
            __m512i from = _mm512_add_epi8(_mm512_permutexvar_epi8(which, places), window);
            _mm512_storeu_si512(lanes + count + done,
                                _mm512_permutex2var_epi8(before, from, bytes));
            which = _mm512_add_epi8(which, _mm512_set1_epi8(8));
        }
        count += found;
        before = bytes;
    }
    return count;
}

/* Turns each lane into two 32-bit values of four digits.  Notes the longest number, in bits. */
TARGET static inline __m512i join_fours(const uint64_t *lanes, __m512i *longest)
{
    __m512i text = _mm512_loadu_si512(lanes);
    __m512i bits = _mm512_lzcnt_epi64(_mm512_andnot_si512(text, _mm512_set1_epi8(0x10)));
    __m512i foreign = _mm512_srlv_epi64(_mm512_set1_epi8(-1), bits);
    __m512i digits = _mm512_andnot_si512(foreign, _mm512_and_si512(text, _mm512_set1_epi8(0x0f)));
    *longest = _mm512_max_epu32(*longest, bits);
    __m512i pairs = _mm512_maddubs_epi16(digits, _mm512_set1_epi16(1 << 8 | 10));
    return _mm512_madd_epi16(pairs, _mm512_set1_epi32(1 << 16 | 100));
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

    __m512i least = _mm512_set1_epi32(-1), most = _mm512_setzero_si512(), longest = most;
    for (size_t i = 0; i < count; i += 16) {
        __m512i low = join_fours(lanes + i, &longest), high = join_fours(lanes + i + 8, &longest);
        __m512i values =
            _mm512_madd_epi16(_mm512_packus_epi32(low, high), _mm512_set1_epi32(1 << 16 | 10000));
        /* Packing interleaves its operands. */
        values = _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0), values);
        _mm512_storeu_si512(batch->values + i, values);
        least = _mm512_min_epu32(least, values);
        most = _mm512_max_epu32(most, values);
    }
    batch->count = count;
    batch->lines = scan.lines;
    batch->least = _mm512_reduce_min_epu32(least);
    batch->most = _mm512_reduce_max_epu32(most);
    return _mm512_reduce_max_epu32(longest) < 64;
}

TARGET static inline __m512i split_digits(__m512i values)
{
    __m512i high = _mm512_srli_epi64(_mm512_mul_epu32(values, _mm512_set1_epi64(BY_1000)), 38);
    __m512i low = _mm512_sub_epi64(values, _mm512_mul_epu32(high, _mm512_set1_epi64(1000)));
    low = _mm512_mullo_epi16(low, _mm512_set1_epi16(10));
    __m512i fours = _mm512_or_si512(high, _mm512_slli_epi64(low, 32));

    high = _mm512_srli_epi16(_mm512_mulhi_epu16(fours, _mm512_set1_epi16(BY_100)), 3);
    low = _mm512_sub_epi16(fours, _mm512_mullo_epi16(high, _mm512_set1_epi16(100)));
    __m512i pairs = _mm512_or_si512(high, _mm512_slli_epi32(low, 16));

    high = _mm512_mulhi_epu16(pairs, _mm512_set1_epi16(BY_10));
    low = _mm512_sub_epi16(pairs, _mm512_mullo_epi16(high, _mm512_set1_epi16(10)));
    return _mm512_or_si512(high, _mm512_slli_epi16(low, 8));
}

TARGET static char *print(const struct batch *batch, const char word[KERNEL_WORD_BYTES], char *out)
{
    const __m512i words = _mm512_set1_epi64(word_lane(word));
    for (size_t i = 0, count = batch->count; i < count; i += 8) {
        __m512i values =
            _mm512_cvtepu32_epi64(_mm256_loadu_si256((const void *)(batch->values + i)));
        __m512i lanes = _mm512_mask_mov_epi64(split_digits(values),
                                              _mm512_testn_epi64_mask(values, values), words);
        /* x | -x has every bit from the lowest one up: all but the leading zeros. */
        __m512i kept = _mm512_or_si512(lanes, _mm512_sub_epi64(_mm512_setzero_si512(), lanes));
        uint64_t keep = _mm512_test_epi8_mask(kept, kept);
        if (count - i < 8)
            keep = _bzhi_u64(keep, 8 * (unsigned)(count - i));
        __m512i text = _mm512_xor_si512(lanes, _mm512_set1_epi64(LANE_ASCII));
        _mm512_storeu_si512(out, _mm512_maskz_compress_epi8(keep, text));
        out += __builtin_popcountll(keep);
    }
    return out;
}

/* The two halves are joined as vectors, so that the only mask has all 64 bits.  gcc 12 can spill a
 * 32-bit mask and reload it as 64 bits, with garbage in the upper half. */
TARGET static void at_least(const uint16_t *values, size_t words, uint16_t least, uint64_t *bits)
{
    const __m512i bound = _mm512_set1_epi16((short)least);
    for (size_t i = 0; i < words; i++, values += 64) {
        /* How far each value falls short of the bound: zero if it does not. */
        __m512i low = _mm512_subs_epu16(bound, _mm512_loadu_si512(values));
        __m512i high = _mm512_subs_epu16(bound, _mm512_loadu_si512(values + 32));
        /* Packing saturates, so only zero gives zero.  It also interleaves its operands. */
        __m512i shortfalls = _mm512_permutexvar_epi64(_mm512_set_epi64(7, 5, 3, 1, 6, 4, 2, 0),
                                                      _mm512_packs_epi16(low, high));
        bits[i] = _mm512_testn_epi8_mask(shortfalls, shortfalls);
    }
}

const struct kernel kernel_avx512 = {
    .name = "avx512",
    .usable = usable,
    .span = span,
    .classify = classify,
    .parse = parse,
    .print = print,
    .at_least = at_least,
    .next_set_bits = avx2_next_set_bits,
    .hash_lanes = avx512_hash_lanes,
    .least_multiple = avx2_least_multiple,
    .least_square = avx2_least_square,
};
#endif
