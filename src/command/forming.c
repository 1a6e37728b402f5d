/* The part of job.h that takes a source from its readings to its dataset, and back for more. */
#include "command/job.h"

#include "base/cancel.h"
#include "command/leftovers.h"
#include "dataset/loose.h"
#include "naming/role_words.h"
#include "package/manifests.h"
#include "package/packages.h"
#include "terminal/console.h"

static bool is_kept(const struct task *task, const struct member *member)
{
    return member->purpose == PURPOSE_CONFIGURATION ||
           (member->purpose == PURPOSE_MANIFEST && task->source.scope.checks_digests);
}

unsigned job_base_uses(const struct task *task, const struct member *member)
{
    if (is_kept(task, member))
        return USE_KEEP | USE_CONTENT;
    if (member->role != ROLE_OTHER || member_has_bad_name(member))
        return 0;
    bool may_be_test = member->purpose == PURPOSE_UNKNOWN || member->purpose == PURPOSE_DOCUMENT;
    return may_be_test ? USE_PARSE : 0;
}

bool job_expects_role(const struct task *task, const struct member *member, enum role role)
{
    if (member->purpose != PURPOSE_UNKNOWN || member_has_bad_name(member))
        return false;
    if (member->role != ROLE_OTHER)
        return member->role == role;
    return !task->source.root->can_reread || (role_words_hint(member->name) & 1U << role);
}

void job_want(struct task *task, const struct dataset *dataset, const struct member *member,
              unsigned uses)
{
    const struct member *content = dataset_content(dataset, member);
    if (!content || member_has_bad_name(member))
        return;
    struct reading *reading = reading_of(&task->readings, content);
    bool is_settled =
        reading->fault && (uses & USE_PARSE) && !((uses ^ reading->uses) & USE_STRICT);
    if (!is_settled && (uses & ~reading->uses))
        reading->wanted |= (uint16_t)(uses | (reading->uses & ~(unsigned)USE_KEEP));
}

void job_want_anew(struct task *task, const struct dataset *dataset, const struct member *member,
                   unsigned uses, const struct problem *problem)
{
    const struct member *content = dataset_content(dataset, member);
    if (!content || member_has_bad_name(member) || !task->source.root->can_reread)
        return;
    struct reading *reading = reading_of(&task->readings, content);
    reading->wanted = (uint16_t)(uses | (problem ? USE_PROBLEM : 0));
    if (problem)
        reading->problem_number = (uint8_t)(problem_index(problem) + 1);
}

/* Such a file is kept as it passes, unless it is a link to one with another name. */
static bool keep_linked_texts(struct task *task, const struct dataset *dataset)
{
    if (!dataset->links)
        return true;
    for (size_t i = 0; i < dataset->members.count; i++)
        if (is_kept(task, dataset_member(dataset, i)))
            job_want(task, dataset, dataset_member(dataset, i), USE_KEEP | USE_CONTENT);
    return pipeline_read_wanted(task);
}

static void mention_skipped(const struct options *options, const struct dataset *dataset)
{
    for (size_t i = 0; options->verbose && i < dataset->members.count; i++)
        if (job_skips(dataset, dataset_member(dataset, i)))
            console_say("%s:%s: skipped", dataset->source->scope.label,
                        dataset_member(dataset, i)->name);
}

/* A file that is given as a bundle, or that is plainly something else, is not a malformed test. */
static bool check_lone_file(struct task *task)
{
    const struct container *root = task->source.root;
    const struct reading *reading = reading_of(&task->readings, catalog_member(&root->catalog, 0));
    const char *path = task->source.scope.path;
    size_t unpacked_length = root->is_compressed ? name_without_compression(path) : strlen(path);
    bool is_named_as_archive = name_without_archive(path) < unpacked_length;
    if (!reading->fault || reading->has_items || !(reading->disguise || is_named_as_archive))
        return true;
    return error_set(&task->error, "%s", disguise_text(reading->disguise));
}

static bool has_something_to_report(const struct dataset *dataset)
{
    for (size_t i = 0; i < dataset->tests.count; i++)
        if (dataset_test(dataset, i)->input)
            return true;
    return dataset->defects.count > 0;
}

bool job_form_dataset(struct task *task, struct dataset *dataset)
{
    struct error *error = &task->error;
    *dataset = (struct dataset){0};
    if (error_is_set(error) || !console_flush_output())
        return false;
    if (task->source.root->type->is_lone_file && !check_lone_file(task))
        return false;
    if (!dataset_begin(dataset, &task->source, error) || !keep_linked_texts(task, dataset) ||
        !packages_add(dataset, error) || !loose_add_tests(dataset, error))
        return false;
    mention_skipped(job_of(task)->options, dataset);
    if (has_something_to_report(dataset))
        return !task->source.scope.checks_digests || manifests_add(dataset, error);
    /* The warnings may say why. */
    leftovers_warn(dataset, &task->readings);
    job_warn(task, dataset);
    return error_set(error,
                     "no tests found: no file is named like an input, such as 1.in (-v lists "
                     "the skipped files)");
}

/* Without a dataset, only the inputs are known to count. */
static bool is_used(const void *context, const struct member *member)
{
    const struct dataset *dataset = context;
    if (member->purpose == PURPOSE_MANIFEST)
        return member->container->scope->checks_digests;
    return dataset->parts &&
           (dataset_uses(dataset, member) || dataset->parts[member->id] == PART_CONFIGURATION);
}

bool job_check_source(struct task *task, struct dataset *dataset)
{
    if (!cancel_check(&task->error))
        return false;
    if (!error_is_set(&task->error))
        leftovers_warn(dataset, &task->readings);
    if (dataset_is_whole(dataset, &task->error))
        source_check_unchanged(&task->source, (struct member_filter){is_used, dataset},
                               &task->error);
    return !error_is_set(&task->error);
}

const struct reading *job_reading(const struct task *task, const struct dataset *dataset,
                                  const struct member *member)
{
    const struct member *content = dataset_content(dataset, member);
    return content ? reading_of(&task->readings, content) : NULL;
}

bool job_find_fault(const struct task *task, const struct dataset *dataset,
                    const struct member *member, unsigned uses, struct fault *fault)
{
    if (fault_of_member(dataset, member, fault))
        return true;
    const struct reading *reading = job_reading(task, dataset, member);
    if ((uses & USE_PARSE) && reading->fault) {
        fault_set(fault, uses & USE_STRICT ? FAULT_INVALID : FAULT_MALFORMED, member, "%s",
                  reading->disguise ? disguise_text(reading->disguise) : reading->fault->message);
        fault->line = reading->fault->line;
        return true;
    }
    if (!(uses & ~reading->uses))
        return false;
    return fault_set(fault, FAULT_NO_CONTENT, member, "%s",
                     member_is_link(member)
                         ? LINK_FROM_PIPE
                         : "its part was not known as it passed, and a pipe cannot be read "
                           "twice; name the file instead");
}

bool job_skips(const struct dataset *dataset, const struct member *member)
{
    const struct container *inner = member_inner(member);
    if (inner && (inner->failure ? !inner->is_unsupported : catalog_count(&inner->catalog) > 0))
        return false;
    return !dataset_uses(dataset, member);
}
