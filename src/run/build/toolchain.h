/* Where a language's tools are on this machine, and what a box needs to use them. */
#ifndef LUCKYPIPE_RUN_BUILD_TOOLCHAIN_H
#define LUCKYPIPE_RUN_BUILD_TOOLCHAIN_H

#include "base/sha256.h"
#include "run/build/language.h"
#include "run/sandbox/sandbox.h"

#include <pthread.h>

enum { TO_COMPILE, TO_RUN, TOOL_STEPS };

struct toolchain {
    const struct language *language;
    pthread_mutex_t lock; /* guards the rest; once located, only the last three fields change */
    bool is_located;
    struct strings commands[TOOL_STEPS]; /* templates; empty if there is none */
    struct strings paths;                /* that a sandbox must show */
    /* A tool that has no folder of its own, such as a wrapper script, is copied with the program's
     * files. */
    char lone_tools[TOOL_STEPS][PATH_MAX];
    bool is_usual;      /* the system's own, as the built-in table has it */
    struct digest hash; /* see toolchain_identify */

    bool is_tried;
    bool is_known_to_work; /* the cache records that it has passed before */
    char unavailable[600]; /* why it cannot be used; or empty */
};

/* Returns the name that such a tool has among the program's files. */
static inline const char *lone_tool_name(size_t step)
{
    return step == TO_COMPILE ? ".compiler" : ".interpreter";
}

/* Finds the tools.  `sandbox` is NULL if there is none.  A missing tool sets `unavailable`, not the
 * error. */
bool toolchain_locate(struct toolchain *toolchain, const struct sandbox *sandbox,
                      struct error *error);

/* Sets the hash of a located toolchain.  It changes whenever its tools do, or anything else on this
 * machine that its programs can load.  `languages` are those that a script can call. */
void toolchain_identify(struct toolchain *toolchain, const struct sandbox *sandbox,
                        const struct languages *languages);

/* Whether a step starts one of the program's own files, and not a tool of the machine. */
static inline bool toolchain_executes_own_files(const struct toolchain *toolchain, size_t step)
{
    return toolchain->commands[step].count > 0 && *toolchain->commands[step].items[0] == '{';
}

/* Frees a toolchain's lists. */
void toolchain_free(struct toolchain *toolchain);

/* Given a script's first bytes: sets `name` to its interpreter, and returns whether programs can
 * use that. */
bool interpreter_is_present(const char *head, const struct sandbox *sandbox,
                            char name[NAME_MAX + 1]);

#endif
