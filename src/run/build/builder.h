/* What all the programs of a run share: the languages, their tools, the sandbox, and what has been
 * built.  Any thread may use it once it is open. */
#ifndef LUCKYPIPE_RUN_BUILD_BUILDER_H
#define LUCKYPIPE_RUN_BUILD_BUILDER_H

#include "run/build/build.h"
#include "run/build/precompiling.h"

struct program_builder {
    struct languages languages;
    struct sandbox sandbox;
    bool is_isolated;
    struct toolchain
        *toolchains; /* by language, and then for language_executable and language_scripts */
    struct cache *
        cache; /* or NULL; the caller may set it after opening, and it is closed with the builder */
    struct precompiling precompiling;

    pthread_mutex_t lock; /* guards the rest */
    struct vector builds; /* of pointers, the most recently used last */
};

/* Opens a builder.  `languages` is the user's file, or NULL.   If it is isolated, the caller then
 * chooses the isolation of its sandbox.  Close the builder even after a failure. */
bool program_builder_open(struct program_builder *builder, const char *languages, bool is_isolated,
                          size_t threads, struct error *error);

/* Frees all builds, and closes the cache. */
void program_builder_close(struct program_builder *builder);

/* Returns the sandbox, or NULL under --no-sandbox. */
static inline const struct sandbox *program_builder_sandbox(const struct program_builder *builder)
{
    return builder->is_isolated ? &builder->sandbox : NULL;
}

/* Returns why a language cannot be used, as far as is known without trying it; or NULL. */
const char *program_builder_missing_tool(struct program_builder *builder,
                                         const struct language *language, struct error *error);

/* Like program_builder_missing_tool, but also tries the tools on a trivial program. */
const char *program_builder_broken_tool(struct program_builder *builder,
                                        const struct language *language, struct error *error);

enum build_state {
    BUILD_DONE,         /* there is a build, though perhaps only with a compile error */
    BUILD_BUSY,         /* another thread is making the same build, so ask again later */
    BUILD_TOOL_MISSING, /* the tools are missing, or fail on a trivial program; see
                           program_builder_missing_tool */
    BUILD_FAILED,       /* the error is set */
};

/* Announces that a program will soon be built, so that a header that it shares with others can be
 * precompiled first. */
void program_builder_expect(struct program_builder *builder, const struct sources *sources,
                            struct error *error);

/* Builds the sources, and sets *build.  Programs with the same sources share a build.  Give it back
 * with program_builder_release. */
enum build_state program_builder_build(struct program_builder *builder,
                                       const struct sources *sources, const struct build **build,
                                       struct error *error);

/* Gives a build back.  Accepts NULL. */
void program_builder_release(struct program_builder *builder, const struct build *build);

/* The version that a language's tools report, and the command that calls them. */
struct tool_facts {
    char version[200], command[400];
};

/* Fills in *facts for a language that is available. */
bool program_builder_describe(struct program_builder *builder, const struct language *language,
                              struct tool_facts *facts, struct error *error);

/* Returns the toolchain of a language. */
struct toolchain *program_builder_toolchain(const struct program_builder *builder,
                                            const struct language *language);

#endif
