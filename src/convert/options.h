/* The options that only convert has. */
#ifndef LUCKYPIPE_CONVERT_OPTIONS_H
#define LUCKYPIPE_CONVERT_OPTIONS_H

#include "convert/target/target.h"

struct convert_options {
    const struct target *target; /* the judge to write for */
    const char *title;           /* replaces the package's own; or NULL */
    bool keep_going; /* leave out the packages that cannot be converted, instead of failing */
};

#endif
