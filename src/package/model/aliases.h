/* In a directory, a link to a folder is entered, and a link to an archive is opened.  This does the
 * same for links in an archive, by giving the members that they lead to further names. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_ALIASES_H
#define LUCKYPIPE_PACKAGE_MODEL_ALIASES_H

#include "package/model/dataset.h"

/* To be called right after dataset_begin.  A link to a folder is no member
 * afterwards. */
bool aliases_add(struct dataset *dataset, struct error *error);

/* Gives the name under which an archive has, or would have, a file that is named through such
 * links. Returns `name` if it leads through none, and otherwise `real`. */
const char *aliases_resolve(const struct dataset *dataset, const char *name, char real[NAME_BYTES]);

#endif
