#include "run/sandbox/process_usage.h"

#include "base/file.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

struct process {
    pid_t pid, parent;
    enum { UNDECIDED, OURS, UNRELATED } kin;
    unsigned long long ticks, pages, threads, start_time, ignored_signals;
    bool is_runnable;
};

static int by_pid(const void *left, const void *right)
{
    pid_t a = *(const pid_t *)left, b = *(const pid_t *)right;
    return (a > b) - (a < b);
}

static bool is_known_unrelated(const struct process_usage *process_usage, pid_t pid)
{
    return process_usage->unrelated_pids.count > 0 &&
           bsearch(&pid, process_usage->unrelated_pids.items, process_usage->unrelated_pids.count,
                   sizeof pid, by_pid);
}

/* The fields are those of proc(5).  The second, the name, may hold anything.  Returns false if the
 * process has gone. */
static bool read_process(int proc, const char *number, struct process *process)
{
    enum {
        STATE = 3,
        PARENT = 4,
        FIRST_TIME = 14,
        LAST_TIME = 17,
        THREADS = 20,
        START_TIME = 22,
        RESIDENT = 24,
        IGNORED_SIGNALS = 33
    };
    char path[NAME_MAX + 8], text[1024];
    snprintf(path, sizeof path, "%s/stat", number);
    int fd = openat(proc, path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : read(fd, text, sizeof text - 1);
    file_close(&fd);
    text[got > 0 ? got : 0] = '\0';
    const char *at = strrchr(text, ')');
    for (int field = STATE; at && (at = strchr(at + 1, ' ')) && field <= IGNORED_SIGNALS; field++) {
        unsigned long long value = strtoull(at, NULL, 10);
        if (field == STATE)
            process->is_runnable |= at[1] == 'R';
        else if (field == PARENT)
            process->parent = (pid_t)value;
        else if (field >= FIRST_TIME && field <= LAST_TIME)
            process->ticks += value;
        else if (field == THREADS)
            process->threads = value;
        else if (field == START_TIME)
            process->start_time = value;
        else if (field == RESIDENT)
            process->pages = value;
        else if (field == IGNORED_SIGNALS)
            process->ignored_signals = value;
    }
    return at != NULL;
}

/* A process's own state is only that of its first thread. */
static bool is_busy(const struct process *process)
{
    if (process->is_runnable || process->threads <= 1)
        return process->is_runnable;
    char path[64];
    snprintf(path, sizeof path, "/proc/%ld/task", (long)process->pid);
    DIR *threads = opendir(path);
    struct process thread = {0};
    for (const struct dirent *entry; threads && !thread.is_runnable && (entry = readdir(threads));)
        if (*entry->d_name != '.')
            read_process(dirfd(threads), entry->d_name, &thread);
    if (threads)
        closedir(threads);
    return thread.is_runnable;
}

static bool list_processes(const struct process_usage *process_usage, struct vector *all)
{
    DIR *proc = opendir("/proc");
    bool ok = proc != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(proc));) {
        struct process process = {.pid = (pid_t)strtol(entry->d_name, NULL, 10)};
        if (process.pid <= 0 || process.pid == getpid())
            continue;
        if (is_known_unrelated(process_usage, process.pid))
            process.kin = UNRELATED;
        if (process.kin == UNRELATED || read_process(dirfd(proc), entry->d_name, &process))
            vector_add(all, &process, sizeof process);
    }
    if (proc)
        closedir(proc);
    vector_sort(all, sizeof(struct process), by_pid);
    return ok;
}

/* A process whose parent has just exited stays undecided until the next measurement. */
static void decide(struct process *all, size_t count)
{
    pid_t self = getpid();
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        for (struct process *process = all; process < all + count; process++) {
            if (process->kin != UNDECIDED)
                continue;
            const struct process *parent =
                bsearch(&process->parent, all, count, sizeof *all, by_pid);
            if (process->parent == self)
                process->kin = OURS;
            else if (process->parent <= 1)
                process->kin = UNRELATED;
            else if (parent)
                process->kin = parent->kin;
            has_changed |= process->kin != UNDECIDED;
        }
    }
}

/* /proc counts in ticks of 10 ms, which is more than a short-lived child takes.  0 if it has gone.
 */
