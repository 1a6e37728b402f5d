#include "run/cache_entries.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "run/sandbox/exit_info.h"

struct build_note {
    struct entry_point entry;
    char complaint[4096];
};

bool recall_build(struct build *build, const struct sources *sources, struct error *error)
{
    struct blob parts[CACHE_PARTS];
    struct build_note note;
    int entry = build->cache ? cache_find(build->cache, &build->key, parts) : -1;
    build->is_recalled = entry >= 0 && cache_read_note(parts[0], &note, sizeof note);
    if (build->is_recalled) {
        note.complaint[sizeof note.complaint - 1] = note.entry.file[NAME_BYTES - 1] =
            note.entry.class[NAME_BYTES - 1] = '\0';
        build->entry = note.entry;
        build->needs_own_files = sources->needs_own_files;
        if (!*note.complaint)
            build->image = stream_to_temporary(blob_open(parts[1], error), error);
        else if (!(build->complaint = strdup(note.complaint)))
            error_memory(error);
    }
    file_close(&entry);
    return build->is_recalled;
}

/* Without a compiler, there is nothing to save. */
void remember_build(const struct build *build)
{
    struct build_note note = {build->entry, ""};
    const char *complaint = build->complaint ? build->complaint : "";
    if (!build->cache || build->is_recalled || !build->is_repeatable ||
        strlen(complaint) >= sizeof note.complaint || (build->image < 0 && !*complaint) ||
        build->toolchain->commands[TO_COMPILE].count == 0)
        return;
    stpcpy(note.complaint, complaint);
    cache_keep(build->cache, &build->key, &note, sizeof note,
               (const struct blob[CACHE_PARTS - 1]){blob_of_file(build->image)});
}

/* It has no padding, and does not move with struct ending. */
struct run_note {
    struct {
        int64_t cause, number;
        double seconds, idle_seconds;
        uint64_t kib;
        char last_words[200];
    } endings[2];
    uint64_t interactor_was_first;
};

_Static_assert(sizeof((struct ending){0}).last_words == 200 && CAUSE_STOPPED == 8,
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
    for (size_t i = 0; i < words; i++)
        sha256_add_text(key, request->arguments->items[i]);
    bool ok = cache_add_to_key(build->cache, key, request->input, error);
    for (size_t i = 0; ok && i < request->given_count; i++) {
        sha256_add_text(key, request->given[i].name);
        ok = cache_add_to_key(build->cache, key, request->given[i].blob, error);
    }
    return ok;
}

/* A solution that its interactor has stopped ended for no cause of its own. */
static bool is_repeatable(const struct session *session)
{
    bool ok = true;
    for (size_t i = 0; i < session->count; i++) {
        const struct request *request = session->sides[i].request;
        struct ending ending = session->sides[i].run->ending;
        struct bounds bounds = request->bounds;
        bounds.seconds = request->judged_seconds > 0 ? request->judged_seconds : bounds.seconds;
        ending.cause = i == 0 && ending.cause == CAUSE_STOPPED && session->interactor_was_first
                           ? CAUSE_EXIT
                           : ending.cause;
        ok &= ending_is_repeatable(&ending, &bounds);
    }
    return ok;
}

bool recall_runs(struct session *session, struct error *error)
{
    struct cache *cache = session->sides[0].build->cache;
    if (!cache)
        return false;
    struct sha256 key;
    sha256_start(&key);
    sha256_add(&key, (const int64_t[]){(int64_t)session->count, session->goes_on_at},
               2 * sizeof(int64_t));
    for (size_t i = 0; i < session->count; i++)
        if (!add_side(&key, session->sides[i].build, session->sides[i].request, error))
            return false;
    session->key = sha256_finish(&key);

    struct blob parts[CACHE_PARTS];
    struct run_note note;
    int entry = cache_find(cache, &session->key, parts);
    bool is_found = entry >= 0 && cache_read_note(parts[0], &note, sizeof note);
    session->interactor_was_first = is_found && note.interactor_was_first;
    for (size_t i = 0; is_found && i < session->count; i++) {
        struct ending *ending = &session->sides[i].run->ending;
        *ending = (struct ending){.cause = (enum cause)note.endings[i].cause,
                                  .number = (int)note.endings[i].number,
                                  .seconds = note.endings[i].seconds,
                                  .idle_seconds = note.endings[i].idle_seconds,
                                  .kib = note.endings[i].kib};
        memcpy(ending->last_words, note.endings[i].last_words, sizeof ending->last_words - 1);
    }
    /* It may have been kept by a command that held it to no limit. */
    if (!is_found || !is_repeatable(session)) {
        file_close(&entry);
        return false;
    }
    for (size_t i = 0; i < session->count; i++) {
        struct run *run = session->sides[i].run;
        run->output = parts[1 + i * PARTS_PER_RUN];
        run->errors = parts[2 + i * PARTS_PER_RUN];
        run->product = parts[3 + i * PARTS_PER_RUN];
    }
    session->sides[0].run->files[ORDER_OUTPUT] = entry;
    return true;
}

void remember_runs(const struct session *session)
{
    struct cache *cache = session->sides[0].build->cache;
    if (!cache || !is_repeatable(session))
        return;
    struct run_note note = {.interactor_was_first = session->interactor_was_first};
    struct blob parts[CACHE_PARTS - 1] = {{0}};
    for (size_t i = 0; i < session->count; i++) {
        const struct run *run = session->sides[i].run;
        note.endings[i].cause = run->ending.cause;
        note.endings[i].number = run->ending.number;
        note.endings[i].seconds = run->ending.seconds;
        note.endings[i].idle_seconds = run->ending.idle_seconds;
        note.endings[i].kib = run->ending.kib;
        memcpy(note.endings[i].last_words, run->ending.last_words, sizeof run->ending.last_words);
        parts[i * PARTS_PER_RUN] = run->output;
        parts[1 + i * PARTS_PER_RUN] = run->errors;
        parts[2 + i * PARTS_PER_RUN] = run->product;
    }
    cache_keep(cache, &session->key, &note, sizeof note, parts);
}
