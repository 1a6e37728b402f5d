#include "run/cache.h"

#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/tree.h"
#include "pipeline/read/stream/sink.h"

/* With the format's version.  Raise that with any change to a key, an entry or a note. */
#define MAGIC "luckypipe-cache 2\n"
#define DRAFT_PREFIX "draft-"

enum {
    TRIM_SHARE = 8,       /* it is trimmed each time that it has grown by its size over this */
    DRAFT_SECONDS = 3600, /* after which a temporary file's writer is assumed to be dead */
    BLOCK_BYTES = 4096,
};

/* The parts follow it, and then the digest. */
struct header {
    char magic[24];
    uint64_t lengths[CACHE_PARTS];
};

/* The folder holds secret tests' outputs and built solutions, and whoever can write to it can forge
 * a verdict.  So it must be the user's own, and closed to all others, even if it was not made so.
 */
static int open_private_folder(const char *path)
{
    char folder[PATH_MAX];
    errno = ENAMETOOLONG;
    if (snprintf(folder, sizeof folder, "%s/" TREE_CACHE_FOLDER, path) >= PATH_MAX ||
        !file_make_parents(AT_FDCWD, folder) || (mkdir(folder, S_IRWXU) != 0 && errno != EEXIST))
        return -1;
    struct stat status;
    int fd = open(folder, FILE_OPEN_FOLDER | O_NOFOLLOW);
    if (fd < 0)
        return -1;
    errno = EPERM;
    bool is_own = fstat(fd, &status) == 0 && status.st_uid == geteuid();
    if (is_own &&
        (!(status.st_mode & (S_IRWXG | S_IRWXO)) || fchmod(fd, status.st_mode & S_IRWXU) == 0))
        return fd;
    int cause = errno;
    close(fd);
    errno = cause;
    return -1;
}

struct cache *cache_open(const char *path, uint64_t most_bytes, struct error *error)
{
    struct cache *self = xcalloc(1, sizeof *self);
    self->folder = open_private_folder(path);
    if (self->folder < 0) {
        if (errno == EPERM)
            error_set(error,
                      "cannot use the cache %s: its folder " TREE_CACHE_FOLDER
                      " must be yours, and private",
                      path);
        error_errno(error, "cannot open the cache %s", path);
        free(self);
        return NULL;
    }
    self->most_bytes = most_bytes;
    pthread_mutex_init(&self->lock, NULL);
    return self;
}

static uint64_t room_for(uint64_t bytes)
{
    return (bytes + BLOCK_BYTES - 1) / BLOCK_BYTES * BLOCK_BYTES;
}

/* Entries are counted by the time since their last use, so trimming needs no list of them. */
enum { AGES = 1024, AGES_PER_DOUBLING = 24 };

static size_t age_of(const struct stat *status, double now)
{
    double ms =
        1000 * (now - (double)status->st_mtim.tv_sec) - (double)status->st_mtim.tv_nsec / 1e6;
    return (size_t)fmin(AGES - 1, AGES_PER_DOUBLING * log2(fmax(1, ms)));
}

/* Moves to the next entry, and removes abandoned temporary files on the way.  Any other file is
 * left alone. */
static const char *next_entry(DIR *list, struct stat *status, double now)
{
    for (const struct dirent *file; (file = readdir(list)) && !cancel_requested();) {
        bool is_draft = strncmp(file->d_name, DRAFT_PREFIX, strlen(DRAFT_PREFIX)) == 0;
        const char *hex = file->d_name + (is_draft ? strlen(DRAFT_PREFIX) : 0);
        if (strlen(hex) != DIGEST_HEX_BYTES - 1 || hex[strspn(hex, "0123456789abcdef")] ||
            fstatat(dirfd(list), file->d_name, status, AT_SYMLINK_NOFOLLOW) != 0 ||
            !S_ISREG(status->st_mode))
            continue;
        if (!is_draft || now < (double)status->st_mtime + DRAFT_SECONDS)
            return file->d_name;
        unlinkat(dirfd(list), file->d_name, 0);
    }
    return NULL;
}

/* A reader that has an entry open is not disturbed by its removal. */
static void trim(struct cache *self)
{
    int fd = openat(self->folder, ".", FILE_OPEN_FOLDER);
    DIR *list = fd < 0 ? NULL : fdopendir(fd);
    if (!list) {
        file_close(&fd);
        return;
    }
    struct timespec clock;
    clock_gettime(CLOCK_REALTIME, &clock);
    double now = (double)clock.tv_sec + (double)clock.tv_nsec / 1e9;
    uint64_t bytes[AGES] = {0}, room = self->most_bytes;
    struct stat status;
    if (fstat(fd, &status) == 0)
        room -= (uint64_t)status.st_size < room ? (uint64_t)status.st_size : room;
    while (next_entry(list, &status, now))
        bytes[age_of(&status, now)] += room_for((uint64_t)status.st_size);
    size_t last = 0;
    for (; last < AGES && bytes[last] <= room; last++)
        room -= bytes[last];
    rewinddir(list);
    for (const char *name; last < AGES && (name = next_entry(list, &status, now));) {
        size_t age = age_of(&status, now);
        uint64_t own = room_for((uint64_t)status.st_size);
        if (age == last && own <= room)
            room -= own;
        else if (age >= last)
            unlinkat(fd, name, 0);
    }
    closedir(list);
}

