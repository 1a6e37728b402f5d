/* Shared by the parts of library-checker's reader. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_LIBRARY_CHECKER_H
#define LUCKYPIPE_PACKAGE_FORMATS_LIBRARY_CHECKER_H

#include "package/formats/programs.h"

/* Adds the programs that info.toml declares and, if they are to be run, the tests that are not
 * stored.  Returns an object whose keys are the names of those tests, or NULL.  The caller frees
 * it. */
json_t *library_checker_add_programs(struct builder *builder, const json_t *info,
                                     const json_t *hashes);

#endif
