/* Hydro's export: for each problem, problem.yaml and problem.md beside a flat testdata/. */
#include "base/path.h"
#include "convert/target/hydro_programs.h"
#include "convert/target/statement_text.h"
#include "package/formats/packages.h"

#include <ctype.h>
#include <inttypes.h>
#include <math.h>

/* What a new installation allows a problem. */
enum {
    MOST_FILES = 100,
    MOST_MIB = 256,
    MOST_CASES = 100,
    MOST_TOTAL_SECONDS = 60,
    MOST_MEMORY_MIB = 512
};

/* A longer sample is not shown in the statement. */
enum { SHOWN_SAMPLE_BYTES = 16 << 10 };

static void set_limits(struct exporter *exporter, json_t *mapping, struct limits limits)
{
    if (limits.seconds > 0)
        export_set(exporter, mapping, "time",
                   json_sprintf("%.0fms", fmax(1, round(limits.seconds * 1000))));
    if (limits.mib > 0)
        export_set(exporter, mapping, "memory", json_sprintf("%.0fm", ceil(limits.mib)));
}

/* A standard checker reads only one kind of token, so it must be the source's own kind. */
static struct comparison compare_as(const struct draft *draft, const struct comparison *wanted)
{
    const struct comparison *nearest = comparison_nearest(hydro_comparisons, wanted);
    for (const struct comparison *const *checker = standard_checkers; *checker; checker++) {
        bool reads_all = (*checker)->tokens == TOKENS_ANY || (*checker)->tokens == wanted->tokens ||
                         ((*checker)->tokens == TOKENS_REAL && draft->has_only_numbers);
        if (reads_all && (*checker)->is_single == wanted->is_single &&
            comparison_distance(*checker, wanted) < comparison_distance(nearest, wanted))
            nearest = *checker;
    }
    return *nearest;
}

/* A case without a score has its subtask's, or else a share of what is left of that. */
static json_t *cases_of(struct exporter *exporter, const struct draft *draft,
                        const struct node *group)
{
    json_t *cases = json_array();
    FOR_CHILDREN (leaf, &draft->groups, group) {
        struct test_names names = export_leaf_names(exporter, leaf);
        struct limits own = draft_case(draft, leaf)->rules.limits;
        json_t *entry = json_pack("{ssss}", "input", names.input, "output", names.answer);
        if (group->scoring == SCORING_MAX && leaf->points == 0)
            leaf->points = group->points;
        if (group->scoring == SCORING_SUM ||
            (group->scoring == SCORING_MAX && leaf->points != group->points))
            export_set(exporter, entry, "score", export_number(leaf->points));
        set_limits(exporter, entry,
                   (struct limits){own.seconds == draft->limits.seconds ? 0 : own.seconds,
                                   own.mib == draft->limits.mib ? 0 : own.mib});
        export_append(exporter, cases, entry);
    }
    return cases;
}

/* Of the subtasks that are worth nothing, Hydro runs only those that are summed. */
static json_t *subtask_of(struct exporter *exporter, struct draft *draft, struct node *group)
{
    static const char *const types[] = {
        [SCORING_ALL] = "min", [SCORING_SUM] = "sum", [SCORING_MAX] = "max"};
    double points = groups_full_score(&draft->groups, group);
    if (points == 0 && group->is_needed) {
        group->scoring = SCORING_SUM;
        FOR_CHILDREN (leaf, &draft->groups, group)
            leaf->points = 0;
    }
    group->stopping = group->scoring == SCORING_MAX ? STOP_AT_SUCCESS : STOP_NEVER;
    json_t *subtask = json_pack("{sIsoss}", "id", (json_int_t)group->item, "score",
                                export_number(points), "type", types[group->scoring]);
    if (group->need_count > 0)
        export_set(exporter, subtask, "if", json_array());
    for (size_t i = 0; i < group->need_count; i++)
        export_append(exporter, json_object_get(subtask, "if"),
                      json_integer(node_need(&draft->groups, group, i)->item));
    export_set(exporter, subtask, "cases", cases_of(exporter, draft, group));
    return subtask;
}

/* Hydro hands what is missing from 100 points to the subtasks that are worth nothing. */
static void fill_up_points(struct exporter *exporter, struct draft *draft)
{
    double total = draft_total(draft);
    bool has_worthless = draft->samples.count > 0;
    FOR_SUBTASKS (group, draft)
        has_worthless |= groups_full_score(&draft->groups, group) == 0;
    if (total > 100 - 1e-9 || !has_worthless)
        return;
    double factor = ceil(100 / total);
    for (uint32_t i = 0; i < draft->groups.nodes.count; i++)
        groups_node(&draft->groups, i)->points *= factor;
    for (size_t i = 0; i < draft->cases.count; i++)
        draft_test(&draft->cases, i)->scale *= factor;
    export_warn_of_scores(exporter, "scaled",
                          "changed: all points are multiplied by %g, because Hydro would give the "
                          "samples what is missing from 100",
                          factor);
}

