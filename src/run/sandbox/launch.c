#include "run/sandbox/launch.h"

#include "base/array.h"
#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"
#include "run/sandbox/broker.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/utsname.h>
#include <sys/wait.h>
#include <unistd.h>

/* A stack may take all the memory, as on judges, and a little more, so that one that overflows
 * counts as too much memory. */
enum { STACK_MARGIN_MIB = 16, OPEN_FILES = 256 };

/* The usual limit on processes depends on the machine's memory.  From here on it makes no
 * difference. */
enum { ENOUGH_PROCESSES = 4096 };

void launch_reset_signals(void)
{
    struct sigaction usual = {.sa_handler = SIG_DFL};
    sigemptyset(&usual.sa_mask);
    for (int number = 1; number < NSIG; number++)
        sigaction(number, &usual, NULL);
    sigprocmask(SIG_SETMASK, &usual.sa_mask, NULL);
}

/* Since Linux 5.14 the limit on processes counts only those of a user namespace.  Otherwise it
 * counts all the user's, and so all that there are now are allowed on top. */
static rlim_t process_limit(enum isolation isolation)
{
    struct utsname system;
    char *dot = NULL, text[128] = "";
    long major = uname(&system) == 0 ? strtol(system.release, &dot, 10) : 0;
    if (isolation == ISOLATION_BUBBLEWRAP && dot &&
        (major > 5 || (major == 5 && strtol(dot + 1, NULL, 10) >= 14)))
        return 2 * PROCESS_LIMIT;
    int fd = open("/proc/loadavg", O_RDONLY | O_CLOEXEC);
    const char *slash = fd >= 0 && read(fd, text, sizeof text - 1) > 0 ? strchr(text, '/') : NULL;
    file_close(&fd);
    return slash ? strtoul(slash + 1, NULL, 10) + 4 * PROCESS_LIMIT : RLIM_INFINITY;
}

static struct rlimit capped(struct rlimit limit, rlim_t value)
{
    value = value < limit.rlim_max ? value : limit.rlim_max;
    return (struct rlimit){value, value};
}

/* A macro, since C libraries differ in the type of a resource. */
#define LOWER(resource, value)                                                                     \
    do {                                                                                           \
        struct rlimit limit;                                                                       \
        getrlimit(resource, &limit);                                                               \
        limit = capped(limit, value);                                                              \
        setrlimit(resource, &limit);                                                               \
    } while (0)

/* The supervisor enforces a command's limits by watching it; these only back that up.  The address
 * space is left alone, since a refused allocation would look like a crash. */
static void set_limits(const struct order *order, rlim_t processes)
{

    LOWER(RLIMIT_NPROC, processes);
    LOWER(RLIMIT_CORE, 0);
    LOWER(RLIMIT_CPU, (rlim_t)order->bounds.seconds + 2);
    LOWER(RLIMIT_FSIZE,
          (order->bounds.output_bytes > order->bounds.folder_bytes ? order->bounds.output_bytes
                                                                   : order->bounds.folder_bytes) +
              1);
    LOWER(RLIMIT_STACK, (order->bounds.kib << 10) + ((uint64_t)STACK_MARGIN_MIB << 20));
    LOWER(RLIMIT_NOFILE, OPEN_FILES);
#ifdef RLIMIT_MSGQUEUE
    /* A message queue would outlive the run, and the next test could read it. */
    LOWER(RLIMIT_MSGQUEUE, 0);
#endif
}

/* set_limits replaces some soft limits, so of those only the hard one counts, and only as far as
 * it is below what set_limits asks for. */
void launch_hash_inherited_limits(struct sha256 *hash)
{
    static const struct {
        uint8_t resource; /* converts to the int of musl and to the enum of glibc */
        bool is_replaced;
        rlim_t most;
    } limits[] = {
        {RLIMIT_AS, false, RLIM_INFINITY},      {RLIMIT_DATA, false, RLIM_INFINITY},
        {RLIMIT_STACK, true, RLIM_INFINITY},    {RLIMIT_CPU, true, RLIM_INFINITY},
        {RLIMIT_FSIZE, true, RLIM_INFINITY},    {RLIMIT_NOFILE, true, OPEN_FILES},
        {RLIMIT_NPROC, true, ENOUGH_PROCESSES},
    };
    for (size_t i = 0; i < COUNT_OF(limits); i++) {
        struct rlimit limit = {0};
        getrlimit(limits[i].resource, &limit);
        uint64_t value =
            limits[i].is_replaced ? capped(limit, limits[i].most).rlim_max : limit.rlim_cur;
        sha256_add(hash, &value, sizeof value);
    }
}

