#include "run/build/builder.h"

#include "base/file.h"
#include "run/cache_entries.h"
#include "run/runner.h"

#include <stdlib.h>
#include <string.h>

/* How much is kept of builds that nobody uses, for a later package that has the same program. */
enum { SHELF_BUILDS = 64, SHELF_MIB = 128 };

enum { TRIVIAL_SECONDS = 30, TRIVIAL_MIB = 1024 };

struct shelved {
    struct build build; /* first, as its users hold the same pointer */
    struct digest key;  /* of its sources */
    size_t users;
    bool is_done, is_void;
};

static size_t count_toolchains(const struct workshop *self)
{
    return self->languages.rows.count + 2;
}

struct toolchain *workshop_toolchain(const struct workshop *workshop,
                                     const struct language *language)
{
    struct toolchain *toolchain = workshop->toolchains;
    while (toolchain->language != language)
        toolchain++;
    return toolchain;
}

bool workshop_open(struct workshop *workshop, const char *languages, bool is_isolated,
                   size_t threads, struct error *error)
{
    *workshop = (struct workshop){.is_isolated = is_isolated, .lock = PTHREAD_MUTEX_INITIALIZER};
    precompiling_start(&workshop->precompiling, threads);
    if (!languages_load(&workshop->languages, languages, error))
        return false;
    workshop->toolchains = calloc(count_toolchains(workshop), sizeof *workshop->toolchains);
    if (!workshop->toolchains)
        return error_memory(error);
    for (size_t i = 0, rows = workshop->languages.rows.count; i < count_toolchains(workshop); i++) {
        workshop->toolchains[i].language = i < rows    ? language_at(&workshop->languages, i)
                                           : i == rows ? &language_executable
                                                       : &language_scripts;
        pthread_mutex_init(&workshop->toolchains[i].lock, NULL);
    }
    return !is_isolated || sandbox_prepare(&workshop->sandbox, error);
}

static struct shelved **shelf_of(const struct workshop *self)
{
    return self->shelf.items;
}

static void take_off(struct workshop *self, size_t index)
{
    memmove(shelf_of(self) + index, shelf_of(self) + index + 1,
            (--self->shelf.count - index) * sizeof(struct shelved *));
}

static void throw_away(struct workshop *self, size_t index)
{
    build_free(&shelf_of(self)[index]->build);
    free(shelf_of(self)[index]);
    take_off(self, index);
}

void workshop_close(struct workshop *workshop)
{
    while (workshop->shelf.count > 0)
        throw_away(workshop, workshop->shelf.count - 1);
    vector_free(&workshop->shelf);
    for (size_t i = 0; workshop->toolchains && i < count_toolchains(workshop); i++)
        toolchain_free(&workshop->toolchains[i]);
    free(workshop->toolchains);
    languages_free(&workshop->languages);
    sandbox_free(&workshop->sandbox);
    precompiling_free(&workshop->precompiling);
    cache_close(workshop->cache);
}

const char *workshop_lacks(struct workshop *workshop, const struct language *language,
                           struct error *error)
{
    struct toolchain *toolchain = workshop_toolchain(workshop, language);
    pthread_mutex_lock(&toolchain->lock);
    if (!toolchain->is_located &&
        (!toolchain_locate(toolchain, workshop_sandbox(workshop), error) ||
         (workshop->cache &&
          !toolchain_identify(toolchain, &workshop->sandbox, &workshop->languages, error))))
        snprintf(toolchain->lack, sizeof toolchain->lack, "%.500s", error->text);
    toolchain->is_located = true;
    const char *lack = *toolchain->lack ? toolchain->lack : NULL;
    pthread_mutex_unlock(&toolchain->lock);
    return lack;
}

