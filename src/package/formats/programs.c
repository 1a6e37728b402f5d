#include "package/formats/programs.h"

#include "base/path.h"

/* Of one program, or of those that a package adds to solutions. */
enum { FILE_LIMIT = 2000 };

enum { ARGUMENTS_LIMIT = 4000 };

/* The least use for which programs of a role are listed. */
static enum program_use use_of(enum program_role role)
{
    if (role == PROGRAM_CHECKER || role == PROGRAM_INTERACTOR || role == PROGRAM_GRADER)
        return PROGRAMS_JUDGING;
    return role == PROGRAM_GENERATOR ? PROGRAMS_RUN : PROGRAMS_LISTED;
}

struct program *programs_add(struct builder *builder, const char *name, struct program program)
{
    char full[NAME_BYTES];
    builder_full_name(builder, "", name, full);
    program.name = dataset_keep(builder->dataset, full);
    struct program *copy = dataset_keep_bytes(builder->dataset, &program, sizeof program);
    if (!copy)
        return NULL;
    if (!programs_are_wanted(builder, use_of(program.role))) {
        copy->next = builder->unlisted_programs;
        builder->unlisted_programs = copy;
        return copy;
    }
    if (builder->last_program)
        builder->last_program->next = copy;
    else
        builder->package.programs = copy;
    builder->last_program = copy;
    return copy;
}

void programs_check_unlisted(struct builder *builder)
{
    for (const struct program *program = builder->unlisted_programs; program;
         program = program->next)
        if (program->fault && program->role != PROGRAM_GENERATOR)
            builder_add_fault(builder, NULL, "its %s cannot be used: %s",
                              program_role_name(program->role), program->fault);
}

struct program *programs_add_file(struct builder *builder, const char *folder, const char *name,
                                  struct program program)
{
    char path[2 * NAME_BYTES];
    snprintf(path, sizeof path, "%s%s", folder, name);
    struct program *added = programs_add(builder, path, program);
    program_require(builder, added, folder, name, false);
    return added;
}

struct program *programs_add_entry(struct builder *builder, const char *entry,
                                   struct program program)
{
    program.may_have_scripts = program.role != PROGRAM_SOLUTION;
    program.is_folder = program.needs_own_files = path_has_suffix(entry, "/");
    const char *suffix = strrchr(entry, '.');
    program.language = suffix && strcmp(suffix, ".C") == 0 ? "cpp" : NULL;
    if (!program.is_folder)
        return programs_add_file(builder, "", entry, program);
    struct program *added = programs_add(builder, entry, program);
    if (added)
        files_add_folder(builder, &added->files, entry);
    return added;
}

struct program *programs_add_text(struct builder *builder, const char *code, const char *language,
                                  struct program program)
{
    const char *role = program_role_name(program.role);
    char name[128];
    size_t number = 1;
    for (const struct program *other = builder->package.programs; other && number < FILE_LIMIT;
         other = other->next)
        number += other->role == program.role;
    snprintf(name, sizeof name, "%s %zu", role, number);
    if (program.role != PROGRAM_SOLUTION)
        name[strlen(role)] = '\0';
    struct program *added = programs_add(builder, name, program);
    if (added && !code)
        added->unavailable = "its code is not in the package, or is too long";
    if (added && code && programs_are_wanted(builder, use_of(program.role))) {
        added->language = settings_language(builder, language);
        files_add(builder, &added->files, (struct program_file){.name = role, .text = code});
    }
    return added;
}

void files_add(struct builder *builder, struct program_file **list, struct program_file file)
{
    size_t count = 0;
    for (; list && *list && strcmp((*list)->name, file.name) != 0; list = &(*list)->next)
        count++;
    if (count == FILE_LIMIT)
        settings_refuse(builder, "a program of more than %d files", FILE_LIMIT);
    if (!list || count >= FILE_LIMIT)
        return;
    file.name = dataset_keep(builder->dataset, file.name);
    file.text = dataset_keep(builder->dataset, file.text);
    file.next = *list ? (*list)->next : NULL;
    dataset_declare(builder->dataset, file.member);
    if (file.member && programs_are_wanted(builder, PROGRAMS_RUN) &&
        builder->dataset->parts[file.member->id] == PART_DECLARED)
        builder->dataset->parts[file.member->id] = PART_PROGRAM;
    *list = dataset_keep_bytes(builder->dataset, &file, sizeof file);
}

