/* The folders of tests in Kattis's format, and how each of its versions scores them. */
#include "base/path.h"
#include "base/system.h"
#include "package/formats/kattis.h"
#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>

/* Of folders of tests.  What lies deeper is left over, and gets a warning. */
enum { DEPTH_LIMIT = 32 };

#define LEGACY_KEYS "on_reject grading grader_flags accept_score reject_score range "
#define NEW_KEYS "max_score score_aggregation require_pass scoring "
#define FLAG_KEYS                                                                                  \
    "output_validator_flags output_validator_args input_validator_flags input_validator_args "     \
    "args "
#define HARMLESS_KEYS                                                                              \
    "static_validator_args input_visualizer_args output_visualizer_args full_feedback "

/* A folder, with the settings that the folders in it inherit. */
struct folder {
    struct place place;
    struct node grading; /* of the legacy format, where each folder is a group */
    double least, most;  /* the range of its score */
    bool ignores_sample;
    bool is_bounded_above; /* the group above it has a max_score */
    unsigned depth;        /* 0 for data/ */
};

struct reader {
    struct builder *builder;
    struct kattis_problem problem;
    struct rules rules;    /* by problem.yaml alone */
    json_t *groups;        /* their nodes, by path under data/ */
    char path[NAME_BYTES]; /* of the current folder, with a final slash */
};

static const char *path_in_data(const struct reader *self, char name[NAME_BYTES])
{
    stpcpy(name, self->path + strlen("data/"));
    name_tidy(name);
    return name;
}

static bool is_in_samples(const struct reader *self)
{
    return strncmp(self->path, "data/sample/", strlen("data/sample/")) == 0;
}

/* A folder's flags, or a test's, take the place of those of the folder above. */
static void read_flags(struct reader *self, const json_t *config, struct rules *rules)
{
    static const char *const keys[] = {"output_validator_flags", "output_validator_args"};
    for (size_t i = 0; i < 2; i++) {
        if (json_object_get(config, keys[i])) {
            rules->comparison = self->rules.comparison;
            rules->checker_arguments = self->rules.checker_arguments;
        }
        kattis_read_flags(self->builder, config, keys[i], rules);
    }
    kattis_read_arguments(self->builder, config, rules);
}

struct grader_flags {
    struct builder *builder;
    struct node *grading;
    bool is_always_accepted, takes_any, ignores_sample;
};

static size_t take_grader_flag(void *context, const char *word, const char *next)
{
    (void)next;
    static const char *const scorings[] = {[SCORING_SUM] = "sum",
                                           [SCORING_MIN] = "min",
                                           [SCORING_MAX] = "max",
                                           [SCORING_MEAN] = "avg"};
    struct grader_flags *flags = context;
    for (size_t i = 0; i <= SCORING_MEAN; i++)
        if (scorings[i] && strcmp(word, scorings[i]) == 0)
            flags->grading->scoring = (uint8_t)i;
    if (words_contain("worst_error no_errors first_error always_accept ", word))
        flags->is_always_accepted = *word == 'a';
    if (!words_contain("sum min max avg worst_error no_errors first_error always_accept "
                       "accept_if_any_accepted ignore_sample ",
                       word))
        settings_warn(flags->builder, "the grader ignores \"%s\", which is not one of its flags",
                      word);
    flags->takes_any |= strcmp(word, "accept_if_any_accepted") == 0;
    flags->ignores_sample |= strcmp(word, "ignore_sample") == 0;
    return 1;
}

static void read_range(struct builder *builder, const json_t *config, struct folder *folder)
{
    const char *text = configuration_text(config, "range");
    char *middle, *end;
    if (!text)
        return;
    folder->least = strtod(text, &middle);
    folder->most = strtod(middle, &end);
    if (end == middle || end[strspn(end, " ")] || !(folder->least <= folder->most)) {
        builder_add_fault(builder, config, "\"range\" is not two numbers, the smaller first");
        folder->most = HUGE_VAL;
    }
}