/* Writes why a trivial program fails, if it does. */
static void try_trivial(const struct workshop *self, const struct toolchain *toolchain,
                        char why[ENDING_TEXT_BYTES], struct error *error)
{
    const struct language *language = toolchain->language;
    char name[128];
    language_name_file(language, "trivial", name, sizeof name);
    struct store store = STORE_EMPTY;
    struct source_file file = {.name = name};
    struct sources sources = {.language = language, .files = {.items = &file, .count = 1}};
    struct build build = {.toolchain = toolchain, .sandbox = workshop_sandbox(self), .image = -1};
    if (store_add_bytes(&store, language->trivial, strlen(language->trivial), &file.blob, error) &&
        build_make(&build, &sources, NULL, error) && build.complaint)
        snprintf(why, ENDING_TEXT_BYTES, "%.*s", (int)strcspn(build.complaint, "\n"),
                 build.complaint);
    if (build.image >= 0) {
        struct request request = {.bounds = {TRIVIAL_SECONDS, TRIVIAL_SECONDS, TRIVIAL_MIB << 10,
                                             1 << 20, RUN_FOLDER_MIB << 20}};
        struct runner runner = {0};
        struct run run;
        if (runner_run(&runner, &build, &request, &run, error) && !ending_is_clean(&run.ending))
            run_text(&run, why);
        run_free(&run);
        runner_close(&runner);
    }
    build_free(&build);
    store_free(&store);
}

static bool is_sound(const struct workshop *self, struct toolchain *toolchain, struct error *error)
{
    const struct language *language = toolchain->language;
    const char *tool = language->variable ? getenv(language->variable) : NULL;
    char why[ENDING_TEXT_BYTES] = "";
    pthread_mutex_lock(&toolchain->lock);
    if (!toolchain->is_tried && language->trivial)
        try_trivial(self, toolchain, why, error);
    if (*why)
        snprintf(toolchain->lack, sizeof toolchain->lack,
                 "%.100s fails on a trivial program (see %s%.50s): %s",
                 tool ? tool : language->title, language->variable ? "$" : "--languages",
                 language->variable ? language->variable : "", why);
    toolchain->is_tried = !error_is_set(error);
    bool ok = toolchain->is_tried && !*toolchain->lack;
    pthread_mutex_unlock(&toolchain->lock);
    return ok;
}

/* An empty entry under a toolchain's hash says that it has passed that trial before. */
static bool is_vouched(const struct workshop *self, struct toolchain *toolchain,
                       struct error *error)
{
    struct blob parts[CACHE_PARTS] = {{0}};
    pthread_mutex_lock(&toolchain->lock);
    int entry = self->cache && !toolchain->is_vouched
                    ? cache_find(self->cache, &toolchain->hash, parts)
                    : -1;
    bool is_known = toolchain->is_vouched |= entry >= 0;
    pthread_mutex_unlock(&toolchain->lock);
    file_close(&entry);
    if (is_known || !is_sound(self, toolchain, error))
        return is_known;
    if (self->cache)
        cache_keep(self->cache, &toolchain->hash, "", 0, (const struct blob[CACHE_PARTS - 1]){{0}});
    return true;
}

/* The system's compiler shows that it works by building a program, which then needs nothing else to
 * run.  So it is tried only before a program is blamed. */
static bool is_tried_first(const struct toolchain *toolchain)
{
    return !toolchain->is_usual || strcmp(toolchain->language->run, "{binary}") != 0;
}

/* Returns the entry, with one more user; or NULL after an error.  *is_new says to make its build.
 */
static struct shelved *find_or_add(struct workshop *self, const struct digest *key, bool *is_new,
                                   struct error *error)
{
    struct shelved *entry = NULL;
    pthread_mutex_lock(&self->lock);
    for (size_t i = 0; !entry && i < self->shelf.count; i++) {
        if (shelf_of(self)[i]->is_void || digest_compare(&shelf_of(self)[i]->key, key) != 0)
            continue;
        entry = shelf_of(self)[i];
        take_off(self, i);
    }
    *is_new = !entry;
    if (!entry && (entry = calloc(1, sizeof *entry)))
        *entry = (struct shelved){.build.image = -1, .key = *key};
    if (entry && vector_add(&self->shelf, &entry, sizeof(struct shelved *))) {
        entry->users++;
    } else {
        free(entry);
        entry = NULL;
        error_memory(error);
    }
    pthread_mutex_unlock(&self->lock);
    return entry;
}

