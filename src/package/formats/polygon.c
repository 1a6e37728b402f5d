/* Polygon: problem.xml beside tests/.  A full package has every test.  A standard one has only the
 * inputs that were written by hand, and the programs that make the rest. */
#include "package/formats/polygon.h"

#include "base/path.h"
#include "package/formats/packages.h"

#include <stdlib.h>

enum { SET_LIMIT = 100 };

struct lister {
    struct builder *builder;
    const json_t *problem;
    bool is_full;
    size_t declared, unmade_inputs, unmade_answers;

    /* These are for the current test set. */
    const json_t *set, *tests;
    const char *name;
    bool is_main;
    struct place place;
    json_t *described; /* its groups' elements, by name */
    json_t *entered;   /* each one's index among the places, by name */
    struct vector places;
};

static const char *command_of(const struct lister *self, size_t index)
{
    const char *command = configuration_text(json_array_get(self->tests, index), "cmd");
    return command ? command : "";
}

/* No two lines of a script may be the same, so tests with one command come from one run, as files.
 */
/* The result has no generator if the test's command names none of the package's. */
static struct generation generation_of(struct lister *self, size_t index)
{
    const char *command = command_of(self, index),
               *file = configuration_text(json_array_get(self->tests, index), "from-file");
    char number[24];
    snprintf(number, sizeof number, "%zu", index + 1);
    if (!file && (strcmp(command, command_of(self, index + 1)) == 0 ||
                  strcmp(command, command_of(self, index - 1)) == 0))
        file = number;
    struct generation generation = {.generator =
                                        polygon_generator(self->builder, self->problem, &command)};
    generation.arguments = dataset_keep(self->builder->dataset, command);
    generation.file = dataset_keep(self->builder->dataset, file);
    return generation;
}

static bool describe_generation(struct lister *self, size_t index, struct generation *generation)
{
    *generation = generation_of(self, index);
    if (!generation->generator)
        builder_add_fault(self->builder, json_array_get(self->tests, index),
                          "test %zu is made by \"%.100s\", which is not one of its executables",
                          index + 1, command_of(self, index));
    return generation->generator != NULL;
}

/* Returns false if the set's patterns are at fault. */
static bool add_test(struct lister *self, size_t index, const struct place *place)
{
    struct builder *builder = self->builder;
    char input[NAME_BYTES], answer[NAME_BYTES], full[NAME_BYTES];
    if (!polygon_name(builder, self->set, "input-path-pattern", index + 1, input) ||
        !polygon_name(builder, self->set, "answer-path-pattern", index + 1, answer))
        return false;
    bool is_generated = !builder_find_any(builder, "", input, full) && *command_of(self, index) &&
                        selection_takes(builder->dataset->source->scope.selection, full),
         is_made = is_generated && programs_are_wanted(builder, PROGRAMS_RUN);
    struct generation generation = {0};
    if (is_made && self->is_full)
        warnings_add(&builder->dataset->warnings, "no-file", full,
                     "it is absent from this full package, and is generated again");
    const char *command = command_of(self, index);
    if (*command && !is_made)
        polygon_declare_generator(builder, self->problem, command);
    if (*command && !is_made && programs_are_wanted(builder, PROGRAMS_SEARCHED))
        programs_add_origin(builder, input, generation_of(self, index));
    if (is_made && !describe_generation(self, index, &generation))
        return true;
    if (self->is_full && !is_made)
        builder_add_listed(builder, (const char *const[]){"", NULL}, input, answer, place,
                           json_array_get(self->tests, index));
    else if (is_made || !is_generated)
        builder_add_makeable(builder, input, answer, is_made ? &generation : NULL, place);
    self->unmade_inputs += is_generated && !self->is_full;
    self->unmade_answers += !self->is_full;
    return true;
}

static bool is_sample(const json_t *test)
{
    return configuration_flag(test, "sample");
}

/* A group is entered at its first test.  It is taken for the samples until another test shows up.
 */
