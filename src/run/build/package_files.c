#include "run/build/package_files.h"

#include "base/path.h"
#include "pipeline/read/naming/layout.h"

#include <string.h>

static bool is_testlib(const struct member *member)
{
    return strcmp(path_base(member->name), TESTLIB_NAME) == 0;
}

/* Later versions are longer, and can do everything that the earlier ones could. */
const struct member *find_best_testlib(const struct dataset *dataset)
{
    const struct member *best = NULL;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset->by_name[i];
        if (member->kind == MEMBER_FILE && is_testlib(member) &&
            (!best || member->size > best->size))
            best = member;
    }
    return best;
}

void package_files_want(const struct package_files *self, const struct program_file *files)
{
    for (const struct program_file *file = files; file; file = file->next)
        fetch_want_for(self->fetcher, self->group, file->member);
}

/* Asks for the headers below `folder` that belong to no other package, and with `takes_sources` for
 * the C++ sources too.  Returns whether testlib.h is among them. */
static bool want_headers(const struct package_files *self, const char *folder, bool takes_sources)
{
    const struct dataset *dataset = self->fetcher->dataset;
    struct span span = dataset_below(dataset, folder);
    bool has_testlib = false;
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const struct package *owner = dataset_owner(dataset, member);
        bool may_be_included =
            is_header(member->name) || (takes_sources && path_has_suffix(member->name, ".cpp"));
        if (may_be_included && (!owner || owner == self->package)) {
            fetch_want_for(self->fetcher, self->group, member);
            has_testlib |= is_testlib(member);
        }
    }
    return has_testlib;
}

void package_files_want_programs(const struct package_files *self,
                                 const struct program *const *programs, size_t count)
{
    const struct package *package = self->package;
    if (package->language_rules)
        for (const struct language_rule *rule = package->language_rules->languages; rule;
             rule = rule->next)
            package_files_want(self, rule->files);

    const char *header_folder = NULL;
    bool has_program = false;
    for (size_t i = 0; i < count && !programs[i]->is_submission; i++) {
        package_files_want(self, programs[i]->files);
        if (programs[i]->headers)
            header_folder = programs[i]->headers;
        has_program = true;
    }
    if (!has_program)
        return;

    /* Programs that share a folder of headers also include each other's sources. */
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, package->path), *package->path ? "/" : "");
    bool has_testlib = package->format && want_headers(self, folder, header_folder != NULL);
    if (header_folder && want_headers(self, header_folder, false))
        has_testlib = true;
    if (!has_testlib)
        fetch_want_for(self->fetcher, self->group, self->testlib);
}
