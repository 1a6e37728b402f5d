/* Groups one student's files into solutions.  A solution starts at a file that is named after a
 * problem, or at a runnable file in a folder that is.  It also gets the neighbouring files that it
 * refers to and, in such a folder, all files that cannot be run. */
#include "cli/judge/class_list.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "pipeline/read/naming/layout.h"

enum { CODE_FILES = 200, SEARCHED_BYTES = 128 << 10 };

struct code {
    const struct upload *upload;
    const char *name;   /* within the student's folder */
    size_t stem_length; /* of its last part */
    size_t home_length; /* of the folder that its solution's names start in, with the slash */
    uint32_t problem;
    bool is_named;                  /* for that problem itself, and not by its folder */
    bool starts, is_used, is_taken; /* is_taken: by the current solution */
    char *text;                     /* its start */
};

struct sorter {
    struct class_list *class_list;
    struct student *student;
    struct submissions *by_package;
    struct code files[CODE_FILES];
    size_t count;
    struct error *error;
};

#define FOR_FILES(file, sorter)                                                                    \
    for (struct code * (file) = (sorter)->files; (file) < (sorter)->files + (sorter)->count;       \
         (file)++)

/* Canvas and browsers number a file that comes again: sum-1.py, sum (1).py. */
static uint32_t problem_of(const struct class_list *class_list, const char *name, size_t length)
{
    uint32_t problem = class_list_problem_named(class_list, name, length);
    size_t end = length - (length > 0 && name[length - 1] == ')'), start = end;
    while (start > 0 && isdigit((unsigned char)name[start - 1]))
        start--;
    return problem == NO_PROBLEM && start > 1 && start < end && strchr("-(", name[start - 1])
               ? class_list_problem_named(class_list, name, start - 1)
               : problem;
}

static void place(const struct class_list *class_list, struct code *file)
{
    const char *last = path_base(file->name), *dot = strrchr(last, '.');
    char folder[NAME_BYTES];
    file->stem_length = dot ? (size_t)(dot - last) : strlen(last);
    file->problem = problem_of(class_list, last, file->stem_length);
    file->is_named = file->problem != NO_PROBLEM;
    file->home_length = (size_t)(last - file->name);
    snprintf(folder, sizeof folder, "%.*s", (int)file->home_length, file->name);
    for (char *slash; file->problem == NO_PROBLEM && (slash = strrchr(folder, '/'));) {
        *slash = '\0';
        file->problem =
            problem_of(class_list, path_base(folder), name_without_archive(path_base(folder)));
        file->home_length = file->problem == NO_PROBLEM ? file->home_length : strlen(folder) + 1;
    }
}

static void load(struct sorter *self, struct code *file)
{
    const struct program_file *own = &file->upload->file;
    int fd = own->path ? open(own->path, FILE_OPEN) : -1;
    struct blob blob = own->held ? *own->held : blob_of_file(fd);
    size_t size = (blob.length < SEARCHED_BYTES ? (size_t)blob.length : SEARCHED_BYTES) + 1;
    file->text = xmalloc(size);
    blob_head(blob, file->text, size, self->error);
    file_close(&fd);
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || byte == '_';
}

/* Returns what follows the next occurrence of a whole word; or NULL. */
static const char *after_word(const char *text, const char *from, const char *word, size_t length)
{
    const char *end = from + strlen(from);
    for (const char *at = from; length > 0 && (at = memmem(at, (size_t)(end - at), word, length));
         at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[length]))
            return at + length;
    return NULL;
}

static bool is_of(const struct code *file, const char *ids)
{
    return file->upload->language && words_contain(ids, file->upload->language->id);
}

#define COMPILED_TOGETHER "c cpp java kotlin go "

/* Whether a source refers to another.  In Java a class may be named anywhere; in other languages a
 * module counts only in a line that imports it. */
