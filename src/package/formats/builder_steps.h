/* Begins a package, and adds it to the dataset once its reader is done. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_BUILDER_STEPS_H
#define LUCKYPIPE_PACKAGE_FORMATS_BUILDER_STEPS_H

#include "package/formats/builder.h"

/* Starts an empty package with the dataset, format, folder and configuration file of `model`. */
void builder_begin(struct builder *builder, const struct builder *model);

/* Adds the package to the dataset, and marks the files that belong to it. */
void builder_finish(struct builder *builder);

/* Frees what the builder holds. */
void builder_release(struct builder *builder);

/* For a file that describes several packages: finishes this one, and begins the next. */
void builder_begin_next(struct builder *builder);

#endif
