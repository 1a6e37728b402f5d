#include "engine/uploads.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "base/utf8.h"
#include "engine/source_text.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/container/directory.h"
#include "pipeline/read/container/open.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/read/naming/layout.h"

enum {
    UPLOAD_LIMIT = 200000,
    SOURCE_MIB = 16, /* of a file in an archive that is no executable */
    /* Of one inner archive, with all those within it. */
    INNER_MIB = 256,
    INNER_FILES = 5000,
};

/* What may still be taken from an inner archive. */
struct budget {
    int64_t bytes, files;
};

struct upload_reader {
    struct uploads *uploads;
    struct job *job;
    const char *root;
    size_t root_length; /* with its slash */
};

static bool is_ok(const struct upload_reader *self)
{
    return !error_is_set(self->job->error) && cancel_check(self->job->error) &&
           dataset_is_whole(self->job->dataset, self->job->error);
}

/* Running out of memory or temporary space fails the whole job.  Other errors fail only this file.
 */
static void record_read_error(struct job *job, struct upload *upload,
                              const struct error *read_error)
{
    if (read_error->kind == ERROR_MEMORY || read_error->kind == ERROR_TEMPORARY_FILE)
        error_copy(job->error, read_error);
    else if (error_is_set(read_error))
        upload->read_error = dataset_keep(job->dataset, read_error->text);
}

static const struct language *detect(const struct job *job, const char *name,
                                     const struct stream *stream)
{
    char head[STREAM_HEAD_BYTES + 1] = "";
    memcpy(head, stream->head, stream->head_length);
    size_t mark = strncmp(head, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0;
    return languages_detect(&job->builder->languages, name, head + mark);
}

bool upload_of_file(struct upload *upload, struct job *job, const char *path,
                    const struct stat *status)
{
    struct error read_error = {0};
    *upload = (struct upload){.name = dataset_keep(job->dataset, path)};
    upload->file = (struct program_file){.name = path_base(upload->name), .path = upload->name};
    if (S_ISDIR(status->st_mode))
        error_errno(&read_error, "cannot list");
    struct stream *stream =
        S_ISREG(status->st_mode) ? stream_of_path(AT_FDCWD, path, NULL, &read_error) : NULL;
    if (stream && stream_peek(stream, &read_error))
        upload->language = detect(job, path, stream);
    stream_close(stream);
    if ((upload->language || is_header(path)) && status->st_size > (off_t)PROGRAM_MIB << 20)
        error_set(&read_error, "it is too long: the limit is %d MiB", PROGRAM_MIB);
    record_read_error(job, upload, &read_error);
    return !error_is_set(job->error) && dataset_is_whole(job->dataset, job->error);
}

/* The bytes of a name stay as they are, unless the user has said what they mean. */
static const char *decode(const struct upload_reader *self, const char *name)
{
    const char *encoding = self->job->settings->encoding;
    const char *inner = name + self->root_length;
    if (!encoding || utf8_valid(inner))
        return name;
    struct buffer text = {0};
    buffer_append(&text, name, self->root_length);
    if (encoding_convert(encoding, "UTF-8", inner, strlen(inner), &text) &&
        text.length - self->root_length <= NAME_LIMIT)
        name = dataset_keep(self->job->dataset, text.bytes);
    buffer_free(&text);
    return name;
}

static void decode_source(struct upload_reader *self, struct upload *upload)
{
    struct program_file *file = &upload->file;
    struct error own = {0};
    char head[5];
    int fd = file->path ? open(file->path, FILE_OPEN) : -1;
    struct blob source = file->held ? *file->held : blob_of_file(fd);
    if (source.length > 0 && source.length <= (uint64_t)SOURCE_MIB << 20 &&
        strcmp(blob_head(source, head, sizeof head, &own), "\177ELF") != 0 &&
        source_text_decode(&source, self->job->settings->encoding, &self->uploads->store, &own))
        *file = (struct program_file){
            .held = dataset_keep_bytes(self->job->dataset, &source, sizeof source)};
    file_close(&fd);
    record_read_error(self->job, upload, &own);
}

static void add(struct upload_reader *self, struct upload upload)
{
    if (!is_ok(self))
        return;
    if (!upload.read_error && !upload.is_folder && (upload.language || is_header(upload.name)))
        decode_source(self, &upload);
    upload.inner = strlen(upload.name) > self->root_length ? upload.name + self->root_length : NULL;
    upload.file.name = path_base(upload.name);
    if (self->uploads->list.count == UPLOAD_LIMIT)
        error_set(self->job->error, "too many files among the solutions: the limit is %d",
                  UPLOAD_LIMIT);
    else
        vector_add(&self->uploads->list, &upload, sizeof upload);
}

/* Whether a tool has made the file, so that it is nobody's work. */
static bool is_hidden(const char *name)
{
    return layout_hides(name) || strstr(name, "__pycache__") || strstr(name, "node_modules/") ||
           strstr(name, "site-packages/") || strstr(name, "CMakeFiles/") ||
           strcmp(path_base(name), "__MACOSX") == 0;
}

/* Whatever size an archive states, no more than the limit is unpacked. */
struct meter {
    int64_t left;
    struct budget *budget; /* or NULL */
};

static bool count_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    (void)bytes;
    struct meter *meter = context;
    meter->left -= (int64_t)length;
    if (meter->budget)
        meter->budget->bytes -= (int64_t)length;
    return (meter->left >= 0 && (!meter->budget || meter->budget->bytes >= 0)) ||
           error_set(error,
                     "it is too long: the limit is %d MiB for a source, and %d MiB for an "
                     "executable or an archive",
                     SOURCE_MIB, INNER_MIB);
}

