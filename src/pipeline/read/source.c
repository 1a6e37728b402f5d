#include "pipeline/read/source.h"

#include "base/file.h"
#include "base/identity.h"
#include "base/path.h"
#include "pipeline/read/container/directory.h"
#include "pipeline/read/container/generated.h"
#include "pipeline/read/container/open.h"
#include "pipeline/read/container/scan.h"
#include "pipeline/read/stream/stream.h"

#include <unistd.h>

struct kept {
    const struct member *member;
    struct blob text;
};

bool texts_add(struct blob_writer *text, const struct member *member, const char *bytes,
               size_t length, struct error *error)
{
    uint64_t limit = member_may_configure(member) ? CONFIGURATION_LIMIT : MANIFEST_LIMIT;
    uint64_t room = limit + 1 - text->length;
    return blob_write(text, bytes, length < room ? length : (size_t)room, error);
}

void texts_file(struct texts *texts, const struct member *member, struct blob text)
{
    pthread_mutex_lock(&texts->lock);
    uint32_t number = (uint32_t)texts->kept.count;
    vector_add(&texts->kept, &(struct kept){member, text}, sizeof(struct kept));
    table_add(&texts->by_member, member_hash(member), number);
    pthread_mutex_unlock(&texts->lock);
}

const struct blob *texts_find(const struct texts *texts, const struct member *member)
{
    struct table_search search = table_search(&texts->by_member, member_hash(member));
    uint32_t number = table_next(&search);
    return number == TABLE_ABSENT ? NULL : &((const struct kept *)texts->kept.items)[number].text;
}

static void texts_free(struct texts *texts)
{
    store_free(&texts->store);
    vector_free(&texts->kept);
    table_free(&texts->by_member);
}

static bool is_stdin(const struct source *source)
{
    return strcmp(source->scope.path, "-") == 0;
}

void source_init(struct source *source, const char *path)
{
    *source = (struct source){.fd = -1, .texts = TEXTS_EMPTY};
    scope_init(&source->scope, path);
}

static bool probe_directory(struct source *source, struct error *error)
{
    source->is_directory = true;
    source->root = directory_open(&source->scope, source->excluded, &source->fingerprint, error);
    if (!source->root)
        return false;
    source->has_fingerprint = true;
    source->size = source->scope.size;
    return true;
}

/* The name counts, because a single test's answer is named after it. */
static void probe_file(struct source *source, const struct stat *status)
{
    const char *name = path_base(source->scope.path);
    struct digest state = file_state(status);
    struct sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, name, strlen(name) + 1);
    sha256_add(&hash, &state, sizeof state);
    source->fingerprint = sha256_finish(&hash);
    source->has_fingerprint = true;
    source->size = (uint64_t)status->st_size;
}

bool source_probe(struct source *source, struct error *error)
{
    struct stat status;
    if (source->recipe || is_stdin(source))
        return true;
    if (stat(source->scope.path, &status) != 0)
        return error_errno(error, "cannot open");
    if (S_ISDIR(status.st_mode))
        return probe_directory(source, error);
    if (S_ISREG(status.st_mode))
        probe_file(source, &status);
    return true;
}

static bool count_piped(void *scope, const char *bytes, size_t length, struct error *error)
{
    (void)bytes, (void)error;
    ((struct container_scope *)scope)->size += length;
    return true;
}

static bool copy_pipe(struct source *source, struct stat *status, struct error *error)
{
    struct stream *pipe =
        stream_of_file((struct extent){.fd = source->fd, .owned = true, .length = STREAM_TO_END});
    source->fd = stream_to_temporary(pipe, error);
    return source->fd >= 0 && (fstat(source->fd, status) == 0 || file_temporary_failed(error));
}

static struct container *open_file(struct source *source, struct error *error)
{
    struct stat status;
    source->fd = is_stdin(source) ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0)
                                  : open(source->scope.path, FILE_OPEN);
    if (source->fd < 0 || fstat(source->fd, &status) != 0) {
        error_errno(error, "cannot open");
        return NULL;
    }
    if (source->needs_rereading && !S_ISREG(status.st_mode) && !copy_pipe(source, &status, error))
        return NULL;
    struct extent file = {.fd = source->fd, .length = STREAM_TO_END};
    if (S_ISREG(status.st_mode)) {
        source->is_regular_file = file.seekable = true;
        file.splitter = source->scope.splitter;
        source->opened_state = file_state(&status);
        source->scope.size = (uint64_t)status.st_size;
        source->start = file.offset = (uint64_t)lseek(file.fd, 0, SEEK_CUR);
    }
    struct extent metered = file;
    metered.meter = source->scope.meter;
    struct stream *stream = stream_of_file(metered);
    if (!file.seekable)
        stream = stream_tap(stream, (struct tap){.watch = count_piped, .context = &source->scope});
    return container_open(&source->scope, NULL, stream, file, error);
}

bool source_open(struct source *source, struct error *error)
{
    if (source->recipe)
        source->root = generated_open(&source->scope, source->recipe, error);
    else if (!source->is_directory)
        source->root = open_file(source, error);
    return source->root != NULL;
}

bool source_check_unchanged(struct source *source, struct member_filter used, struct error *error)
{
    struct stat status;
    struct error failure = {0};
    bool is_same = true;
    if (source->is_regular_file)
        is_same =
            fstat(source->fd, &status) == 0 && file_state_holds(&source->opened_state, &status);
    if (is_same && source->root && source->root->type->is_unchanged)
        is_same = source->root->type->is_unchanged(source->root, used, &failure);
    if (is_same)
        return true;
    if (error_is_set(&failure))
        return error_copy(error, &failure);
    error_clear(error);
    return error_set(error, SOURCE_CHANGED);
}

void source_close(struct source *source)
{
    scope_free(&source->scope);
    texts_free(&source->texts);
    container_close(source->root);
    file_close(&source->fd);
}