static struct place *enter_group(struct lister *self, const char *name)
{
    struct builder *builder = self->builder;
    if (!json_object_get(self->entered, name)) {
        const json_t *group = json_object_get(self->described, name);
        bool is_whole =
            settings_choice(builder, group, "points-policy", "each-test complete-group ", 0) == 1;
        struct place place =
            builder_enter(builder, &self->place,
                          (struct node){.name = name,
                                        .scoring = is_whole ? SCORING_ALL : SCORING_SUM,
                                        .is_sample = self->is_main});
        place.rules.validator_arguments = polygon_arguments(builder, self->name, name);
        json_object_set_new(self->entered, name, json_integer((json_int_t)self->places.count));
        vector_add(&self->places, &place, sizeof place);
    }
    return (struct place *)self->places.items +
           json_integer_value(json_object_get(self->entered, name));
}

static struct place place_of(struct lister *self, const json_t *test)
{
    const char *name = configuration_text(test, "group");
    struct place place = name ? *enter_group(self, name) : self->place;
    place.points = self->is_main ? settings_amount(self->builder, test, "points", 0) : 0;
    struct node *group = builder_group(self->builder, &place);
    group->points += group->scoring == SCORING_ALL ? place.points : 0;
    group->is_sample &= is_sample(test) && place.points == 0;
    return place;
}

static void finish_group(struct lister *self, const struct place *place)
{
    struct builder *builder = self->builder;
    const json_t *element = json_object_get(self->described, place->group_name),
                 *needs = element_list(element, "dependencies/dependency");
    struct node *group = builder_group(builder, place);
    double points = self->is_main ? settings_amount(builder, element, "points", 0) : 0;
    if (group->scoring == SCORING_ALL && points > 0) {
        group->points = points;
        group->is_sample = false;
    }
    for (size_t i = 0; i < json_array_size(needs); i++) {
        const char *name = configuration_text(json_array_get(needs, i), "group");
        if (name && json_object_get(self->entered, name))
            settings_require(builder, place, enter_group(self, name)->group);
        else if (!name || !json_object_get(self->described, name))
            builder_add_fault(builder, json_array_get(needs, i),
                              "group %.100s depends on one that does not exist", place->group_name);
    }
}

/* A sample that counts towards some points is listed a second time, as a sample. */
static void mark_samples(struct lister *self, struct place samples)
{
    struct builder *builder = self->builder;
    struct dataset *dataset = builder->dataset;
    size_t end = dataset->tests.count, next = builder->package.tests.first;
    for (size_t i = 0; i < json_array_size(self->tests) && next < end; i++) {
        char name[NAME_BYTES], full[NAME_BYTES];
        struct test test = *dataset_test(dataset, next);
        if (!polygon_name(builder, self->set, "input-path-pattern", i + 1, name) ||
            !builder_full_name(builder, "", name, full) || strcmp(full, test.input->name) != 0)
            continue;
        next++;
        const json_t *element = json_array_get(self->tests, i);
        const char *group = configuration_text(element, "group");
        if (!is_sample(element) ||
            (group ? builder_group(builder, enter_group(self, group))->is_sample
                   : configuration_number(element, "points") == 0))
            continue;
        samples.rules = *dataset_rules_of(dataset, &builder->package, &test);
        builder_add_test(builder, test.input, test.answer, &samples);
    }
}

static size_t count_tests(struct lister *self)
{
    const char *text = element_text(self->set, "test-count");
    size_t listed = json_array_size(self->tests), count = text ? strtoul(text, NULL, 10) : listed;
    if (count > CONFIGURATION_VALUE_LIMIT)
        builder_add_fault(self->builder, self->set, "too many tests: the limit is %d",
                          CONFIGURATION_VALUE_LIMIT);
    else if (self->tests && count != listed)
        builder_add_fault(self->builder, self->set, "its test-count is %zu, and it lists %zu tests",
                          count, listed);
    return self->tests || count > CONFIGURATION_VALUE_LIMIT ? listed : count;
}

static double read_limit(struct lister *self, const char *key)
{
    const char *text = element_text(self->set, key);
    if (text && (text[strspn(text, "0123456789")] || limit_from_text(text) == 0))
        builder_add_fault(self->builder, element_find(self->set, key),
                          "its %s is not a positive whole number", key);
    return text ? limit_from_text(text) : 0;
}

