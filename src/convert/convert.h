/* Writes the problems of a source in the format of another judge. */
#ifndef LUCKYPIPE_CONVERT_CONVERT_H
#define LUCKYPIPE_CONVERT_CONVERT_H

#include "convert/options.h"
#include "engine/engine.h"

/* Converts the one source that `settings` names, and returns the exit status. */
enum status convert_run(const struct settings *settings, const struct convert_options *options);

#endif
