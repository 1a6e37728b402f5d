/* The files that go to the target unchanged.  For a package that is in the target's format already,
 * that is all of them, since only a copy is sure to lose nothing. */
#include "base/array.h"
#include "base/path.h"
#include "convert/conversion.h"
#include "package/formats/packages.h"
#include "pipeline/read/container/catalog.h"

#include <fnmatch.h>

/* Kattis's format keeps these beside a test, under its name. */
static const char *const companion_suffixes[] = {".desc", ".hint", ".interaction", ".png",
                                                 ".jpg",  ".jpeg", ".svg"};

static bool lies_in_package(const struct package *package, const struct member *member)
{
    return !member || path_lies_in(member->name, package->path);
}

/* Whether all the files that the package uses are stored in its folder, and none is left out. */
static bool is_self_contained(const struct job *job, const struct package *package)
{
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        if (job_made_files(job, test) || !lies_in_package(package, test->input) ||
            !lies_in_package(package, test->answer))
            return false;
    }
    for (const struct program *program = package->programs; program; program = program->next)
        for (const struct program_file *file = program->files; file; file = file->next)
            if (!lies_in_package(package, file->member))
                return false;

    struct span span = package_members(job->dataset, package);
    for (size_t i = span.first; i < span.end; i++)
        if (job->dataset->by_name[i]->purpose == PURPOSE_LEFT_OUT)
            return false;
    return true;
}

bool carrying_copies_package(const struct conversion *self, const struct package *package)
{
    const struct job *job = self->job;
    const struct settings *settings = job->settings;
    const struct target *target = self->exporter.target;
    if (!target->marker || package->format != target->format)
        return false;
    if (convert_options_of(job)->title || settings->limits.seconds > 0 ||
        settings->limits.mib > 0 || settings->tolerance > 0 || settings->named[PROGRAM_SOLUTION])
        return false;
    /* A later version becomes the legacy one, and a built-in problem gets the programs that it
     * lacks. */
    if ((package->is_of_later_version && target->format == &format_kattis) ||
        (is_kattis_format(target->format) && oracle_of_package(&job->oracles, package)->problem))
        return false;

    char marker[NAME_BYTES + 32];
    snprintf(marker, sizeof marker, "%s%s%s", package->path, *package->path ? "/" : "",
             target->marker);
    return dataset_find(job->dataset, marker) && is_self_contained(job, package);
}

bool carrying_is_clutter(const char *name)
{
    static const char *const globs[] = {"*/__MACOSX/*",
                                        "*/.git",
                                        "*/.git/*",
                                        "*/__pycache__/*",
                                        "*/.DS_Store",
                                        "*/._*",
                                        "*/Thumbs.db",
                                        "*/desktop.ini",
                                        "*/.gitkeep",
                                        "*/.gitignore",
                                        "*/.gitattributes",
                                        "*/.luckypipe*",
                                        "*~"};
    char path[NAME_BYTES + 1];
    snprintf(path, sizeof path, "/%s", name);
    for (size_t i = 0; i < COUNT_OF(globs); i++)
        if (fnmatch(globs[i], path, 0) == 0)
            return true;
    return false;
}

static bool is_copied(const struct conversion *self, const struct package *package)
{
    return self->is_copied[package - dataset_package(self->job->dataset, 0)];
}

bool carrying_takes(const struct conversion *self, const struct package *package,
                    const struct member *member)
{
    const struct dataset *dataset = self->job->dataset;
    const struct target *target = self->exporter.target;
    /* What lies in an attached archive goes with that. */
    const struct member *outer = member->container->outer;
    if (dataset_owner(dataset, member) != package || member->purpose == PURPOSE_LEFT_OUT ||
        (outer && strlen(outer->name) > strlen(package->path)) || member->is_unsafe ||
        !dataset_content(dataset, member) || dataset_find(dataset, member->name) != member)
        return false;
    if (carrying_is_clutter(member->name) && dataset->parts[member->id] != PART_PROGRAM &&
        !dataset_uses(dataset, member))
        return false;
    if (is_copied(self, package))
        return true;
    return target->carries && !dataset_uses(dataset, member) &&
           target->carries(target, package->format, name_in_package(package, member));
}

/* Returns the file beside a test that has a suffix in place of .in, if the target takes it; or
 * NULL. */
static const struct member *find_companion(const struct conversion *self,
                                           const struct package *package, const struct test *test,
                                           const char *suffix)
{
    if (!is_kattis_format(package->format) || !is_kattis_format(self->exporter.target->format) ||
        is_copied(self, package) || !test->input)
        return NULL;
    char name[NAME_BYTES + 16];
    snprintf(name, sizeof name, "%.*s%s", (int)(strlen(test->input->name) - strlen(".in")),
             test->input->name, suffix);
    const struct member *member = dataset_find(self->job->dataset, name);
    return member && member->purpose != PURPOSE_LEFT_OUT &&
                   dataset_content(self->job->dataset, member)
               ? member
               : NULL;
}

void carrying_want(struct conversion *self, const struct package *package)
{
    struct job *job = self->job;
    struct span span = package_members(job->dataset, package);
    for (size_t i = span.first; i < span.end; i++)
        if (carrying_takes(self, package, job->dataset->by_name[i]))
            fetch_want(&job->fetcher, job->dataset->by_name[i]);
    for (size_t i = package->tests.first; i < package->tests.end; i++)
        for (size_t j = 0; j < COUNT_OF(companion_suffixes); j++)
            fetch_want(&job->fetcher, find_companion(self, package, dataset_test(job->dataset, i),
                                                     companion_suffixes[j]));
}

/* Sets `file` to a member's content, under a name. */
static bool carry(struct conversion *self, const struct member *member, const char *name,
                  struct draft_file *file)
{
    struct job *job = self->job;
    *file =
        (struct draft_file){name, catalog_attributes(dataset_content(job->dataset, member)).mode,
                            fetch_blob(&job->fetcher, member)};
    self->is_carried[member->id] = true;
    return fetch_count_copy(&job->fetcher, member, job->error);
}

static bool add_companions(struct conversion *self, struct draft *draft, size_t index)
{
    const struct test *test =
        dataset_test(self->job->dataset, scheme_case(&draft->scheme, index)->test);
    struct draft_test *own = draft_test(&draft->cases, index);
    struct draft_file files[COUNT_OF(companion_suffixes)];
    for (size_t i = 0; i < COUNT_OF(companion_suffixes); i++) {
        const struct member *member =
            find_companion(self, draft->package, test, companion_suffixes[i]);
        if (member && !carry(self, member, companion_suffixes[i], &files[own->companion_count++]))
            return false;
    }
    if (own->companion_count > 0)
        own->companions =
            arena_copy_bytes(&draft->texts, files, own->companion_count * sizeof *files);
    return true;
}

bool carrying_add(struct conversion *self, struct draft *draft)
{
    const struct dataset *dataset = self->job->dataset;
    struct span span = package_members(dataset, draft->package);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        struct draft_file file;
        if (!carrying_takes(self, draft->package, member))
            continue;
        if (!carry(self, member, name_in_package(draft->package, member), &file))
            return false;
        vector_add(&draft->files, &file, sizeof file);
    }

    bool ok = true;
    for (size_t i = 0; ok && i < draft->scheme.cases.count; i++)
        ok = add_companions(self, draft, i);
    return ok;
}
