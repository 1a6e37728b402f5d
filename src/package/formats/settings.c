#include "package/formats/settings.h"

#include "base/array.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <strings.h>

static void warn(struct builder *builder, const char *kind, const char *start, const char *text)
{
    if (builder->dataset->source->scope.reads_answers)
        warnings_add(&builder->dataset->warnings, kind, builder->list->name, "%s%s", start, text);
}

void settings_refuse_scoring(struct builder *builder, const char *what)
{
    if (!builder->package.unapplied)
        builder->package.unapplied = dataset_keep(builder->dataset, what);
    warn(builder, "unsupported", "luckypipe does not apply ", what);
}

void settings_refuse(struct builder *builder, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    if (!builder->package.unsupported_feature)
        builder->package.unsupported_feature = dataset_keep(builder->dataset, text);
    settings_refuse_scoring(builder, text);
}

void settings_note_extras(struct builder *builder, const char *what)
{
    builder->package.extras = builder->package.extras ? builder->package.extras : what;
}

void settings_warn(struct builder *builder, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    warn(builder, "unusable", "", text);
}

static bool says_nothing(const json_t *value)
{
    return json_is_null(value) || (json_is_array(value) && json_array_size(value) == 0) ||
           (json_is_string(value) && json_string_length(value) == 0) ||
           (json_is_object(value) && json_object_size(value) == (configuration_line(value) > 0));
}

void settings_keep_metadata(struct builder *builder, const char *key, const json_t *value)
{
    if (!builder->dataset->source->scope.is_converted || !value || says_nothing(value) ||
        json_object_get(builder->metadata, key))
        return;
    if (!builder->metadata)
        builder->metadata = json_object();
    json_object_set_nocheck(builder->metadata, key, (json_t *)value);
}

void settings_keep_all_but(struct builder *builder, const json_t *mapping, const char *used)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)mapping, key, value)
    {
        if (*key != *CONFIGURATION_NOTE && !words_contain(used, key))
            settings_keep_metadata(builder, key, value);
    }
}

void settings_account(struct builder *builder, const json_t *mapping, const struct keys *keys)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)mapping, key, value)
    {
        if (words_contain(keys->harmless, key))
            settings_keep_metadata(builder, key, value);
        if (*key == *CONFIGURATION_NOTE || words_contain(keys->applied, key) ||
            words_contain(keys->harmless, key) || says_nothing(value))
            continue;
        char text[200];
        snprintf(text, sizeof text, "\"%.100s\", which is not a setting of %s at that place", key,
                 builder->package.format->title);
        if (words_contain(keys->refused, key))
            settings_refuse(builder, "the setting \"%s\"", key);
        else
            warn(builder, "unknown-setting", "ignored: ", text);
    }
}

double settings_real(struct builder *builder, const json_t *mapping, const char *key, double usual)
{
    const json_t *value = configuration_get(mapping, key);
    double real;
    if (value && configuration_real(value, &real))
        return real;
    if (value)
        builder_add_fault(builder, mapping, "\"%s\" is not a number", key);
    return usual;
}

double settings_amount(struct builder *builder, const json_t *mapping, const char *key,
                       double usual)
{
    double real = settings_real(builder, mapping, key, usual);
    if (real < 0)
        builder_add_fault(builder, mapping, "\"%s\" is negative", key);
    return real < 0 ? usual : real;
}

size_t settings_choice(struct builder *builder, const json_t *mapping, const char *key,
                       const char *words, size_t usual)
{
    const json_t *value = configuration_get(mapping, key);
    const char *text = json_is_string(value) ? json_string_value(value) : "?";
    size_t length = strlen(text), index = 0;
    if (!value || length == 0)
        return usual;
    for (const char *word = words; *word; word = strchr(word, ' ') + 1, index++)
        if (strncmp(word, text, length) == 0 && word[length] == ' ')
            return index;
    builder_add_fault(builder, mapping, "\"%s\" is \"%.100s\", and must be one of: %.*s", key, text,
                      (int)strlen(words) - 1, words);
    return usual;
}

void settings_lack_file(struct builder *builder, const char *what)
{
    if (!builder->package.unstored_tests)
        builder->package.unstored_tests = what;
    builder->package.unapplied = builder->package.unapplied ? builder->package.unapplied : what;
}

