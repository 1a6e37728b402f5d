/* Shared by the parts of the reader of Kattis's format. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H
#define LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H

#include "package/formats/programs.h"

/* The comparison of Kattis's default validator, without flags. */
#define KATTIS_DEFAULT_VALIDATOR                                                                   \
    {                                                                                              \
        .name = "the default validator", .tolerated = ANY_BLANKS, .ignores_case = true             \
    }

/* The settings from problem.yaml that the folders of tests depend on. */
struct kattis_problem {
    bool is_legacy, is_scored;
    bool has_test_settings; /* NAME.yaml and NAME.files/; set by kattis_add_data */
};

/* Adds the groups and tests under data/. */
void kattis_add_data(struct builder *builder, struct kattis_problem problem);

/* Warns if generators/generators.yaml declares tests that are not stored. */
void kattis_check_declared_tests(struct builder *builder);

/* Calls `take` with each word of the flags, which are one string or a list, and with the next word
 * or "".  `take` returns how many words it has used. */
void kattis_each_flag(const json_t *flags,
                      size_t (*take)(void *context, const char *word, const char *next),
                      void *context);

/* Applies the flags under a key to `rules`, for the default validator or for the package's own. */
void kattis_read_flags(struct builder *builder, const json_t *mapping, const char *key,
                       struct rules *rules);

/* Adds the checker or interactor that the package needs. */
void kattis_add_output_validator(struct builder *builder, bool is_interactive,
                                 enum points_way points);

/* Adds all the other programs of the package. */
void kattis_add_programs(struct builder *builder, bool is_legacy);

/* Reads the arguments that a group's or a test's settings give to validators and solutions. */
void kattis_read_arguments(struct builder *builder, const json_t *config, struct rules *rules);

/* Reads the verdicts that are expected of each solution. */
void kattis_read_intents(struct builder *builder, bool is_legacy);

#endif
