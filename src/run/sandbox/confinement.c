#include "run/sandbox/confinement.h"

#include "base/array.h"
#include "base/file.h"
#include "run/sandbox/broker.h"
#include "run/sandbox/landlock.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/privileges.h"

#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

/* Under Landlock a file that is denied still seems to exist, and these make interpreters fail if
 * they exist and cannot be read. */
static const char *const settings_files[] = {"/etc/ld.so.cache", "/etc/ssl/openssl.cnf",
                                             "/etc/python*/sitecustomize.py", "/etc/perl"};

/* Runtimes read these.  "self" is the command's first process. */
static const char *const machine_files[] = {
    "/dev/random",     "/dev/urandom",    "/proc/cpuinfo",    "/proc/meminfo",
    "/proc/self/maps", "/proc/self/stat", "/proc/self/statm", "/proc/self/status"};

static const char *const writable_paths[] = {".", "/dev/null", "/dev/zero"};

static void add_settings_files(struct strings *line)
{
    for (size_t i = 0; i < COUNT_OF(settings_files); i++) {
        glob_t found;
        if (glob(settings_files[i], 0, NULL, &found) != 0)
            continue;
        for (size_t j = 0; j < found.gl_pathc; j++)
            strings_add(line, found.gl_pathv[j]);
        globfree(&found);
    }
}

bool confinement_add_arguments(const struct sandbox *sandbox, const struct strings *paths,
                               struct strings *line, struct error *error)
{
    int version = landlock_version();
    if (version < 1)
        return error_errno(error, "this kernel does not offer it");
    /* The other boxes, and so the answers, are there. */
    char temporary[PATH_MAX];
    if (realpath(file_temporary_location(), temporary) && sandbox_shows(temporary) &&
        !sandbox_hides(sandbox, temporary))
        return error_set(error, "programs could read %s; set TMPDIR to another folder", temporary);
    char number[16];
    snprintf(number, sizeof number, "%d", version);
    strings_add(line, number);
    sandbox_list_visible(sandbox, line);
    add_settings_files(line);
    strings_add_all(line, paths);
    return true;
}

/* Gives the supervisor's folders to a user. */
static bool give_folders_to(uid_t user, gid_t group)
{
    return chown(".", user, group) == 0 && chown("../" SUPERVISOR_PROGRAMS, user, group) == 0 &&
           chown("..", user, group) == 0;
}

bool confinement_prepare(struct confinement *confinement, char *const *arguments)
{
    *confinement = (struct confinement){.landlock_version = (int)strtol(arguments[0], NULL, 10),
                                        .readable = arguments + 1};
    if (geteuid() != 0)
        return privileges_drop_capabilities(false);
    bool is_reached = privileges_let_all_reach("..");
    for (char *const *path = confinement->readable; *path; path++)
        is_reached = is_reached && privileges_let_all_reach(*path);
    /* A container may have no user but root, or may not let root become another.  Programs then run
     * as root without any capability. */
    if (privileges_can_become_nobody() && give_folders_to(NOBODY, NOBODY)) {
        confinement->keeps_access = !is_reached;
        return privileges_become_nobody_with_access();
    }
    return privileges_drop_capabilities(false);
}

bool confinement_start(const struct confinement *confinement)
{
    return privileges_forbid_new() &&
           broker_start(confinement->landlock_version < LANDLOCK_VERSION_WITH_SIGNALS);
}

/* A program may open its streams again, as /dev/stdin or /dev/stdout. */
bool confinement_enter(const struct confinement *confinement)
{
    struct landlock rules;
    bool ok = landlock_start(&rules, confinement->landlock_version) &&
              landlock_allow_file(&rules, STDIN_FILENO, LANDLOCK_READ) &&
              landlock_allow_file(&rules, STDOUT_FILENO, LANDLOCK_WRITE) &&
              landlock_allow_file(&rules, STDERR_FILENO, LANDLOCK_WRITE) &&
              landlock_allow_path(&rules, "../" SUPERVISOR_PROGRAMS, LANDLOCK_READ);
    for (char *const *path = confinement->readable; ok && *path; path++)
        ok = landlock_allow_path(&rules, *path, LANDLOCK_READ);
    for (size_t i = 0; ok && i < COUNT_OF(machine_files); i++)
        ok = landlock_allow_path(&rules, machine_files[i], LANDLOCK_READ);
    for (size_t i = 0; ok && i < COUNT_OF(writable_paths); i++)
        ok = landlock_allow_path(&rules, writable_paths[i], LANDLOCK_WRITE);
    return ok && privileges_drop_capabilities(confinement->keeps_access) &&
           landlock_enforce(&rules);
}