/* Each key is inherited on its own. */
static void read_legacy(struct reader *self, const json_t *config, struct folder *folder)
{
    static const struct keys keys = {LEGACY_KEYS FLAG_KEYS, HARMLESS_KEYS, NEW_KEYS};
    struct builder *builder = self->builder;
    struct node *grading = &folder->grading;
    settings_account(builder, config, &keys);
    grading->stopping = settings_choice(builder, config, "on_reject", "continue break ",
                                        grading->stopping != STOP_NEVER)
                            ? STOP_AT_FAILURE
                            : STOP_NEVER;
    bool has_own_grader = settings_choice(builder, config, "grading", "default custom ", 0) == 1;
    if (has_own_grader)
        settings_refuse_scoring(builder, "a grader of its own, by \"grading: custom\"");
    if (!has_own_grader && json_object_get(config, "grader_flags")) {
        struct grader_flags flags = {.builder = builder, .grading = grading};
        grading->scoring = SCORING_SUM;
        kattis_each_flag(json_object_get(config, "grader_flags"), take_grader_flag, &flags);
        if (flags.is_always_accepted)
            grading->acceptance = ACCEPT_ALWAYS;
        else
            grading->acceptance = flags.takes_any ? ACCEPT_ANY : ACCEPT_ALL;
        folder->ignores_sample = flags.ignores_sample;
        if (flags.ignores_sample && folder->depth > 0)
            builder_add_fault(builder, config, "ignore_sample is allowed only in data/ itself");
    }
    if (!self->problem.is_scored)
        return;
    folder->place.points = settings_real(builder, config, "accept_score", folder->place.points);
    folder->place.reject_points =
        settings_real(builder, config, "reject_score", folder->place.reject_points);
    read_range(builder, config, folder);
}

/* The drafts of 2025-09 have these under "scoring", by shorter names. */
static const json_t *holder_of(const json_t *config, const char **key, const char *draft_key)
{
    const json_t *draft = configuration_get(config, "scoring");
    if (!configuration_get(draft, draft_key))
        return config;
    *key = draft_key;
    return draft;
}

/* `most` is HUGE_VAL if it is unbounded. */
static void read_scoring(struct reader *self, const json_t *config, struct folder *folder)
{
    static const enum scoring ways[] = {SCORING_SUM, SCORING_ALL, SCORING_MIN};
    const char *score_key = "max_score", *way_key = "score_aggregation";
    const json_t *score = holder_of(config, &score_key, "score"),
                 *way = holder_of(config, &way_key, "aggregation");
    const char *text = configuration_text(score, score_key);
    bool is_secret = folder->depth == 1;
    if (text && strcmp(text, "unbounded") == 0)
        folder->most = HUGE_VAL;
    else
        folder->most = settings_amount(self->builder, score, score_key, is_secret ? 100 : HUGE_VAL);
    folder->grading = (struct node){
        .scoring = (uint8_t)
            ways[settings_choice(self->builder, way, way_key, "sum pass-fail min ", !is_secret)],
        .points = isfinite(folder->most) ? folder->most : 0};
}

struct requirement_reader {
    struct reader *reader;
    const struct place *place;
};

static size_t take_requirement(void *context, const char *word, const char *next)
{
    (void)next;
    const struct requirement_reader *requiring = context;
    struct builder *builder = requiring->reader->builder;
    uint32_t needed =
        (uint32_t)json_integer_value(json_object_get(requiring->reader->groups, word));
    if (needed)
        settings_require(builder, requiring->place, needed);
    else if (strcmp(word, "sample") != 0)
        builder_add_fault(builder, NULL, "require_pass names %s, which is not an earlier group",
                          word);
    return 1;
}

static void read_requirements(struct reader *self, const json_t *config, const struct place *place)
{
    const char *key = "require_pass";
    const json_t *holder = holder_of(config, &key, "require_pass");
    if (!configuration_get(holder, key))
        holder = holder_of(config, &key, "require-pass");
    kattis_each_flag(configuration_get(holder, key), take_requirement,
                     &(struct requirement_reader){self, place});
}

