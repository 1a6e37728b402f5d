#include "dataset/dataset.h"

#include <assert.h>
#include <stdlib.h>

static bool take_container(struct dataset *dataset, const struct container *container,
                           struct error *error)
{
    const struct catalog *catalog = &container->catalog;
    if (container->doubt)
        warnings_add(&dataset->warnings, "zeros", NULL, "%s", container->doubt);
    if (catalog->has_links && !dataset->links)
        dataset->links = calloc(dataset->source->scope.members, sizeof *dataset->links);
    if (catalog->has_links && !dataset->links)
        return error_memory(error);
    if (catalog->has_links && !links_follow(container, dataset->links, error))
        return false;
    for (size_t i = 0; i < catalog_count(catalog); i++) {
        const struct member *member = catalog_member(catalog, i);
        if (!vector_add(&dataset->members, &member, sizeof(struct member *)))
            return error_memory(error);
    }
    return true;
}

bool dataset_begin(struct dataset *dataset, const struct source *source, struct error *error)
{
    dataset->source = source;
    dataset->parts = calloc((size_t)source->scope.members + 1, 1);
    if (!dataset->parts)
        return error_memory(error);
    return take_container(dataset, source->root, error);
}

bool dataset_add_package(struct dataset *dataset, struct package package)
{
    package.first_test = dataset->tests.count;
    package.first_group = dataset->groups.count;
    package.test_count = package.group_count = 0;
    return vector_add(&dataset->packages, &package, sizeof package);
}

bool dataset_add_test(struct dataset *dataset, struct test test)
{
    assert(dataset->packages.count > 0 && test_member(&test));
    if (!vector_add(&dataset->tests, &test, sizeof test))
        return false;
    dataset_package(dataset, dataset->packages.count - 1)->test_count++;
    if (test.answer)
        dataset->parts[test.answer->id] = PART_ANSWER;
    if (test.input)
        dataset->parts[test.input->id] = PART_INPUT;
    return true;
}

const struct member *dataset_content(const struct dataset *dataset, const struct member *member)
{
    if (member_is_link(member))
        member = dataset->links[member->id].member;
    return member && member->kind == MEMBER_FILE ? member : NULL;
}

bool dataset_uses(const struct dataset *dataset, const struct member *member)
{
    enum part part = dataset->parts[member->id];
    return part == PART_INPUT || (part == PART_ANSWER && dataset->source->scope.reads_answers);
}

void dataset_free(struct dataset *dataset)
{
    vector_free(&dataset->members);
    free(dataset->parts);
    free(dataset->links);
    vector_free(&dataset->packages);
    vector_free(&dataset->groups);
    vector_free(&dataset->tests);
    warnings_free(&dataset->warnings);
}
