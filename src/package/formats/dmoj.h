/* Shared by the parts of DMOJ's reader. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_DMOJ_H
#define LUCKYPIPE_PACKAGE_FORMATS_DMOJ_H

#include "package/formats/programs.h"

/* Adds the checker that the key "checker" of init.yml describes.  Returns NULL if the command does
 * not need it. */
const struct program *dmoj_add_checker(struct builder *builder, const json_t *checker);

/* Adds the generator that the key "generator" describes.  Returns NULL if the command does not need
 * it. */
const struct program *dmoj_add_generator(struct builder *builder, const json_t *generator);

/* Adds the interactor and the validator of init.yml, and the code that it adds to solutions.  That
 * code may be in any of the folders, which end with NULL. */
void dmoj_add_programs(struct builder *builder, const json_t *config, const char *const *folders);

/* Returns the validator's arguments for a case, given its batch's number and its own position. */
const struct arguments *dmoj_validator_arguments(struct builder *builder, const json_t *config,
                                                 size_t batch, size_t position);

#endif
