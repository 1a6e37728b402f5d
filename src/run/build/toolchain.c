#include "run/build/toolchain.h"

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/words.h"

#include <glob.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

/* Asks the user's own tool, outside any sandbox.  Nothing from a source is involved. */
static bool ask_for_prefix(const char *tool, const char *options, char prefix[PATH_MAX])
{
    struct strings words = {0};
    struct error error = {0};
    char *line[16] = {"sh", "-c", "cd / && exec \"$0\" \"$@\" 2>/dev/null </dev/null",
                      (char *)tool};
    int answer = file_temporary(&error), status = -1;
    words_split(options, &words);
    bool ok = answer >= 0 && words.count < 12;
    for (size_t i = 0; ok && i < words.count; i++)
        line[4 + i] = words.items[i];
    posix_spawn_file_actions_t actions;
    if (ok && posix_spawn_file_actions_init(&actions) == 0) {
        pid_t pid;
        if (posix_spawn_file_actions_adddup2(&actions, answer, STDOUT_FILENO) == 0 &&
            posix_spawn(&pid, "/bin/sh", &actions, NULL, line, environ) == 0)
            waitpid(pid, &status, 0);
        posix_spawn_file_actions_destroy(&actions);
    }
    ssize_t got = status == 0 ? pread(answer, prefix, PATH_MAX - 1, 0) : 0;
    prefix[got > 0 ? got : 0] = '\0';
    prefix[strcspn(prefix, "\n")] = '\0';
    file_close(&answer);
    strings_free(&words);
    return *prefix == '/';
}

/* Version managers put a launcher on the path, which works only in the user's home. */
static void pass_launcher(const struct language *language, char tool[PATH_MAX])
{
    char prefix[PATH_MAX], real[2 * PATH_MAX];
    if (!language->locate || !ask_for_prefix(tool, language->locate, prefix))
        return;
    snprintf(real, sizeof real, "%s/bin/%s", prefix, path_base(tool));
    if (strlen(real) < PATH_MAX && access(real, X_OK) == 0)
        stpcpy(tool, real);
}

/* The folder above a tool's bin/, unless that is plainly more than a toolchain: a top folder, one
 * such as ~/.local, or one with the user's data in it. */
static bool find_prefix(const char *tool, const struct sandbox *sandbox, char prefix[PATH_MAX])
{
    char real[PATH_MAX];
    stpcpy(prefix, tool);
    return path_go_up(prefix) && strcmp(path_base(prefix), "bin") == 0 && path_go_up(prefix) &&
           realpath(prefix, real) && path_base(real) > real + 1 &&
           !words_contain(".local .cargo ", path_base(real)) &&
           !sandbox_would_expose(sandbox, real);
}

static void add_path(struct toolchain *self, const char *path)
{
    for (size_t i = 0; i < self->paths.count; i++)
        if (strcmp(self->paths.items[i], path) == 0)
            return;
    if (sandbox_shows(path))
        return;
    strings_add(&self->paths, path);
}

/* A link in a prefix may lead into another.  Returns false if the tool has none. */
static bool show_prefixes(struct toolchain *self, char tool[PATH_MAX],
                          const struct sandbox *sandbox)
{
    char real[PATH_MAX], prefix[PATH_MAX];
    if (!realpath(tool, real) || (!sandbox_shows(real) && !find_prefix(real, sandbox, prefix)))
        return false;
    if (!sandbox_shows(real))
        add_path(self, prefix);
    if (*tool != '/' || !find_prefix(tool, sandbox, prefix))
        stpcpy(tool, real);
    else
        add_path(self, prefix);
    return true;
}

/* In a sandbox the system's tool outranks one on the user's path. */
static bool find_tool(const char *name, const struct sandbox *sandbox, char tool[PATH_MAX])
{
    if (!strchr(name, '/'))
        return (sandbox && program_search(name, SANDBOX_PATH, tool)) ||
               program_search(name, getenv("PATH"), tool);
    snprintf(tool, PATH_MAX, "%s", name);
    return access(tool, R_OK) == 0;
}

