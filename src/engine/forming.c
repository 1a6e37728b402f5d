#include "engine/forming.h"

#include "engine/unused_files.h"
#include "package/formats/folders.h"
#include "package/formats/manifests.h"
#include "package/formats/packages.h"
#include "package/model/aliases.h"
#include "package/model/loose.h"
#include "pipeline/read/stream/sniff.h"
#include "pipeline/threads/pipeline.h"

#include <string.h>

/* A file that is given as a bundle, or that is plainly something else, is not a malformed test. */
static bool check_lone_file(struct task *task)
{
    const struct container *root = task->source.root;
    const struct reading *reading = reading_of(&task->readings, catalog_member(&root->catalog, 0));
    const char *path = task->source.scope.path;
    size_t unpacked_length = root->is_compressed ? name_without_compression(path) : strlen(path);
    bool is_named_as_archive = name_without_archive(path) < unpacked_length;
    if (!reading->fault || reading->has_items || !(reading->placeholder || is_named_as_archive))
        return true;
    return error_set(&task->error, "%s", placeholder_text(reading->placeholder));
}

/* Configuration and manifests are kept as they pass, unless they are links to files of other names.
 */
static bool keep_linked_texts(struct task *task)
{
    const struct dataset *dataset = task->dataset;
    for (size_t i = 0; dataset->links && i < dataset->members.count; i++)
        if (task_base_uses(task, dataset_member(dataset, i)) & USE_KEEP)
            task_want(task, dataset_member(dataset, i), USE_KEEP | USE_CONTENT);
    return !dataset->links || pipeline_read_wanted(task);
}

/* A package whose solutions will be run is not assumed to be a built-in problem's, unless its
 * answers show that. */
static void note_programs(const struct settings *settings, struct package *package)
{
    for (const struct program *program = package->programs; program; program = program->next)
        package->is_self_checking |= program->is_accepted;
    for (size_t role = 0; role < PROGRAM_ROLES; role++)
        package->is_self_checking |= settings->named[role] != NULL;
    if (settings->named[PROGRAM_INTERACTOR] ||
        (settings->named[PROGRAM_CHECKER] && !package->own_checker))
        package->own_checker = settings->named[PROGRAM_INTERACTOR] ? "interactor" : "checker";
}

bool forming_found_tests(const struct job *job)
{
    const struct dataset *dataset = job->dataset;
    for (size_t i = 0; i < dataset->tests.count; i++)
        if (dataset_test(dataset, i)->input)
            return true;
    return dataset->defects.count > 0 || job->settings->manifest;
}

bool forming_run(struct job *job, bool copies_files)
{
    const struct settings *settings = job->settings;
    struct task *task = job->task;
    struct dataset *dataset = job->dataset;
    struct error *error = job->error;
    if (task->source.root->type->is_lone_file && !check_lone_file(task))
        return false;
    if (!dataset_begin(dataset, &task->source, error) || !aliases_add(dataset, error) ||
        !keep_linked_texts(task) || !packages_add(dataset, error) ||
        !loose_add_tests(dataset, error) || (settings->is_class && !folders_add(dataset, error)))
        return false;
    readings_reserve(&task->readings, task->source.scope.members);

    dataset_overrule(dataset, settings->compare, settings->tolerance);
    for (size_t i = 0; settings->run && i < dataset->packages.count; i++)
        note_programs(settings, dataset_package(dataset, i));
    if (settings->manifest && !manifests_hold(dataset, settings->manifest, error))
        return false;
    outside_links_report(dataset, copies_files);
    return !task->source.scope.checks_digests || !forming_found_tests(job) ||
           manifests_add(dataset, error);
}
