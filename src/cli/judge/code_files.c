#include "cli/judge/code_files.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"
#include "cli/judge/references.h"
#include "pipeline/read/naming/layout.h"
#include "run/build/source_words.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { SEARCHED_BYTES = 128 << 10 };

const char *hand_in_path(const struct hand_in *hand_in)
{
    return *hand_in->name ? hand_in->name : path_base(hand_in->upload->name);
}

void hand_in_note(struct class_list *class_list, struct student *student,
                  const struct hand_in *hand_in, const char *why)
{
    warnings_add(&class_list->job->dataset->warnings,
                 hand_in->upload->read_error ? "unreadable" : "not-judged", hand_in->upload->name,
                 "not judged: %s", why);
    student_add_note(student, hand_in_path(hand_in), why);
}

bool code_is_in(const struct code *file, const char *ids)
{
    return file->language && words_contain(ids, file->language->id);
}

bool code_may_use(const struct code *file, const struct code *other)
{
    bool fits =
        other->language ? other->language == file->language : language_is_like_c(file->language);
    size_t shared = other->language ? file->place.sources_length : file->place.home_length;
    return file != other && fits && strncmp(file->name, other->name, shared) == 0 &&
           strcmp(file->hand_in->download, other->hand_in->download) == 0;
}

bool code_names(const struct code *file, const struct code *other)
{
    return (file->uses[other->word] & (WORD_IS_NAMED | WORD_IS_DECLARED)) == WORD_IS_NAMED;
}

/* The student's own sources are listed first, so that a tool's files cannot crowd them out. */
static void list_files(struct code_files *files, struct class_list *class_list,
                       struct student *student, bool are_auxiliary)
{
    for (size_t i = student->hand_ins.first;
         i < student->hand_ins.end && cancel_check(class_list->job->error); i++) {
        const struct hand_in *hand_in = class_list_hand_in(class_list, i);
        const struct upload *upload = hand_in->upload;
        if (!upload->read_error &&
            (upload->is_folder || (!upload->language && !is_header(upload->name))))
            continue;
        struct placing place = class_list_place(class_list, hand_in_path(hand_in));
        if (placing_is_auxiliary(&place) != are_auxiliary)
            continue;
        if (!upload->read_error && files->count < CODE_FILE_LIMIT)
            files->items[files->count++] =
                (struct code){hand_in, upload->language, hand_in_path(hand_in), .place = place};
        else if (!are_auxiliary || place.naming == NAMED_EXACTLY)
            hand_in_note(class_list, student, hand_in,
                         upload->read_error ? upload->read_error
                                            : "a student may have at most 200 files of code");
    }
}

bool code_is_called_main(const struct code *file)
{
    return file->place.naming == NAMED_EXACTLY ||
           (file->place.stem_length == strlen("main") &&
            strncasecmp(path_base(file->name), "main", strlen("main")) == 0);
}

/* A helper often has a main for trying it out, between #if and #endif.  Such a main counts only if
 * the file's name says that it is the program. */
static bool has_main_function(const struct code *file, const char *text)
{
    char word[NAME_MAX], last[NAME_MAX] = "";
    long conditions = 0;
    for (const char *at = source_next_word(text, word); *word; at = source_next_word(at, word)) {
        if (*last == '#' && words_contain("if ifdef ifndef ", word))
            conditions++;
        if (*last == '#' && strcmp(word, "endif") == 0)
            conditions--;
        if (*word == '(' && strcmp(last, "main") == 0 &&
            (conditions <= 0 || code_is_called_main(file)))
            return true;
        stpcpy(last, word);
    }
    return false;
}

static bool is_pascal_unit(const char *text)
{
    const char *at = source_skip_comments(text);
    while (*at == '{' || strncmp(at, "(*", 2) == 0) {
        const char *closing = *at == '{' ? "}" : "*)", *end = strstr(at, closing);
        if (!end)
            return false;
        at = source_skip_comments(end + strlen(closing));
    }
    char word[NAME_MAX];
    source_next_word(at, word);
    return strcasecmp(word, "unit") == 0;
}

