/* Isolation by namespaces: builds the command line of bwrap, which starts a supervisor in a file
 * system, a network and a list of processes of its own. */
#ifndef LUCKYPIPE_RUN_SANDBOX_BUBBLEWRAP_H
#define LUCKYPIPE_RUN_SANDBOX_BUBBLEWRAP_H

#include "run/sandbox/sandbox.h"
#include "run/sandbox/spawn.h"

#include <stdint.h>

/* How much the folders in the sandbox must be able to hold. */
struct folder_sizes {
    uint64_t work_bytes, program_bytes;
};

/* Sets the program and the command line in `spawn`.  `paths` are shown beside the system's folders.
 */
bool bubblewrap_prepare(const struct sandbox *sandbox, const struct strings *paths,
                        struct folder_sizes sizes, struct spawn *spawn, struct error *error);

#endif
