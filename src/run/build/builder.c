#include "run/build/builder.h"

#include "base/file.h"
#include "base/memory.h"
#include "run/cache_entries.h"
#include "run/runner.h"

#include <stdlib.h>
#include <string.h>

/* How much is kept of builds that nobody uses, for a later package that has the same program. */
enum { UNUSED_BUILD_LIMIT = 64, UNUSED_BUILD_MIB = 128 };

enum { TRIVIAL_SECONDS = 30, TRIVIAL_MIB = 1024 };

struct shared_build {
    struct build build; /* first, as its users hold the same pointer */
    struct digest key;  /* of its sources */
    size_t users;
    bool is_done, has_failed;
};

static size_t count_toolchains(const struct program_builder *self)
{
    return self->languages.rows.count + 2;
}

struct toolchain *program_builder_toolchain(const struct program_builder *builder,
                                            const struct language *language)
{
    struct toolchain *toolchain = builder->toolchains;
    while (toolchain->language != language)
        toolchain++;
    return toolchain;
}

bool program_builder_open(struct program_builder *builder, const char *languages, bool is_isolated,
                          size_t threads, struct error *error)
{
    *builder =
        (struct program_builder){.is_isolated = is_isolated, .lock = PTHREAD_MUTEX_INITIALIZER};
    precompiling_start(&builder->precompiling, threads);
    if (!languages_load(&builder->languages, languages, error))
        return false;
    builder->toolchains = xcalloc(count_toolchains(builder), sizeof *builder->toolchains);
    for (size_t i = 0, rows = builder->languages.rows.count; i < count_toolchains(builder); i++) {
        if (i < rows)
            builder->toolchains[i].language = language_at(&builder->languages, i);
        else
            builder->toolchains[i].language = i == rows ? &language_executable : &language_scripts;
        pthread_mutex_init(&builder->toolchains[i].lock, NULL);
    }
    return true;
}

static struct shared_build **builds_of(const struct program_builder *self)
{
    return self->builds.items;
}

static void remove_from_list(struct program_builder *self, size_t index)
{
    memmove(builds_of(self) + index, builds_of(self) + index + 1,
            (--self->builds.count - index) * sizeof(struct shared_build *));
}

static void free_build(struct program_builder *self, size_t index)
{
    build_free(&builds_of(self)[index]->build);
    free(builds_of(self)[index]);
    remove_from_list(self, index);
}

void program_builder_close(struct program_builder *builder)
{
    while (builder->builds.count > 0)
        free_build(builder, builder->builds.count - 1);
    vector_free(&builder->builds);
    for (size_t i = 0; builder->toolchains && i < count_toolchains(builder); i++)
        toolchain_free(&builder->toolchains[i]);
    free(builder->toolchains);
    languages_free(&builder->languages);
    sandbox_free(&builder->sandbox);
    precompiling_free(&builder->precompiling);
    cache_close(builder->cache);
}

const char *program_builder_missing_tool(struct program_builder *builder,
                                         const struct language *language, struct error *error)
{
    struct toolchain *toolchain = program_builder_toolchain(builder, language);
    pthread_mutex_lock(&toolchain->lock);
    if (!toolchain->is_located) {
        if (!toolchain_locate(toolchain, program_builder_sandbox(builder), error))
            snprintf(toolchain->unavailable, sizeof toolchain->unavailable, "%.500s", error->text);
        else if (builder->cache)
            toolchain_identify(toolchain, &builder->sandbox, &builder->languages);
    }
    toolchain->is_located = true;
    const char *unavailable = *toolchain->unavailable ? toolchain->unavailable : NULL;
    pthread_mutex_unlock(&toolchain->lock);
    return unavailable;
}

