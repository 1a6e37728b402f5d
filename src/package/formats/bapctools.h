/* BAPCtools' generators/generators.yaml declares a package's tests, which juries often do not
 * commit.  The names and seeds are those of bapctools/generate.py there. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_BAPCTOOLS_H
#define LUCKYPIPE_PACKAGE_FORMATS_BAPCTOOLS_H

#include "package/formats/declarations.h"

/* Reads the package's generators.yaml, if it has one, and adds the generators to its programs.  Its
 * solutions must have been added.  Faults in the file become defects only if programs are run. */
void bapctools_read(struct builder *builder, struct declarations *declarations);

#endif
