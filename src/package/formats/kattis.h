/* Shared by the parts of the reader of Kattis's format. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H
#define LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H

#include "package/formats/declarations.h"

/* The comparison of Kattis's default validator, without flags. */
#define KATTIS_DEFAULT_VALIDATOR                                                                   \
    {                                                                                              \
        .name = "the default validator", .tolerated = ANY_BLANKS, .ignores_case = true             \
    }

/* The settings from problem.yaml that the folders of tests depend on. */
struct kattis_problem {
    bool is_legacy; /* so a test has no NAME.yaml and no NAME.files/ */
    bool is_scored;
    bool is_domjudge;
    bool checker_gives_scores; /* it must, by "validation: custom score" */
    struct rules rules;        /* before any folder's settings */
    struct declarations declarations;
};

/* Adds the groups and tests under data/. */
void kattis_add_data(struct builder *builder, const struct kattis_problem *problem);

/* Then adds the tests of the package's own programs, such as those in data/invalid_input/. */
void kattis_add_self_tests(struct builder *builder, const struct kattis_problem *problem);

/* Returns the rules for such a test.  `stem` is its path without a suffix. */
struct rules kattis_rules_of_test(struct builder *builder, const struct kattis_problem *problem,
                                  const char *stem);

/* Calls `take` with each word of the flags, which are one string or a list, and with the next word
 * or "".  `take` returns how many words it has used. */
void kattis_each_flag(const json_t *flags,
                      size_t (*take)(void *context, const char *word, const char *next),
                      void *context);

/* Applies the flags under a key to `rules`, for the default validator or for the package's own. */
void kattis_read_flags(struct builder *builder, const json_t *mapping, const char *key,
                       struct rules *rules);

/* Adds the checker or interactor that the package needs. */
void kattis_add_output_validator(struct builder *builder, const struct kattis_problem *problem,
                                 bool is_interactive, enum points_way points);

/* Returns the program in graders/, which is added on the first call. */
const struct program *kattis_grader(struct builder *builder);

/* Adds the package's validators and solutions. */
void kattis_add_programs(struct builder *builder, bool is_legacy);

/* Reads the arguments that a group's or a test's settings give to validators and solutions. */
void kattis_read_arguments(struct builder *builder, const json_t *config, struct rules *rules);

/* Reads the verdicts that are expected of each solution. */
void kattis_read_intents(struct builder *builder, bool is_legacy);

/* Whether a package without domjudge-problem.ini has other files that only DOMjudge reads. */
bool domjudge_is_judge(const struct builder *builder);

/* Reads domjudge-problem.ini and .timelimit, if they are there. */
void domjudge_read_files(struct builder *builder);

/* Reads submissions.json, if it is there, into the solutions. */
void domjudge_read_entry_points(struct builder *builder);

#endif
