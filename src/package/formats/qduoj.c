/* QDUOJ: the judge server's folder with `info`, or an export with problem.json beside testcase/. */
#include "package/formats/packages.h"

#include "package/formats/programs.h"

/* Of a case's two files. */
static const char *const keys[2][2] = {{"input_name", "input_size"},
                                       {"output_name", "output_size"}};

static void add_checksums(struct builder *builder, const char *folder, const json_t *item,
                          bool is_listed)
{
    for (size_t i = 0; i < 2; i++) {
        const char *name = configuration_text(item, keys[i][0]);
        const struct member *member = NULL;
        if (name)
            member = is_listed ? builder_find(builder, folder, name)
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

/* An export of a problem with a checker has no answers, and "-" as their name. */
static void add_item(struct builder *builder, const char *folder, const json_t *item,
                     bool is_scored)
{
    const char *input = configuration_text(item, "input_name"),
               *answer = configuration_text(item, "output_name");
    struct place place = builder->top;
    place.points = is_scored ? settings_amount(builder, item, "score", 0) : 0;
    settings_account(
        builder, item,
        &(struct keys){"input_name output_name score stripped_output_md5 input_size output_size ",
                       "output_md5 ", ""});
    if (answer && builder->package.own_checker && strcmp(answer, "-") == 0)
        answer = NULL;
    if (input)
        builder_add_listed(builder, (const char *const[]){folder, NULL}, input, answer, &place,
                           NULL);
    else
        builder_add_fault(builder, NULL, "a test has no input_name");
}

/* The importer takes 1.in, 2.in and so on, and stops silently at the first that is absent. */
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
                &builder->top);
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
            add_item(builder, folder, item, true);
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

static void read_templates(struct builder *builder, json_t *templates)
{
    const char *name;
    json_t *parts;
    json_object_foreach(templates, name, parts)
    {
        const char *before = configuration_text(parts, "prepend"),
                   *after = configuration_text(parts, "append");
        struct language_rule *rule = before || after ? settings_rule(builder, name) : NULL;
        if (!rule)
            continue;
        settings_language_rules(builder, "template", templates);
        rule->prepended = dataset_keep(builder->dataset, before);
        rule->appended = dataset_keep(builder->dataset, after);
    }
}

const struct protocol protocol_qduoj = {"{input_file} {output_file}", READS_INPUT, .rejects = "1 "};

static struct program *add_code(struct builder *builder, const json_t *code, struct program program)
{
    const char *language = configuration_text(code, "language");
    return programs_add_text(builder, configuration_text(code, "code"), language ? language : "C++",
                             program);
}

/* `spj` is NULL in the judge server's folder, which does not keep its code. */
static void add_checker(struct builder *builder, const json_t *spj)
{
    builder->package.own_checker = "checker";
    builder->top.rules.checker = add_code(
        builder, spj, (struct program){.role = PROGRAM_CHECKER, .protocol = &protocol_qduoj});
}

static void read_settings(struct builder *builder, const json_t *problem)
{
    static const struct keys known = {
        "title time_limit memory_limit spj test_case_score samples template rule_type io_mode "
        "display_id description input_description output_description hint answers ",
        "tags source difficulty ", ""};
    settings_account(builder, problem, &known);
    struct limits limits = {settings_amount(builder, problem, "time_limit", 0) / 1000,
                            settings_amount(builder, problem, "memory_limit", 0)};
    if (limits.seconds > QDUOJ_MOST_SECONDS || limits.mib > QDUOJ_MOST_MIB)
        builder_add_fault(builder, NULL, "QDUOJ imports no limit above %d s or %d MiB",
                          QDUOJ_MOST_SECONDS, QDUOJ_MOST_MIB);
    builder->top.rules.limits = limits;
    read_templates(builder, json_object_get(problem, "template"));
    const json_t *io = configuration_get(problem, "io_mode");
    const char *mode = configuration_text(io, "io_mode");
    if (mode && strcmp(mode, "File IO") == 0)
        settings_use_files(
            builder, configuration_text(io, "input") ? configuration_text(io, "input") : "",
            configuration_text(io, "output") ? configuration_text(io, "output") : "");
}

static void read_export(struct builder *builder)
{
    struct package *package = &builder->package;
    json_t *problem = builder_read_json(builder, builder->list);
    package->title = dataset_keep(builder->dataset, configuration_text(problem, "title"));
    builder->package.id = dataset_keep(builder->dataset, configuration_text(problem, "display_id"));
    read_settings(builder, problem);
    bool is_scored = settings_choice(builder, problem, "rule_type", "ACM OI ", 1) == 1;
    if (json_is_object(configuration_get(problem, "spj")))
        add_checker(builder, configuration_get(problem, "spj"));
    const json_t *solutions = configuration_get(problem, "answers");
    package->has_solution = json_array_size(solutions) > 0;
    for (size_t i = 0; i < json_array_size(solutions); i++)
        program_mark_accepted(builder, add_code(builder, json_array_get(solutions, i),
                                                (struct program){.role = PROGRAM_SOLUTION}));
    const json_t *scores = builder_get_list(builder, problem, "test_case_score");
    for (size_t i = 0; i < json_array_size(scores); i++)
        add_item(builder, "testcase/", json_array_get(scores, i), is_scored);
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

    builder->package.marks_samples = true;
    if (strcmp(file, "problem.json") == 0 && builder_has_folder(builder, "testcase/")) {
        read_export(builder);
        return true;
    }
    if (strcmp(file, "info") != 0 || !resembles_info(builder))
        return false;
    json_t *info = builder_read_json(builder, builder->list),
           *cases = json_object_get(info, "test_cases");
    builder->claims = is_own_file;
    builder->top.rules.input_ends = 0; /* it is past the importer */
    settings_account(builder, info, &(struct keys){"test_cases spj ", "test_case_number ", ""});
    if (configuration_flag(info, "spj"))
        add_checker(builder, NULL);
    programs_add_usual_solutions(builder, "");
    if (info && !json_is_object(cases))
        builder_add_fault(builder, NULL, "it has no test_cases");
    if (json_is_object(cases))
        read_cases(builder, "", cases, true);
    else
        add_numbered(builder, "");
    json_decref(info);
    return true;
}

static void restate_case(json_t *item, struct restater restater)
{
    for (size_t i = 0; i < 2; i++) {
        const char *name = configuration_text(item, keys[i][0]);
        const struct file_facts *facts =
            name ? restater.facts_of(restater.context, "", name) : NULL;
        if (!facts)
            continue;
        if (json_object_get(item, keys[i][1]))
            json_object_set_new(item, keys[i][1], json_integer((json_int_t)facts->stripped.size));
        if (i == 1)
            configuration_set_hex(item, "stripped_output_md5", facts->stripped.md5,
                                  sizeof facts->stripped.md5);
    }
}

static void restate(json_t *info, struct restater restater)
{
    const char *key;
    json_t *item;
    json_object_foreach(json_object_get(info, "test_cases"), key, item)
        restate_case(item, restater);
}

static const struct digest_list info_file = {"info", 4, restate};

/* It compares a digest of the whole output, without its final blanks.  Only in an answer has CRLF
 * become LF by then. */
const struct package_format format_qduoj = {
    .name = "qduoj",
    .title = "QDUOJ",
    .read = read,
    .rules = {.comparison = {.name = "QDUOJ",
                             .tolerated =
                                 ODD_CRLF | ODD_NO_FINAL_LF | ODD_END | ODD_BLANK_TAIL | ODD_FEED,
                             .only_in_answer = ODD_CRLF,
                             .lines_matter = true},
              .input_ends = ODD_CRLF,
              .mixes_errors = true},
    .digests = &info_file};
