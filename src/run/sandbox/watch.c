#include "run/sandbox/watch.h"

#include "base/file.h"
#include "base/system.h"
#include "base/tree.h"
#include "run/sandbox/error_line.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Between two measurements a program can touch some tens of megabytes. */
enum { LOOK_MS = 10 };

/* A child that nobody waits for is known only from the measurements, so a program that has such
 * children is measured more often. */
enum { QUICK_LOOK_MS = 1 };

/* A folder that is not a file system of its own is measured this often while the command runs. */
enum { FOLDER_LOOK_MS = 50 };

enum { HEARTBEAT_MS = 100 };

struct watch {
    const struct order *order;
    struct process_usage *process_usage;
    struct exit_info *exit_info;
    bool has_namespaces; /* so its folder has a fixed size, and no other process can be seen */
    struct launched_process command;
    double next_folder_look;
    bool has_ended;
    int status;

    int *output;         /* -1 once it is closed, because the command has closed it */
    int errors;          /* a pipe, or -1 */
    bool loses_children; /* some have ended without their time being added to their parent's */
    bool lacked_output;  /* at the last measurement, none of its processes had that open */
    struct error_line error_line;
    struct heartbeat heartbeat;
};

static void on_child(int number)
{
    (void)number;
}

void watch_prepare(void)
{
    struct sigaction action = {.sa_handler = on_child, .sa_flags = SA_RESTART};
    sigemptyset(&action.sa_mask);
    sigaction(SIGCHLD, &action, NULL);
    sigaddset(&action.sa_mask, SIGCHLD);
    sigprocmask(SIG_SETMASK, &action.sa_mask, NULL);
}

static double seconds_of(struct timeval time)
{
    return (double)time.tv_sec + (double)time.tv_usec / 1e6;
}

/* Returns whether any child is left. */
static bool reap(struct watch *self)
{
    struct exit_info *exit_info = self->exit_info;
    struct rusage usage;
    int status;
    pid_t pid;
    while ((pid = wait4(-1, &status, WNOHANG, &usage)) > 0) {
        exit_info->seconds += seconds_of(usage.ru_utime) + seconds_of(usage.ru_stime);
        if ((uint64_t)usage.ru_maxrss > exit_info->kib)
            exit_info->kib = (uint64_t)usage.ru_maxrss;
        if (pid == self->command.pid) {
            self->has_ended = true;
            self->status = status;
        }
    }
    return pid == 0;
}

/* Returns whether there was anything to read. */
static bool take_errors(struct watch *self)
{
    char bytes[64 << 10];
    ssize_t got = self->errors < 0 ? -1 : read(self->errors, bytes, sizeof bytes);
    if (got == 0)
        file_close(&self->errors);
    if (got > 0)
        error_line_feed(&self->error_line, bytes, (size_t)got);
    return got > 0;
}

/* A command that is just exiting has closed its output too, and its end must be noticed first.  So
 * this takes two measurements. */
static void look_at_output(struct watch *self)
{
    if (!self->order->watches_output || *self->output < 0)
        return;
    bool lacks_output = !process_usage_has_open(self->process_usage, *self->output);
    if (lacks_output && self->lacked_output) {
        file_close(self->output);
        self->heartbeat.has_closed_output = true;
    }
    self->lacked_output = lacks_output;
}

/* CAUSE_EXIT if there is none. */
static enum cause broken_limit(const struct watch *self, double seconds)
{
    struct stat output;
    if (self->exit_info->kib > self->order->bounds.kib)
        return CAUSE_MEMORY;
    if (fstat(*self->output, &output) == 0 &&
        (uint64_t)output.st_size > self->order->bounds.output_bytes)
        return CAUSE_OUTPUT;
    return seconds > self->order->bounds.seconds ? CAUSE_TIME : CAUSE_EXIT;
}

