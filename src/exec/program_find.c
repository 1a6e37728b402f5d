/* The part of program.h that finds programs. */
#include "base/file.h"
#include "base/path.h"
#include "container/directory_walk.h"
#include "exec/program.h"
#include "naming/layout.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PROGRAM_LIMIT = 100000, PROGRAM_MIB = 256 };

#define NO_PROGRAM "it is not a .c, .cc, .cpp or .py file, nor an executable"

struct search {
    const char *root;
    struct vector *programs;
    struct arena *paths;
    struct warnings *warnings;
};

/* Sets the language, which is NULL for a file that is no program.  `trouble` gets what is wrong
 * with this file alone. */
static void identify(struct program *program, const struct stat *status, struct error *trouble)
{
    if (S_ISDIR(status->st_mode))
        error_errno(trouble, "cannot list");
    if (!S_ISREG(status->st_mode))
        return;
    struct stream *stream = stream_of_path(AT_FDCWD, program->path, NULL, trouble);
    if (stream && stream_peek(stream, trouble))
        program->language = language_of(program->path, stream->head, stream->head_length);
    stream_close(stream);
    if (program->language && status->st_size > (off_t)PROGRAM_MIB << 20)
        error_set(trouble, "it is too long: the limit is %d MiB", PROGRAM_MIB);
}

/* A folder is one that cannot be listed, with the cause in errno.  What cannot be read may well be
 * someone's work, so it gets a row too. */
static bool add(const struct search *search, const char *path, const struct stat *status,
                bool *is_program, struct error *error)
{
    struct program program = {.path = path};
    struct error trouble = {0};
    identify(&program, status, &trouble);
    *is_program = program.language || error_is_set(&trouble);
    if (!*is_program)
        return true;
    if (search->programs->count == PROGRAM_LIMIT)
        return error_set(error, "too many solutions: the limit is %d", PROGRAM_LIMIT);
    if (error_is_set(&trouble)) {
        warnings_add(search->warnings, "unreadable", path, "not judged: %s", trouble.text);
        program.complaint = trouble.kind == ERROR_MEMORY ? NULL : strdup(trouble.text);
        if (!program.complaint)
            return error_memory(error);
    }
    program.path = arena_copy(search->paths, path);
    if (program.path && vector_add(search->programs, &program, sizeof program))
        return true;
    free(program.complaint);
    return error_memory(error);
}

static enum tree_step visit(void *context, const struct tree_entry *entry, struct error *error)
{
    const struct search *search = context;
    if (strlen(entry->path) > NAME_LIMIT || layout_hides(entry->path) ||
        strcmp(entry->name, "__pycache__") == 0 || file_is_own_output(&entry->status))
        return TREE_PRUNE;

    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", search->root,
             path_has_suffix(search->root, "/") ? "" : "/", entry->path);
    if (S_ISDIR(entry->status.st_mode) &&
        faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0)
        return TREE_CONTINUE;
    bool is_program;
    if (!add(search, path, &entry->status, &is_program, error))
        return TREE_FAIL;
    if (!is_program)
        warnings_add(search->warnings, "not-judged", path, "not judged: " NO_PROGRAM);
    return TREE_PRUNE;
}

bool programs_find(const char *path, struct vector *programs, struct arena *paths,
                   struct warnings *warnings, struct error *error)
{
    struct search search = {path, programs, paths, warnings};
    struct stat status;
    if (stat(path, &status) != 0)
        return error_errno(error, "%s: cannot open", path);
    if (!S_ISDIR(status.st_mode)) {
        bool is_program;
        return add(&search, path, &status, &is_program, error) &&
               (is_program || error_set(error, "%s: " NO_PROGRAM, path));
    }
    size_t before = programs->count;
    int folder = open(path, FILE_OPEN_FOLDER);
    bool ok = folder >= 0 ? directory_walk(&(struct directory_walk){folder, visit, &search}, error)
                          : error_errno(error, "%s: cannot open", path);
    file_close(&folder);
    return ok &&
           (programs->count > before ||
            error_set(error, "%s: it holds no .c, .cc, .cpp or .py file, and no executable", path));
}
