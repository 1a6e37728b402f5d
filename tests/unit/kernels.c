/* Every vector kernel against the scalar one, at each offset and length, between guard pages. */
#include "../support/tap.h"
#include "base/bytes.h"
#include "pipeline/solve/kernels/kernel.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { AREA = 1 << 16, LONGEST = 200 };

static char *area; /* AREA bytes, with unreadable pages on both sides */
static struct batch ours, theirs;

static void span_stops_at_each_place(void)
{
    for (size_t length = 0; length <= LONGEST; length++) {
        for (size_t offset = 0; offset < KERNEL_BLOCK; offset++) {
            char *text = area + AREA - length - offset;
            memset(text, offset % 2 ? '!' : '~', length + offset);
            REQUIRE(kernel->span(text, length) == length, "length %zu", length);
            for (size_t stop = length; stop-- > 0;) {
                text[stop] = " \n\x7f\x80\xff"[stop % 6];
                REQUIRE(kernel->span(text, length) == kernel_scalar.span(text, length), "stop %zu",
                        stop);
            }
        }
    }
}

static void span_and_classify_know_every_byte(void)
{
    for (size_t offset = 0; offset < 256; offset++) {
        char *text = area + AREA - 256 - offset % KERNEL_BLOCK;
        for (size_t i = 0; i < 256; i++)
            text[i] = (char)(i + offset);
        uint64_t got[8], wanted[8];
        kernel->classify(text, 4, got, got + 4);
        kernel_scalar.classify(text, 4, wanted, wanted + 4);
        REQUIRE(memcmp(got, wanted, sizeof got) == 0, "offset %zu", offset);
        REQUIRE(kernel->span(text, 256) == kernel_scalar.span(text, 256), "offset %zu", offset);
    }
}

/* Style 0 is the strict layout, 1 has all kinds of blanks and zeros, 2 has the shortest numbers. */
static void write_numbers(char *text, size_t length, int style)
{
    for (size_t i = 0, run = 0; i < length; i++) {
        bool ends = run == BATCH_MAX_DIGITS || (style == 2 ? run > 0 : random_below(5) == 0);
        if (i + 1 == length || (ends && (style == 1 || (run > 0 && i + 2 < length)))) {
            text[i] = (char)(style == 1 ? " \t\n\v\f\r"[random_below(6)] : '\n');
            run = 0;
        } else {
            text[i] =
                (char)(run++ > 0 || style == 1 ? '0' + random_below(10) : '1' + random_below(9));
        }
    }
}

static bool parses_alike(const char *text, size_t length, bool strict, int *accepted)
{
    bool ok = kernel_scalar.parse(text, length, strict, &theirs);
    *accepted += ok;
    return kernel->parse(text, length, strict, &ours) == ok &&
           (!ok || (ours.count == theirs.count && ours.lines == theirs.lines &&
                    ours.least == theirs.least && ours.most == theirs.most &&
                    memcmp(ours.values, theirs.values, ours.count * sizeof(uint32_t)) == 0));
}

static void parse_agrees_at_each_offset_and_length(void)
{
    int accepted = 0, tried = 0;
    for (size_t length = 1; length <= BATCH_BYTES; length += length < LONGEST ? 1 : 487) {
        for (size_t offset = 0; offset <= KERNEL_BLOCK; offset++) {
            char *text = offset < KERNEL_BLOCK ? area + AREA - KERNEL_OVERRUN - length - offset
                                               : area + KERNEL_LOOKBACK;
            for (int style = 0; style < 3; style++, tried += 2) {
                memset(text - KERNEL_LOOKBACK, '7', KERNEL_LOOKBACK + length + KERNEL_OVERRUN);
                text[-1] = '\n';
                write_numbers(text, length, style);
                REQUIRE(parses_alike(text, length, false, &accepted), "length %zu", length);
                REQUIRE(parses_alike(text, length, true, &accepted), "strict length %zu", length);
            }
        }
    }
    REQUIRE(accepted > tried / 2, "only %d of %d were plain numbers", accepted, tried);
}

static void parse_declines_the_same_bytes(void)
{
    int accepted = 0;
    char *text = area + KERNEL_BLOCK;
    text[-1] = '\n';
    for (size_t place = 0; place + 1 < 140; place++) {
        for (int byte = 0; byte < 256; byte++) {
            write_numbers(text, 140, 0);
            text[place] = (char)byte;
            REQUIRE(parses_alike(text, 140, false, &accepted), "byte %d at %zu", byte, place);
            REQUIRE(parses_alike(text, 140, true, &accepted), "strict byte %d at %zu", byte, place);
        }
    }
    REQUIRE(accepted > 1000 && accepted < 10000, "%d accepted", accepted);
}

static bool prints_alike(const char *word, size_t offset)
{
    static char wanted[8 * BATCH_CAPACITY];
    size_t length = (size_t)(kernel_scalar.print(&ours, word, wanted) - wanted);
    char *out = area + AREA - KERNEL_OVERRUN - length - offset;
    return kernel->print(&ours, word, out) == out + length && memcmp(out, wanted, length) == 0;
}

static void print_agrees_at_each_offset_and_length(void)
{
    for (ours.count = 0; ours.count <= 70; ours.count++) {
        for (size_t offset = 0; offset < KERNEL_BLOCK; offset++) {
            for (size_t i = 0; i < ours.count; i++)
                ours.values[i] = (uint32_t)random_below(10000000) >> random_below(28);
            REQUIRE(prints_alike(offset % 2 ? "lucky" : "Lucky", offset), "count %zu", ours.count);
        }
    }
}

