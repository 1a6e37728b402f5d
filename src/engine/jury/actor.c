#include "engine/jury/actor.h"

#include "base/path.h"
#include "engine/jury/windows_formats.h"
#include "package/formats/builder.h"
#include "package/formats/configuration.h"
#include "package/formats/constants.h"
#include "pipeline/read/naming/layout.h"
#include "run/build/compile_error.h"

#include <fcntl.h>
#include <stdlib.h>

enum { SOURCE_LIMIT = 4000, CONSTANTS_BYTES = 4 << 20 };

static bool rule_out(struct actor *self, enum actor_state state, char *why)
{
    self->why = why;
    self->state = state;
    return false;
}

static bool with_constants(const struct docket *docket, struct blob *blob, struct error *error)
{
    json_t *constants = json_loads(docket->package->constants, 0, NULL);
    struct buffer text = {0};
    bool ok = blob_load(*blob, &text, error) && constants && constants_apply(constants, &text) &&
              store_add_bytes(docket->store, text.bytes, text.length, blob, error);
    buffer_free(&text);
    json_decref(constants);
    return ok || error_memory(error);
}

bool actor_file(struct actor *actor, const struct program_file *file, struct blob *blob,
                struct error *error)
{
    const struct docket *docket = actor->docket;
    struct fault fault;
    if (file->held) {
        *blob = *file->held;
        return true;
    }
    if (file->text)
        return store_add_bytes(docket->store, file->text, strlen(file->text), blob, error);
    if (file->path)
        return store_add(docket->store, stream_of_path(AT_FDCWD, file->path, NULL, error), blob,
                         error) ||
               error_locate(error, file->path);
    if (!oracle_check_file(docket->jury->job->task, file->member, &fault))
        return rule_out(actor, ACTOR_BROKEN,
                        text_printf(error, "%s: %s", file->name, fault.message));
    if (!docket_find(docket, file->member, blob))
        return false;
    return !docket->package->constants || blob->length > CONSTANTS_BYTES ||
           with_constants(docket, blob, error);
}

static const struct languages *languages_of(const struct actor *self)
{
    return &self->docket->jury->job->builder->languages;
}

static const char *head_of(const struct actor *self, const struct program_file *file,
                           char head[STREAM_HEAD_BYTES + 1], struct error *error)
{
    struct blob blob = {0};
    if (file->path) {
        struct stream *stream = stream_of_path(AT_FDCWD, file->path, NULL, error);
        ssize_t got = stream ? stream_read(stream, head, STREAM_HEAD_BYTES, error) : 0;
        head[got > 0 ? got : 0] = '\0';
        stream_close(stream);
        return head;
    }
    if (file->held)
        blob = *file->held;
    else
        docket_find(self->docket, file->member, &blob);
    return file->text ? file->text : blob_head(blob, head, STREAM_HEAD_BYTES + 1, error);
}

/* The language of most of its files, since a folder may also hold a script or a binary. */
static const struct language *detect(const struct actor *self, char head[STREAM_HEAD_BYTES + 1],
                                     struct error *error)
{
    const struct language *best = NULL;
    size_t most = 0;
    for (const struct program_file *file = self->program->files; file; file = file->next) {
        if (self->program->may_have_scripts && self->program->is_folder &&
            words_contain("build run ", file->name))
            return &language_scripts;
        const struct language *language = file->is_extra
                                              ? NULL
                                              : languages_detect(languages_of(self), file->name,
                                                                 head_of(self, file, head, error));
        if (!language || (language == best && best != &language_executable) ||
            (language == &language_executable && self->program->is_folder &&
             self->program->files->next))
            continue;
        size_t count = language->shebang != NULL;
        for (const struct program_file *other = self->program->files; other; other = other->next)
            count += !other->is_extra && language_takes(language, other->name);
        best = count > most ? language : best;
        most = count > most ? count : most;
    }
    return best;
}

void actor_identify(struct actor *actor, struct error *error)
{
    const struct program *program = actor->program;
    char head[STREAM_HEAD_BYTES + 1] = "", tool[NAME_MAX + 1];
    if (program->fault || program->unavailable) {
        rule_out(actor, program->fault ? ACTOR_BROKEN : ACTOR_LACKING,
                 text_printf(error, "%s", program->fault ? program->fault : program->unavailable));
        return;
    }
    actor->language =
        program->language ? languages_find(languages_of(actor), program->language) : NULL;
    actor->language = actor->language ? actor->language : detect(actor, head, error);
    if (!actor->language)
        rule_out(actor, ACTOR_LACKING,
                 text_printf(error, "its language is not in the table; see --languages"));
    else if (actor->language == &language_executable && !program->is_users && *head != '#')
        rule_out(
            actor, ACTOR_LACKING,
            text_printf(error,
                        "it is a binary, and a package's programs are built from their sources"));
    else if (actor->language == &language_executable && !program->is_users &&
             !interpreter_is_present(
                 head, program_builder_sandbox(actor->docket->jury->job->builder), tool))
        rule_out(actor, ACTOR_LACKING, text_printf(error, "its interpreter, %s, is missing", tool));
}

