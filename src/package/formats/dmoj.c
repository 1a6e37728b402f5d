/* DMOJ: init.yml, usually beside the zip that it names.  See dmoj/problem.py there. */
#include "package/formats/dmoj.h"
#include "base/bytes.h"
#include "base/path.h"
#include "package/formats/packages.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <strings.h>

/* The judge makes these of a test's two files, unless its data is binary. */
enum { LINE_ENDS = ODD_CRLF | ODD_LONE_CR | ODD_NO_FINAL_LF };

#define STANDARD                                                                                   \
    {                                                                                              \
        .name = "DMOJ", .tolerated = ANY_BLANKS, .lines_matter = true                              \
    }
#define BUILT_IN(word, ...)                                                                        \
    &(const struct comparison)                                                                     \
    {                                                                                              \
        .name = "DMOJ's " word, .checker = word, .lines_matter = true, __VA_ARGS__                 \
    }
#define FLOATS(word, is_absolute, is_relative)                                                     \
    BUILT_IN(word, .tolerated = ANY_BLANKS, .blank_lines_matter = true, .has_tolerance = true,     \
             .absolute = (is_absolute)*1e-6, .relative = (is_relative)*1e-6)

const struct comparison *const dmoj_comparisons[] = {
    &(const struct comparison)STANDARD,
    BUILT_IN("identical", .tolerated = LINE_ENDS, .only_in_answer = LINE_ENDS),
    BUILT_IN("linecount", .tolerated = ANY_BLANKS & ~(ODD_WIDE_GAP | ODD_TAB),
             .blank_lines_matter = true, .counts_lines = true),
    FLOATS("floats", true, true),
    FLOATS("floatsabs", true, false),
    FLOATS("floatsrel", false, true),
    NULL,
};

#define CASE_KEYS                                                                                  \
    "in out points checker binary_data output_limit_length wall_time_factor generator "            \
    "generator_args generator_in batched dependencies "
#define HARMLESS_KEYS "output_prefix_length short_circuit unbuffered hints "
#define REFUSED_KEYS "symlinks file_io "

/* A case takes what it lacks from its batch, and that from the whole file. */
struct inherited_settings {
    const json_t *mapping;
    const struct inherited_settings *parent;
};

static const json_t *holder_of(const struct inherited_settings *inherited, const char *key)
{
    while (inherited && !configuration_get(inherited->mapping, key))
        inherited = inherited->parent;
    return inherited ? inherited->mapping : NULL;
}

static void set_precision(struct builder *builder, const json_t *arguments,
                          struct comparison *comparison)
{
    double error = pow(10, -trunc(settings_real(builder, arguments, "precision", 6)));
    size_t mode =
        settings_choice(builder, arguments, "error_mode", "default absolute relative ", 0);
    comparison->absolute = comparison->absolute > 0 && mode != 2 ? error : 0;
    comparison->relative = comparison->relative > 0 && mode != 1 ? error : 0;
}

static struct comparison read_checker(struct builder *builder, const json_t *holder,
                                      const struct program **own)
{
    const json_t *checker = configuration_get(holder, "checker"),
                 *arguments = configuration_get(checker, "args");
    const char *name =
        json_is_object(checker) ? configuration_text(checker, "name") : json_string_value(checker);
    struct comparison comparison = **dmoj_comparisons;
    if (!name || strcmp(name, "standard") == 0)
        return comparison;
    for (const struct comparison *const *known = dmoj_comparisons + 1; *known; known++)
        comparison = strcmp((*known)->checker, name) == 0 ? **known : comparison;
    if (!comparison.checker && (strchr(name, '.') || strcmp(name, "bridged") == 0)) {
        builder->package.own_checker = "checker";
        *own = dmoj_add_checker(builder, checker);
        return comparison;
    }
    if (comparison.checker)
        settings_account(builder, arguments,
                         &(struct keys){"precision error_mode ", "pe_allowed feedback ", ""});
    else if (words_contain("easy linematches rstripped sorted unordered ", name))
        settings_refuse(builder, "the checker \"%s\"", name);
    else
        builder_add_fault(builder, holder, "DMOJ has no checker \"%.100s\"", name);
    if (comparison.has_tolerance)
        set_precision(builder, arguments, &comparison);
    return comparison;
}

