#include "container/fingerprint.h"

#include "base/system.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

/* File times advance in ticks of up to 10 ms.  A file written in the current tick could be written
 * again, after being read, with no change to show for it; so the tick is waited out. */
static void wait_out_tick(struct timespec changed)
{
    struct timespec now, tick;
    system_file_clock(&now, &tick);
    if (now.tv_sec == changed.tv_sec && now.tv_nsec <= changed.tv_nsec)
        nanosleep(&tick, NULL);
}

/* The change time catches a rewrite that restores the modification time.  The device is left out,
 * because it differs between the clients of a network file system. */
void fingerprint_add(struct sha256 *hash, const char *name, const struct stat *status)
{
    char state[160];
    int length = snprintf(state, sizeof state, "%ju %jd %jd.%ld %jd.%ld\n",
                          (uintmax_t)status->st_ino, (intmax_t)status->st_size,
                          (intmax_t)status->st_mtim.tv_sec, status->st_mtim.tv_nsec,
                          (intmax_t)status->st_ctim.tv_sec, status->st_ctim.tv_nsec);
    sha256_add(hash, name, strlen(name) + 1);
    sha256_add(hash, state, (size_t)length);
    wait_out_tick(status->st_ctim);
}
