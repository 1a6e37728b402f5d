/* Walks the folders of tests in Kattis's format: the stored ones, and those that are declared. */
#include "package/formats/kattis_data.h"

#include "base/path.h"
#include "base/system.h"
#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>

/* Of folders of tests.  What lies deeper is left over, and gets a warning. */
enum { DEPTH_LIMIT = 32 };

static const char *path_in_data(const struct data_reader *self, char name[NAME_BYTES])
{
    stpcpy(name, self->path + strlen("data/"));
    name_tidy(name);
    return name;
}

/* The settings of a folder or a test. */
struct settings_file {
    json_t *config;            /* or NULL; it is to be released */
    const struct member *list; /* what builder->list was before */
};

/* Reads settings from a `stored` file or else takes the `declared` ones; either may be NULL.  Until
 * close_settings, messages name the file that they are in. */
static struct settings_file open_settings(struct builder *builder,
                                          const struct kattis_problem *problem,
                                          const struct member *stored, const json_t *declared)
{
    struct settings_file file = {builder_read_yaml(builder, stored), builder->list};
    if (stored)
        builder->list = stored;
    if (!stored && declared) {
        builder->list = problem->declarations.file;
        builder->package.has_unstored_settings = true;
        file.config = json_incref((json_t *)declared);
    }
    if (file.config && declared && programs_are_wanted(builder, PROGRAMS_RUN) &&
        !configuration_values_equal(file.config, declared))
        dataset_add_defect(builder->dataset,
                           builder_defect(builder, FAULT_OUTDATED, builder->list->name, 0),
                           "these settings differ from those in generators.yaml");
    return file;
}

static void close_settings(struct builder *builder, struct settings_file file)
{
    json_decref(file.config);
    builder->list = file.list;
}

static struct settings_file open_folder_settings(struct builder *builder,
                                                 const struct kattis_problem *problem,
                                                 const char *path)
{
    const struct member *file = builder_find(builder, path, "testdata.yaml"),
                        *newer = builder_find(builder, path, "test_group.yaml");
    if (newer && (!file || builder->package.is_of_later_version))
        file = newer;
    return open_settings(builder, problem, file,
                         json_object_get(problem->declarations.settings, path));
}

/* A folder's flags, or a test's, take the place of those of the folder above. */
static void read_flags(struct builder *builder, const struct kattis_problem *problem,
                       const json_t *config, struct rules *rules)
{
    static const char *const keys[] = {"output_validator_flags", "output_validator_args"};
    for (size_t i = 0; i < 2; i++) {
        if (json_object_get(config, keys[i])) {
            rules->comparison = problem->rules.comparison;
            rules->checker_arguments = problem->rules.checker_arguments;
        }
        kattis_read_flags(builder, config, keys[i], rules);
    }
    kattis_read_arguments(builder, config, rules);
}

static const struct declared_test *find_declared(const struct kattis_problem *problem,
                                                 const char *stem)
{
    char folder[NAME_BYTES];
    snprintf(folder, sizeof folder, "%.*s", (int)(path_base(stem) - stem), stem);
    return declarations_find(&problem->declarations, folder, path_base(stem));
}

/* `stem` is the test's path without a suffix. */
static void read_test_settings(struct builder *builder, const struct kattis_problem *problem,
                               const char *stem, struct rules *rules)
{
    static const struct keys keys = {FLAG_KEYS, HARMLESS_KEYS "hint description ", ""};
    const struct declared_test *declared = find_declared(problem, stem);
    char name[NAME_BYTES + 8];
    snprintf(name, sizeof name, "%s.yaml", stem);
    struct settings_file file = open_settings(builder, problem, builder_find(builder, "", name),
                                              declared ? declared->settings : NULL);
    settings_account(builder, file.config, &keys);
    read_flags(builder, problem, file.config, rules);
    close_settings(builder, file);
}

