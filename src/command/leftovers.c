#include "command/leftovers.h"

#include "package/builder.h"

#include <stdlib.h>

bool is_leftover(const struct dataset *dataset, const struct member *member)
{
    const struct package *owner = dataset_owner(dataset, member);
    if (dataset->parts[member->id] != PART_NONE || (owner && owner->is_foreign))
        return false;
    return member->purpose != PURPOSE_IGNORED && member->purpose != PURPOSE_LEFT_OUT;
}

/* A link that leads nowhere may have been meant for a folder of tests. */
static void warn_of_link(struct dataset *dataset, const struct member *link)
{
    enum link_outcome outcome =
        link->kind == MEMBER_BROKEN_LINK ? LINK_DANGLES : dataset->links[link->id].outcome;
    const struct member *content = dataset_content(dataset, link);
    if (outcome != LINK_TO_MEMBER && outcome != LINK_TO_FOLDER)
        warnings_add(&dataset->warnings, "link", link->name, "not followed: %s",
                     link_outcome_text(outcome));
    else if (content && link->purpose == PURPOSE_ARCHIVE && !member_inner(content))
        warnings_add(&dataset->warnings, "archive", link->name,
                     "not opened: it is a link to a file that is not named as an archive");
}

static void warn_of_test(struct dataset *dataset, const struct member *member)
{
    const struct package *owner = dataset_owner(dataset, member);
    if (owner)
        warnings_add(
            &dataset->warnings, "not-in-package", member->name,
            "not checked: it reads as a test, but %s would not run it; to check it all the same, "
            "see --inputs",
            owner->format->title);
    else
        warnings_add(&dataset->warnings, "unpaired", member->name,
                     "not checked: it reads as a test, but is not named like one; see --inputs and "
                     "--answers");
}

static void warn_of_package(struct dataset *dataset, const struct package *package)
{
    const char *path = *package->path ? package->path : NULL;
    if (package->is_foreign)
        return;
    if (package->has_cases_without_files)
        warnings_add(&dataset->warnings, "no-file", path,
                     "not checked: it lists tests that are generated, or have no input file");
    if (package->own_checker && package->tests.first < package->tests.end &&
        dataset->source->scope.reads_answers)
        warnings_add(&dataset->warnings, "checker", path,
                     "the package's own %s was not run; its answers were compared by tokens",
                     package->own_checker);
}

void leftovers_warn(struct dataset *dataset, const struct readings *readings)
{
    /* Content that some test has under another name has been checked. */
    bool *is_checked = calloc((size_t)dataset->source->scope.members + 1, sizeof *is_checked);
    dataset->ran_out_of_memory |= !is_checked;
    for (size_t i = 0; is_checked && i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i),
                            *content = dataset_content(dataset, member);
        if (content && dataset->parts[member->id] == PART_INPUT)
            is_checked[content->id] = true;
    }
    for (size_t i = 0; is_checked && i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i),
                            *content = dataset_content(dataset, member);
        if (!is_leftover(dataset, member))
            continue;
        if (member_is_link(member) || member->kind == MEMBER_BROKEN_LINK)
            warn_of_link(dataset, member);
        if (member->kind == MEMBER_UNREADABLE)
            warnings_add(&dataset->warnings, "unreadable", member->name,
                         "not checked: permission denied");
        const struct reading *reading = content ? reading_of(readings, content) : NULL;
        if (reading && !is_checked[content->id] && !reading->fault && reading->has_items)
            warn_of_test(dataset, member);
    }
    free(is_checked);
    for (size_t i = 0; i < dataset->packages.count; i++)
        warn_of_package(dataset, dataset_package(dataset, i));
}
