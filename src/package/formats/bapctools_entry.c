#include "package/formats/bapctools_entry.h"

#include "base/path.h"
#include "base/sha256.h"
#include "package/formats/constants.h"

#include <ctype.h>
#include <stdlib.h>

/* The most seeds that are tried for one test. */
enum { RETRIES_LIMIT = 1000 };

void entry_refuse_unknown_keys(struct builder *builder, const json_t *mapping, const char *known)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)mapping, key, value)
    {
        if (*key != *CONFIGURATION_NOTE && !words_contain(known, key))
            settings_refuse(builder, "the key \"%.100s\" at line %llu of generators.yaml", key,
                            (unsigned long long)configuration_line(mapping));
    }
}

static const struct program *find_known(const struct entry_reader *self, const char *name)
{
    const json_t *index = json_object_get(self->known, name);
    return index ? ((struct program **)self->programs.items)[json_integer_value(index)] : NULL;
}

static const struct program *remember(struct entry_reader *self, const char *name,
                                      const struct program *program)
{
    json_object_set_new_nocheck(self->known, name, json_integer((json_int_t)self->programs.count));
    vector_add(&self->programs, &program, sizeof(struct program *));
    return program;
}

/* `path` is from the package, and names a file or a folder. */
static struct program *add_program(struct builder *builder, const char *path,
                                   struct program program)
{
    char folder[NAME_BYTES + 1];
    snprintf(folder, sizeof folder, "%.*s/", NAME_LIMIT, path);
    return programs_add_entry(builder, builder_has_folder(builder, folder) ? folder : path,
                              program);
}

/* The first of a generator's listed files is the one that it starts at. */
static const struct program *add_generator(struct entry_reader *self, const char *name)
{
    struct program generator = {.role = PROGRAM_GENERATOR};
    const json_t *files = configuration_get(self->sources, name);
    char path[NAME_BYTES];
    snprintf(path, sizeof path, "generators/%s", name);
    if (!json_is_string(json_array_get(files, 0)))
        return add_program(self->builder, path, generator);

    generator.is_folder = generator.needs_own_files = generator.may_have_scripts = true;
    generator.entry = dataset_keep(self->builder->dataset,
                                   path_base(json_string_value(json_array_get(files, 0))));
    struct program *added = programs_add(self->builder, path, generator);
    for (size_t i = 0; i < json_array_size(files); i++)
        if (json_is_string(json_array_get(files, i)))
            program_require(self->builder, added, "generators/",
                            json_string_value(json_array_get(files, i)), false);
    return added;
}

/* `name` begins with a slash.  It need not be one of the accepted solutions. */
static const struct program *add_solution(struct builder *builder, const char *name)
{
    char full[NAME_BYTES];
    builder_full_name(builder, "", name + 1, full);
    for (struct program *program = builder->package.programs; program; program = program->next) {
        if (program->is_accepted && strcmp(program->name, full) == 0) {
            program->is_main = true;
            return program;
        }
    }
    return add_program(builder, name + 1,
                       (struct program){.role = PROGRAM_SOLUTION,
                                        .is_accepted = true,
                                        .is_main = true,
                                        .only_makes_answers = true});
}

void entry_read_inherited(struct entry_reader *self, const json_t *mapping,
                          struct generation_settings *inherited)
{
    struct builder *builder = self->builder;
    if (!programs_are_wanted(builder, PROGRAMS_RUN))
        return;
    if (configuration_text(mapping, "random_salt"))
        inherited->salt = configuration_text(mapping, "random_salt");
    double retries = settings_amount(builder, mapping, "retries", inherited->retries);
    if (retries >= 1 && retries <= RETRIES_LIMIT)
        inherited->retries = (unsigned)retries;
    else
        builder_add_fault(builder, mapping, "\"retries\" must be from 1 to %d", RETRIES_LIMIT);

    const char *name = configuration_text(mapping, "solution");
    if (json_object_get(mapping, "solution"))
        inherited->solution = NULL;
    if (name && *name != '/')
        builder_add_fault(builder, mapping, "\"solution\" must begin with a slash");
    else if (name && find_known(self, name))
        inherited->solution = find_known(self, name);
    else if (name)
        inherited->solution = remember(self, name, add_solution(builder, name));
}

