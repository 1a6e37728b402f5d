#include "package/formats/bapctools.h"

#include "base/array.h"
#include "base/path.h"
#include "package/formats/bapctools_entry.h"

#include <stdlib.h>

enum {
    /* The most tests that BAPCtools makes from one entry. */
    COUNT_LIMIT = 100,
    /* The most that are declared in all, counting each time that one is included. */
    TEST_LIMIT = 100000,
    /* Leaves room in a path for a suffix, or for one more name. */
    PATH_LIMIT = NAME_LIMIT - 2 * NAME_MAX,
};

#define FOLDER_KEYS "data include test_group.yaml testdata.yaml "
#define ROOT_KEYS "generators version gitignore_generated parallel "

/* The folders in data/, in the order in which their tests are numbered. */
static const char *const root_folders[] = {"sample",
                                           "secret",
                                           "invalid_output",
                                           "invalid_outputs",
                                           "invalid_answer",
                                           "invalid_answers",
                                           "invalid_input",
                                           "invalid_inputs",
                                           "bad",
                                           "valid_output",
                                           "valid_outputs",
                                           "testing_tool_test",
                                           "fuzz"};

struct tree_reader {
    struct entry_reader entries;
    struct builder *builder;
    struct declarations *declarations;
    size_t numbered_tests; /* in the whole file; they are numbered from one folder to the next */
    size_t last_number;
    size_t steps; /* towards TEST_LIMIT */
    /* For "include", by key: a list of the first and the end index of its tests, or null if the key
     * is used more than once. */
    json_t *keys;
};

/* The values of one entry's "count". */
struct counts {
    long values[COUNT_LIMIT];
    size_t length;
};

static bool is_test(const json_t *entry)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)entry, key, value)
    {
        if (words_contain(ENTRY_KEYS, key))
            return true;
    }
    const char *type = configuration_text(entry, "type");
    return !json_is_object(entry) || (type && strcmp(type, "testcase") == 0);
}

/* Sets `number` to the integer that `text` begins with.  Returns what follows, or NULL. */
static const char *skip_integer(const char *text, long *number)
{
    char *end;
    *number = text ? strtol(text, &end, 10) : 0;
    return text && end > text && labs(*number / 2) < LONG_MAX / 8 ? end : NULL;
}

/* A count is a number, a list of numbers, or a range such as 1..=5.  Returns false if it is none of
 * those. */
static bool read_counts(const json_t *entry, struct counts *counts)
{
    const json_t *count = configuration_get(entry, "count");
    counts->length = 0;
    if (json_is_array(count)) {
        for (size_t i = 0; i < json_array_size(count) && i < COUNT_LIMIT; i++) {
            const char *rest =
                skip_integer(json_string_value(json_array_get(count, i)), &counts->values[i]);
            counts->length += rest && !*rest;
        }
        return counts->length > 0 && counts->length == json_array_size(count);
    }
    long first = 1, last = 1;
    const char *rest = count ? skip_integer(json_string_value(count), &last) : "";
    if (rest && strncmp(rest, "..=", strlen("..=")) == 0) {
        first = last;
        rest = skip_integer(rest + strlen("..="), &last);
    }
    if (!rest || *rest || last < first || last - first >= COUNT_LIMIT)
        return false;
    while (first <= last)
        counts->values[counts->length++] = first++;
    return true;
}

static int width_of(long number)
{
    return snprintf(NULL, 0, "%ld", number);
}

/* Counts are padded to one width in names, if they have no gap. */
static int width_of_counts(const struct counts *counts)
{
    long least = LONG_MAX, most = LONG_MIN;
    for (size_t i = 0; i < counts->length; i++) {
        least = counts->values[i] < least ? counts->values[i] : least;
        most = counts->values[i] > most ? counts->values[i] : most;
    }
    if ((size_t)(most - least) + 1 != counts->length)
        return 0;
    return width_of(least) > width_of(most) ? width_of(least) : width_of(most);
}

/* A folder's "data" is one mapping of keys to entries, or a list of them.  This returns the mapping
 * at an index, or NULL after the last. */
