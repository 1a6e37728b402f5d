#include "convert/programs.h"

#include "base/path.h"
#include "convert/program_text.h"
#include "engine/programs.h"

#include <string.h>

static struct package_files files_of(struct conversion *conversion, const struct package *package)
{
    struct job *job = conversion->job;
    return (struct package_files){.package = package,
                                  .fetcher = &job->fetcher,
                                  .group = FETCH_KEPT,
                                  .testlib = conversion->testlib,
                                  .include_folders = &job->settings->include_folders,
                                  .check = programs_plan(job, 0).file_check};
}

/* Returns a list of pointers to the programs that can move.  A generator is replaced by its tests.
 */
static struct vector list_programs(const struct package *package)
{
    struct vector programs = {0};
    for (const struct program *program = package->programs; program; program = program->next)
        if (program->role != PROGRAM_GENERATOR && program->role != PROGRAM_GRADER &&
            program->role != PROGRAM_ANSWER_VALIDATOR && !program->only_makes_answers)
            vector_add(&programs, &program, sizeof(struct program *));
    return programs;
}

void draft_programs_want(struct conversion *conversion, const struct package *package)
{
    struct package_files files = files_of(conversion, package);
    struct vector programs = list_programs(package);
    package_files_want_programs(&files, programs.items, programs.count);
    vector_free(&programs);
}

/* Copies the list of `sources`, under the names that their language needs. */
static void add_files(struct draft *draft, struct draft_program *program,
                      const struct sources *sources, struct error *error)
{
    struct strings compiled = {0};
    struct entry_point entry = {0};
    bool ok = sources_pack(sources, sink_of_count(&(uint64_t){0}), &compiled, &entry, error);
    program->files = arena_take(&draft->texts, sources->files.count * sizeof *program->files);
    for (size_t compiled_count = 0; ok && program->count < sources->files.count; program->count++) {
        struct source_file *file = &program->files[program->count];
        *file = *source_at(sources, program->count);
        file->is_extra |= !language_takes(sources->language, file->name);
        file->name = arena_copy(&draft->texts,
                                file->is_extra ? file->name : compiled.items[compiled_count++]);
        if (strcmp(file->name, entry.file) == 0)
            program->main = file;
        program_text_search(program, file, error);
    }
    program->main_class = arena_copy(&draft->texts, entry.class);
    if (!program->main)
        program->unavailable = "it has no source";
    strings_free(&compiled);
}

static void add_program(struct conversion *conversion, struct draft *draft,
                        const struct program *declared)
{
    struct job *job = conversion->job;
    struct package_files files = files_of(conversion, draft->package);
    struct resolved_program resolved = {.program = declared};
    resolve_language(&resolved, &files, job->builder, job->error);
    struct draft_program *program = &draft->programs[draft->program_count++];
    *program = (struct draft_program){.program = declared, .language = resolved.language};

    /* A program in an unknown language can still move, where that needs no knowledge of it. */
    if (!resolved.language && !declared->fault && !declared->unavailable) {
        resolved_program_free(&resolved);
        resolved.language = &language_executable;
    }
    if (!resolved.problem && !error_is_set(job->error))
        resolve_sources(&resolved, &files, job->error);
    program->lacks_testlib = resolved.lacks_testlib;
    if (resolved.problem)
        program->unavailable = arena_copy(&draft->texts, resolved.problem);
    else if (!error_is_set(job->error))
        add_files(draft, program, &resolved.sources, job->error);
    resolved_program_free(&resolved);
}

void draft_programs_add(struct conversion *conversion, struct draft *draft)
{
    struct vector programs = list_programs(draft->package);
    draft->programs = arena_take(&draft->texts, programs.count * sizeof *draft->programs);
    for (size_t i = 0; i < programs.count && !error_is_set(conversion->job->error); i++)
        add_program(conversion, draft, ((const struct program *const *)programs.items)[i]);
    vector_free(&programs);
}