/* What the tests of a group are worth is known once all have been added. */
static void share_scores(struct reader *self, const struct folder *folder)
{
    struct builder *builder = self->builder;
    const struct groups *groups = &builder->dataset->groups;
    const struct node *group = builder_group(builder, &folder->place);
    double leaves = 0;
    FOR_CHILDREN (child, groups, group)
        leaves += child->rules != NULL;
    FOR_CHILDREN (child, groups, group)
        if (child->rules)
            child->points = group->points / (group->scoring == SCORING_SUM ? leaves : 1);
    if (isfinite(folder->most) || (leaves == 0 && group->scoring != SCORING_ALL))
        return;
    if (folder->is_bounded_above || group->scoring == SCORING_ALL)
        builder_add_fault(builder, NULL, "%s needs a max_score", self->path);
    else if (!builder->package.own_checker)
        builder_add_fault(builder, NULL,
                          "%s is unbounded, so it needs an output validator to score its tests",
                          self->path);
}

static const struct program_file *given_files(struct builder *builder, const struct member *input)
{
    const char *name = builder_relative_name(builder, input);
    char folder[NAME_BYTES];
    struct program_file *files = NULL;
    snprintf(folder, sizeof folder, "%.*s.files/", (int)(strlen(name) - strlen(".in")), name);
    files_add_folder(builder, &files, folder);
    for (const struct program_file *file = files; file; file = file->next)
        builder->dataset->parts[file->member->id] = PART_DECLARED;
    if (files)
        settings_note_extras(builder,
                             "files that a test gives to the solution, in a .files folder");
    return files;
}

static void add_test(struct reader *self, const struct member *input, struct place place)
{
    static const struct keys keys = {FLAG_KEYS, HARMLESS_KEYS "hint description ", ""};
    struct builder *builder = self->builder;
    const struct member *own = !self->problem.has_test_settings
                                   ? NULL
                                   : builder_find_answer(builder, input,
                                                         (const char *const[]){"yaml", NULL}),
                        *list = builder->list;
    json_t *config = builder_read_yaml(builder, own);
    builder->list = own ? own : list;
    settings_account(builder, config, &keys);
    read_flags(self, config, &place.rules);
    builder->list = list;
    json_decref(config);
    place.rules.given = self->problem.has_test_settings ? given_files(builder, input) : NULL;
    builder_add_test(builder, input,
                     builder_find_answer(builder, input, (const char *const[]){"ans", NULL}),
                     &place);
}

/* A test or a folder in a folder. */
struct entry_in_data {
    const struct member *member; /* the input, or anything in the folder */
    const char *name;            /* from the package */
    size_t length;               /* of a folder's, with its slash; 0 for a test */
};

static void name_for_order(const struct entry_in_data *entry, char name[NAME_BYTES])
{
    int length = (int)(entry->length > 0 ? entry->length - 1 : strlen(entry->name) - strlen(".in"));
    snprintf(name, NAME_BYTES, "%.*s%s", length, entry->name, entry->length > 0 ? "" : ".ans");
}

/* As the judge runs them: by the bytes of the answer's name or the folder's. */
static int as_the_judge(const void *left, const void *right)
{
    char a[NAME_BYTES], b[NAME_BYTES];
    name_for_order(left, a);
    name_for_order(right, b);
    return strcmp(a, b);
}

/* Without scores, the order decides nothing, and tests come first in natural order. */
static struct vector list_entries(struct reader *self, const struct vector *files)
{
    struct builder *builder = self->builder;
    struct dataset *dataset = builder->dataset;
    struct vector entries = {0};
    for (size_t i = 0; i < files->count; i++) {
        const char *name = builder_relative_name(builder, member_at(files, i)),
                   *suffix = strrchr(name, '.');
        if (suffix && strcmp(suffix, ".in") == 0)
            dataset_add(dataset, &entries, &(struct entry_in_data){member_at(files, i), name, 0},
                        sizeof(struct entry_in_data));
    }
    struct span span = builder_below(builder, self->path);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const char *name = builder_relative_name(builder, member),
                   *slash = strchr(name + strlen(self->path), '/');
        if (!slash)
            continue;
        char folder[NAME_BYTES];
        *(char *)mempcpy(folder, name, (size_t)(slash + 1 - name)) = '\0';
        i = builder_below(builder, folder).end - 1;
        /* An archive among the tests is not unpacked by the judge. */
        bool is_given = self->problem.has_test_settings && path_has_suffix(folder, ".files/");
        if (!is_given && member->container == builder->list->container)
            dataset_add(dataset, &entries, &(struct entry_in_data){member, name, strlen(folder)},
                        sizeof(struct entry_in_data));
    }
    if (self->problem.is_scored)
        vector_sort(&entries, sizeof(struct entry_in_data), as_the_judge);
    return entries;
}

