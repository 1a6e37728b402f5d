/* A judge's format is a file here that defines one of these, and a row in packages.c.  The names of
 * its configuration files go in naming/purpose.c. */
#ifndef LUCKYPIPE_PACKAGE_JUDGES_H
#define LUCKYPIPE_PACKAGE_JUDGES_H

#include "package/builder.h"

extern const struct judge judge_hydro, judge_luogu, judge_qduoj, judge_hustoj, judge_kattis,
    judge_domjudge, judge_dmoj, judge_library_checker;

#endif
