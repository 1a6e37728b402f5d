#include "pipeline/write/earlier.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/tree.h"
#include "pipeline/read/stream/blob.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

enum { FOLDER_FLAGS = O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC };

struct inventory {
    bool loaded;
    struct strings listed;
};

static bool add_listed(void *context, const char *name, const struct digest *digest,
                       struct error *error)
{
    (void)digest, (void)error;
    struct inventory *inventory = context;
    strings_add(&inventory->listed, name);
    return true;
}

static bool load(struct inventory *inventory, int folder, struct error *error)
{
    struct stamp stamp;
    inventory->loaded = true;
    if (!stamp_read(folder, &stamp, error) || !add_listed(inventory, STAMP_NAME, NULL, error) ||
        !add_listed(inventory, MANIFEST_NAME, NULL, error) ||
        !manifest_read(folder, add_listed, inventory, error))
        return false;
    strings_sort(&inventory->listed);
    return true;
}

/* The stamp is asked for at the first entry: an empty directory needs none. */
static enum tree_step check_listed(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct inventory *inventory = walk->context;
    if (!inventory->loaded && !load(inventory, walk->root, walk->error))
        return TREE_FAIL;
    if (S_ISDIR(entry->status.st_mode) || strings_contain(&inventory->listed, entry->path))
        return TREE_CONTINUE;
    error_set(walk->error, "it holds %s, which its manifest does not list", entry->path);
    return TREE_FAIL;
}

static bool check_tree(int parent, const char *name, struct tree_walk walk)
{
    walk.root = openat(parent, name, FOLDER_FLAGS);
    if (walk.root < 0)
        return errno == ENOENT || error_errno(walk.error, "will not be replaced");
    bool ok = tree_walk(&walk);
    close(walk.root);
    return ok || error_locate(walk.error, "will not be replaced");
}

bool earlier_tree_is_replaceable(int parent, const char *name, struct error *error)
{
    struct inventory inventory = {0};
    bool ok = check_tree(
        parent, name,
        (struct tree_walk){.visit = check_listed, .context = &inventory, .error = error});
    strings_free(&inventory.listed);
    return ok;
}

static enum tree_step refuse_any(const struct tree_walk *walk, const struct tree_entry *entry)
{
    error_set(walk->error, "the folder must be absent or empty, and it holds %s", entry->path);
    return TREE_FAIL;
}

bool earlier_tree_is_empty(int parent, const char *name, struct error *error)
{
    return check_tree(parent, name, (struct tree_walk){.visit = refuse_any, .error = error});
}

#define SIGNATURE_FORMAT "<!-- luckypipe %s -->\n"

enum { SIGNATURE_LENGTH = sizeof SIGNATURE_FORMAT - sizeof "%s" + DIGEST_HEX_BYTES - 1 };

static void write_signature(struct digest digest, char signature[SIGNATURE_LENGTH + 1])
{
    char hex[DIGEST_HEX_BYTES];
    digest_hex(&digest, hex);
    snprintf(signature, SIGNATURE_LENGTH + 1, SIGNATURE_FORMAT, hex);
}

void earlier_sign_page(struct printing *page)
{
    char signature[SIGNATURE_LENGTH + 1];
    fflush(page->out);
    write_signature(sha256_of(page->text, page->length), signature);
    fputs(signature, page->out);
}

static bool is_signed(struct blob page, struct error *error)
{
    char found[SIGNATURE_LENGTH + 1], wanted[SIGNATURE_LENGTH + 1];
    struct sha256 hash;
    sha256_start(&hash);
    if (page.length < SIGNATURE_LENGTH ||
        !blob_hash(blob_part(page, 0, page.length - SIGNATURE_LENGTH), &hash, error))
        return false;
    write_signature(sha256_finish(&hash), wanted);
    return strcmp(blob_head(blob_part(page, page.length - SIGNATURE_LENGTH, SIGNATURE_LENGTH),
                            found, sizeof found, error),
                  wanted) == 0;
}

static enum tree_step check_page(const struct tree_walk *walk, const struct tree_entry *entry)
{
    int fd = S_ISREG(entry->status.st_mode) ? openat(entry->folder, entry->name, FILE_OPEN) : -1;
    bool is_own =
        is_signed(blob_of_file(fd), walk->error) ||
        error_set(walk->error,
                  "it holds %s, which luckypipe has not written, or which was edited since",
                  entry->path);
    file_close(&fd);
    return is_own ? TREE_CONTINUE : TREE_FAIL;
}