static json_t *mapping_at(const json_t *folder, size_t index)
{
    json_t *data = json_object_get(folder, "data");
    if (json_is_array(data))
        return json_array_get(data, index);
    return index == 0 && !json_is_null(data) ? data : NULL;
}

static bool is_numbered(const json_t *folder)
{
    return json_is_array(json_object_get(folder, "data"));
}

/* Returns how many subfolders the folder has, and adds the numbered tests below it to `tests`,
 * unless that is NULL. */
static size_t count_entries(const json_t *folder, size_t *tests)
{
    size_t folders = 0;
    for (size_t i = 0; mapping_at(folder, i); i++) {
        const char *key;
        json_t *entry;
        json_object_foreach(mapping_at(folder, i), key, entry)
        {
            struct counts counts;
            folders += !is_test(entry);
            if (!tests || *key == *CONFIGURATION_NOTE)
                continue;
            if (!is_test(entry))
                count_entries(entry, tests);
            else if (is_numbered(folder) && read_counts(entry, &counts))
                *tests += counts.length;
        }
    }
    return folders;
}

/* Writes a key with its `number`, which has the width of `total`. */
static void name_with_number(char name[NAME_BYTES], const char *key, size_t number, size_t total)
{
    snprintf(name, NAME_BYTES, "%0*zu%s%s", width_of((long)total), number, *key ? "-" : "", key);
}

