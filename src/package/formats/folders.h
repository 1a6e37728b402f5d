/* For a class, each folder of loose tests is a problem of its own. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_FOLDERS_H
#define LUCKYPIPE_PACKAGE_FORMATS_FOLDERS_H

#include "package/formats/builder.h"
#include "package/model/dataset.h"

/* Makes a package of each.  The loose tests have been formed. */
bool folders_add(struct dataset *dataset, struct error *error);

/* The name that a package's folder gives it, or else that of the source.  Returns `name`. */
const char *folder_name(const struct dataset *dataset, const struct package *package,
                        char name[NAME_BYTES]);

extern const struct package_format format_folder;

#endif
