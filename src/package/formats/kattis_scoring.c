/* How the versions of Kattis's format score the folders of tests. */
#include "base/path.h"
#include "package/formats/kattis_data.h"

#include <math.h>
#include <stdlib.h>

struct grader_flags {
    struct builder *builder; /* NULL if the flags are inherited, and so have been warned of */
    struct data_folder *folder;
    bool is_always_accepted, takes_any;
};

static size_t take_grader_flag(void *context, const char *word, const char *next)
{
    (void)next;
    static const char *const scorings[] = {[SCORING_SUM] = "sum",
                                           [SCORING_MIN] = "min",
                                           [SCORING_MAX] = "max",
                                           [SCORING_MEAN] = "avg"};
    struct grader_flags *flags = context;
    struct data_folder *folder = flags->folder;
    for (size_t i = 0; i <= SCORING_MEAN; i++)
        if (scorings[i] && strcmp(word, scorings[i]) == 0)
            folder->node.scoring = (uint8_t)i;
    if (words_contain("worst_error no_errors first_error always_accept ", word)) {
        flags->is_always_accepted = strcmp(word, "always_accept") == 0;
        folder->grading.takes_worst_verdict = strcmp(word, "first_error") != 0;
    }
    if (flags->builder &&
        !words_contain("sum min max avg worst_error no_errors first_error always_accept "
                       "accept_if_any_accepted ignore_sample ",
                       word))
        settings_warn(flags->builder, "the grader ignores \"%s\", which is not one of its flags",
                      word);
    flags->takes_any |= strcmp(word, "accept_if_any_accepted") == 0;
    folder->ignores_sample |= flags->builder && strcmp(word, "ignore_sample") == 0;
    return 1;
}

static void read_range(struct builder *builder, const json_t *config, struct data_folder *folder)
{
    const char *text = configuration_text(config, "range");
    char *middle, *end;
    if (!text)
        return;
    folder->grading.least = strtod(text, &middle);
    folder->grading.most = strtod(middle, &end);
    if (end == middle || end[strspn(end, " ")] ||
        !(folder->grading.least <= folder->grading.most)) {
        builder_add_fault(builder, config, "\"range\" is not two numbers, the smaller first");
        folder->grading.most = HUGE_VAL;
    }
}

void kattis_read_grading(struct data_reader *self, const json_t *config, struct data_folder *folder)
{
    struct builder *builder = self->builder;
    struct node *node = &folder->node;
    bool stops = settings_choice(builder, config, "on_reject", "continue break ",
                                 node->stopping != STOP_NEVER) == 1;
    node->stopping = stops ? STOP_AT_FAILURE : STOP_NEVER;
    read_range(builder, config, folder);

    const json_t *own_flags = json_object_get(config, "grader_flags");
    struct grader_flags flags = {.builder = own_flags ? builder : NULL, .folder = folder};
    if (own_flags)
        folder->grader_flags = own_flags;
    node->scoring = SCORING_SUM;
    folder->grading.takes_worst_verdict = true;
    folder->ignores_sample = false;
    if (!folder->has_own_grader)
        kattis_each_flag(folder->grader_flags, take_grader_flag, &flags);
    if (flags.is_always_accepted)
        node->acceptance = ACCEPT_ALWAYS;
    else
        node->acceptance = flags.takes_any ? ACCEPT_ANY : ACCEPT_ALL;
    if (folder->ignores_sample && folder->depth > 0)
        builder_add_fault(builder, config, "ignore_sample is allowed only in data/ itself");
}

static void read_grader(struct data_reader *self, const json_t *config, struct data_folder *folder)
{
    folder->has_own_grader = settings_choice(self->builder, config, "grading", "default custom ",
                                             folder->has_own_grader) == 1;
    kattis_read_grading(self, config, folder);
    folder->grading.grader = folder->has_own_grader ? kattis_grader(self->builder) : NULL;
    folder->grading.arguments = folder->has_own_grader
                                    ? programs_arguments(self->builder, NULL, folder->grader_flags)
                                    : NULL;
}

/* Every folder is a group, and each key is inherited on its own. */
static bool read_legacy(struct data_reader *self, const json_t *config, struct data_folder *folder)
{
    struct builder *builder = self->builder;
    if (folder->depth == 0) {
        builder->package.has_folder_tree = true;
        folder->node.stopping = STOP_AT_FAILURE;
        folder->place.points = 1;
    }
    read_grader(self, config, folder);
    if (folder->ignores_sample)
        folder->node.scoring = SCORING_LAST;
    folder->place.points = settings_real(builder, config, "accept_score", folder->place.points);
    folder->place.reject_points =
        settings_real(builder, config, "reject_score", folder->place.reject_points);
    folder->grading.program_decides_score =
        self->problem->checker_gives_scores || builder->package.grader;
    folder->grading.checker_scores_tests = self->problem->checker_gives_scores;
    return true;
}

static void check_range(struct data_reader *self, const struct data_folder *folder, bool is_legacy)
{
    struct builder *builder = self->builder;
    double least = folder->grading.least, most = folder->grading.most;
    bool is_whole_problem = folder->depth == (is_legacy ? 0 : 1);
    if (is_whole_problem && isfinite(most))
        builder->package.most = most;
    if (builder->package.own_checker || builder->package.grader || builder->has_left_out_tests ||
        builder->package.unstored_tests || builder->dataset->defects.count > builder->first_defect)
        return;
    double full =
        groups_full_score(&builder->dataset->groups, builder_group(builder, &folder->place));
    bool is_outside = full > most + SCORE_TOLERANCE || full < least - SCORE_TOLERANCE;
    if (is_outside && is_legacy)
        settings_warn(builder, "a right solution scores %g in %s, which is outside its range", full,
                      self->path);
    else if (is_outside)
        builder_add_fault(builder, NULL,
                          "a right solution would score %g in %s, more than its max_score", full,
                          self->path);
    else if (is_whole_problem && isfinite(most) && full < most - SCORE_TOLERANCE)
        settings_warn(builder, "no solution can reach full marks, as the tests give only %g of %g",
                      full, most);
}

