/* Writes the benchmark's inputs: corpus lucky|draw FOLDER TESTS ITEMS.
 *
 * lucky: a is uniform up to one of 10, 100, 10^4 and 10^6; x is uniform.
 * draw:  B has 10^5 lower-case letters; half the rounds keep a random share of it, and half are
 *        random strings of random length. */
#include "../support/tap.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum { LENGTH = 100000 };

static uint64_t from_one_to(uint64_t most)
{
    return 1 + random_below(most);
}

static char letter(void)
{
    return (char)('a' + random_below(26));
}

static void write_lucky(FILE *out, long queries)
{
    static const uint64_t most_a[] = {10, 100, 10000, 1000000};
    fprintf(out, "%" PRIu64 " %ld\n", from_one_to(most_a[random_below(4)]), queries);
    for (long i = 0; i < queries; i++)
        fprintf(out, "%" PRIu64 "\n", from_one_to(1000001));
}

static void write_draw(FILE *out, long rounds)
{
    static char base[LENGTH + 1];
    for (size_t i = 0; i < LENGTH; i++)
        base[i] = letter();
    fprintf(out, "%s %" PRIu64 "\n%ld\n", base, from_one_to(100), rounds);
    for (long round = 0; round < rounds; round++) {
        bool scattered = random_below(2);
        uint64_t percent = from_one_to(100), length = scattered ? LENGTH : from_one_to(LENGTH);
        for (size_t i = 0; i < length; i++)
            if (!scattered || from_one_to(100) <= percent)
                putc_unlocked(scattered ? base[i] : letter(), out);
        putc_unlocked('\n', out);
    }
}

int main(int argc, char **argv)
{
    if (argc != 5) {
        fputs("usage: corpus lucky|draw FOLDER TESTS ITEMS\n", stderr);
        return EXIT_FAILURE;
    }
    for (long test = 1; test <= strtol(argv[3], NULL, 10); test++) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%ld.in", argv[2], test);
        FILE *out = fopen(path, "w");
        if (out)
            (strcmp(argv[1], "draw") == 0 ? write_draw : write_lucky)(out,
                                                                      strtol(argv[4], NULL, 10));
        if (!out || ferror(out) || fclose(out) != 0) {
            perror(path);
            return EXIT_FAILURE;
        }
    }
    return EXIT_SUCCESS;
}
