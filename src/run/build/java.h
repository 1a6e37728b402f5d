/* Finds the names that a Java source must be built and run by. */
#ifndef LUCKYPIPE_RUN_BUILD_JAVA_H
#define LUCKYPIPE_RUN_BUILD_JAVA_H

#include <limits.h>

/* Each is empty if there is none. */
struct java_names {
    char public_class[NAME_MAX - 8]; /* the file must be named after it */
    char main_class[3 * NAME_MAX];   /* the class that has main(), with its package */
};

/* Scans a source for those names. */
void java_find_names(const char *source, struct java_names *names);

#endif
