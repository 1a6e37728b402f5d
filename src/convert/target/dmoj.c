/* DMOJ: init.yml, with the tests beside it.  A subtask is a batch; a sample is worth 0. */
#include "base/array.h"
#include "convert/target/adapter.h"
#include "convert/target/exporter.h"
#include "package/formats/packages.h"

#include <math.h>
#include <string.h>

/* Its tolerances are powers of ten. */
static struct comparison compare_as(const struct draft *draft, const struct comparison *wanted)
{
    (void)draft;
    struct comparison shape = *wanted;
    shape.absolute = wanted->absolute > 0 ? 1e-6 : 0;
    shape.relative = wanted->relative > 0 ? 1e-6 : 0;
    struct comparison nearest = *comparison_nearest(dmoj_comparisons, &shape);
    double error =
        pow(10, ceil(log10(fmax(1e-300, fmax(wanted->absolute, wanted->relative))) - 1e-3));
    nearest.absolute = nearest.absolute > 0 ? error : 0;
    nearest.relative = nearest.relative > 0 ? error : 0;
    return wanted->checker && nearest.checker && strcmp(wanted->checker, nearest.checker) == 0
               ? *wanted
               : nearest;
}

/* Those that differ from the defaults. */
static void set_rules(struct exporter *exporter, json_t *mapping, const struct rules *rules)
{
    const struct comparison *comparison = &rules->comparison;
    if (comparison->has_tolerance) {
        const char *name = "floats";
        if (comparison->relative == 0)
            name = "floatsabs";
        else if (comparison->absolute == 0)
            name = "floatsrel";
        export_set(exporter, mapping, "checker",
                   json_pack("{sss{si}}", "name", name, "args", "precision",
                             (int)-lround(log10(
                                 fmax(1e-300, fmax(comparison->absolute, comparison->relative))))));
    } else if (comparison->checker) {
        export_set(exporter, mapping, "checker", json_string(comparison->checker));
    }
    if (rules->input_ends == 0)
        export_set(exporter, mapping, "binary_data", json_true());
    if (rules->output_mib > 0)
        export_set(exporter, mapping, "output_limit_length",
                   export_number(round(rules->output_mib * (1 << 20))));
    if (rules->idle_factor > 0)
        export_set(exporter, mapping, "wall_time_factor", export_number(rules->idle_factor));
}

static bool is_batch(const struct node *group)
{
    return group->scoring == SCORING_ALL && (!group->is_sample || group->is_needed);
}

/* Only a batch can depend on others, and only on earlier batches.  Its item is its number by then.
 */
static void set_needs(struct exporter *exporter, const struct groups *groups,
                      const struct node *group, json_t *batch)
{
    for (size_t i = 0; i < group->need_count; i++) {
        const struct node *needed = node_need(groups, group, i);
        if (!batch || needed->item == 0 || needed == group) {
            export_warn_of_scores(exporter, "no-dependency",
                                  "dropped: that subtask %s depends on %s, which DMOJ cannot hold",
                                  group->name ? group->name : "secret",
                                  needed->name ? needed->name : "other tests");
            continue;
        }
        if (!json_object_get(batch, "dependencies"))
            export_set(exporter, batch, "dependencies", json_array());
        export_append(exporter, json_object_get(batch, "dependencies"), json_integer(needed->item));
    }
}

/* Returns a copy of the setting "checker" that also tells the checker what a test is worth. */
static json_t *checker_with_worth(struct exporter *exporter, const json_t *checker, double worth)
{
    json_t *copy = json_deep_copy(checker);
    export_set(exporter, json_object_get(copy, "args"), "args_format_string",
               json_sprintf(TESTLIB_ARGUMENTS " %.15g", worth));
    return copy;
}

/* `config` is init.yml so far, with the list "test_cases". */
static void add_group(struct exporter *exporter, const struct groups *groups, struct node *group,
                      json_t *config, bool are_alike)
{
    json_t *cases = json_object_get(config, "test_cases"), *batch = NULL;
    if (is_batch(group)) {
        export_append(exporter, cases,
                      json_pack("{sos[]}", "points", export_number(group->points), "batched"));
        batch = json_array_get(cases, json_array_size(cases) - 1);
    } else if (group->name && !group->is_sample) {
        export_note(exporter, NULL,
                    "changed: subtask %s is summed, so its tests stand alone with their points",
                    group->name);
    }
    set_needs(exporter, groups, group, batch);
    FOR_CHILDREN (leaf, groups, group) {
        struct test_names names = export_leaf_names(exporter, leaf);
        json_t *item = json_pack("{ssss}", "in", names.input, "out", names.answer);
        if (!batch)
            export_set(exporter, item, "points", export_number(leaf->points));
        if (!are_alike)
            set_rules(exporter, item, &draft_case(exporter->draft, leaf)->rules);
        double points = batch ? group->points : leaf->points;
        if (exporter->draft->checker.is_told_worth)
            export_set(
                exporter, item, "checker",
                checker_with_worth(exporter, json_object_get(config, "checker"),
                                   draft_source_points(draft_case(exporter->draft, leaf), points)));
        export_append(exporter, batch ? json_object_get(batch, "batched") : cases, item);
        leaf->halts = points == 0;
    }
}

