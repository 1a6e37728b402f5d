/* The part of builder.h that finds a package's members. */
#include "base/system.h"
#include "package/builder.h"

#include <stdlib.h>

static void full_folder(const struct builder *builder, const char *folder,
                        char full[2 * NAME_BYTES])
{
    bool is_from_root = *folder == *BUILDER_FROM_ROOT;
    stpcpy(stpcpy(full, is_from_root ? "" : builder->folder), folder + is_from_root);
}

bool builder_full_name(const struct builder *builder, const char *folder, const char *name,
                       char full[NAME_BYTES])
{
    char start[2 * NAME_BYTES];
    full_folder(builder, folder, start);
    if (name_join(start, name, full))
        return true;
    snprintf(full, NAME_LIMIT, "%s", name);
    return false;
}

const char *builder_relative_name(const struct builder *builder, const struct member *member)
{
    return member->name + strlen(builder->folder);
}

const struct member *builder_find_any(const struct builder *builder, const char *folder,
                                      const char *name, char full[NAME_BYTES])
{
    return builder_full_name(builder, folder, name, full) ? dataset_find(builder->dataset, full)
                                                          : NULL;
}

const struct member *builder_find(const struct builder *builder, const char *folder,
                                  const char *name)
{
    char full[NAME_BYTES];
    const struct member *member = builder_find_any(builder, folder, name, full);
    return member && member->purpose != PURPOSE_LEFT_OUT ? member : NULL;
}

const struct member *builder_find_answer(const struct builder *builder, const struct member *input,
                                         const char *const *suffixes)
{
    const struct member *answer = NULL;
    for (; *suffixes && !answer; suffixes++) {
        char name[NAME_BYTES];
        stpcpy(name, builder_relative_name(builder, input));
        stpcpy(strrchr(name, '.') + 1, *suffixes);
        answer = builder_find(builder, "", name);
    }
    return answer;
}

struct span builder_below(const struct builder *builder, const char *folder)
{
    char prefix[2 * NAME_BYTES];
    full_folder(builder, folder, prefix);
    return dataset_below(builder->dataset, prefix);
}

bool builder_has_folder(const struct builder *builder, const char *folder)
{
    struct span span = builder_below(builder, folder);
    return span.first < span.end;
}

static int by_position(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    return (a->position > b->position) - (a->position < b->position);
}

void builder_sort_by_position(struct vector *members)
{
    if (members->count > 0)
        qsort(members->items, members->count, sizeof(struct member *), by_position);
}

static int naturally(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    int order = system_compare_naturally(a->name, b->name);
    return order != 0 ? order : by_position(left, right);
}

struct vector builder_list(struct builder *builder, const char *folder, bool is_deep)
{
    struct dataset *dataset = builder->dataset;
    struct vector members = {0};
    struct span span = builder_below(builder, folder);
    size_t start = strlen(builder->folder) + strlen(folder);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const char *slash = is_deep ? NULL : strchr(member->name + start, '/');
        if (slash) {
            char subfolder[NAME_BYTES];
            *(char *)mempcpy(subfolder, member->name, (size_t)(slash + 1 - member->name)) = '\0';
            i = dataset_below(dataset, subfolder).end - 1;
        } else if (member->purpose == PURPOSE_LEFT_OUT) {
            builder->has_left_out_tests = true;
        } else if (member->purpose == PURPOSE_UNKNOWN) {
            dataset_add(dataset, &members, &member, sizeof(struct member *));
        }
    }
    if (members.count > 0)
        qsort(members.items, members.count, sizeof(struct member *), naturally);
    return members;
}