/* They were read from YAML, where a number is text. */
static void set_language_rules(struct exporter *exporter, json_t *config)
{
    const char *key, *name;
    json_t *language_rules = export_language_rules(exporter), *setting, *value;
    void *next;
    json_object_foreach(language_rules, key, setting)
    {
        json_object_foreach_safe(setting, next, name,
                                 value) if (*name == *CONFIGURATION_NOTE || !json_is_string(value))
            json_object_del(setting, name);
        export_set(exporter, config, key, json_incref(setting));
    }
    json_decref(language_rules);
}

static void set_rules(struct exporter *exporter, json_t *config, const struct rules *rules)
{
    const char *checker = rules->comparison.checker;
    if (checker)
        export_set(exporter, config, "checker_type",
                   json_string(strcmp(checker, "strict") == 0 ? "strict" : "testlib"));
    if (checker && strcmp(checker, "strict") != 0)
        export_set(exporter, config, "checker", json_string(checker));
    if (rules->input_file)
        export_set(exporter, config, "filename",
                   json_stringn(rules->input_file, strlen(rules->input_file) - strlen(".in")));
    set_language_rules(exporter, config);
}

static json_t *configuration_of(struct exporter *exporter, struct draft *draft)
{
    const struct groups *groups = &draft->groups;
    const struct node *first = node_next(groups, draft_samples(draft));
    json_t *config =
        json_pack("{ss}", "type", draft->interactor.resolved ? "interactive" : "default");
    set_limits(exporter, config, draft->limits);
    set_rules(exporter, config, &draft_test(&draft->cases, 0)->rules);
    hydro_write_programs(exporter, draft, config);
    if (first && !first->next && !first->name && draft->samples.count == 0 &&
        draft_total(draft) == 100) {
        export_set(exporter, config, "cases", cases_of(exporter, draft, first));
        return config;
    }
    json_t *subtasks = json_array();
    FOR_CHILDREN (group, groups, groups_node(groups, 0))
        if (group->first || !group->is_sample)
            export_append(exporter, subtasks, subtask_of(exporter, draft, group));
    export_set(exporter, config, "subtasks", subtasks);
    return config;
}

/* A fence is longer than any run of backticks within it. */
static void print_fenced(FILE *out, const char *label, size_t number, const char *text)
{
    size_t longest = 2;
    for (const char *at = strchr(text, '`'); at; at = strchr(at + strspn(at, "`"), '`'))
        longest = strspn(at, "`") > longest ? strspn(at, "`") : longest;
    for (int end = 0; end < 2; end++) {
        fputs(end && path_has_suffix(text, "\n") ? "" : "\n", out);
        for (size_t i = 0; i <= longest; i++)
            fputc('`', out);
        if (!end)
            fprintf(out, "%s%zu\n%s", label, number, text);
    }
    fputc('\n', out);
}

/* Hydro reads no statement in another language beside a problem.md. */
static void write_statement(struct exporter *exporter, struct draft *draft,
                            struct statement_text statement_text)
{
    char name[64] = "problem.md";
    if (draft->translations.count > 0)
        snprintf(name, sizeof name, "problem_%s.md", statement_text.language);
    struct printing printing;
    printing_open(&printing);
    if (statement_text.markup == MARKUP_TEX)
        export_note(exporter, NULL, "changed: the statement is TeX, whose commands remain in %s",
                    name);
    statement_text.pictures = &draft->pictures;
    statement_text_print_markdown(printing.out, &statement_text);
    bool shows_samples =
        draft->interactor.resolved ||
        strstr(statement_text.parts[STATEMENT_TEXT_DESCRIPTION], "```input") != NULL;
    for (size_t i = 0; !shows_samples && i < draft->samples.count; i++) {
        const struct draft_test *sample = draft_test(&draft->samples, i);
        if (!statement_text_is_text(exporter, sample->input, SHOWN_SAMPLE_BYTES) ||
            !statement_text_is_text(exporter, sample->answer, SHOWN_SAMPLE_BYTES))
            continue;
        print_fenced(printing.out, "input", i + 1, export_load(exporter, draft, sample->input));
        print_fenced(printing.out, "output", i + 1, export_load(exporter, draft, sample->answer));
    }
    export_text(exporter, name, export_keep(exporter, draft, &printing));
}

