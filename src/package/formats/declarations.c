#include "package/formats/declarations.h"

/* Tests that the user has left out are stored all the same. */
void declarations_warn_of_unstored(struct builder *builder, const struct declarations *declarations)
{
    static const char *const folders[] = {"data/sample/", "data/secret/", NULL};
    size_t declared = 0, missing = 0;
    for (size_t i = 0; i < declarations->tests.count; i++) {
        const struct declared_test *test = declared_test_at(declarations, i);
        if (!test->is_makeable || !starts_with_any(test->path, folders))
            continue;
        char name[NAME_BYTES], full[NAME_BYTES];
        snprintf(name, sizeof name, "%s.in", test->path);
        declared++;
        missing += !builder_find_any(builder, "", name, full);
    }
    char text[200];
    snprintf(text, sizeof text,
             "%zu tests that are not stored, of the %zu in generators.yaml; --run makes them",
             missing, declared);
    if (missing > 0)
        settings_lack_file(builder, dataset_keep(builder->dataset, text));
}

const struct declared_test *declarations_find(const struct declarations *declarations,
                                              const char *folder, const char *name)
{
    const json_t *index = json_object_get(json_object_get(declarations->folders, folder), name);
    return json_is_integer(index)
               ? declared_test_at(declarations, (size_t)json_integer_value(index))
               : NULL;
}

bool declarations_have_tests(const struct declarations *declarations, const char *folder)
{
    const char *name;
    json_t *index;
    json_object_foreach(json_object_get(declarations->folders, folder), name, index)
    {
        char path[NAME_BYTES];
        snprintf(path, sizeof path, "%s%s", folder, name);
        if (json_is_null(index) ? declarations_have_tests(declarations, path)
                                : declarations_find(declarations, folder, name)->is_makeable)
            return true;
    }
    return false;
}

void declarations_free(struct declarations *declarations)
{
    vector_free(&declarations->tests);
    json_decref(declarations->folders);
    json_decref(declarations->settings);
    json_decref(declarations->owned);
    arena_free(&declarations->paths);
}
