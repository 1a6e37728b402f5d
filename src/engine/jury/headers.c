/* Finds the headers that a program in C or C++ includes.  It is given only those, so programs that
 * are the same are seen to be so, and nothing else in the user's folders of headers is shown to it.
 */
#include "base/file.h"
#include "base/path.h"
#include "engine/jury/actor.h"
#include "pipeline/read/naming/layout.h"

#include <unistd.h>

enum { SEARCHED_BYTES = 4 << 20 };

static bool find_member(const struct actor *actor, const char *folder, const char *name,
                        struct blob *blob)
{
    const struct dataset *dataset = actor->docket->jury->job->dataset;
    char full[NAME_BYTES];
    const struct member *member =
        folder && name_join(folder, name, full) ? dataset_find(dataset, full) : NULL;
    const struct package *owner = member ? dataset_owner(dataset, member) : NULL;
    return member && (!owner || owner == actor->docket->package) &&
           docket_find(actor->docket, member, blob);
}

/* The folder in the source that stands for the program's own. */
static const char *find_base(const struct program *program, char base[NAME_BYTES])
{
    const struct program_file *first = program->files;
    if (!first || !first->member || !path_has_suffix(first->member->name, first->name))
        return NULL;
    snprintf(base, NAME_BYTES, "%.*s", (int)(strlen(first->member->name) - strlen(first->name)),
             first->member->name);
    return base;
}

static bool find_in_package(const struct actor *actor, struct blob *blob)
{
    const struct dataset *dataset = actor->docket->jury->job->dataset;
    const struct package *package = actor->docket->package;
    struct span span = package->format ? dataset_below(dataset, package->path) : (struct span){0};
    for (size_t i = span.first; i < span.end; i++)
        if (strcmp(path_base(dataset->by_name[i]->name), TESTLIB_NAME) == 0 &&
            find_member(actor, "", dataset->by_name[i]->name, blob))
            return true;
    return false;
}

static bool find_among_users(const struct actor *actor, const char *name, struct blob *blob,
                             struct error *error)
{
    const struct strings *folders = &actor->docket->jury->job->settings->include_folders;
    char beside[NAME_BYTES];
    /* A program that the user names may also have its headers beside it. */
    bool looks_beside = actor->program->is_users && !actor->is_submission &&
                        !actor->program->is_folder && strlen(actor->program->name) < NAME_LIMIT;
    for (size_t i = !looks_beside; i <= folders->count; i++) {
        char path[PATH_MAX + NAME_BYTES];
        struct stat status;
        snprintf(path, sizeof path, "%s%s%s",
                 i == 0 ? name_folder(actor->program->name, beside) : folders->items[i - 1],
                 i == 0 ? "" : "/", name);
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            return store_add(actor->docket->store, stream_of_path(AT_FDCWD, path, NULL, error),
                             blob, error) ||
                   error_locate(error, path);
    }
    return false;
}

/* Copies that were changed for Kattis exit with other statuses, and would mislead. */
static bool borrow(const struct actor *actor, struct blob *blob, struct error *error)
{
    const struct protocol *protocol = actor->program->protocol;
    struct buffer text = {0};
    bool ok = docket_find(actor->docket, actor->docket->supply->testlib, blob) &&
              blob->length <= SEARCHED_BYTES && blob_load(*blob, &text, error) &&
              (!protocol || (strstr(text.bytes, "OK_EXIT_CODE 42") != NULL) ==
                                (protocol->accepts == KATTIS_ACCEPTS));
    buffer_free(&text);
    return ok;
}

/* `includer` is the name of the source that has the line. */
static void supply_header(struct actor *actor, const char *includer, const char *name,
                          struct error *error)
{
    char folder[NAME_BYTES], beside[NAME_BYTES], top[NAME_BYTES], base[NAME_BYTES];
    bool has_beside = name_join(name_folder(includer, folder), name, beside),
         has_top = name_join("", name, top);
    if ((has_beside && sources_find(&actor->sources, beside)) ||
        (has_top && sources_find(&actor->sources, top)))
        return;
    struct blob blob;
    if (has_beside &&
        (is_header(name) || (actor->program->headers && path_has_suffix(name, ".cpp"))) &&
        find_member(actor, find_base(actor->program, base), beside, &blob)) {
        actor_add_source(actor, beside, blob, true, error);
        return;
    }
    bool is_testlib = strcmp(path_base(name), TESTLIB_NAME) == 0 && !actor->is_submission;
    if (has_top && is_header(name) &&
        (find_member(actor, actor->program->headers, top, &blob) ||
         (is_testlib && find_in_package(actor, &blob)) ||
         find_among_users(actor, top, &blob, error) || (is_testlib && borrow(actor, &blob, error))))
        actor_add_source(actor, top, blob, true, error);
    else
        actor->lacks_testlib |= is_testlib;
}

/* Returns the length of the name that a directive includes, and moves to it; or 0. */
static size_t take_include(const char **at)
{
    const char *word = *at + 1 + strspn(*at + 1, " \t");
    if (strncmp(word, "include", strlen("include")) != 0)
        return 0;
    word += strlen("include") + strspn(word + strlen("include"), " \t");
    if (*word != '"' && *word != '<')
        return 0;
    *at = word + 1;
    return strcspn(*at, "\">\n#");
}

bool actor_add_headers(struct actor *actor, struct error *error)
{
    for (size_t i = 0; i < actor->sources.files.count && !error_is_set(error); i++) {
        struct source_file file = *source_at(&actor->sources, i);
        struct buffer text = {0};
        bool is_code = is_header(file.name) || language_takes(actor->language, file.name);
        const char *at =
            is_code && file.blob.length <= SEARCHED_BYTES && blob_load(file.blob, &text, error)
                ? text.bytes
                : "";
        for (size_t length; (at = strchr(at, '#')) && !error_is_set(error);
             at += length > 0 ? length : *at == '#') {
            char name[NAME_MAX + 1];
            if ((length = take_include(&at)) == 0 || length > NAME_MAX)
                continue;
            snprintf(name, sizeof name, "%.*s", (int)length, at);
            supply_header(actor, file.name, name, error);
        }
        buffer_free(&text);
    }
    return !error_is_set(error);
}
