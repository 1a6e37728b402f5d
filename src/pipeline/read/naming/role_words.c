#include "pipeline/read/naming/role_words.h"

#include "base/array.h"
#include "base/path.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* The longer of two with one start comes first.  Each may take an "s". */
static const struct word {
    const char *text;
    enum role role;
    bool may_be_joined; /* to other letters, as in "sampleinput"; "login" holds no role word */
} words[] = {
    {"input", ROLE_INPUT, true},   {"inp", ROLE_INPUT, false},      {"in", ROLE_INPUT, false},
    {"output", ROLE_ANSWER, true}, {"out", ROLE_ANSWER, false},     {"answer", ROLE_ANSWER, true},
    {"ans", ROLE_ANSWER, false},   {"expected", ROLE_ANSWER, true}, {"sol", ROLE_ANSWER, false},
};

struct found {
    const struct word *word; /* NULL at the end of the name */
    const char *start, *end;
};

/* Words part where a letter meets anything else, or a capital follows a small letter. */
static bool is_boundary(const char *name, const char *at)
{
    if (at == name)
        return true;
    unsigned char before = (unsigned char)at[-1], after = (unsigned char)at[0];
    return !isalpha(before) || !isalpha(after) || (islower(before) && isupper(after));
}

static struct found next_word(const char *name, const char *from)
{
    for (const char *at = from; *at; at++) {
        for (const struct word *word = words; word < words + COUNT_OF(words); word++) {
            size_t length = strlen(word->text);
            if ((*at | 0x20) != *word->text || strncasecmp(at, word->text, length) != 0)
                continue;
            const char *end = at + length;
            if ((*end | 0x20) == 's' && is_boundary(name, end + 1))
                end++;
            if (word->may_be_joined || (is_boundary(name, at) && is_boundary(name, end)))
                return (struct found){word, at, end};
        }
    }
    return (struct found){0};
}

unsigned role_words_key(const char *name, char key[NAME_BYTES])
{
    unsigned roles = 0;
    char *out = key;
    const char *rest = name;
    for (struct found found; (found = next_word(name, rest)).word; rest = found.end) {
        out = mempcpy(out, rest, (size_t)(found.start - rest));
        *out++ = '\1';
        roles |= 1U << found.word->role;
    }
    out = stpcpy(out, rest);
    if (path_has_suffix(key, ".txt"))
        out[-4] = '\0';
    return roles;
}

bool role_words_pair(const char *input, const char *answer)
{
    struct found ours = next_word(input, input), theirs = next_word(answer, answer);
    bool differ = false;
    for (; ours.word && theirs.word;
         ours = next_word(input, ours.end), theirs = next_word(answer, theirs.end)) {
        if (ours.word == theirs.word)
            continue;
        if (ours.word->role != ROLE_INPUT || theirs.word->role != ROLE_ANSWER)
            return false;
        differ = true;
    }
    return differ;
}

bool role_words_plain_input(const char *answer, char input[NAME_BYTES])
{
    char *end = stpcpy(input, answer);
    if (path_has_suffix(answer, ".a"))
        end[-2] = '\0';
    else if (path_has_suffix(answer, ".out") || path_has_suffix(answer, ".ans"))
        stpcpy(end - 3, "txt");
    else
        return false;
    return true;
}

unsigned role_words_hint(const char *name)
{
    char key[NAME_BYTES];
    return role_words_key(name, key) | (path_has_suffix(name, ".a") ? 1U << ROLE_ANSWER : 0);
}
