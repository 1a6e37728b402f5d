#include "package/compare/comparison.h"

#include "base/array.h"

#include <assert.h>
#include <math.h>
#include <string.h>

const struct comparison compare_tokens = {.name = "tokens", .tolerated = ODD_ANY};
const struct comparison compare_lines = {
    .name = "lines",
    .tolerated = ODD_ANY & ~(ODD_INDENT | ODD_EMPTY_LINE | ODD_WIDE_GAP | ODD_TAB),
    .lines_matter = true};
const struct comparison compare_exact = {.name = "exact", .lines_matter = true};

const struct comparison *const comparisons[] = {&compare_tokens, &compare_lines, &compare_exact,
                                                NULL};

#define STANDARD(word, ...)                                                                        \
    (&(const struct comparison){.name = "testlib's " word, .checker = word, __VA_ARGS__})
enum { SPACES = ANY_BLANKS & ~ODD_FEED };
/* testlib allows for rounding. */
#define REALS(error, is_relative)                                                                  \
    .tolerated = SPACES, .tokens = TOKENS_REAL, .has_tolerance = true,                             \
    .absolute = (error) + 1e-15, .relative = (is_relative) * ((error) + 1e-15)

const struct comparison *const standard_checkers[] = {
    STANDARD("wcmp", .tolerated = SPACES),
    STANDARD("lcmp", .tolerated = ANY_BLANKS & ~ODD_EMPTY_LINE, .lines_matter = true),
    STANDARD("fcmp", .tolerated = ODD_CRLF | ODD_NO_FINAL_LF | ODD_END | ODD_BLANK_TAIL,
             .lines_matter = true, .last_line_matters = true),
    STANDARD("ncmp", .tolerated = SPACES, .tokens = TOKENS_INT64),
    STANDARD("uncmp", .tolerated = SPACES, .tokens = TOKENS_INT64, .is_unordered = true),
    STANDARD("icmp", .tolerated = SPACES, .tokens = TOKENS_INT32, .is_single = true),
    STANDARD("hcmp", .tolerated = SPACES, .tokens = TOKENS_INTEGER, .is_single = true),
    STANDARD("rcmp4", REALS(1e-4, true)),
    STANDARD("rcmp6", REALS(1e-6, true)),
    STANDARD("rcmp9", REALS(1e-9, true)),
    STANDARD("rncmp", REALS(1.5e-5, false)),
    STANDARD("dcmp", REALS(1e-6, true), .is_single = true),
    STANDARD("acmp", REALS(1.5e-6, false), .is_single = true),
    STANDARD("rcmp", REALS(1.5e-6, false), .is_single = true),
    STANDARD("nyesno", .tolerated = SPACES, .tokens = TOKENS_YES_NO, .ignores_case = true),
    STANDARD("yesno", .tolerated = SPACES, .tokens = TOKENS_YES_NO, .ignores_case = true,
             .is_single = true),
    NULL,
};

bool comparison_needs_texts(const struct comparison *comparison, bool forms_agree)
{
    if (!forms_agree)
        return comparison->has_tolerance || comparison->is_unordered;
    return comparison->tokens != TOKENS_ANY || comparison->last_line_matters ||
           comparison->blank_lines_matter || comparison->trailing_newlines != NEWLINES_ANY;
}

struct comparison comparison_of_outputs(struct comparison comparison)
{
    comparison.tolerated &= ~comparison.only_in_answer;
    if (comparison.trailing_newlines == NEWLINES_NO_MORE)
        comparison.trailing_newlines = NEWLINES_NO_FEWER;

    return comparison;
}

/* The serious differences are those for which a right solution could fail, whatever its whitespace.
 */
unsigned comparison_distance(const struct comparison *a, const struct comparison *b)
{
    enum { SERIOUS = 100 };
    bool errors_differ =
        fabs(a->absolute - b->absolute) > 2e-15 || fabs(a->relative - b->relative) > 2e-15;
    bool is_tolerance_lost = a->has_tolerance != b->has_tolerance;
    bool shapes_differ = a->tokens != b->tokens || a->is_single != b->is_single ||
                         a->is_unordered != b->is_unordered;
    unsigned blanks = (a->tolerated & ~a->only_in_answer) ^ (b->tolerated & ~b->only_in_answer);
    return SERIOUS * (4U * is_tolerance_lost + 2U * errors_differ + shapes_differ) +
           (unsigned)__builtin_popcount(blanks) + (a->lines_matter != b->lines_matter) +
           (a->ignores_case != b->ignores_case) + (a->counts_lines != b->counts_lines) +
           (a->last_line_matters != b->last_line_matters) +
           (a->blank_lines_matter != b->blank_lines_matter);
}

const struct comparison *comparison_nearest(const struct comparison *const *list,
                                            const struct comparison *wanted)
{
    const struct comparison *nearest = *list;
    for (; *list; list++)
        if (comparison_distance(*list, wanted) < comparison_distance(nearest, wanted))
            nearest = *list;
    return nearest;
}

bool comparison_accepts(const struct comparison *comparison, const struct form *right,
                        const struct form *archived, bool spelt_right)
{
    assert(right->irregularities == 0);
    if (!fingerprints_agree(right->tokens, archived->tokens))
        return false;
    if (archived->irregularities & ~comparison->tolerated)
        return false;
    if (comparison->lines_matter && right->joins != archived->joins)
        return false;
    return spelt_right || comparison->ignores_case;
}

const char *irregularity_text(unsigned irregularities)
{
    static const struct {
        enum irregularity irregularity;
        const char *text;
    } texts[] = {
        {ODD_BOM, "a byte order mark"},
        {ODD_CTRL_Z, "a Ctrl-Z"},
        {ODD_FEED, "a form feed or a vertical tab"},
        {ODD_CRLF, "CRLF line ends"},
        {ODD_LONE_CR, "a CR without an LF"},
        {ODD_TRAILING, "whitespace at the end of a line"},
        {ODD_INDENT, "whitespace at the start of a line"},
        {ODD_EMPTY_LINE, "an empty line"},
        {ODD_WIDE_GAP, "whitespace other than one space within a line"},
        {ODD_TAB, "a tab within a line"},
        {ODD_NO_FINAL_LF, "no final line end"},
        {ODD_BLANK_TAIL, "a last line of only whitespace"},
        {ODD_END, "whitespace or empty lines at its end"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (irregularities & texts[i].irregularity)
            return texts[i].text;
    return "its words split into different lines";
}
