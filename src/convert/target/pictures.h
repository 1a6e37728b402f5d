/* The pictures of a statement. */
#ifndef LUCKYPIPE_CONVERT_TARGET_PICTURES_H
#define LUCKYPIPE_CONVERT_TARGET_PICTURES_H

#include "convert/target/exporter.h"

/* Returns a picture's MIME type, from its name; NULL if it is not a picture. */
const char *picture_type(const char *name);

/* Finds the next name of a picture in \includegraphics{}, ![]() or src="".  Sets *start to it and
 * returns its length, or returns 0 if there is none. */
size_t picture_find_reference(const char *text, const char **start);

/* Returns the picture in a list that has this name, ignoring folders; or NULL. */
const struct draft_file *picture_named(const struct vector *pictures, const char *name,
                                       size_t length);

/* Prints a picture as a data: URL. */
void picture_print_inside(struct exporter *exporter, FILE *out, const struct draft_file *picture);

#endif