static bool check_name(struct tree_reader *self, const char *folder, const char *name,
                       const json_t *where)
{
    static const char allowed[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-";
    if (*name && *name != '.' && *name != '-' && !name[strspn(name, allowed)] &&
        strlen(name) + strlen(".yaml") <= NAME_MAX && strlen(folder) < PATH_LIMIT)
        return true;
    builder_add_fault(self->builder, where, "\"%.100s\" in %.200s is not a valid name", name,
                      folder);
    return false;
}

static bool take_step(struct tree_reader *self)
{
    if (self->steps++ == TEST_LIMIT)
        builder_add_fault(self->builder, NULL, "it declares too many tests: the limit is %d",
                          TEST_LIMIT);
    return self->steps <= TEST_LIMIT;
}

static void add_test(struct tree_reader *self, const char *folder, const char *name,
                     struct declared_test test)
{
    struct declarations *declarations = self->declarations;
    char path[2 * NAME_BYTES];
    snprintf(path, sizeof path, "%s%s", folder, name);
    test.path = arena_copy(&declarations->paths, path);
    json_object_set_new_nocheck(json_object_get(declarations->folders, folder), name,
                                json_integer((json_int_t)declarations->tests.count));
    vector_add(&declarations->tests, &test, sizeof test);
}

/* Notes that the tests from index `first` on were declared under `key`. */
static void note_key(struct tree_reader *self, const char *key, size_t first)
{
    json_t *span =
        json_object_get(self->keys, key)
            ? json_null()
            : json_pack("[II]", (json_int_t)first, (json_int_t)self->declarations->tests.count);
    json_object_set_new_nocheck(self->keys, key, span);
}

/* A folder that is being read. */
struct folder {
    const json_t *mapping;
    const char *path; /* with its slash */
    struct generation_settings inherited;
    size_t subfolders, last_subfolder; /* for their numbers */
};

static void read_test(struct tree_reader *self, const struct folder *folder, const char *key,
                      const json_t *entry)
{
    struct counts counts;
    if (!read_counts(entry, &counts)) {
        builder_add_fault(self->builder, entry,
                          "\"count\" is not a number, a list or a range, of at most %d tests",
                          COUNT_LIMIT);
        return;
    }
    struct generation_settings inherited = folder->inherited;
    struct declared_test test = {0};
    entry_read_inherited(&self->entries, entry, &inherited);
    entry_read(&self->entries, entry, &test);
    for (size_t i = 0; i < counts.length && take_step(self); i++) {
        char name[NAME_BYTES + 32];
        snprintf(name, NAME_BYTES, "%s", key);
        if (is_numbered(folder->mapping))
            name_with_number(name, key, ++self->last_number, self->numbered_tests);
        if (configuration_get(entry, "count"))
            sprintf(name + strlen(name), "-%0*ld", width_of_counts(&counts), counts.values[i]);
        if (!check_name(self, folder->path, name, folder->mapping))
            return;
        if (declarations_find(self->declarations, folder->path, name)) {
            builder_add_fault(self->builder, entry, "%s%s is declared twice", folder->path, name);
            continue;
        }
        entry_read_command(&self->entries, entry, inherited, counts.values[i], &test);
        add_test(self, folder->path, name, test);
        note_key(self, key, self->declarations->tests.count - 1);
    }
}

static void read_folder(struct tree_reader *self, struct folder folder);

static void read_subfolder(struct tree_reader *self, struct folder *outer, const char *key,
                           const json_t *mapping)
{
    char name[NAME_BYTES], path[2 * NAME_BYTES];
    snprintf(name, sizeof name, "%s", key);
    if (is_numbered(outer->mapping))
        name_with_number(name, key, ++outer->last_subfolder, outer->subfolders);
    if (!check_name(self, outer->path, name, mapping))
        return;
    snprintf(path, sizeof path, "%s%s/", outer->path, name);
    json_object_set_new_nocheck(json_object_get(self->declarations->folders, outer->path),
                                path + strlen(outer->path), json_null());
    if (programs_are_wanted(self->builder, PROGRAMS_RUN))
        entry_refuse_unknown_keys(self->builder, mapping,
                                  FOLDER_KEYS INHERITED_KEYS ENTRY_HARMLESS_KEYS);
    size_t first = self->declarations->tests.count;
    read_folder(self,
                (struct folder){.mapping = mapping, .path = path, .inherited = outer->inherited});
    note_key(self, key, first);
}

static size_t rank_in_root(const char *key)
{
    size_t rank = 0;
    while (rank < COUNT_OF(root_folders) && strcmp(root_folders[rank], key) != 0)
        rank++;
    return rank;
}

static int by_rank_in_root(const void *left, const void *right)
{
    size_t a = rank_in_root(*(char *const *)left), b = rank_in_root(*(char *const *)right);
    return (a > b) - (a < b);
}

static void read_entries(struct tree_reader *self, struct folder *folder, json_t *mapping)
{
    bool is_root = strcmp(folder->path, "data/") == 0;
    struct strings keys = {0};
    const char *key;
    json_t *entry;
    json_object_foreach(mapping, key, entry)
    {
        if (*key != *CONFIGURATION_NOTE)
            strings_add(&keys, key);
    }
    if (is_root && keys.count > 0)
        qsort(keys.items, keys.count, sizeof *keys.items, by_rank_in_root);
    else
        strings_sort(&keys);
    if (!json_is_object(mapping) || (is_numbered(folder->mapping) && keys.count != 1))
        builder_add_fault(self->builder, json_is_object(mapping) ? mapping : folder->mapping,
                          "\"data\" must be a mapping, or a list of mappings with one key each");

    for (size_t i = 0; i < keys.count; i++) {
        key = keys.items[i];
        entry = json_object_get(mapping, key);
        if (is_root && json_is_null(entry))
            continue;
        if (is_root && (is_test(entry) || rank_in_root(key) == COUNT_OF(root_folders)))
            builder_add_fault(self->builder, mapping,
                              "\"%.100s\" is not a folder that data/ may have", key);
        else if (json_is_array(entry))
            builder_add_fault(self->builder, mapping, "\"%.100s\" is neither a test nor a folder",
                              key);
        else if (is_test(entry))
            read_test(self, folder, key, entry);
        else
            read_subfolder(self, folder, key, entry);
    }
    strings_free(&keys);
}

/* Returns a list of the spans of tests that the folder includes.  Only earlier keys count. */
static json_t *find_included(struct tree_reader *self, const json_t *mapping)
{
    const json_t *keys = builder_get_list(self->builder, mapping, "include");
    json_t *spans = json_array();
    for (size_t i = 0; i < json_array_size(keys); i++) {
        const char *key = json_string_value(json_array_get(keys, i));
        json_t *span = key ? json_object_get(self->keys, key) : NULL;
        if (json_is_array(span))
            json_array_append(spans, span);
        else
            builder_add_fault(self->builder, mapping,
                              "it includes \"%.100s\", which is the key of %s", key ? key : "",
                              span ? "several tests or folders" : "no earlier test or folder");
    }
    return spans;
}

static bool have_same_origin(const struct declared_test *a, const struct declared_test *b)
{
    const struct generation *ours = &a->generation, *theirs = &b->generation;
    return ours->generator == theirs->generator && ours->arguments == theirs->arguments &&
           ours->input.file == theirs->input.file && ours->input.text == theirs->input.text;
}

static void include_tests(struct tree_reader *self, const struct folder *folder, const json_t *span)
{
    size_t end = (size_t)json_integer_value(json_array_get(span, 1));
    for (size_t i = (size_t)json_integer_value(json_array_get(span, 0)); i < end && take_step(self);
         i++) {
        const struct declared_test *test = declared_test_at(self->declarations, i);
        const char *name = path_base(test->path);
        const struct declared_test *same =
            declarations_find(self->declarations, folder->path, name);
        if (!same)
            add_test(self, folder->path, name, *test);
        else if (!have_same_origin(same, test))
            builder_add_fault(self->builder, folder->mapping,
                              "it includes %s, but %s is another test of that name", test->path,
                              same->path);
    }
}

static void read_folder(struct tree_reader *self, struct folder folder)
{
    struct declarations *declarations = self->declarations;
    const json_t *settings = configuration_get(folder.mapping, "test_group.yaml");
    settings = entry_read_settings(
        &self->entries, settings ? settings : configuration_get(folder.mapping, "testdata.yaml"));
    json_object_set_nocheck(declarations->settings, folder.path, (json_t *)settings);
    json_object_set_new_nocheck(declarations->folders, folder.path, json_object());
    entry_read_inherited(&self->entries, folder.mapping, &folder.inherited);
    folder.subfolders = count_entries(folder.mapping, NULL);

    json_t *included = find_included(self, folder.mapping);
    for (size_t i = 0; mapping_at(folder.mapping, i); i++)
        read_entries(self, &folder, mapping_at(folder.mapping, i));
    for (size_t i = 0; i < json_array_size(included); i++)
        include_tests(self, &folder, json_array_get(included, i));
    json_decref(included);
}

/* Constants are filled into commands and settings, but not into the text of a test. */
static json_t *read_without_constants(struct builder *builder, const struct member *file)
{
    json_t *constants = builder->constants;
    builder->constants = NULL;
    json_t *config = builder_read_yaml(builder, file);
    builder->constants = constants;
    return config;
}

void bapctools_read(struct builder *builder, struct declarations *declarations)
{
    const struct member *list = builder->list,
                        *file = builder_find(builder, "generators/", "generators.yaml");
    json_t *config = read_without_constants(builder, file);
    *declarations = (struct declarations){0};
    if (!config)
        return;
    *declarations = (struct declarations){.file = file,
                                          .folders = json_object(),
                                          .settings = json_object(),
                                          .owned = json_pack("[o]", config)};
    struct tree_reader self = {.entries = {.builder = builder,
                                           .declarations = declarations,
                                           .sources = configuration_get(config, "generators"),
                                           .known = json_object()},
                               .builder = builder,
                               .declarations = declarations,
                               .keys = json_object()};
    size_t defects = builder->dataset->defects.count;
    builder->list = file;

    /* Juries keep their YAML anchors under keys of their own here. */
    settings_account(builder, config,
                     &(struct keys){FOLDER_KEYS INHERITED_KEYS ROOT_KEYS, ENTRY_HARMLESS_KEYS, ""});
    count_entries(config, &self.numbered_tests);
    read_folder(&self, (struct folder){.mapping = config,
                                       .path = "data/",
                                       .inherited = {.salt = "", .retries = 1}});

    if (!programs_are_wanted(builder, PROGRAMS_RUN) && builder->dataset->defects.count > defects) {
        settings_warn(builder, "%s", dataset_defect(builder->dataset, defects)->message);
        builder->dataset->defects.count = defects;
    }
    builder->list = list;
    json_decref(self.keys);
    json_decref(self.entries.known);
    vector_free(&self.entries.programs);
}
