/* What the parts of Polygon's reader share. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_POLYGON_H
#define LUCKYPIPE_PACKAGE_FORMATS_POLYGON_H

#include "package/formats/programs.h"

/* Sets `name` to the name of a test's file, from the pattern under a key of its test set.  If there
 * is no pattern, adds a defect and returns false. */
bool polygon_name(struct builder *builder, const json_t *set, const char *key, size_t number,
                  char name[NAME_BYTES]);

/* Returns the arguments of validators for a test set and a group.  The group may be NULL. */
const struct arguments *polygon_arguments(struct builder *builder, const char *set,
                                          const char *group);

/* Adds the package's programs.  `problem` is the root element. */
void polygon_add_programs(struct builder *builder, const json_t *problem);

/* Returns the generator that a command begins with, and moves *command past its name.  Returns NULL
 * if the package has none of that name. */
const struct program *polygon_generator(struct builder *builder, const json_t *problem,
                                        const char **command);

/* Marks the source of the generator that a test's command names as declared, without adding it. */
void polygon_declare_generator(struct builder *builder, const json_t *problem, const char *command);

#endif
