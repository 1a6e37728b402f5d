/* A program with all the files that it is built from, ready to be moved to another judge. */
#ifndef LUCKYPIPE_RUN_BUILD_KIT_H
#define LUCKYPIPE_RUN_BUILD_KIT_H

#include "package/model/program.h"
#include "pipeline/read/stream/spool.h"
#include "run/build/language.h"

struct kit_file {
    const char *name;
    struct spooled text;
    bool is_compiled, is_script;
};

struct kit {
    const struct program *program;
    const struct language *language; /* NULL if it is of none in the table */
    const char *unavailable;         /* why it cannot be moved; or NULL */
    struct kit_file *files;
    size_t count, compiled;
    const struct kit_file *main;
    const char *main_class;
    bool lacks_testlib;

    /* What its text shows, but for testlib's own. */
    bool uses_testlib;
    bool may_give_points;
    bool may_write_output; /* for a checker, if it is an interactor */
};

struct kits {
    struct kit *items;
    size_t count;
};

#define TESTLIB_NAME "testlib.h"

#endif