/* DMOJ stops at a failed case that is worth nothing.  Unless the source does too, those go last. */
static bool is_late(const struct groups *groups, const struct node *node)
{
    const struct node *first = node_first(groups, node);
    return groups_full_score(groups, node) == 0 && !node->is_needed && !node->halts &&
           !(first && first->halts);
}

static json_t *language_of(const struct draft_program *resolved)
{
    static const char *const names[][2] = {{"cpp", "CPP20"},   {"c", "C11"},     {"python3", "PY3"},
                                           {"python2", "PY2"}, {"java", "JAVA"}, {"pascal", "PAS"},
                                           {"rust", "RUST"},   {"go", "GO"}};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(resolved->language->id, names[i][0]) == 0)
            return json_string(names[i][1]);
    return json_string("BASH");
}

static json_t *files_of(struct exporter *exporter, const struct exported_program *exported,
                        json_t *headers)
{
    const struct draft_program *resolved = exported->resolved;
    json_t *files = json_array();
    export_append(exporter, files,
                  exported_program_write(exporter, "", program_role_name(resolved->program->role),
                                         exported, headers));
    for (const struct source_file *file = resolved->files; file < resolved->files + resolved->count;
         file++)
        if (file != resolved->main)
            export_append(exporter, files, json_string(file->name));
    return files;
}

/* Only the type coci takes a share of the points, and it calls an interactor in another way. */
static json_t *bridge_of(struct exporter *exporter, const struct exported_program *exported,
                         json_t *headers)
{
    const struct program *program = exported->resolved->program;
    bool gives_share = exported->needs_adapter && exported->gives_points;
    json_t *bridge =
        json_pack("{sososs}", "files", files_of(exporter, exported, headers), "lang",
                  language_of(exported->resolved), "type", gives_share ? "coci" : exported->type);
    if (gives_share)
        export_set(exporter, bridge, "args_format_string", json_string(TESTLIB_ARGUMENTS));
    if (program->flags)
        export_set(exporter, bridge, "flags", json_array());
    struct strings flags = {0};
    if (program->flags)
        words_split(program->flags, &flags);
    for (size_t i = 0; i < flags.count; i++)
        export_append(exporter, json_object_get(bridge, "flags"), json_string(flags.items[i]));
    strings_free(&flags);
    return bridge;
}

/* Its settings were read from YAML, where a number is text. */
static json_t *module_of(struct exporter *exporter, struct draft *draft)
{
    const struct draft_program *resolved = draft->checker.resolved;
    json_t *settings = json_loads(
               export_load(exporter, draft, resolved->files[resolved->count - 1].blob), 0, NULL),
           *arguments = json_object(), *value;
    const char *key;
    json_object_foreach(json_object_get(settings, "args"), key, value)
    {
        json_t *typed = json_is_string(value)
                            ? json_loads(json_string_value(value), JSON_DECODE_ANY, NULL)
                            : NULL;
        if (*key != *CONFIGURATION_NOTE)
            export_set(exporter, arguments, key, typed ? typed : json_incref(value));
    }
    json_decref(settings);
    export_file(exporter, "checker.py", resolved->files[0].blob);
    return json_pack("{ssso}", "name", "checker.py", "args", arguments);
}

/* DMOJ fills the braces of "args_format_string", and takes an empty one for its default. */
static json_t *validator_of(struct exporter *exporter, const struct exported_program *exported,
                            json_t *headers)
{
    struct buffer line = {0};
    buffer_append(&line, " ", 1);
    for (const char *at = exported->arguments; at && *at && !exported->needs_adapter; at++) {
        buffer_append(&line, at, 1);
        if (*at == '{' || *at == '}')
            buffer_append(&line, at, 1);
    }
    json_t *validator =
        json_pack("{sososs%}", "source", files_of(exporter, exported, headers), "language",
                  language_of(exported->resolved), "args_format_string", line.bytes, line.length);
    buffer_free(&line);
    return validator;
}