void cache_close(struct cache *cache)
{
    if (!cache)
        return;
    trim(cache);
    file_close(&cache->folder);
    free(cache);
}

bool cache_add_to_key(struct cache *cache, struct sha256 *key, struct blob blob,
                      struct error *error)
{
    struct known_blob *place = &cache->known[blob.serial % CACHE_KNOWN_BLOBS];
    pthread_mutex_lock(&cache->lock);
    struct known_blob own = *place;
    pthread_mutex_unlock(&cache->lock);
    if (blob.serial == 0 || own.serial != blob.serial) {
        struct sha256 hash;
        sha256_start(&hash);
        if (!blob_hash(blob, &hash, error))
            return false;
        own = (struct known_blob){blob.serial, sha256_finish(&hash)};
        pthread_mutex_lock(&cache->lock);
        *place = own;
        pthread_mutex_unlock(&cache->lock);
    }
    sha256_add(key, &own.digest, sizeof own.digest);
    return true;
}

static bool is_sound(struct blob entry, const struct digest *key, struct blob parts[CACHE_PARTS])
{
    struct error error = {0};
    struct header header;
    struct digest stated;
    if (entry.length < sizeof header + sizeof stated ||
        !read_exactly(entry.fd, 0, &header, sizeof header, &error) ||
        memcmp(header.magic, MAGIC, sizeof MAGIC) != 0)
        return false;
    uint64_t at = sizeof header, end = entry.length - sizeof stated;
    for (size_t i = 0; i < CACHE_PARTS; at += header.lengths[i++]) {
        if (header.lengths[i] > end - at)
            return false;
        parts[i] = blob_part(entry, at, header.lengths[i]);
    }
    struct sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, key, sizeof *key);
    if (at != end || !blob_hash(blob_part(entry, 0, end), &hash, &error) ||
        !read_exactly(entry.fd, end, &stated, sizeof stated, &error))
        return false;
    struct digest found = sha256_finish(&hash);
    return digest_compare(&found, &stated) == 0;
}

int cache_find(const struct cache *cache, const struct digest *key, struct blob parts[CACHE_PARTS])
{
    char name[DIGEST_HEX_BYTES];
    digest_hex(key, name);
    int fd = openat(cache->folder, name, FILE_OPEN | O_NOFOLLOW);
    if (fd >= 0 && is_sound(blob_of_file(fd), key, parts))
        futimens(fd, NULL);
    else
        file_close(&fd);
    return fd;
}

bool cache_may_have(const struct cache *cache, const struct digest *key)
{
    char name[DIGEST_HEX_BYTES];
    digest_hex(key, name);
    return faccessat(cache->folder, name, R_OK, 0) == 0;
}

struct draft {
    int fd;
    struct sha256 hash;
};

static bool add_to_draft(void *context, const char *bytes, size_t length, struct error *error)
{
    struct draft *draft = context;
    sha256_add(&draft->hash, bytes, length);
    return file_write(draft->fd, bytes, length) || error_errno(error, "cannot write");
}

void cache_keep(struct cache *cache, const struct digest *key, const void *note, size_t note_bytes,
                const struct blob others[CACHE_PARTS - 1])
{
    struct header header = {MAGIC, {note_bytes}};
    uint64_t bytes = sizeof header + note_bytes + sizeof *key;
    for (size_t i = 1; i < CACHE_PARTS; i++)
        bytes += header.lengths[i] = others[i - 1].length;
    if (bytes > cache->most_bytes / 2)
        return;

    char name[DIGEST_HEX_BYTES], draft_name[sizeof DRAFT_PREFIX + DIGEST_HEX_BYTES];
    digest_hex(key, name);
    snprintf(draft_name, sizeof draft_name, DRAFT_PREFIX "%016" PRIx64 "%.48s", system_random(),
             name);
    struct error error = {0};
    struct draft draft = {.fd = openat(cache->folder, draft_name, FILE_CREATE, 0600)};
    sha256_start(&draft.hash);
    sha256_add(&draft.hash, key, sizeof *key);
    bool ok = draft.fd >= 0 && add_to_draft(&draft, (const char *)&header, sizeof header, &error) &&
              add_to_draft(&draft, note, note_bytes, &error);
    for (size_t i = 0; ok && i < CACHE_PARTS - 1; i++)
        ok = others[i].length == 0 ||
             stream_pour(blob_open(others[i]), (struct sink){add_to_draft, &draft}, &error);
    struct digest digest = sha256_finish(&draft.hash);
    ok = ok && file_write(draft.fd, &digest, sizeof digest) &&
         renameat(cache->folder, draft_name, cache->folder, name) == 0;
    /* Another job's trimming may have removed the temporary file. */
    if (!ok && errno != ENOENT)
        cache->failure = errno;
    if (!ok && draft.fd >= 0)
        unlinkat(cache->folder, draft_name, 0);
    file_close(&draft.fd);
    if (ok &&
        atomic_fetch_add(&cache->added_bytes, room_for(bytes)) + room_for(bytes) >
            cache->most_bytes / TRIM_SHARE &&
        atomic_exchange(&cache->added_bytes, 0) > 0)
        trim(cache);
}

bool cache_read_note(struct blob part, void *note, size_t note_bytes)
{
    return part.length == note_bytes && blob_read(part, 0, note, note_bytes, &(struct error){0});
}
