/* A call that is not listed here fails with ENOSYS, as if the kernel were too old to have it.  So a
 * new kind of call is denied until it has been looked at, and libraries fall back on older ones. */
#include "run/sandbox/syscall_filter.h"

#include "base/array.h"
#include "base/words.h"

#include <errno.h>
#include <fcntl.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/socket.h>

/* These affect only the caller, or files that Landlock has let it open.  A name that this
 * architecture does not have is skipped. */
static const char allowed_calls[] =
    /* Descriptors. */
    "read write readv writev pread64 pwrite64 preadv pwritev preadv2 pwritev2 lseek _llseek close "
    "close_range dup dup2 dup3 pipe pipe2 sendfile sendfile64 splice tee copy_file_range fsync "
    "fdatasync ftruncate ftruncate64 fadvise64 fadvise64_64 arm_fadvise64_64 readahead flock "
    "memfd_create eventfd eventfd2 signalfd signalfd4 poll ppoll ppoll_time64 select _newselect "
    "pselect6 pselect6_time64 epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait "
    "epoll_pwait2 "
    /* The two ends of a socketpair. */
    "send recv sendto recvfrom sendmsg recvmsg shutdown getsockopt setsockopt getsockname "
    "getpeername "
    /* Names of files. */
    "creat stat stat64 lstat lstat64 fstat fstat64 newfstatat fstatat64 statx statfs statfs64 "
    "fstatfs fstatfs64 access faccessat faccessat2 readlink readlinkat getdents getdents64 getcwd "
    "chdir fchdir mkdir mkdirat rmdir unlink unlinkat rename renameat renameat2 link linkat "
    "symlink "
    "symlinkat mknod mknodat umask "
    /* Memory. */
    "brk mmap mmap2 munmap mremap mprotect madvise msync mincore mlock munlock membarrier "
    "get_mempolicy cacheflush riscv_flush_icache "
    /* The caller's own processes and threads. */
    "fork vfork execve execveat exit exit_group wait4 waitid waitpid futex futex_time64 "
    "set_robust_list set_tid_address rseq arch_prctl set_thread_area set_tls prctl sched_yield "
    "getrlimit ugetrlimit setrlimit getrusage times capget capset restart_syscall "
    "landlock_create_ruleset landlock_add_rule landlock_restrict_self "
    /* Signals that it receives, and clocks. */
    "rt_sigaction rt_sigprocmask rt_sigreturn sigreturn rt_sigpending rt_sigsuspend "
    "rt_sigtimedwait rt_sigtimedwait_time64 sigaltstack pause alarm getitimer setitimer "
    "timer_create timer_settime timer_settime64 timer_gettime timer_gettime64 timer_getoverrun "
    "timer_delete timerfd_create timerfd_settime timerfd_settime64 timerfd_gettime "
    "timerfd_gettime64 nanosleep clock_nanosleep clock_nanosleep_time64 clock_gettime "
    "clock_gettime64 clock_getres clock_getres_time64 gettimeofday time "
    /* Questions. */
    "getpid getppid gettid getpgrp getpgid getsid getuid geteuid getgid getegid getresuid "
    "getresgid getgroups getuid32 geteuid32 getgid32 getegid32 getresuid32 getresgid32 "
    "getgroups32 getpriority getcpu sched_getaffinity sched_getparam sched_getscheduler "
    "sched_get_priority_min sched_get_priority_max uname sysinfo getrandom "
    /* Without a capability, these can only keep the ids as they are.  make calls them. */
    "setuid setgid setreuid setregid setresuid setresgid setuid32 setgid32 setreuid32 setregid32 "
    "setresuid32 setresgid32";

/* Programs expect these to be refused, and not to be absent. */
static const char refused_calls[] =
    "socket connect bind listen accept accept4 ptrace process_vm_readv process_vm_writev setpgid "
    "chown fchown lchown fchownat chown32 fchown32 lchown32 utime utimes futimesat "
    "utimensat_time64 truncate truncate64 shmget msgget semget mq_open setpriority unshare mount";

/* Landlock does not cover extended attributes.  fallocate could fill the disk in one call. */
static const char unsupported_calls[] =
    "getxattr lgetxattr fgetxattr listxattr llistxattr flistxattr setxattr lsetxattr fsetxattr "
    "removexattr lremovexattr fremovexattr fallocate";

/* The broker decides these. */
static const char brokered_calls[] = "chmod fchmod fchmodat utimensat setsid";

static const char signal_calls[] = "kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo";

struct filter {
    scmp_filter_ctx context;
    int failure; /* the first, as a negative errno; or 0 */
};

/* Adds a rule for each of the calls, with one condition on their arguments, or with none. */
static void add(struct filter *self, uint32_t action, const char *calls,
                const struct scmp_arg_cmp *condition)
{
    struct strings names = {0};
    words_split(calls, &names);
    for (size_t i = 0; i < names.count && self->failure == 0; i++) {
        int number = seccomp_syscall_resolve_name(names.items[i]);
        if (number != __NR_SCMP_ERROR)
            self->failure =
                seccomp_rule_add_array(self->context, action, number, condition ? 1 : 0, condition);
    }
    strings_free(&names);
}

