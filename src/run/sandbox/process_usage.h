/* Finds and measures all the processes that descend from this one, through /proc.  This process
 * must adopt orphans, so that every process stays its descendant. */
#ifndef LUCKYPIPE_RUN_SANDBOX_PROCESS_USAGE_H
#define LUCKYPIPE_RUN_SANDBOX_PROCESS_USAGE_H

#include "base/buffer.h"

#include <stdint.h>
#include <sys/types.h>

/* One of the descendants, as it was last seen. */
struct descendant_process {
    pid_t pid;
    unsigned long long start_time; /* tells it from a later process with the same pid */
    uint64_t kib;                  /* resident, with all that it shares */
    double seconds;                /* its own processor time, without that of its children */
};

/* All zeros is the start. */
struct process_usage {
    /* Sorted pids that were found not to be descendants, and are not read again. */
    struct vector unrelated_pids;
    /* Of struct descendant_process, by pid. */
    struct vector ours;
    /* Their processor time, with that of the children that they have waited for. */
    double seconds;
    /* The processor time of every descendant since process_usage_restart, living or not, as it was
     * last seen.  The kernel credits nobody with the time of a child whose parent ignores SIGCHLD,
     * so only this has it. */
    double sampled_seconds;
    bool has_seen_exit;    /* of a descendant, since process_usage_restart */
    bool ignores_children; /* some descendant ignores SIGCHLD */
    uint64_t kib;          /* resident now */
    bool is_busy;          /* some thread runs, or waits for a processor */
};

/* Forgets the processes of the last command. */
void process_usage_restart(struct process_usage *process_usage);

/* Measures the descendants now.  On failure the cause is in errno. */
bool process_usage_take(struct process_usage *process_usage);

/* Returns the memory of the processes last measured, with each shared page counted once.  This is
 * slow, because the kernel walks their page tables. */
uint64_t process_usage_proportional_kib(const struct process_usage *process_usage);

/* Whether any of the processes last measured has the file open that `fd` is, or may have. */
bool process_usage_has_open(const struct process_usage *process_usage, int fd);

#endif