static double own_seconds(pid_t pid)
{
    clockid_t clock;
    struct timespec time;
    if (clock_getcpuclockid(pid, &clock) != 0 || clock_gettime(clock, &time) != 0)
        return 0;
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Adds a process to `ours`, and counts the time that it has used since `before` was listed.
 * Increments *survivors if it is in that list. */
static void add_descendant(struct process_usage *process_usage, const struct process *process,
                           const struct vector *before, size_t *survivors)
{
    struct descendant_process now = {.pid = process->pid,
                                     .start_time = process->start_time,
                                     .kib = process->pages * (uint64_t)sysconf(_SC_PAGESIZE) / 1024,
                                     .seconds = own_seconds(process->pid)};
    const struct descendant_process *earlier = NULL;
    if (before->count > 0)
        earlier = bsearch(&now.pid, before->items, before->count, sizeof now, by_pid);
    double counted = 0;
    if (earlier && earlier->start_time == now.start_time) {
        counted = earlier->seconds;
        ++*survivors;
    }
    if (now.seconds < counted)
        now.seconds = counted;
    process_usage->sampled_seconds += now.seconds - counted;
    process_usage->seconds += (double)process->ticks / (double)sysconf(_SC_CLK_TCK);
    process_usage->kib += now.kib;
    process_usage->is_busy = process_usage->is_busy || is_busy(process);
    process_usage->ignores_children |= (process->ignored_signals >> (SIGCHLD - 1)) & 1;
    vector_add(&process_usage->ours, &now, sizeof now);
}

/* A process can hide its proportional share from its owner, and is then charged in full. */
static uint64_t proportional_kib(const struct descendant_process *process)
{
    char path[64], text[2048];
    snprintf(path, sizeof path, "/proc/%ld/smaps_rollup", (long)process->pid);
    int fd = open(path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : read(fd, text, sizeof text - 1);
    bool has_gone = got < 0 && errno == ESRCH;
    file_close(&fd);
    text[got > 0 ? got : 0] = '\0';
    const char *field = strstr(text, "\nPss:");
    if (field)
        return strtoull(field + strlen("\nPss:"), NULL, 10);
    return has_gone || kill(process->pid, 0) != 0 ? 0 : process->kib;
}

uint64_t process_usage_proportional_kib(const struct process_usage *process_usage)
{
    const struct descendant_process *all = process_usage->ours.items;
    uint64_t kib = 0, largest = 0;
    for (size_t i = 0; i < process_usage->ours.count; i++) {
        kib += proportional_kib(&all[i]);
        largest = all[i].kib > largest ? all[i].kib : largest;
    }
    return kib > largest ? kib : largest;
}

bool process_usage_has_open(const struct process_usage *process_usage, int fd)
{
    const struct descendant_process *all = process_usage->ours.items;
    struct stat wanted, found;
    bool has_open = fstat(fd, &wanted) != 0;
    for (size_t i = 0; !has_open && i < process_usage->ours.count; i++) {
        char path[64];
        snprintf(path, sizeof path, "/proc/%ld/fd", (long)all[i].pid);
        DIR *list = opendir(path);
        if (!list)
            return true;
        for (const struct dirent *entry; !has_open && (entry = readdir(list));)
            has_open = fstatat(dirfd(list), entry->d_name, &found, 0) == 0 &&
                       found.st_dev == wanted.st_dev && found.st_ino == wanted.st_ino;
        closedir(list);
    }
    return has_open;
}

void process_usage_restart(struct process_usage *process_usage)
{
    process_usage->ours.count = 0;
    process_usage->sampled_seconds = 0;
    process_usage->has_seen_exit = process_usage->ignores_children = false;
}

bool process_usage_take(struct process_usage *process_usage)
{
    struct vector all = {0};
    bool ok = list_processes(process_usage, &all);
    struct process *processes = all.items;
    if (all.count > 0)
        decide(processes, all.count);

    struct vector before = process_usage->ours;
    size_t survivors = 0;
    process_usage->ours = (struct vector){0};
    process_usage->unrelated_pids.count = 0;
    process_usage->seconds = 0;
    process_usage->kib = 0;
    process_usage->is_busy = false;
    for (size_t i = 0; ok && i < all.count; i++) {
        if (processes[i].kin == OURS) {
            add_descendant(process_usage, &processes[i], &before, &survivors);
        } else if (processes[i].kin == UNRELATED)
            vector_add(&process_usage->unrelated_pids, &processes[i].pid, sizeof(pid_t));
    }
    process_usage->has_seen_exit |= survivors < before.count;
    vector_free(&before);
    vector_free(&all);
    return ok;
}
