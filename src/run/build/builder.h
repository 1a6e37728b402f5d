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
    struct toolchain *toolchains; /* by language, and then for the two that are none */
    struct cache
        *cache; /* or NULL; whoever opens the workshop may set it, and it is closed with that */
    struct precompiling precompiling;

    pthread_mutex_t lock; /* guards the rest */
    struct vector builds; /* of pointers, the last used last */
};

/* `languages` is the user's file, or NULL.  Close the workshop in any case. */
bool program_builder_open(struct program_builder *builder, const char *languages, bool is_isolated,
                          size_t threads, struct error *error);
void program_builder_close(struct program_builder *builder);

static inline const struct sandbox *program_builder_sandbox(const struct program_builder *builder)
{
    return builder->is_isolated ? &builder->sandbox : NULL;
}

/* Why a language cannot be used, as far as is known without trying it; or NULL. */
const char *program_builder_missing_tool(struct program_builder *builder,
                                         const struct language *language, struct error *error);

enum build_state {
    BUILD_DONE,         /* there is a build, though perhaps only with a complaint */
    BUILD_BUSY,         /* another thread is making the same, so ask again later */
    BUILD_TOOL_MISSING, /* the tools are missing, or fail on a trivial program; see
                           program_builder_missing_tool */
    BUILD_FAILED,       /* the error is set */
};

/* Says that a program will soon be built, so that work which it shares with others is done first.
 */
void program_builder_expect(struct program_builder *builder, const struct sources *sources,
                            struct error *error);

/* Programs with the same sources share a build, which is to be given back. */
enum build_state program_builder_build(struct program_builder *builder,
                                       const struct sources *sources, const struct build **build,
                                       struct error *error);

/* Accepts NULL. */
void program_builder_release(struct program_builder *builder, const struct build *build);

/* What a language's tools say that they are, and how they are called. */
struct tool_facts {
    char version[200], command[400];
};

/* In tool_facts.c.  The language lacks nothing. */
bool program_builder_describe(struct program_builder *builder, const struct language *language,
                              struct tool_facts *facts, struct error *error);

struct toolchain *program_builder_toolchain(const struct program_builder *builder,
                                            const struct language *language);

#endif
