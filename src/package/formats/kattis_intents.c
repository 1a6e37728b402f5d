/* The expected verdicts of each solution in Kattis's format: by its folder, and by
 * submissions.yaml. */
#include "base/array.h"
#include "package/formats/kattis.h"

static const struct folder {
    const char *name;
    unsigned permitted, required;
    unsigned once_permitted; /* besides, in the legacy format */
} folders[] = {
    {"accepted", MAY_PASS, 0, 0},
    {"partially_accepted", MAY_DO_ANYTHING, 0, 0},
    {"wrong_answer", MAY_PASS | MAY_ERR, MAY_ERR, 0},
    {"time_limit_exceeded", MAY_PASS | MAY_TIME_OUT, MAY_TIME_OUT, MAY_ERR},
    {"run_time_error", MAY_PASS | MAY_CRASH, MAY_CRASH, MAY_FAIL},
    {"rejected", MAY_DO_ANYTHING, MAY_FAIL, 0},
    {"brute_force", MAY_PASS | MAY_TIME_OUT | MAY_CRASH, MAY_TIME_OUT | MAY_CRASH, 0},
};

#define EXPECTATION_KEYS "permitted required score message use_for_time_limit "

/* Only DOMjudge has these, and goes by the verdict of the whole solution. */
static const struct {
    const char *start;
    enum run_verdict verdict;
} domjudge_folders[] = {
    {"compiler_error/", RUN_CE}, {"no_output/", RUN_WA}, {"output_limit/", RUN_OLE}};

static const struct folder *folder_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (strncmp(path, folders[i].name, strlen(folders[i].name)) == 0 &&
            path[strlen(folders[i].name)] == '/')
            return &folders[i];
    return NULL;
}

static unsigned read_verdicts(struct builder *builder, const json_t *mapping, const char *key,
                              unsigned usual)
{
    static const char *const words[] = {"AC", "WA", "TLE", "RTE"};
    static const unsigned sets[] = {MAY_PASS, MAY_ERR, MAY_TIME_OUT, MAY_CRASH};
    const json_t *list = builder_get_list(builder, mapping, key);
    unsigned verdicts = 0;
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *word = json_string_value(json_array_get(list, i));
        size_t known = 0;
        while (known < COUNT_OF(words) && (!word || strcmp(word, words[known]) != 0))
            known++;
        if (known < COUNT_OF(words))
            verdicts |= sets[known];
        else
            builder_add_fault(builder, mapping, "\"%s\" takes only AC, WA, TLE and RTE", key);
    }
    return list ? verdicts : usual;
}

static struct expectation read_expectation(struct builder *builder, const json_t *mapping,
                                           struct expectation own)
{
    const json_t *score = configuration_get(mapping, "score");
    const char *use = configuration_text(mapping, "use_for_time_limit");
    own.permitted = read_verdicts(builder, mapping, "permitted", own.permitted);
    own.required = read_verdicts(builder, mapping, "required", own.required);
    own.message = dataset_keep(builder->dataset, configuration_text(mapping, "message"));
    own.sets_no_limit = use && strcmp(use, "false") == 0;
    own.permitted &= use && strcmp(use, "lower") == 0 ? ~(unsigned)MAY_TIME_OUT : ~0U;
    own.required = use && strcmp(use, "upper") == 0 ? MAY_TIME_OUT : own.required;
    own.has_score =
        configuration_real(json_is_array(score) ? json_array_get(score, 0) : score, &own.least) &&
        configuration_real(json_is_array(score) ? json_array_get(score, 1) : score, &own.most);
    if (score && !own.has_score)
        builder_add_fault(builder, mapping, "\"score\" is not a number, or a list of two");
    return own;
}

static void expect_if_any(struct builder *builder, struct program *program,
                          struct expectation expectation)
{
    if (expectation.permitted != MAY_DO_ANYTHING || expectation.required || expectation.has_score ||
        expectation.message || expectation.is_partial || expectation.sets_no_limit)
        program_expect(builder, program, expectation);
}

/* Any key that is no setting names some tests. */
static void apply(struct builder *builder, struct program *program, json_t *settings,
                  bool is_default)
{
    if (configuration_text(settings, "language"))
        program->language = settings_language(builder, configuration_text(settings, "language"));
    if (configuration_text(settings, "entrypoint"))
        program->entry = dataset_keep(builder->dataset, configuration_text(settings, "entrypoint"));
    if (!is_default)
        expect_if_any(builder, program,
                      read_expectation(builder, settings,
                                       (struct expectation){.permitted = MAY_DO_ANYTHING}));
    const char *key;
    json_t *value;
    json_object_foreach(settings, key, value)
    {
        if (*key == *CONFIGURATION_NOTE ||
            words_contain(EXPECTATION_KEYS "language entrypoint authors model_solution ", key))
            continue;
        settings_account(
            builder, json_is_object(value) ? value : settings,
            &(struct keys){EXPECTATION_KEYS, "language entrypoint authors model_solution ", ""});
        expect_if_any(
            builder, program,
            read_expectation(builder, value,
                             (struct expectation){.permitted = MAY_DO_ANYTHING,
                                                  .tests = dataset_keep(builder->dataset, key)}));
    }
}

/* problemtools checks a legacy package's solution only up to its first failure. */
static void read_intent(struct builder *builder, struct program *program, json_t *config,
                        bool is_legacy)
{
    const char *path = program->name + strlen(builder->folder) + strlen("submissions/"), *glob;
    const struct folder *folder = folder_of(path);
    if (folder) {
        struct expectation usual = {
            folder->permitted | (is_legacy ? folder->once_permitted : 0), folder->required,
            .ends_at_failure = is_legacy && folder->required, .is_partial = folder == &folders[1]};
        expect_if_any(builder, program,
                      read_expectation(builder, configuration_get(config, folder->name), usual));
        program->is_accepted =
            program->expectations && program->expectations->permitted == MAY_PASS;
    }
    for (size_t i = 0; i < COUNT_OF(domjudge_folders); i++)
        if (strncmp(path, domjudge_folders[i].start, strlen(domjudge_folders[i].start)) == 0)
            program_expect(builder, program,
                           (struct expectation){.permitted = MAY_DO_ANYTHING,
                                                .final = 1U << domjudge_folders[i].verdict});
    json_t *settings;
    json_object_foreach(config, glob, settings)
    {
        if (json_is_object(settings) && glob_matches(glob, path))
            apply(builder, program, settings, folder && strcmp(glob, folder->name) == 0);
    }
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(path, "/"), path);
    program->intended = program->expectations ? dataset_keep(builder->dataset, name) : NULL;
}

void kattis_read_intents(struct builder *builder, bool is_legacy)
{
    enum { GLOB_LIMIT = 1000 };
    const struct member *list = builder->list,
                        *file = builder_find(builder, "submissions/", "submissions.yaml");
    json_t *config = builder_read_yaml(builder, file);
    builder->list = file ? file : list;
    if (json_object_size(config) > GLOB_LIMIT) {
        builder_add_fault(builder, NULL, "it has too many keys: the limit is %d", GLOB_LIMIT);
        json_object_clear(config);
    }
    for (struct program *program = builder->package.programs; program; program = program->next)
        if (program->role == PROGRAM_SOLUTION &&
            strncmp(program->name, builder->folder, strlen(builder->folder)) == 0)
            read_intent(builder, program, config, is_legacy && !file);
    builder->list = list;
    json_decref(config);
}