/* Writes why a trivial program fails, if it does. */
static void try_trivial(const struct program_builder *self, const struct toolchain *toolchain,
                        char why[EXIT_TEXT_BYTES], struct error *error)
{
    const struct language *language = toolchain->language;
    char name[128];
    language_name_file(language, "trivial", name, sizeof name);
    struct source_file file = {
        .name = name, .blob = blob_of_memory(language->trivial, strlen(language->trivial))};
    struct sources sources = {.language = language, .files = {.items = &file, .count = 1}};
    struct build build = {
        .toolchain = toolchain, .sandbox = program_builder_sandbox(self), .image = -1};
    if (build_make(&build, &sources, NULL, error) && build.compile_error)
        snprintf(why, EXIT_TEXT_BYTES, "%.*s", (int)strcspn(build.compile_error, "\n"),
                 build.compile_error);
    if (build.image >= 0) {
        struct request request = {.bounds = {TRIVIAL_SECONDS, TRIVIAL_SECONDS, TRIVIAL_MIB << 10,
                                             1 << 20, RUN_FOLDER_MIB << 20}};
        struct runner runner = {0};
        struct run run;
        if (runner_run(&runner, &build, &request, &run, error) && !exit_is_clean(&run.exit_info))
            run_text(&run, why);
        run_free(&run);
        runner_close(&runner);
    }
    build_free(&build);
}

static bool is_sound(const struct program_builder *self, struct toolchain *toolchain,
                     struct error *error)
{
    const struct language *language = toolchain->language;
    const char *tool = language->variable ? getenv(language->variable) : NULL;
    char why[EXIT_TEXT_BYTES] = "";
    pthread_mutex_lock(&toolchain->lock);
    if (!toolchain->is_tried && language->trivial)
        try_trivial(self, toolchain, why, error);
    if (*why)
        snprintf(toolchain->unavailable, sizeof toolchain->unavailable,
                 "%.100s fails on a trivial program (see %s%.50s): %s",
                 tool ? tool : language->title, language->variable ? "$" : "--languages",
                 language->variable ? language->variable : "", why);
    toolchain->is_tried = !error_is_set(error);
    bool ok = toolchain->is_tried && !*toolchain->unavailable;
    pthread_mutex_unlock(&toolchain->lock);
    return ok;
}

/* An empty entry under a toolchain's hash says that it has built the trivial program before. */
static bool is_known_to_work(const struct program_builder *self, struct toolchain *toolchain,
                             struct error *error)
{
    struct blob parts[CACHE_PARTS] = {0};
    pthread_mutex_lock(&toolchain->lock);
    int entry = self->cache && !toolchain->is_known_to_work
                    ? cache_find(self->cache, &toolchain->hash, parts)
                    : -1;
    bool is_known = toolchain->is_known_to_work |= entry >= 0;
    pthread_mutex_unlock(&toolchain->lock);
    file_close(&entry);
    if (is_known || !is_sound(self, toolchain, error))
        return is_known;
    if (self->cache)
        cache_keep(self->cache, &toolchain->hash, "", 0, (const struct blob[CACHE_PARTS - 1]){0});
    return true;
}

const char *program_builder_broken_tool(struct program_builder *builder,
                                        const struct language *language, struct error *error)
{
    if (!program_builder_missing_tool(builder, language, error))
        is_known_to_work(builder, program_builder_toolchain(builder, language), error);
    return program_builder_missing_tool(builder, language, error);
}

/* The system's compiler shows that it works by building a program, which then needs nothing else to
 * run.  So it is tested only before a compile error is reported. */
static bool is_tried_first(const struct toolchain *toolchain)
{
    return !toolchain->is_usual || strcmp(toolchain->language->run, "{binary}") != 0;
}

/* Returns the entry, with one more user.  *is_new says to make its build.
 */
static struct shared_build *find_or_add(struct program_builder *self, const struct digest *key,
                                        bool *is_new)
{
    struct shared_build *entry = NULL;
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; !entry && i < self->builds.count; i++) {
        if (builds_of(self)[i]->has_failed || digest_compare(&builds_of(self)[i]->key, key) != 0)
            continue;
        entry = builds_of(self)[i];
        remove_from_list(self, i);
    }
    *is_new = !entry;
    if (!entry) {
        entry = xcalloc(1, sizeof *entry);
        *entry = (struct shared_build){.build.image = -1, .key = *key};
    }
    vector_add(&self->builds, &entry, sizeof(struct shared_build *));
    entry->users++;
    pthread_mutex_unlock(&self->lock);
    return entry;
}

