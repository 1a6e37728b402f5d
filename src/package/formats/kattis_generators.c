/* BAPCtools' generators/generators.yaml declares a package's tests, which juries often do not
 * commit.  See bapctools/generate.py there.
 *
 * Its versions number the tests in different ways, so stored and declared tests are matched by
 * their names without those numbers. */
#include "base/bytes.h"
#include "base/path.h"
#include "base/words.h"
#include "package/formats/configuration.h"
#include "package/formats/kattis.h"
#include "package/formats/settings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A mapping with one of these keys is a test, and any other is a folder. */
#define TEST_KEYS "copy generate count match in ans out hint desc interaction yaml input "

/* The most tests that BAPCtools makes from one entry. */
enum { MOST_COUNT = 100 };

struct counter {
    struct builder *builder;
    json_t *stored; /* for each name without numbers, how many tests of it are yet to be matched */
    size_t declared, missing;
};

/* Appends a slash and a file's or folder's name, without the numbers that may have been put at its
 * ends, as in 03-small-12.  Returns the new length. */
static size_t append_bare(char path[NAME_BYTES], size_t used, const char *name, size_t length)
{
    while (length > 0 && (is_digit(*name) || *name == '-')) {
        name++;
        length--;
    }
    while (length > 0 && (is_digit(name[length - 1]) || name[length - 1] == '-'))
        length--;
    snprintf(path + used, NAME_BYTES - used, "/%.*s", (int)length, name);
    return strlen(path);
}

static json_int_t count_stored(const struct counter *self, const char *path)
{
    return json_integer_value(json_object_get(self->stored, path));
}

static void set_stored(struct counter *self, const char *path, json_int_t count)
{
    json_object_set_new_nocheck(self->stored, path, json_integer(count));
}

/* Tests that the user has left out are stored all the same. */
static void list_stored(struct counter *self)
{
    struct span span = builder_below(self->builder, "data/");
    for (size_t i = span.first; i < span.end; i++) {
        const char *name =
            builder_relative_name(self->builder, self->builder->dataset->by_name[i]) +
            strlen("data/");
        if (!path_has_suffix(name, ".in"))
            continue;
        char path[NAME_BYTES];
        size_t used = 0;
        for (const char *slash; (slash = strchr(name, '/')); name = slash + 1)
            used = append_bare(path, used, name, (size_t)(slash - name));
        append_bare(path, used, name, strlen(name) - strlen(".in"));
        set_stored(self, path, count_stored(self, path) + 1);
    }
}

static bool is_test(const json_t *entry)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)entry, key, value)
    {
        if (words_contain(TEST_KEYS, key))
            return true;
    }
    return !json_is_object(entry);
}

/* A count is a number, a list of numbers, or a range such as 1..=5. */
static size_t count_of_entry(const json_t *entry)
{
    const json_t *count = configuration_get(entry, "count");
    if (!json_is_string(count))
        return json_is_array(count) ? json_array_size(count) : 1;
    char *end;
    double number = (double)strtol(json_string_value(count), &end, 10);
    if (strncmp(end, "..=", strlen("..=")) == 0)
        number = (double)strtol(end + strlen("..="), NULL, 10) - number + 1;
    return number >= 1 && number <= MOST_COUNT ? (size_t)number : 1;
}

static void match_test(struct counter *self, const char *path, size_t count)
{
    size_t stored = (size_t)count_stored(self, path), matched = stored < count ? stored : count;
    set_stored(self, path, (json_int_t)(stored - matched));
    self->declared += count;
    self->missing += count - matched;
}

/* `data` is a mapping of names to tests and folders, or a list of such mappings. */
static void match_folder(struct counter *self, const json_t *data, char path[NAME_BYTES],
                         size_t used)
{
    for (size_t i = 0; i < json_array_size(data); i++)
        match_folder(self, json_array_get(data, i), path, used);
    const char *name;
    json_t *entry;
    json_object_foreach((json_t *)data, name, entry)
    {
        if (*name == *CONFIGURATION_NOTE || (used == 0 && !words_contain("sample secret ", name)))
            continue;
        size_t length = append_bare(path, used, name, strlen(name));
        if (used > 0 && is_test(entry))
            match_test(self, path, count_of_entry(entry));
        else
            match_folder(self, configuration_get(entry, "data"), path, length);
    }
}

void kattis_check_declared_tests(struct builder *builder)
{
    const struct member *file = builder_find(builder, "generators/", "generators.yaml");
    json_t *config = builder_read_yaml(builder, file);
    if (!config)
        return;
    struct counter self = {.builder = builder, .stored = json_object()};
    char path[NAME_BYTES], text[200];
    list_stored(&self);
    match_folder(&self, configuration_get(config, "data"), path, 0);
    snprintf(text, sizeof text, "%zu tests that are not stored, of the %zu in generators.yaml",
             self.missing, self.declared);
    if (self.missing > 0)
        settings_lack_file(builder, dataset_keep(builder->dataset, text));
    json_decref(self.stored);
    json_decref(config);
}
