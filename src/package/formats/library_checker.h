/* Shared by the parts of library-checker's reader. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_LIBRARY_CHECKER_H
#define LUCKYPIPE_PACKAGE_FORMATS_LIBRARY_CHECKER_H

#include "package/formats/programs.h"

/* In library_checker_programs.c.  Adds the programs that info.toml declares and, if they are to be
 * run, the tests that are not stored.  Returns an object with the names of those as its keys, which
 * the caller frees; or NULL. */
json_t *library_checker_add_programs(struct builder *builder, const json_t *info,
                                     const json_t *hashes);

#endif
