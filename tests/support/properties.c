#include "properties.h"

#include "base/array.h"
#include "base/sha256.h"
#include "package/compare/comparator.h"
#include "pipeline/read/naming/layout.h"

#include <stdlib.h>
#include <string.h>

struct parsed {
    struct outcome outcome;
    struct digest answers;
};

/* Each piece and its answers end where their allocations do, for ASan to guard. */
static struct parsed parse(const char *text, size_t length, struct parse_options options,
                           size_t step)
{
    struct parser parser;
    struct sha256 hash;
    parser_start(&parser, options);
    sha256_start(&hash);
    step = 1 + size_min(step - 1, length);
    char *pieces = malloc(step), *room = malloc(PARSER_ROOM(step));
    for (size_t at = 0, size = 1; size > 0; at += size) {
        size = size_min(step, length - at);
        char *piece = pieces + step - size, *answers = room + PARSER_ROOM(step) - PARSER_ROOM(size);
        memcpy(piece, text + at, size);
        char *end =
            size > 0 ? parser_feed(&parser, piece, size, answers) : parser_finish(&parser, answers);
        sha256_add(&hash, answers, (size_t)(end - answers));
    }
    free(pieces);
    free(room);
    parser_free(&parser);
    return (struct parsed){parser.outcome, sha256_finish(&hash)};
}

static const char *compare_parsed(const struct parsed *a, const struct parsed *b)
{
    const struct tally *x = &a->outcome.tally, *y = &b->outcome.tally;
    if (digest_compare(&a->answers, &b->answers) != 0)
        return "the answers differ";
    if (a->outcome.state != b->outcome.state || a->outcome.line != b->outcome.line ||
        strcmp(a->outcome.message, b->outcome.message) != 0)
        return "the faults differ";
    if (x->items != y->items || x->hits != y->hits || memcmp(x->seen, y->seen, sizeof x->seen) != 0)
        return "the tallies differ";
    return NULL;
}

const char *property_of_test_text(const char *text, size_t length, struct parse_options options,
                                  size_t step)
{
    kernel = &kernel_scalar;
    struct parsed reference = parse(text, length, options, 1);
    const char *broken = NULL;
    for (size_t i = 0; kernels[i] && !broken; i++) {
        if (kernels[i]->usable()) {
            kernel = kernels[i];
            struct parsed parsed = parse(text, length, options, step);
            broken = compare_parsed(&reference, &parsed);
        }
    }
    return broken;
}

static struct form reduce(const char *text, size_t length, size_t step)
{
    struct form_builder builder;
    form_start(&builder);
    for (size_t at = 0; at < length; at += step) {
        size_t end = size_min(at + step, length);
        form_add(&builder, text + at, end - at);
    }
    return form_finish(&builder);
}

static struct text_range passage_of(const char *text, size_t length)
{
    return (struct text_range){.bytes = length > 0 ? text : "", .length = length};
}

const char *property_of_answer(const char *right, const char *text, size_t length,
                               const struct comparison *comparison, size_t step, bool *accepted)
{
    struct text_range ours = passage_of(right, strlen(right)), theirs = passage_of(text, length);
    struct text_range again = passage_of(text, length);
    struct difference difference;
    *accepted = !comparator_differs(&ours, &theirs, comparison, step % 2, &difference);
    bool is_reflexive = !comparator_differs(&theirs, &again, comparison, false, &difference);
    bool is_symmetric =
        comparator_differs(&theirs, &ours, comparison, false, &difference) != *accepted;
    if (!is_reflexive || !is_symmetric)
        return "a text differs from itself, or from another in only one direction";

    kernel = &kernel_scalar;
    struct form wanted = reduce(right, strlen(right), 1);
    for (size_t i = 0; kernels[i]; i++) {
        if (!kernels[i]->usable())
            continue;
        kernel = kernels[i];
        struct form form = reduce(text, length, step);
        if (comparison_accepts(comparison, &wanted, &form, form_same_capitals(&wanted, &form)) !=
            *accepted)
            return *accepted ? "a right answer has another digest"
                             : "a wrong answer has the right digest";
    }
    return NULL;
}

static const char *check_answers(const char *input, const struct placement *placed)
{
    for (unsigned variant = 0; variant < 2 * ANSWER_SPELLINGS; variant++) {
        char answer[NAME_BYTES];
        struct placement partner;
        if (!layout_answer(input, variant / 2, variant % 2, answer)) {
            if (variant == 1)
                return "an input has no answer name";
            continue;
        }
        layout_place(answer, &partner);
        if (partner.role != ROLE_ANSWER || strcmp(partner.key, placed->key) != 0)
            return "an answer does not pair with its input";
        if (name_is_unsafe(answer) && !name_is_unsafe(input))
            return "a safe input has an unsafe answer";
    }
    return NULL;
}

const char *property_of_name(const char *name)
{
    char tidy[NAME_BYTES], again[NAME_BYTES];
    snprintf(tidy, NAME_LIMIT + 1, "%s", name);
    name_from_windows(tidy);
    name_tidy(tidy);
    stpcpy(again, tidy);
    name_tidy(again);
    if (strcmp(again, tidy) != 0 || strstr(tidy, "//") || strstr(tidy, "/./"))
        return "a tidy name is untidy";
    if (!name_is_unsafe(tidy) &&
        (*tidy == '/' || strstr(tidy, "/../") || strncmp(tidy, "../", 3) == 0))
        return "a name that escapes is called safe";
    if (!name_escapes_on_windows(tidy) && (name_is_unsafe(tidy) || strstr(tidy, "\\..\\")))
        return "a name that escapes on Windows is called safe";
    struct placement placed;
    layout_place(tidy, &placed);
    return placed.role == ROLE_INPUT ? check_answers(tidy, &placed) : NULL;
}
