/* Kattis's package format in its legacy version, which DOMjudge reads too. */
#include "base/array.h"
#include "convert/target/kattis_data.h"
#include "convert/target/kattis_statements.h"
#include "convert/target/statement_text.h"
#include "package/compare/answering.h"
#include "package/formats/packages.h"
#include "pipeline/solve/problem.h"

#include <fnmatch.h>
#include <inttypes.h>
#include <math.h>

/* The input validator holds an input to the statement, as validate does. */
static const char prologue[] =
    "// Exits with 42 if the input has the statement's bounds and exact layout, and with 43 if "
    "not.\n"
    "#include <cstdio>\n"
    "#include <cstdlib>\n"
    "\n"
    "typedef unsigned long long number;\n"
    "static number line = 1;\n"
    "\n"
    "static void refuse(const char *expected) {\n"
    "    std::fprintf(stderr, \"line %llu: expected %s\\n\", line, expected);\n"
    "    std::exit(43);\n"
    "}\n"
    "\n"
    "// Reads a token and the byte after it. Returns a number's value, or a string's length.\n"
    "static number take(const char *name, bool is_string, number least, number most, int after) {\n"
    "    number value = 0, length = 0;\n"
    "    int c;\n"
    "    for (; (c = std::getchar()) > ' ' && c <= '~'; length++) {\n"
    "        if (is_string) continue;\n"
    "        bool follows_zero = length > 0 && value == 0;\n"
    "        if (c < '0' || c > '9' || follows_zero || value > most / 10) refuse(name);\n"
    "        value = 10 * value + (c - '0');\n"
    "    }\n"
    "    if (is_string) value = length;\n"
    "    if (length == 0 || value < least || value > most || c != after) refuse(name);\n"
    "    line += c == '\\n';\n"
    "    return value;\n"
    "}\n"
    "\n"
    "int main() {\n";

static void validator_print(FILE *out, const struct problem *problem)
{
    fputs(prologue, out);
    for (size_t i = 0; i <= problem->header_count; i++) {
        const struct variable *variable = &problem->variables[i];
        const char *lead = "";
        if (i == problem->header_count)
            lead = "while (count-- > 0) ";
        else if (i + 1 == problem->header_count)
            lead = "number count = ";
        fprintf(out, "    %stake(\"%s\", %s, %" PRIu64 "ULL, %" PRIu64 "ULL, '%s');\n", lead,
                variable->name, variable->is_string ? "true" : "false", variable->stated.least,
                variable->stated.most, variable->separator == '\n' ? "\\n" : " ");
    }
    fputs("    if (std::getchar() != EOF) refuse(\"the end of the file\");\n"
          "    return 42;\n"
          "}\n",
          out);
}

/* Kattis's default, and what its tools want between the longest answer and the limit. */
enum { OUTPUT_MIB = 8, OUTPUT_MARGIN = 2 };

/* Statements, validators with their own tests, solutions and attachments. */
static bool carries(const struct target *self, const struct package_format *origin,
                    const char *name)
{
    if (!is_kattis_format(origin))
        return false;
    if (strcmp(name, "submissions.json") == 0)
        return self->format == &format_domjudge;
    if (!strchr(name, '/'))
        return !words_contain("problem.yaml domjudge-problem.ini .timelimit " MANIFEST_NAME " ",
                              name);
    if (fnmatch("data/*", name, 0) == 0)
        return fnmatch("data/*/*", name, 0) == 0 && fnmatch("data/sample/*", name, 0) != 0 &&
               fnmatch(KATTIS_SECRET "*", name, 0) != 0;
    return fnmatch("output_validator*/*", name, 0) != 0;
}

static void add_sample(struct exporter *exporter, struct draft *draft)
{
    const char *text = draft->problem->statement->sample;
    struct draft_test sample = {.name = "sample",
                                .input = export_store(exporter, text, strlen(text))};
    struct blob_writer answer = {.store = exporter->store};
    if (!exporter_is_ok(exporter) || !answer_again(blob_open(sample.input), draft->problem,
                                                   blob_writer_sink(&answer), exporter->error))
        return;
    sample.answer = blob_finish(&answer);
    if (!kattis_add_sample(exporter, &sample))
        return;
    vector_add(&draft->samples, &sample, sizeof sample);
    export_note(exporter, NULL, "changed: there was no sample, so one is added");
}

static void warn_of_invalid(struct exporter *exporter, const struct draft *draft,
                            const struct vector *tests)
{
    for (size_t i = 0; i < tests->count && exporter_is_ok(exporter); i++) {
        const struct draft_test *test = draft_test(tests, i);
        struct outcome outcome;
        if (answer_stream(blob_open(test->input),
                          (struct parse_options){.problem = draft->problem, .strict = true},
                          (struct sink){0}, &outcome, exporter->error) &&
            outcome.state != PARSE_OK)
            warnings_add_alike(exporter->warnings, "invalid", test->name,
                               "the package's validator will reject it, unless mend can fix it: %s",
                               outcome.message);
    }
}

