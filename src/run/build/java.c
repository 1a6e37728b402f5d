#include "run/build/java.h"

#include "base/words.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

static bool is_in_name(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_' || byte == '$' || byte == '.' ||
           (byte & 0x80);
}

static const char *after(const char *text, const char *end)
{
    const char *found = strstr(text, end);
    return found ? found + strlen(end) : text + strlen(text);
}

/* Skips whitespace, a comment or a literal, if one begins here. */
static const char *skip(const char *at)
{
    if (strncmp(at, "//", 2) == 0 || strncmp(at, "/*", 2) == 0)
        return after(at + 2, at[1] == '/' ? "\n" : "*/");
    if (strncmp(at, "\"\"\"", 3) == 0)
        return after(at + 3, "\"\"\"");
    if (*at != '"' && *at != '\'')
        return at + (isspace((unsigned char)*at) != 0);
    char quote = *at++;
    while (*at && *at != quote && *at != '\n')
        at += 1 + (*at == '\\' && at[1]);
    return at + (*at != '\0');
}

/* Takes a name, or any other one byte. */
static const char *next_word(const char *at, char word[NAME_MAX])
{
    for (const char *after; (after = skip(at)) != at;)
        at = after;
    size_t length = 0;
    while (is_in_name(at[length]))
        length++;
    length += length == 0 && *at;
    snprintf(word, NAME_MAX, "%.*s", length < NAME_MAX ? (int)length : NAME_MAX, at);
    return at + length;
}

void java_find_names(const char *source, struct java_names *names)
{
    char word[NAME_MAX], last[NAME_MAX] = "", package[NAME_MAX] = "", class[NAME_MAX] = "";
    bool is_public = false;
    long depth = 0;
    *names = (struct java_names){0};
    for (const char *at = next_word(source, word); *word;
         stpcpy(last, word), at = next_word(at, word)) {
        depth += (*word == '{') - (*word == '}');
        if (depth == 0 && strcmp(last, "package") == 0)
            stpcpy(package, word);
        if (depth == 0 && words_contain("class interface enum record ", last)) {
            stpcpy(class, word);
            if (is_public && strlen(word) < sizeof names->public_class)
                stpcpy(names->public_class, word);
        }
        is_public = depth == 0 && (is_public || strcmp(word, "public") == 0);
        if (depth == 1 && strcmp(last, "void") == 0 && strcmp(word, "main") == 0 &&
            (!*names->main_class || strcmp(class, names->public_class) == 0))
            snprintf(names->main_class, sizeof names->main_class, "%s%s%s", package,
                     *package ? "." : "", class);
    }
}
