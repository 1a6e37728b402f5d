/* In a directory, a link to a folder is entered, and a link to an archive is opened.  This does the
 * same for links in an archive, by giving further names to the members that they lead to. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_ALIASES_H
#define LUCKYPIPE_PACKAGE_MODEL_ALIASES_H

#include "package/model/dataset.h"

/* Adds those names.  Call it right after dataset_begin.  A link to a folder is no member
 * afterwards. */
bool aliases_add(struct dataset *dataset, struct error *error);

/* Returns the real name, in the archive, of a file that is named through such links.  That is
 * `name` if it leads through none; otherwise it is written to `real`. */
const char *aliases_resolve(const struct dataset *dataset, const char *name, char real[NAME_BYTES]);

#endif