/* What the format demands beyond the tests can be supplied only for a built-in problem. */
static void write_programs(struct exporter *exporter, struct draft *draft)
{
    bool has_validator = draft_has_file(draft, "input_*validators/*"),
         has_solution = draft_has_file(draft, "submissions/accepted/*");
    struct printing printing;
    kattis_write_programs(exporter, draft);
    for (size_t i = 0; i < draft->program_count; i++) {
        has_validator |=
            draft->programs[i].is_taken && draft->programs[i].program->role == PROGRAM_VALIDATOR;
        has_solution |= draft->programs[i].is_taken && draft->programs[i].program->is_accepted;
    }
    if (!draft->problem) {
        if (!has_validator || !has_solution)
            export_note(
                exporter, NULL,
                "the format also needs an input validator and an accepted solution; add your own");
        return;
    }
    if (!has_solution)
        export_text(exporter, "submissions/accepted/solution.cpp",
                    draft->problem->statement->solution);
    if (has_validator)
        return;
    printing_open(&printing);
    validator_print(printing.out, draft->problem);
    export_text(exporter, "input_validators/validate.cpp", export_keep(exporter, draft, &printing));
    warn_of_invalid(exporter, draft, &draft->samples);
    warn_of_invalid(exporter, draft, &draft->tests);
}

static struct comparison compare_as(const struct draft *draft, const struct comparison *wanted)
{
    (void)draft;
    struct comparison own = comparison_of_outputs(*wanted);
    struct comparison nearest = kattis_comparison(
        !wanted->ignores_case, wanted->checker && !(own.tolerated & (ODD_TRAILING | ODD_END)));
    nearest.has_tolerance = wanted->has_tolerance;
    nearest.absolute = wanted->absolute;
    nearest.relative = wanted->relative;
    return nearest;
}

/* Moves the texts under the `keys`, which end with NULL, from the draft's metadata to a mapping. */
static void move_metadata(struct exporter *exporter, struct draft *draft, const char *const *keys,
                          json_t *mapping)
{
    for (; *keys; keys++)
        if (draft_metadata(draft, *keys))
            export_set(exporter, mapping, *keys, draft_take_metadata(draft, *keys));
}

static json_t *limits_of(struct exporter *exporter, struct draft *draft)
{
    uint64_t longest = 0;
    for (size_t i = 0; i < draft->tests.count; i++)
        if (draft_test(&draft->tests, i)->answer.length > longest)
            longest = draft_test(&draft->tests, i)->answer.length;
    json_t *limits = json_object();
    if (draft->limits.mib > 0)
        export_set(exporter, limits, "memory", export_number(ceil(draft->limits.mib)));
    double stated = 0;
    for (size_t i = 0; i < draft->cases.count; i++)
        stated = fmax(stated, draft_test(&draft->cases, i)->rules.output_mib);
    for (size_t i = 0; stated > 0 && i < draft->cases.count; i++)
        if (draft_test(&draft->cases, i)->rules.output_mib != ceil(stated))
            export_warn(exporter, "no-setting",
                        "changed: all tests get one output limit, of %g MiB", ceil(stated));
    if (stated > 0)
        export_set(exporter, limits, "output", export_number(ceil(stated)));
    else if (OUTPUT_MARGIN * longest >= (uint64_t)OUTPUT_MIB << 20)
        export_set(exporter, limits, "output",
                   json_integer((json_int_t)(OUTPUT_MARGIN * longest >> 20) + 1));

    const char *key;
    json_t *language_rules =
               draft->language_rules ? json_loads(draft->language_rules, 0, NULL) : NULL,
           *value;
    json_object_foreach(language_rules, key,
                        value) if (words_contain(KATTIS_LIMITS, key) && json_is_string(value))
        export_set(exporter, limits, key, json_incref(value));
    json_decref(language_rules);
    move_metadata(exporter, draft,
                  (const char *const[]){"time_multiplier", "time_safety_margin", "validation_time",
                                        "validation_memory", "validation_output", NULL},
                  limits);
    return limits;
}

/* Of a tree that is kept, any group in secret/. */
static bool has_subtasks(const struct draft *draft)
{
    const struct groups *groups = &draft->scheme.groups;
    for (uint32_t i = 0; draft->keeps_tree && i < groups->nodes.count; i++)
        if (groups_node(groups, i)->name && !groups_node(groups, i)->is_sample &&
            !is_part_of_sum(groups_node(groups, i)))
            return true;
    return !draft->keeps_tree && draft_has_subtasks(draft);
}

/* DOMjudge knows no "score", and takes a score wherever a validator gives one. */
static json_t *validation_of(const struct exporter *exporter, const struct draft *draft)
{
    bool states_score =
        draft_has_partial_scores(draft) && exporter->target->format != &format_domjudge;
    return json_sprintf("custom%s%s", draft->interactor.resolved ? " interactive" : "",
                        states_score ? " score" : "");
}

