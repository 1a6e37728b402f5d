/* Finds the packages of a source. */
#ifndef LUCKYPIPE_PACKAGE_PACKAGES_H
#define LUCKYPIPE_PACKAGE_PACKAGES_H

#include "dataset/dataset.h"
#include "package/builder.h"

/* Adds them, in natural order, and marks the members that lie in each.  The source's configuration
 * files must have been kept. */
bool packages_add(struct dataset *dataset, struct error *error);

/* For a command that would have to apply a judge's settings: refuses those that were not read. */
bool packages_are_understood(const struct dataset *dataset, struct error *error);

/* How a test's judge compares; by tokens, if that is not known or it has a checker of its own. */
const struct comparison *comparison_of_judge(const struct dataset *dataset,
                                             const struct package *package,
                                             const struct test *test);

/* A judge's format is a file here that defines one of these, and a row in packages.c.  The names of
 * its configuration files go in naming/purpose.c. */

extern const struct package_format format_hydro, format_luogu, format_qduoj, format_hustoj,
    format_kattis, format_domjudge, format_dmoj, format_library_checker;

#define KATTIS_SECRET "data/secret/"

#endif