static void write_programs(struct exporter *exporter, struct draft *draft, json_t *config)
{
    json_t *headers = json_object();
    if (draft->checker.resolved)
        export_set(exporter, config, "checker",
                   draft->checker.type ? json_pack("{ssso}", "name", "bridged", "args",
                                                   bridge_of(exporter, &draft->checker, headers))
                                       : module_of(exporter, draft));
    if (draft->interactor.resolved)
        export_set(exporter, config, "interactive",
                   bridge_of(exporter, &draft->interactor, headers));
    if (draft->interactor.resolved && draft->package->language_rules &&
        draft->package->language_rules->is_unbuffered)
        export_set(exporter, config, "unbuffered", json_true());
    if (draft->validator.resolved)
        export_set(exporter, config, "validator",
                   validator_of(exporter, &draft->validator, headers));
    json_decref(headers);
    for (size_t i = 0; i < draft->program_count; i++)
        if (draft->programs[i].is_taken && draft->programs[i].program->is_accepted)
            json_decref(exported_program_write(
                exporter, "", "std", &(struct exported_program){.resolved = &draft->programs[i]},
                NULL));
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    struct groups *groups = &draft->groups;
    struct node *root = groups_node(groups, 0);
    FOR_CHILDREN (group, groups, root) {
        group->item = 0;
        if (group->scoring == SCORING_SUM)
            groups_move_last(groups, group, is_late);
    }
    if (draft->scheme.is_scored)
        groups_move_last(groups, root, is_late);

    const struct rules *rules = &draft_test(&draft->cases, 0)->rules;
    bool are_alike = true;
    for (size_t i = 0; i < draft->cases.count; i++)
        are_alike &= rules_are_same(rules, &draft_test(&draft->cases, i)->rules);
    json_t *config = json_object();
    if (are_alike)
        set_rules(exporter, config, rules);
    write_programs(exporter, draft, config);
    export_set(exporter, config, "test_cases", json_array());
    uint32_t batches = 0;
    FOR_CHILDREN (group, groups, root) {
        group->item = is_batch(group) ? ++batches : 0;
        add_group(exporter, groups, group, config, are_alike);
    }
    char comments[256] = "";
    if (draft->limits.seconds > 0)
        sprintf(comments, DMOJ_TIME_COMMENT "%.10g s.\n", draft->limits.seconds);
    if (draft->limits.mib > 0)
        sprintf(comments + strlen(comments), DMOJ_MEMORY_COMMENT "%.10g MiB.\n", draft->limits.mib);
    export_commented_yaml(exporter, "init.yml", comments, config);
    export_tests(exporter, &draft->samples, "sample", 0);
    export_tests(exporter, &draft->tests, "", 0);
}

#define LANGUAGES "cpp c python3 python2 java pascal rust go executable "

/* The denominator is a multiple of 1 to 16, so that most shares are exact. */
#define SHARE_FORMAT "partial %.0f/3603600000\n"

static const struct program_support program_support = {
    .checker_types =
        (const struct checker_type[]){{.protocol = &dmoj_protocols[1][0], .type = "testlib"},
                                      {.protocol = &dmoj_protocols[0][0], .type = "default"},
                                      {.protocol = &dmoj_protocols[2][0], .type = "coci"},
                                      {.protocol = &dmoj_protocols[3][0], .type = "peg"},
                                      {0}},
    .interactor_types =
        (const struct checker_type[]){{.protocol = &dmoj_protocols[1][1], .type = "testlib"},
                                      {.protocol = &dmoj_protocols[0][1], .type = "default"},
                                      {.protocol = &dmoj_protocols[2][1], .type = "coci"},
                                      {.protocol = &dmoj_protocols[3][1], .type = "peg"},
                                      {0}},
    .adapter_protocol = &(const struct adapter_protocol){.type = "testlib",
                                                         .input = 1,
                                                         .output = 2,
                                                         .answer = 3,
                                                         .share = {SHARE_FORMAT, SHARE_FORMAT},
                                                         .share_scale = 3603600000,
                                                         .takes_worth = true},
    .languages = LANGUAGES,
    .validator_languages = LANGUAGES,
    .takes_headers = true,
    .takes_validator_arguments = true,
    .lacks_python_exit = true,
    .solutions = KEEPS_MAIN_SOLUTION};

const struct target target_dmoj = {
    .name = "dmoj",
    .title = "DMOJ",
    .format = &format_dmoj,
    .holds = HOLDS_SUBTASKS | HOLDS_NEEDS | HOLDS_POINTS | HOLDS_FRACTIONS | DEMANDS_POINTS |
             HOLDS_CASE_COMPARISONS | HOLDS_OUTPUT_LIMIT,
    .compare_as = compare_as,
    .arrangement = ARRANGE_NAMED,
    .program_support = &program_support,
    .marker = "init.yml",
    .write = write_package,
};
