#include "dataset/source.h"

#include "base/file.h"
#include "base/path.h"
#include "container/directory.h"
#include "container/fingerprint.h"
#include "container/generated.h"
#include "container/single.h"
#include "stream/decompress.h"

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Opening a FIFO must not wait for its writer, where no signal could be noticed. */
enum { OPEN_FLAGS = O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC };

static bool is_stdin(const struct source *source)
{
    return strcmp(source->path, "-") == 0;
}

void source_init(struct source *source, const char *path, struct source_options options)
{
    *source = (struct source){.path = path,
                              .options = options,
                              .catalog.with_answers = options.with_answers,
                              .file = {.fd = -1, .length = STREAM_TO_END}};
    source->label = is_stdin(source) ? "stdin" : path;
}

bool source_probe(struct source *source, struct error *error)
{
    struct stat status;
    if (source->options.recipe || is_stdin(source))
        return true;
    if (stat(source->path, &status) != 0)
        return error_errno(error, "cannot open");
    if (S_ISDIR(status.st_mode))
        return directory_list(source, error);
    if (S_ISREG(status.st_mode)) {
        struct sha256 fingerprint;
        sha256_start(&fingerprint);
        fingerprint_add(&fingerprint, path_base(source->path), &status);
        source->fingerprint = sha256_finish(&fingerprint);
        source->has_fingerprint = true;
        source->size = (uint64_t)status.st_size;
    }
    return true;
}

static bool open_descriptor(struct source *source, struct error *error)
{
    struct extent *file = &source->file;
    struct stat status;
    file->fd = is_stdin(source) ? dup(STDIN_FILENO) : open(source->path, OPEN_FLAGS);
    if (file->fd < 0 || fstat(file->fd, &status) != 0)
        return error_errno(error, "cannot open");
    file->seekable = S_ISREG(status.st_mode);
    if (file->seekable)
        file->offset = (uint64_t)lseek(file->fd, 0, SEEK_CUR);
    return true;
}

/* A zip is read from its end, so one that is piped or compressed is first copied to a file. */
static bool open_zip(struct source *source, struct error *error)
{
    struct extent *file = &source->file;
    int spool = -1;
    if (!file->seekable || source->compressed) {
        spool = file_temporary(error);
        if (spool < 0 || !stream_drain(source->stream, spool, error)) {
            file_close(&spool);
            return false;
        }
        file_close(&file->fd);
        *file = (struct extent){.fd = spool, .seekable = true, .length = STREAM_TO_END};
    }
    stream_close(source->stream);
    source->stream = NULL;
    struct stat status;
    if (fstat(file->fd, &status) != 0)
        return error_errno(error, "cannot read");
    source->zip = (struct zip){
        .fd = file->fd, .start = file->offset, .size = (uint64_t)status.st_size - file->offset};
    return zip_list(&source->zip, &source->catalog, error);
}

bool source_open(struct source *source, struct error *error)
{
    if (source->options.recipe)
        return generated_list(source, error);
    if (source->kind == SOURCE_DIRECTORY)
        return true;
    if (!open_descriptor(source, error))
        return false;
    struct extent metered = source->file;
    metered.meter = source->options.meter;
    struct content content;
    source->stream = decompress(stream_of_file(metered, error), &content, error);
    if (!source->stream)
        return false;
    source->compressed = content.compressed;
    if (content.kind == CONTENT_TEST)
        return single_list(source, error);
    source->kind = content.kind == CONTENT_TAR ? SOURCE_TAR : SOURCE_ZIP;
    return source->kind == SOURCE_TAR || open_zip(source, error);
}

void source_close(struct source *source)
{
    stream_close(source->stream);
    file_close(&source->file.fd);
    catalog_free(&source->catalog);
    free(source->answer_path);
}

struct stream *source_reopen(const struct source *source, struct error *error)
{
    struct content content;
    return decompress(stream_of_file(source->file, error), &content, error);
}

struct stream *source_open_file(const struct source *source, int directory, const char *path,
                                bool unpack, struct error *error)
{
    struct extent extent = {.fd = openat(directory, path, OPEN_FLAGS),
                            .owned = true,
                            .seekable = true,
                            .length = STREAM_TO_END,
                            .meter = source->options.meter};
    if (extent.fd < 0) {
        error_errno(error, "cannot open");
        return NULL;
    }
    struct content content;
    struct stream *stream = stream_of_file(extent, error);
    return unpack ? decompress(stream, &content, error) : stream;
}
