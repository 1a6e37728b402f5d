/* The typical mistakes in lucky-draw. */
#include "pipeline/solve/draw/audit.h"

#include "base/array.h"
#include "pipeline/solve/draw/subsequence.h"

#include <ctype.h>
#include <string.h>

/* Defines a function that says whether a round is taken for won. */
#define WINS_IF(name, condition)                                                                   \
    static bool name(const struct draw_test *test, const struct draw_round *round, size_t *kept)   \
    {                                                                                              \
        (void)test, (void)kept;                                                                    \
        return condition;                                                                          \
    }

/* Matches S from the place *from on.  A lost round ends at B's end. */
static bool goes_on(const struct draw_test *test, const struct draw_round *round, size_t *from)
{
    size_t last = round->length - 1;
    /* Once it meets the earliest match, it stays with that. */
    for (size_t i = 0; round->is_won && i <= last; i++) {
        size_t place = subsequence_find(test->index, *from, round->text[i]);
        if (place == SUBSEQUENCE_ABSENT)
            break;
        *from = place == round->places[i] ? round->end : place + 1;
        if (i == last || place == round->places[i])
            return true;
    }
    *from = test->length;
    return false;
}

static bool matches_with_reuse(const struct draw_test *test, const char *text)
{
    size_t from = 0;
    for (; *text && from != SUBSEQUENCE_ABSENT; text++)
        from = subsequence_find(test->index, from, *text);
    return from != SUBSEQUENCE_ABSENT;
}

static bool matches_in_any_case(const struct draw_test *test, const char *text)
{
    for (const char *base = test->base; *base && *text; base++)
        text += tolower((unsigned char)*base) == tolower((unsigned char)*text);
    return !*text;
}

static bool has_enough_of_each(const struct draw_test *test, const char *text)
{
    uint32_t used[UCHAR_MAX + 1] = {0};
    for (; *text; text++)
        if (++used[(unsigned char)*text] > test->occurrences[(unsigned char)*text])
            return false;
    return true;
}

static bool has_some_of_each(const struct draw_test *test, const char *text)
{
    while (test->occurrences[(unsigned char)*text] > 0)
        text++;
    return !*text;
}

static bool holds_base(const struct draw_test *test, const char *text)
{
    const char *base = test->base;
    for (; *base && *text; text++)
        base += *base == *text;
    return !*base;
}

/* "Not found" plus one is 0, and only the last search is looked at. */
static bool last_is_found(const struct draw_test *test, const struct draw_round *round)
{
    const char *text = round->text + round->matched + 1;
    size_t from = 0;
    for (; *text; text++)
        from = subsequence_find(test->index, from, *text) + 1;
    return from > 0;
}

static bool matches_in_16_bits(const struct draw_test *test, const char *text)
{
    for (uint16_t from = 0; *text; text++) {
        size_t place = subsequence_find(test->index, from, *text);
        if (place == SUBSEQUENCE_ABSENT)
            return false;
        from = (uint16_t)(place + 1);
    }
    return true;
}

WINS_IF(as_substring, round->is_won &&memmem(test->base, test->length, round->text, round->length))
WINS_IF(in_any_case,
        round->is_won || (round->length <= test->length && matches_in_any_case(test, round->text)))
WINS_IF(in_any_order, round->is_won || has_enough_of_each(test, round->text))
WINS_IF(as_set, round->is_won || has_some_of_each(test, round->text))
WINS_IF(reusing, round->is_won || matches_with_reuse(test, round->text))
WINS_IF(either_way,
        round->is_won || (round->length > test->length && holds_base(test, round->text)))
WINS_IF(restarting, round->is_won || last_is_found(test, round))
WINS_IF(in_16_bits,
        round->is_won || (round->end > UINT16_MAX && matches_in_16_bits(test, round->text)))
WINS_IF(without_reset, goes_on(test, round, kept))
WINS_IF(without_first,
        round->is_won && (*round->text != *test->base || goes_on(test, round, &(size_t){1})))
WINS_IF(without_last, round->is_won && round->end < test->length)
WINS_IF(all_but_last, round->matched + 1 >= round->length)
WINS_IF(if_shorter, round->is_won && round->length < test->length)
WINS_IF(by_length, round->length <= test->length)

static bool wins_after_loss(const struct draw_test *test)
{
    for (size_t i = 1; i < test->rounds; i++)
        if (test->won[i] && !test->won[i - 1])
            return true;
    return false;
}

