/* A single test as a container.  It lists the test, under a name that is an input's, and then the
 * answer beside it if one is wanted and there. */
#include "base/array.h"
#include "base/file.h"
#include "base/identity.h"
#include "base/path.h"
#include "pipeline/read/container/directory.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/naming/name.h"
#include "pipeline/read/stream/decompress.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>

enum { PATH_BYTES = PATH_MAX + NAME_BYTES };

struct single {
    char answer_path[PATH_BYTES]; /* empty if there is no answer */
    struct digest answer_state;
};

static enum role role_of(const char *name)
{
    struct placement placement;
    layout_place(name, &placement);
    return placement.role;
}

static bool is_file(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISREG(status.st_mode);
}

/* Looks for the answer that ranks highest for `input`, a name below `prefix`, as it is and with
 * the test's compression suffix. */
static bool find_answer(const char *prefix, const char *input, const char *suffix,
                        char found[PATH_BYTES])
{
    int best = -1;
    for (unsigned variant = 0; variant < 4 * ANSWER_SPELLINGS; variant++) {
        char name[NAME_BYTES], path[PATH_BYTES];
        if (!layout_answer(input, variant / 4, variant / 2 % 2, name))
            continue;
        struct placement placement;
        layout_place(name, &placement);
        snprintf(path, sizeof path, "%s%s%s", prefix, name, variant % 2 ? suffix : "");
        if ((int)placement.rank > best && is_file(path)) {
            best = (int)placement.rank;
            stpcpy(found, path);
        }
    }
    return best >= 0;
}

/* Tries the layouts on the file's name with its folder, then alone, then as if it ended in .in. */
static bool find_beside(const char *path, size_t length, char found[PATH_BYTES])
{
    const char *file = path_base(path), *folder = file > path ? file - 1 : file;
    while (folder > path && folder[-1] != '/')
        folder--;
    const char *end = path + length, *dot = memrchr(file, '.', (size_t)(end - file));
    const struct {
        const char *from, *to, *ending;
    } names[] = {
        {folder, end, ""}, {file, end, ""}, {file, end, ".in"}, {file, dot ? dot : end, ".in"}};

    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char prefix[PATH_MAX], input[NAME_LIMIT];
        snprintf(prefix, sizeof prefix, "%.*s", (int)(names[i].from - path), path);
        snprintf(input, sizeof input, "%.*s%s", (int)(names[i].to - names[i].from), names[i].from,
                 names[i].ending);
        if (find_answer(prefix, input, end, found) && strcmp(found, path) != 0)
            return true;
    }
    return false;
}

static bool find_declared(const struct selection *selection, const char *path,
                          char found[PATH_BYTES])
{
    if (strlen(path) > NAME_LIMIT)
        return false;
    struct placement placement;
    selection_place(&(struct selection){.inputs = selection->inputs, .answers = selection->answers},
                    path, &placement);
    if (placement.role != ROLE_INPUT || !selection_declares(selection, path))
        return false;
    selection_answer(selection, path, found);
    return is_file(found);
}

/* The user has not named the answer, so the rule for links in a directory applies to it. */
static bool leaves_its_folder(const char *path, const struct strings *link_folders)
{
    char folder[PATH_BYTES + 1], root[PATH_MAX];
    snprintf(folder, sizeof folder, "%.*s.", (int)(path_base(path) - path), path);
    return !realpath(folder, root) || link_leads_out(path, root, link_folders);
}

static bool list(struct container *container, struct error *error)
{
    /* The user has named this file, and its members' names are made up here. */
    static const struct selection everything;
    struct container_scope *scope = container->scope;
    const struct selection *selection = scope->selection;
    scope->selection = &everything;
    const char *path = scope->label, *file = path_base(path);
    size_t length = container->is_compressed ? name_without_compression(file) : strlen(file);
    char name[NAME_LIMIT], answer[NAME_BYTES];
    snprintf(name, sizeof name, "%.*s", (int)length, file);
    if (role_of(name) != ROLE_INPUT)
        snprintf(name, sizeof name, "%.*s.in", (int)length, file);
    if (role_of(name) != ROLE_INPUT)
        stpcpy(name, "test.in");
    struct single *single = container_add_state(container, sizeof *single);
    if (!catalog_add(container, &(struct entry){.name = name}, error))
        return false;

    struct stat status;
    if (!scope->reads_answers || strcmp(scope->path, "-") == 0 ||
        !(find_declared(selection, path, single->answer_path) ||
          find_beside(path, (size_t)(file - path) + length, single->answer_path)) ||
        stat(single->answer_path, &status) != 0) {
        *single->answer_path = '\0';
        return true;
    }
    single->answer_state = file_state(&status);
    layout_written_answer(name, answer);
    struct entry entry = {.name = answer};
    if (scope->link_folders && leaves_its_folder(single->answer_path, scope->link_folders))
        entry.kind = MEMBER_OUTSIDE_LINK;
    return catalog_add(container, &entry, error);
}

static struct stream *open_member(struct container *container, const struct member *member,
                                  struct error *error)
{
    if (member->role == ROLE_INPUT)
        return container_take_stream(container, error);
    const char *path = ((const struct single *)container->state)->answer_path;
    struct stream *stream = stream_of_path(AT_FDCWD, path, container->scope->meter, error);
    struct file_or_text content;
    return path[name_without_compression(path)] ? decompress(stream, &content, error) : stream;
}

static bool is_unchanged(struct container *container, struct member_filter used,
                         struct error *error)
{
    (void)used;
    (void)error;
    const struct single *single = container->state;
    struct stat status;
    if (!*single->answer_path)
        return true;
    return stat(single->answer_path, &status) == 0 &&
           file_state_holds(&single->answer_state, &status);
}

static const char *shown_name(const struct container *container, const struct member *member)
{
    const struct single *single = container->state;
    return member->role == ROLE_INPUT ? container->scope->label : single->answer_path;
}

const struct container_type container_single = {.is_lone_file = true,
                                                .list = list,
                                                .open_member = open_member,
                                                .is_unchanged = is_unchanged,
                                                .shown_name = shown_name};