struct rules kattis_rules_of_test(struct builder *builder, const struct kattis_problem *problem,
                                  const char *stem)
{
    struct rules rules = builder->top.rules;
    for (const char *end = stem + strlen("data/"); (end = strchr(end, '/'));) {
        char path[NAME_BYTES];
        snprintf(path, sizeof path, "%.*s", (int)(++end - stem), stem);
        struct settings_file file = open_folder_settings(builder, problem, path);
        settings_account(builder, file.config, &(struct keys){FLAG_KEYS, HARMLESS_KEYS, ""});
        read_flags(builder, problem, file.config, &rules);
        close_settings(builder, file);
    }
    if (!problem->is_legacy)
        read_test_settings(builder, problem, stem, &rules);
    return rules;
}

static const struct program_file *given_files(struct builder *builder, const char *stem)
{
    char folder[NAME_BYTES + 8];
    struct program_file *files = NULL;
    snprintf(folder, sizeof folder, "%s.files/", stem);
    files_add_folder(builder, &files, folder);
    for (const struct program_file *file = files; file; file = file->next)
        builder->dataset->parts[file->member->id] = PART_DECLARED;
    if (files)
        settings_note_extras(builder,
                             "files that a test gives to the solution, in a .files folder");
    return files;
}

/* A test or a folder in a folder. */
struct entry_in_data {
    const char *name; /* from the package: a folder's with its slash, a test's without a suffix */
    const struct member *input; /* if the test is stored */
};

static bool is_folder(const struct entry_in_data *entry)
{
    return path_has_suffix(entry->name, "/");
}

static void add_test(struct data_reader *self, const struct entry_in_data *entry,
                     struct place place)
{
    struct builder *builder = self->builder;
    if (!self->problem->is_legacy) {
        read_test_settings(builder, self->problem, entry->name, &place.rules);
        place.rules.given = given_files(builder, entry->name);
    }
    char input[NAME_BYTES + 8], answer[NAME_BYTES + 8];
    snprintf(input, sizeof input, "%s.in", entry->name);
    snprintf(answer, sizeof answer, "%s.ans", entry->name);
    const struct declared_test *declared = find_declared(self->problem, entry->name);
    bool is_shadowed = entry->input && entry->input != builder_find(builder, "", input);
    if (declared && declared->is_makeable && !is_shadowed &&
        programs_are_wanted(builder, PROGRAMS_RUN))
        builder_add_makeable(builder, input, answer, &declared->generation, &place);
    else
        builder_add_test(builder, entry->input, builder_find(builder, "", answer), &place);
}

static void name_for_order(const struct entry_in_data *entry, char name[NAME_BYTES + 8])
{
    if (is_folder(entry))
        snprintf(name, NAME_BYTES, "%.*s", (int)strlen(entry->name) - 1, entry->name);
    else
        snprintf(name, NAME_BYTES + 8, "%s.ans", entry->name);
}

/* Of two tests with one name, the earlier in the source comes first. */
static int by_position(const struct entry_in_data *a, const struct entry_in_data *b)
{
    if (!a->input || !b->input)
        return 0;
    return (a->input->position > b->input->position) - (a->input->position < b->input->position);
}

/* As the judge runs them: by the bytes of the answer's name or the folder's. */
static int as_the_judge(const void *left, const void *right)
{
    char a[NAME_BYTES + 8], b[NAME_BYTES + 8];
    name_for_order(left, a);
    name_for_order(right, b);
    return strcmp(a, b) != 0 ? strcmp(a, b) : by_position(left, right);
}

/* Without scores the order decides nothing, so tests come first, in natural order. */
static int for_reading(const void *left, const void *right)
{
    const struct entry_in_data *a = left, *b = right;
    if (is_folder(a) || is_folder(b))
        return is_folder(a) == is_folder(b) ? strcmp(a->name, b->name)
                                            : is_folder(a) - is_folder(b);
    char first[NAME_BYTES + 8], second[NAME_BYTES + 8];
    name_for_order(a, first);
    name_for_order(b, second);
    int order = system_compare_naturally(first, second);
    return order != 0 ? order : by_position(a, b);
}