static void add_tests(struct lister *self)
{
    struct builder *builder = self->builder;
    size_t count = count_tests(self);
    bool has_samples = false;
    for (size_t i = 0; self->is_main && i < count; i++)
        has_samples |= is_sample(json_array_get(self->tests, i));
    /* It has no name, since it may stay empty. */
    struct place samples =
        has_samples ? builder_enter(builder, &self->place, (struct node){.is_sample = true})
                    : self->place;
    for (size_t i = 0; i < count && !error_is_set(builder->error); i++) {
        const json_t *test = json_array_get(self->tests, i);
        struct place place = place_of(self, test);
        if (!add_test(self, i,
                      is_sample(test) && place.group == self->place.group && place.points == 0
                          ? &samples
                          : &place))
            return;
    }
    self->declared += count;
    for (size_t i = 0; i < self->places.count; i++)
        finish_group(self, (struct place *)self->places.items + i);
    if (has_samples)
        mark_samples(self, samples);
}

/* Other sets than the main one, such as pretests, are worth nothing. */
static void add_set(struct lister *self, const json_t *set, bool is_main)
{
    struct builder *builder = self->builder;
    const json_t *groups = element_list(set, "groups/group");
    self->set = set;
    self->tests = element_list(set, "tests/test");
    self->name = configuration_text(set, "name") ? configuration_text(set, "name") : "tests";
    self->is_main = is_main;
    self->place = is_main
                      ? builder->top
                      : builder_enter(builder, &builder->top, (struct node){.name = self->name});
    self->place.rules.limits = (struct limits){read_limit(self, "time-limit") / 1000,
                                               read_limit(self, "memory-limit") / (1 << 20)};
    self->place.rules.validator_arguments = polygon_arguments(builder, self->name, NULL);
    builder->top = is_main ? self->place : builder->top;
    self->described = json_object();
    self->entered = json_object();
    for (size_t i = 0; i < json_array_size(groups); i++) {
        const char *name = configuration_text(json_array_get(groups, i), "name");
        if (name)
            json_object_set(self->described, name, json_array_get(groups, i));
    }
    add_tests(self);
    json_decref(self->described);
    json_decref(self->entered);
    vector_free(&self->places);
}

static bool has_answers(struct builder *builder, const json_t *set)
{
    size_t defects = builder->dataset->defects.count,
           count = json_array_size(element_list(set, "tests/test"));
    char name[NAME_BYTES], full[NAME_BYTES];
    bool found = false;
    for (size_t i = 0; !found && (i == 0 || i < count) &&
                       polygon_name(builder, set, "answer-path-pattern", i + 1, name);
         i++)
        found = builder_find_any(builder, "", name, full) != NULL;
    builder->dataset->defects.count = defects;
    return found;
}

static void add_sets(struct builder *builder, const json_t *problem)
{
    const json_t *sets = element_list(problem, "judging/testset");
    size_t count = json_array_size(sets), main = 0;
    if (count == 0 || count > SET_LIMIT) {
        builder_add_fault(builder, problem, "it must have from 1 to %d test sets", SET_LIMIT);
        return;
    }
    for (size_t i = count; i-- > 0;) {
        const char *name = configuration_text(json_array_get(sets, i), "name");
        main = name && strcmp(name, "tests") == 0 ? i : main;
    }
    struct lister self = {.builder = builder,
                          .problem = problem,
                          .is_full = has_answers(builder, json_array_get(sets, main))};
    add_set(&self, json_array_get(sets, main), true);
    for (size_t i = 0; i < count; i++)
        if (i != main)
            add_set(&self, json_array_get(sets, i), false);
    if (self.unmade_answers > 0 && !programs_are_wanted(builder, PROGRAMS_RUN) &&
        (builder->dataset->source->scope.reads_answers || self.unmade_inputs > 0))
        dataset_add_defect(builder->dataset,
                           builder_defect(builder,
                                          self.unmade_inputs > 0 ? FAULT_NO_INPUT : FAULT_NO_ANSWER,
                                          builder->list->name, 0),
                           "of its %zu tests, this standard package stores %zu inputs and no "
                           "answer; --run makes the rest",
                           self.declared, self.declared - self.unmade_inputs);
}

static const char *title_of(const json_t *problem)
{
    const json_t *names = element_list(problem, "names/name");
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *language = configuration_text(json_array_get(names, i), "language");
        if (language && strcmp(language, "english") == 0)
            return configuration_text(json_array_get(names, i), "value");
    }
    return configuration_text(json_array_get(names, 0), "value");
}

