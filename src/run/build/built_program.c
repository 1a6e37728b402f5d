#include "run/build/built_program.h"

#include "base/path.h"
#include "base/words.h"
#include "package/formats/builder.h"
#include "pipeline/read/naming/layout.h"
#include "run/build/compile_error.h"
#include "run/build/windows_formats.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static enum program_state state_of_problem(const struct resolved_program *resolved)
{
    return resolved->is_at_fault ? PROGRAM_BROKEN : PROGRAM_UNAVAILABLE;
}

void built_program_start(struct built_program *self, const struct package_files *files,
                         const struct program_builder *builder, struct error *error)
{
    resolve_language(&self->resolved, files, builder, error);
    if (self->resolved.problem)
        self->state = state_of_problem(&self->resolved);
}

/* A judge on Linux would fail a solution that prints with %I64d, and so must luckypipe.  But an
 * answer that is written must be what the solution's author meant. */
static bool is_built_as_on_windows(const struct built_program *self, const struct package *package)
{
    return language_is_like_c(self->resolved.language) &&
           ((package->format && package->format->comes_from_windows) || self->makes_answers);
}

/* Compiling is most of the time that checking a small package takes, and a validator's speed
 * affects no verdict.  With one source file, the compiler may also drop the unused parts of
 * testlib.h before it optimizes them.  The package's own flags come later, and so override these.
 */
static void prefer_quick_compilation(struct sources *sources)
{
    size_t compiled = 0;
    for (size_t i = 0; i < sources->files.count; i++) {
        const struct source_file *file = source_at(sources, i);
        compiled += !file->is_extra && language_takes(sources->language, file->name);
    }
    if (compiled != 1 || sources->language->is_users || strcmp(sources->language->id, "cpp") != 0)
        return;
    struct strings flags = {0};
    words_split("-O1 -fwhole-program", &flags);
    strings_add_all(&flags, &sources->flags);
    strings_free(&sources->flags);
    sources->flags = flags;
}

bool built_program_load(struct built_program *self, const struct package_files *files,
                        struct error *error)
{
    struct resolved_program *resolved = &self->resolved;
    if (!resolved->problem && !resolved->has_sources) {
        resolve_sources(resolved, files, error);
        resolved->sources.counts = self->counts;
        /* A trap needs no library of the sanitizer's. */
        if (self->traps_undefined)
            words_split("-O1 -fsanitize=undefined,float-cast-overflow -fno-sanitize=vptr "
                        "-fsanitize-undefined-trap-on-error -D_GLIBCXX_ASSERTIONS",
                        &resolved->sources.flags);
        if (!resolved->problem && resolved->program->role == PROGRAM_VALIDATOR)
            prefer_quick_compilation(&resolved->sources);
        for (size_t i = 0;
             is_built_as_on_windows(self, files->package) && i < resolved->sources.files.count;
             i++) {
            struct source_file *file = source_at(&resolved->sources, i);
            if (is_header(file->name) || language_takes(resolved->language, file->name))
                windows_formats_replace(package_files_store(files), &file->blob, error);
        }
        if (resolved->problem)
            self->state = state_of_problem(resolved);
    }
    return !resolved->problem && !error_is_set(error);
}

/* Returns the compiler's message, with the sources named as the user knows them. */
static char *show_compile_error(const struct program *program, const char *compile_error)
{
    const char *name = program->name;
    const struct program_file *first = program->files;
    size_t file_length = 0;
    if (!program->is_folder && first)
        file_length = strlen(path_has_suffix(name, first->name) ? first->name : path_base(name));
    bool needs_slash = file_length == 0 && !path_has_suffix(name, "/");
    char folder[NAME_BYTES + 1];
    snprintf(folder, sizeof folder, "%.*s%s", (int)(strlen(name) - file_length), name,
             needs_slash ? "/" : "");
    return compile_error_show(compile_error, folder, strlen(folder));
}

/* Whether the program is a solution in Python that its judge runs with PyPy.  The user may have
 * chosen an interpreter instead. */
static bool wants_pypy(const struct resolved_program *resolved, const struct package *package)
{
    const struct language *language = resolved->language;
    return package->format && package->format->runs_pypy &&
           resolved->program->role == PROGRAM_SOLUTION && strcmp(language->id, "python3") == 0 &&
           !language->is_users && !getenv(language->variable);
}

