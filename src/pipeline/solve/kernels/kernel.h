/* The inner loops, once per instruction set.  scalar.c defines what each must do. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_KERNELS_KERNEL_H
#define LUCKYPIPE_PIPELINE_SOLVE_KERNELS_KERNEL_H

#include "base/error.h"

#include <stddef.h>
#include <stdint.h>

enum {
    KERNEL_BLOCK = 64,    /* bytes that one mask describes */
    KERNEL_LOOKBACK = 8,  /* parse may read this far before its text */
    KERNEL_OVERRUN = 64,  /* parse may read, and print may write, this far past the end */
    BATCH_BYTES = 4096,   /* the most that parse takes: its working set stays in the L1 cache */
    BATCH_MAX_DIGITS = 7, /* with its separator, a number then fills one 64-bit lane */
    BATCH_CAPACITY = BATCH_BYTES / 2 + 32,
    KERNEL_WORD_BYTES = 5,
    HASH_LANES = 8,     /* messages that hash_lanes takes */
    HASH_BLOCK = 64,    /* bytes in a block of SHA-256 */
    KERNEL_STRIDE = 16, /* divides the counts of least_multiple and least_square */
};

struct batch {
    size_t count;
    size_t lines;
    uint32_t least, most; /* UINT32_MAX and 0 if there is no value */
    uint32_t values[BATCH_CAPACITY];
};

struct kernel {
    const char *name;
    bool (*usable)(void);

    /* Returns how many leading bytes are printable. */
    size_t (*span)(const char *text, size_t length);

    /* Sets a bit for each whitespace byte, and for each LF, in whole blocks of text. */
    void (*classify)(const char *text, size_t blocks, uint64_t *blanks, uint64_t *newlines);

    /* Reads numbers from text that follows whitespace and ends with whitespace.  Returns false
     * unless it holds only numbers of up to seven digits, and whitespace other than Ctrl-Z.  When
     * strict, each line must hold one number, without leading zeros. */
    bool (*parse)(const char *text, size_t length, bool strict, struct batch *batch);

    /* Writes a line for each value: the number (below 10^7), or the word for 0.  Returns the
     * end of the text. */
    char *(*print)(const struct batch *batch, const char word[KERNEL_WORD_BYTES], char *out);

    /* Sets bit i of the words where values[i] >= least.  All are below 2^15. */
    void (*at_least)(const uint16_t *values, size_t words, uint16_t least, uint64_t *bits);

    /* Replaces each value by 0 if its bit is set, and otherwise by the place of the next bit that
     * is. beyond[w] is the first such place after word w.  Returns how many values became 0. */
    size_t (*next_set_bits)(const uint64_t *bits, const uint32_t *beyond, uint32_t *values,
                            size_t count);
    /* Advances the SHA-256 state of each of eight messages by `blocks` blocks. */
    void (*hash_lanes)(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                       size_t blocks);

    /* The next two return the least k * r * r >= x, for an x of up to 10^12.  They round up x -
     * 1/2, never x itself: that keeps each quotient or root further from an integer than a double's
     * error. */

    /* Tries `count` roots from `first` on. inverse_squares[r] is 1 / (r * r). */
    uint64_t (*least_multiple)(const double *inverse_squares, uint64_t first, size_t count,
                               uint64_t x);
    /* Tries k from 1 to `count`, and roots from least_root on. inverse_roots[k] is 1 / sqrt(k). */
    uint64_t (*least_square)(const double *inverse_roots, size_t count, uint64_t least_root,
                             uint64_t x);
};

/* The AVX2 kernel's least_multiple, which the AVX-512 kernel also uses. */
uint64_t avx2_least_multiple(const double *inverse_squares, uint64_t first, size_t count,
                             uint64_t x);

/* The AVX2 kernel's least_square, which the AVX-512 kernel also uses. */
uint64_t avx2_least_square(const double *inverse_roots, size_t count, uint64_t least_root,
                           uint64_t x);

/* The AVX2 kernel's next_set_bits, which the AVX-512 kernel also uses. */
size_t avx2_next_set_bits(const uint64_t *bits, const uint32_t *beyond, uint32_t *values,
                          size_t count);

/* hash_lanes with AVX2. */
void avx2_hash_lanes(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                     size_t blocks);

/* hash_lanes with AVX-512VL. */
void avx512_hash_lanes(uint32_t states[HASH_LANES][8], const uint8_t *const messages[HASH_LANES],
                       size_t blocks);

/* The kernels.  kernel_avx512vl is for processors that have AVX-512 without VBMI2, such as Skylake:
 * it is kernel_avx2 with the faster hash_lanes. */
extern const struct kernel kernel_scalar, kernel_avx2, kernel_avx512vl, kernel_avx512;

/* The kernels built for this architecture, fastest first, ending with NULL. */
extern const struct kernel *const kernels[];

/* The kernel in use.  Scalar until kernel_select is called, before any thread starts. */
extern const struct kernel *kernel;

/* Chooses a kernel by name, or the fastest usable one if the name is NULL or empty. */
bool kernel_select(const char *name, struct error *error);

#endif
