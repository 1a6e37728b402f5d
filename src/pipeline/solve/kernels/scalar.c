/* The portable kernel, and the reference that the vector ones are tested against. */
#include "base/bytes.h"
#include "base/sha256.h"
#include "pipeline/solve/kernels/kernel.h"

#include <math.h>
#include <string.h>

static bool usable(void)
{
    return true;
}

static size_t span(const char *text, size_t length)
{
    size_t i = 0;
    while (i < length && is_printable(text[i]))
        i++;
    return i;
}

static void classify(const char *text, size_t blocks, uint64_t *blanks, uint64_t *newlines)
{
    for (size_t block = 0; block < blocks; block++) {
        uint64_t blank = 0, newline = 0;
        for (unsigned bit = 0; bit < KERNEL_BLOCK; bit++, text++) {
            blank |= (uint64_t)is_blank(*text) << bit;
            newline |= (uint64_t)(*text == '\n') << bit;
        }
        blanks[block] = blank;
        newlines[block] = newline;
    }
}

static bool parse(const char *text, size_t length, bool strict, struct batch *batch)
{
    size_t count = 0, lines = 0;
    uint32_t least = UINT32_MAX, most = 0;
    for (const char *end = text + length; text < end; text++) {
        const char *start = text;
        uint32_t value = 0;
        for (; is_digit(*text); text++)
            value = 10 * value + (uint32_t)(*text - '0');
        if (text - start > BATCH_MAX_DIGITS || !is_blank(*text) || *text == CTRL_Z)
            return false;
        if (strict && (text == start || *start == '0' || *text != '\n'))
            return false;
        lines += *text == '\n';
        if (text > start) {
            batch->values[count++] = value;
            least = value < least ? value : least;
            most = value > most ? value : most;
        }
    }
    batch->count = count;
    batch->lines = lines;
    batch->least = least;
    batch->most = most;
    return true;
}

static char *print(const struct batch *batch, const char word[KERNEL_WORD_BYTES], char *out)
{
    for (size_t i = 0; i < batch->count; i++) {
        uint32_t value = batch->values[i];
        out = value > 0 ? put_decimal(out, value) : mempcpy(out, word, KERNEL_WORD_BYTES);
        *out++ = '\n';
    }
    return out;
}

static void at_least(const uint16_t *values, size_t words, uint16_t least, uint64_t *bits)
{
    for (size_t i = 0; i < words; i++) {
        uint64_t word = 0;
        for (unsigned bit = 0; bit < 64; bit++)
            word |= (uint64_t)(*values++ >= least) << bit;
        bits[i] = word;
    }
}

static uint64_t least_multiple(const double *inverse_squares, uint64_t first, size_t count,
                               uint64_t x)
{
    double below = (double)x - 0.5;
    uint64_t best = UINT64_MAX;
    for (uint64_t r = first; r < first + count; r++) {
        uint64_t multiple = (uint64_t)((int64_t)(below * inverse_squares[r]) + 1) * r * r;
        best = multiple < best ? multiple : best;
    }
    return best;
}

static uint64_t least_square(const double *inverse_roots, size_t count, uint64_t least_root,
                             uint64_t x)
{
    double root_below = sqrt((double)x - 0.5);
    uint64_t best = UINT64_MAX;
    for (uint64_t k = 1; k <= count; k++) {
        uint64_t r = (uint64_t)((int64_t)(root_below * inverse_roots[k]) + 1);
        r = r > least_root ? r : least_root;
        best = k * r * r < best ? k * r * r : best;
    }
    return best;
}

static size_t next_set_bits(const uint64_t *bits, const uint32_t *beyond, uint32_t *values,
                            size_t count)
{
    size_t hits = 0;
    for (size_t i = 0; i < count; i++) {
        /* Masks instead of branches, which random queries would mispredict. */
        uint32_t x = values[i];
        uint64_t ahead = bits[x / 64] >> x % 64;
        uint32_t near = x + (uint32_t)__builtin_ctzll(ahead | UINT64_C(1) << 63);
        uint32_t if_far = 0U - (ahead == 0), hit = ahead & 1;
        values[i] = (near ^ ((near ^ beyond[x / 64]) & if_far)) & (hit - 1);
        hits += hit;
    }
    return hits;
}

static void hash_lanes(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                       size_t blocks)
{
    for (size_t lane = 0; lane < HASH_LANES; lane++) {
        struct sha256 hash;
        sha256_start(&hash);
        sha256_advance(&hash, states[lane], 0);
        sha256_add(&hash, messages[lane], blocks * HASH_BLOCK);
        sha256_get_state(&hash, states[lane]);
    }
}

const struct kernel kernel_scalar = {
    .name = "scalar",
    .usable = usable,
    .span = span,
    .classify = classify,
    .parse = parse,
    .print = print,
    .at_least = at_least,
    .next_set_bits = next_set_bits,
    .hash_lanes = hash_lanes,
    .least_multiple = least_multiple,
    .least_square = least_square,
};