static void print_agrees_on_every_answer_in_the_table(void)
{
    ours.count = BATCH_BYTES / 2;
    for (uint32_t first = 0; first <= 1002001; first += BATCH_BYTES / 2) {
        for (uint32_t i = 0; i < ours.count; i++)
            ours.values[i] = first + i;
        REQUIRE(prints_alike("lucky", 0), "from %u", first);
    }
}

static void at_least_agrees(void)
{
    for (size_t words = 0; words < 5; words++) {
        for (size_t offset = 0; offset < 32; offset++) {
            uint16_t *values = (uint16_t *)(area + AREA) - 64 * words - offset;
            uint16_t least = (uint16_t)(offset < 2 ? offset : random_below(32000));
            for (size_t i = 0; i < 64 * words; i++)
                values[i] =
                    (uint16_t)(i % 2 ? random_below(32768) : least + random_below(3) - (least > 0));
            uint64_t got[5] = {0}, wanted[5] = {0};
            kernel->at_least(values, words, least, got);
            kernel_scalar.at_least(values, words, least, wanted);
            REQUIRE(memcmp(got, wanted, sizeof got) == 0, "%zu words", words);
        }
    }
}

/* Words range from full to empty, so that both the near and the far answer occur. */
static void next_set_bits_agrees(void)
{
    enum { WORDS = 64, VALUES = 64 * WORDS };
    uint64_t bits[WORDS];
    uint32_t beyond[WORDS], got[VALUES], wanted[VALUES];
    for (size_t word = 0; word < WORDS; word++) {
        bits[word] = word % 5 == 0 ? 0 : UINT64_MAX;
        for (size_t thinning = 0; thinning < word % 7; thinning++)
            bits[word] &= random_below(UINT64_C(1) << 32) << 32 | random_below(UINT64_C(1) << 32);
        beyond[word] = 1 + (uint32_t)random_below(1000000);
    }
    for (size_t count = VALUES - 3; count <= VALUES; count++) {
        for (uint32_t x = 0; x < VALUES; x++)
            got[x] = wanted[x] = x;
        size_t hits = kernel->next_set_bits(bits, beyond, got, count);
        REQUIRE(hits == kernel_scalar.next_set_bits(bits, beyond, wanted, count), "%zu values",
                count);
        REQUIRE(memcmp(got, wanted, sizeof got) == 0, "%zu values", count);
    }
}

/* Half the values of x are on or beside a candidate, where rounding would show. */
static void the_searches_agree(void)
{
    enum { LENGTH = 10100 };
    static double squares[LENGTH], roots[LENGTH];
    for (int i = 1; i < LENGTH; i++) {
        squares[i] = 1 / ((double)i * i);
        roots[i] = 1 / sqrt(i);
    }
    for (int round = 0; round < 20000; round++) {
        uint64_t top = UINT64_C(1000000000000),
                 first = 1 + (random_below(10000) >> random_below(12));
        size_t count = KERNEL_STRIDE * (1 + random_below(4));
        uint64_t r = round % 4 == 1 ? first + random_below(count) : 1 + random_below(100000);
        uint64_t k = 1 + random_below(round % 4 == 1 ? top / r / r : count);
        uint64_t x = round % 2 ? k * r * r + random_below(2) : 1 + random_below(top);
        REQUIRE(kernel->least_multiple(squares, first, count, x) ==
                    kernel_scalar.least_multiple(squares, first, count, x),
                "round %d", round);
        REQUIRE(kernel->least_square(roots, count, first, x) ==
                    kernel_scalar.least_square(roots, count, first, x),
                "round %d", round);
    }
}

static void scalar_gives_known_values(void)
{
    char text[32];
    REQUIRE(kernel_scalar.parse("007\r\n\n1002001 5\n", 16, false, &ours), "declined");
    REQUIRE(ours.count == 3 && ours.lines == 3 && ours.least == 5 && ours.most == 1002001,
            "wrong totals");
    ours.values[2] = 0;
    *kernel_scalar.print(&ours, "Lucky", text) = '\0';
    REQUIRE(strcmp(text, "7\n1002001\nLucky\n") == 0, "%s", text);
    REQUIRE(!kernel_scalar.parse("12345678\n", 9, false, &ours), "took eight digits");
    REQUIRE(!kernel_scalar.parse("07\n", 3, true, &ours), "took a leading zero");
}

#define RUN_ON_KERNEL(test) tap_run(test, #test, kernel->name)

int main(void)
{
    char *pages = mmap(NULL, (size_t)3 * AREA, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    area = pages + AREA;
    if (pages == MAP_FAILED || mprotect(area, AREA, PROT_READ | PROT_WRITE) != 0)
        return EXIT_FAILURE;

    RUN(scalar_gives_known_values);
    for (size_t i = 0; kernels[i] != &kernel_scalar; i++) {
        kernel = kernels[i];
        if (!kernel->usable()) {
            tap_skip("this processor lacks a kernel");
            continue;
        }
        RUN_ON_KERNEL(span_stops_at_each_place);
        RUN_ON_KERNEL(span_and_classify_know_every_byte);
        RUN_ON_KERNEL(parse_agrees_at_each_offset_and_length);
        RUN_ON_KERNEL(parse_declines_the_same_bytes);
        RUN_ON_KERNEL(print_agrees_at_each_offset_and_length);
        RUN_ON_KERNEL(print_agrees_on_every_answer_in_the_table);
        RUN_ON_KERNEL(at_least_agrees);
        RUN_ON_KERNEL(next_set_bits_agrees);
        RUN_ON_KERNEL(the_searches_agree);
    }
    return tap_done();
}
