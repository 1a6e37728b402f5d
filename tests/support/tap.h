/* TAP output and seeded random numbers for the unit tests. */
#ifndef LUCKYPIPE_TESTS_TAP_H
#define LUCKYPIPE_TESTS_TAP_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

static int tap_count;
static bool tap_failed;

/* Fails the current test, says why, and leaves the function. */
#define REQUIRE(condition, ...)                                                                    \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            printf("# %s:%d: %s: ", __FILE__, __LINE__, #condition);                               \
            printf(__VA_ARGS__);                                                                   \
            putchar('\n');                                                                         \
            tap_failed = true;                                                                     \
            return;                                                                                \
        }                                                                                          \
    } while (0)

static inline void tap_run(void (*test)(void), const char *name, const char *variant)
{
    tap_failed = false;
    test();
    printf("%sok %d - %s %s\n", tap_failed ? "not " : "", ++tap_count, name, variant);
    fflush(stdout);
}

#define RUN(test) tap_run(test, #test, "")

static inline void tap_skip(const char *why)
{
    printf("ok %d # SKIP %s\n", ++tap_count, why);
}

static inline int tap_done(void)
{
    printf("1..%d\n", tap_count);
    return 0;
}

/* xorshift64*, from a fixed seed. */
static inline uint64_t random_below(uint64_t bound)
{
    static uint64_t state = 20231216;
    state ^= state >> 12;
    state ^= state << 25;
    state ^= state >> 27;
    return (state * UINT64_C(0x2545f4914f6cdd1d) >> 11) % bound;
}

#endif