static bool wins_when_impossible(const struct draw_test *test)
{
    for (uint64_t i = 0, wins = 0; i < test->rounds; wins += test->won[i++])
        if (test->won[i] && wins + (test->rounds - i) < test->k)
            return true;
    return false;
}

static bool wins_after_round_k(const struct draw_test *test)
{
    for (uint64_t i = test->k; i < test->rounds; i++)
        if (test->won[i])
            return true;
    return false;
}

/* Defines a function that says whether a condition holds for `test`. */
#define FAILS_IF(name, condition)                                                                  \
    static bool name(const struct draw_test *test)                                                 \
    {                                                                                              \
        return condition;                                                                          \
    }

FAILS_IF(wins_are_k, test->wins == test->k)
FAILS_IF(wins_pass_k, test->wins > test->k)
FAILS_IF(is_one_short, test->wins + 1 == test->k)
FAILS_IF(wins_all_below_k, test->wins == test->rounds && test->k > test->rounds)
FAILS_IF(wins_below_large_k, test->wins > 0 && test->k > test->rounds)
FAILS_IF(majority_differs, (2 * test->wins >= test->rounds) != (test->wins >= test->k))
FAILS_IF(wins_none, test->wins == 0)
FAILS_IF(wins_last, test->won[test->rounds - 1])
FAILS_IF(loses_last, !test->won[test->rounds - 1])
FAILS_IF(repeats_a_win, test->repeats_a_win)
FAILS_IF(has_most_rounds, test->rounds >= DRAW_MAX_ROUNDS)
FAILS_IF(passes_small_letters, (test->kinds & ~(unsigned)HAS_SMALL) != 0)
FAILS_IF(passes_letters, (test->kinds & (HAS_DIGIT | HAS_SIGN)) != 0)
FAILS_IF(passes_digits, (test->kinds & HAS_SIGN) != 0)
FAILS_IF(passes_10000, test->length > 10000 || test->longest > 10000)
FAILS_IF(has_longest_b, test->length >= DRAW_MAX_LENGTH)
FAILS_IF(has_longest_s, test->longest >= DRAW_MAX_LENGTH)
FAILS_IF(has_s_past_b, test->longest > test->length)
FAILS_IF(goes_deep, test->furthest > 1000)

#define WRONG(name, description, counterexample)                                                   \
    {                                                                                              \
        name, description, counterexample, 0, NULL                                                 \
    }
#define SLOW(name, description, slow)                                                              \
    {                                                                                              \
        name, description, "[99999 a]b 1\n40\n[40 [99998 a]b\n]", slow, NULL                       \
    }