static struct digest key_in_cache(const struct toolchain *toolchain, const struct digest *sources)
{
    return sha256_of((const struct digest[]){toolchain->hash, *sources}, 2 * sizeof *sources);
}

/* A complaint is kept only once the tools are known to work. */
static void make(struct workshop *self, struct build *build, const struct sources *sources,
                 const struct digest *key, struct error *error)
{
    struct toolchain *toolchain = workshop_toolchain(self, sources->language);
    *build = (struct build){toolchain,     workshop_sandbox(self),       self->cache,
                            &self->effort, key_in_cache(toolchain, key), .image = -1};
    if (recall_build(build, sources, error))
        return;
    struct demand *demand = precompiling_expect(&self->precompiling, sources, key, error);
    const struct precompiled *header = NULL;
    if (demand)
        header = precompiling_get(&self->precompiling, demand, build, sources, error);
    if (build_make(build, sources, header, error) &&
        (!build->complaint || is_sound(self, toolchain, error)))
        remember_build(build);
}

void workshop_expect(struct workshop *workshop, const struct sources *sources, struct error *error)
{
    const struct toolchain *toolchain = workshop_toolchain(workshop, sources->language);
    struct digest key;
    if (workshop_lacks(workshop, sources->language, error) || !sources_digest(sources, &key, error))
        return;
    struct digest cached = key_in_cache(toolchain, &key);
    if (!workshop->cache || !cache_may_have(workshop->cache, &cached))
        precompiling_expect(&workshop->precompiling, sources, &key, error);
}

static enum build_state build_once(struct workshop *self, const struct sources *sources,
                                   const struct digest *key, struct shelved **entry,
                                   struct error *error)
{
    bool is_new;
    if (!(*entry = find_or_add(self, key, &is_new, error)))
        return BUILD_FAILED;
    if (is_new)
        make(self, &(*entry)->build, sources, key, error);
    pthread_mutex_lock(&self->lock);
    (*entry)->is_void |= error_is_set(error);
    (*entry)->is_done |= is_new;
    enum build_state state = error_is_set(error)                       ? BUILD_FAILED
                             : (*entry)->is_done && !(*entry)->is_void ? BUILD_DONE
                                                                       : BUILD_BUSY;
    pthread_mutex_unlock(&self->lock);
    return state;
}

enum build_state workshop_build(struct workshop *workshop, const struct sources *sources,
                                const struct build **build, struct error *error)
{
    struct toolchain *toolchain = workshop_toolchain(workshop, sources->language);
    struct digest key;
    struct shelved *entry = NULL;
    *build = NULL;
    if (workshop_lacks(workshop, sources->language, error) ||
        (is_tried_first(toolchain) && !is_vouched(workshop, toolchain, error)))
        return error_is_set(error) ? BUILD_FAILED : BUILD_LACKING;
    if (!sources_digest(sources, &key, error))
        return BUILD_FAILED;
    enum build_state state = build_once(workshop, sources, &key, &entry, error);
    if (state == BUILD_DONE && entry->build.complaint && !entry->build.is_recalled &&
        !is_sound(workshop, toolchain, error))
        state = error_is_set(error) ? BUILD_FAILED : BUILD_LACKING;
    if (state == BUILD_DONE)
        *build = &entry->build;
    else if (entry)
        workshop_give_back(workshop, &entry->build);
    return state;
}

void workshop_give_back(struct workshop *workshop, const struct build *build)
{
    if (!build)
        return;
    pthread_mutex_lock(&workshop->lock);
    ((struct shelved *)build)->users--;
    uint64_t count = 0, bytes = 0;
    for (size_t i = workshop->shelf.count; i-- > 0;) {
        const struct shelved *entry = shelf_of(workshop)[i];
        if (entry->users > 0)
            continue;
        bytes += blob_of_file(entry->build.image).length;
        if (++count > SHELF_BUILDS || bytes > (uint64_t)SHELF_MIB << 20)
            throw_away(workshop, i);
    }
    pthread_mutex_unlock(&workshop->lock);
}