const json_t *entry_read_settings(struct entry_reader *self, const json_t *value)
{
    if (!value || json_is_null(value))
        return NULL;
    char *dumped = json_is_string(value) ? NULL : json_dumps(value, JSON_COMPACT);
    const char *written = dumped ? dumped : json_string_value(value);
    struct buffer text = {0};
    struct syntax_error failure;
    if (written)
        buffer_append(&text, written, strlen(written));
    if (self->builder->constants)
        constants_apply(self->builder->constants, &text);
    json_t *settings = dumped ? configuration_from_json(&text, &failure)
                              : configuration_from_yaml(&text, &failure);
    free(dumped);
    buffer_free(&text);
    json_array_append_new(self->declarations->owned, settings);
    if (json_is_object(settings))
        return settings;
    builder_add_fault(self->builder, NULL, "the settings of a test or a folder are not a mapping");
    return NULL;
}

/* A text that is not empty gets a final line end. */
static struct file_or_text read_text(struct builder *builder, const json_t *entry, const char *key,
                                     struct file_or_text usual)
{
    const char *text = configuration_text(entry, key);
    if (!text && configuration_get(entry, key))
        builder_add_fault(builder, entry, "\"%s\" is not a text", key);
    if (!text)
        return usual;
    char *whole = xformat("%s%s", text, !*text || path_has_suffix(text, "\n") ? "" : "\n");
    struct file_or_text content = {.text = dataset_keep(builder->dataset, whole)};
    free(whole);
    return content;
}

static const struct member *find_copied(struct builder *builder, const char *stem,
                                        const char *suffix)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%.*s%s", NAME_LIMIT, stem, suffix);
    const struct member *file = builder_find(builder, "generators/", name);
    dataset_declare(builder->dataset, file);
    return file;
}

static void read_copy(struct entry_reader *self, const char *stem, struct declared_test *test)
{
    struct builder *builder = self->builder;
    test->generation.input.file = find_copied(builder, stem, ".in");
    test->generation.answer.file = find_copied(builder, stem, ".ans");
    test->output.file = find_copied(builder, stem, ".out");
    json_t *settings = builder_read_yaml(builder, find_copied(builder, stem, ".yaml"));
    json_array_append_new(self->declarations->owned, settings);
    test->settings = settings;
}

/* Returns a command, or the name of an input to copy, or NULL.  "input" is the older key. */
static const char *command_of(const json_t *entry)
{
    if (json_is_string(entry))
        return json_string_value(entry);
    return configuration_text(entry, configuration_text(entry, "input") ? "input" : "generate");
}

static bool is_copied_input(const char *command)
{
    return command && path_has_suffix(command, ".in") && !strpbrk(command, " \t\n");
}

void entry_read(struct entry_reader *self, const json_t *entry, struct declared_test *test)
{
    struct builder *builder = self->builder;
    struct generation *generation = &test->generation;
    const char *command = command_of(entry), *copy = configuration_text(entry, "copy");
    char stem[NAME_BYTES];
    if (is_copied_input(command)) {
        snprintf(stem, sizeof stem, "%.*s", (int)(strlen(command) - strlen(".in")), command);
        copy = stem;
        command = NULL;
    }
    if (copy)
        read_copy(self, copy, test);
    if (configuration_get(entry, "yaml"))
        test->settings = entry_read_settings(self, configuration_get(entry, "yaml"));

    /* A sample may be only for the statement. */
    bool is_only_shown = configuration_get(entry, "in.statement") ||
                         configuration_get(entry, "in.download") ||
                         (copy && find_copied(builder, copy, ".in.download")) ||
                         (copy && find_copied(builder, copy, ".interaction"));
    test->is_makeable = command || generation->input.file || configuration_get(entry, "in");
    if (!programs_are_wanted(builder, PROGRAMS_RUN))
        return;

    generation->is_compared = true;
    generation->input = read_text(builder, entry, "in", generation->input);
    generation->answer = read_text(builder, entry, "ans", generation->answer);
    test->output = read_text(builder, entry, "out", test->output);
    entry_refuse_unknown_keys(builder, entry, ENTRY_KEYS INHERITED_KEYS ENTRY_HARMLESS_KEYS);
    if (configuration_get(entry, "match"))
        warnings_add(&builder->dataset->warnings, "unchecked", builder->list->name,
                     "not checked: the regular expressions under \"match\"");
    if (copy && !test->is_makeable && !is_only_shown)
        builder_add_fault(builder, entry, "it copies generators/%.200s.in, which is absent", copy);
    if (command && content_exists(generation->input))
        settings_refuse(builder, "a test that has both a generator and a given input, at line %llu",
                        (unsigned long long)configuration_line(entry));
}

