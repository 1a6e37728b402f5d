/* Where each source's result goes. */
#ifndef LUCKYPIPE_ENGINE_DESTINATION_H
#define LUCKYPIPE_ENGINE_DESTINATION_H

#include "engine/job.h"

#include <limits.h>

/* Sets `path` to the destination of a source, under -o or --output-dir. */
bool destination_of(const struct settings *settings, const char *source, char path[PATH_MAX],
                    struct error *error);

/* Before any work: refuses results that would clash or would replace part of a source.  Creates
 * --output-dir, and locks it until the process ends.  On failure, prints why and returns false. */
bool destination_prepare(const struct settings *settings, bool is_stamped);

#endif
