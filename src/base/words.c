#include "base/words.h"

#include <string.h>

/* Whether `text` begins with an escape, inside these quotes or with '\0' outside any. */
static bool is_escape(const char *text, char quote)
{
    if (text[0] != '\\' || !text[1])
        return false;
    return !quote || (quote == '"' && strchr("\"\\", text[1]));
}

static void split(const char *line, bool has_escapes, struct strings *words)
{
    static const char blanks[] = " \t\r\n";
    struct buffer word = {0};
    while (*(line += strspn(line, blanks))) {
        word.length = 0;
        for (char quote = '\0'; *line && (quote || !strchr(blanks, *line)); line++) {
            if (has_escapes && is_escape(line, quote))
                buffer_append(&word, ++line, 1);
            else if (quote ? *line == quote : *line == '"' || *line == '\'')
                quote = (char)(quote ? '\0' : *line);
            else
                buffer_append(&word, line, 1);
        }
        buffer_append(&word, "", 1);
        strings_add(words, word.bytes);
    }
    buffer_free(&word);
}

void words_split(const char *line, struct strings *words)
{
    split(line, false, words);
}

void words_split_escaped(const char *line, struct strings *words)
{
    split(line, true, words);
}

void words_quote(struct buffer *line, const char *word)
{
    bool needs_quotes = !*word || word[strcspn(word, " \t\r\n\"'")];
    buffer_append(line, " '", 1U + needs_quotes);
    for (; *word; word++) {
        if (*word == '\'')
            buffer_append(line, "'\"'\"'", 5);
        else
            buffer_append(line, word, 1);
    }
    buffer_append(line, "'", needs_quotes);
}

bool words_contain(const char *words, const char *word)
{
    size_t length = strlen(word);
    for (; *words; words = strchr(words, ' ') + 1)
        if (strncmp(words, word, length) == 0 && words[length] == ' ')
            return true;
    return false;
}