static bool mentions(const struct code *file, const struct code *other)
{
    const char *stem = path_base(other->name), *text = file->text;
    for (const char *at = text; (at = after_word(text, at, stem, other->stem_length));) {
        const char *line = at;
        while (line > text && line[-1] != '\n' && at - line < 200)
            line--;
        char start[16] = "";
        line += strspn(line, " \t#");
        snprintf(start, sizeof start, "%.*s", (int)strspn(line, "abcdefghijklmnopqrstuvwxyz"),
                 line);
        if (is_of(file, "java kotlin pascal ") ||
            words_contain("include import from mod use const let var ", start))
            return true;
    }
    return false;
}

static bool are_kin(const struct code *file, const struct code *other)
{
    bool fits = other->upload->language ? other->upload->language == file->upload->language
                                        : language_is_like_c(file->upload->language);
    return file != other && fits && strncmp(file->name, other->name, file->home_length) == 0;
}

static bool can_run(const struct sorter *self, const struct code *file)
{
    const char *text = file->text, *at = text;
    if (!file->upload->language)
        return false;
    if (is_of(file, COMPILED_TOGETHER "rust ")) {
        while ((at = after_word(text, at, "main", strlen("main"))) &&
               at[strspn(at, " \t\r\n")] != '(')
            continue;
        return at != NULL || strlen(text) == SEARCHED_BYTES;
    }
    if (is_of(file, "pascal "))
        return strncasecmp(text + strspn(text, " \t\r\n"), "unit ", strlen("unit ")) != 0;
    bool is_main = file->is_named ||
                   (file->stem_length == 4 && strncasecmp(path_base(file->name), "main", 4) == 0);
    for (const struct code *other = self->files; !is_main && other < self->files + self->count;
         other++)
        if (other->upload->language && are_kin(other, file) && mentions(other, file))
            return false;
    return strcmp(path_base(file->name), "__init__.py") != 0;
}

/* Whether it lies in a folder that is named for its problem, and so holds nothing else. */
static bool has_own_folder(const struct sorter *self, const struct code *file)
{
    char folder[NAME_BYTES];
    snprintf(folder, sizeof folder, "%.*s",
             (int)(file->home_length > 0 ? file->home_length - 1 : 0), file->name);
    return *folder && problem_of(self->class_list, path_base(folder),
                                 name_without_archive(path_base(folder))) == file->problem;
}

/* A header stands for the source of its name. */
static void take_helpers(struct sorter *self, struct code *start)
{
    struct code *queue[CODE_FILES] = {start};
    bool takes_all = has_own_folder(self, start) || is_of(start, "go ");
    FOR_FILES (file, self)
        file->is_taken = file == start;
    for (size_t next = 0, count = 1; next < count; next++) {
        FOR_FILES (file, self) {
            if (file->is_taken || file->starts || !are_kin(start, file) ||
                !(takes_all || mentions(queue[next], file)))
                continue;
            file->is_taken = file->is_used = true;
            queue[count++] = file;
        }
    }
}

static bool is_included(const struct sorter *self, const struct code *file)
{
    char quoted[NAME_BYTES + 2];
    snprintf(quoted, sizeof quoted, "%s\"", path_base(file->name));
    for (const struct code *other = self->files; other < self->files + self->count; other++)
        if (other->is_taken && other != file && strstr(other->text, quoted))
            return true;
    return false;
}

static void add_solution(struct sorter *self, struct code *start)
{
    struct job *job = self->class_list->job;
    const char *lack = upload_why_not_judged(job, start->upload);
    take_helpers(self, start);
    start->is_used = true;
    if (lack)
        class_list_note(self->class_list, self->student, "not-judged", start->upload, lack);
    struct program *program = lack ? NULL : program_of_upload(job, start->upload, PROGRAM_SOLUTION);
    if (!program)
        return;
    program->entrant = self->student->name;
    program->language = start->upload->language->id;
    program->files->name = start->name + start->home_length;
    struct program_file **next = &program->files->next;
    FOR_FILES (file, self) {
        if (!file->is_taken || file == start)
            continue;
        struct program_file own = file->upload->file;
        own.name = file->name + start->home_length;
        own.is_extra = !is_of(file, COMPILED_TOGETHER) || is_included(self, file);
        program->entry = program->files->name;
        if ((*next = dataset_keep_bytes(job->dataset, &own, sizeof own)))
            next = &(*next)->next;
    }
    submissions_add(
        &self->by_package[class_list_problem(self->class_list, start->problem)->package], program);
}

