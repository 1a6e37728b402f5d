/* The flags that a Kattis package gives to its output validator. */
#include "package/formats/kattis.h"

#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>

struct comparison kattis_comparison(bool case_matters, bool whitespace_matters)
{
    struct comparison comparison = KATTIS_DEFAULT_VALIDATOR;
    comparison.ignores_case = !case_matters;
    comparison.lines_matter = whitespace_matters;
    comparison.tolerated = whitespace_matters ? 0 : comparison.tolerated;
    comparison.checker = whitespace_matters ? "space_change_sensitive" : NULL;
    return comparison;
}

enum { WORD_BYTES = 64 };

/* Gives "" after the last.  `at` is the item, and `text` what is left of the one before. */
static void next_flag(const json_t *flags, size_t *at, const char **text, char word[WORD_BYTES])
{
    while (!*text || !*(*text += strspn(*text, " \t\n"))) {
        if (*at >= (json_is_array(flags) ? json_array_size(flags) : 1)) {
            *word = '\0';
            return;
        }
        *text = json_string_value(json_is_array(flags) ? json_array_get(flags, *at) : flags);
        ++*at;
    }
    size_t length = strcspn(*text, " \t\n");
    snprintf(word, WORD_BYTES, "%.*s", (int)length, *text);
    *text += length;
}

void kattis_each_flag(const json_t *flags,
                      size_t (*take)(void *context, const char *word, const char *next),
                      void *context)
{
    char word[WORD_BYTES], next[WORD_BYTES];
    const char *text = NULL;
    size_t at = 0;
    for (next_flag(flags, &at, &text, word); *word; stpcpy(word, next)) {
        next_flag(flags, &at, &text, next);
        if (take(context, word, next) > 1)
            next_flag(flags, &at, &text, next);
    }
}

struct flag_reader {
    struct builder *builder;
    const json_t *where;
    struct comparison *comparison;
};

static size_t take_validator_flag(void *context, const char *word, const char *next)
{
    const struct flag_reader *self = context;
    struct comparison *comparison = self->comparison, exact = kattis_comparison(true, true);
    char *end;
    double error = strtod(next, &end);
    if (strcmp(word, "case_sensitive") == 0) {
        comparison->ignores_case = false;
    } else if (strcmp(word, exact.checker) == 0) {
        comparison->tolerated = exact.tolerated;
        comparison->lines_matter = true;
        comparison->checker = exact.checker;
    } else if (strstr(word, "{{") || strstr(next, "{{")) {
        settings_refuse(self->builder, "constants in a validator's flags");
        return 2;
    } else if (words_contain("float_tolerance float_absolute_tolerance float_relative_tolerance ",
                             word) &&
               end > next && !*end && isfinite(error)) {
        comparison->has_tolerance |= error >= 0;
        comparison->absolute = strstr(word, "relative") ? comparison->absolute : fmax(0, error);
        comparison->relative = strstr(word, "absolute") ? comparison->relative : fmax(0, error);
        return 2;
    } else {
        builder_add_fault(self->builder, self->where,
                          "the default validator does not take \"%s%s%s\"", word, *next ? " " : "",
                          next);
    }
    return 1;
}

void kattis_read_flags(struct builder *builder, const json_t *mapping, const char *key,
                       struct rules *rules)
{
    if (builder->package.own_checker)
        rules->checker_arguments =
            programs_arguments(builder, rules->checker_arguments, configuration_get(mapping, key));
    else
        kattis_each_flag(configuration_get(mapping, key), take_validator_flag,
                         &(struct flag_reader){builder, mapping, &rules->comparison});
}