static void set_credits(struct exporter *exporter, struct draft *draft, json_t *config)
{
    move_metadata(exporter, draft,
                  (const char *const[]){"uuid", "author", "source", "source_url", "license",
                                        "rights_owner", NULL},
                  config);
    const char *tags = draft_take_tags(draft, "");
    if (*tags)
        export_set(exporter, config, "keywords", json_string(tags));
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    const struct rules *first = &draft_test(&draft->cases, 0)->rules;
    bool has_own_flags = kattis_passes_points(draft);
    for (size_t i = 0; i < draft->cases.count; i++)
        has_own_flags |= !kattis_flags_agree(first, &draft_test(&draft->cases, i)->rules);
    json_t *config = json_pack("{ss}", "name", draft->title),
           *flags = has_own_flags ? json_string("") : kattis_flags(draft, first),
           *limits = limits_of(exporter, draft);
    set_credits(exporter, draft, config);
    if (draft->is_scored) {
        export_set(exporter, config, "type", json_string("scoring"));
        export_set(exporter, config, "grading",
                   json_pack("{sb}", "show_test_data_groups", has_subtasks(draft)));
    }
    if (draft->checker.resolved || draft->interactor.resolved)
        export_set(exporter, config, "validation", validation_of(exporter, draft));
    if (!flags || json_string_length(flags) > 0)
        export_set(exporter, config, "validator_flags", json_incref(flags));
    if (!limits || json_object_size(limits) > 0)
        export_set(exporter, config, "limits", json_incref(limits));
    json_decref(flags);
    json_decref(limits);
    export_yaml(exporter, "problem.yaml", config);
    kattis_write_statements(exporter, draft);
    kattis_write_data(exporter, draft, has_own_flags);
    if (draft->problem && draft->samples.count == 0)
        add_sample(exporter, draft);
    write_programs(exporter, draft);
}

/* Kattis derives a limit, but other tools read this file. */
static void write_for_kattis(struct exporter *exporter, struct draft *draft)
{
    char seconds[32];
    snprintf(seconds, sizeof seconds, "%.10g\n", draft->limits.seconds);
    if (draft->limits.seconds > 0)
        export_text(exporter, ".timelimit", seconds);
    /* The folder's name is the id. */
    if (draft_metadata(draft, "id") && strcmp(draft_metadata(draft, "id"), draft->id) == 0)
        json_object_del(draft->metadata, "id");
    write_package(exporter, draft);
}

/* Moves a text from the draft's metadata to a line of INI, if it is a plain word. */
static void print_setting(FILE *out, struct draft *draft, const char *key, const char *own_key)
{
    const char *text = draft_metadata(draft, key);
    if (!text ||
        text[strspn(text, "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.-#")])
        return;
    fprintf(out, "%s='%s'\n", own_key, text);
    json_object_del(draft->metadata, key);
}

/* The title is left to problem.yaml: PHP's INI syntax has no way to quote every text. */
static void write_ini(struct exporter *exporter, struct draft *draft)
{
    static const char *const own_keys[] = {"externalid", "color", "points", "allow_submit",
                                           "allow_judge"};
    struct printing printing;
    printing_open(&printing);
    fprintf(printing.out, "timelimit='%.10g'\n", draft->limits.seconds);
    print_setting(printing.out, draft, "id",
                  draft_metadata(draft, "externalid") ? "short-name" : "externalid");
    for (size_t i = 0; i < COUNT_OF(own_keys); i++)
        print_setting(printing.out, draft, own_keys[i], own_keys[i]);
    export_text(exporter, "domjudge-problem.ini", export_keep(exporter, draft, &printing));
}

static void write_for_domjudge(struct exporter *exporter, struct draft *draft)
{
    write_ini(exporter, draft);
    if (draft->is_scored && !draft->has_own_subtasks && draft->origin != &format_domjudge)
        export_warn(exporter, "no-subtasks",
                    "the subtasks and points are written, but DOMjudge gives partial scores only "
                    "from version 10");
    write_package(exporter, draft);
    domjudge_write_page(exporter, draft);
}

enum {
    BOTH_HOLD = HOLDS_SUBTASKS | HOLDS_BEST | HOLDS_POINTS | HOLDS_FRACTIONS | HOLDS_MEMORY |
                HOLDS_TITLE | HOLDS_STATEMENT | HOLDS_CASE_COMPARISONS | HOLDS_OUTPUT_LIMIT |
                HOLDS_TRANSLATIONS
};

const struct target target_kattis = {.name = "kattis",
                                     .title = "Kattis",
                                     .format = &format_kattis,
                                     .holds = BOTH_HOLD,
                                     .arrangement = ARRANGE_IN_FOLDER,
                                     .carries = carries,
                                     .compare_as = compare_as,
                                     .marker = "problem.yaml",
                                     .write = write_for_kattis};

const struct target target_domjudge = {.name = "domjudge",
                                       .title = "DOMjudge",
                                       .format = &format_domjudge,
                                       .holds = BOTH_HOLD | HOLDS_TIME | DEMANDS_TIME,
                                       .arrangement = ARRANGE_NAMED,
                                       .carries = carries,
                                       .compare_as = compare_as,
                                       .marker = "problem.yaml",
                                       .write = write_for_domjudge};
