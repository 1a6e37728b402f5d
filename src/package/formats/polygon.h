/* What the parts of Polygon's reader share. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_POLYGON_H
#define LUCKYPIPE_PACKAGE_FORMATS_POLYGON_H

#include "package/formats/programs.h"

/* In polygon.c.  Writes the name of a test's file, by the pattern under a key of its set.  Returns
 * false, with a complaint, if there is none. */
bool polygon_name(struct builder *builder, const json_t *set, const char *key, size_t number,
                  char name[NAME_BYTES]);

/* Also there: the arguments of validators.  The group may be NULL. */
const struct arguments *polygon_arguments(struct builder *builder, const char *set,
                                          const char *group);

/* In polygon_programs.c.  `problem` is the root element. */
void polygon_add_programs(struct builder *builder, const json_t *problem);

/* Also there.  Returns the generator that a command begins with, and moves past its name; NULL if
 * the package has none of that name. */
const struct program *polygon_generator(struct builder *builder, const json_t *problem,
                                        const char **command);

/* Only declares the source of the generator that a test's command names. */
void polygon_declare_generator(struct builder *builder, const json_t *problem, const char *command);

#endif
