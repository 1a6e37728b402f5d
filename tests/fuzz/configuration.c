/* One byte chooses a judge's file; the rest is its text, in a folder that has a few tests. */
#include "base/array.h"
#include "fuzz.h"
#include "package/formats/manifests.h"
#include "package/formats/packages.h"
#include "package/model/loose.h"
#include "pipeline/read/container/types.h"

static const char *const files[] = {"config.yaml", "config.yml",   "info",
                                    "init.yml",    "problem.yaml", "hash.json",
                                    "SHA256SUMS",  "problem.json", "domjudge-problem.ini",
                                    "problem.xml", "a.cdf"};
static const char *const tests[] = {
    "1.in",          "1.out",          "2-1.in",           "2-1.ans",
    "in/1.in",       "out/1.out",      "data/secret/1.in", "data/secret/1.ans",
    "testcase/1.in", "testcase/1.out", "tests/01",         "tests/01.a"};

static void check(const struct dataset *dataset)
{
    size_t next = 0;
    for (size_t i = 0; i < dataset->packages.count; i++) {
        if (dataset_package(dataset, i)->tests.first != next)
            fuzz_judge("a test is in no package, or in two");
        next = dataset_package(dataset, i)->tests.end;
    }
    for (uint32_t i = 0; i < dataset->groups.nodes.count; i++) {
        const struct node *node = groups_node(&dataset->groups, i);
        if (node->rules && node->item >= next)
            fuzz_judge("a leaf has no test");
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    if (size < 1)
        return 0;
    struct source source;
    struct error error = {0};
    source_init(&source, "-");
    source.scope.reads_answers = true;
    source.root = container_new(&container_tar, &source.scope);
    catalog_add(source.root, &(struct entry){.name = files[data[0] % COUNT_OF(files)]}, &error);
    for (size_t i = 0; i < COUNT_OF(tests); i++)
        catalog_add(source.root, &(struct entry){.name = tests[i]}, &error);
    const struct member *file = catalog_member(&source.root->catalog, 0);
    struct blob_writer text = {.store = &source.texts.store};
    texts_add(&text, file, (const char *)data + 1, size - 1, &error);
    texts_file(&source.texts, file, blob_finish(&text));

    struct dataset dataset = {0};
    if (!dataset_begin(&dataset, &source, &error) || !packages_add(&dataset, &error) ||
        !loose_add_tests(&dataset, &error) || !manifests_add(&dataset, &error))
        fuzz_judge(error.text);
    check(&dataset);
    dataset_free(&dataset);
    source_close(&source);
    return 0;
}
