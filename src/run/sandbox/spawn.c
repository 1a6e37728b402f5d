#include "run/sandbox/spawn.h"

#include "base/file.h"
#include "base/system.h"
#include "run/sandbox/launch.h"
#include "run/sandbox/privileges.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

bool spawn_add_file(struct spawn *spawn, int fd, const char *what, struct error *error)
{
    if (fd < 0)
        return error_errno(error, "cannot open %s", what);
    if (spawn->file_count == SPAWN_FILES) {
        close(fd);
        return error_set(error, "luckypipe has too many libraries to be put in a sandbox");
    }
    spawn->files[spawn->file_count++] = fd;
    return true;
}

void spawn_set_variable(struct spawn *spawn, const char *name, const char *value)
{
    if (!value)
        return;
    char *text = xformat("%s=%s", name, value);
    strings_add(&spawn->environment, text);
    free(text);
}

/* In a user namespace with no other user, root is not the real root, and stays as it is. */
static bool drop_root(void)
{
    return privileges_become_nobody() || errno == EINVAL;
}

static _Noreturn void become(struct spawn *spawn, char *const *line, char *const *environment)
{
    bool ok = setsid() >= 0;
    launch_reset_signals();
    /* `ulimit -s` lowers the hard limit too.  Only a privileged user can undo that. */
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0)
        setrlimit(RLIMIT_STACK, &(struct rlimit){stack.rlim_cur, RLIM_INFINITY});
    /* Each descriptor is first moved above all the target numbers. */
    for (int i = 0; ok && i < spawn->file_count; i++)
        ok = (spawn->files[i] = fcntl(spawn->files[i], F_DUPFD_CLOEXEC, spawn->file_count)) >= 0;
    for (int i = 0; ok && i < spawn->file_count; i++)
        ok = dup2(spawn->files[i], i) >= 0;
    ok = ok && (spawn->private_paths.count == 0 ||
                system_expose(spawn->private_paths.items, spawn->private_paths.count));
    if (ok && (!spawn->drops_root || drop_root()))
        execve(spawn->program, line, environment);
    const char *cause = strerror(errno);
    file_write(STDERR_FILENO, cause, strlen(cause));
    _exit(EXIT_FAILURE);
}

/* Returns the list with a NULL after it. */
static char **as_arguments(const struct strings *words)
{
    char **list = xcalloc(words->count + 1, sizeof *list);
    for (size_t i = 0; i < words->count; i++)
        list[i] = words->items[i];
    return list;
}

pid_t spawn_start(struct spawn *spawn, struct error *error)
{
    char **line = as_arguments(&spawn->line), **environment = as_arguments(&spawn->environment);
    pid_t pid = fork();
    if (pid < 0)
        error_errno(error, "cannot start a process");
    else if (pid == 0)
        become(spawn, line, environment);
    free(line);
    free(environment);
    return pid;
}

void spawn_free(struct spawn *spawn)
{
    for (int i = 0; i < spawn->file_count; i++)
        close(spawn->files[i]);
    strings_free(&spawn->line);
    strings_free(&spawn->environment);
    strings_free(&spawn->private_paths);
}
