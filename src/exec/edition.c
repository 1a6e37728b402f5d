/* Tells one edition of a toolchain from another, without running it.  A tool counts by its bytes.
 * What it loads counts by name, size and time, which a system's packages keep from machine to
 * machine. */
#include "exec/toolchain.h"

#include <glob.h>
#include <stdlib.h>
#include <string.h>
#include <sys/utsname.h>
#include <unistd.h>

#include "base/file.h"
#include "base/words.h"

#define C_LIBRARY "/lib*/libc.so.6 /lib/*/libc.so.6 /lib/*/libm.so.6 /lib/ld-musl-*"

static void add_files(struct sha256 *hash, const char *pattern)
{
    glob_t found;
    if (glob(pattern, 0, NULL, &found) != 0)
        return;
    for (size_t i = 0; i < found.gl_pathc; i++) {
        struct stat status;
        sha256_add_text(hash, found.gl_pathv[i]);
        if (stat(found.gl_pathv[i], &status) == 0 && S_ISREG(status.st_mode))
            sha256_add(hash, (const int64_t[]){status.st_size, status.st_mtime},
                       2 * sizeof(int64_t));
    }
    globfree(&found);
}

static void add_folder(struct sha256 *hash, const char *folder, size_t length, const char *pattern)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%.*s/%s", (int)length, folder, pattern);
    add_files(hash, path);
}

/* Returns whether the tool may be a mere wrapper. */
static bool add_tool(struct sha256 *hash, const char *path)
{
    struct digest digest = {0};
    char head[2] = "";
    sha256_of_file(AT_FDCWD, path, &digest);
    sha256_add(hash, &digest, sizeof digest);
    int fd = open(path, FILE_OPEN);
    bool is_script = fd < 0 || read(fd, head, sizeof head) != sizeof head || *head == '#';
    file_close(&fd);
    return is_script;
}

/* Returns whether any program of the system may take part. */
static bool add_commands(struct sha256 *hash, const struct toolchain *self)
{
    bool is_open = self->language == &language_scripts || self->language == &language_executable;
    for (size_t step = 0; step < TOOL_STEPS; step++) {
        const struct strings *words = &self->commands[step];
        sha256_add(hash, &(uint64_t){words->count}, sizeof(uint64_t));
        for (size_t i = 0; i < words->count; i++)
            sha256_add_text(hash, words->items[i]);
        const char *tool = *self->lone_tools[step] ? self->lone_tools[step]
                           : words->count > 0      ? words->items[0]
                                                   : "{";
        if (*tool != '{')
            is_open |= add_tool(hash, tool) || *self->lone_tools[step];
    }
    return is_open;
}

bool toolchain_identify(struct toolchain *toolchain, bool is_isolated, struct error *error)
{
    const struct language *language = toolchain->language;
    const char *users = getenv("PATH"), *search = is_isolated || !users ? SANDBOX_PATH : users;
    struct utsname system;
    struct sha256 hash;
    sha256_start(&hash);
    sha256_add_text(&hash, uname(&system) == 0 ? system.machine : "");
    sha256_add_text(&hash, is_isolated ? "isolated" : "bare");
    sha256_add_text(&hash, language->newer ? language->newer : "");
    sha256_add_text(&hash, language->older ? language->older : "");
    bool is_open = add_commands(&hash, toolchain);
    for (size_t length; is_open && *search; search += length + (search[length] == ':')) {
        length = strcspn(search, ":");
        if (*search == '/')
            add_folder(&hash, search, length, "*");
    }
    for (size_t i = 0; i < toolchain->paths.count; i++) {
        const char *path = toolchain->paths.items[i];
        add_files(&hash, path);
        add_folder(&hash, path, strlen(path), "[bl]i[nb]/*");
        add_folder(&hash, path, strlen(path), "lib*/gcc/*/*/cc1*");
    }
    struct strings parts = {0};
    bool ok = words_split(C_LIBRARY, &parts) &&
              (!language->parts || words_split(language->parts, &parts));
    for (size_t i = 0; ok && i < parts.count; i++)
        add_files(&hash, parts.items[i]);
    strings_free(&parts);
    toolchain->edition = sha256_finish(&hash);
    return ok || error_memory(error);
}
