#include "exec/cell.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/system.h"
#include "exec/launch.h"
#include "stream/sink.h"

#include <assert.h>
#include <errno.h>
#include <grp.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

enum {
    NOBODY = 65534,
    PASSED_LIMIT = 128,    /* descriptors, from 0, that a warden or bwrap starts with */
    PATIENCE_SECONDS = 60, /* with a warden that says nothing */
};

/* All that fork's child needs, made beforehand, as others may hold the allocator's locks. */
struct start {
    const char *program;
    struct strings line, environment;
    int passed[PASSED_LIMIT];
    int count;
    bool drops_root;
};

static bool pass(struct start *start, int fd, const char *what, struct error *error)
{
    if (fd < 0)
        return error_errno(error, "cannot open %s", what);
    if (start->count == PASSED_LIMIT) {
        close(fd);
        return error_set(
            error, "luckypipe has too many libraries to be put in a sandbox; see --no-sandbox");
    }
    start->passed[start->count++] = fd;
    return true;
}

static bool pass_file(struct start *start, int fd, const char *folder, const char *name,
                      struct error *error)
{
    if (!pass(start, fd, name, error))
        return false;
    return sandbox_add_file(&start->line, start->count - 1, folder, name) || error_memory(error);
}

static bool set_variable(struct start *start, const char *name, const char *value)
{
    char text[4 * PATH_MAX];
    snprintf(text, sizeof text, "%s=%s", name, value ? value : "");
    return !value || strings_add(&start->environment, text);
}

static bool plan_sandbox(const struct cell *cell, struct start *start, struct cell_file *files,
                         size_t count, struct error *error)
{
    const struct sandbox *sandbox = cell->sandbox;
    start->program = sandbox->program;
    /* No limit on processes holds for root, and root can read every file of the system. */
    start->drops_root = geteuid() == 0;
    if (!sandbox_begin_line(sandbox, cell->folder_mib, &start->line) ||
        !set_variable(start, "PATH", SANDBOX_PATH) ||
        !set_variable(start, "LD_LIBRARY_PATH",
                      sandbox->libraries.count > 0 ? "/" SANDBOX_WARDEN_FOLDER : NULL))
        return error_memory(error);
    bool ok = pass_file(start, open("/proc/self/exe", FILE_OPEN), SANDBOX_WARDEN_FOLDER,
                        WARDEN_NAME, error);
    for (size_t i = 0; ok && i < sandbox->libraries.count; i++)
        ok = pass_file(start, open(sandbox->libraries.items[i], FILE_OPEN), SANDBOX_WARDEN_FOLDER,
                       path_base(sandbox->libraries.items[i]), error);
    for (size_t i = 0; ok && i < count; i++)
        ok = pass_file(start, fcntl(files[i].fd, F_DUPFD_CLOEXEC, 0), WARDEN_PROGRAMS,
                       files[i].name, error);
    if (ok && !sandbox_end_line(&start->line))
        return error_memory(error);
    return ok;
}

static bool install(const char *base, const struct cell_file *file, struct error *error)
{
    char path[2 * PATH_MAX];
    snprintf(path, sizeof path, "%s/" WARDEN_PROGRAMS "/%s", base, file->name);
    int copy = file_make_parents(AT_FDCWD, path) ? open(path, FILE_CREATE, 0500) : -1;
    bool ok = copy >= 0 ? stream_pour(stream_of_file((struct extent){.fd = file->fd,
                                                                     .seekable = true,
                                                                     .length = STREAM_TO_END},
                                                     error),
                                      sink_of_file(&copy), error)
                        : file_temporary_failed(error);
    file_close(&copy);
    return ok;
}

static bool plan_bare(struct cell *cell, struct start *start, const struct cell_file *files,
                      size_t count, struct error *error)
{
    char work[PATH_MAX + 8];
    if (!file_temporary_folder(cell->base, error))
        return false;
    snprintf(work, sizeof work, "%s/" WARDEN_WORK, cell->base);
    if (mkdir(work, 0700) != 0)
        return file_temporary_failed(error);
    for (size_t i = 0; i < count; i++)
        if (!install(cell->base, &files[i], error))
            return false;
    start->program = "/proc/self/exe";
    return (strings_add(&start->line, WARDEN_NAME) && strings_add(&start->line, cell->base) &&
            set_variable(start, "PATH", getenv("PATH")) &&
            set_variable(start, "LD_LIBRARY_PATH", getenv("LD_LIBRARY_PATH"))) ||
           error_memory(error);
}

/* In a user namespace with no other user, root is no real root and stays as it is. */
static bool drop_root(void)
{
    if (setgid(NOBODY) != 0)
        return errno == EINVAL;
    return setgroups(0, NULL) == 0 && setuid(NOBODY) == 0;
}

static _Noreturn void become(struct start *start, char *const *line, char *const *environment)
{
    assert(start->program);
    bool ok = setsid() >= 0;
    launch_reset_signals();
    /* `ulimit -s` lowers the hard limit too.  Only a privileged user can undo that. */
    struct rlimit stack;
    if (getrlimit(RLIMIT_STACK, &stack) == 0)
        setrlimit(RLIMIT_STACK, &(struct rlimit){stack.rlim_cur, RLIM_INFINITY});
    /* Each is first moved out of the way of all. */
    for (int i = 0; ok && i < start->count; i++)
        ok = (start->passed[i] = fcntl(start->passed[i], F_DUPFD_CLOEXEC, start->count)) >= 0;
    for (int i = 0; ok && i < start->count; i++)
        ok = dup2(start->passed[i], i) >= 0;
    if (ok && (!start->drops_root || drop_root()))
        execve(start->program, line, environment);
    const char *cause = strerror(errno);
    file_write(STDERR_FILENO, cause, strlen(cause));
    _exit(EXIT_FAILURE);
}

