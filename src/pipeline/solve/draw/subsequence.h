/* Tests many strings for being a subsequence of one base string, at a constant cost per character
 * whatever the base. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_DRAW_SUBSEQUENCE_H
#define LUCKYPIPE_PIPELINE_SOLVE_DRAW_SUBSEQUENCE_H

#include "pipeline/solve/problem.h"

struct subsequence_index;

/* Returns an index of a non-empty base string, which the caller frees with free().  For every 64
 * characters it takes 12 bytes per distinct character, and 12 more.  The base is not needed
 * afterwards. */
struct subsequence_index *subsequence_index_new(const char *base, size_t length);

#define SUBSEQUENCE_ABSENT SIZE_MAX

/* Returns the first place of a symbol at or after `from`, or SUBSEQUENCE_ABSENT.  `from` is at most
 * the base's length. */
size_t subsequence_find(const struct subsequence_index *index, size_t from, char symbol);

/* Matches the next piece of a string, and advances the cursor. */
void subsequence_match(const struct subsequence_index *index, struct cursor *cursor,
                       const char *text, size_t length);

/* Matches a whole string.  Returns how many of its characters matched, and stores the place of
 * each. */
size_t subsequence_trace(const struct subsequence_index *index, const char *text, size_t length,
                         uint32_t *places);

#endif