static void read_archive(struct upload_reader *self, const char *name, int fd,
                         struct budget *budget, size_t depth, struct error *read_error);

static void take_bytes(struct upload_reader *self, struct upload *upload, struct scan *scan,
                       struct budget *budget, size_t depth, struct error *read_error)
{
    bool is_archive = purpose_of(path_base(upload->name)) == PURPOSE_ARCHIVE;
    if (!scan_open(scan, read_error) || !stream_peek(scan->stream, read_error))
        return;
    upload->language = is_archive ? NULL : detect(self->job, upload->name, scan->stream);
    if (!is_archive && !upload->language && !is_header(upload->name))
        return;
    struct meter meter = {
        (int64_t)(is_archive || upload->language == &language_executable ? INNER_MIB : SOURCE_MIB)
            << 20,
        budget};
    if (scan->member->size > (uint64_t)meter.left &&
        !count_bytes(&(struct meter){-1, NULL}, "", 0, read_error))
        return;
    struct stream *stream =
        stream_tap(scan->stream, (struct tap){count_bytes, &meter, .borrows = true});
    struct blob blob;
    if (is_archive) {
        int fd = stream_to_temporary(stream, read_error);
        upload->is_folder = true;
        if (fd >= 0)
            read_archive(self, upload->name, fd,
                         budget ? budget : &(struct budget){(int64_t)INNER_MIB << 20, INNER_FILES},
                         depth + 1, read_error);
        file_close(&fd);
    } else if (store_add(&self->uploads->store, stream, &blob, read_error)) {
        upload->file.held = dataset_keep_bytes(self->job->dataset, &blob, sizeof blob);
    }
}

static const char *name_within(const struct upload_reader *self, const char *archive,
                               const char *name)
{
    char full[PATH_MAX + 2 * NAME_BYTES];
    size_t length = (size_t)snprintf(full, sizeof full, "%s/%s", archive, name);
    return length - self->root_length > NAME_LIMIT || !*name || name_is_unsafe(name) ||
                   is_hidden(name)
               ? NULL
               : decode(self, dataset_keep(self->job->dataset, full));
}

/* In a stream, a skipped member must still be unpacked. */
static void take_member(struct upload_reader *self, const char *archive, struct scan *scan,
                        struct budget *budget, size_t depth, struct error *read_error)
{
    struct upload upload = {.name = name_within(self, archive, scan->member->name)};
    struct error own = {0};
    /* Installed libraries are thousands of files.  Skipping those of a zip costs nothing. */
    if (!scan->entries && is_hidden(scan->member->name)) {
        scan->member = NULL;
        return;
    }
    if (budget && (--budget->files < 0 ||
                   (scan->entries &&
                    scan->member->size > (uint64_t)(budget->bytes > 0 ? budget->bytes : 0)))) {
        error_set(read_error, "it holds too much: the limit is %d files and %d MiB", INNER_FILES,
                  INNER_MIB);
        return;
    }
    if (upload.name && scan->member->kind == MEMBER_FILE)
        take_bytes(self, &upload, scan, budget, depth, &own);
    if (budget && scan->entries && !upload.file.held && !upload.is_folder)
        budget->bytes -= (int64_t)scan->member->size;
    record_read_error(self->job, &upload, &own);
    if (upload.name)
        add(self, upload);
    /* The rest of a listed member is not checked either. */
    scan->member = NULL;
}

