#include "check/comparison.h"

#include "base/array.h"

#include <assert.h>
#include <string.h>

const struct comparison compare_tokens = {.name = "tokens", .tolerated = ODD_ANY};
const struct comparison compare_lines = {.name = "lines",
                                         .tolerated = ODD_ANY &
                                                      ~(ODD_INDENT | ODD_EMPTY_LINE | ODD_WIDE_GAP),
                                         .minds_lines = true};
const struct comparison compare_exact = {.name = "exact", .minds_lines = true};

const struct comparison *const comparisons[] = {&compare_tokens, &compare_lines, &compare_exact,
                                                NULL};

bool comparison_accepts(const struct comparison *comparison, const struct form *right,
                        const struct form *archived, bool spelt_right)
{
    assert(right->oddities == 0);
    if (memcmp(right->tokens, archived->tokens, sizeof right->tokens) != 0)
        return false;
    if (archived->oddities & ~comparison->tolerated)
        return false;
    if (comparison->minds_lines && right->joins != archived->joins)
        return false;
    return spelt_right || comparison->ignores_case;
}

const char *oddity_text(unsigned oddities)
{
    static const struct {
        enum oddity oddity;
        const char *text;
    } texts[] = {
        {ODD_BOM, "a byte order mark"},
        {ODD_CTRL_Z, "a Ctrl-Z"},
        {ODD_FEED, "a form feed or a vertical tab"},
        {ODD_CRLF, "CRLF line ends"},
        {ODD_LONE_CR, "a CR without an LF"},
        {ODD_TRAILING, "a blank at the end of a line"},
        {ODD_INDENT, "a blank at the start of a line"},
        {ODD_EMPTY_LINE, "an empty line"},
        {ODD_WIDE_GAP, "other blanks than one space within a line"},
        {ODD_NO_FINAL_LF, "no final line end"},
        {ODD_BLANK_TAIL, "a last line of blanks alone"},
        {ODD_END, "blanks or empty lines at its end"},
    };
    for (size_t i = 0; i < COUNT_OF(texts); i++)
        if (oddities & texts[i].oddity)
            return texts[i].text;
    return "its words split into other lines";
}
