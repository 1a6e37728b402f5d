#include "base/quota.h"

#include "base/array.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool read_line(const char *folder, const char *name, char *line, int size)
{
    char path[PATH_MAX + 32];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *in = fopen(path, "re");
    bool ok = in && fgets(line, size, in);
    if (in)
        fclose(in);
    return ok;
}

/* Version 2 has "QUOTA PERIOD" in one file; version 1 has two.  "max" and -1 are none. */
static size_t quota_of(const char *folder)
{
    char line[64], *rest = line;
    long long quota = 0, period = 0;
    if (read_line(folder, "cpu.max", line, sizeof line)) {
        quota = strtoll(line, &rest, 10);
        period = strtoll(rest, NULL, 10);
    } else if (read_line(folder, "cpu.cfs_quota_us", line, sizeof line)) {
        quota = strtoll(line, NULL, 10);
        period =
            read_line(folder, "cpu.cfs_period_us", line, sizeof line) ? strtoll(line, NULL, 10) : 0;
    }
    return quota > 0 && period > 0 ? (size_t)((quota - 1) / period + 1) : SIZE_MAX;
}

/* The quotas of all groups above apply too.  Going up also finds a container's own group where that
 * is mounted as the top, under a path that is the host's. */
static size_t least_from(const char *root, const char *controllers, const char *group)
{
    char folder[PATH_MAX];
    int top = snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s", root, controllers);
    if (snprintf(folder, sizeof folder, "%s/sys/fs/cgroup/%s%s", root, controllers, group) >=
        PATH_MAX)
        return SIZE_MAX;
    size_t least = quota_of(folder);
    for (char *slash; (slash = strrchr(folder + top, '/'));) {
        *slash = '\0';
        least = size_min(least, quota_of(folder));
    }
    return least;
}

/* Each line is "ID:CONTROLLERS:PATH".  Version 1 is mounted under its controllers' names. */
size_t quota_processors(const char *root)
{
    char line[PATH_MAX];
    snprintf(line, sizeof line, "%s/proc/self/cgroup", root);
    FILE *in = fopen(line, "re");
    size_t least = SIZE_MAX;
    while (in && fgets(line, sizeof line, in)) {
        line[strcspn(line, "\n")] = '\0';
        char *controllers = strchr(line, ':');
        char *group = controllers ? strchr(++controllers, ':') : NULL;
        if (!group)
            continue;
        *group++ = '\0';
        if (!*controllers || strstr(controllers, "cpu"))
            least = size_min(least, least_from(root, controllers, group));
    }
    if (in)
        fclose(in);
    return least;
}
