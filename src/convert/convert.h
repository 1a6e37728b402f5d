/* Writes the problems of a source in the format of another judge. */
#ifndef LUCKYPIPE_CONVERT_CONVERT_H
#define LUCKYPIPE_CONVERT_CONVERT_H

#include "convert/target/target.h"
#include "engine/engine.h"

struct convert_options {
    const struct target *target; /* the judge to write for */
    const char *title;           /* replaces the package's own; or NULL */
    bool keep_going; /* leave out the packages that cannot be converted, instead of failing */
};

/* Converts the one source that `settings` names, and returns the exit status. */
enum status convert_run(const struct settings *settings, const struct convert_options *options);

#endif
