/* The search's edits, its bisection and its shrinking, against validators that are functions. */
#include "../support/tap.h"

#include "base/array.h"
#include "run/search/bisection.h"
#include "run/search/edits.h"
#include "run/search/lists.h"
#include "run/search/shrink.h"
#include "run/search/value_edits.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static struct buffer buffer_of(const char *text)
{
    struct buffer buffer = {0};
    buffer_append(&buffer, text, strlen(text));
    return buffer;
}

static bool has_text(const struct buffer *buffer, const char *text)
{
    return buffer->length == strlen(text) && memcmp(buffer->bytes, text, buffer->length) == 0;
}

/* Whether some guess at a list gives `wanted`, if its second item is deleted. */
static bool can_delete_second(const char *text, bool renumbers, const char *wanted)
{
    static const uint32_t picks[] = {0, 2, 3, 4, 5, 6, 7, 8};
    struct buffer input = buffer_of(text), out = {0};
    struct tokens tokens = tokens_split(&input);
    struct vector lists = lists_find(&tokens);
    bool is_found = false;
    for (size_t i = 0; i < lists.count; i++) {
        struct list list = ((const struct list *)lists.items)[i];
        if (list.length > COUNT_OF(picks))
            continue;
        list_rewrite(&tokens, list, picks, list.length - 1, renumbers, &out);
        is_found |= has_text(&out, wanted);
    }
    vector_free(&lists);
    tokens_free(&tokens);
    buffer_free(&input);
    buffer_free(&out);
    return is_found;
}