/* Returns the list with a NULL after it, or NULL. */
static char **as_arguments(const struct strings *words)
{
    char **list = calloc(words->count + 1, sizeof *list);
    for (size_t i = 0; list && i < words->count; i++)
        list[i] = words->items[i];
    return list;
}

static bool spawn(struct cell *cell, struct start *start, struct error *error)
{
    char **line = as_arguments(&start->line), **environment = as_arguments(&start->environment);
    if (!line || !environment)
        error_memory(error);
    else if ((cell->pid = fork()) < 0)
        error_errno(error, "cannot start a process");
    else if (cell->pid == 0)
        become(start, line, environment);
    free(line);
    free(environment);
    return !error_is_set(error);
}

/* Returns false if the warden is gone or silent, or the run is cancelled. */
static bool hear(const struct cell *cell, struct ending *ending)
{
    double deadline = system_seconds() + PATIENCE_SECONDS;
    while (!cancel_requested() && system_seconds() < deadline) {
        if (poll(&(struct pollfd){.fd = cell->socket, .events = POLLIN}, 1, CANCEL_POLL_MS) <= 0)
            continue;
        ssize_t got = recv(cell->socket, ending, sizeof *ending, 0);
        if (got != 1)
            return got == (ssize_t)sizeof *ending;
        deadline = system_seconds() + PATIENCE_SECONDS;
    }
    return false;
}

static bool explain(const struct cell *cell, int complaints, struct error *error)
{
    char text[400] = "";
    if (!cancel_check(error))
        return false;
    const char *cause = pread(complaints, text, sizeof text - 1, 0) > 0 ? text : "it said nothing";
    text[strcspn(text, "\n")] = '\0';
    if (!cell->sandbox)
        return error_set(error, "cannot start a process to watch the programs: %s", cause);
    return error_set(error,
                     "bubblewrap cannot start (%s); it needs version 0.8 and user namespaces. To "
                     "run the programs unisolated, use --no-sandbox",
                     cause);
}

static bool pass_streams(struct cell *cell, struct start *start, int complaints,
                         struct error *error)
{
    int sockets[2];
    if (!pass(start, open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null", error))
        return false;
    for (int i = 0; i < 2; i++)
        if (!pass(start, fcntl(complaints, F_DUPFD_CLOEXEC, 0), "a temporary file", error))
            return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return error_errno(error, "cannot open a socket");
    assert(start->count == WARDEN_SOCKET);
    cell->socket = sockets[0];
    if (!pass(start, sockets[1], "a socket", error))
        return false;
    return set_variable(start, "LANG", "C.UTF-8") || error_memory(error);
}

bool cell_open(struct cell *cell, struct cell_file *files, size_t count, struct error *error)
{
    *cell = (struct cell){.sandbox = cell->sandbox,
                          .folder_mib = cell->folder_mib,
                          .is_open = true,
                          .pid = -1,
                          .socket = -1};
    struct start start = {0};
    int complaints = error_is_set(error) ? -1 : file_temporary(error);
    bool ok = complaints >= 0 && pass_streams(cell, &start, complaints, error) &&
              (cell->sandbox ? plan_sandbox(cell, &start, files, count, error)
                             : plan_bare(cell, &start, files, count, error)) &&
              spawn(cell, &start, error);
    for (int i = 0; i < start.count; i++)
        close(start.passed[i]);
    for (size_t i = 0; i < count; i++)
        file_close(&files[i].fd);
    strings_free(&start.line);
    strings_free(&start.environment);
    struct ending ready;
    ok = ok && (hear(cell, &ready) || explain(cell, complaints, error));
    file_close(&complaints);
    if (!ok)
        cell_close(cell);
    return ok;
}

bool cell_run(struct cell *cell, const struct order *order, const int *files, size_t count,
              struct ending *ending, struct error *error)
{
    assert(cell->is_open);
    if (!protocol_send(cell->socket, order, files, count) || !hear(cell, ending))
        *ending = (struct ending){.cause = CAUSE_WARDEN_LOST, .is_spent = true};
    if (ending->is_spent || ending->cause == CAUSE_FAILURE)
        cell_close(cell);
    errno = ending->number;
    if (!cancel_check(error))
        return false;
    return ending->cause != CAUSE_FAILURE || error_errno(error, "cannot run a program");
}

void cell_close(struct cell *cell)
{
    if (!cell->is_open)
        return;
    /* Another thread's child may hold a copy of the socket for a moment. */
    if (cell->socket >= 0)
        shutdown(cell->socket, SHUT_RDWR);
    file_close(&cell->socket);
    if (cell->pid > 0) {
        kill(cell->pid, SIGCONT); /* an unisolated program may have stopped it */
        waitpid(cell->pid, NULL, 0);
    }
    if (*cell->base)
        remove_tree(AT_FDCWD, cell->base);
    cell->is_open = false;
}