/* Adds a rule for the calls in which the bits of an argument that are in `mask` have this value. */
static void add_if(struct filter *self, uint32_t action, const char *calls, unsigned argument,
                   uint64_t mask, uint64_t value)
{
    add(self, action, calls, &(struct scmp_arg_cmp){argument, SCMP_CMP_MASKED_EQ, mask, value});
}

/* Landlock checks only an opening for reading or writing.  Its early versions also let a file that
 * is opened for reading be truncated. */
static void allow_opening(struct filter *self)
{
    static const unsigned modes[] = {O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC,
                                     O_RDWR | O_TRUNC};
    for (size_t i = 0; i < COUNT_OF(modes); i++) {
        add_if(self, SCMP_ACT_ALLOW, "open", 1, O_WRONLY | O_RDWR | O_TRUNC, modes[i]);
        add_if(self, SCMP_ACT_ALLOW, "openat", 2, O_WRONLY | O_RDWR | O_TRUNC, modes[i]);
    }
}

/* Other requests can change a file that is open only for reading, or have signals sent to any
 * process. */
static void allow_controlling_descriptors(struct filter *self, uint32_t signal_action)
{
    static const unsigned requests[] = {TCGETS,  TIOCGWINSZ, TIOCGPGRP, FIONREAD,
                                        FIONBIO, FIOCLEX,    FIONCLEX};
    static const unsigned commands[] = {
        F_DUPFD,  F_DUPFD_CLOEXEC, F_GETFD,      F_SETFD,     F_GETFL,     F_SETFL,
        F_GETLK,  F_SETLK,         F_SETLKW,     F_OFD_GETLK, F_OFD_SETLK, F_OFD_SETLKW,
        F_SETSIG, F_GETPIPE_SZ,    F_SETPIPE_SZ, F_ADD_SEALS, F_GET_SEALS};
    for (size_t i = 0; i < COUNT_OF(requests); i++)
        add_if(self, SCMP_ACT_ALLOW, "ioctl", 1, UINT32_MAX, requests[i]);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        add_if(self, SCMP_ACT_ALLOW, "fcntl fcntl64", 1, UINT32_MAX, commands[i]);
    add_if(self, signal_action, "fcntl fcntl64", 1, UINT32_MAX, F_SETOWN);
}

static void add_rules(struct filter *self, bool filters_signals)
{
    enum { SOCKET_TYPE_BITS = 0xf };
    uint32_t signal_action = filters_signals ? SCMP_ACT_NOTIFY : SCMP_ACT_ALLOW;
    add(self, SCMP_ACT_ALLOW, allowed_calls, NULL);
    add(self, SCMP_ACT_ERRNO(EPERM), refused_calls, NULL);
    add(self, SCMP_ACT_ERRNO(EOPNOTSUPP), unsupported_calls, NULL);
    add(self, SCMP_ACT_NOTIFY, brokered_calls, NULL);
    add(self, signal_action, signal_calls, NULL);
    allow_opening(self);
    allow_controlling_descriptors(self, signal_action);

    /* All other namespaces need a user namespace first. */
    add_if(self, SCMP_ACT_ALLOW, "clone", 0, CLONE_NEWUSER, 0);
    /* The process 0 is the caller. */
    add_if(self, SCMP_ACT_ALLOW, "prlimit64 sched_setaffinity", 0, UINT32_MAX, 0);
    /* One end of a pair of datagram sockets could send to any address. */
    add_if(self, SCMP_ACT_ALLOW, "socketpair", 1, SOCKET_TYPE_BITS, SOCK_STREAM);
    add_if(self, SCMP_ACT_ALLOW, "socketpair", 1, SOCKET_TYPE_BITS, SOCK_SEQPACKET);
}

int syscall_filter_install(bool filters_signals)
{
    enum { AS_BINARY_TREE = 2 };
    struct filter self = {.context = seccomp_init(SCMP_ACT_ERRNO(ENOSYS))};
    if (!self.context) {
        errno = ENOSYS;
        return -1;
    }
    seccomp_attr_set(self.context, SCMP_FLTATR_API_SYSRAWRC, 1);
    seccomp_attr_set(self.context, SCMP_FLTATR_CTL_OPTIMIZE, AS_BINARY_TREE);
    seccomp_attr_set(self.context, SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_KILL_PROCESS);
    /* Otherwise kernels before 5.16 turn off speculative stores, which slows solutions down. */
    seccomp_attr_set(self.context, SCMP_FLTATR_CTL_SSB, 1);
    add_rules(&self, filters_signals);
    int result = self.failure;
    if (result == 0)
        result = seccomp_load(self.context);
    if (result == 0)
        result = seccomp_notify_fd(self.context);
    seccomp_release(self.context);
    if (result >= 0)
        return result;
    errno = -result;
    return -1;
}
