/* Tests many strings for being a subsequence of one base string, at a constant cost per character
 * whatever the base. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_DRAW_SUBSEQUENCE_H
#define LUCKYPIPE_PIPELINE_SOLVE_DRAW_SUBSEQUENCE_H

#include "pipeline/solve/problem.h"

struct subsequence_index;

/* Returns one allocation, or NULL.  It takes 12 bytes for each distinct character of the base,
 * and 12 more, per 64 characters.  The base is not empty and not needed afterwards. */
struct subsequence_index *subsequence_index_new(const char *base, size_t length);

#define SUBSEQUENCE_ABSENT SIZE_MAX

/* The first place of a symbol from `from` on, which is at most the base's length. */
size_t subsequence_find(const struct subsequence_index *index, size_t from, char symbol);

/* Matches the next piece of a string. */
void subsequence_match(const struct subsequence_index *index, struct cursor *cursor,
                       const char *text, size_t length);

/* Matches a whole string, and returns how many of its characters it could, with the place of each.
 */
size_t subsequence_trace(const struct subsequence_index *index, const char *text, size_t length,
                         uint32_t *places);

#endif
