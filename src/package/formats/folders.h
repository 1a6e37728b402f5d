/* For a class, each folder of loose tests is a problem of its own. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_FOLDERS_H
#define LUCKYPIPE_PACKAGE_FORMATS_FOLDERS_H

#include "package/formats/builder.h"
#include "package/model/dataset.h"

/* Makes a package of each such folder.  The loose tests must have been formed. */
bool folders_add(struct dataset *dataset, struct error *error);

/* Sets `name` to the name of a package's folder, or else that of the source, and returns it. */
const char *folder_name(const struct dataset *dataset, const struct package *package,
                        char name[NAME_BYTES]);

/* The format of those packages. */
extern const struct package_format format_folder;

#endif
