#include "jury/named.h"

#include "base/file.h"
#include "base/path.h"
#include "container/directory.h"
#include "exec/workshop.h"

#include <errno.h>
#include <unistd.h>

enum { PROGRAM_LIMIT = 100000, PROGRAM_MIB = 256, FOLDER_FILES = 2000 };

#define NO_PROGRAM "it is no executable, and of no language in the table (see --languages)"

struct search {
    struct job *job;
    const char *root;
    struct entrants *entrants;
    struct program *program; /* whose files are sought */
    size_t files;
};

static void *keep(struct job *job, const void *bytes, size_t size)
{
    void *copy = arena_take(&job->dataset->texts, size);
    if (!copy)
        error_memory(job->error);
    return copy ? memcpy(copy, bytes, size) : NULL;
}

static const char *keep_text(struct job *job, const char *text)
{
    return keep(job, text, strlen(text) + 1);
}

/* Returns NULL for a file that is no program.  `trouble` gets what is wrong with this file alone.
 */
static const struct language *identify_file(const struct job *job, const char *path,
                                            const struct stat *status, struct error *trouble)
{
    if (S_ISDIR(status->st_mode))
        error_errno(trouble, "cannot list");
    struct stream *stream =
        S_ISREG(status->st_mode) ? stream_of_path(AT_FDCWD, path, NULL, trouble) : NULL;
    const struct language *language = NULL;
    if (stream && stream_peek(stream, trouble)) {
        char head[STREAM_HEAD_BYTES + 1] = "";
        memcpy(head, stream->head, stream->head_length);
        language = languages_detect(&job->workshop->languages, path, head);
    }
    stream_close(stream);
    if (language && status->st_size > (off_t)PROGRAM_MIB << 20)
        error_set(trouble, "it is too long: the limit is %d MiB", PROGRAM_MIB);
    return language;
}

static struct program *program_of_file(struct job *job, const char *path, enum program_role role)
{
    struct program program = {.name = keep_text(job, path), .role = role, .is_users = true};
    if (program.name)
        program.files =
            keep(job, &(struct program_file){.name = path_base(program.name), .path = program.name},
                 sizeof *program.files);
    return program.files ? keep(job, &program, sizeof program) : NULL;
}

/* A folder is one that cannot be listed, with the cause in errno.  What cannot be read may well be
 * someone's work, so it gets a row too. */
static bool add_solution(const struct search *search, const char *path, const struct stat *status)
{
    struct job *job = search->job;
    struct warnings *warnings = &job->dataset->warnings;
    struct entrants *entrants = search->entrants;
    struct error trouble = {0};
    const struct language *language = identify_file(job, path, status, &trouble);
    if (trouble.kind == ERROR_MEMORY)
        return error_memory(job->error);
    /* A class's folder is not refused for one file in a rare language. */
    const char *lack = !language ? NO_PROGRAM
                       : search->root && !language->variable
                           ? workshop_lacks(job->workshop, language, job->error)
                           : NULL;
    if (lack && !error_is_set(&trouble) && search->root)
        warnings_add(warnings, "not-judged", path, "not judged: %s", lack);
    if (lack && !error_is_set(&trouble))
        return search->root ? !error_is_set(job->error)
                            : error_set(job->error, "%s: %s", path, lack);
    if (entrants->count++ == PROGRAM_LIMIT)
        return error_set(job->error, "too many solutions: the limit is %d", PROGRAM_LIMIT);
    struct program *program = program_of_file(job, path, PROGRAM_SOLUTION);
    if (!program)
        return false;
    if (error_is_set(&trouble)) {
        warnings_add(warnings, "unreadable", path, "not judged: %s", trouble.text);
        program->fault = keep_text(job, trouble.text);
    }
    program->language = language ? language->id : NULL;
    entrants->last = *(entrants->last ? &entrants->last->next : &entrants->first) = program;
    return !error_is_set(job->error);
}

static bool add_file(struct search *search, const char *path, const struct tree_entry *entry)
{
    struct job *job = search->job;
    if (S_ISDIR(entry->status.st_mode))
        return error_errno(job->error, "%s: cannot list", path);
    if (!S_ISREG(entry->status.st_mode))
        return true;
    if (search->files++ == FOLDER_FILES || entry->status.st_size > (off_t)PROGRAM_MIB << 20)
        return error_set(job->error, "%s: a program may have %d files, of %d MiB each",
                         search->root, FOLDER_FILES, PROGRAM_MIB);
    struct program_file file = {.name = keep_text(job, entry->path),
                                .path = keep_text(job, path),
                                .next = search->program->files};
    search->program->files = keep(job, &file, sizeof file);
    return !error_is_set(job->error);
}

static enum tree_step visit(void *context, const struct tree_entry *entry, struct error *error)
{
    (void)error; /* it is the job's */
    struct search *search = context;
    bool is_hidden = search->program ? *entry->name == '.' : layout_hides(entry->path);
    if (strlen(entry->path) > NAME_LIMIT || is_hidden || strcmp(entry->name, "__pycache__") == 0 ||
        file_is_own_output(&entry->status))
        return TREE_PRUNE;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", search->root,
             path_has_suffix(search->root, "/") ? "" : "/", entry->path);
    if (S_ISDIR(entry->status.st_mode) &&
        faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0)
        return TREE_CONTINUE;
    return (search->program ? add_file(search, path, entry)
                            : add_solution(search, path, &entry->status))
               ? TREE_PRUNE
               : TREE_FAIL;
}

static bool walk(struct search *search)
{
    int folder = open(search->root, FILE_OPEN_FOLDER);
    bool ok = folder >= 0 ? directory_walk(&(struct directory_walk){folder, visit, search, false},
                                           search->job->error)
                          : error_errno(search->job->error, "%s: cannot open", search->root);
    file_close(&folder);
    return ok;
}

bool named_solutions(struct job *job, const char *path, struct entrants *entrants)
{
    struct search search = {.job = job, .entrants = entrants};
    struct stat status;
    size_t before = entrants->count;
    if (stat(path, &status) != 0)
        return error_errno(job->error, "%s: cannot open", path);
    if (!S_ISDIR(status.st_mode))
        return add_solution(&search, path, &status);
    search.root = path;
    return walk(&search) &&
           (entrants->count > before ||
            error_set(job->error, "%s: it holds no program that can be run", path));
}

const struct program *named_program(struct job *job, const char *path, enum program_role role)
{
    static struct expectation always_right = {.permitted = MAY_PASS};
    struct stat status;
    struct error trouble = {0};
    if (stat(path, &status) != 0)
        error_errno(job->error, "%s: cannot open", path);
    else if (!S_ISDIR(status.st_mode) &&
             (!identify_file(job, path, &status, &trouble) || error_is_set(&trouble)))
        error_set(job->error, "%s: %s", path, error_is_set(&trouble) ? trouble.text : NO_PROGRAM);
    struct program *program = error_is_set(job->error) ? NULL : program_of_file(job, path, role);
    if (!program)
        return NULL;
    program->convention =
        role == PROGRAM_VALIDATOR ? &convention_testlib_validator : &convention_testlib;
    program->is_jury = role == PROGRAM_SOLUTION;
    program->intended = program->is_jury ? "accepted" : NULL;
    program->expectations = program->is_jury ? &always_right : NULL;
    if (!S_ISDIR(status.st_mode))
        return program;
    program->is_folder = program->may_have_scripts = program->needs_own_files = true;
    program->files = NULL;
    return walk(&(struct search){.job = job, .root = path, .program = program}) ? program : NULL;
}