static enum tree_step add_size(const struct tree_walk *walk, const struct tree_entry *entry)
{
    if (tree_is_mount_point(entry))
        return TREE_PRUNE;
    if (S_ISREG(entry->status.st_mode))
        *(uint64_t *)walk->context += (uint64_t)entry->status.st_size;
    return TREE_CONTINUE;
}

/* Returns CAUSE_FOLDER if the command's files are too large, CAUSE_FAILURE if the disk is full
 * although they are not, and otherwise CAUSE_EXIT.  In both cases its writes fail, and it may then
 * end in any way, or go on trying. */
static enum cause check_folder(const struct watch *self)
{
    uint64_t bytes = 0;
    struct tree_walk walk = {.root = open(".", FILE_OPEN_FOLDER),
                             .visit = add_size,
                             .context = &bytes,
                             .error = &(struct error){0}};
    tree_walk(&walk);
    bool is_disk_full = !self->has_namespaces && file_system_is_full(walk.root);
    file_close(&walk.root);
    if (bytes > self->order->bounds.folder_bytes)
        return CAUSE_FOLDER;
    if (!is_disk_full)
        return CAUSE_EXIT;
    self->exit_info->number = ENOSPC;
    return CAUSE_FAILURE;
}

/* Measures the command, given the time since the last measurement. */
static enum cause look(struct watch *self, double elapsed)
{
    struct process_usage *process_usage = self->process_usage;
    if (!process_usage_take(process_usage)) {
        self->exit_info->number = errno;
        return CAUSE_FAILURE;
    }
    if (process_usage->ours.count > PROCESS_LIMIT)
        return CAUSE_PROCESSES;
    /* After a fork, the plain sum counts the parent's pages again for each child. */
    uint64_t kib = process_usage->kib;
    if (kib > self->order->bounds.kib && process_usage->ours.count > 1)
        kib = process_usage_proportional_kib(process_usage);
    if (kib > self->exit_info->kib)
        self->exit_info->kib = kib;
    double credited = self->exit_info->seconds + process_usage->seconds;
    /* SA_NOCLDWAIT does not show in /proc, but its effect does.  Credited time is rounded down to
     * whole ticks, so this errs towards looking too often. */
    self->loses_children |=
        process_usage->ignores_children ||
        (process_usage->has_seen_exit && process_usage->sampled_seconds > credited);
    enum cause cause = broken_limit(self, fmax(credited, process_usage->sampled_seconds));
    if (cause == CAUSE_EXIT && !self->has_namespaces && system_seconds() > self->next_folder_look) {
        cause = check_folder(self);
        self->next_folder_look = system_seconds() + FOLDER_LOOK_MS / 1e3;
    }
    self->exit_info->idle_seconds += process_usage->is_busy ? 0 : elapsed;
    self->heartbeat.busy_seconds += process_usage->is_busy ? elapsed : 0;
    self->heartbeat.idle_seconds = self->exit_info->idle_seconds;
    look_at_output(self);
    return cause == CAUSE_EXIT && self->exit_info->idle_seconds > self->order->bounds.idle_seconds
               ? CAUSE_IDLE
               : cause;
}

/* Waits until the command ends or breaks a limit.  Returns false if luckypipe has gone. */
static bool wait_for_end(struct watch *self)
{
    double last_look = system_seconds(), last_word = last_look,
           next_look = last_look + LOOK_MS / 1e3;
    sigset_t none;
    sigemptyset(&none);
    while (reap(self) && !self->has_ended && self->exit_info->cause == CAUSE_EXIT) {
        struct pollfd ready[] = {{.fd = SUPERVISOR_SOCKET, .events = POLLIN},
                                 {.fd = self->errors, .events = POLLIN}};
        struct timespec pause = {.tv_nsec = (long)(fmax(0, next_look - system_seconds()) * 1e9)};
        ppoll(ready, 2, &pause, &none);
        if (ready[0].revents) {
            self->exit_info->cause = CAUSE_STOPPED;
            return read(SUPERVISOR_SOCKET, &(char){0}, 1) == 1;
        }
        if (ready[1].revents)
            take_errors(self);
        double now = system_seconds();
        bool had_closed_output = self->heartbeat.has_closed_output;
        if (now >= next_look) {
            self->exit_info->cause = look(self, now - last_look);
            last_look = now;
            next_look = system_seconds() + (self->loses_children ? QUICK_LOOK_MS : LOOK_MS) / 1e3;
        }
        if (now >= last_word + HEARTBEAT_MS / 1e3 ||
            self->heartbeat.has_closed_output != had_closed_output) {
            last_word = now;
            if (!file_write(SUPERVISOR_SOCKET, &self->heartbeat, sizeof self->heartbeat))
                return false;
        }
    }
    return true;
}