/* Appends `text` with each placeholder such as {name} replaced by `value`.  `name` has no braces.
 * With `takes_number`, a colon and digits may follow it. */
static void append_replaced(struct buffer *out, const char *text, const char *name,
                            bool takes_number, const char *value)
{
    while (*text) {
        const char *end = NULL;
        if (*text == '{' && strncmp(text + 1, name, strlen(name)) == 0)
            end = text + 1 + strlen(name);
        if (end && takes_number && *end == ':' && isdigit((unsigned char)end[1]))
            end += 1 + strspn(end + 1, "0123456789");
        if (end && *end == '}') {
            buffer_append(out, value, strlen(value));
            text = end + 1;
        } else {
            buffer_append(out, text++, 1);
        }
    }
    buffer_append(out, "", 1);
}

/* Replaces placeholders in `text`, which ends in a NUL; see append_replaced. */
static void replace(struct buffer *text, const char *name, bool takes_number, const char *value)
{
    struct buffer replaced = {0};
    append_replaced(&replaced, text->bytes, name, takes_number, value);
    buffer_free(text);
    *text = replaced;
}

/* The seed is the last 31 bits of the SHA-512 of the salt, the count and the trimmed command. */
static uint32_t seed_of(const char *salt, long count, const char *command)
{
    size_t start = strspn(command, " \t\r\n"), end = strlen(command);
    while (end > start && isspace((unsigned char)command[end - 1]))
        end--;
    char number[32] = "";
    if (count != 1)
        snprintf(number, sizeof number, ":%ld", count - 1);

    SHA512_CTX hash;
    uint8_t digest[SHA512_DIGEST_LENGTH];
    SHA512_Init(&hash);
    SHA512_Update(&hash, salt, strlen(salt));
    SHA512_Update(&hash, number, strlen(number));
    SHA512_Update(&hash, command + start, end - start);
    SHA512_Final(digest, &hash);
    uint32_t seed = 0;
    for (size_t i = sizeof digest - sizeof seed; i < sizeof digest; i++)
        seed = seed << 8 | digest[i];
    return seed & INT32_MAX;
}

static void set_command(struct entry_reader *self, const char *command,
                        struct generation *generation)
{
    struct strings words = {0};
    words_split_escaped(command, &words);
    json_t *arguments = json_array();
    for (size_t i = 1; i < words.count; i++)
        json_array_append_new(arguments, json_string_nocheck(words.items[i]));
    generation->arguments = programs_arguments(self->builder, NULL, arguments);
    json_decref(arguments);

    const char *name = words.count > 0 ? words.items[0] : "";
    if (!*name || *name == '/')
        builder_add_fault(self->builder, NULL,
                          "the command \"%.100s\" does not name a program in generators/", command);
    else if (find_known(self, name))
        generation->generator = find_known(self, name);
    else
        generation->generator = remember(self, name, add_generator(self, name));
    strings_free(&words);
}

void entry_read_command(struct entry_reader *self, const json_t *entry,
                        struct generation_settings inherited, long count,
                        struct declared_test *test)
{
    struct generation *generation = &test->generation;
    const char *command = command_of(entry);
    generation->solution = inherited.solution;
    if (!command || is_copied_input(command) || !programs_are_wanted(self->builder, PROGRAMS_RUN))
        return;

    struct buffer text = {0};
    buffer_append(&text, command, strlen(command) + 1);
    if (self->builder->constants)
        constants_apply(self->builder->constants, &text);
    char number[32];
    snprintf(number, sizeof number, "%ld", count);
    if (configuration_get(entry, "count"))
        replace(&text, "count", false, number);
    generation->seed = seed_of(inherited.salt, count, text.bytes);
    generation->seed_tries = inherited.retries;
    generation->may_write_files = true;

    replace(&text, "seed", true, SEED_PLACEHOLDER);
    replace(&text, "name", false, GENERATED_STEM);
    set_command(self, text.bytes, generation);
    test->is_makeable = generation->generator != NULL;
    buffer_free(&text);
}