/* Adds a mapping's own settings to those that it inherits. */
static void inherit(struct builder *builder, const json_t *mapping, struct place *place)
{
    struct rules *rules = &place->rules;
    if (configuration_get(mapping, "checker")) {
        rules->checker = NULL;
        rules->comparison = read_checker(builder, mapping, &rules->checker);
    }
    if (configuration_get(mapping, "binary_data"))
        rules->input_ends = configuration_flag(mapping, "binary_data") ? 0 : LINE_ENDS;
    if (rules->comparison.checker && strcmp(rules->comparison.checker, "identical") == 0)
        rules->comparison.tolerated = rules->comparison.only_in_answer = rules->input_ends;
    rules->output_mib =
        settings_amount(builder, mapping, "output_limit_length", rules->output_mib * (1 << 20)) /
        (1 << 20);
    rules->idle_factor = settings_amount(builder, mapping, "wall_time_factor", rules->idle_factor);
    place->points = settings_amount(builder, mapping, "points", place->points);
    place->halts = place->points == 0;
}

static void account(struct builder *builder, const json_t *mapping, const char *applied)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)mapping, key, value)
    {
        if (path_has_suffix(key, "+")) {
            settings_refuse(builder, "Python code, under \"%.100s\"", key);
            return;
        }
    }
    settings_account(builder, mapping, &(struct keys){applied, HARMLESS_KEYS, REFUSED_KEYS});
}

/* One list of cases on its way into the package. */
struct lister {
    struct builder *builder;
    const char *const *folders;
    struct vector batches; /* their nodes, by number */
    bool are_pretests;
    const json_t *config;
    size_t cases;                /* so far */
    const json_t *last_declared; /* of the generators, and its program */
    const struct program *generator;
};

/* A batch scores its worst case, and stops at a failure. */
static struct place add_batch(struct lister *self, const struct place *outer, const json_t *holder)
{
    struct builder *builder = self->builder;
    char name[24];
    snprintf(name, sizeof name, "%zu", self->batches.count + 1);
    struct place place = builder_enter(
        builder, outer,
        (struct node){.name = name, .scoring = SCORING_MIN, .stopping = STOP_AND_ZERO});
    const json_t *needs = builder_get_list(builder, holder, "dependencies");
    for (size_t i = 0; i < json_array_size(needs); i++) {
        double number;
        if (configuration_real(json_array_get(needs, i), &number) && number >= 1 &&
            number <= (double)self->batches.count)
            settings_require(builder, &place,
                             ((const uint32_t *)self->batches.items)[(size_t)number - 1]);
        else
            builder_add_fault(builder, holder,
                              "batch %s may depend only on earlier batches, by their numbers",
                              name);
    }
    dataset_add(builder->dataset, &self->batches, &place.group, sizeof place.group);
    return place;
}

/* Makes a case's generator, if it has one, the current one. */
static void take_generator(struct lister *self, const struct inherited_settings *inherited)
{
    const json_t *declared = configuration_get(holder_of(inherited, "generator"), "generator");
    if (!declared || declared == self->last_declared)
        return;
    self->generator = dmoj_add_generator(self->builder, declared);
    self->last_declared = declared;
}

