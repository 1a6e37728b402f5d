/* Finds the headers that a program in C or C++ includes.  A program is given only those.  Equal
 * programs can then share a build, and nothing else in the user's folders is shown to them. */
#ifndef LUCKYPIPE_RUN_BUILD_HEADERS_H
#define LUCKYPIPE_RUN_BUILD_HEADERS_H

#include "run/build/package_files.h"
#include "run/build/sources.h"

/* Adds to `sources` each header that they include and do not have, if it can be found.  Returns
 * true if they include testlib.h and no copy was found. */
bool headers_add(const struct package_files *files, const struct program *program,
                 struct sources *sources, struct error *error);

#endif
