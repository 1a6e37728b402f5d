/* container COMMAND [ARGUMENT...]: runs a command that cannot make namespaces or mounts, as under
 * the default seccomp profile of Docker and Podman.  It only takes rights away. */
#include <errno.h>
#include <sched.h>
#include <seccomp.h>
#include <stdio.h>
#include <unistd.h>

int main(int argc, char **argv)
{
    const uint32_t refuse = SCMP_ACT_ERRNO(EPERM);
    scmp_filter_ctx filter = seccomp_init(SCMP_ACT_ALLOW);
    int failure = seccomp_rule_add(filter, refuse, SCMP_SYS(unshare), 0) |
                  seccomp_rule_add(filter, refuse, SCMP_SYS(mount), 0) |
                  seccomp_rule_add(filter, SCMP_ACT_ERRNO(ENOSYS), SCMP_SYS(clone3), 0);
    const uint64_t namespaces[] = {CLONE_NEWUSER, CLONE_NEWNS};
    for (size_t i = 0; i < 2; i++)
        failure |= seccomp_rule_add_array(
            filter, refuse, SCMP_SYS(clone), 1,
            &(struct scmp_arg_cmp){0, SCMP_CMP_MASKED_EQ, namespaces[i], namespaces[i]});
    if (argc < 2 || failure != 0 || seccomp_load(filter) != 0) {
        fputs("container: no command, or no seccomp\n", stderr);
        return 125;
    }
    execvp(argv[1], argv + 1);
    perror(argv[1]);
    return 127;
}