/* Such a case has no name of its own, and the judge would read no file of it. */
static void add_generated(struct lister *self, const struct inherited_settings *inherited,
                          const char *answer, const struct place *place)
{
    struct builder *builder = self->builder;
    const json_t *declared = configuration_get(holder_of(inherited, "generator"), "generator"),
                 *arguments =
                     configuration_get(holder_of(inherited, "generator_args"), "generator_args");
    const char *source = configuration_text(holder_of(inherited, "generator_in"), "generator_in");
    struct generation generation = {
        .generator = declared ? self->generator : NULL,
        .gives_answer = declared && !answer,
        .is_transient = true,
        .arguments = programs_arguments(
            builder, NULL, arguments ? arguments : configuration_get(declared, "args"))};
    for (const char *const *folder = self->folders;
         declared && source && *folder && !generation.input.file; folder++)
        generation.input.file = builder_find(builder, *folder, source);
    dataset_declare(builder->dataset, generation.input.file);
    char name[32];
    snprintf(name, sizeof name, "case %zu", self->cases);
    const struct member *archived = answer && !builder_find(builder, "", answer)
                                        ? builder_find(builder, self->folders[1], answer)
                                        : NULL;
    if (answer && !archived && !builder_require(builder, "", answer, inherited->mapping))
        return;
    builder_add_makeable(builder, name,
                         archived ? builder_relative_name(builder, archived) : answer, &generation,
                         place);
}

/* A case that has only an input or only an answer is not added as a listed test. */
static void declare_lone_file(struct lister *self, const char *name)
{
    for (const char *const *folder = self->folders; *folder; folder++)
        dataset_declare(self->builder->dataset, builder_find(self->builder, *folder, name));
}

/* Tells the next case's validator and checker its batch and its position. */
static void number_case(struct lister *self, const json_t *config, bool is_batched,
                        struct rules *rules)
{
    size_t batch = is_batched ? self->batches.count : 0;
    if (rules->checker && rules->checker->protocol->gets_context &&
        programs_are_wanted(self->builder, PROGRAMS_JUDGING)) {
        rules->batch = (uint32_t)batch;
        rules->position = (uint32_t)self->cases;
    }
    rules->validator_arguments =
        dmoj_validator_arguments(self->builder, config, batch, self->cases++);
}

static void add_case(struct lister *self, const struct inherited_settings *inherited,
                     struct place place)
{
    struct builder *builder = self->builder;
    const char *input = configuration_text(holder_of(inherited, "in"), "in"),
               *answer = configuration_text(holder_of(inherited, "out"), "out");
    bool has_generator = holder_of(inherited, "generator") != NULL;
    /* The judge forgets to take their points from pretests in a batch. */
    if (self->are_pretests && place.group == builder->top.group) {
        place.points = 0;
        place.halts = true;
    }
    number_case(self, self->config, place.group != builder->top.group, &place.rules);
    if (!input || !answer)
        take_generator(self, inherited);
    if (!input != !answer)
        declare_lone_file(self, input ? input : answer);
    if (input && has_generator && holder_of(inherited, "generator_args"))
        builder_add_fault(builder, inherited->mapping,
                          "a case has both an input and generator_args");
    else if (!input &&
             programs_are_wanted(builder, has_generator ? PROGRAMS_RUN : PROGRAMS_JUDGING) &&
             (has_generator || builder->package.interactor))
        add_generated(self, inherited, answer, &place);
    else if (!input)
        settings_lack_file(builder, has_generator ? "tests from a generator (see --run)"
                                                  : "a case without an input");
    else if (has_generator && !answer)
        settings_lack_file(builder, "a generator of answers alone");
    else
        builder_add_listed(builder, self->folders, input, answer, &place, inherited->mapping);
}

static void add_cases(struct lister *self, const json_t *cases,
                      const struct inherited_settings *parent, const struct place *outer)
{
    struct builder *builder = self->builder;
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *item = json_array_get(cases, i);
        struct inherited_settings inherited = {item, parent};
        const json_t *batched = builder_get_list(builder, item, "batched");
        struct place place = *outer;
        account(builder, item, CASE_KEYS);
        inherit(builder, item, &place);
        if (!json_is_object(item)) {
            builder_add_fault(builder, parent->mapping, "a test case is not a mapping");
        } else if (batched && outer->group != builder->top.group) {
            builder_add_fault(builder, item, "batches may not be nested");
        } else if (batched) {
            place = add_batch(self, &place, holder_of(&inherited, "dependencies"));
            add_cases(self, batched, &inherited, &place);
        } else {
            add_case(self, &inherited, place);
        }
    }
}

