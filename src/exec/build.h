/* Builds one program, in a cell. */
#ifndef LUCKYPIPE_EXEC_BUILD_H
#define LUCKYPIPE_EXEC_BUILD_H

#include "exec/sources.h"
#include "exec/toolchain.h"

struct build {
    const struct toolchain *toolchain;
    const struct sandbox *sandbox; /* or NULL */
    struct entry_point entry;
    bool needs_own_files;
    int image;       /* a parcel of all that it runs with; -1 if it does not build */
    char *complaint; /* why not; see complaint_show */
};

/* The first two fields are set, and the toolchain lacks nothing.  Free the build in any case. */
bool build_make(struct build *build, const struct sources *sources, struct error *error);

void build_free(struct build *build);

#endif
