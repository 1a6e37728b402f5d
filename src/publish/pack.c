#include "publish/pack.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/path.h"
#include "base/utf8.h"
#include "naming/name.h"
#include "publish/manifest.h"

#include <archive.h>
#include <archive_entry.h>
#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <unistd.h>

/* 2000-01-01, because GNU tar warns of a time of zero.  A zip gets no time at all: its times are
 * local, and would vary with the zone. */
enum { TAR_TIME = 946684800, COPY_BYTES = 64 << 10 };

struct pack_format {
    const char *suffix;
    int (*set_format)(struct archive *archive);
    int (*add_filter)(struct archive *archive);
    const char *options;
};

/* GNU's tar format stores names of any length as plain bytes. */
static const struct pack_format formats[] = {
    {".tar", archive_write_set_format_gnutar, archive_write_add_filter_none, ""},
    {".tar.gz", archive_write_set_format_gnutar, archive_write_add_filter_gzip, "gzip:!timestamp"},
    {".tgz", archive_write_set_format_gnutar, archive_write_add_filter_gzip, "gzip:!timestamp"},
    {".tar.zst", archive_write_set_format_gnutar, archive_write_add_filter_zstd, ""},
    {".zip", archive_write_set_format_zip, archive_write_add_filter_none, ""},
};

struct packing {
    int tree;
    struct archive *archive;
    struct archive_entry *entry;
    bool is_zip;
    locale_t utf8; /* for a zip; 0 if there is none */
    struct error *error;
};

const struct pack_format *pack_format_of(const char *path)
{
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (path_has_suffix(path, formats[i].suffix))
            return &formats[i];
    return NULL;
}

static bool fail(const struct packing *packing)
{
    const char *cause = archive_error_string(packing->archive);
    errno = archive_errno(packing->archive);
    return errno > 0
               ? error_errno(packing->error, "cannot write")
               : error_set(packing->error, "cannot write: %s", cause ? cause : "out of memory");
}

static bool is_ascii(const char *name)
{
    while (*name && (unsigned char)*name < 0x80)
        name++;
    return !*name;
}

static bool write_header(const struct packing *packing, const char *name, off_t size)
{
    assert(!name_escapes_on_windows(name));
    struct archive_entry *entry = archive_entry_clear(packing->entry);
    archive_entry_copy_pathname(entry, name);
    archive_entry_set_mode(entry, AE_IFREG | 0644);
    archive_entry_set_size(entry, size);
    if (!packing->is_zip)
        archive_entry_set_mtime(entry, TAR_TIME, 0);
    /* libarchive marks a zip name as UTF-8 if the locale is, whatever the name holds.  Without the
     * mark, other programs would show it garbled. */
    bool needs_mark = packing->is_zip && !is_ascii(name) && utf8_valid(name);
    if (needs_mark && !packing->utf8)
        return error_set(packing->error,
                         "cannot mark the name %s as UTF-8 without the locale C.UTF-8; install "
                         "that, or write a tar",
                         name);
    locale_t before = uselocale(needs_mark ? packing->utf8 : (locale_t)0);
    int status = archive_write_header(packing->archive, entry);
    uselocale(before);
    return status == ARCHIVE_OK || fail(packing);
}

static bool write_data(const struct packing *packing, int file, const char *name)
{
    char bytes[COPY_BYTES];
    ssize_t got;
    while ((got = read(file, bytes, sizeof bytes)) > 0) {
        if (!cancel_check(packing->error))
            return false;
        if (archive_write_data(packing->archive, bytes, (size_t)got) != got)
            return fail(packing);
    }
    return got == 0 || error_errno(packing->error, "cannot read %s back", name);
}

static bool add_file(void *context, const char *name, const struct digest *digest)
{
    (void)digest;
    const struct packing *packing = context;
    struct stat status;
    int file = openat(packing->tree, name, O_RDONLY | O_CLOEXEC);
    bool ok = file >= 0 && fstat(file, &status) == 0
                  ? write_header(packing, name, status.st_size) && write_data(packing, file, name)
                  : error_errno(packing->error, "cannot read %s back", name);
    file_close(&file);
    return ok;
}

static bool open_archive(const struct packing *packing, const struct pack_format *format, int out)
{
    struct archive *archive = packing->archive;
    if (!archive || !packing->entry)
        return error_memory(packing->error);
    return (format->set_format(archive) == ARCHIVE_OK &&
            format->add_filter(archive) == ARCHIVE_OK &&
            archive_write_set_options(archive, format->options) == ARCHIVE_OK &&
            archive_write_open_fd(archive, out) == ARCHIVE_OK) ||
           fail(packing);
}

bool pack_tree(int tree, const struct pack_format *format, int out, struct error *error)
{
    struct packing packing = {.tree = tree,
                              .archive = archive_write_new(),
                              .entry = archive_entry_new(),
                              .is_zip = format->set_format == archive_write_set_format_zip,
                              .error = error};
    if (packing.is_zip)
        packing.utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    bool ok = open_archive(&packing, format, out) &&
              manifest_read(tree, add_file, &packing, error) &&
              add_file(&packing, MANIFEST_NAME, NULL) &&
              (archive_write_close(packing.archive) == ARCHIVE_OK || fail(&packing));
    archive_entry_free(packing.entry);
    archive_write_free(packing.archive);
    if (packing.utf8)
        freelocale(packing.utf8);
    return ok;
}