/* Under bubblewrap the supervisor is the first process, and every other is the command's.  Under
 * Landlock none can leave the group. */
static void kill_all(struct watch *self)
{
    launch_kill_group(&self->command);
    while (reap(self)) {
        if (self->has_namespaces && getpid() == 1) {
            kill(-1, SIGKILL);
        } else if (process_usage_take(self->process_usage)) {
            for (size_t i = 0; i < self->process_usage->ours.count; i++)
                kill(((const struct descendant_process *)self->process_usage->ours.items)[i].pid,
                     SIGKILL);
        }
        nanosleep(&(struct timespec){.tv_nsec = 500000}, NULL);
    }
}

static void conclude(struct watch *self)
{
    struct exit_info *exit_info = self->exit_info;
    stpcpy(exit_info->last_error_line, error_line_finish(&self->error_line));
    exit_info->stack_kib = launch_short_stack(self->order);
    exit_info->seconds = fmax(exit_info->seconds, self->process_usage->sampled_seconds);
    enum cause of_folder = exit_info->cause == CAUSE_FAILURE ? CAUSE_EXIT : check_folder(self);
    if (of_folder != CAUSE_EXIT)
        exit_info->cause = of_folder;
    if (exit_info->cause == CAUSE_EXIT)
        exit_info->cause = broken_limit(self, exit_info->seconds);
    if (exit_info->cause != CAUSE_EXIT)
        return;
    exit_info->number =
        WIFEXITED(self->status) ? WEXITSTATUS(self->status) : WTERMSIG(self->status);
    if (!WIFEXITED(self->status))
        exit_info->cause = exit_info->number == SIGXFSZ ? CAUSE_FOLDER : CAUSE_SIGNAL;
}

bool watch_order(const struct order *order, int files[ORDER_FILES], const struct launcher *launcher,
                 struct process_usage *process_usage, struct exit_info *exit_info)
{
    int errors[2] = {-1, -1};
    *exit_info = (struct exit_info){.cause = CAUSE_EXIT};
    if (files[ORDER_ERRORS] < 0 && pipe2(errors, O_CLOEXEC) != 0) {
        *exit_info = (struct exit_info){.cause = CAUSE_FAILURE, .number = errno};
        return true;
    }
    struct watch self = {.order = order,
                         .process_usage = process_usage,
                         .exit_info = exit_info,
                         .has_namespaces = launcher->isolation == ISOLATION_BUBBLEWRAP,
                         .output = &files[ORDER_OUTPUT],
                         .errors = errors[0]};
    process_usage_restart(process_usage);
    const int streams[] = {files[ORDER_INPUT], files[ORDER_OUTPUT],
                           errors[1] >= 0 ? errors[1] : files[ORDER_ERRORS]};
    bool is_started = launch(launcher, order, streams, &self.command, exit_info);
    file_close(&errors[1]);
    bool is_wanted = true;
    if (is_started) {
        is_wanted = wait_for_end(&self);
        kill_all(&self);
        if (self.errors >= 0 && fcntl(self.errors, F_SETFL, O_NONBLOCK) == 0)
            while (take_errors(&self))
                continue;
        conclude(&self);
    }
    file_close(&self.errors);
    return is_wanted;
}
