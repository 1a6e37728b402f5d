/* QDUOJ: the judge server's folder with `info`, or an export with problem.json beside testcase/. */
#include "package/packages.h"

/* It compares a digest of the whole output, taken after CRLF becomes LF and final blanks go. */
static const struct comparison comparison = {.name = "QDUOJ",
                                             .tolerated = ODD_CRLF | ODD_NO_FINAL_LF | ODD_END |
                                                          ODD_BLANK_TAIL | ODD_FEED,
                                             .minds_lines = true};

/* Of a case's two files. */
static const char *const keys[2][2] = {{"input_name", "input_size"},
                                       {"output_name", "output_size"}};

static void add_checksums(struct builder *builder, const char *folder, const json_t *item,
                          bool is_listed)
{
    for (size_t i = 0; i < 2; i++) {
        const char *name = configuration_text(item, keys[i][0]);
        const struct member *member = !name       ? NULL
                                      : is_listed ? builder_find(builder, folder, name)
                                                  : builder_require(builder, folder, name, NULL);
        const json_t *size = configuration_get(item, keys[i][1]);
        if (member && json_is_integer(size))
            builder_add_checksum(builder,
                                 (struct checksum){.member = member,
                                                   .kind = CHECKSUM_SIZE,
                                                   .size = (uint64_t)json_integer_value(size)},
                                 NULL);
        if (member && i == 1)
            builder_add_checksum(builder,
                                 (struct checksum){.member = member, .kind = CHECKSUM_STRIPPED_MD5},
                                 configuration_text(item, "stripped_output_md5"));
    }
}

static void add_item(struct builder *builder, const char *folder, const json_t *item)
{
    const char *input = configuration_text(item, "input_name");
    if (input)
        builder_add_listed(
            builder, (const char *const[]){folder, NULL}, input,
            configuration_text(item, "output_name"),
            (struct listing){.group = NO_GROUP, .points = configuration_number(item, "score")},
            NULL);
    else
        builder_complain(builder, NULL, "a test has no input_name");
}

/* The importer takes 1.in, 2.in and so on, and stops without a word at the first that is absent. */
static void add_numbered(struct builder *builder, const char *folder)
{
    for (size_t number = 1;; number++) {
        char name[32], full[NAME_BYTES];
        snprintf(name, sizeof name, "%zu.in", number);
        if (!builder_find_any(builder, folder, name, full))
            break;
        const struct member *input = builder_find(builder, folder, name);
        if (input)
            builder_add_test(
                builder, input,
                builder_find_answer(builder, input, (const char *const[]){"out", NULL}),
                (struct listing){.group = NO_GROUP});
    }
    struct vector files = builder_list(builder, folder, false);
    builder_add_orphans(builder, &files);
    vector_free(&files);
}

static void read_cases(struct builder *builder, const char *folder, json_t *cases, bool adds_tests)
{
    const char *key;
    json_t *item;
    json_object_foreach(cases, key, item)
    {
        if (adds_tests)
            add_item(builder, folder, item);
        add_checksums(builder, folder, item, adds_tests);
    }
}

static void add_samples(struct builder *builder, const json_t *samples)
{
    struct dataset *dataset = builder->dataset;
    builder->package.samples.first = dataset->samples.count;
    for (size_t i = 0; i < json_array_size(samples); i++) {
        const char *input = configuration_text(json_array_get(samples, i), "input"),
                   *answer = configuration_text(json_array_get(samples, i), "output");
        struct sample sample = {builder->list, dataset_keep(dataset, input ? input : ""),
                                dataset_keep(dataset, answer ? answer : "")};
        if (input || answer)
            dataset_add(dataset, &dataset->samples, &sample, sizeof sample);
    }
    builder->package.samples.end = dataset->samples.count;
}

static void read_export(struct builder *builder)
{
    struct package *package = &builder->package;
    json_t *problem = builder_read_json(builder, builder->list);
    package->title = dataset_keep(builder->dataset, configuration_text(problem, "title"));
    package->limits = (struct limits){configuration_number(problem, "time_limit") / 1000,
                                      configuration_number(problem, "memory_limit")};
    package->own_checker = json_is_object(configuration_get(problem, "spj")) ? "checker" : NULL;
    package->has_solution = json_array_size(configuration_get(problem, "answers")) > 0;
    const json_t *scores = builder_get_list(builder, problem, "test_case_score");
    for (size_t i = 0; i < json_array_size(scores); i++)
        add_item(builder, "testcase/", json_array_get(scores, i));
    if (json_array_size(scores) == 0)
        add_numbered(builder, "testcase/");
    add_samples(builder, builder_get_list(builder, problem, "samples"));
    json_decref(problem);

    const struct member *file = builder_find(builder, "testcase/", "info");
    json_t *info = builder_read_json(builder, file);
    builder->list = file;
    read_cases(builder, "testcase/", json_object_get(info, "test_cases"), false);
    json_decref(info);
}

/* Any notes may be called "info". */
static bool resembles_info(struct builder *builder)
{
    struct buffer text;
    bool has_text = builder_read_text(builder, builder->list, &text) && text.length > 0;
    bool resembles = has_text && (memmem(text.bytes, text.length, "\"test_cases\"", 12) ||
                                  memmem(text.bytes, text.length, "\"spj\"", 5) ||
                                  (*text.bytes == '{' && builder_find(builder, "", "1.in")));
    buffer_free(&text);
    return resembles;
}

static bool read(struct builder *builder, const char *file)
{
    builder->package.comparison = &comparison;
    if (strcmp(file, "problem.json") == 0 && builder_has_folder(builder, "testcase/")) {
        read_export(builder);
        return true;
    }
    if (strcmp(file, "info") != 0 || !resembles_info(builder))
        return false;
    json_t *info = builder_read_json(builder, builder->list),
           *cases = json_object_get(info, "test_cases");
    builder->claims = is_own_file;
    builder->package.own_checker = configuration_flag(info, "spj") ? "checker" : NULL;
    if (info && !json_is_object(cases))
        builder_complain(builder, NULL, "it has no test_cases");
    if (json_is_object(cases))
        read_cases(builder, "", cases, true);
    else
        add_numbered(builder, "");
    json_decref(info);
    return true;
}

static bool restate_case(json_t *item, struct restater restater)
{
    for (size_t i = 0; i < 2; i++) {
        const char *name = configuration_text(item, keys[i][0]);
        const struct file_facts *facts =
            name ? restater.facts_of(restater.context, "", name) : NULL;
        if (!facts)
            continue;
        if (json_object_get(item, keys[i][1]) &&
            json_object_set_new(item, keys[i][1], json_integer((json_int_t)facts->stripped.size)) !=
                0)
            return false;
        if (i == 1 && !configuration_set_hex(item, "stripped_output_md5", facts->stripped.md5,
                                             sizeof facts->stripped.md5))
            return false;
    }
    return true;
}

static bool restate(json_t *info, struct restater restater)
{
    const char *key;
    json_t *item;
    json_object_foreach(json_object_get(info, "test_cases"), key, item)
    {
        if (!restate_case(item, restater))
            return false;
    }
    return true;
}

static const struct digest_list info_file = {"info", 4, restate};

const struct package_format format_qduoj = {.name = "qduoj",
                                            .title = "QDUOJ",
                                            .read = read,
                                            .comparison = &comparison,
                                            .marks_samples = true,
                                            .digests = &info_file};
