/* library-checker-problems: info.toml and hash.json, beside in/ and out/. */
#include "package/formats/library_checker.h"
#include "base/path.h"
#include "package/formats/packages.h"

static void add_test(struct builder *builder, const char *file, const json_t *hashes)
{
    char input[NAME_BYTES], answer[NAME_BYTES], full[NAME_BYTES];
    int stem = (int)strlen(file) - 3;
    snprintf(input, sizeof input, "in/%.*s.in", stem, file);
    snprintf(answer, sizeof answer, "out/%.*s.out", stem, file);
    bool is_listed = json_object_get(hashes, path_base(answer)) != NULL;
    bool is_there = builder_find_any(builder, "", answer, full) != NULL;
    const struct member *found = builder_find(builder, "", input);
    const struct place *place = &builder->top;
    if (found && !is_listed && !is_there)
        builder_add_test(builder, found, NULL, place);
    else
        builder_add_listed(builder, (const char *const[]){"", NULL}, input,
                           is_listed || is_there ? answer : NULL, place, NULL);
}

/* If so, that test reports an absent answer. */
static bool has_input(const struct builder *builder, const char *answer, const json_t *hashes,
                      const json_t *generated)
{
    char input[NAME_BYTES];
    if (!path_has_suffix(answer, ".out"))
        return false;
    snprintf(input, sizeof input, "%.*s.in", (int)strlen(answer) - 4, answer);
    return builder_find(builder, "in/", input) || json_object_get(hashes, input) ||
           json_object_get(generated, input);
}

static void read_hashes(struct builder *builder, json_t *hashes, const json_t *generated)
{
    const char *file;
    json_t *hash;
    json_object_foreach(hashes, file, hash)
    {
        bool is_input = path_has_suffix(file, ".in");
        const struct member *member = builder_find(builder, is_input ? "in/" : "out/", file);
        if (member)
            builder_add_checksum(builder, (struct checksum){.member = member},
                                 json_string_value(hash));
        else if (json_object_get(generated, file))
            continue;
        else if (is_input)
            add_test(builder, file, hashes);
        else if (!has_input(builder, file, hashes, generated))
            builder_require(builder, "out/", file, NULL);
    }
}

static bool read(struct builder *builder, const char *file)
{
    if (strcmp(file, "hash.json") != 0 && strcmp(file, "info.toml") != 0)
        return false;
    const struct member *list = builder_find(builder, "", "hash.json");
    bool has_tests = builder_has_folder(builder, "in/"),
         has_sources = list || builder_has_folder(builder, "gen/");
    if (!has_tests && !(has_sources && builder_find(builder, "", "info.toml")))
        return false;

    json_t *info = builder_read_toml(builder, builder_find(builder, "", "info.toml"));
    builder->package.title = dataset_keep(builder->dataset, configuration_text(info, "title"));
    builder->top.rules.limits.seconds = configuration_number(info, "timelimit");
    json_t *hashes = builder_read_json(builder, list);
    builder->list = list ? list : builder->list;
    json_t *generated = library_checker_add_programs(builder, info, hashes);
    struct vector inputs = builder_list(builder, "in/", false),
                  answers = builder_list(builder, "out/", false);
    for (size_t i = 0; i < inputs.count; i++)
        if (path_has_suffix(member_at(&inputs, i)->name, ".in"))
            add_test(builder, path_base(member_at(&inputs, i)->name), hashes);
    if (has_tests || answers.count > 0 || json_object_size(generated) > 0 ||
        !selection_takes(builder->dataset->source->scope.selection, builder->list->name))
        read_hashes(builder, hashes, generated);
    else
        dataset_add_defect(
            builder->dataset, builder_defect(builder, FAULT_NO_INPUT, builder->list->name, 0),
            "no test is stored: library-checker's generate.py makes them, and so does --run");
    builder_add_orphans(builder, &answers);
    vector_free(&inputs);
    vector_free(&answers);
    json_decref(hashes);
    json_decref(info);
    json_decref(generated);
    return true;
}

/* The .in files under gen/ are sources of tests. */
static bool sets_aside(const char *name)
{
    return strncmp(name, "gen/", 4) == 0;
}

static void restate(json_t *hashes, struct restater restater)
{
    const char *file;
    json_t *hash;
    json_object_foreach(hashes, file, hash)
    {
        const struct file_facts *facts = restater.facts_of(
            restater.context, path_has_suffix(file, ".in") ? "in/" : "out/", file);
        if (facts)
            configuration_set_hex(hashes, file, facts->sha256.bytes, sizeof facts->sha256.bytes);
    }
}

static const struct digest_list hash_file = {"hash.json", 2, restate};

/* Each problem has a checker; those of the built-in problems would compare tokens. */
const struct package_format format_library_checker = {
    .rules.comparison = {.name = "testlib", .tolerated = ANY_BLANKS},
    .name = "library-checker",
    .title = "library-checker",
    .read = read,
    .sets_aside = sets_aside,
    .digests = &hash_file};
