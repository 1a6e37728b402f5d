#include "run/cache_entries.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "run/sandbox/exit_info.h"

struct build_note {
    struct entry_point entry;
    char compile_error[4096];
};

bool cache_load_build(struct build *build, const struct sources *sources, struct error *error)
{
    struct blob parts[CACHE_PARTS];
    struct build_note note;
    int entry = build->cache ? cache_find(build->cache, &build->key, parts) : -1;
    build->is_cached = entry >= 0 && cache_read_note(parts[0], &note, sizeof note);
    if (build->is_cached) {
        note.compile_error[sizeof note.compile_error - 1] = note.entry.file[NAME_BYTES - 1] =
            note.entry.class[NAME_BYTES - 1] = '\0';
        build->entry = note.entry;
        build->needs_own_files = sources->needs_own_files;
        if (!*note.compile_error)
            build->image = stream_to_temporary(blob_open(parts[1]), error);
        else
            build->compile_error = xstrdup(note.compile_error);
    }
    file_close(&entry);
    return build->is_cached;
}

/* Without a compiler, there is nothing to save. */
void cache_store_build(const struct build *build)
{
    struct build_note note = {build->entry, ""};
    const char *compile_error = build->compile_error ? build->compile_error : "";
    if (!build->cache || build->is_cached || !build->is_repeatable ||
        strlen(compile_error) >= sizeof note.compile_error ||
        (build->image < 0 && !*compile_error) || build->toolchain->commands[TO_COMPILE].count == 0)
        return;
    stpcpy(note.compile_error, compile_error);
    cache_keep(build->cache, &build->key, &note, sizeof note,
               (const struct blob[CACHE_PARTS - 1]){blob_of_file(build->image)});
}

/* It has no padding, and does not move with struct exit_info. */
struct run_note {
    struct {
        int64_t cause, number;
        double seconds, idle_seconds;
        uint64_t kib;
        char last_error_line[200];
    } exit_infos[2];
    uint64_t interactor_was_first;
};

_Static_assert(sizeof((struct exit_info){0}).last_error_line == 200 && CAUSE_STOPPED == 8,
               "the cache's version holds");

enum { PARTS_PER_RUN = 3 };

static bool add_side(struct sha256 *key, const struct build *build, const struct request *request,
                     struct error *error)
{
    const struct bounds *bounds = &request->bounds;
    size_t words = request->arguments ? request->arguments->count : 0;
    const double numbers[] = {bounds->seconds,
                              bounds->idle_seconds,
                              (double)bounds->kib,
                              (double)bounds->output_bytes,
                              (double)bounds->folder_bytes,
                              (double)words,
                              (double)request->given_count,
                              request->errors,
                              request->is_unbuffered};
    sha256_add(key, &build->key, sizeof build->key);
    sha256_add(key, numbers, sizeof numbers);
    sha256_add_text(key, request->wanted ? request->wanted : "");
    if (request->binary_name)
        sha256_add_text(key, request->binary_name);
    if (request->passes_end_of_file)
        sha256_add_text(key, "passes the end of file");
    for (size_t i = 0; i < words; i++)
        sha256_add_text(key, request->arguments->items[i]);
    bool ok = cache_add_to_key(build->cache, key, request->input, error);
    for (size_t i = 0; ok && i < request->given_count; i++) {
        sha256_add_text(key, request->given[i].name);
        ok = cache_add_to_key(build->cache, key, request->given[i].blob, error);
    }
    return ok;
}

/* A solution that its interactor has stopped did not end by its own doing. */
static bool is_repeatable(const struct run_group *group)
{
    bool ok = true;
    for (size_t i = 0; i < group->count; i++) {
        const struct request *request = group->sides[i].request;
        struct exit_info exit_info = group->sides[i].run->exit_info;
        struct bounds bounds = request->bounds;
        bounds.seconds = request->judged_seconds > 0 ? request->judged_seconds : bounds.seconds;
        exit_info.cause = i == 0 && exit_info.cause == CAUSE_STOPPED && group->interactor_was_first
                              ? CAUSE_EXIT
                              : exit_info.cause;
        ok &= exit_is_repeatable(&exit_info, &bounds);
    }
    return ok;
}

bool cache_load_runs(struct run_group *group, struct error *error)
{
    struct cache *cache = group->sides[0].build->cache;
    if (!cache)
        return false;
    struct sha256 key;
    sha256_start(&key);
    sha256_add(&key, (const int64_t[]){(int64_t)group->count, group->continues_on_status},
               2 * sizeof(int64_t));
    for (size_t i = 0; i < group->count; i++)
        if (!add_side(&key, group->sides[i].build, group->sides[i].request, error))
            return false;
    group->key = sha256_finish(&key);

    struct blob parts[CACHE_PARTS];
    struct run_note note;
    int entry = cache_find(cache, &group->key, parts);
    bool is_found = entry >= 0 && cache_read_note(parts[0], &note, sizeof note);
    group->interactor_was_first = is_found && note.interactor_was_first;
    for (size_t i = 0; is_found && i < group->count; i++) {
        struct exit_info *exit_info = &group->sides[i].run->exit_info;
        *exit_info = (struct exit_info){.cause = (enum cause)note.exit_infos[i].cause,
                                        .number = (int)note.exit_infos[i].number,
                                        .seconds = note.exit_infos[i].seconds,
                                        .idle_seconds = note.exit_infos[i].idle_seconds,
                                        .kib = note.exit_infos[i].kib};
        memcpy(exit_info->last_error_line, note.exit_infos[i].last_error_line,
               sizeof exit_info->last_error_line - 1);
    }
    /* It may have been kept by a command that held it to no limit. */
    if (!is_found || !is_repeatable(group)) {
        file_close(&entry);
        return false;
    }
    for (size_t i = 0; i < group->count; i++) {
        struct run *run = group->sides[i].run;
        run->output = parts[1 + i * PARTS_PER_RUN];
        run->errors = parts[2 + i * PARTS_PER_RUN];
        run->product = parts[3 + i * PARTS_PER_RUN];
    }
    group->sides[0].run->files[ORDER_OUTPUT] = entry;
    return true;
}

void cache_store_runs(const struct run_group *group)
{
    struct cache *cache = group->sides[0].build->cache;
    if (!cache || !is_repeatable(group))
        return;
    struct run_note note = {.interactor_was_first = group->interactor_was_first};
    struct blob parts[CACHE_PARTS - 1] = {0};
    for (size_t i = 0; i < group->count; i++) {
        const struct run *run = group->sides[i].run;
        note.exit_infos[i].cause = run->exit_info.cause;
        note.exit_infos[i].number = run->exit_info.number;
        note.exit_infos[i].seconds = run->exit_info.seconds;
        note.exit_infos[i].idle_seconds = run->exit_info.idle_seconds;
        note.exit_infos[i].kib = run->exit_info.kib;
        memcpy(note.exit_infos[i].last_error_line, run->exit_info.last_error_line,
               sizeof run->exit_info.last_error_line);
        parts[i * PARTS_PER_RUN] = run->output;
        parts[1 + i * PARTS_PER_RUN] = run->errors;
        parts[2 + i * PARTS_PER_RUN] = run->product;
    }
    cache_keep(cache, &group->key, &note, sizeof note, parts);
}