bool earlier_tree_has_only_pages(int parent, const char *name, struct error *error)
{
    return check_tree(parent, name, (struct tree_walk){.visit = check_page, .error = error});
}

bool earlier_archive_is_replaceable(int parent, const char *name, bool force, struct error *error)
{
    struct stat status;
    if (fstatat(parent, name, &status, AT_SYMLINK_NOFOLLOW) != 0)
        return errno == ENOENT || error_errno(error, "will not be replaced");
    if (!S_ISREG(status.st_mode))
        return error_set(error, "will not be replaced: it is not a regular file");
    return force || error_set(error, "already exists; use --force to replace it");
}

struct stamped {
    int folder;
    struct timespec time;
    uint64_t files; /* found so far */
};

/* The stamp is written last, so a file that changed after it has been edited.  One that changed in
 * the same tick of the clock may have been, and only its content can tell. */
static bool is_untouched(void *context, const char *name, const struct digest *listed,
                         struct error *error)
{
    (void)error;
    struct stamped *stamped = context;
    struct stat status;
    stamped->files++;
    if (fstatat(stamped->folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0 ||
        !S_ISREG(status.st_mode))
        return false;
    if (status.st_ctim.tv_sec != stamped->time.tv_sec)
        return status.st_ctim.tv_sec < stamped->time.tv_sec;
    if (status.st_ctim.tv_nsec != stamped->time.tv_nsec)
        return status.st_ctim.tv_nsec < stamped->time.tv_nsec;
    struct digest found;
    return sha256_of_file(stamped->folder, name, &found) && digest_compare(&found, listed) == 0;
}

static bool is_current(int folder, struct stamp *wanted)
{
    struct error ignored = {0};
    struct stamp stamp;
    if (!stamp_read(folder, &stamp, &ignored) || !stamp.clean || stamp.rules != wanted->rules)
        return false;
    if (strcmp(stamp.options, wanted->options) != 0 || strcmp(stamp.source, wanted->source) != 0)
        return false;
    struct digest manifest;
    char hex[DIGEST_HEX_BYTES];
    if (!sha256_of_file(folder, MANIFEST_NAME, &manifest))
        return false;
    digest_hex(&manifest, hex);
    struct stat status;
    if (strcmp(hex, stamp.manifest) != 0 || fstatat(folder, STAMP_NAME, &status, 0) != 0)
        return false;
    /* Not its change time, which a later chmod -R would move past an edit. */
    struct stamped stamped = {.folder = folder, .time = status.st_mtim};
    wanted->warnings = stamp.warnings;
    return manifest_read(folder, is_untouched, &stamped, &ignored) && stamped.files == stamp.files;
}

bool earlier_is_current(int parent, const char *name, struct stamp *wanted)
{
    int folder = openat(parent, name, FOLDER_FLAGS);
    bool current = folder >= 0 && is_current(folder, wanted);
    file_close(&folder);
    return current;
}

bool earlier_archive_is_result(const char *path)
{
    static int (*const supports[])(struct archive *) = {
        archive_read_support_format_tar,  archive_read_support_format_zip,
        archive_read_support_format_7zip, archive_read_support_filter_gzip,
        archive_read_support_filter_zstd, archive_read_support_filter_xz,
        archive_read_support_filter_bzip2};
    struct archive *archive = archive_read_new();
    for (size_t i = 0; archive && i < COUNT_OF(supports); i++)
        supports[i](archive);
    bool is_manifest = false;
    int status = archive ? archive_read_open_filename(archive, path, 64 << 10) : ARCHIVE_FATAL;
    for (struct archive_entry *entry;
         status >= ARCHIVE_WARN &&
         (status = archive_read_next_header(archive, &entry)) != ARCHIVE_EOF;) {
        const char *name = status == ARCHIVE_OK ? archive_entry_pathname(entry) : NULL;
        is_manifest = name && strcmp(name, MANIFEST_NAME) == 0;
    }
    archive_read_free(archive);
    return is_manifest;
}
