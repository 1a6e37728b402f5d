#include "engine/user_programs.h"

#include "base/file.h"
#include "base/path.h"
#include "pipeline/read/container/directory.h"
#include "run/build/builder.h"

#include <errno.h>
#include <unistd.h>

enum { PROGRAM_LIMIT = 100000, FOLDER_FILES = 2000 };

struct search {
    struct job *job;
    const char *root;
    struct program *program; /* whose files are sought */
    size_t files;
};

static void *keep(struct job *job, const void *bytes, size_t size)
{
    return arena_copy_bytes(&job->dataset->texts, bytes, size);
}

static const char *keep_text(struct job *job, const char *text)
{
    return keep(job, text, strlen(text) + 1);
}

struct program *program_of_upload(struct job *job, const struct upload *upload,
                                  enum program_role role)
{
    struct program program = {.name = upload->name,
                              .role = role,
                              .is_users = true,
                              .fault = upload->read_error,
                              .files = keep(job, &upload->file, sizeof upload->file)};
    return keep(job, &program, sizeof program);
}

void submissions_add(struct submissions *submissions, struct program *program)
{
    program->is_submission = true;
    if (submissions->last)
        submissions->last->next = program;
    else
        submissions->first = program;
    submissions->last = program;
    submissions->count++;
}

const char *upload_why_not_judged(struct job *job, const struct upload *upload)
{
    if (upload->read_error)
        return NULL;
    if (!upload->language)
        return NO_PROGRAM;
    if (upload->inner && !upload->language->variable)
        return program_builder_broken_tool(job->builder, upload->language, job->error);
    return NULL;
}

/* An unreadable file may well be someone's work, so it gets a row too. */
static bool add_solution(struct job *job, const struct upload *upload,
                         struct submissions *submissions)
{
    struct warnings *warnings = &job->dataset->warnings;
    const char *unavailable = upload_why_not_judged(job, upload);
    if (unavailable && upload->inner)
        warnings_add(warnings, "not-judged", upload->name, "not judged: %s", unavailable);
    if (unavailable)
        return upload->inner ? !error_is_set(job->error)
                             : error_set(job->error, "%s: %s", upload->name, unavailable);
    if (submissions->count == PROGRAM_LIMIT)
        return error_set(job->error, "too many solutions: the limit is %d", PROGRAM_LIMIT);
    struct program *program = program_of_upload(job, upload, PROGRAM_SOLUTION);
    if (upload->read_error)
        warnings_add(warnings, "unreadable", upload->name, "not judged: %s", upload->read_error);
    program->language = upload->language ? upload->language->id : NULL;
    submissions_add(submissions, program);
    return true;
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

    if (strlen(entry->path) > NAME_LIMIT || *entry->name == '.' ||
        strcmp(entry->name, "__pycache__") == 0 || file_is_own_output(&entry->status))
        return TREE_PRUNE;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", search->root,
             path_has_suffix(search->root, "/") ? "" : "/", entry->path);
    if (S_ISDIR(entry->status.st_mode) &&
        faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0)
        return TREE_CONTINUE;
    return add_file(search, path, entry) ? TREE_PRUNE : TREE_FAIL;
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

bool submissions_read(struct job *job, const char *path, struct uploads *uploads,
                      struct submissions *submissions)
{
    size_t first = uploads->list.count, before = submissions->count;
    bool ok = uploads_add(uploads, job, path);
    for (const struct upload *upload; ok && first < uploads->list.count; first++) {
        upload = upload_at(uploads, first);
        ok = (upload->is_folder && !upload->read_error) || add_solution(job, upload, submissions);
    }
    return ok && (submissions->count > before ||
                  error_set(job->error, "%s: it holds no program that can be run", path));
}

const struct program *user_program_open(struct job *job, const char *path, enum program_role role)
{
    static struct expectation always_right = {.permitted = MAY_PASS};
    struct stat status;
    struct upload upload = {.name = keep_text(job, path)};
    if (stat(path, &status) != 0)
        error_errno(job->error, "%s: cannot open", path);
    else if (!S_ISDIR(status.st_mode) && upload_of_file(&upload, job, path, &status) &&
             (!upload.language || upload.read_error))
        error_set(job->error, "%s: %s", path, upload.read_error ? upload.read_error : NO_PROGRAM);
    struct program *program =
        error_is_set(job->error) ? NULL : program_of_upload(job, &upload, role);
    if (!program)
        return NULL;
    program->protocol = role == PROGRAM_VALIDATOR ? &protocol_testlib_validator : &protocol_testlib;
    program->is_accepted = role == PROGRAM_SOLUTION;
    program->intended = program->is_accepted ? "accepted" : NULL;
    program->expectations = program->is_accepted ? &always_right : NULL;
    if (!S_ISDIR(status.st_mode))
        return program;
    program->is_folder = program->may_have_scripts = program->needs_own_files = true;
    program->files = NULL;
    return walk(&(struct search){.job = job, .root = path, .program = program}) ? program : NULL;
}
