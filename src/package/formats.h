/* A judge's format is a file here that defines one of these, and a row in packages.c.  The names of
 * its configuration files go in naming/purpose.c. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_H
#define LUCKYPIPE_PACKAGE_FORMATS_H

#include "package/builder.h"

extern const struct package_format format_hydro, format_luogu, format_qduoj, format_hustoj,
    format_kattis, format_domjudge, format_dmoj, format_library_checker;

#define KATTIS_SECRET "data/secret/"

#endif
