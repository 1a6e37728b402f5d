/* Shared by the parts of DMOJ's reader. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_DMOJ_H
#define LUCKYPIPE_PACKAGE_FORMATS_DMOJ_H

#include "package/formats/programs.h"

/* In dmoj_programs.c.  Each takes the value of its key in init.yml, and returns NULL if the command
 * has no use for such a program. */
const struct program *dmoj_add_checker(struct builder *builder, const json_t *checker);
const struct program *dmoj_add_generator(struct builder *builder, const json_t *generator);

/* Takes all of init.yml, for its interactor, its validator and the code that it adds to solutions.
 * That code may lie in any of the folders, which end with NULL. */
void dmoj_add_programs(struct builder *builder, const json_t *config, const char *const *folders);

/* What the validator is told of a case, given its batch's number and its own place. */
const struct arguments *dmoj_validator_arguments(struct builder *builder, const json_t *config,
                                                 size_t batch, size_t position);

#endif