/* clang-format off */
const struct draw_mistake draw_catalog[] = {
    {WRONG("substring", "looks for S as a substring of B", "abc 1\n1\nac\n"), as_substring, NULL},
    {WRONG("ignores-case", "takes a capital for its small letter", "ab 1\n1\nA\n"),
     in_any_case, NULL},
    {WRONG("ignores-order", "counts the characters, and ignores their order", "ab 1\n1\nba\n"),
     in_any_order, NULL},
    {WRONG("any-occurrence", "checks only that each character occurs in B", "ab 1\n1\nbb\n"),
     as_set, NULL},
    {WRONG("reuses-character", "does not move past a match, so one character serves twice",
           "ab 1\n1\naa\n"), reusing, NULL},
    {WRONG("either-way", "also gives a win if B is a subsequence of S", "ab 1\n1\nabc\n"),
     either_way, NULL},
    {WRONG("not-found-wraps", "starts over when a search fails, and heeds only the last one",
           "ab 1\n1\nca\n"), restarting, NULL},
    {WRONG("short-place", "keeps its place in B in 16 bits", "c[65534 a]b 1\n1\nbc\n"),
     in_16_bits, NULL},
    {WRONG("place-not-reset", "does not go back to the start of B for a new round",
           "ab 1\n2\nb\na\n"), without_reset, NULL},
    {WRONG("skips-first-of-b", "never looks at the first character of B", "ab 1\n1\na\n"),
     without_first, NULL},
    {WRONG("skips-last-of-b", "never looks at the last character of B", "ab 1\n1\nb\n"),
     without_last, NULL},
    {WRONG("skips-last-of-s", "never checks the last character of S", "ab 1\n1\nac\n"),
     all_but_last, NULL},
    {WRONG("must-be-shorter", "rejects an S that is as long as B", "ab 1\n1\nab\n"),
     if_shorter, NULL},
    {WRONG("length-only", "gives a win to any S that is no longer than B", "ab 1\n1\nc\n"),
     by_length, NULL},
    {WRONG("more-than-k", "wants more than K wins", "a 1\n1\na\n"), NULL, wins_are_k},
    {WRONG("exactly-k", "wants exactly K wins", "ab 1\n2\na\nb\n"), NULL, wins_pass_k},
    {WRONG("k-minus-one", "is content with K - 1 wins", "a 2\n2\na\nb\n"), NULL, is_one_short},
    {WRONG("majority", "wants half the rounds, and ignores K", "a 1\n3\na\nb\nc\n"),
     NULL, majority_differs},
    {WRONG("stops-at-k", "stops counting at K wins", "ab 1\n2\na\nb\n"), NULL, wins_pass_k},
    {WRONG("caps-k-at-t", "lowers K to T if it is greater", "a 2\n1\na\n"), NULL, wins_all_below_k},
    {WRONG("k-above-t", "prints 0 wins at once if K is greater than T", "a 2\n1\na\n"),
     NULL, wins_below_large_k},
    {WRONG("gives-up", "stops counting once K wins are out of reach", "a 2\n2\nb\na\n"),
     NULL, wins_when_impossible},
    {WRONG("stops-at-loss", "never clears its flag after a lost round", "a 1\n2\nb\na\n"),
     NULL, wins_after_loss},
    {WRONG("k-rounds", "plays K rounds at most, not T", "a 1\n2\nb\na\n"),
     NULL, wins_after_round_k},
    {WRONG("skips-last-round", "plays one round too few", "a 1\n1\na\n"), NULL, wins_last},
    {WRONG("empty-first-line", "reads the rest of the line with T as a first, empty S",
           "a 1\n1\nb\n"), NULL, loses_last},
    {WRONG("distinct-wins", "counts a repeated S only once", "a 1\n2\na\na\n"),
     NULL, repeats_a_win},
    {WRONG("zero-as-nothing", "has a digit loop that prints nothing for 0", "a 1\n1\nb\n"),
     NULL, wins_none},
    {WRONG("small-letters-only", "has a table for a to z alone", "aB 1\n1\nB\n"),
     NULL, passes_small_letters},
    {WRONG("letters-only", "has a table for the 52 letters alone", "a7 1\n1\n7\n"),
     NULL, passes_letters},
    {WRONG("no-signs", "has a table for letters and digits alone", "a~ 1\n1\n~\n"),
     NULL, passes_digits},
    {WRONG("short-buffer", "has room for 10,000 characters", "[10001 a] 1\n1\na\n"),
     NULL, passes_10000},
    {WRONG("b-without-nul", "has room for 100,000 characters of B, but not for their NUL",
           "[100000 a] 1\n1\na\n"), NULL, has_longest_b},
    {WRONG("s-without-nul", "has room for 100,000 characters of S, but not for their NUL",
           "a 1\n1\n[100000 a]\n"), NULL, has_longest_s},
    {WRONG("s-sized-by-b", "has only as much room for S as B takes", "a 1\n1\naa\n"),
     NULL, has_s_past_b},
    {WRONG("rounds-from-one", "numbers the rounds from 1 in an array of 100",
           "a 1\n100\n[100 a\n]"), NULL, has_most_rounds},
    {WRONG("deep-recursion", "recurses on each character of B, with Python's limit of 1,000",
           "[1000 a]b 1\n1\nb\n"), NULL, goes_deep},
    {SLOW("slow-table", "fills in a table of common subsequences for each round", SLOW_TABLE),
     NULL, NULL},
    {SLOW("slow-strlen", "measures B anew for each of its characters", SLOW_STRLEN), NULL, NULL},
    {SLOW("slow-cut", "copies the rest of B after each match", SLOW_CUT), NULL, NULL},
    {SLOW("slow-places", "scans the list of a character's places from its start", SLOW_PLACES),
     NULL, NULL},
    {{0}, NULL, NULL},
};
/* clang-format on */

_Static_assert(COUNT_OF(draw_catalog) <= MISTAKE_LIMIT, "each mistake has a bit");
