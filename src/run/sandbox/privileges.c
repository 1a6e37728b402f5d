#include "run/sandbox/privileges.h"

#include "base/path.h"

#include <grp.h>
#include <linux/capability.h>
#include <linux/securebits.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#define ACCESS_CAPABILITY (UINT32_C(1) << CAP_DAC_OVERRIDE)

bool privileges_let_all_reach(const char *path)
{
    char folder[PATH_MAX];
    struct stat status;
    bool ok = realpath(path, folder) != NULL;
    while (ok && path_go_up(folder))
        ok = stat(folder, &status) == 0 && (status.st_mode & S_IXOTH);
    return ok;
}

bool privileges_become_nobody(void)
{
    return setgid(NOBODY) == 0 && setgroups(0, NULL) == 0 && setuid(NOBODY) == 0;
}

/* Returns the effective capabilities among the first 32. */
static uint32_t effective_capabilities(void)
{
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {{0}};
    syscall(SYS_capget, &header, sets);
    return sets[0].effective;
}

bool privileges_drop_capabilities(bool keeps_access)
{
    uint32_t kept = keeps_access ? effective_capabilities() & ACCESS_CAPABILITY : 0;
    struct __user_cap_header_struct header = {.version = _LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct sets[_LINUX_CAPABILITY_U32S_3] = {{kept, kept, kept}};
    return syscall(SYS_capset, &header, sets) == 0;
}

bool privileges_can_become_nobody(void)
{
    const uint32_t needed = ACCESS_CAPABILITY | UINT32_C(1) << CAP_CHOWN |
                            UINT32_C(1) << CAP_SETUID | UINT32_C(1) << CAP_SETGID |
                            UINT32_C(1) << CAP_SETPCAP;
    return (effective_capabilities() & needed) == needed;
}

/* SECBIT_NO_SETUID_FIXUP keeps the capabilities through setuid.  It also makes access(2) use them,
 * and compilers look for their parts with that. */
bool privileges_become_nobody_with_access(void)
{
    return prctl(PR_SET_SECUREBITS, (long)SECBIT_NO_SETUID_FIXUP, 0L, 0L, 0L) == 0 &&
           privileges_become_nobody() && privileges_drop_capabilities(true) &&
           prctl(PR_CAP_AMBIENT, (long)PR_CAP_AMBIENT_RAISE, (long)CAP_DAC_OVERRIDE, 0L, 0L) == 0;
}

bool privileges_forbid_new(void)
{
    return prctl(PR_SET_NO_NEW_PRIVS, 1L, 0L, 0L, 0L) == 0;
}
