/* Where each source's result goes. */
#ifndef LUCKYPIPE_ENGINE_DESTINATION_H
#define LUCKYPIPE_ENGINE_DESTINATION_H

#include "engine/job.h"

#include <limits.h>

/* With -o or --output-dir. */
bool destination_of(const struct settings *settings, const char *source, char path[PATH_MAX],
                    struct error *error);

/* Before any work: refuses results that would clash or would replace a part of a source, and
 * creates
 * --output-dir and locks it until the process ends.  Returns false once it has said why not. */
bool destination_prepare(const struct settings *settings, bool is_stamped);

#endif
