/* The parser's result depends neither on the kernel nor on where its input is cut. */
#include "../support/properties.h"
#include "../support/tap.h"
#include "pipeline/solve/lucky/lucky.h"

#include <inttypes.h>
#include <string.h>

static char text[40000];

static size_t write_lucky(int round)
{
    static const char *const separators[] = {"\n", "\n", "\r\n", " ", " \t\n\n"};
    const char *separator = separators[round % 5];
    uint64_t queries = round % 4 ? random_below(200) : 2000 + random_below(300);
    int length = sprintf(text, "%" PRIu64 " %" PRIu64 "%s",
                         1 + (random_below(1000000) >> random_below(20)), queries, separator);
    while (queries-- > 0)
        length += sprintf(text + length, "%" PRIu64 "%s",
                          1 + (random_below(1000001) >> random_below(3) * 8), separator);
    return (size_t)length;
}

static size_t write_draw(void)
{
    int length = sprintf(text, "abcabcabcabcabcabcabcabcabcabcabc 9\n20\n");
    for (int round = 0; round < 20; round++) {
        for (uint64_t letters = 1 + random_below(40); letters > 0; letters--)
            text[length++] = (char)('a' + random_below(3));
        text[length++] = '\n';
    }
    return (size_t)length;
}

static void seeded_tests_with_and_without_damage(void)
{
    for (int round = 0; round < 400; round++) {
        size_t length = round % 7 ? write_lucky(round) : write_draw();
        for (int changes = round % 3; changes > 0; changes--)
            text[random_below(length)] = "0 9\n+-,\x1a\xef\r"[random_below(11)];
        struct parse_options options = {.problem = round % 11 ? NULL : &problem_lucky_transform,
                                        .strict = round % 2};
        const char *broken =
            property_of_test_text(text, length, options, 1 + random_below(round % 3 ? 9000 : 300));
        REQUIRE(!broken, "round %d: %s", round, broken);
    }
}

static void tokens_longer_than_their_excerpt(void)
{
    static const char *const tests[] = {
        "\357\273\2774 1 0000000000000000000000000000000000000005",
        "\xef\xbb 4 1 5",
        "4 1 99999999999999999999999999999999999\xff",
        "4 1 5 xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx\x01",
        "4 18446744073709551617 5",
        "000000000000000000000000000000000000004x 1 1 4x",
    };
    for (size_t i = 0; i < sizeof tests / sizeof *tests; i++) {
        for (size_t step = 2; step < 60; step++) {
            const char *broken =
                property_of_test_text(tests[i], strlen(tests[i]), (struct parse_options){0}, step);
            REQUIRE(!broken, "test %zu in steps of %zu: %s", i, step, broken);
        }
    }
}

static void stretches_join_only_where_they_fit(void)
{
    struct parser parser;
    struct outcome stretch;
    parser_start(&parser, (struct parse_options){0});
    REQUIRE(parser_feed_header(&parser, "2 3\n1\n", 6) == 4, "the header ends after N");
    *parser_stretch(&parser, "4\n5\n", 4, text, &stretch) = '\0';
    REQUIRE(strcmp(text, "lucky\n8\n") == 0, "%s", text);
    REQUIRE(parser_join(&parser, &stretch) && parser.outcome.line == 4, "two of three fit");
    REQUIRE(!parser_join(&parser, &stretch) && parser.outcome.tally.items == 2, "four do not");
    parser_free(&parser);
}

int main(void)
{
    RUN(seeded_tests_with_and_without_damage);
    RUN(tokens_longer_than_their_excerpt);
    RUN(stretches_join_only_where_they_fit);
    return tap_done();
}
