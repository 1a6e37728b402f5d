#include "run/build/headers.h"

#include "base/path.h"
#include "pipeline/read/naming/layout.h"

#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

/* A longer file is not searched for #include. */
enum { SEARCHED_BYTES = 4 << 20 };

struct header_search {
    const struct package_files *files;
    const struct program *program;
    struct sources *sources;
    bool lacks_testlib;
    struct error *error;
};

/* Looks in a folder of the source, which may be NULL.  Another package's files are not used. */
static bool find_in_source(const struct header_search *self, const char *folder, const char *name,
                           struct blob *blob)
{
    const struct dataset *dataset = self->files->fetcher->dataset;
    char path[NAME_BYTES];
    const struct member *member =
        folder && name_join(folder, name, path) ? dataset_find(dataset, path) : NULL;
    if (!member)
        return false;
    const struct package *owner = dataset_owner(dataset, member);
    return (!owner || owner == self->files->package) &&
           package_files_find(self->files, member, blob);
}

/* Returns the folder of the source that the program's file names are relative to, or NULL. */
static const char *program_folder(const struct program *program, char folder[NAME_BYTES])
{
    const struct program_file *first = program->files;
    if (!first || !first->member || !path_has_suffix(first->member->name, first->name))
        return NULL;
    snprintf(folder, NAME_BYTES, "%.*s", (int)(strlen(first->member->name) - strlen(first->name)),
             first->member->name);
    return folder;
}

static bool find_testlib_in_package(const struct header_search *self, struct blob *blob)
{
    const struct dataset *dataset = self->files->fetcher->dataset;
    const struct package *package = self->files->package;
    if (!package->format)
        return false;
    struct span span = dataset_below(dataset, package->path);
    for (size_t i = span.first; i < span.end; i++) {
        const char *name = dataset->by_name[i]->name;
        if (strcmp(path_base(name), TESTLIB_NAME) == 0 && find_in_source(self, "", name, blob))
            return true;
    }
    return false;
}

/* Uses another package's testlib.h.  Copies that were changed for Kattis exit with other statuses,
 * so the copy must match the program's protocol. */
static bool find_testlib_elsewhere(const struct header_search *self, struct blob *blob)
{
    const struct protocol *protocol = self->program->protocol;
    struct buffer text = {0};
    bool is_usable = package_files_find(self->files, self->files->testlib, blob) &&
                     blob->length <= SEARCHED_BYTES && blob_load(*blob, &text, self->error);
    if (is_usable && protocol) {
        bool is_for_kattis = strstr(text.bytes, "OK_EXIT_CODE 42") != NULL;
        is_usable = is_for_kattis == (protocol->accepts == KATTIS_ACCEPTS);
    }
    buffer_free(&text);
    return is_usable;
}

/* Looks for the file whose path is `folder`, `separator` and `name`. */
static bool find_on_disk(const struct header_search *self, const char *folder,
                         const char *separator, const char *name, struct blob *blob)
{
    char path[PATH_MAX + NAME_BYTES];
    struct stat status;
    snprintf(path, sizeof path, "%s%s%s", folder, separator, name);
    if (stat(path, &status) != 0 || !S_ISREG(status.st_mode))
        return false;
    return store_add(package_files_store(self->files),
                     stream_of_path(AT_FDCWD, path, NULL, self->error), blob, self->error) ||
           error_locate(self->error, path);
}

/* Looks beside a program that the user has named, and then in each --include-dir. */
static bool find_in_user_folders(const struct header_search *self, const char *name,
                                 struct blob *blob)
{
    const struct program *program = self->program;
    char folder[NAME_BYTES];
    if (program->is_users && !program->is_submission && !program->is_folder &&
        strlen(program->name) < NAME_LIMIT &&
        find_on_disk(self, name_folder(program->name, folder), "", name, blob))
        return true;
    const struct strings *folders = self->files->include_folders;
    for (size_t i = 0; i < folders->count && !error_is_set(self->error); i++)
        if (find_on_disk(self, folders->items[i], "/", name, blob))
            return true;
    return false;
}

/* Adds the header that the source named `includer` includes as `name`. */
static void add_header(struct header_search *self, const char *includer, const char *name)
{
    const struct program *program = self->program;
    char folder[NAME_BYTES], beside[NAME_BYTES], top[NAME_BYTES];
    bool may_be_beside = name_join(name_folder(includer, folder), name, beside);
    bool may_be_at_top = name_join("", name, top);
    if ((may_be_beside && sources_find(self->sources, beside)) ||
        (may_be_at_top && sources_find(self->sources, top)))
        return;

    struct blob blob;
    if (may_be_beside && (is_header(name) || (program->headers && path_has_suffix(name, ".cpp"))) &&
        find_in_source(self, program_folder(program, folder), beside, &blob)) {
        sources_add(self->sources, (struct source_file){beside, blob, .is_extra = true});
        return;
    }

    bool is_testlib = strcmp(path_base(name), TESTLIB_NAME) == 0 && !program->is_submission;
    bool is_found = may_be_at_top && is_header(name) &&
                    (find_in_source(self, program->headers, top, &blob) ||
                     (is_testlib && find_testlib_in_package(self, &blob)) ||
                     find_in_user_folders(self, top, &blob) ||
                     (is_testlib && find_testlib_elsewhere(self, &blob)));
    if (is_found)
        sources_add(self->sources, (struct source_file){top, blob, .is_extra = true});
    else if (is_testlib)
        self->lacks_testlib = true;
}

/* Given what follows a '#', returns the start of the name that it includes, or NULL. */
static const char *find_included_name(const char *directive)
{
    const char *word = directive + strspn(directive, " \t");
    if (strncmp(word, "include", strlen("include")) != 0)
        return NULL;
    word += strlen("include");
    word += strspn(word, " \t");
    return *word == '"' || *word == '<' ? word + 1 : NULL;
}

static void add_headers_of(struct header_search *self, struct source_file file)
{
    struct buffer text = {0};
    if (blob_load(file.blob, &text, self->error)) {
        for (const char *at = text.bytes; (at = strchr(at, '#')) && !error_is_set(self->error);
             at++) {
            const char *start = find_included_name(at + 1);
            size_t length = start ? strcspn(start, "\">\n#") : 0;
            if (length == 0 || length > NAME_MAX)
                continue;
            char name[NAME_MAX + 1];
            snprintf(name, sizeof name, "%.*s", (int)length, start);
            add_header(self, file.name, name);
        }
    }
    buffer_free(&text);
}

bool headers_add(const struct package_files *files, const struct program *program,
                 struct sources *sources, struct error *error)
{
    struct header_search self = {files, program, sources, .error = error};

    /* The list grows as headers are added, and those are searched in their turn. */
    for (size_t i = 0; i < sources->files.count && !error_is_set(error); i++) {
        struct source_file file = *source_at(sources, i);
        if ((is_header(file.name) || language_takes(sources->language, file.name)) &&
            file.blob.length <= SEARCHED_BYTES)
            add_headers_of(&self, file);
    }
    return self.lacks_testlib;
}