static bool has_start(const struct sorter *self, uint32_t problem, bool counts_executables)
{
    for (const struct code *file = self->files; file < self->files + self->count; file++)
        if (file->starts && file->problem == problem &&
            (counts_executables || file->upload->language != &language_executable))
            return true;
    return false;
}

/* Where there is only one problem, any program is for that, unless another is named for it.  A file
 * that cannot be run still starts a solution if no other does, so that its compiler says why. */
static void choose_starts(struct sorter *self)
{
    FOR_FILES (file, self)
        file->starts = can_run(self, file);
    bool takes_any = self->class_list->problems.count == 1 && !has_start(self, 0, false);
    FOR_FILES (file, self)
        file->problem = takes_any ? 0 : file->problem;
    for (int is_named = 1; is_named >= 0; is_named--)
        FOR_FILES (file, self)
            file->starts |= file->upload->language && file->problem != NO_PROBLEM &&
                            file->is_named == is_named && !has_start(self, file->problem, false);
}

static void list_files(struct sorter *self)
{
    for (size_t i = self->student->hand_ins.first;
         i < self->student->hand_ins.end && !error_is_set(self->error); i++) {
        const struct hand_in *hand_in = class_list_hand_in(self->class_list, i);
        const struct upload *upload = hand_in->upload;
        struct code file = {.upload = upload,
                            .name = *hand_in->name ? hand_in->name : path_base(upload->name)};
        place(self->class_list, &file);
        if (upload->read_error) {
            class_list_note(self->class_list, self->student, "unreadable", upload,
                            upload->read_error);
        } else if (upload->is_folder || (!upload->language && !is_header(upload->name))) {
            if (!upload->is_folder && (file.is_named || path_has_suffix(upload->name, ".rar")) &&
                !words_contain(".in .out .ans .exe .o .class .pyc .cbp .depend .layout ",
                               path_base(file.name) + file.stem_length))
                class_list_note(self->class_list, self->student, "not-judged", upload, NO_PROGRAM);
        } else if (self->count == CODE_FILES) {
            class_list_note(self->class_list, self->student, "not-judged", upload,
                            "a student may have at most 200 files of code");
        } else {
            load(self, &file);
            self->files[self->count++] = file;
        }
    }
}

bool class_list_sort(struct class_list *class_list, struct student *student,
                     struct submissions *by_package)
{
    struct sorter self = {class_list, student, by_package, .error = class_list->job->error};
    list_files(&self);
    if (!error_is_set(self.error))
        choose_starts(&self);
    FOR_FILES (file, &self) {
        /* What a compiler has left beside its source. */
        file->is_used |= file->upload->language == &language_executable && file->text &&
                         *file->text != '#' &&
                         (file->problem == NO_PROBLEM || has_start(&self, file->problem, false));
        if (file->starts && file->problem != NO_PROBLEM && !file->is_used &&
            !error_is_set(self.error))
            add_solution(&self, file);
    }
    FOR_FILES (file, &self) {
        if (!file->is_used && file->upload->language)
            class_list_note(class_list, student, "not-judged", file->upload,
                            file->problem == NO_PROBLEM
                                ? "neither it nor its folder is named after one of the problems"
                                : "it has no main, and no solution includes or imports it");
        free(file->text);
    }
    return !error_is_set(self.error) && dataset_is_whole(class_list->job->dataset, self.error);
}
