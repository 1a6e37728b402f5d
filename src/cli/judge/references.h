/* Finds which other files a source names, in one pass over its text. */
#ifndef LUCKYPIPE_CLI_JUDGE_REFERENCES_H
#define LUCKYPIPE_CLI_JUDGE_REFERENCES_H

#include "base/buffer.h"
#include "base/table.h"

#include <stdint.h>

/* How a source uses a word. */
enum {
    WORD_IS_NAMED = 1,
    WORD_IS_INCLUDED = 2, /* as a source that is no header, like util in #include "util.c" */
    WORD_IS_DECLARED = 4, /* as a class */
};

/* The words to look for.  All zeros is none. */
struct references {
    struct vector words;
    struct table table;
};

/* Looks for the last word of a file's stem from now on, and returns that word's number.  The stem
 * must outlive `references`. */
uint32_t references_add(struct references *references, const char *stem, size_t length);

/* Adds to uses[number] how the text uses each word.  With `only_in_imports`, only lines that
 * include or import something count. */
void references_find(const struct references *references, const char *text, bool only_in_imports,
                     uint8_t *uses);

/* Frees the words. */
void references_free(struct references *references);

#endif
