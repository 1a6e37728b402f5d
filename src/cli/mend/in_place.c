#include "cli/mend/in_place.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/path.h"
#include "engine/reporting.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

/* Returns NULL if the change can be made. */
static const char *why_refused(const struct mending *mending, const struct change *change)
{
    if (change->kind == CHANGE_ANSWER)
        return "this answer is wrong, and --in-place changes no file";
    if (change->kind == CHANGE_INPUT)
        return "this input needs reformatting, and --in-place changes no file";
    if (!change_is_new(change))
        return "this file needs to be updated, and --in-place changes no file";
    if (change->container->outer)
        return "this file is missing from an archive, which --in-place does not change";
    char path[PATH_MAX + NAME_BYTES], resolved[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", mending->root, change->name);
    if (!path_resolve(path, resolved) || !path_lies_in(resolved, mending->root))
        return "this file is missing, and would lie outside the source";
    return NULL;
}

void in_place_refuse_others(struct mending *mending)
{
    for (size_t i = 0; i < mending->changes.count; i++) {
        struct change *change = change_at(&mending->changes, i);
        const char *why = why_refused(mending, change);
        change->is_refused = why != NULL;

        /* The changes within an archive are reported one by one. */
        if (!why || change->kind == CHANGE_ARCHIVE)
            continue;
        char message[ERROR_BYTES];
        snprintf(message, sizeof message, "%s; use -o to write a mended copy", why);
        reporting_fail_defect(mending->job, &(struct defect){.kind = FAULT_MISMATCH,
                                                             .package = NO_PACKAGE,
                                                             .file = change->name,
                                                             .message = message});
    }
}

/* The bytes go to a hidden file first, which gets its name only if that is still free. */
static bool add_file(int root, const struct change *change, struct error *error)
{
    char temporary[NAME_BYTES + 64];
    snprintf(temporary, sizeof temporary, "%.*s." TEMPORARY_PREFIX "new-%ld",
             (int)(path_base(change->name) - change->name), change->name, (long)getpid());
    int fd = file_make_parents(root, temporary) ? openat(root, temporary, FILE_CREATE, 0666) : -1;
    if (fd < 0)
        return error_errno(error, "cannot create %s", change->name);
    bool ok = stream_pour(blob_open(change->text), sink_of_file(&fd), &(struct error){0}) &&
              fsync(fd) == 0 && linkat(root, temporary, root, change->name, 0) == 0;
    if (!ok && cancel_check(error))
        error_errno(error, "cannot write %s", change->name);
    unlinkat(root, temporary, 0);
    file_close(&fd);
    return ok;
}

bool in_place_add_files(struct mending *mending)
{
    struct error *error = mending->job->error;
    int root = open(mending->root, FILE_OPEN_FOLDER);
    if (root < 0)
        return error_errno(error, "cannot open");
    for (size_t i = 0; i < mending->changes.count && !error_is_set(error) && cancel_check(error);
         i++)
        if (!change_at(&mending->changes, i)->is_refused)
            add_file(root, change_at(&mending->changes, i), error);
    file_close(&root);
    return !error_is_set(error);
}
