/* The matcher against two pointers. */
#include "pipeline/solve/draw/subsequence.h"

#include "../support/tap.h"
#include "base/array.h"

#include <stdlib.h>
#include <string.h>

enum { LONGEST = 700 };

static bool by_two_pointers(const char *base, size_t length, const char *text, size_t size)
{
    size_t matched = 0;
    for (size_t i = 0; i < length && matched < size; i++)
        matched += base[i] == text[matched];
    return matched == size;
}

static bool by_index(const char *base, size_t length, const char *text, size_t size)
{
    struct subsequence_index *index = subsequence_index_new(base, length);
    struct cursor cursor = {0};
    for (size_t at = 0, step; at < size; at += step) {
        step = size_min(size - at, 1 + random_below(100));
        subsequence_match(index, &cursor, text + at, step);
    }
    uint32_t places[LONGEST + 1];
    size_t traced = subsequence_trace(index, text, size, places), matched = 0;
    for (size_t i = 0; i < length && matched < size; i++)
        if (base[i] == text[matched] && (matched >= traced || places[matched++] != i))
            abort();
    if (matched != traced)
        abort();
    free(index);
    return !cursor.lost;
}

static void random_strings_in_random_pieces(void)
{
    static const unsigned alphabets[] = {1, 2, 26, 94};
    int won = 0, rounds = 20000;
    for (int round = 0; round < rounds; round++) {
        char base[LONGEST], text[LONGEST + 1];
        size_t length = round % 3 ? 1 + random_below(LONGEST) : 64 * (1 + random_below(4)),
               size = 0;
        unsigned letters = alphabets[round % 4], keep = 1 + (unsigned)random_below(100);
        for (size_t i = 0; i < length; i++) {
            base[i] = (char)('!' + random_below(letters));
            if (random_below(100) < keep)
                text[size++] = base[i];
        }
        if (round % 5 < 3)
            text[size++] = (char)('!' + random_below(letters + 1));
        if (round % 7 == 0 && size > 0)
            text[random_below(size)] = (char)('!' + random_below(letters));
        bool wanted = by_two_pointers(base, length, text, size);
        REQUIRE(by_index(base, length, text, size) == wanted, "round %d", round);
        won += wanted;
    }
    REQUIRE(won > rounds / 4 && won < rounds * 3 / 4, "%d won", won);
}

static void rare_letters_far_apart(void)
{
    static char base[100000];
    memset(base, 'a', sizeof base);
    base[0] = base[63] = base[64] = base[50000] = 'b';
    base[sizeof base - 1] = 'c';
    REQUIRE(by_index(base, sizeof base, "bbbbac", 6), "lost");
    REQUIRE(!by_index(base, sizeof base, "bbbbb", 5), "a fifth b");
    REQUIRE(!by_index(base, sizeof base, "ca", 2), "past the end");
    REQUIRE(!by_index(base, sizeof base, "A", 1), "case matters");
}

int main(void)
{
    RUN(random_strings_in_random_pieces);
    RUN(rare_letters_far_apart);
    return tap_done();
}