/* Leaves `lacks_pypy` set if PyPy is missing, or is too old for the program. */
static enum build_state compile_with_pypy(struct built_program *self,
                                          struct program_builder *builder, struct error *error)
{
    struct sources sources = self->resolved.sources;
    sources.language = languages_find(&builder->languages, "pypy3");
    enum build_state state = program_builder_build(builder, &sources, &self->build, error);
    self->lacks_pypy =
        state == BUILD_TOOL_MISSING || (state == BUILD_DONE && self->build->compile_error);
    if (!self->lacks_pypy)
        return state;
    built_program_release(self, builder);
    return BUILD_TOOL_MISSING;
}

/* If the build has failed on a source that may be a draft, takes that out of the sources and
 * returns true. */
static bool leave_out_draft(struct built_program *self, struct program_builder *builder)
{
    enum { MOST_DRAFTS = 8 };
    struct sources *sources = &self->resolved.sources;
    const char *compile_error = self->build->compile_error;
    if (!compile_error || self->drafts.count == MOST_DRAFTS)
        return false;
    for (size_t i = 0; i < sources->files.count; i++) {
        struct source_file *file = source_at(sources, i);
        if (file->is_extra || !file->may_be_draft ||
            !compile_error_blames(compile_error, file->name))
            continue;
        file->is_extra = true;
        strings_add(&self->drafts, file->name);
        if (!self->first_error)
            self->first_error = xstrdup(compile_error);
        built_program_release(self, builder);
        return true;
    }
    return false;
}

/* A missing compiler or testlib.h means "not run", not a compile error. */
static enum program_state compile(struct built_program *self, const struct package *package,
                                  struct program_builder *builder, struct error *error)
{
    struct resolved_program *resolved = &self->resolved;
    enum build_state state = BUILD_FAILED;
    bool tries_pypy = wants_pypy(resolved, package);
    if (tries_pypy)
        state = compile_with_pypy(self, builder, error);
    if (!tries_pypy || self->lacks_pypy)
        state = program_builder_build(builder, &resolved->sources, &self->build, error);
    while (state == BUILD_DONE && self->build && leave_out_draft(self, builder))
        state = program_builder_build(builder, &resolved->sources, &self->build, error);
    if (state == BUILD_TOOL_MISSING) {
        resolved->problem =
            xstrdup(program_builder_missing_tool(builder, resolved->language, error));
        return PROGRAM_UNAVAILABLE;
    }
    if (state != BUILD_DONE || !self->build)
        return PROGRAM_NOT_BUILT;
    const char *compile_error = self->build->compile_error;
    if (!compile_error)
        return PROGRAM_READY;
    if (resolved->lacks_testlib && strstr(compile_error, TESTLIB_NAME ": No such file")) {
        resolved->problem =
            xstrdup("it needs " TESTLIB_NAME ", which its judge would supply; see --include-dir");
        return PROGRAM_UNAVAILABLE;
    }
    resolved->problem = show_compile_error(resolved->program,
                                           self->first_error ? self->first_error : compile_error);
    return PROGRAM_BROKEN;
}

enum program_state built_program_build(struct built_program *self,
                                       const struct package_files *files,
                                       struct program_builder *builder, struct error *error)
{
    enum program_state state = PROGRAM_NOT_BUILT;
    if (!atomic_compare_exchange_strong(&self->state, &state, PROGRAM_BUILDING))
        return state;
    if (built_program_load(self, files, error))
        state = compile(self, files->package, builder, error);
    else if (self->resolved.problem)
        state = state_of_problem(&self->resolved);
    if (state != PROGRAM_NOT_BUILT)
        sources_free(&self->resolved.sources);
    self->state = state;
    return state;
}

void built_program_free(struct built_program *self)
{
    resolved_program_free(&self->resolved);
    strings_free(&self->drafts);
    free(self->first_error);
    self->first_error = NULL;
}

void built_program_release(struct built_program *self, struct program_builder *builder)
{
    program_builder_release(builder, self->build);
    self->build = NULL;
}