static const char *file_of(const json_t *judging, const char *key)
{
    const char *name = configuration_text(judging, key);
    return name && !words_contain("stdin stdout ", name) ? name : NULL;
}

static void read_metadata(struct builder *builder, const json_t *problem)
{
    const json_t *elements = element_list(problem, "tags/tag");
    json_t *tags = json_array();
    for (size_t i = 0; i < json_array_size(elements); i++)
        json_array_append(tags, json_object_get(json_array_get(elements, i), "value"));
    settings_keep_metadata(builder, "tags", tags);
    json_decref(tags);

    settings_keep_metadata(builder, "url", configuration_get(problem, "url"));
    if (json_array_size(element_list(problem, "names/name")) > 1)
        settings_keep_metadata(builder, METADATA_OTHER_TITLES, json_true());
}

static void read_problem(struct builder *builder, const json_t *problem)
{
    read_metadata(builder, problem);
    const json_t *judging = element_find(problem, "judging");
    builder->package.title = dataset_keep(builder->dataset, title_of(problem));
    builder->package.id = dataset_keep(builder->dataset, configuration_text(problem, "short-name"));
    builder->package.marks_samples = true;
    settings_account(
        builder, judging,
        &(struct keys){"input-file output-file run-count treat-points-from-checker-as-percent ",
                       "cpu-name cpu-speed ", ""});
    if (configuration_number(judging, "run-count") > 1)
        settings_refuse(builder, "a run-count above 1");
    settings_use_files(builder, file_of(judging, "input-file"), file_of(judging, "output-file"));
    polygon_add_programs(builder, problem);
    add_sets(builder, problem);
}

/* A contest's problems are packages of their own, in folders named like the ends of their
 * addresses. */
static void check_contest(struct builder *builder, const json_t *contest)
{
    const json_t *listed = element_list(contest, "problems/problem");
    if (!contest)
        warnings_add(&builder->dataset->warnings, "unchecked", builder->list->name,
                     "it cannot be read, so the contest may lack a problem");
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const char *address = configuration_text(json_array_get(listed, i), "url");
        char folder[NAME_BYTES];
        snprintf(folder, sizeof folder, "problems/%.200s/", address ? path_base(address) : "");
        if (!builder_has_folder(builder, folder))
            warnings_add(&builder->dataset->warnings, "no-tests", builder->list->name,
                         "it lists %s, which is absent", folder);
    }
}

static bool read(struct builder *builder, const char *file)
{
    const struct container *inner = member_inner(builder->list);
    bool is_contest = strcmp(file, POLYGON_CONTEST) == 0;
    if (!is_polygons_name(file) ||
        (inner && (inner->failure || catalog_count(&inner->catalog) > 0)) ||
        (is_contest && !builder_has_folder(builder, "problems/")))
        return false;
    json_t *tree = builder_read_xml(builder, builder->list);
    const json_t *problem = element_find(tree, "problem");
    bool is_ours = !is_contest && (element_find(problem, "judging") ||
                                   ((!tree || problem) && (builder_has_folder(builder, "tests/") ||
                                                           builder_has_folder(builder, "files/"))));
    if (is_contest)
        check_contest(builder, element_find(tree, "contest"));
    if (is_ours && problem)
        read_problem(builder, problem);
    json_decref(tree);
    return is_ours;
}

/* What lies in files/ counts only where problem.xml names it.  The scripts repeat what it says, and
 * the checker at the top is a copy. */
static bool sets_aside(const char *name)
{
    static const char *const starts[] = {"files/",     "statements/", "statement-sections/",
                                         "documents/", "materials/",  "scripts/",
                                         "stresses/",  "doall.",      "wipe.",
                                         "check.",     NULL};
    return starts_with_any(name, starts) || strcmp(name, "tags") == 0 ||
           path_has_suffix(name, ".desc") || path_has_suffix(name, ".jar");
}

const struct package_format format_polygon = {
    .name = "polygon",
    .title = "Polygon",
    .read = read,
    .rules = {.comparison = {.name = "testlib", .tolerated = ANY_BLANKS}, .input_ends = ODD_CRLF},
    .sets_aside = sets_aside,
    .comes_from_windows = true};