/* The entries of one folder. */
struct listing {
    struct vector files; /* that may be tests; see builder_list */
    struct vector entries;
    struct arena names;
    bool has_tests;
};

static void add_entry(struct listing *listing, const char *name, size_t length,
                      const struct member *input)
{
    char *copy = arena_take(&listing->names, length + 1);
    *(char *)mempcpy(copy, name, length) = '\0';
    struct entry_in_data entry = {copy, input};
    listing->has_tests |= !is_folder(&entry);
    vector_add(&listing->entries, &entry, sizeof entry);
}

static void list_stored(struct data_reader *self, struct listing *listing)
{
    struct builder *builder = self->builder;
    listing->files = builder_list(builder, self->path, false);
    for (size_t i = 0; i < listing->files.count; i++) {
        const struct member *member = member_at(&listing->files, i);
        const char *name = builder_relative_name(builder, member), *suffix = strrchr(name, '.');
        if (suffix && strcmp(suffix, ".in") == 0)
            add_entry(listing, name, (size_t)(suffix - name), member);
    }
    struct span span = builder_below(builder, self->path);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = builder->dataset->by_name[i];
        const char *name = builder_relative_name(builder, member),
                   *slash = strchr(name + strlen(self->path), '/');
        if (!slash)
            continue;
        char folder[NAME_BYTES];
        *(char *)mempcpy(folder, name, (size_t)(slash + 1 - name)) = '\0';
        i = builder_below(builder, folder).end - 1;
        /* An archive among the tests is not unpacked by the judge. */
        bool is_given = !self->problem->is_legacy && path_has_suffix(folder, ".files/");
        if (!is_given && member->container == builder->list->container)
            add_entry(listing, folder, strlen(folder), NULL);
    }
}

/* Adds what is declared and not stored. */
static void list_declared(struct data_reader *self, struct listing *listing)
{
    struct builder *builder = self->builder;
    const struct declarations *declarations = &self->problem->declarations;
    const char *name;
    json_t *index;
    json_object_foreach(json_object_get(declarations->folders, self->path), name, index)
    {
        char path[NAME_BYTES], full[NAME_BYTES];
        snprintf(path, sizeof path, "%.*s%.*s%s", NAME_LIMIT - NAME_MAX - 8, self->path, NAME_MAX,
                 name, json_is_null(index) ? "" : ".in");
        if (json_is_null(index) && !builder_has_folder(builder, path))
            add_entry(listing, path, strlen(path), NULL);
        if (!json_is_null(index) &&
            declarations_find(declarations, self->path, name)->is_makeable &&
            !builder_find_any(builder, "", path, full))
            add_entry(listing, path, strlen(path) - strlen(".in"), NULL);
    }
}

/* Whether any test lies below a folder. */
static bool holds_input(const struct data_reader *self, const char *path)
{
    struct span span = builder_below(self->builder, path);
    for (size_t i = span.first; i < span.end; i++)
        if (path_has_suffix(self->builder->dataset->by_name[i]->name, ".in"))
            return true;
    return programs_are_wanted(self->builder, PROGRAMS_RUN) &&
           declarations_have_tests(&self->problem->declarations, path);
}

/* Returns the node for a folder that is a group. */
static struct node node_of(struct data_reader *self, const struct data_folder *folder,
                           bool has_tests)
{
    struct node node = folder->node;
    bool is_secret = !is_in_samples(self) && folder->depth == 1;
    if (self->problem->is_scored || self->builder->package.grader)
        node.grading =
            dataset_keep_bytes(self->builder->dataset, &folder->grading, sizeof folder->grading);
    else
        node = (struct node){.scoring = has_tests && !is_secret ? SCORING_ALL : SCORING_SUM};
    return node;
}