static void a_count_follows_its_list(void)
{
    static const struct {
        const char *before, *after;
        bool renumbers;
    } cases[] = {
        {"3 99\n7 8 9\n", "2 99\n7 9\n", false},
        {"3\r\n7 8 9\r\n4 5 6\r\n", "2\r\n7 9\r\n4 6\r\n", false},
        {"50 3\n1 2\n2 3\n4 5\n", "50 2\n1 2\n4 5\n", false},
        {"3 2\nab\ncd\nef\n", "2 2\nab\nef\n", false},
        {"2 3\nabc\ndef\n", "2 2\nac\ndf\n", false},
        {"3\nabc\ndef\nghi\n", "2\nac\ngi\n", false},
        {"4 20 30 40 50\n", "3 20 40 50\n", false},
        {"4 3\n9 9 9 9\n1 7\n2 7 7\n3\n", "4 2\n9 9 9 9\n1 7\n3\n", false},
        {"4\n3 2 4 1\n", "3\n2 3 1\n", true},
        {"4\n5 6 7 8\n1 2\n1 3\n3 4\n", "3\n5 7 8\n1 2\n2 3\n", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        REQUIRE(can_delete_second(cases[i].before, cases[i].renumbers, cases[i].after), "case %zu",
                i);
}

struct bound {
    int64_t last, direction;
    unsigned questions;
};

static bool is_within(void *context, int64_t value)
{
    struct bound *bound = context;
    bound->questions++;
    return bound->direction * value <= bound->direction * bound->last;
}

static void bisection_finds_any_bound_and_a_round_one_quickly(void)
{
    for (int i = 0; i < 2000; i++) {
        int64_t direction = i % 2 ? 1 : -1, start = (int64_t)random_below(2000) - 1000;
        struct bound bound = {start + direction *
                                          (int64_t)random_below(UINT64_C(1) << random_below(61)),
                              direction, 0};
        int64_t found = bisect_bound(start, direction * (NUMBER_LIMIT + 1), is_within, &bound);
        REQUIRE(found == bound.last, "%" PRId64 ", not %" PRId64, found, bound.last);
    }
    struct bound round = {2000000000, 1, 0};
    REQUIRE(bisect_bound(3, NUMBER_LIMIT + 1, is_within, &round) == round.last &&
                round.questions <= 8,
            "%u questions", round.questions);
}

/* Valid is a count n up to 1000, and a line of n numbers from 1 to 10^9.  Sets their sum. */
static bool read_array(const struct buffer *input, int64_t *sum)
{
    struct tokens tokens = tokens_split(input);
    bool ok = tokens.lines.count == 2 && line_at(&tokens, 0)->width == 1 &&
              tokens.tokens.count > 1 && tokens.tokens.count <= 1001 &&
              token_count(&tokens, 0) == line_at(&tokens, 1)->width;
    *sum = 0;
    for (size_t i = 1; ok && i < tokens.tokens.count; i++) {
        ok = token_count(&tokens, i) >= 1 && token_count(&tokens, i) <= 1000000000;
        *sum += ok ? token_count(&tokens, i) : 0;
    }
    tokens_free(&tokens);
    return ok;
}

static bool is_array(void *context, const struct buffer *input)
{
    return read_array(input, context);
}

static void edits_reach_the_largest_input(void)
{
    struct buffer start = buffer_of("3\n5 1 4\n"), input = {0};
    struct tokens other = tokens_split(&start);
    uint64_t random = 1;
    int64_t sum, largest = 0;
    for (int i = 0; i < 30000 && largest < INT64_C(1000000000000); i++) {
        struct buffer out = {0};
        if (i % 40 == 0) {
            buffer_free(&input);
            input = buffer_of("3\n5 1 4\n");
        }
        struct tokens tokens = tokens_split(&input);
        edits_apply_one(&(struct editing){&tokens, &other, &random, is_array, &sum, &out});
        tokens_free(&tokens);
        if (read_array(&out, &sum)) {
            largest = sum > largest ? sum : largest;
            input.length = 0;
            buffer_append(&input, out.bytes, out.length);
        }
        buffer_free(&out);
    }
    tokens_free(&other);
    buffer_free(&start);
    buffer_free(&input);
    REQUIRE(largest == INT64_C(1000000000000), "the largest sum is %" PRId64, largest);
}

static enum shrink_verdict overflows(void *context, const struct buffer *input)
{
    int64_t sum;
    ++*(unsigned *)context;
    if (!read_array(input, &sum))
        return SHRINK_INVALID;
    return sum > INT32_MAX ? SHRINK_KEEPS : SHRINK_LOSES;
}

static void a_long_list_shrinks_to_what_is_needed(void)
{
    struct buffer input = buffer_of("1000\n");
    unsigned tries = 0;
    int64_t sum;
    for (int i = 0; i < 1000; i++) {
        number_append(
            &input, (struct number){i % 333 == 7 ? 999999999 : 1 + (int64_t)random_below(1000), 0});
        buffer_append(&input, i < 999 ? " " : "\n", 1);
    }
    shrink(&input, overflows, &tries);
    bool is_small = read_array(&input, &sum) && input.bytes[0] == '3' && input.bytes[1] == '\n';
    buffer_free(&input);
    REQUIRE(is_small && sum > INT32_MAX && (double)sum < 1.01 * INT32_MAX && tries < 1000,
            "the sum is %" PRId64 " after %u tries", sum, tries);
}

static bool takes_some(void *context, const struct buffer *input)
{
    (void)context;
    return input->length < 300 && random_below(2);
}

/* Also fails the test if a candidate is not smaller than the last that was kept. */
static enum shrink_verdict keeps_some(void *context, const struct buffer *input)
{
    size_t *length = context;
    enum shrink_verdict verdict = (enum shrink_verdict)random_below(SHRINK_STOP);
    tap_failed |= input->length > *length;
    *length = verdict == SHRINK_KEEPS ? input->length : *length;
    return verdict;
}

/* The sanitizers find an edit that reads outside its input. */
static void any_text_can_be_edited_and_shrunk(void)
{
    static const char *const pieces[] = {
        "1", "2", "3", "4",  "0",  "-",   ".", "abc", "3999999999999999999",
        " ", " ", " ", "\n", "\n", "\r\n"};
    uint64_t random = 2;
    for (int i = 0; i < 3000; i++) {
        struct buffer input = buffer_of(pieces[random_below(4)]), out = {0};
        for (uint64_t count = random_below(40); count > 0; count--) {
            const char *piece = pieces[random_below(COUNT_OF(pieces))];
            buffer_append(&input, piece, strlen(piece));
        }
        struct tokens tokens = tokens_split(&input);
        edits_apply_one(&(struct editing){&tokens, &tokens, &random, takes_some, NULL, &out});
        tokens_free(&tokens);
        size_t kept = input.length;
        shrink(&input, keeps_some, &kept);
        size_t length = input.length;
        buffer_free(&input);
        buffer_free(&out);
        REQUIRE(length == kept, "it has %zu bytes, and the last that was kept had %zu", length,
                kept);
    }
}

int main(void)
{
    RUN(a_count_follows_its_list);
    RUN(bisection_finds_any_bound_and_a_round_one_quickly);
    RUN(edits_reach_the_largest_input);
    RUN(a_long_list_shrinks_to_what_is_needed);
    RUN(any_text_can_be_edited_and_shrunk);
    return tap_done();
}
