#include "cli/suggestion.h"

#include "base/array.h"

#include <ctype.h>
#include <stdbool.h>
#include <string.h>

/* No command, option or choice is as long as this. */
enum { LONGEST_WORD = 32 };

static bool is_same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Returns how many letters must be added, removed, replaced or swapped with the next, to make one
 * word the other. */
static size_t edit_distance(const char *a, const char *b)
{
    size_t a_length = strlen(a), b_length = strlen(b);
    /* The distance between the first i letters of a and the first j of b. */
    size_t table[LONGEST_WORD + 1][LONGEST_WORD + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        for (size_t j = 0; j <= b_length; j++) {
            if (i == 0 || j == 0) {
                table[i][j] = i + j;
                continue;
            }
            table[i][j] = size_min(size_min(table[i - 1][j], table[i][j - 1]) + 1,
                                   table[i - 1][j - 1] + !is_same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && is_same_letter(a[i - 1], b[j - 2]) &&
                is_same_letter(a[i - 2], b[j - 1]))
                table[i][j] = size_min(table[i][j], table[i - 2][j - 2] + 1);
        }
    }
    return table[a_length][b_length];
}

void suggestion_consider(struct suggestion *suggestion, const char *word)
{
    const char *typed = suggestion->typed;
    size_t length = strlen(typed);
    if (length > LONGEST_WORD || strlen(word) > LONGEST_WORD)
        return;
    size_t distance = edit_distance(typed, word);
    bool is_close =
        distance <= (length + 1) / 3 || (length > 1 && strncmp(word, typed, length) == 0);
    if (is_close && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = word;
        suggestion->distance = distance;
    }
}