void files_add_folder(struct builder *builder, struct program_file **list, const char *folder)
{
    struct span span = builder_below(builder, folder);
    size_t start = strlen(builder->folder) + strlen(folder), count = 0;
    for (size_t i = span.first; i < span.end && count <= FILE_LIMIT; i++) {
        const struct member *member = builder->dataset->by_name[i],
                            *outer = member->container->outer;
        if (*path_base(member->name) == '.' || strstr(member->name + start - 1, "/.") ||
            strstr(member->name, "__pycache__/") || member->is_unsafe ||
            member->purpose == PURPOSE_LEFT_OUT || (outer && strlen(outer->name) >= start))
            continue;
        files_add(builder, list,
                  (struct program_file){.name = member->name + start, .member = member});
        count++;
    }
}

void program_require(struct builder *builder, struct program *program, const char *folder,
                     const char *name, bool is_extra)
{
    char full[NAME_BYTES], text[300];
    if (!program)
        return;
    const struct member *member = builder_find_any(builder, folder, name, full);
    bool is_inside = strncmp(full, builder->folder, strlen(builder->folder)) == 0;
    if (member && is_inside && member->purpose != PURPOSE_LEFT_OUT) {
        files_add(builder, &program->files,
                  (struct program_file){
                      .name = path_base(member->name), .member = member, .is_extra = is_extra});
    } else if (member && is_inside) {
        program->unavailable = "it is left out by --include or --exclude";
    } else if (!program->fault) {
        snprintf(text, sizeof text, "%.200s %s", name,
                 is_inside ? "is absent" : "lies outside the package");
        program->fault = dataset_keep(builder->dataset, text);
    }
}

void program_expect(struct builder *builder, struct program *program,
                    struct expectation expectation)
{
    if (!program)
        return;
    expectation.next = program->expectations;
    struct expectation *copy =
        dataset_keep_bytes(builder->dataset, &expectation, sizeof expectation);
    program->expectations = copy ? copy : program->expectations;
}

void program_mark_accepted(struct builder *builder, struct program *program)
{
    if (!program)
        return;
    program->is_accepted = true;
    program->intended = program->intended ? program->intended : "accepted";
    program_expect(builder, program, (struct expectation){.permitted = MAY_PASS});
}

void programs_add_usual_solutions(struct builder *builder, const char *folder)
{
    static const char *const stems[] = {"std.", "sol.", "solution.", NULL};
    for (const char *const *stem = stems; *stem; stem++) {
        char start[64];
        snprintf(start, sizeof start, "%s%s", folder, *stem);
        struct span span = builder_below(builder, start);
        for (size_t i = span.first; i < span.end; i++) {
            const char *name = builder_relative_name(builder, builder->dataset->by_name[i]);
            if (words_contain("c cc cpp cxx py java pas rs go kt js ", name + strlen(start)))
                program_mark_accepted(
                    builder, programs_add_file(builder, "", name,
                                               (struct program){.role = PROGRAM_SOLUTION}));
        }
    }
}

void programs_add_self_test(struct builder *builder, struct self_test test)
{
    dataset_declare(builder->dataset, test.files.input.file);
    dataset_declare(builder->dataset, test.files.answer.file);
    dataset_declare(builder->dataset, test.output.file);
    test.next = builder->package.self_tests;
    struct self_test *copy = dataset_keep_bytes(builder->dataset, &test, sizeof test);
    builder->package.self_tests = copy ? copy : builder->package.self_tests;
}

const char *programs_arguments(struct builder *builder, const char *earlier, const json_t *words)
{
    if (!words || !programs_are_wanted(builder, PROGRAMS_JUDGING))
        return earlier;
    struct buffer line = {0};
    struct strings split = {0};
    if (earlier)
        buffer_append(&line, earlier, strlen(earlier));
    if (json_is_string(words))
        words_split(json_string_value(words), &split);
    for (size_t i = 0; i < split.count; i++)
        words_quote(&line, split.items[i]);
    for (size_t i = 0; i < json_array_size(words); i++)
        if (json_is_string(json_array_get(words, i)))
            words_quote(&line, json_string_value(json_array_get(words, i)));
    buffer_append(&line, "", 1);
    if (line.length > ARGUMENTS_LIMIT)
        settings_refuse(builder, "arguments of more than %d bytes", ARGUMENTS_LIMIT);
    const char *kept =
        line.length > 1 && line.length <= ARGUMENTS_LIMIT && !error_is_set(builder->error)
            ? dataset_keep(builder->dataset, line.bytes)
            : NULL;
    strings_free(&split);
    buffer_free(&line);
    return kept;
}

void programs_add_origin(struct builder *builder, const char *input, struct generation generation)
{
    const struct member *file = builder_find(builder, "", input);
    if (!file || !generation.generator)
        return;
    struct test_origin origin = {file->name, generation, builder->package.origins};
    builder->package.origins = dataset_keep_bytes(builder->dataset, &origin, sizeof origin);
}
