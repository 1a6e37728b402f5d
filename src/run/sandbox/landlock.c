#include "run/sandbox/landlock.h"

#include "base/file.h"

#include <errno.h>
#include <stdint.h>
#include <sys/syscall.h>
#include <unistd.h>

/* The kernel's interface, from landlock(7).  It is repeated here because a system's headers are
 * often older than the kernel that it runs on. */
#ifndef SYS_landlock_create_ruleset
#define SYS_landlock_create_ruleset 444
#define SYS_landlock_add_rule 445
#define SYS_landlock_restrict_self 446
#endif

enum {
    ASK_FOR_VERSION = 1,
    RULE_PATH_BENEATH = 1,
    SCOPE_SIGNAL = 1 << 1,

    RIGHT_EXECUTE = 1 << 0,
    RIGHT_WRITE_FILE = 1 << 1,
    RIGHT_READ_FILE = 1 << 2,
    RIGHT_READ_FOLDER = 1 << 3,
    RIGHT_MAKE_CHARACTER_DEVICE = 1 << 6,
    RIGHT_MAKE_BLOCK_DEVICE = 1 << 11,
    RIGHTS_OF_VERSION_1 = (1 << 13) - 1,
    RIGHT_MOVE_BETWEEN_FOLDERS = 1 << 13, /* from version 2; before that it is always denied */
    RIGHT_TRUNCATE = 1 << 14,             /* from version 3 */
};

struct ruleset_attributes {
    uint64_t handled_file_rights, handled_network_rights, scopes;
};

struct path_beneath {
    uint64_t rights;
    int32_t fd;
} __attribute__((packed));

int landlock_version(void)
{
    return (int)syscall(SYS_landlock_create_ruleset, NULL, 0L, (long)ASK_FOR_VERSION);
}

/* Returns the rights that a version can deny. */
static uint64_t known_rights(int version)
{
    uint64_t rights = RIGHTS_OF_VERSION_1;
    if (version >= 2)
        rights |= RIGHT_MOVE_BETWEEN_FOLDERS;
    if (version >= 3)
        rights |= RIGHT_TRUNCATE;
    return rights;
}

bool landlock_start(struct landlock *rules, int version)
{
    struct ruleset_attributes attributes = {
        .handled_file_rights = known_rights(version),
        .scopes = version >= LANDLOCK_VERSION_WITH_SIGNALS ? SCOPE_SIGNAL : 0};
    rules->version = version;
    rules->fd = (int)syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0L);
    return rules->fd >= 0;
}

bool landlock_allow_file(const struct landlock *rules, int fd, enum landlock_access access)
{
    struct stat status;
    if (fstat(fd, &status) != 0)
        return false;
    uint64_t rights = RIGHT_EXECUTE | RIGHT_READ_FILE | RIGHT_READ_FOLDER;
    if (access == LANDLOCK_WRITE)
        rights = ~(uint64_t)(RIGHT_MAKE_CHARACTER_DEVICE | RIGHT_MAKE_BLOCK_DEVICE);
    if (!S_ISDIR(status.st_mode))
        rights &= RIGHT_EXECUTE | RIGHT_WRITE_FILE | RIGHT_READ_FILE | RIGHT_TRUNCATE;
    struct path_beneath rule = {rights & known_rights(rules->version), fd};
    return S_ISFIFO(status.st_mode) ||
           syscall(SYS_landlock_add_rule, (long)rules->fd, (long)RULE_PATH_BENEATH, &rule, 0L) == 0;
}

bool landlock_allow_path(const struct landlock *rules, const char *path,
                         enum landlock_access access)
{
    int fd = open(path, O_PATH | O_CLOEXEC);
    if (fd < 0)
        return errno == ENOENT || errno == EACCES;
    bool ok = landlock_allow_file(rules, fd, access);
    file_close(&fd);
    return ok;
}

bool landlock_enforce(struct landlock *rules)
{
    bool ok = syscall(SYS_landlock_restrict_self, (long)rules->fd, 0L) == 0;
    file_close(&rules->fd);
    return ok;
}
