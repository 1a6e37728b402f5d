#include "run/sandbox/broker.h"

#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "run/sandbox/syscall_filter.h"

#include <errno.h>
#include <seccomp.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

/* A decision is 0 for a call that the broker has made itself, an errno, or this. */
enum { LET_THROUGH = -1 };

static struct {
    /* Set before `has_listener` is posted. */
    char folder[PATH_MAX];
    int listener;
    sem_t has_listener;

    /* The process group of the command; 0 until it has started its session. */
    _Atomic pid_t group;
} broker;

/* Reads the caller's memory, up to the end of what is mapped.  Returns how many bytes it got. */
static size_t read_memory(const struct seccomp_notif *call, uint64_t address, void *bytes,
                          size_t length)
{
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is an address in another process. */
    struct iovec theirs = {(void *)(uintptr_t)address, length}, ours = {bytes, length};
    ssize_t got = process_vm_readv((pid_t)call->pid, &ours, 1, &theirs, 1, 0);
    return got > 0 ? (size_t)got : 0;
}

/* A file, as the calls that end in "at" name it. */
struct target {
    int folder;    /* one of the caller's descriptors, or AT_FDCWD */
    uint64_t name; /* the address of a path; 0 for the descriptor itself */
    bool is_link;  /* a link at the end of the path is not followed */
};

/* Returns an O_PATH descriptor of the caller's file, or -1. */
static int open_target(const struct seccomp_notif *call, struct target target)
{
    char name[PATH_MAX] = "", start[64], path[sizeof start + PATH_MAX];
    errno = EFAULT;
    if (target.name && !memchr(name, '\0', read_memory(call, target.name, name, sizeof name)))
        return -1;
    if (target.folder == AT_FDCWD)
        snprintf(start, sizeof start, "/proc/%u/cwd", call->pid);
    else
        snprintf(start, sizeof start, "/proc/%u/fd/%d", call->pid, target.folder);
    snprintf(path, sizeof path, "%s%s%s", start, *name ? "/" : "", name);
    /* The C library itself names descriptors in this way. */
    const char *const own = "/proc/self/";
    if (strncmp(name, own, strlen(own)) == 0)
        snprintf(path, sizeof path, "/proc/%u/%s", call->pid, name + strlen(own));
    else if (*name == '/')
        stpcpy(path, name);
    return open(path, O_PATH | O_CLOEXEC | (target.is_link && *name ? O_NOFOLLOW : 0));
}

/* What to change about a file: its times, or else its mode. */
struct change {
    bool is_of_times;
    const struct timespec *times; /* NULL for now */
    mode_t mode;
};

/* The file is opened first, and then checked and changed through that descriptor, so the command
 * cannot put another in its place.  Landlock keeps it from moving or linking a file into its
 * folder.
 */
static int change_file(const struct seccomp_notif *call, struct target target, struct change change)
{
    int fd = open_target(call, target);
    if (fd < 0)
        return errno;
    char opened[64], real[PATH_MAX] = "";
    snprintf(opened, sizeof opened, "/proc/self/fd/%d", fd);
    bool ok = readlink(opened, real, sizeof real - 1) > 0 && path_lies_in(real, broker.folder);
    errno = EPERM;
    if (ok && change.is_of_times)
        ok = utimensat(AT_FDCWD, opened, change.times, 0) == 0;
    else if (ok)
        ok = chmod(opened, change.mode & (S_IRWXU | S_IRWXG | S_IRWXO)) == 0;
    file_close(&fd);
    return ok ? 0 : errno;
}

static int change_mode(const struct seccomp_notif *call, struct target target, uint64_t mode)
{
    return change_file(call, target, (struct change){.mode = (mode_t)mode});
}

static int change_times(const struct seccomp_notif *call)
{
    const __u64 *arguments = call->data.args;
    struct timespec times[2];
    if (arguments[2] && read_memory(call, arguments[2], times, sizeof times) != sizeof times)
        return EFAULT;
    struct target target = {(int)arguments[0], arguments[1], arguments[3] & AT_SYMLINK_NOFOLLOW};
    return change_file(call, target,
                       (struct change){.is_of_times = true, .times = arguments[2] ? times : NULL});
}

/* `target` is a process or a thread, 0 for the caller's group, or a group if it is negative. */
static int decide_signal(pid_t target)
{
    pid_t group = broker.group;
    if (target <= 0)
        return target == 0 || (target == -group && group != 1) ? LET_THROUGH : EPERM;
    pid_t targets_group = getpgid(target);
    if (targets_group < 0)
        return errno;
    return targets_group == group ? LET_THROUGH : EPERM;
}

static int decide(const struct seccomp_notif *call)
{
    const __u64 *arguments = call->data.args;
    int number = call->data.nr;
    if ((pid_t)call->pid == getpid())
        return LET_THROUGH;
    if (broker.group == 0) {
        if (number == SCMP_SYS(setsid))
            broker.group = (pid_t)call->pid;
        return LET_THROUGH;
    }
    if (number == SCMP_SYS(chmod))
        return change_mode(call, (struct target){AT_FDCWD, arguments[0], false}, arguments[1]);
    if (number == SCMP_SYS(fchmod))
        return change_mode(call, (struct target){(int)arguments[0], 0, false}, arguments[1]);
    if (number == SCMP_SYS(fchmodat))
        return change_mode(call, (struct target){(int)arguments[0], arguments[1], false},
                           arguments[2]);
    if (number == SCMP_SYS(utimensat))
        return change_times(call);
    if (number == SCMP_SYS(kill) || number == SCMP_SYS(tkill) || number == SCMP_SYS(tgkill) ||
        number == SCMP_SYS(rt_sigqueueinfo) || number == SCMP_SYS(rt_tgsigqueueinfo))
        return decide_signal((pid_t)arguments[0]);
    return EPERM;
}

/* Returns false if no more calls can be received.  A caller may be killed at any time, and that is
 * no failure. */
static bool answer_one_call(void)
{
    struct seccomp_notif *call;
    struct seccomp_notif_resp *answer;
    if (seccomp_notify_alloc(&call, &answer) != 0)
        return false;
    bool is_received = seccomp_notify_receive(broker.listener, call) == 0;
    bool can_go_on = is_received || errno == ENOENT || errno == EINTR;
    if (is_received) {
        int decision = decide(call);
        answer->id = call->id;
        if (decision == LET_THROUGH)
            answer->flags = SECCOMP_USER_NOTIF_FLAG_CONTINUE;
        else
            answer->error = -decision;
        seccomp_notify_respond(broker.listener, answer);
    }
    seccomp_notify_free(call, answer);
    return can_go_on;
}

/* Without a broker the supervisor itself could not go on.  When it exits, the command is killed. */
static void *run_broker(void *context)
{
    (void)context;
    while (sem_wait(&broker.has_listener) != 0)
        continue;
    while (answer_one_call())
        continue;
    _exit(EXIT_FAILURE);
}

/* The thread is started first, so that it is not under the filter. */
bool broker_start(bool filters_signals)
{
    pthread_t thread;
    if (!getcwd(broker.folder, sizeof broker.folder) || sem_init(&broker.has_listener, 0, 0) != 0 ||
        !system_start_thread(&thread, run_broker, NULL))
        return false;
    broker.listener = syscall_filter_install(filters_signals);
    return broker.listener >= 0 && sem_post(&broker.has_listener) == 0;
}

void broker_expect_command(void)
{
    broker.group = 0;
}
