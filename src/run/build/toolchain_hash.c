/* The part of a cache key that stands for this machine: a language's tools, the files that they and
 * its programs can load, and the resource limits that they inherit.
 *
 * A tool counts by its bytes.  Any other file counts by its name, size and time, which a system's
 * packages keep from machine to machine.  Whole folders are listed, and not only the files that
 * were opened, because a new file can also change a result, by hiding another of the same name. */
#include "run/build/toolchain.h"

#include "base/array.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "base/tree.h"
#include "base/words.h"
#include "run/sandbox/launch.h"

#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

/* What any program can load: the C library, and all that was installed without a package. */
#define COMMON_PARTS "/lib*/libc.so.6 /lib/*/libc.so.6 /lib/*/libm.so.6 /lib/ld-musl-* /usr/local"

/* What a script can call, beside the languages of the table. */
#define SCRIPT_PARTS "/usr/bin /bin/sh /usr/share/perl* /usr/lib/*/perl*"

/* These change whenever a package of the system or a shared library is installed or removed. */
static const char *const system_lists[] = {"/var/lib/dpkg/status", "/var/lib/rpm/rpmdb.sqlite",
                                           "/lib/apk/db/installed", "/etc/ld.so.cache"};

struct hasher {
    struct sha256 hash;
    const struct sandbox *sandbox;
    struct strings globs; /* for the files and folders to list */
    const char *root;     /* the folder that is being listed */
};

static void add_status(struct hasher *self, const char *name, const struct stat *status)
{
    sha256_add_text(&self->hash, name);
    if (S_ISREG(status->st_mode))
        sha256_add(&self->hash,
                   (const int64_t[]){status->st_size, status->st_mode, status->st_mtim.tv_sec,
                                     status->st_mtim.tv_nsec},
                   4 * sizeof(int64_t));
}

/* Python writes __pycache__ whenever its owner runs it, from sources that are listed anyway. */
static bool is_entered(const struct hasher *self, const struct tree_entry *entry)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", self->root, entry->path);
    return strcmp(entry->name, "__pycache__") != 0 && !sandbox_hides(self->sandbox, path) &&
           (!entry->is_link || sandbox_shows(path)) &&
           faccessat(entry->folder, entry->name, R_OK | X_OK, AT_EACCESS) == 0;
}

static enum tree_step add_entry(const struct tree_walk *walk, const struct tree_entry *entry)
{
    struct hasher *self = walk->context;
    if (S_ISDIR(entry->status.st_mode) && !is_entered(self, entry))
        return TREE_PRUNE;
    add_status(self, entry->path, &entry->status);
    return TREE_CONTINUE;
}

/* A folder that changes while it is listed gives a hash that no other run will have. */
static void add_tree(struct hasher *self, const char *path)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return;
    add_status(self, path, &status);
    struct tree_walk walk = {.root = S_ISDIR(status.st_mode) ? open(path, FILE_OPEN_FOLDER) : -1,
                             .follow_links = true,
                             .visit = add_entry,
                             .context = self,
                             .error = &(struct error){0}};
    self->root = path;
    if (walk.root >= 0 && !tree_walk(&walk))
        sha256_add(&self->hash, &(uint64_t){system_random()}, sizeof(uint64_t));
    file_close(&walk.root);
}

static void add_globs(struct hasher *self)
{
    strings_sort(&self->globs);
    for (size_t i = 0; i < self->globs.count; i++) {
        glob_t found;
        bool is_repeat = i > 0 && strcmp(self->globs.items[i - 1], self->globs.items[i]) == 0;
        if (is_repeat || glob(self->globs.items[i], 0, NULL, &found) != 0)
            continue;
        for (size_t j = 0; j < found.gl_pathc; j++)
            add_tree(self, found.gl_pathv[j]);
        globfree(&found);
    }
}

static void add_content(struct hasher *self, const char *path)
{
    struct digest digest = {0};
    sha256_of_file(AT_FDCWD, path, &digest);
    sha256_add(&self->hash, &digest, sizeof digest);
}

static bool is_script(const char *path)
{
    char first = '#';
    int fd = open(path, FILE_OPEN);
    bool is_read = fd >= 0 && read(fd, &first, 1) == 1;
    file_close(&fd);
    return !is_read || first == '#';
}

/* Adds the words of a command, and what they name, as -I/usr/share/extra does.  Returns whether its
 * tool is a script, or lies outside the system's folders. */
static bool add_command(struct hasher *self, const struct toolchain *toolchain, size_t step)
{
    const struct strings *words = &toolchain->commands[step];
    sha256_add(&self->hash, &(uint64_t){words->count}, sizeof(uint64_t));
    for (size_t i = 0; i < words->count; i++) {
        const char *path = strchr(words->items[i], '/');
        sha256_add_text(&self->hash, words->items[i]);
        if (i > 0 && path && sandbox_shows(path))
            add_tree(self, path);
    }
    if (*toolchain->lone_tools[step]) {
        add_content(self, toolchain->lone_tools[step]);
        return true;
    }
    if (words->count == 0 || *words->items[0] == '{')
        return false;
    add_content(self, words->items[0]);
    return is_script(words->items[0]);
}

static void want_parts(struct hasher *self, const struct language *language)
{
    if (!language->parts)
        return;
    words_split(language->parts, &self->globs);
}

void toolchain_identify(struct toolchain *toolchain, const struct sandbox *sandbox,
                        const struct languages *languages)
{
    const struct language *language = toolchain->language;
    struct hasher self = {.sandbox = sandbox};
    struct utsname system;
    sha256_start(&self.hash);
    sha256_add_text(&self.hash, uname(&system) == 0 ? system.machine : "");
    sha256_add_text(&self.hash, language->newer ? language->newer : "");
    sha256_add_text(&self.hash, language->older ? language->older : "");
    if (language->reserve_mib > 0)
        sha256_add(&self.hash, &language->reserve_mib, sizeof language->reserve_mib);
    sha256_add_text(&self.hash, isolation_name(sandbox->isolation));
    launch_hash_inherited_limits(&self.hash);
    for (size_t i = 0; i < COUNT_OF(system_lists); i++)
        add_content(&self, system_lists[i]);
    for (size_t i = 0; i < toolchain->paths.count; i++)
        add_tree(&self, toolchain->paths.items[i]);

    bool may_call_anything = language == &language_scripts || language == &language_executable;
    for (size_t step = 0; step < TOOL_STEPS; step++)
        may_call_anything |= add_command(&self, toolchain, step);
    words_split(COMMON_PARTS, &self.globs);
    want_parts(&self, language);
    if (may_call_anything) {
        words_split(SCRIPT_PARTS, &self.globs);
        for (size_t i = 0; i < languages->rows.count; i++)
            want_parts(&self, language_at(languages, i));
    }
    add_globs(&self);
    strings_free(&self.globs);
    toolchain->hash = sha256_finish(&self.hash);
}
