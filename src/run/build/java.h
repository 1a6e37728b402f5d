/* What a Java source says of the names that it must be built and run by. */
#ifndef LUCKYPIPE_RUN_BUILD_JAVA_H
#define LUCKYPIPE_RUN_BUILD_JAVA_H

#include <limits.h>

/* Each is empty if there is none. */
struct java_names {
    char public_class[NAME_MAX - 8]; /* after which the file must be named */
    char main_class[3 * NAME_MAX];   /* that has main(), with its package */
};

void java_find_names(const char *source, struct java_names *names);

#endif