static struct digest key_in_cache(const struct toolchain *toolchain, const struct digest *sources)
{
    return sha256_of((const struct digest[]){toolchain->hash, *sources}, 2 * sizeof *sources);
}

/* A compile error is cached only once the tools are known to work. */
static void make(struct program_builder *self, struct build *build, const struct sources *sources,
                 const struct digest *key, struct error *error)
{
    struct toolchain *toolchain = program_builder_toolchain(self, sources->language);
    *build = (struct build){toolchain, program_builder_sandbox(self), self->cache,
                            key_in_cache(toolchain, key), .image = -1};
    if (cache_load_build(build, sources, error))
        return;
    struct header_request *request = precompiling_expect(&self->precompiling, sources, key, error);
    const struct precompiled *header = NULL;
    if (request)
        header = precompiling_get(&self->precompiling, request, build, sources);
    if (build_make(build, sources, header, error) &&
        (!build->compile_error || is_sound(self, toolchain, error)))
        cache_store_build(build);
}

void program_builder_expect(struct program_builder *builder, const struct sources *sources,
                            struct error *error)
{
    const struct toolchain *toolchain = program_builder_toolchain(builder, sources->language);
    struct digest key;
    if (program_builder_missing_tool(builder, sources->language, error) ||
        !sources_digest(sources, &key, error))
        return;
    struct digest cached = key_in_cache(toolchain, &key);
    if (!builder->cache || !cache_may_have(builder->cache, &cached))
        precompiling_expect(&builder->precompiling, sources, &key, error);
}

static enum build_state build_once(struct program_builder *self, const struct sources *sources,
                                   const struct digest *key, struct shared_build **entry,
                                   struct error *error)
{
    bool is_new;
    *entry = find_or_add(self, key, &is_new);
    if (is_new)
        make(self, &(*entry)->build, sources, key, error);
    pthread_mutex_lock(&self->lock);
    (*entry)->has_failed |= error_is_set(error);
    (*entry)->is_done |= is_new;
    enum build_state state = BUILD_BUSY;
    if (error_is_set(error))
        state = BUILD_FAILED;
    else if ((*entry)->is_done && !(*entry)->has_failed)
        state = BUILD_DONE;
    pthread_mutex_unlock(&self->lock);
    return state;
}

enum build_state program_builder_build(struct program_builder *builder,
                                       const struct sources *sources, const struct build **build,
                                       struct error *error)
{
    struct toolchain *toolchain = program_builder_toolchain(builder, sources->language);
    struct digest key;
    struct shared_build *entry = NULL;
    *build = NULL;
    if (program_builder_missing_tool(builder, sources->language, error) ||
        (is_tried_first(toolchain) && !is_known_to_work(builder, toolchain, error)))
        return error_is_set(error) ? BUILD_FAILED : BUILD_TOOL_MISSING;
    if (!sources_digest(sources, &key, error))
        return BUILD_FAILED;
    enum build_state state = build_once(builder, sources, &key, &entry, error);
    if (state == BUILD_DONE && entry->build.compile_error && !entry->build.is_cached &&
        !is_sound(builder, toolchain, error))
        state = error_is_set(error) ? BUILD_FAILED : BUILD_TOOL_MISSING;
    if (state == BUILD_DONE)
        *build = &entry->build;
    else if (entry)
        program_builder_release(builder, &entry->build);
    return state;
}

void program_builder_release(struct program_builder *builder, const struct build *build)
{
    if (!build)
        return;
    pthread_mutex_lock(&builder->lock);
    ((struct shared_build *)build)->users--;
    uint64_t count = 0, bytes = 0;
    for (size_t i = builder->builds.count; i-- > 0;) {
        const struct shared_build *entry = builds_of(builder)[i];
        if (entry->users > 0)
            continue;
        bytes += blob_of_file(entry->build.image).length;
        if (++count > UNUSED_BUILD_LIMIT || bytes > (uint64_t)UNUSED_BUILD_MIB << 20)
            free_build(builder, i);
    }
    pthread_mutex_unlock(&builder->lock);
}
