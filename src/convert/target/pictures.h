/* The pictures of a statement. */
#ifndef LUCKYPIPE_CONVERT_TARGET_PICTURES_H
#define LUCKYPIPE_CONVERT_TARGET_PICTURES_H

#include "convert/target/exporter.h"

/* Its type for a browser, by its name; NULL if it is no picture. */
const char *picture_type(const char *name);

/* Returns the length of the name that a text refers to a picture by, and sets *start to its place;
 * 0 if there is no further one.  That is in \includegraphics{}, ![]() or src="". */
size_t picture_find_reference(const char *text, const char **start);

/* The picture of the draft's that such a name means, whatever its folder; or NULL. */
const struct draft_file *picture_named(const struct vector *pictures, const char *name,
                                       size_t length);

/* As an address that holds its bytes. */
void picture_print_inside(struct exporter *exporter, FILE *out, const struct draft_file *picture);

#endif