uint64_t launch_short_stack(const struct order *order)
{
    struct rlimit limit;
    bool is_short =
        getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_max >> 10 < order->bounds.kib;
    return is_short ? limit.rlim_max >> 10 : 0;
}

/* Returns a copy with the base folder in place of its marks. */
static char *with_base(const char *word, const char *base)
{
    struct buffer text = {0};
    do {
        if (*word == *BASE_MARK)
            buffer_append(&text, base, strlen(base));
        else
            buffer_append(&text, word, 1);
    } while (*word++);
    return text.bytes;
}

/* When one end of a pipe is closed, the kernel signals the owner of the other, if that is
 * asynchronous.  The owner is the group that the caller is about to start. */
static bool arm_kill_pipe(const int ends[2])
{
    for (int i = 0; i < 2; i++)
        if (fcntl(ends[i], F_SETOWN, -getpid()) != 0 || fcntl(ends[i], F_SETSIG, SIGKILL) != 0 ||
            fcntl(ends[i], F_SETFL, O_ASYNC) != 0)
            return false;
    return true;
}

/* For the child: sets `words` to the command line, and prepares all else for exec. */
static bool prepare_child(const struct launcher *launcher, const struct order *order,
                          const int streams[3], const struct launched_process *command,
                          char **words)
{
    char folder[PATH_MAX], base[PATH_MAX];
    if (!getcwd(folder, sizeof folder))
        return false;
    snprintf(base, sizeof base, "%.*s", (int)(strlen(folder) - strlen("/" SUPERVISOR_WORK)),
             folder);
    for (const char *word = order->command; word < order->command + order->command_bytes;
         word += strlen(word) + 1)
        *words++ = with_base(word, base);
    launch_reset_signals();
    if (!arm_kill_pipe(command->kill_pipe) || setsid() < 0 || setenv("HOME", folder, 1) != 0 ||
        setenv("TMPDIR", folder, 1) != 0 || setenv("PWD", folder, 1) != 0 ||
        unsetenv("LD_LIBRARY_PATH") != 0)
        return false;
    for (int fd = 0; fd < 3; fd++)
        if (dup2(streams[fd], fd) < 0)
            return false;
    rlim_t processes = process_limit(launcher->isolation);
    if (launcher->isolation == ISOLATION_LANDLOCK && !confinement_enter(&launcher->confinement))
        return false;
    set_limits(order, processes);
    return true;
}

/* For the child: executes the command, or returns why it cannot.  Only a failure of exec itself can
 * be the program's fault. */
static struct exit_info become(const struct launcher *launcher, const struct order *order,
                               const int streams[3], const struct launched_process *command)
{
    static char *words[COMMAND_BYTES + 1];
    if (!prepare_child(launcher, order, streams, command, words) || !words[0])
        return (struct exit_info){.cause = CAUSE_FAILURE, .number = errno};
    const char *path = words[0];
    if (*order->shown_name)
        words[0] = xstrdup(order->shown_name);
    execvp(path, words);
    bool is_ours = errno == EAGAIN || errno == EMFILE || errno == ENFILE;
    return (struct exit_info){.cause = is_ours ? CAUSE_FAILURE : CAUSE_NOT_STARTED,
                              .number = errno};
}

bool launch(const struct launcher *launcher, const struct order *order, const int streams[3],
            struct launched_process *command, struct exit_info *failure)
{
    int report[2] = {-1, -1}; /* closed by a successful exec */
    *command = (struct launched_process){.pid = -1, .kill_pipe = {-1, -1}};
    if (launcher->isolation == ISOLATION_LANDLOCK)
        broker_expect_command();
    if (pipe2(report, O_CLOEXEC) == 0 && pipe2(command->kill_pipe, O_CLOEXEC) == 0)
        command->pid = fork();
    if (command->pid == 0) {
        *failure = become(launcher, order, streams, command);
        file_write(report[1], failure, sizeof *failure);
        _exit(EXIT_FAILURE);
    }
    if (command->pid < 0)
        *failure = (struct exit_info){.cause = CAUSE_FAILURE, .number = errno};
    file_close(&report[1]);
    if (command->pid > 0 && read(report[0], failure, sizeof *failure) > 0) {
        waitpid(command->pid, NULL, 0);
        command->pid = -1;
    }
    file_close(&report[0]);
    if (command->pid < 0)
        launch_kill_group(command);
    return command->pid > 0;
}

void launch_kill_group(struct launched_process *command)
{
    file_close(&command->kill_pipe[0]);
    file_close(&command->kill_pipe[1]);
}
