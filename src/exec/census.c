#include "exec/census.h"

#include "base/file.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

struct process {
    pid_t pid, parent;
    enum { UNDECIDED, OURS, STRANGER } kin;
    unsigned long long ticks, pages, threads;
    bool is_runnable;
};

static int by_pid(const void *left, const void *right)
{
    pid_t a = *(const pid_t *)left, b = *(const pid_t *)right;
    return (a > b) - (a < b);
}

static bool is_known_stranger(const struct census *census, pid_t pid)
{
    return census->strangers.count > 0 &&
           bsearch(&pid, census->strangers.items, census->strangers.count, sizeof pid, by_pid);
}

/* The fields are those of proc(5).  The second, the name, may hold anything.  Returns false if the
 * process has gone. */
static bool read_process(int proc, const char *number, struct process *process)
{
    enum { STATE = 3, PARENT = 4, FIRST_TIME = 14, LAST_TIME = 17, THREADS = 20, RESIDENT = 24 };
    char path[NAME_MAX + 8], text[1024];
    snprintf(path, sizeof path, "%s/stat", number);
    int fd = openat(proc, path, O_RDONLY | O_CLOEXEC);
    ssize_t got = fd < 0 ? -1 : read(fd, text, sizeof text - 1);
    file_close(&fd);
    text[got > 0 ? got : 0] = '\0';
    const char *at = strrchr(text, ')');
    for (int field = STATE; at && (at = strchr(at + 1, ' ')) && field <= RESIDENT; field++) {
        unsigned long long value = strtoull(at, NULL, 10);
        process->parent = field == PARENT ? (pid_t)value : process->parent;
        process->ticks += field >= FIRST_TIME && field <= LAST_TIME ? value : 0;
        process->is_runnable |= field == STATE && at[1] == 'R';
        process->threads = field == THREADS ? value : process->threads;
        process->pages = value;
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

static bool list_processes(const struct census *census, struct vector *all)
{
    DIR *proc = opendir("/proc");
    bool ok = proc != NULL;
    for (const struct dirent *entry; ok && (entry = readdir(proc));) {
        struct process process = {.pid = (pid_t)strtol(entry->d_name, NULL, 10)};
        if (process.pid <= 0 || process.pid == getpid())
            continue;
        if (is_known_stranger(census, process.pid))
            process.kin = STRANGER;
        if (process.kin == STRANGER || read_process(dirfd(proc), entry->d_name, &process))
            ok = vector_add(all, &process, sizeof process);
    }
    if (proc)
        closedir(proc);
    vector_sort(all, sizeof(struct process), by_pid);
    return ok;
}

/* One whose parent has just gone stays undecided until the next census. */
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
                process->kin = STRANGER;
            else if (parent)
                process->kin = parent->kin;
            has_changed |= process->kin != UNDECIDED;
        }
    }
}

bool census_take(struct census *census)
{
    struct vector all = {0};
    bool ok = list_processes(census, &all);
    struct process *processes = all.items;
    if (all.count > 0)
        decide(processes, all.count);
    census->strangers.count = census->ours.count = 0;
    census->is_busy = false;
    unsigned long long ticks = 0, pages = 0;
    for (size_t i = 0; ok && i < all.count; i++) {
        bool is_ours = processes[i].kin == OURS;
        if (processes[i].kin != UNDECIDED)
            ok = vector_add(is_ours ? &census->ours : &census->strangers, &processes[i].pid,
                            sizeof(pid_t));
        ticks += is_ours ? processes[i].ticks : 0;
        pages += is_ours ? processes[i].pages : 0;
        census->is_busy = census->is_busy || (is_ours && is_busy(&processes[i]));
    }
    vector_free(&all);
    census->seconds = (double)ticks / (double)sysconf(_SC_CLK_TCK);
    census->kib = pages * (unsigned long long)sysconf(_SC_PAGESIZE) / 1024;
    return ok;
}
