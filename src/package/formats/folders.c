#include "package/formats/folders.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/array.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/system.h"
#include "base/words.h"

const struct package_format format_folder = {.name = "folder", .title = "folder"};

/* Whether a folder's name says only what kind of files it holds, as "tests" and "subtask2" do. */
static bool is_generic(const char *name, size_t length)
{
    char word[16];
    size_t end = 0;
    for (; end < length && end + 1 < sizeof word && isalpha((unsigned char)name[end]); end++)
        word[end] = (char)tolower((unsigned char)name[end]);
    word[end] = '\0';
    bool is_numbered = end < length && end + strspn(name + end, "0123456789_- ") >= length;
    return end == length
               ? words_contain(
                     "in input inputs out output outputs ans answers data testdata test tests "
                     "testcase testcases cases secret sample samples example examples ",
                     word)
               : is_numbered && words_contain("sub subtask group batch ", word);
}

/* Of a path's first `length` bytes, those that are left without generic folders at their end. */
static size_t trim(const char *path, size_t length)
{
    for (;;) {
        const char *slash = memrchr(path, '/', length), *last = slash ? slash + 1 : path;
        size_t own = length - (size_t)(last - path);
        char name[NAME_BYTES];
        snprintf(name, sizeof name, "%.*s", (int)own, last);
        if (length == 0 || !is_generic(name, name_without_archive(name)))
            return length;
        length = slash ? (size_t)(slash - path) : 0;
    }
}

const char *folder_name(const struct dataset *dataset, const struct package *package,
                        char name[NAME_BYTES])
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%.*s", (int)trim(package->path, strlen(package->path)),
             package->path);
    if (!*path && !realpath(dataset->source->scope.path, path))
        snprintf(path, sizeof path, "%s", dataset->source->scope.label);
    if (!package->path[0] && trim(path, strlen(path)) > 0 && dataset->source->is_directory)
        path[trim(path, strlen(path))] = '\0';
    snprintf(name, NAME_BYTES, "%.*s",
             (int)size_min(NAME_MAX - 8, name_without_archive(path_base(path))), path_base(path));
    return name;
}

struct placed {
    struct test test;
    const char *name;
    size_t length; /* of its problem's folder */
};

static int compare_folders(const struct placed *a, const struct placed *b)
{
    char first[NAME_BYTES], second[NAME_BYTES];
    snprintf(first, sizeof first, "%.*s", (int)a->length, a->name);
    snprintf(second, sizeof second, "%.*s", (int)b->length, b->name);
    return system_compare_naturally(first, second);
}

static int in_order(const void *left, const void *right)
{
    const struct placed *a = left, *b = right;
    int order = compare_folders(a, b);
    return order != 0 ? order : system_compare_naturally(a->name, b->name);
}

static void add_package(struct dataset *dataset, struct package package, const struct placed *tests,
                        size_t count)
{
    char path[NAME_BYTES];
    snprintf(path, sizeof path, "%.*s", (int)tests->length, tests->name);
    package.format = &format_folder;
    package.path = dataset_keep(dataset, path);
    package.tests = (struct span){package.tests.first, package.tests.first + count};
    package.nodes.first = dataset->groups.nodes.count;
    uint32_t root = dataset_add_node(dataset, NO_NODE, (struct node){0});
    for (size_t i = 0; i < count; i++) {
        uint32_t index = (uint32_t)(package.tests.first + i);
        struct test *test = memcpy(dataset_test(dataset, index), &tests[i].test, sizeof *test);
        if (!test->input)
            continue;
        dataset->first_tests[test->input->id] = index + 1;
        test->leaf =
            dataset_add_node(dataset, root, (struct node){.rules = package.rules, .item = index});
    }
    package.nodes.end = dataset->groups.nodes.count;
    dataset_add(dataset, &dataset->packages, &package, sizeof package);
}

bool folders_add(struct dataset *dataset, struct error *error)
{
    struct package loose = *dataset_package(dataset, dataset->packages.count - 1);
    size_t count = loose.tests.end - loose.tests.first;
    struct placed *all = xcalloc(count + 1, sizeof *all);
    for (size_t i = 0; i < count; i++) {
        const struct test *test = dataset_test(dataset, loose.tests.first + i);
        const char *name = test_member(test)->name, *file = path_base(name);
        all[i] =
            (struct placed){*test, name, trim(name, file > name ? (size_t)(file - name) - 1 : 0)};
    }
    qsort(all, count, sizeof *all, in_order);
    dataset->packages.count--;
    for (size_t first = 0, end = 0; first < count; first = end) {
        while (end < count && compare_folders(&all[first], &all[end]) == 0)
            end++;
        add_package(dataset, loose, all + first, end - first);
        loose.tests.first += end - first;
    }
    dataset_add(dataset, &dataset->packages, &loose, sizeof loose);
    free(all);
    return dataset_is_whole(dataset, error);
}