/* Leaves builder->list at the file, if there is one. */
static json_t *read_settings(struct reader *self, struct folder *folder)
{
    static const struct keys keys = {NEW_KEYS FLAG_KEYS, HARMLESS_KEYS,
                                     LEGACY_KEYS "static_validation_score static_validation "};
    struct builder *builder = self->builder;
    const struct member *file = builder_find(builder, self->path, "testdata.yaml"),
                        *newer = builder_find(builder, self->path, "test_group.yaml");
    file = newer && (!file || !self->problem.is_legacy) ? newer : file;
    json_t *config = builder_read_yaml(builder, file);
    builder->list = file ? file : builder->list;
    read_flags(self, config, &folder->place.rules);
    if (self->problem.is_legacy) {
        read_legacy(self, config, folder);
    } else {
        settings_account(builder, config, &keys);
        settings_account(builder, configuration_get(config, "scoring"),
                         &(struct keys){"score aggregation require_pass require-pass ", "", ""});
    }
    return config;
}

/* Returns false if the folder's tests belong to the group above.  Plain secret/ has no name, unless
 * it says how it is judged or scored. */
static bool enter(struct reader *self, const json_t *config, struct folder *folder, bool has_tests)
{
    struct builder *builder = self->builder;
    bool is_sample = is_in_samples(self), is_secret = !is_sample && folder->depth == 1;
    if (self->problem.is_scored && !self->problem.is_legacy) {
        if (folder->depth > 1 && (!config || is_sample))
            return false;
        folder->is_bounded_above = folder->depth > 1 && isfinite(folder->most);
        if (!is_sample)
            read_scoring(self, config, folder);
    }
    struct node group = folder->grading;
    if (!self->problem.is_scored)
        group = (struct node){.scoring = has_tests && !is_secret ? SCORING_ALL : SCORING_SUM};
    char path[NAME_BYTES];
    path_in_data(self, path);
    bool is_plain =
        group.scoring == SCORING_SUM &&
        comparison_distance(&folder->place.rules.comparison, &builder->top.rules.comparison) == 0;
    if (!is_secret)
        group.name = is_sample ? path : path + strlen("secret/");
    else
        group.name = has_tests && !is_plain ? path : NULL;
    group.is_sample = is_sample;
    folder->place = builder_enter(builder, &folder->place, group);
    if (!self->problem.is_legacy)
        read_requirements(self, self->problem.is_scored ? config : NULL, &folder->place);
    return true;
}

static void check_range(struct reader *self, const struct folder *folder)
{
    struct builder *builder = self->builder;
    double full =
        groups_full_score(&builder->dataset->groups, builder_group(builder, &folder->place));
    if (builder->package.own_checker || builder->has_left_out_tests ||
        builder->dataset->defects.count > builder->first_defect)
        return;
    bool is_outside = full > folder->most + 1e-6 || full < folder->least - 1e-6;
    if (is_outside && self->problem.is_legacy)
        settings_warn(builder, "a right solution scores %g in %s, which is outside its range", full,
                      self->path);
    else if (is_outside)
        builder_add_fault(builder, NULL,
                          "a right solution would score %g in %s, more than its max_score", full,
                          self->path);
    else if (folder->depth == !self->problem.is_legacy && isfinite(folder->most) &&
             full < folder->most - 1e-6)
        settings_warn(builder, "no solution can reach full marks, as the tests give only %g of %g",
                      full, folder->most);
}

static void leave(struct reader *self, const struct folder *folder)
{
    char path[NAME_BYTES];
    json_object_set_new_nocheck(self->groups, path_in_data(self, path),
                                json_integer(folder->place.group));
    if (!self->problem.is_scored || (!self->problem.is_legacy && is_in_samples(self)))
        return;
    if (!self->problem.is_legacy)
        share_scores(self, folder);
    check_range(self, folder);
    if (folder->depth == !self->problem.is_legacy && isfinite(folder->most))
        self->builder->package.most = folder->most;
}

