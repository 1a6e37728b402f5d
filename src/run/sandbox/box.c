#include "run/sandbox/box.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/system.h"
#include "run/sandbox/bubblewrap.h"
#include "run/sandbox/confinement.h"

#include <assert.h>
#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

/* For a supervisor that sends nothing. */
enum { SILENCE_LIMIT_SECONDS = 60 };

/* A toolchain's own programs come first. */
static void set_search_path(struct spawn *spawn, const struct strings *paths)
{
    struct buffer search = {0};
    for (size_t i = 0; i < paths->count; i++) {
        char *programs = xformat("%s/bin", paths->items[i]);
        if (access(programs, F_OK) == 0) {
            buffer_append(&search, programs, strlen(programs));
            buffer_append(&search, ":", 1);
        }
        free(programs);
    }
    buffer_append(&search, SANDBOX_PATH, sizeof SANDBOX_PATH);
    spawn_set_variable(spawn, "PATH", search.bytes);
    buffer_free(&search);
}

static bool make_folders(struct box *box, struct error *error)
{
    static const char *const folders[] = {SUPERVISOR_WORK, SUPERVISOR_PROGRAMS};
    struct statvfs system;
    if (!file_temporary_folder(box->base, error))
        return false;
    if (box->plan.executes_own_files && statvfs(box->base, &system) == 0 &&
        (system.f_flag & ST_NOEXEC))
        return error_set(error,
                         "programs cannot be run in %s, which is mounted with noexec; set TMPDIR "
                         "to another folder",
                         file_temporary_location());
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        char path[PATH_MAX + 16];
        snprintf(path, sizeof path, "%s/%s", box->base, folders[i]);
        if (mkdir(path, 0700) != 0)
            return file_temporary_failed(error);
    }
    return true;
}

/* Sets the command line and the environment.  supervisor.h describes its arguments. */
static bool prepare_supervisor(struct box *box, struct spawn *spawn, struct error *error)
{
    const struct box_plan *plan = &box->plan;
    spawn_set_variable(spawn, "LANG", "C.UTF-8");
    if (plan->sandbox)
        set_search_path(spawn, plan->paths);
    else
        spawn_set_variable(spawn, "PATH", getenv("PATH"));
    if (plan->sandbox && plan->sandbox->isolation == ISOLATION_BUBBLEWRAP) {
        struct folder_sizes sizes = {plan->folder_bytes, blob_of_file(plan->image).length};
        return bubblewrap_prepare(plan->sandbox, plan->paths, sizes, spawn, error);
    }
    if (!make_folders(box, error))
        return false;
    stpcpy(spawn->program, "/proc/self/exe");
    strings_add(&spawn->line, SUPERVISOR_NAME);
    strings_add(&spawn->line, box->base);
    spawn_set_variable(spawn, "LD_LIBRARY_PATH", getenv("LD_LIBRARY_PATH"));
    return !plan->sandbox ||
           confinement_add_arguments(plan->sandbox, plan->paths, &spawn->line, error);
}

/* Receives a supervisor's message.  One that is gone or silent, or a cancelled run, also ends the
 * command. */