/* Each group below would repeat them when the tree is flattened. */
void settings_require(struct builder *builder, const struct place *place, uint32_t needed)
{
    enum { NEEDS_LIMIT = 1000 };
    if (builder_group(builder, place)->need_count < NEEDS_LIMIT)
        groups_require(&builder->dataset->groups, place->group, needed);
    else
        settings_refuse(builder, "a group with more than %d dependencies", NEEDS_LIMIT);
}

void settings_use_files(struct builder *builder, const char *input, const char *output)
{
    const char *names[] = {input, output};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (names[i] &&
            (strchr(names[i], '/') || strlen(names[i]) > NAME_MAX ||
             !names[i][strspn(names[i], ".")] || (i > 0 && input && strcmp(input, output) == 0))) {
            settings_refuse(builder, "a filename for input or output that is not a plain name");
            return;
        }
    }
    builder->top.rules.input_file = dataset_keep(builder->dataset, input);
    builder->top.rules.output_file = dataset_keep(builder->dataset, output);
}

struct language_rules *settings_language_rules(struct builder *builder, const char *key,
                                               const json_t *value)
{
    if (value && !builder->stated_language_rules)
        builder->stated_language_rules = json_object();
    if (value)
        json_object_set(builder->stated_language_rules, key, (json_t *)value);
    builder->package.language_rules = &builder->language_rules;
    return &builder->language_rules;
}

const char *settings_language(struct builder *builder, const char *name)
{
    static const char *const families[][2] = {{"c", "c clang "},
                                              {"cpp", "cc cpp cppgmp c++ clang++ clangx "},
                                              {"python3", "py python pypy "},
                                              {"java", "java "},
                                              {"kotlin", "kt kotlin "},
                                              {"pascal", "pas pascal delphi "},
                                              {"rust", "rs rust "},
                                              {"go", "go golang "},
                                              {"javascript", "js javascript nodejs "}};
    /* A version or a dialect follows, as in CPP17, python.2 and py.pypy3. */
    char family[32] = "";
    size_t length = 0;
    for (; length + 1 < sizeof family &&
           (isalpha((unsigned char)name[length]) || name[length] == '+' || name[length] == '#');
         length++)
        family[length] = (char)tolower((unsigned char)name[length]);

    for (size_t i = 0; i < COUNT_OF(families); i++)
        if (words_contain(families[i][1], family))
            return *families[i][1] == 'p' && family[1] == 'y' && name[strcspn(name, "23")] == '2'
                       ? "python2"
                       : families[i][0];
    return dataset_keep(builder->dataset, name);
}

struct language_rule *settings_rule(struct builder *builder, const char *name)
{
    enum { LANGUAGE_LIMIT = 200 };
    const char *id = settings_language(builder, name);
    struct language_rule **rule = &settings_language_rules(builder, NULL, NULL)->languages;
    size_t count = 0;
    for (; *rule && strcmp((*rule)->language, id) != 0; count++)
        rule = &(*rule)->next;
    if (!*rule && count == LANGUAGE_LIMIT)
        settings_refuse(builder, "settings for more than %d languages", LANGUAGE_LIMIT);
    else if (!*rule)
        *rule = dataset_keep_bytes(builder->dataset, &(struct language_rule){.language = id},
                                   sizeof **rule);
    return *rule;
}

void settings_take_languages(struct builder *builder, const json_t *mapping, const char *key)
{
    const json_t *list = configuration_get(mapping, key);
    const char *only = json_string_value(list);
    if (only ? strcmp(only, "all") == 0 : json_array_size(list) == 0)
        return;
    struct language_rules *language_rules = settings_language_rules(builder, key, list);
    struct buffer ids = {0};
    for (size_t i = 0; i < (only ? 1 : json_array_size(list)); i++) {
        const char *name = only ? only : json_string_value(json_array_get(list, i)),
                   *id = settings_language(builder, name ? name : "");
        buffer_append(&ids, id, strlen(id));
        buffer_append(&ids, " ", 1);
    }
    buffer_append(&ids, "", 1);
    language_rules->only = dataset_keep(builder->dataset, ids.bytes);
    buffer_free(&ids);
}
