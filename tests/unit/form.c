/* Forms and the comparator accept the same answers, and the right ones. */
#include "../support/properties.h"
#include "../support/tap.h"
#include "base/array.h"
#include "package/compare/comparator.h"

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

static void make_pair(char *ours, char *theirs)
{
    static const char *const blanks[] = {" ", "\n", "\n", "\r", "\r\n", "\t", "\f", "\x1a"};
    const char *gap = "";
    for (uint64_t tokens = random_below(4);; tokens--) {
        ours = stpcpy(ours, gap);
        theirs = stpcpy(theirs, random_below(8) ? gap : "");
        for (uint64_t more = random_below(3) ? 0 : random_below(4); more > 0; more--)
            theirs = stpcpy(theirs, blanks[random_below(COUNT_OF(blanks))]);
        theirs = stpcpy(theirs, random_below(6) ? "" : gap);
        if (tokens == 0)
            break;
        ours = stpcpy(ours, "Ab");
        theirs = stpcpy(theirs, random_below(12) ? "Ab" : "aB");
        gap = tokens > 1 && random_below(2) ? " " : "\n";
    }
}

static void any_rule_on_short_answers_with_any_blanks(void)
{
    int accepted_count = 0;
    for (int round = 0; round < 40000; round++) {
        char right[64] = "", text[256] = "";
        make_pair(right, stpcpy(text, random_below(12) ? "" : UTF8_BOM));
        struct comparison rule = {.name = "any", .tolerated = (unsigned)random_below(ODD_ANY + 1)};
        rule.tolerated |= (unsigned)random_below(ODD_ANY + 1);
        rule.lines_matter = random_below(2);
        rule.ignores_case = random_below(2);
        bool accepted;
        const char *broken =
            property_of_answer(right, text, strlen(text), &rule, 1 + random_below(9), &accepted);
        REQUIRE(!broken, "round %d: %s", round, broken);
        accepted_count += accepted;
    }
    REQUIRE(accepted_count > 10000 && accepted_count < 30000, "%d accepted", accepted_count);
}

static bool differs(const char *right, const char *found, const struct comparison *comparison,
                    bool by_line, struct difference *difference)
{
    struct text_range ours = {.bytes = right, .length = strlen(right)};
    struct text_range theirs = {.bytes = found, .length = strlen(found)};
    bool result = comparator_differs(&ours, &theirs, comparison, by_line, difference);
    return result;
}

/* Another problem's answer may have odd blanks of its own. */
static void an_odd_right_answer_needs_the_same_irregularities(void)
{
    static const struct {
        const char *right, *text;
        int modes;
    } cases[] = {
        {" *\n**\n", " *\n**\n", 3},
        {" *\n**\n", " * \r\n**", 2},
        {" *\n**\n", "*\n**\n", 1},
        {" *\n", "  *\n", 1},
        {"a  b\n", "a \tb\n", 1},
        {"a\n\nb\n", "a\n \nb\n", 2},
        {"a\n\nb\n", "a\n\n\nb\n", 1},
        {"a \n", "a  \n", 2},
        {"a\n\n", "a\n\n\n", 2},
        {"a\r\n\nb", "a\n\r\nb", 2},
        {"a ", "a\t", 2},
        {"a\n\n b\n", "a\n \nb\n", 1},
    };
    struct difference difference;
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        for (int mode = 0; mode < 3; mode++)
            REQUIRE(differs(cases[i].right, cases[i].text, comparisons[mode], false, &difference) ==
                        (mode >= cases[i].modes),
                    "case %zu, mode %d", i, mode);
}

static void a_difference_shows_its_line(void)
{
    static const struct {
        int mode;
        const char *text;
        uint64_t line;
        const char *right, *found; /* NULL for the end */
    } cases[] = {
        {0, "1 A\n\n\n2 C\n", 4, "2 B", "2 C"},
        {0, "1 A 2", 1, "2 B", "2"},
        {0, "1 A\n", 2, "2 B", NULL},
        {0, "1 A 2 B 3 C", 1, NULL, "3"},
        {1, "1 A 2 B\n", 1, "1 A", "1 A 2 B"},
        {1, "1 A \n\n2 B\n", 2, "2 B", ""},
        {1, "1 A\n 2 B\n", 2, "2 B", " 2 B"},
        {1, "1 A\n2 B 3\n", 2, "2 B", "2 B 3"},
        {1, "1 A\n2\n", 2, "2 B", "2"},
        {1, "1 A\n", 2, "2 B", NULL},
        {1, "1 A\n2 B\n3 \n", 3, NULL, "3"},
        {2, "1 A\r\n2 B\n", 1, "1 A\n", "1 A\r\n"},
        {2, "1 A\n2 B", 2, "2 B\n", "2 B"},
        {2, "1 A\n2 B\n\n", 3, NULL, "\n"},
        {2, UTF8_BOM "1 A\n2 B\n", 1, "1 A\n", UTF8_BOM "1 A\n"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct difference found;
        REQUIRE(differs("1 A\n2 B\n", cases[i].text, comparisons[cases[i].mode], true, &found) &&
                    found.line == cases[i].line,
                "case %zu", i);
        const char *wanted[] = {cases[i].right, cases[i].found};
        const struct excerpt *shown[] = {found.has_right ? &found.right : NULL,
                                         found.has_archived ? &found.archived : NULL};
        for (size_t side = 0; side < 2; side++)
            REQUIRE(wanted[side] && shown[side]
                        ? shown[side]->length == strlen(wanted[side]) &&
                              memcmp(shown[side]->bytes, wanted[side], strlen(wanted[side])) == 0
                        : !wanted[side] && !shown[side],
                    "case %zu, side %zu", i, side);
    }
}

int main(void)
{
    RUN(each_comparison_accepts_what_it_should);
    RUN(seeded_answers_with_odd_gaps);
    RUN(any_rule_on_short_answers_with_any_blanks);
    RUN(an_odd_right_answer_needs_the_same_irregularities);
    RUN(a_difference_shows_its_line);
    return tap_done();
}