static const struct language_rule *find_rule(const struct actor *self, const char *language)
{
    static const struct language_rule none;
    const struct language_rules *language_rules = self->docket->package->language_rules;
    const struct language_rule *rule = language_rules && self->program->role == PROGRAM_SOLUTION
                                           ? language_rules->languages
                                           : NULL;
    while (rule && strcmp(rule->language, language) != 0)
        rule = rule->next;
    return rule ? rule : &none;
}

const struct language_rule *actor_rule(const struct actor *actor)
{
    return find_rule(actor, actor->language->id);
}

bool actor_add_source(struct actor *actor, const char *name, struct blob blob, bool is_extra,
                      struct error *error)
{
    struct sources *sources = &actor->sources;
    struct source_file *same = sources_find(sources, name);
    if (same)
        *same = (struct source_file){same->name, blob, is_extra && same->is_extra};
    if (same || sources->files.count == SOURCE_LIMIT)
        return true;
    struct source_file file = {arena_copy(&sources->names, name), blob, is_extra};
    return (file.name && vector_add(&sources->files, &file, sizeof file)) || error_memory(error);
}

static bool wrap(struct actor *self, struct blob *code, struct error *error)
{
    const struct language_rule *rule = actor_rule(self);
    struct blob own = *code;
    if (!rule->prepended && !rule->appended)
        return true;
    struct sink out = store_begin(self->docket->store, code);
    bool ok =
        (!rule->prepended ||
         (sink_put(out, rule->prepended, error) && sink_put(out, "\n", error))) &&
        stream_pour(blob_open(own, error), out, error) &&
        (!rule->appended || (sink_put(out, "\n", error) && sink_put(out, rule->appended, error)));
    store_end(self->docket->store, code);
    return ok;
}

/* Returns how many bytes of code that is.  A first file that is not named like a source, such as
 * code from the configuration, is given such a name. */
static uint64_t add_own_files(struct actor *self, struct error *error)
{
    bool has_source = false;
    uint64_t bytes = 0;
    for (const struct program_file *file = self->program->files; file; file = file->next)
        has_source |= !file->is_extra && language_takes(self->language, file->name);
    for (const struct program_file *file = self->program->files; file; file = file->next) {
        char name[NAME_BYTES];
        struct blob blob;
        if (!actor_file(self, file, &blob, error))
            break;
        snprintf(name, sizeof name, "%s", file->name);
        if (!has_source && file == self->program->files)
            language_name_file(self->language, file->name, name, NAME_LIMIT);
        bool is_source = !file->is_extra && language_takes(self->language, name);
        bytes += is_source ? blob.length : 0;
        if (is_source && self->code.length == 0) {
            self->code = blob;
            wrap(self, &blob, error);
        }
        self->sources.needs_own_files |=
            self->program->needs_own_files &&
            (self->language == &language_scripts || (!is_source && !is_header(name)));
        actor_add_source(self, name, blob, file->is_extra, error);
    }
    return bytes;
}

static void add_included_files(struct actor *self, struct error *error)
{
    const struct program_file *file =
        actor_rule(self)->files ? actor_rule(self)->files : find_rule(self, "default")->files;
    for (struct blob blob; file && actor_file(self, file, &blob, error); file = file->next) {
        bool is_script = self->language == &language_executable;
        self->sources.needs_own_files |=
            is_script || (!language_takes(self->language, file->name) && !is_header(file->name));
        actor_add_source(self, file->name, blob, file->is_extra || is_script, error);
    }
}

/* An executable has no language, so the package's rules for languages pass it by.  Nor are the
 * jury's own solutions turned away. */
