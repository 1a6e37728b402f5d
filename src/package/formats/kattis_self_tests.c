/* The folders of data/ that test a Kattis package's own programs: inputs and answers that are meant
 * to be invalid, and outputs that are meant to be wrong, or right. */
#include "base/array.h"
#include "base/path.h"
#include "package/formats/kattis.h"

/* BAPCtools' old folder for all three kinds.  The files that a test has tell which it is. */
#define MIXED_FOLDER "data/bad/"

static const struct folder {
    const char *path;
    struct self_test kind; /* its `subject` and `is_accepted` */
} folders[] = {
    {MIXED_FOLDER, {.subject = SELF_TEST_INPUT}},
    {"data/valid_output/", {.subject = SELF_TEST_OUTPUT, .is_accepted = true}},
    {"data/valid_outputs/", {.subject = SELF_TEST_OUTPUT, .is_accepted = true}},
    {"data/invalid_output/", {.subject = SELF_TEST_OUTPUT}},
    {"data/invalid_outputs/", {.subject = SELF_TEST_OUTPUT}},
    {"data/invalid_answer/", {.subject = SELF_TEST_ANSWER}},
    {"data/invalid_answers/", {.subject = SELF_TEST_ANSWER}},
    {"data/invalid_inputs/", {.subject = SELF_TEST_INPUT}},
    {"data/invalid_input/", {.subject = SELF_TEST_INPUT}},
};

static const struct member *find_file(const struct builder *builder, const char *stem,
                                      const char *suffix)
{
    char name[NAME_BYTES];
    snprintf(name, sizeof name, "%s%s", stem, suffix);
    return builder_find(builder, "", name);
}

/* `stem` is the test's path without a suffix.  `declared` is NULL for a stored test. */
static void add_self_test(struct builder *builder, const struct kattis_problem *problem,
                          const struct folder *folder, const char *stem,
                          const struct declared_test *declared)
{
    static const char *const suffixes[] = {
        [SELF_TEST_INPUT] = ".in", [SELF_TEST_ANSWER] = ".ans", [SELF_TEST_OUTPUT] = ".out"};
    struct self_test test = folder->kind;
    if (declared) {
        test.files = declared->generation;
        test.output = declared->output;
    } else {
        test.files.input.file = find_file(builder, stem, ".in");
        test.files.answer.file = find_file(builder, stem, ".ans");
        test.output.file = find_file(builder, stem, ".out");
    }
    bool has_answer = content_exists(test.files.answer), has_output = content_exists(test.output);
    if (strcmp(folder->path, MIXED_FOLDER) == 0 && has_answer)
        test.subject = has_output ? SELF_TEST_OUTPUT : SELF_TEST_ANSWER;

    char name[NAME_BYTES], full[NAME_BYTES];
    bool is_whole = test.subject == SELF_TEST_INPUT || test.files.generator ||
                    (has_answer && (has_output || test.subject == SELF_TEST_ANSWER));
    snprintf(name, sizeof name, "%s%s", stem, suffixes[is_whole ? test.subject : SELF_TEST_INPUT]);
    builder_full_name(builder, "", name, full);
    if (!is_whole) {
        dataset_add_defect(builder->dataset, builder_defect(builder, FAULT_NO_ANSWER, full, 0),
                           "%s",
                           test.subject == SELF_TEST_ANSWER
                               ? "a test of the answer validators needs an .ans"
                               : "a test of the output validator needs an .ans and an .out");
        return;
    }
    struct rules rules = kattis_rules_of_test(builder, problem, stem);
    test.name = dataset_keep(builder->dataset, full);
    test.rules = dataset_keep_rules(builder->dataset, &rules);
    programs_add_self_test(builder, test);
}

static void add_folder(struct builder *builder, const struct kattis_problem *problem,
                       const struct folder *folder)
{
    const struct declarations *declarations = &problem->declarations;
    for (size_t i = declarations->tests.count; i-- > 0;) {
        const struct declared_test *test = declared_test_at(declarations, i);
        if (test->is_makeable && strncmp(test->path, folder->path, strlen(folder->path)) == 0 &&
            !find_file(builder, test->path, ".in"))
            add_self_test(builder, problem, folder, test->path, test);
    }
    struct span span = builder_below(builder, folder->path);
    for (size_t i = span.end; i-- > span.first;) {
        const struct member *input = builder->dataset->by_name[i];
        if (!path_has_suffix(input->name, ".in") || input->purpose == PURPOSE_LEFT_OUT ||
            *path_base(input->name) == '.')
            continue;
        char stem[NAME_BYTES];
        const char *name = builder_relative_name(builder, input);
        snprintf(stem, sizeof stem, "%.*s", (int)(strlen(name) - strlen(".in")), name);
        add_self_test(builder, problem, folder, stem, NULL);
    }
}

void kattis_add_self_tests(struct builder *builder, const struct kattis_problem *problem)
{
    for (const struct folder *folder = folders; folder < folders + COUNT_OF(folders); folder++) {
        if (programs_are_wanted(builder, PROGRAMS_RUN)) {
            add_folder(builder, problem, folder);
            continue;
        }
        /* These have no effect unless programs are run. */
        struct span span = builder_below(builder, folder->path);
        for (size_t i = span.first; i < span.end; i++)
            dataset_declare(builder->dataset, builder->dataset->by_name[i]);
    }
}
