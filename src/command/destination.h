/* Where each source's result goes. */
#ifndef LUCKYPIPE_COMMAND_DESTINATION_H
#define LUCKYPIPE_COMMAND_DESTINATION_H

#include "command/options.h"

#include <limits.h>

/* With -o or --output-dir. */
bool destination_of(const struct options *options, const char *source, char path[PATH_MAX],
                    struct error *error);

/* Refuses, before any work, results that would clash or would replace a source. */
bool destination_check(const struct options *options, struct error *error);

/* Creates --output-dir and locks it against overlapping runs until the process ends. */
bool destination_lock(const struct options *options, struct error *error);

#endif