static void write_statements(struct exporter *exporter, struct draft *draft)
{
    write_statement(exporter, draft, statement_text_choose(exporter, draft));
    for (size_t i = 0; i < draft->translations.count; i++)
        write_statement(exporter, draft,
                        ((const struct statement_text *)draft->translations.items)[i]);
    for (size_t i = 0; draft->origin != &format_hydro && i < draft->pictures.count; i++)
        export_file_in(exporter, "additional_file/",
                       ((const struct draft_file *)draft->pictures.items)[i]);
}

/* Hydro's importer drops any other id. */
static bool is_valid_pid(const char *id)
{
    if (!id || !isalpha((unsigned char)*id))
        return false;
    while (isalnum((unsigned char)*id))
        id++;
    return !*id;
}

static json_t *problem_of(struct exporter *exporter, struct draft *draft)
{
    static const char *const numbers[] = {"difficulty", "owner", "nSubmit", "nAccept"};
    json_t *problem = json_pack("{ss}", "title", draft->title),
           *tags = draft_take_metadata(draft, "tags");
    export_set(exporter, problem, "tag", tags ? tags : json_array());
    if (is_valid_pid(draft_metadata(draft, "id")))
        export_set(exporter, problem, "pid", draft_take_metadata(draft, "id"));
    for (size_t i = 0; draft->origin == &format_hydro && i < sizeof numbers / sizeof *numbers; i++)
        if (draft_metadata(draft, numbers[i]))
            export_set(exporter, problem, numbers[i], draft_take_metadata(draft, numbers[i]));
    return problem;
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    export_tests(exporter, &draft->samples, "testdata/sample", 0);
    export_tests(exporter, &draft->tests, "testdata/", 0);
    export_yaml(exporter, "testdata/config.yaml", configuration_of(exporter, draft));
    export_yaml(exporter, "problem.yaml", problem_of(exporter, draft));
    write_statements(exporter, draft);
}

/* A test counts each time that it is listed. */
static void check_limits(struct exporter *exporter, const struct draft *draft)
{
    size_t cases = 0;
    double seconds = 0, mib = 0;
    for (uint32_t i = 0; i < draft_tree(draft)->nodes.count; i++) {
        const struct node *leaf = groups_node(draft_tree(draft), i);
        if (!leaf->rules)
            continue;
        struct limits limits = limits_within(draft_case(draft, leaf)->rules.limits,
                                             (struct limits){USUAL_SECONDS, USUAL_MIB});
        cases++;
        seconds += limits.seconds;
        mib = fmax(mib, limits.mib);
    }

#define CANCELS "; Hydro then cancels every submission, unless the site has raised "
    if (cases > MOST_CASES)
        export_warn(exporter, "too-large", "it has %zu cases, more than %d" CANCELS "testcases_max",
                    cases, MOST_CASES);
    if (seconds > MOST_TOTAL_SECONDS + 1e-6)
        export_warn(exporter, "time",
                    "its time limits add up to %g s, more than %d s" CANCELS "total_time_limit",
                    seconds, MOST_TOTAL_SECONDS);
    if (mib > MOST_MEMORY_MIB)
        export_warn(exporter, "memory",
                    "its memory limit is %g MiB, more than %d MiB" CANCELS "memoryMax", mib,
                    MOST_MEMORY_MIB);
    if (exporter->nested_files > MOST_FILES || exporter->bytes > (uint64_t)MOST_MIB << 20)
        export_warn(exporter, "too-large",
                    "it has %" PRIu64 " files of %" PRIu64
                    " MiB, and Hydro's limit is %d files and %d MiB unless the site has raised it",
                    exporter->nested_files, exporter->bytes >> 20, MOST_FILES, MOST_MIB);
}

static bool carries(const struct target *self, const struct package_format *origin,
                    const char *name)
{
    return origin == self->format && origin->sets_aside(name);
}

const struct target target_hydro = {
    .name = "hydro",
    .title = "Hydro",
    .format = &format_hydro,
    .holds = HOLDS_SUBTASKS | HOLDS_BEST | HOLDS_NEEDS | HOLDS_POINTS | HOLDS_FRACTIONS |
             HOLDS_TIME | HOLDS_MEMORY | HOLDS_CASE_LIMITS | HOLDS_TITLE | HOLDS_STATEMENT |
             DEMANDS_POINTS | HOLDS_FREE_POINTS | HOLDS_FILES | HOLDS_LANGUAGE_RULES |
             HOLDS_TRANSLATIONS,
    .compare_as = compare_as,
    .arrangement = ARRANGE_NUMBERED,
    .marker = "problem.yaml",
    .program_support = &hydro_program_support,
    .fit = fill_up_points,
    .check_limits = check_limits,
    .carries = carries,
    .write = write_package,
};