static bool is_admitted(struct actor *self, uint64_t bytes, struct error *error)
{
    const struct language_rules *language_rules = self->docket->package->language_rules;
    if (!language_rules || self->program->role != PROGRAM_SOLUTION ||
        self->language == &language_executable)
        return true;
    self->sources.compile_seconds = language_rules->compiling.seconds;
    self->sources.compile_mib = language_rules->compiling.mib;
    if (language_rules->only && !words_contain(language_rules->only, self->language->id))
        return rule_out(self, self->is_submission ? ACTOR_BROKEN : ACTOR_LACKING,
                        text_printf(error, "the package does not take %s", self->language->title));
    return !self->is_submission || language_rules->code_kib == 0 ||
           (double)bytes <= 1024 * language_rules->code_kib ||
           rule_out(self, ACTOR_BROKEN,
                    text_printf(error, "it is longer than the package's limit of %g KiB",
                                language_rules->code_kib));
}

/* A judge on Linux would fail a solution for %I64d, and so must luckypipe.  An answer, though, is
 * to be what the solution's author meant. */
static bool is_built_as_on_windows(const struct actor *self)
{
    const struct package_format *format = self->docket->package->format;
    if (!language_is_like_c(self->language))
        return false;
    return (format && format->comes_from_windows) ||
           (!self->is_submission && charge_writes_answers(&self->docket->jury->charge));
}

static void replace_windows_formats(struct actor *self, struct error *error)
{
    for (size_t i = 0; i < self->sources.files.count && !error_is_set(error); i++) {
        struct source_file *file = source_at(&self->sources, i);
        if (is_header(file->name) || language_takes(self->language, file->name))
            windows_formats_replace(self->docket->store, &file->blob, error);
    }
}

void actor_gather(struct actor *actor, struct error *error)
{
    const struct program *program = actor->program;
    const char *flags[] = {program->flags, actor_rule(actor)->flags};
    actor->sources = (struct sources){
        .language = actor->language, .entry = program->entry, .may_be_old = !actor->is_submission};
    actor->is_gathered = true;
    for (size_t i = 0; i < 2; i++)
        if (flags[i] && !words_split(flags[i], &actor->sources.flags))
            error_memory(error);
    uint64_t bytes = add_own_files(actor, error);
    if (actor->why || error_is_set(error) || !is_admitted(actor, bytes, error))
        return;
    add_included_files(actor, error);
    if (!actor->why && !error_is_set(error) && language_is_like_c(actor->language))
        actor_add_headers(actor, error);
    if (!actor->docket->jury->charge.gathers && is_built_as_on_windows(actor))
        replace_windows_formats(actor, error);
}

/* A missing compiler or testlib.h means "not run", not a compile error. */
static enum actor_state take_build(struct actor *self, enum build_state state, struct error *error)
{
    const char *name = self->program->name;
    if (state == BUILD_TOOL_MISSING) {
        self->why = text_printf(
            error, "%s",
            program_builder_missing_tool(self->docket->jury->job->builder, self->language, error));
        return ACTOR_LACKING;
    }
    if (state != BUILD_DONE || !self->build->compile_error)
        return state == BUILD_DONE ? ACTOR_READY : ACTOR_NEW;
    if (self->lacks_testlib && !self->is_submission &&
        strstr(self->build->compile_error, TESTLIB_NAME ": No such file")) {
        self->why = text_printf(error, "it needs " TESTLIB_NAME
                                       ", which its judge would supply; see --include-dir");
        return ACTOR_LACKING;
    }
    char folder[NAME_BYTES + 1];
    const struct program_file *first = self->program->files;
    size_t own = self->program->is_folder || !first   ? 0
                 : path_has_suffix(name, first->name) ? strlen(first->name)
                                                      : strlen(path_base(name));
    snprintf(folder, sizeof folder, "%.*s%s", (int)(strlen(name) - own), name,
             own == 0 && !path_has_suffix(name, "/") ? "/" : "");
    self->why = compile_error_show(self->build->compile_error, folder, strlen(folder), error);
    return ACTOR_BROKEN;
}

enum readiness actor_build(struct actor *actor, struct error *error)
{
    enum actor_state state = ACTOR_NEW;
    if (atomic_compare_exchange_strong(&actor->state, &state, ACTOR_BUILDING)) {
        if (!actor->is_gathered)
            actor_gather(actor, error);
        state = actor->why || error_is_set(error)
                    ? actor->state
                    : take_build(actor,
                                 program_builder_build(actor->docket->jury->job->builder,
                                                       &actor->sources, &actor->build, error),
                                 error);
        if (state != ACTOR_NEW) {
            sources_free(&actor->sources);
            docket_count_step(actor->docket);
        }
        actor->state = state;
    }
    return state == ACTOR_READY                            ? CHORE_READY
           : state == ACTOR_NEW || state == ACTOR_BUILDING ? CHORE_BUSY
                                                           : CHORE_SKIPPED;
}
