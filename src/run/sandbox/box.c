#include "run/sandbox/box.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/system.h"
#include "run/sandbox/launch.h"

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
    PASSED_LIMIT = 128,         /* descriptors, from 0, that a supervisor or bwrap starts with */
    SILENCE_LIMIT_SECONDS = 60, /* for a supervisor that sends nothing */
};

/* All that fork's child needs, made beforehand, as others may hold the allocator's locks. */
struct start {
    const char *program;
    struct strings line, environment;
    int passed[PASSED_LIMIT];
    int count;
    bool drops_root;
    struct strings private_paths; /* see system_expose */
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

static bool pass_file(struct start *start, const char *path, const char *name, struct error *error)
{
    if (!pass(start, open(path, FILE_OPEN), name, error))
        return false;
    sandbox_add_file(&start->line, start->count - 1, SANDBOX_SUPERVISOR_FOLDER, name);
    return true;
}

static void set_variable(struct start *start, const char *name, const char *value)
{
    char text[4 * PATH_MAX];
    snprintf(text, sizeof text, "%s=%s", name, value ? value : "");
    if (!value)
        return;
    strings_add(&start->environment, text);
}

static bool is_reached_by_all(const char *path)
{
    char folder[PATH_MAX];
    struct stat status;
    bool ok = realpath(path, folder) != NULL;
    while (ok && path_go_up(folder))
        ok = stat(folder, &status) == 0 && (status.st_mode & S_IXOTH);
    return ok;
}

/* A toolchain's own programs come first in $PATH. */
static void show_paths(struct start *start, const struct strings *paths)
{
    char search[3 * PATH_MAX], exposed[64], programs[PATH_MAX];
    size_t used = 0;
    for (size_t i = 0; i < paths->count; i++) {
        const char *path = paths->items[i];
        bool is_private = start->drops_root && !is_reached_by_all(path);
        snprintf(exposed, sizeof exposed, SYSTEM_EXPOSED "/%c",
                 (char)('a' + start->private_paths.count));
        if (is_private)
            strings_add(&start->private_paths, path);
        sandbox_add_path(&start->line, is_private ? exposed : path, path);
        snprintf(programs, sizeof programs, "%s/bin", path);
        if (used < PATH_MAX && access(programs, F_OK) == 0)
            used += (size_t)sprintf(search + used, "%s:", programs);
    }
    stpcpy(search + used, SANDBOX_PATH);
    set_variable(start, "PATH", search);
}

static bool plan_sandbox(const struct box_plan *plan, struct start *start, struct error *error)
{
    const struct sandbox *sandbox = plan->sandbox;
    start->program = sandbox->program;
    /* No limit on processes holds for root, and root can read every file of the system. */
    start->drops_root = geteuid() == 0;
    sandbox_begin_line(sandbox, plan->folder_bytes, blob_of_file(plan->image).length, &start->line);
    show_paths(start, plan->paths);
    set_variable(start, "LD_LIBRARY_PATH",
                 sandbox->libraries.count > 0 ? "/" SANDBOX_SUPERVISOR_FOLDER : NULL);
    bool ok = pass_file(start, "/proc/self/exe", SUPERVISOR_NAME, error);
    for (size_t i = 0; ok && i < sandbox->libraries.count; i++)
        ok = pass_file(start, sandbox->libraries.items[i], path_base(sandbox->libraries.items[i]),
                       error);
    sandbox_end_line(&start->line);
    return ok;
}

static bool plan_bare(struct box *box, struct start *start, struct error *error)
{
    static const char *const folders[] = {SUPERVISOR_WORK, SUPERVISOR_PROGRAMS};
    if (!file_temporary_folder(box->base, error))
        return false;
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char path[PATH_MAX + 16];
        snprintf(path, sizeof path, "%s/%s", box->base, folders[i]);
        if (mkdir(path, 0700) != 0)
            return file_temporary_failed(error);
    }
    start->program = "/proc/self/exe";
    strings_add(&start->line, SUPERVISOR_NAME);
    strings_add(&start->line, box->base);
    set_variable(start, "PATH", getenv("PATH"));
    set_variable(start, "LD_LIBRARY_PATH", getenv("LD_LIBRARY_PATH"));
    return true;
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
    /* Each descriptor is first moved above all the target numbers. */
    for (int i = 0; ok && i < start->count; i++)
        ok = (start->passed[i] = fcntl(start->passed[i], F_DUPFD_CLOEXEC, start->count)) >= 0;
    for (int i = 0; ok && i < start->count; i++)
        ok = dup2(start->passed[i], i) >= 0;
    ok = ok && (start->private_paths.count == 0 ||
                system_expose(start->private_paths.items, start->private_paths.count));
    if (ok && (!start->drops_root || drop_root()))
        execve(start->program, line, environment);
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

static bool spawn(struct box *box, struct start *start, struct error *error)
{
    char **line = as_arguments(&start->line), **environment = as_arguments(&start->environment);
    if ((box->pid = fork()) < 0)
        error_errno(error, "cannot start a process");
    else if (box->pid == 0)
        become(start, line, environment);
    free(line);
    free(environment);
    return !error_is_set(error);
}

/* Receives a supervisor's message.  One that is gone or silent, or a cancelled run, also ends the
 * command. */
static bool receive_message(struct box *box, struct exit_info *exit_info)
{
    ssize_t got = recv(box->socket, exit_info, sizeof *exit_info, MSG_DONTWAIT);
    if (got == (ssize_t)sizeof *exit_info)
        return true;
    if (got == 1)
        box->last_message_time = system_seconds();
    bool is_alive = got == 1 || (got < 0 && (errno == EAGAIN || errno == EINTR));
    if (is_alive && !cancel_requested() &&
        system_seconds() < box->last_message_time + SILENCE_LIMIT_SECONDS)
        return false;
    *exit_info = (struct exit_info){.cause = CAUSE_SUPERVISOR_LOST, .is_dirty = true};
    return true;
}

static void wait_for_word(const struct box *box)
{
    poll(&(struct pollfd){.fd = box->socket, .events = POLLIN}, 1, CANCEL_POLL_MS);
}

static bool is_ready(struct box *box)
{
    struct exit_info exit_info;
    box->last_message_time = system_seconds();
    do
        wait_for_word(box);
    while (!receive_message(box, &exit_info));
    return exit_info.cause != CAUSE_SUPERVISOR_LOST;
}

static bool explain(const struct box *box, int errors_file, struct error *error)
{
    char text[400] = "";
    if (!cancel_check(error))
        return false;
    const char *cause =
        pread(errors_file, text, sizeof text - 1, 0) > 0 ? text : "it printed no message";
    text[strcspn(text, "\n")] = '\0';
    if (!box->plan.sandbox)
        return error_set(error, "cannot start a process to watch the programs: %s", cause);
    return error_set(error,
                     "bubblewrap cannot start (%s); it needs version 0.8 and user namespaces. To "
                     "run the programs unisolated, use --no-sandbox",
                     cause);
}

static bool pass_streams(struct box *box, struct start *start, int errors_file, struct error *error)
{
    int sockets[2];
    if (!pass(start, open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null", error))
        return false;
    for (int i = 0; i < 2; i++)
        if (!pass(start, fcntl(errors_file, F_DUPFD_CLOEXEC, 0), "a temporary file", error))
            return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return error_errno(error, "cannot open a socket");
    assert(start->count == SUPERVISOR_SOCKET);
    box->socket = sockets[0];
    if (!pass(start, sockets[1], "a socket", error) ||
        !pass(start,
              fcntl(box->plan.image >= 0 ? box->plan.image : start->passed[0], F_DUPFD_CLOEXEC, 0),
              "a temporary file", error))
        return false;
    set_variable(start, "LANG", "C.UTF-8");
    return true;
}

bool box_open(struct box *box, struct box_plan plan, struct error *error)
{
    *box = (struct box){.plan = plan, .is_open = true, .pid = -1, .socket = -1};
    struct start start = {0};
    int errors_file = error_is_set(error) ? -1 : file_temporary(error);
    bool ok = errors_file >= 0 && pass_streams(box, &start, errors_file, error) &&
              (plan.sandbox ? plan_sandbox(&plan, &start, error) : plan_bare(box, &start, error)) &&
              spawn(box, &start, error);
    for (int i = 0; i < start.count; i++)
        close(start.passed[i]);
    strings_free(&start.line);
    strings_free(&start.environment);
    strings_free(&start.private_paths);

    ok = ok && (is_ready(box) || explain(box, errors_file, error));
    file_close(&errors_file);
    if (!ok)
        box_close(box);
    return ok;
}

void box_start(struct box *box, struct order *order, const int files[ORDER_FILES])
{
    assert(box->is_open);
    box->last_message_time = system_seconds();
    if (!order_send(box->socket, order, files))
        shutdown(box->socket, SHUT_RDWR); /* so that it is found to be lost */
}

bool box_has_ended(struct box *box, struct exit_info *exit_info, struct error *error)
{
    if (!receive_message(box, exit_info))
        return false;
    if (exit_info->is_dirty || exit_info->cause == CAUSE_FAILURE)
        box_close(box);
    errno = exit_info->number;
    if (cancel_check(error) && exit_info->cause == CAUSE_FAILURE)
        error_errno(error, "cannot run a program");
    return true;
}

void box_stop(const struct box *box)
{
    if (box->is_open)
        send(box->socket, "", 1, MSG_NOSIGNAL | MSG_DONTWAIT);
}

bool box_wait(struct box *box, struct exit_info *exit_info, struct error *error)
{
    do
        wait_for_word(box);
    while (!box_has_ended(box, exit_info, error));
    return !error_is_set(error);
}

void box_close(struct box *box)
{
    if (!box->is_open)
        return;
    /* Another thread's child may hold a copy of the socket for a moment. */
    if (box->socket >= 0)
        shutdown(box->socket, SHUT_RDWR);
    file_close(&box->socket);
    if (box->pid > 0) {
        kill(box->pid, SIGCONT); /* an unisolated program may have stopped it */
        waitpid(box->pid, NULL, 0);
    }
    if (*box->base)
        remove_tree(AT_FDCWD, box->base);
    box->is_open = false;
}
