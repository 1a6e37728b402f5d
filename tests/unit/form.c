/* The digests and the search for a difference accept the same answers, and the right ones. */
#include "../support/properties.h"
#include "../support/tap.h"
#include "base/array.h"

#include <string.h>

static void each_comparison_accepts_what_it_should(void)
{
    /* `modes` is how many of tokens, lines and exact accept the text. */
    static const struct {
        const char *right, *text;
        int modes;
    } cases[] = {
        {"4\nlucky\n", "4\nlucky\n", 3},
        {"4\nlucky\n", "4\nlucky", 2},
        {"4\nlucky\n", "4 \t\r\nlucky\r\n\r\n\n\x1a", 2},
        {"4\nlucky\n",
         "\xef\xbb\xbf"
         "4\nlucky\n",
         2},
        {"4\nlucky\n", "4 lucky\n", 1},
        {"4\nlucky\n", "4\n\nlucky\n", 1},
        {"4\nlucky\n", "\n4\nlucky\n", 1},
        {"4\nlucky\n", "4\n lucky\n", 1},
        {"4\nlucky\n", "4\nLucky\n", 0},
        {"4\nlucky\n", "04\nlucky\n", 0},
        {"4\nlucky\n", "4lucky\n", 0},
        {"4\nlucky\n", "4\n", 0},
        {"4\nlucky\n", "4\nlucky\n4\n", 0},
        {"4\nlucky\n",
         "\xef\xbb"
         "4\nlucky\n",
         0},
        {"1 LUCKY\n", "1 LUCKY  \n", 2},
        {"1 LUCKY\n", "1  LUCKY\n", 1},
        {"1 LUCKY\n", "1\nLUCKY\n", 1},
        {"1 LUCKY\n", "1 lUCKY\n", 0},
        {"Legal\n", "legaL\n", 0},
        {"a b\nc\n", "a\nb c\n", 1},
        {"4\nlucky\n", "4\rlucky\r", 1},
        {"", "", 3},
        {"", " \n\n", 2},
        {"", "\xef", 0},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        for (int mode = 0; mode < 3; mode++) {
            for (size_t step = 1; step < 8; step++) {
                bool accepted;
                const char *broken =
                    property_of_answer(cases[i].right, cases[i].text, strlen(cases[i].text),
                                       comparisons[mode], step, &accepted);
                REQUIRE(!broken, "case %zu, mode %d: %s", i, mode, broken);
                REQUIRE(accepted == (mode < cases[i].modes), "case %zu, mode %d", i, mode);
            }
        }
    }
}

static void seeded_answers_with_odd_gaps(void)
{
    static const char *const gaps[] = {"\r\n", " \n", " ", "\n\n", "\n ", ""};
    static char right[30000], text[60000];
    int accepted_count = 0;
    for (int round = 0; round < 900; round++) {
        char *ours = right, *theirs = text;
        *ours = *theirs = '\0';
        for (uint64_t lines = random_below(round % 10 ? 60 : 3000); lines > 0; lines--) {
            const char *word = random_below(2) ? "lucky" : &"1002001"[random_below(7)];
            ours = stpcpy(stpcpy(ours, word), "\n");
            theirs =
                stpcpy(stpcpy(theirs, word),
                       random_below(20) ? "\n" : gaps[random_below(1 + (size_t)round / 3 % 6)]);
        }
        bool accepted;
        const char *broken =
            property_of_answer(right, text, strlen(text), comparisons[round % 3],
                               1 + random_below(round % 4 ? 20000 : 200), &accepted);
        REQUIRE(!broken, "round %d: %s", round, broken);
        accepted_count += accepted;
    }
    REQUIRE(accepted_count > 300 && accepted_count < 750, "%d accepted", accepted_count);
}

int main(void)
{
    RUN(each_comparison_accepts_what_it_should);
    RUN(seeded_answers_with_odd_gaps);
    return tap_done();
}
