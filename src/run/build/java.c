#include "run/build/java.h"

#include "base/words.h"
#include "run/build/source_words.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

void java_find_names(const char *source, struct java_names *names)
{
    char word[NAME_MAX], last[NAME_MAX] = "", package[NAME_MAX] = "", class[NAME_MAX] = "";
    bool is_public = false;
    long depth = 0;
    *names = (struct java_names){0};
    for (const char *at = source_next_word(source, word); *word;
         stpcpy(last, word), at = source_next_word(at, word)) {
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
