#include "run/build/source_words.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '.' ||
           (byte & 0x80);
}

/* Returns the end of the first `mark` in the text, or else the end of the text. */
static const char *after(const char *text, const char *mark)
{
    const char *found = strstr(text, mark);
    return found ? found + strlen(mark) : text + strlen(text);
}

const char *source_skip_comments(const char *at)
{
    for (;;) {
        while (isspace((unsigned char)*at))
            at++;
        if (strncmp(at, "//", 2) == 0)
            at = after(at + 2, "\n");
        else if (strncmp(at, "/*", 2) == 0)
            at = after(at + 2, "*/");
        else
            return at;
    }
}

/* Returns the end of the literal that starts at a quotation mark. */
static const char *skip_literal(const char *at)
{
    if (strncmp(at, "\"\"\"", 3) == 0)
        return after(at + 3, "\"\"\"");
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += 1 + (*at == '\\' && at[1]);
    return at + (*at != '\0');
}

const char *source_next_word(const char *at, char word[NAME_MAX])
{
    at = source_skip_comments(at);
    while (*at == '"' || *at == '\'')
        at = source_skip_comments(skip_literal(at));
    size_t length = 0;
    while (is_in_name(at[length]))
        length++;
    length += length == 0 && *at;
    snprintf(word, NAME_MAX, "%.*s", length < NAME_MAX ? (int)length : NAME_MAX, at);
    return at + length;
}