static bool holds_input(const struct reader *self)
{
    struct span span = builder_below(self->builder, self->path);
    for (size_t i = span.first; i < span.end; i++)
        if (path_has_suffix(self->builder->dataset->by_name[i]->name, ".in"))
            return true;
    return false;
}

/* self->path is as it was on return. */
static void add_folder(struct reader *self, struct folder folder)
{
    struct builder *builder = self->builder;
    const struct member *list = builder->list;
    if (++folder.depth > DEPTH_LIMIT)
        return;
    json_t *config = read_settings(self, &folder);
    struct vector files = builder_list(builder, self->path, false),
                  entries = list_entries(self, &files);
    const struct entry_in_data *all = entries.items;
    bool has_tests = false;
    for (size_t i = 0; i < entries.count; i++)
        has_tests |= all[i].length == 0;
    bool is_group = holds_input(self) && enter(self, config, &folder, has_tests);
    size_t length = strlen(self->path);
    for (size_t i = 0; i < entries.count; i++) {
        if (all[i].length == 0) {
            add_test(self, all[i].member, folder.place);
            continue;
        }
        *(char *)mempcpy(self->path, all[i].name, all[i].length) = '\0';
        add_folder(self, folder);
        self->path[length] = '\0';
    }
    builder_add_orphans(builder, &files);
    if (is_group)
        leave(self, &folder);
    builder->list = list;
    vector_free(&entries);
    vector_free(&files);
    json_decref(config);
}

/* Packages of the drafts are found with the legacy way of scoring, and legacy ones with the new.
 * Where all their keys are of one way, that decides. */
static bool is_graded_as_legacy(struct builder *builder, bool is_legacy)
{
    struct dataset *dataset = builder->dataset;
    size_t defects = dataset->defects.count;
    bool has_old = false, has_new = false;
    struct span span = builder_below(builder, "data/");
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        if (member->purpose != PURPOSE_CONFIGURATION ||
            !words_contain("testdata.yaml test_group.yaml ", path_base(member->name)))
            continue;
        const char *key;
        json_t *config = builder_read_yaml(builder, member), *value;
        json_object_foreach(config, key, value)
        {
            has_old |= words_contain(LEGACY_KEYS, key);
            has_new |= words_contain(NEW_KEYS, key);
        }
        json_decref(config);
    }
    dataset->defects.count = defects; /* each is read again */
    return has_old == has_new ? is_legacy : has_old;
}

void kattis_add_data(struct builder *builder, struct kattis_problem problem)
{
    const struct member *list = builder->list;
    problem.has_test_settings = !problem.is_legacy;
    problem.is_legacy = is_graded_as_legacy(builder, problem.is_legacy);
    struct reader self = {builder, problem, builder->top.rules, json_object(), "data/"};
    struct folder root = {.place = builder->top, .least = -HUGE_VAL, .most = HUGE_VAL};
    builder->package.is_of_later_version = !problem.is_legacy;
    bool is_graded = builder->package.has_folder_tree = problem.is_legacy && problem.is_scored;
    root.grading.stopping = is_graded ? STOP_AT_FAILURE : STOP_NEVER;
    root.place.points = is_graded;
    json_decref(read_settings(&self, &root));
    builder->top.rules = root.place.rules;
    if (is_graded) {
        struct node *node = builder_group(builder, &builder->top);
        node->scoring = root.ignores_sample ? SCORING_LAST : root.grading.scoring;
        node->stopping = root.grading.stopping;
    }
    stpcpy(self.path, "data/sample/");
    add_folder(&self, root);
    size_t samples = builder->dataset->tests.count;
    stpcpy(self.path, KATTIS_SECRET);
    add_folder(&self, root);
    stpcpy(self.path, "data/");
    if (samples > builder->package.tests.first && samples == builder->dataset->tests.count &&
        !builder->has_left_out_tests)
        settings_warn(builder, "it has samples, but no test in data/secret/");
    if (is_graded && samples < builder->dataset->tests.count)
        leave(&self, &root);
    builder->list = list;
    json_decref(self.groups);
}