static void note_missing(struct toolchain *self, const char *name)
{
    const struct language *language = self->language;
    snprintf(self->unavailable, sizeof self->unavailable,
             "cannot run %.200s, which is missing%s%.100s%s%.50s", name,
             language->package ? "; install Debian's package " : "; see --languages",
             language->package ? language->package : "", language->variable ? ", or set $" : "",
             language->variable ? language->variable : "");
}

static bool place_tool(struct toolchain *self, size_t step, const struct sandbox *sandbox,
                       struct error *error)
{
    char **word = self->commands[step].items, tool[PATH_MAX];
    if (!find_tool(*word, sandbox, tool)) {
        note_missing(self, *word);
        return true;
    }
    bool is_seen = sandbox ? sandbox_shows(tool) : *tool == '/';
    if (!is_seen && sandbox && *tool == '/' && !strchr(*word, '/'))
        pass_launcher(self->language, tool);
    if (!is_seen && sandbox && show_prefixes(self, tool, sandbox)) {
        self->is_usual = false;
    } else if (!is_seen) {
        stpcpy(self->lone_tools[step], tool);
        sprintf(tool, "{path}/%s", lone_tool_name(step));
    }
    char *copy = xstrdup(tool);
    free(*word);
    *word = copy;
    return !error_is_set(error);
}

/* The user's variable takes the place of the compiler's name, wherever that begins a command. */
static void split_command(const struct language *language, const char *template,
                          struct strings *words)
{
    const char *own = language->variable && language->compile ? getenv(language->variable) : NULL;
    size_t length = strcspn(template, " ");
    bool is_replaced =
        own && own[strspn(own, " \t")] && strncmp(template, language->compile, length + 1) == 0;
    if (is_replaced)
        words_split(own, words);
    words_split(template + (is_replaced ? length : 0), words);
}

static void add_folders(struct toolchain *self)
{
    struct strings globs = {0};
    if (self->language->folders)
        words_split(self->language->folders, &globs);
    for (size_t i = 0; i < globs.count; i++) {
        glob_t found;
        if (*globs.items[i] != '/' || glob(globs.items[i], 0, NULL, &found) != 0)
            continue;
        for (size_t j = 0; j < found.gl_pathc; j++) {
            if (access(found.gl_pathv[j], F_OK) == 0)
                add_path(self, found.gl_pathv[j]);
        }
        globfree(&found);
    }
    strings_free(&globs);
}

bool toolchain_locate(struct toolchain *toolchain, const struct sandbox *sandbox,
                      struct error *error)
{
    const char *templates[TOOL_STEPS] = {toolchain->language->compile, toolchain->language->run};
    toolchain->is_usual = !toolchain->language->is_users;
    for (size_t step = 0; step < TOOL_STEPS && !*toolchain->unavailable; step++) {
        struct strings *words = &toolchain->commands[step];
        if (templates[step])
            split_command(toolchain->language, templates[step], words);
        if (words->count > 0 && *words->items[0] != '{' &&
            !place_tool(toolchain, step, sandbox, error))
            return false;
    }
    if (!sandbox)
        return true;
    add_folders(toolchain);
    return true;
}

void toolchain_free(struct toolchain *toolchain)
{
    for (size_t step = 0; step < TOOL_STEPS; step++)
        strings_free(&toolchain->commands[step]);
    strings_free(&toolchain->paths);
}

bool interpreter_is_present(const char *head, const struct sandbox *sandbox,
                            char name[NAME_MAX + 1])
{
    char line[NAME_MAX + 1], second[NAME_MAX + 1] = "", path[PATH_MAX];
    snprintf(line, sizeof line, "%.*s", (int)strcspn(head, "\r\n"), head);
    if (sscanf(line, "#! %255s %255s", name, second) < 1)
        return true;
    if (strcmp(path_base(name), "env") != 0 || !*second || *second == '-')
        return sandbox ? sandbox_shows(name) : access(name, X_OK) == 0;
    stpcpy(name, second);
    return program_search(name, sandbox ? SANDBOX_PATH : getenv("PATH"), path);
}