static bool has_main(const struct code *file, const char *text)
{
    if (code_is_in(file, COMPILED_TOGETHER "rust "))
        return has_main_function(file, text) || strlen(text) == SEARCHED_BYTES;
    if (code_is_in(file, "pascal "))
        return !is_pascal_unit(text);
    return strstr(text, "__main__") != NULL;
}

/* In Java a class may be named anywhere; in most languages a module counts only in a line that
 * imports it. */
static void read_text(struct code *file, const struct references *references, char *text,
                      struct error *error)
{
    const struct program_file *own = &file->hand_in->upload->file;
    int fd = own->path ? open(own->path, FILE_OPEN) : -1;
    blob_head(own->held ? *own->held : blob_of_file(fd), text, SEARCHED_BYTES + 1, error);
    file_close(&fd);
    file->is_binary = file->language == &language_executable && *text != '#';
    file->has_main = has_main(file, text);
    references_find(references, text, !code_is_in(file, "java kotlin pascal "), file->uses);
}

/* A package of Python's is imported by its folder's name. */
static uint32_t add_word(struct references *references, const struct code *file)
{
    const char *stem = path_base(file->name);
    if (stem > file->name && strcmp(stem, "__init__.py") == 0)
        return references_add(references, file->name, (size_t)(stem - 1 - file->name));
    return references_add(references, stem, file->place.stem_length);
}

/* Canvas renames a file that is handed in again from plus.py to plus-1.py.  Returns the length of
 * the stem without that number. */
static size_t length_before_renaming(const struct code *file)
{
    size_t length = file->place.stem_length;
    if (file->hand_in->platform < PLATFORM_CANVAS || strchr(file->name, '/'))
        return length;
    while (length > 0 && isdigit((unsigned char)file->name[length - 1]))
        length--;
    return length > 1 && length < file->place.stem_length && file->name[length - 1] == '-'
               ? length - 1
               : file->place.stem_length;
}

/* The file keeps its number if a source names it with that, or if its old name is taken. */
static void restore_name(struct code_files *files, struct code *file, uint32_t old_word,
                         struct dataset *dataset)
{
    char name[NAME_BYTES];
    size_t length = length_before_renaming(file);
    snprintf(name, sizeof name, "%.*s%s", (int)length, file->name,
             file->name + file->place.stem_length);
    FOR_CODE_FILES (other, files)
        if (strcmp(other->hand_in->download, file->hand_in->download) == 0 &&
            (code_names(other, file) || strcmp(other->name, name) == 0))
            return;
    file->name = dataset_keep(dataset, name);
    file->place.stem_length = length;
    file->word = old_word;
}

bool code_files_read(struct code_files *files, struct class_list *class_list,
                     struct student *student)
{
    struct error *error = class_list->job->error;
    struct references references = {0};
    uint32_t old_words[CODE_FILE_LIMIT] = {0};
    files->count = 0;
    list_files(files, class_list, student, false);
    list_files(files, class_list, student, true);
    for (size_t i = 0; i < files->count; i++) {
        struct code *file = &files->items[i];
        size_t length = length_before_renaming(file);
        file->word = add_word(&references, file);
        old_words[i] = length < file->place.stem_length
                           ? references_add(&references, file->name, length)
                           : file->word;
    }
    char *text = xmalloc(SEARCHED_BYTES + 1);
    for (size_t i = 0; i < files->count && cancel_check(error) && !error_is_set(error); i++)
        read_text(&files->items[i], &references, text, error);
    free(text);
    references_free(&references);
    for (size_t i = 0; i < files->count; i++)
        if (old_words[i] != files->items[i].word)
            restore_name(files, &files->items[i], old_words[i], class_list->job->dataset);
    return !error_is_set(error) && dataset_is_whole(class_list->job->dataset, error);
}
