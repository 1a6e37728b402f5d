/* Compares names as people do: by their letters and digits, in any script and either case.  So "A +
 * B" matches a-b.py, and "Сумма" matches сумма.py. */
#ifndef LUCKYPIPE_CLI_JUDGE_FOLDING_H
#define LUCKYPIPE_CLI_JUDGE_FOLDING_H

#include <stdbool.h>
#include <stddef.h>
#include <wchar.h>

enum { FOLDED_LETTERS = 256 };

struct folded {
    size_t length;
    wchar_t letters[FOLDED_LETTERS + 1]; /* in lower case, and ended by 0 */
    /* By letter, and true at the end too.  "sumV2_old" has the words sum, v, 2 and old. */
    bool starts_word[FOLDED_LETTERS + 1];
};

/* Folds the first `length` bytes of a name.  Letters past the limit are dropped. */
struct folded fold(const char *name, size_t length);

#endif