static void finish_legacy(struct data_reader *self, const json_t *config,
                          const struct data_folder *folder)
{
    (void)config;
    check_range(self, folder, true);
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

static void account_for_draft_keys(struct builder *builder, const json_t *config)
{
    settings_account(builder, configuration_get(config, "scoring"),
                     &(struct keys){"score aggregation require_pass require-pass ", "", ""});
}

/* Only secret/ and the folders in it that have settings are scored. */
static bool read_later(struct data_reader *self, const json_t *config, struct data_folder *folder)
{
    static const enum scoring ways[] = {SCORING_SUM, SCORING_ALL, SCORING_MIN};
    account_for_draft_keys(self->builder, config);
    if (folder->depth == 0 || is_in_samples(self))
        return folder->depth == 1;
    if (folder->depth > 1 && !config)
        return false;

    const char *score_key = "max_score", *way_key = "score_aggregation";
    const json_t *score = holder_of(config, &score_key, "score"),
                 *way = holder_of(config, &way_key, "aggregation");
    const char *text = configuration_text(score, score_key);
    bool is_secret = folder->depth == 1;
    double most = HUGE_VAL;
    if (!text || strcmp(text, "unbounded") != 0)
        most = settings_amount(self->builder, score, score_key, is_secret ? 100 : HUGE_VAL);
    enum scoring scoring =
        ways[settings_choice(self->builder, way, way_key, "sum pass-fail min ", !is_secret)];

    folder->is_bounded_above = !is_secret && isfinite(folder->grading.most);
    folder->node = (struct node){.scoring = (uint8_t)scoring, .points = isfinite(most) ? most : 0};
    folder->grading = (struct group_grading){.least = -HUGE_VAL,
                                             .most = most,
                                             .program_decides_score = !isfinite(most),
                                             .checker_scores_tests = !isfinite(most)};
    if (scoring == SCORING_ALL)
        folder->place.rules.score_check = SCORE_IS_FORBIDDEN;
    else
        folder->place.rules.score_check = isfinite(most) ? SCORE_IS_BOUNDED : SCORE_IS_REQUIRED;
    return true;
}

struct requirement_reader {
    struct data_reader *reader;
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

static void read_requirements(struct data_reader *self, const json_t *config,
                              const struct place *place)
{
    const char *key = "require_pass";
    const json_t *holder = holder_of(config, &key, "require_pass");
    if (!configuration_get(holder, key))
        holder = holder_of(config, &key, "require-pass");
    kattis_each_flag(configuration_get(holder, key), take_requirement,
                     &(struct requirement_reader){self, place});
}

/* What the tests of a group are worth is known once all have been added. */
static void share_scores(struct data_reader *self, const struct data_folder *folder)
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
    if (isfinite(folder->grading.most) || (leaves == 0 && group->scoring != SCORING_ALL))
        return;
    if (folder->is_bounded_above || group->scoring == SCORING_ALL)
        builder_add_fault(builder, NULL, "%s needs a max_score", self->path);
    else if (!builder->package.own_checker)
        builder_add_fault(builder, NULL,
                          "%s is unbounded, so it needs an output validator to score its tests",
                          self->path);
}

static void finish_later(struct data_reader *self, const json_t *config,
                         const struct data_folder *folder)
{
    if (is_in_samples(self))
        return;
    read_requirements(self, config, &folder->place);
    share_scores(self, folder);
    check_range(self, folder, false);
}

/* The legacy keys still say which verdict a group gets, which matters only with a grader. */
static bool read_unscored_legacy(struct data_reader *self, const json_t *config,
                                 struct data_folder *folder)
{
    if (folder->depth == 0)
        folder->node.stopping = STOP_AT_FAILURE;
    read_grader(self, config, folder);
    return true;
}

static bool read_unscored_later(struct data_reader *self, const json_t *config,
                                struct data_folder *folder)
{
    (void)folder;
    account_for_draft_keys(self->builder, config);
    return true;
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

const struct folder_scoring *kattis_choose_scoring(struct builder *builder,
                                                   const struct kattis_problem *problem)
{
#define KEYS_OF_LEGACY                                                                             \
    {                                                                                              \
        LEGACY_KEYS FLAG_KEYS, HARMLESS_KEYS, NEW_KEYS                                             \
    }
#define KEYS_OF_LATER                                                                              \
    {                                                                                              \
        NEW_KEYS FLAG_KEYS, HARMLESS_KEYS,                                                         \
            LEGACY_KEYS "static_validation_score static_validation "                               \
    }
    static const struct folder_scoring legacy = {KEYS_OF_LEGACY, read_legacy, finish_legacy};
    static const struct folder_scoring later = {KEYS_OF_LATER, read_later, finish_later};
    static const struct folder_scoring unscored_legacy = {KEYS_OF_LEGACY, read_unscored_legacy,
                                                          NULL};
    static const struct folder_scoring unscored_later = {KEYS_OF_LATER, read_unscored_later, NULL};

    bool is_legacy = is_graded_as_legacy(builder, problem->is_legacy);
    builder->package.is_of_later_version = !is_legacy;
    if (!problem->is_scored)
        return is_legacy ? &unscored_legacy : &unscored_later;
    return is_legacy ? &legacy : &later;
}
