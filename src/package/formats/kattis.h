/* Shared by the parts of the reader of Kattis's format. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H
#define LUCKYPIPE_PACKAGE_FORMATS_KATTIS_H

#include "package/formats/programs.h"

/* The comparison of Kattis's default validator, without flags. */
#define KATTIS_DEFAULT_VALIDATOR                                                                   \
    {                                                                                              \
        .name = "the default validator", .tolerated = ANY_BLANKS, .ignores_case = true             \
    }

/* What problem.yaml says to the folders of tests. */
struct kattis_problem {
    bool is_legacy, is_scored;
    bool has_test_settings; /* NAME.yaml and NAME.files/; set by kattis_add_data */
};

/* In kattis_data.c.  Adds the groups and tests under data/. */
void kattis_add_data(struct builder *builder, struct kattis_problem problem);

/* In kattis_generators.c.  Warns if generators/generators.yaml declares tests that are not stored.
 */
void kattis_check_declared_tests(struct builder *builder);

/* Flags are one string, or a list.  Calls `take` with each word and the next, or ""; it returns how
 * many it has used. */
void kattis_each_flag(const json_t *flags,
                      size_t (*take)(void *context, const char *word, const char *next),
                      void *context);

/* Adds flags for the default validator, or for the package's own. */
void kattis_read_flags(struct builder *builder, const json_t *mapping, const char *key,
                       struct rules *rules);

/* In kattis_programs.c.  The first adds the checker or interactor that the package needs, and the
 * second all else. */
void kattis_add_output_validator(struct builder *builder, bool is_interactive,
                                 enum points_way points);
void kattis_add_programs(struct builder *builder, bool is_legacy);

/* Also there: what a group's or a test's settings give to validators and solutions. */
void kattis_read_arguments(struct builder *builder, const json_t *config, struct rules *rules);

/* In kattis_intents.c.  Says how each solution is meant to fare. */
void kattis_read_intents(struct builder *builder, bool is_legacy);

#endif
