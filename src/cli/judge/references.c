#include "cli/judge/references.h"

#include "base/words.h"
#include "pipeline/read/naming/layout.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

struct word {
    const char *start;
    size_t length;
};

/* A hyphen may be part of the name of an imported file, but not of a class. */
static bool is_in_word(char byte, bool is_import)
{
    return isalnum((unsigned char)byte) || byte == '_' || (unsigned char)byte >= 0x80 ||
           (is_import && byte == '-');
}

static uint32_t number_of(const struct references *self, struct word word)
{
    struct table_search search = table_search(&self->table, table_hash(word.start, word.length));
    for (uint32_t number; (number = table_next(&search)) != TABLE_ABSENT;) {
        const struct word *known = (const struct word *)self->words.items + number;
        if (known->length == word.length && memcmp(known->start, word.start, word.length) == 0)
            return number;
    }
    return TABLE_ABSENT;
}

uint32_t references_add(struct references *references, const char *stem, size_t length)
{
    while (length > 0 && !is_in_word(stem[length - 1], true))
        length--;
    struct word word = {stem + length, 0};
    for (; word.start > stem && is_in_word(word.start[-1], true); word.start--)
        word.length++;
    uint32_t number = number_of(references, word);
    if (number != TABLE_ABSENT)
        return number;
    number = (uint32_t)references->words.count;
    table_add(&references->table, table_hash(word.start, word.length), number);
    vector_add(&references->words, &word, sizeof word);
    return number;
}

static bool has_text(const char *line, const char *end, const char *text)
{
    return memmem(line, (size_t)(end - line), text, strlen(text)) != NULL;
}

/* In Python, an import may follow another statement.  In JavaScript, the last line of a long import
 * starts with a brace. */
static bool is_import(const char *line, const char *end)
{
    char first[16];
    line += strspn(line, " \t#");
    snprintf(first, sizeof first, "%.*s", (int)strspn(line, "abcdefghijklmnopqrstuvwxyz"), line);
    return has_text(line, end, "import ") || strncmp(line, "} from", strlen("} from")) == 0 ||
           words_contain("include import from export require pub mod use const let var ", first);
}

/* Whether a suffix and a closing quotation mark follow, and the suffix is not a header's. */
static bool is_name_of_source(const char *after_stem)
{
    char suffix[16];
    if (*after_stem != '.')
        return false;
    size_t length = 1 + strspn(after_stem + 1, "abcdefghijklmnopqrstuvwxyz+");
    snprintf(suffix, sizeof suffix, "%.*s", (int)length, after_stem);
    return after_stem[length] == '"' && !is_header(suffix);
}

static void find_in_line(const struct references *self, const char *at, const char *end,
                         bool only_in_imports, uint8_t *uses)
{
    for (bool follows_class = false; at < end; at++) {
        struct word word = {at, 0};
        for (; is_in_word(*at, only_in_imports); at++)
            word.length++;
        if (word.length == 0)
            continue;
        uint32_t number = number_of(self, word);
        if (number != TABLE_ABSENT)
            uses[number] |= WORD_IS_NAMED | (is_name_of_source(at) ? WORD_IS_INCLUDED : 0) |
                            (follows_class ? WORD_IS_DECLARED : 0);
        follows_class =
            word.length == strlen("class") && strncmp(word.start, "class ", strlen("class ")) == 0;
    }
}

void references_find(const struct references *references, const char *text, bool only_in_imports,
                     uint8_t *uses)
{
    /* In Python and Go, an import may go on over several lines, within parentheses. */
    bool is_in_parentheses = false;
    while (*text) {
        const char *end = text + strcspn(text, "\n");
        if (!only_in_imports || is_in_parentheses || is_import(text, end))
            find_in_line(references, text, end, only_in_imports, uses);
        is_in_parentheses =
            (is_in_parentheses || has_text(text, end, "import (")) && !has_text(text, end, ")");
        text = end + (*end == '\n');
    }
}

void references_free(struct references *references)
{
    vector_free(&references->words);
    table_free(&references->table);
}