/* A file that the default patterns match. */
struct match {
    const struct member *member;
    bool is_answer, is_batched;
    unsigned long batch, number;
};

static bool has_word(const char *name, const char *word)
{
    for (const char *at = name; *at; at++)
        if ((at == name || at[-1] == '.') && strncasecmp(at, word, strlen(word)) == 0)
            return true;
    return false;
}

/* The last number is the case's.  One before it is the batch's, unless it follows a letter. */
static bool match_name(const char *name, struct match *match)
{
    const char *end = name + strlen(name), *start;
    match->is_answer = has_word(name, "out");
    if (!match->is_answer && !has_word(name, "in"))
        return false;
    while (end > name && !is_digit(end[-1]))
        end--;
    for (start = end; start > name && is_digit(start[-1]);)
        start--;
    if (start == end)
        return false;
    match->batch = match->number = strtoul(start, NULL, 10);
    for (end = start; end > name && !is_digit(end[-1]) && !is_blank(end[-1]);)
        end--;
    for (start = end; start > name && is_digit(start[-1]);)
        start--;
    match->is_batched =
        start < end && (start == name || !(isalnum((unsigned char)start[-1]) || start[-1] == '_'));
    if (match->is_batched)
        match->batch = strtoul(start, NULL, 10);
    return true;
}

static int by_place(const void *left, const void *right)
{
    const struct match *a = left, *b = right;
    if (a->batch != b->batch)
        return a->batch < b->batch ? -1 : 1;
    if (a->number != b->number)
        return a->number < b->number ? -1 : 1;
    return (a->member->position > b->member->position) -
           (a->member->position < b->member->position);
}

static const char *name_in_archive(const char *folder, const struct member *member)
{
    return member->name + strlen(folder) - strlen(BUILDER_FROM_ROOT);
}

/* A loose file outranks the archive's member of the same name. */
static const struct member *effective(struct builder *builder, const char *folder,
                                      const struct member *member)
{
    const struct member *loose = builder_find(builder, "", name_in_archive(folder, member));
    if (loose)
        builder->dataset->parts[member->id] = PART_EXTRA;
    return loose ? loose : member;
}

static void add_matches(struct lister *self, const char *folder, const json_t *config,
                        const struct match *matches, size_t count)
{
    struct builder *builder = self->builder;
    const json_t *case_points =
        configuration_get(configuration_get(config, "test_cases"), "case_points");
    struct place place = builder->top;
    for (size_t i = 0, batches = 0; i < count;) {
        const struct match *first = &matches[i];
        if (i == 0 || first->batch != first[-1].batch) {
            const char *stated = json_string_value(json_array_get(case_points, batches++));
            place = first->is_batched ? add_batch(self, &builder->top, NULL) : builder->top;
            place.points = stated ? limit_from_text(stated) : place.points;
            place.halts = place.points == 0;
        }
        const struct member *files[2] = {NULL, NULL};
        for (; i < count && matches[i].batch == first->batch && matches[i].number == first->number;
             i++)
            files[matches[i].is_answer] = effective(builder, folder, matches[i].member);
        number_case(self, config, first->is_batched, &place.rules);
        if (files[0])
            builder_add_test(builder, files[0], files[1], &place);
        else
            dataset_add_orphan(builder->dataset, files[1]);
    }
}

static void add_by_names(struct lister *self, const char *folder, const json_t *config)
{
    struct builder *builder = self->builder;
    settings_account(builder, configuration_get(config, "test_cases"),
                     &(struct keys){"case_points ", "", "input_format output_format "});
    struct vector files = builder_list(builder, folder, true), matches = {0};
    for (size_t i = 0; i < files.count; i++) {
        struct match match = {.member = member_at(&files, i)};
        if (match_name(name_in_archive(folder, match.member), &match))
            dataset_add(builder->dataset, &matches, &match, sizeof match);
    }
    vector_sort(&matches, sizeof(struct match), by_place);
    add_matches(self, folder, config, matches.items, matches.count);
    vector_free(&matches);
    vector_free(&files);
}