static bool receive_message(struct box *box, struct exit_info *exit_info)
{
    ssize_t got = recv(box->socket, exit_info, sizeof *exit_info, MSG_DONTWAIT);
    if (got == (ssize_t)sizeof *exit_info)
        return true;
    bool is_heartbeat = got == (ssize_t)sizeof box->heartbeat;
    if (is_heartbeat) {
        memcpy(&box->heartbeat, exit_info, sizeof box->heartbeat);
        box->last_message_time = system_seconds();
    }
    bool is_alive = is_heartbeat || (got < 0 && (errno == EAGAIN || errno == EINTR));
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

/* Sets the error to the first line that a supervisor, or bwrap, has printed. */
static bool explain(int errors_file, struct error *error)
{
    char text[400] = "";
    if (!cancel_check(error))
        return false;
    if (file_system_is_full(errors_file)) {
        errno = ENOSPC;
        return file_temporary_failed(error);
    }
    const char *cause =
        pread(errors_file, text, sizeof text - 1, 0) > 0 ? text : "it printed no message";
    text[strcspn(text, "\n")] = '\0';
    return error_set(error, "%s", cause);
}

static bool pass_streams(struct box *box, struct spawn *spawn, int errors_file, struct error *error)
{
    int sockets[2];
    if (!spawn_add_file(spawn, open("/dev/null", O_RDONLY | O_CLOEXEC), "/dev/null", error))
        return false;
    for (int i = 0; i < 2; i++)
        if (!spawn_add_file(spawn, fcntl(errors_file, F_DUPFD_CLOEXEC, 0), "a temporary file",
                            error))
            return false;
    if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, sockets) != 0)
        return error_errno(error, "cannot open a socket");
    assert(spawn->file_count == SUPERVISOR_SOCKET);
    box->socket = sockets[0];
    int image = box->plan.image >= 0 ? box->plan.image : spawn->files[0];
    return spawn_add_file(spawn, sockets[1], "a socket", error) &&
           spawn_add_file(spawn, fcntl(image, F_DUPFD_CLOEXEC, 0), "a temporary file", error);
}

static bool start_supervisor(struct box *box, struct box_plan plan, struct error *error)
{
    *box = (struct box){.plan = plan, .is_open = true, .pid = -1, .socket = -1};
    struct spawn spawn = {0};
    int errors_file = file_temporary(error);
    bool ok = errors_file >= 0 && pass_streams(box, &spawn, errors_file, error) &&
              prepare_supervisor(box, &spawn, error) && (box->pid = spawn_start(&spawn, error)) > 0;
    spawn_free(&spawn);
    ok = ok && (is_ready(box) || explain(errors_file, error));
    file_close(&errors_file);
    if (!ok)
        box_close(box);
    return ok;
}

bool box_open(struct box *box, struct box_plan plan, struct error *error)
{
    return !error_is_set(error) &&
           (start_supervisor(box, plan, error) || error_locate(error, "cannot start a program"));
}

/* Opens and closes a box with this isolation. */
static bool try_isolation(struct sandbox *sandbox, enum isolation isolation, struct error *error)
{
    struct box box;
    struct box_plan plan = {.sandbox = sandbox, .paths = &(struct strings){0}, .image = -1};
    sandbox->isolation = isolation;
    bool ok = start_supervisor(&box, plan, error);
    box_close(&box);
    return ok;
}

bool box_choose_isolation(struct sandbox *sandbox, struct error *error)
{
    struct error bubblewrap = {0}, landlock = {0};
    if (try_isolation(sandbox, ISOLATION_BUBBLEWRAP, &bubblewrap))
        return true;
    if (try_isolation(sandbox, ISOLATION_LANDLOCK, &landlock))
        return true;
    if (landlock.kind == ERROR_TEMPORARY_FILE)
        return error_copy(error, &landlock);
    return error_set(error,
                     "programs cannot be isolated here.  Bubblewrap needs version 0.8 and user "
                     "namespaces (%.400s).  Landlock needs Linux 5.13 and seccomp (%.400s).  To "
                     "run the programs with all your rights, use --no-sandbox",
                     bubblewrap.text, landlock.text);
}

void box_start(struct box *box, struct order *order, const int files[ORDER_FILES])
{
    box->heartbeat = (struct heartbeat){0};
    assert(box->is_open);
    box->last_message_time = system_seconds();
    if (!order_send(box->socket, order, files))
        shutdown(box->socket, SHUT_RDWR); /* so that it is found to be lost */
}

bool box_has_ended(struct box *box, struct exit_info *exit_info, struct error *error)
{
    if (!receive_message(box, exit_info)) {
        if (box->deadline > 0 && system_seconds() > box->deadline) {
            box_stop(box);
            box->deadline = 0;
        }
        return false;
    }
    if (exit_info->is_dirty || exit_info->cause == CAUSE_FAILURE)
        box_close(box);
    errno = exit_info->number;
    if (cancel_check(error) && exit_info->cause == CAUSE_FAILURE)
        error_errno(error,
                    errno == ENOSPC ? "cannot run a program (see TMPDIR)" : "cannot run a program");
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