/* Plain secret/ has no name, unless it says how it is judged or scored. */
static void enter(struct data_reader *self, struct data_folder *folder, bool has_tests)
{
    struct builder *builder = self->builder;
    struct node group = node_of(self, folder, has_tests);
    char path[NAME_BYTES];
    path_in_data(self, path);
    bool is_plain =
        group.scoring == SCORING_SUM &&
        comparison_distance(&folder->place.rules.comparison, &builder->top.rules.comparison) == 0;
    group.is_sample = is_in_samples(self);
    if (group.is_sample || folder->depth > 1)
        group.name = group.is_sample ? path : path + strlen("secret/");
    else
        group.name = has_tests && !is_plain ? path : NULL;
    folder->place = builder_enter(builder, &folder->place, group);
}

static void leave(struct data_reader *self, const json_t *config, const struct data_folder *folder)
{
    char path[NAME_BYTES];
    if (self->way->finish)
        self->way->finish(self, config, folder);
    json_object_set_new_nocheck(self->groups, path_in_data(self, path),
                                json_integer(folder->place.group));
}

/* Returns false if the folder's tests belong to the group above. */
static bool read_folder_settings(struct data_reader *self, const json_t *config,
                                 struct data_folder *folder)
{
    read_flags(self->builder, self->problem, config, &folder->place.rules);
    settings_account(self->builder, config, &self->way->keys);
    return self->way->read(self, config, folder);
}

/* self->path is as it was on return. */
static void add_folder(struct data_reader *self, struct data_folder folder)
{
    struct builder *builder = self->builder;
    if (++folder.depth > DEPTH_LIMIT)
        return;
    struct settings_file file = open_folder_settings(builder, self->problem, self->path);
    bool is_group =
        read_folder_settings(self, file.config, &folder) && holds_input(self, self->path);

    struct listing listing = {0};
    list_stored(self, &listing);
    if (programs_are_wanted(builder, PROGRAMS_RUN))
        list_declared(self, &listing);
    vector_sort(&listing.entries, sizeof(struct entry_in_data),
                self->problem->is_scored || builder->package.grader ? as_the_judge : for_reading);
    if (is_group)
        enter(self, &folder, listing.has_tests);

    const struct entry_in_data *entries = listing.entries.items;
    size_t length = strlen(self->path);
    for (size_t i = 0; i < listing.entries.count; i++) {
        if (!is_folder(&entries[i])) {
            add_test(self, &entries[i], folder.place);
            continue;
        }
        stpcpy(self->path, entries[i].name);
        add_folder(self, folder);
        self->path[length] = '\0';
    }
    builder_add_orphans(builder, &listing.files);
    if (is_group)
        leave(self, file.config, &folder);
    vector_free(&listing.entries);
    vector_free(&listing.files);
    arena_free(&listing.names);
    close_settings(builder, file);
}

void kattis_add_data(struct builder *builder, const struct kattis_problem *problem)
{
    struct data_reader self = {builder, problem, kattis_choose_scoring(builder, problem),
                               json_object(), "data/"};
    if (problem->is_domjudge && problem->is_scored)
        self.way = &scoring_of_domjudge;
    struct data_folder root = {.place = builder->top,
                               .grading = {.least = -HUGE_VAL, .most = HUGE_VAL}};
    struct settings_file file = open_folder_settings(builder, problem, self.path);
    bool is_group = read_folder_settings(&self, file.config, &root);
    builder->top.rules = root.place.rules;
    if (is_group)
        *builder_group(builder, &builder->top) = node_of(&self, &root, false);

    stpcpy(self.path, "data/sample/");
    add_folder(&self, root);
    size_t samples = builder->dataset->tests.count;
    stpcpy(self.path, KATTIS_SECRET);
    add_folder(&self, root);
    stpcpy(self.path, "data/");
    if (samples > builder->package.tests.first && samples == builder->dataset->tests.count &&
        !builder->has_left_out_tests && !builder->package.unstored_tests)
        settings_warn(builder, "it has samples, but no test in data/secret/");
    if (is_group && samples < builder->dataset->tests.count)
        leave(&self, file.config, &root);
    close_settings(builder, file);
    json_decref(self.groups);
}
