/* Collects each package's programs as they would be built, for a command that moves them. */
#include "base/path.h"
#include "engine/jury/actor.h"
#include "engine/jury/jury.h"

#include <stdlib.h>

enum { SEARCHED_BYTES = 4 << 20 };

static bool mentions(const char *text, const char *const *words)
{
    while (*words && !strstr(text, *words))
        words++;
    return *words != NULL;
}

/* A program that never spells any way to give points, or to reach its second argument, does
 * neither. */
static void survey(struct kit *kit, struct kit_file *file, struct blob blob, struct error *error)
{
    struct buffer text = {0};
    if (strcmp(path_base(file->name), TESTLIB_NAME) == 0 || blob.length > SEARCHED_BYTES ||
        !blob_load(blob, &text, error)) {
        kit->may_give_points |= blob.length > SEARCHED_BYTES;
        kit->may_write_output |= blob.length > SEARCHED_BYTES;
        buffer_free(&text);
        return;
    }
    bool uses_testlib = strstr(text.bytes, TESTLIB_NAME) != NULL;
    file->is_script = strncmp(text.bytes, "#!", 2) == 0;
    kit->uses_testlib |= uses_testlib;
    kit->may_give_points |=
        mentions(text.bytes, (const char *const[]){"quitp", "_pc", "_points", "\"points", "'points",
                                                   "echo points", "partial", "score.txt",
                                                   "score_multiplier", "CheckerResult(", NULL});
    kit->may_write_output |= mentions(
        text.bytes, (const char *const[]){"tout", "[2]", "$2", "${2", "Str(2", "argv[1:", NULL});
    buffer_free(&text);
}

static void *take(struct docket *docket, size_t size, struct error *error)
{
    void *bytes = arena_take(&docket->minutes->texts, size);
    if (!bytes)
        error_memory(error);
    return bytes;
}

static void pack(struct actor *actor, struct kit *kit, struct error *error)
{
    struct docket *docket = actor->docket;
    const struct sources *sources = &actor->sources;
    struct strings compiled = {0};
    struct entry_point entry = {0};
    kit->files = take(docket, (sources->files.count + 1) * sizeof *kit->files, error);
    bool ok = kit->files &&
              sources_pack(sources, sink_of_count(&(uint64_t){0}), &compiled, &entry, error);
    for (; ok && kit->count < sources->files.count; kit->count++) {
        const struct source_file *source = source_at(sources, kit->count);
        struct kit_file *file = &kit->files[kit->count];
        struct spooling spooling = {.spool = &docket->jury->job->spool};
        file->is_compiled = !source->is_extra && language_takes(sources->language, source->name);
        file->name =
            docket_note(docket, error, "%s",
                        file->is_compiled ? compiled.items[kit->compiled++] : source->name);
        ok = stream_pour(blob_open(source->blob, error), spool_sink(&spooling), error);
        file->text = spooling.text;
        kit->main = strcmp(file->name, entry.file) == 0 ? file : kit->main;
        survey(kit, file, source->blob, error);
    }
    kit->main_class = docket_note(docket, error, "%s", entry.class);
    kit->unavailable = kit->main ? NULL : "it has no source";
    strings_free(&compiled);
}

/* One in an unknown language is still moved, as far as that takes no knowledge of it. */
static void make_kit(struct actor *actor, struct kit *kit, struct error *error)
{
    const struct program *program = actor->program;
    actor_identify(actor, error);
    *kit = (struct kit){.program = program, .language = actor->language};
    if (!actor->language && !program->fault && !program->unavailable) {
        free(actor->why);
        actor->why = NULL;
        actor->language = &language_executable;
    }
    if (!actor->why && !error_is_set(error))
        actor_gather(actor, error);
    kit->lacks_testlib = actor->lacks_testlib;
    if (actor->why)
        kit->unavailable = docket_note(actor->docket, error, "%s", actor->why);
    else if (!error_is_set(error))
        pack(actor, kit, error);
}

bool jury_gather(struct jury *jury, struct job *job)
{
    struct error *error = job->error;
    struct supply supply = {0};
    *jury = (struct jury){.job = job,
                          .charge.gathers = true,
                          .minutes = calloc(job->dataset->packages.count, sizeof *jury->minutes)};
    bool ok = jury->minutes ? supply_plan(&supply, jury, error) : error_memory(error);
    for (size_t package; ok && (package = supply_next(&supply, error)) != SIZE_MAX;) {
        struct docket *docket = docket_open(jury, &supply, package, error);
        if (!docket)
            break;
        struct kits *kits = &docket->minutes->kits;
        kits->items = take(docket, (docket->actor_count + 1) * sizeof *kits->items, error);
        FOR_ACTORS (actor, docket)
            if (kits->items && !error_is_set(error))
                make_kit(actor, &kits->items[kits->count++], error);
        docket_free(docket);
    }
    supply_free(&supply);
    return !error_is_set(error);
}