/* Sets `folder` to where the archive's members are.  Returns false if they cannot be had, which has
 * been reported by then. */
static bool find_archive(struct builder *builder, const json_t *config, char folder[NAME_BYTES])
{
    const char *name = configuration_text(config, "archive");
    *folder = '\0';
    if (!name)
        return true;
    char full[NAME_BYTES];
    const struct member *archive = builder_find_any(builder, "", name, full);
    if (selection_excludes(builder->dataset->source->scope.selection, full)) {
        builder->has_left_out_tests = true;
        return false;
    }
    const struct member *content = archive ? dataset_content(builder->dataset, archive) : NULL;
    const struct container *inner = content ? member_inner(content) : NULL;
    if (inner && !inner->failure) {
        builder->dataset->parts[archive->id] = PART_CONFIGURATION;
        stpcpy(stpcpy(stpcpy(folder, BUILDER_FROM_ROOT), archive->name), "/");
        return true;
    }
    builder->has_left_out_tests |= inner != NULL;
    if (!inner)
        builder_add_fault(builder, config, "its archive %.200s is %s", name,
                          archive ? "not a zip that can be read" : "absent");
    return false;
}

/* In the comments that convert writes. */
static void read_limits(struct builder *builder)
{
    struct buffer text;
    if (builder_read_text(builder, builder->list, &text)) {
        buffer_append(&text, "", 1);
        const char *time = strstr(text.bytes, DMOJ_TIME_COMMENT),
                   *memory = strstr(text.bytes, DMOJ_MEMORY_COMMENT);
        builder->top.rules.limits =
            (struct limits){time ? limit_from_text(time + strlen(DMOJ_TIME_COMMENT)) : 0,
                            memory ? limit_from_text(memory + strlen(DMOJ_MEMORY_COMMENT)) : 0};
    }
    buffer_free(&text);
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "init.yml") != 0)
        return false;
    json_t *config = builder_read_yaml(builder, builder->list);
    const json_t *cases = configuration_get(config, "test_cases");
    if (config && !cases && !configuration_get(config, "archive")) {
        json_decref(config);
        return false;
    }
    builder->has_left_out_tests =
        !selection_takes(builder->dataset->source->scope.selection, builder->list->name);
    account(builder, config,
            CASE_KEYS "archive test_cases pretest_test_cases interactive custom_judge "
                      "signature_grader validator ");
    builder->top.points = 1;
    if (config)
        read_limits(builder);
    inherit(builder, config, &builder->top);
    if (configuration_get(config, "interactive"))
        builder->package.own_checker = "interactor";
    if (configuration_get(config, "custom_judge")) {
        builder->package.own_checker = "grader";
        builder->package.unsupported_feature = "a custom_judge";
    }
    char archive[NAME_BYTES];
    if (config && find_archive(builder, config, archive)) {
        struct lister lister = {.builder = builder,
                                .folders = (const char *const[]){"", archive, NULL},
                                .are_pretests = true,
                                .config = config};
        dmoj_add_programs(builder, config, lister.folders);
        struct inherited_settings root = {config, NULL};
        add_cases(&lister, builder_get_list(builder, config, "pretest_test_cases"), &root,
                  &builder->top);
        lister.are_pretests = false;
        if (json_is_array(cases))
            add_cases(&lister, cases, &root, &builder->top);
        else if (*archive)
            add_by_names(&lister, archive, config);
        else
            builder_add_fault(builder, config,
                              "it has neither a list of test_cases nor an archive");
        vector_free(&lister.batches);
    }
    json_decref(config);
    return true;
}

const struct package_format format_dmoj = {
    .name = "dmoj",
    .title = "DMOJ",
    .read = read,
    .rules = {.comparison = STANDARD, .input_ends = LINE_ENDS}};
