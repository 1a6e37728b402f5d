#include "container/file_state.h"

#include "base/system.h"

/* The change time catches a rewrite that restores the modification time.  The device is left out,
 * because it differs between the clients of a network file system. */
static struct digest digest_of(const struct stat *status)
{
    const int64_t fields[] = {(int64_t)status->st_ino, status->st_size,
                              status->st_mtim.tv_sec,  status->st_mtim.tv_nsec,
                              status->st_ctim.tv_sec,  status->st_ctim.tv_nsec};
    return sha256_of(fields, sizeof fields);
}

/* File times advance in ticks of up to 10 ms.  A file written in the current tick could be written
 * again, after being read, with no change to show for it; so the tick is waited out. */
struct digest file_state(const struct stat *status)
{
    struct timespec now, tick;
    system_file_clock(&now, &tick);
    if (now.tv_sec == status->st_ctim.tv_sec && now.tv_nsec <= status->st_ctim.tv_nsec)
        nanosleep(&tick, NULL);
    return digest_of(status);
}

bool file_state_holds(const struct digest *state, const struct stat *status)
{
    struct digest now = digest_of(status);
    return digest_compare(state, &now) == 0;
}
