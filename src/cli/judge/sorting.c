/* Groups one student's files into solutions.  A solution starts at a file that can be run and whose
 * name or folder says a problem.  It also gets the neighbouring files that it names and, in a
 * folder of its own, all that cannot be run. */
#include "cli/judge/code_files.h"

#include "base/cancel.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "cli/judge/references.h"
#include "pipeline/read/naming/layout.h"

#include <stdlib.h>
#include <string.h>

/* The languages in which a program is told from a module by its text. */
#define WITH_MAIN COMPILED_TOGETHER "rust pascal "

struct sorter {
    struct class_list *class_list;
    struct student *student;
    struct submissions *by_package;
    struct code_files files;
    bool has_source[PROBLEM_COUNT_LIMIT]; /* by problem: a solution that is no executable starts
                                             somewhere */
};

/* A unit test also imports the program itself, so it does not count. */
static bool is_named_by_another(struct sorter *self, const struct code *file, bool only_by_main)
{
    FOR_CODE_FILES (other, &self->files)
        if (other->language && !placing_is_auxiliary(&other->place) && code_names(other, file) &&
            (!only_by_main || code_is_called_main(other)) && code_may_use(other, file))
            return true;
    return false;
}

static bool can_run(struct sorter *self, const struct code *file)
{
    if (!file->language || strcmp(path_base(file->name), "__init__.py") == 0)
        return false;
    if (code_is_in(file, WITH_MAIN))
        return file->has_main;
    return code_is_called_main(file) || !is_named_by_another(self, file, file->has_main);
}

static bool is_regular_program(struct sorter *self, const struct code *file)
{
    return !placing_is_auxiliary(&file->place) && can_run(self, file);
}

static bool is_program_in_odd_place(struct sorter *self, const struct code *file)
{
    return (!file->place.is_from_tool || code_is_called_main(file)) && can_run(self, file);
}

static bool is_named_source(struct sorter *self, const struct code *file)
{
    (void)self;
    return file->place.naming == NAMED_EXACTLY;
}

static bool is_stray_source(struct sorter *self, const struct code *file)
{
    return !placing_is_auxiliary(&file->place) && !is_named_by_another(self, file, false);
}

/* Lets the files that pass the test start solutions to the problems that have none yet. */
static void add_starts(struct sorter *self,
                       bool (*passes)(struct sorter *self, const struct code *file),
                       bool is_one_enough)
{
    bool had_source[PROBLEM_COUNT_LIMIT];
    memcpy(had_source, self->has_source, sizeof had_source);
    FOR_CODE_FILES (file, &self->files) {
        uint32_t problem = file->place.problem;
        if (!file->language || problem == NO_PROBLEM ||
            (is_one_enough ? self->has_source : had_source)[problem] || !passes(self, file))
            continue;
        file->starts = true;
        self->has_source[problem] |= file->language != &language_executable;
    }
}

/* Where there is only one problem, any program is for that, unless another is named exactly for it.
 * A file that cannot be run still starts a solution if no other does, so that its compiler says
 * why. */
static void choose_starts(struct sorter *self)
{
    bool takes_any = self->class_list->problems.count == 1;
    FOR_CODE_FILES (file, &self->files)
        takes_any &= file->place.naming < NAMED_BY_FOLDER ||
                     file->language == &language_executable || !is_regular_program(self, file);
    FOR_CODE_FILES (file, &self->files)
        file->place.problem = takes_any ? 0 : file->place.problem;
    add_starts(self, is_regular_program, false);
    add_starts(self, is_program_in_odd_place, false);
    add_starts(self, is_named_source, true);
    add_starts(self, is_stray_source, true);
}

/* A script or a class may be a program and a module at once.  In other languages, two mains would
 * clash. */
static bool may_be_helper(const struct code *start, const struct code *file)
{
    bool has_second_main =
        code_is_in(file, WITH_MAIN) && !code_is_in(file, "java ") && file->has_main;
    return !file->is_taken && !has_second_main && code_may_use(start, file);
}

/* Lists the start, and then the files that it names, directly or not.  The rest of its own folder
 * comes after those, and *named says where.  Returns the length of the list. */
static size_t take_files(struct sorter *self, struct code *start, struct code **taken,
                         size_t *named)
{
    size_t count = 1;
    bool takes_all = start->place.has_own_folder || code_is_in(start, "go ");
    FOR_CODE_FILES (file, &self->files)
        file->is_taken = file == start;
    taken[0] = start;
    for (size_t next = 0; next < count; next++) {
        FOR_CODE_FILES (file, &self->files) {
            if (code_names(taken[next], file) && may_be_helper(start, file)) {
                file->is_taken = true;
                taken[count++] = file;
            }
        }
    }
    *named = count;
    FOR_CODE_FILES (file, &self->files)
        if (takes_all && !file->starts && !placing_is_auxiliary(&file->place) &&
            may_be_helper(start, file))
            taken[count++] = file;
    return count;
}

static bool is_included(struct code *const *taken, size_t count, const struct code *file)
{
    for (size_t i = 0; i < count; i++)
        if (taken[i] != file && taken[i]->uses[file->word] & WORD_IS_INCLUDED)
            return true;
    return false;
}

/* The files that nothing names come first, so that of two that clash, such a one is taken for the
 * draft. */