static void read_archive(struct upload_reader *self, const char *name, int fd,
                         struct budget *budget, size_t depth, struct error *read_error)
{
    if (depth > READER_DEPTH_LIMIT) {
        error_set(read_error, "it is nested too deeply: the limit is four levels of archives");
        return;
    }
    struct container_scope scope;
    struct extent file = {.fd = fd, .seekable = true, .length = STREAM_TO_END};
    scope_init(&scope, name);
    struct container *container =
        container_open(&scope, NULL, stream_of_file(file), file, read_error);
    if (container && container->type->is_lone_file)
        error_set(read_error, "it is named like an archive, but is not one");
    struct scan scan = {0};
    size_t first = self->uploads->list.count;
    if (container)
        scan_start_whole(&scan, container);
    while (container && !error_is_set(read_error) && is_ok(self) && scan_next(&scan, read_error) &&
           scan.member)
        take_member(self, name, &scan, budget, depth, read_error);
    scan_close(&scan);
    /* A stream's checks come at its end. */
    if (container && container->type->open_entries && error_is_set(read_error))
        self->uploads->list.count = first;
    struct listed_folder folder;
    for (size_t at = 0; container && depth == 0 && catalog_next_folder(container, &at, &folder);) {
        struct upload upload = {.name = name_within(self, name, folder.name), .is_folder = true};
        if (upload.name)
            add(self, upload);
    }
    container_close(container);
    scope_free(&scope);
}

/* The outermost archive is the user's own, so it has no budget, and an error in it fails the job.
 */
static void take_file(struct upload_reader *self, const char *path, const struct stat *status)
{
    struct upload upload;
    bool is_root = strcmp(path, self->root) == 0;
    if (!upload_of_file(&upload, self->job, path, status))
        return;
    upload.name = is_root ? upload.name : decode(self, upload.name);
    if (S_ISREG(status->st_mode) && !upload.read_error &&
        purpose_of(path_base(path)) == PURPOSE_ARCHIVE) {
        struct error read_error = {0};
        int fd = open(path, FILE_OPEN);
        upload.is_folder = true;
        upload.language = NULL;
        if (fd < 0)
            error_errno(&read_error, "cannot open");
        else
            read_archive(self, upload.name, fd,
                         is_root ? NULL : &(struct budget){(int64_t)INNER_MIB << 20, INNER_FILES},
                         !is_root, &read_error);
        file_close(&fd);
        if (is_root && error_is_set(&read_error))
            error_set(self->job->error, "%s: %s", path, read_error.text);
        record_read_error(self->job, &upload, &read_error);
    }
    if (!is_root || !upload.is_folder)
        add(self, upload);
}

/* A student's link could get any of the user's files compiled, and quoted in the report. */
static bool is_stray_link(const struct upload_reader *self, const struct tree_entry *entry,
                          const char *path)
{
    char root[PATH_MAX];
    return entry->is_link && (!realpath(self->root, root) ||
                              link_leads_out(path, root, &self->job->settings->link_folders));
}

static enum tree_step visit(void *context, const struct tree_entry *entry, struct error *error)
{
    (void)error; /* it is the job's */
    struct upload_reader *self = context;
    if (strlen(entry->path) > NAME_LIMIT || is_hidden(entry->path) ||
        file_is_own_output(&entry->status))
        return TREE_PRUNE;
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s%s%s", self->root, path_has_suffix(self->root, "/") ? "" : "/",
             entry->path);
    bool is_stray = is_stray_link(self, entry, path);
    bool is_entered = !is_stray && S_ISDIR(entry->status.st_mode) &&
                      faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0;
    size_t before = self->uploads->list.count;
    if (is_entered || is_stray)
        add(self, (struct upload){.name = decode(self, dataset_keep(self->job->dataset, path)),
                                  .read_error = is_stray ? "it is a link that leads out of the "
                                                           "submissions; see --follow-links"
                                                         : NULL});
    else
        take_file(self, path, &entry->status);
    if (S_ISDIR(entry->status.st_mode) && self->uploads->list.count > before)
        upload_at(self->uploads, before)->is_folder = true;
    if (!is_ok(self))
        return TREE_FAIL;
    return is_entered ? TREE_CONTINUE : TREE_PRUNE;
}

static int by_name(const void *left, const void *right)
{
    return system_compare_naturally(((const struct upload *)left)->name,
                                    ((const struct upload *)right)->name);
}

bool uploads_add(struct uploads *uploads, struct job *job, const char *path)
{
    struct upload_reader self = {uploads, job, path, strlen(path) + !path_has_suffix(path, "/")};
    struct stat status;
    size_t first = uploads->list.count;
    if (stat(path, &status) != 0)
        return error_errno(job->error, "%s: cannot open", path);
    if (S_ISDIR(status.st_mode)) {
        int folder = open(path, FILE_OPEN_FOLDER);
        if (folder < 0)
            error_errno(job->error, "%s: cannot open", path);
        else
            directory_walk(&(struct directory_walk){folder, visit, &self, false}, job->error);
        file_close(&folder);
    } else {
        take_file(&self, path, &status);
        if (uploads->list.count > first)
            qsort(upload_at(uploads, first), uploads->list.count - first, sizeof(struct upload),
                  by_name);
    }
    return is_ok(&self);
}

void uploads_free(struct uploads *uploads)
{
    vector_free(&uploads->list);
    store_free(&uploads->store);
}
