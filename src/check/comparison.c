#include "check/comparison.h"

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