static void add_helpers(struct sorter *self, struct code *start, struct program *program)
{
    struct code *taken[CODE_FILE_LIMIT];
    size_t named, count = take_files(self, start, taken, &named);
    struct program_file **next = &program->files->next;
    for (size_t i = 1; i < count; i++) {
        struct code *file = taken[i <= count - named ? named + i - 1 : i - (count - named)];
        struct program_file own = file->hand_in->upload->file;
        own.name = file->name + start->place.home_length;
        own.is_extra = !code_is_in(file, COMPILED_TOGETHER) || is_included(taken, count, file);
        file->is_used = true;
        program->entry = program->files->name;
        if ((*next = dataset_keep_bytes(self->class_list->job->dataset, &own, sizeof own)))
            next = &(*next)->next;
    }
}

/* A project may keep its headers in a folder such as include/, which only its build script names.
 * So the compiler also searches the folders that hold the headers, after all others. */
static void add_header_folders(struct sorter *self, struct program *program)
{
    enum { DEPTH_LIMIT = 4 };
    struct strings options = {0};
    struct buffer line = {0};
    for (const struct program_file *file = program->files; file; file = file->next) {
        if (!is_header(file->name))
            continue;
        const char *slash = file->name;
        for (size_t depth = 0; depth < DEPTH_LIMIT && (slash = strchr(slash, '/'));
             depth++, slash++) {
            char option[NAME_BYTES + 16];
            snprintf(option, sizeof option, "-idirafter./%.*s", (int)(slash - file->name),
                     file->name);
            strings_add(&options, option);
        }
    }
    strings_sort(&options);
    for (size_t i = 0; i < options.count; i++)
        if (i == 0 || strcmp(options.items[i - 1], options.items[i]) != 0)
            words_quote(&line, options.items[i]);
    buffer_append(&line, "", 1);
    if (options.count > 0)
        program->flags = dataset_keep(self->class_list->job->dataset, line.bytes);
    strings_free(&options);
    buffer_free(&line);
}

static void add_solution(struct sorter *self, struct code *start)
{
    struct job *job = self->class_list->job;
    const char *lack = upload_why_not_judged(job, start->hand_in->upload);
    struct program *program = program_of_upload(job, start->hand_in->upload, PROGRAM_SOLUTION);
    program->entrant = self->student->name;
    program->language = start->language->id;
    program->may_have_drafts = true;
    program->files->name = start->name + start->place.home_length;
    start->is_used = true;
    add_helpers(self, start, program);
    add_header_folders(self, program);
    if (lack) {
        self->student->lacks_tool = true;
        hand_in_note(self->class_list, self->student, start->hand_in, lack);
    } else if (class_list_add_digest(self->class_list, start->place.problem, program)) {
        submissions_add(
            &self->by_package[class_list_problem(self->class_list, start->place.problem)->package],
            program);
    }
}

/* Whether a compiler has left the file beside its source. */
static bool is_compiled_copy(const struct sorter *self, const struct code *file)
{
    return file->is_binary &&
           (file->place.problem == NO_PROBLEM || self->has_source[file->place.problem]);
}

static void note_unused_code(struct sorter *self, const struct code *file)
{
    const char *why = "it has no main, and no solution includes or imports it";
    if (placing_is_auxiliary(&file->place)) {
        if (file->place.naming != NAMED_EXACTLY)
            return;
        why = "it lies in a folder for tests or for a tool's output, and there is another solution";
    } else if (file->place.problem == NO_PROBLEM) {
        why = "neither it nor its folder is named after exactly one of the problems";
    }
    hand_in_note(self->class_list, self->student, file->hand_in, why);
}

/* For a file in no known language. */
static bool looks_like_solution(const struct sorter *self, const char *path)
{
    char stem[NAME_BYTES];
    struct placing place = class_list_place(self->class_list, path);
    const char *suffix = path_base(path) + place.stem_length;
    if (place.is_from_tool ||
        words_contain(
            ".in .out .ans .exe .o .obj .class .pyc .cbp .depend .layout .iml .sln .vcxproj ",
            suffix))
        return false;
    snprintf(stem, sizeof stem, "%.*s", (int)place.stem_length, path_base(path));
    return place.naming == NAMED_EXACTLY ||
           words_contain(".rar .ipynb .pyw .cs .ts .rb .php .swift .scala .hs .ml .lua .pl .r .m "
                         ".jl .dart .vb ",
                         suffix) ||
           (place.problem != NO_PROBLEM && !self->has_source[place.problem]) ||
           languages_detect(&self->class_list->job->builder->languages, stem, "");
}

static void note_other_files(struct sorter *self)
{
    for (size_t i = self->student->hand_ins.first;
         i < self->student->hand_ins.end && cancel_check(self->class_list->job->error); i++) {
        const struct hand_in *hand_in = class_list_hand_in(self->class_list, i);
        const struct upload *upload = hand_in->upload;
        if (!upload->read_error && !upload->is_folder && !upload->language &&
            !is_header(upload->name) && looks_like_solution(self, hand_in_path(hand_in)))
            hand_in_note(self->class_list, self->student, hand_in, NO_PROGRAM);
    }
}

bool class_list_sort(struct class_list *class_list, struct student *student,
                     struct submissions *by_package)
{
    struct error *error = class_list->job->error;
    struct sorter *self = xcalloc(1, sizeof *self);
    self->class_list = class_list;
    self->student = student;
    self->by_package = by_package;
    if (code_files_read(&self->files, class_list, student)) {
        choose_starts(self);
        FOR_CODE_FILES (file, &self->files)
            if (file->starts && !is_compiled_copy(self, file) && cancel_check(error) &&
                !error_is_set(error))
                add_solution(self, file);
        FOR_CODE_FILES (file, &self->files)
            if (file->language && !file->is_used && !is_compiled_copy(self, file))
                note_unused_code(self, file);
        note_other_files(self);
    }
    free(self);
    return !error_is_set(error) && dataset_is_whole(class_list->job->dataset, error);
}
