/* Hydro's export: for each problem, problem.yaml and problem.md beside a flat testdata/. */
#include "base/path.h"
#include "package/packages.h"
#include "target/wording.h"

#include <inttypes.h>
#include <math.h>

/* What a new installation allows a problem. */
enum { MOST_FILES = 100, MOST_MIB = 256, SHOWN_SAMPLE_BYTES = 16 << 10 };

static void set_limits(struct exporter *exporter, json_t *mapping, struct limits limits)
{
    if (limits.seconds > 0)
        export_set(exporter, mapping, "time",
                   json_sprintf("%.0fms", fmax(1, round(limits.seconds * 1000))));
    if (limits.mib > 0)
        export_set(exporter, mapping, "memory", json_sprintf("%.0fm", ceil(limits.mib)));
}

static json_t *case_of(const char *stem, size_t index)
{
    struct test_names names = export_names(stem, index + 1, 0, "out");
    return json_pack("{ssss}", "input", names.input, "output", names.answer);
}

static json_t *cases_of(struct exporter *exporter, const struct scheme *scheme,
                        const struct scheme_group *group)
{
    json_t *cases = json_array();
    for (size_t i = group->cases.first; i < group->cases.end; i++) {
        const struct scheme_case *item = scheme_case(scheme, i);
        json_t *entry = case_of("", item->test);
        if (group->scoring == SCORING_SUM)
            export_set(exporter, entry, "score", export_number(item->points));
        set_limits(exporter, entry, item->limits);
        export_append(exporter, cases, entry);
    }
    return cases;
}

static json_t *subtask_of(struct exporter *exporter, const struct scheme *scheme, size_t index)
{
    static const char *const types[] = {
        [SCORING_ALL] = "min", [SCORING_SUM] = "sum", [SCORING_BEST] = "max"};
    const struct scheme_group *group = scheme_group(scheme, index);
    json_t *subtask = json_pack("{sIsoss}", "id", (json_int_t)index + 1, "score",
                                export_number(group->points), "type", types[group->scoring]);
    if (group->needs)
        export_set(exporter, subtask, "if", json_array());
    for (size_t at = 0, need; (need = scheme_next_need(scheme, group, &at)) != SIZE_MAX;)
        export_append(exporter, json_object_get(subtask, "if"), json_integer((json_int_t)need + 1));
    export_set(exporter, subtask, "cases", cases_of(exporter, scheme, group));
    return subtask;
}

/* Hydro hands what is missing from 100 points to the subtasks that are worth nothing. */
static void fill_up_points(struct exporter *exporter, struct draft *draft)
{
    struct scheme *scheme = &draft->scheme;
    double total = scheme_total(scheme);
    bool has_worthless = draft->samples.count > 0;
    for (size_t i = 0; i < scheme->groups.count; i++)
        has_worthless |= scheme_group(scheme, i)->points == 0;
    if (total > 100 - 1e-9 || !has_worthless)
        return;
    double factor = ceil(100 / total);
    for (size_t i = 0; i < scheme->cases.count; i++)
        scheme_case(scheme, i)->points *= factor;
    for (size_t i = 0; i < scheme->groups.count; i++)
        scheme_group(scheme, i)->points *= factor;
    export_warn(exporter, "scaled",
                "changed: all points are multiplied by %g, as Hydro would give the samples what is "
                "missing from 100",
                factor);
}

static json_t *configuration_of(struct exporter *exporter, const struct draft *draft)
{
    const struct scheme *scheme = &draft->scheme;
    json_t *config = json_pack("{ss}", "type", "default");
    set_limits(exporter, config, draft->limits);
    if (scheme->groups.count == 1 && !scheme_has_subtasks(scheme) && draft->samples.count == 0 &&
        scheme_total(scheme) == 100) {
        export_set(exporter, config, "cases", cases_of(exporter, scheme, scheme_group(scheme, 0)));
        return config;
    }
    json_t *subtasks = json_array(), *samples = json_array();
    for (size_t i = 0; i < draft->samples.count; i++)
        export_append(exporter, samples, case_of("sample", i));
    if (draft->samples.count > 0)
        export_append(
            exporter, subtasks,
            json_pack("{sisisssO}", "id", 0, "score", 0, "type", "min", "cases", samples));
    json_decref(samples);
    for (size_t i = 0; i < scheme->groups.count; i++)
        export_append(exporter, subtasks, subtask_of(exporter, scheme, i));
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

static void write_statement(struct exporter *exporter, struct draft *draft)
{
    struct wording wording = wording_choose(exporter, draft);
    struct printing printing;
    if (!printing_open(&printing, exporter->error))
        return;
    if (wording.markup == MARKUP_TEX)
        export_note(exporter, NULL,
                    "changed: the statement is TeX, whose commands remain in problem.md");
    wording_print_markdown(printing.out, &wording);
    bool shows_samples = strstr(wording.parts[WORDING_DESCRIPTION], "```input") != NULL;
    for (size_t i = 0; !shows_samples && i < draft->samples.count; i++) {
        const struct draft_test *sample = draft_test(&draft->samples, i);
        if (!wording_is_text(exporter, sample->input, SHOWN_SAMPLE_BYTES) ||
            !wording_is_text(exporter, sample->answer, SHOWN_SAMPLE_BYTES))
            continue;
        print_fenced(printing.out, "input", i + 1, export_load(exporter, draft, sample->input));
        print_fenced(printing.out, "output", i + 1, export_load(exporter, draft, sample->answer));
    }
    export_text(exporter, "problem.md", export_keep(exporter, draft, &printing));
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    fill_up_points(exporter, draft);
    export_tests(exporter, &draft->samples, "testdata/sample", 0);
    export_tests(exporter, &draft->tests, "testdata/", 0);
    export_yaml(exporter, "testdata/config.yaml", configuration_of(exporter, draft));
    if (exporter->files > MOST_FILES || exporter->bytes > (uint64_t)MOST_MIB << 20)
        export_warn(exporter, "too-large",
                    "it has %" PRIu64 " files of %" PRIu64
                    " MiB, and Hydro's limit is %d files and %d MiB unless the site has raised it",
                    exporter->files, exporter->bytes >> 20, MOST_FILES, MOST_MIB);
    export_yaml(exporter, "problem.yaml", json_pack("{sss[]}", "title", draft->title, "tag"));
    write_statement(exporter, draft);
}

static bool carries(const struct package_format *origin, const char *name)
{
    return origin == &format_hydro && origin->sets_aside(name);
}

const struct target target_hydro = {
    .name = "hydro",
    .title = "Hydro",
    .format = &format_hydro,
    .holds = HOLDS_SUBTASKS | HOLDS_BEST | HOLDS_NEEDS | HOLDS_POINTS | HOLDS_FRACTIONS |
             HOLDS_TIME | HOLDS_MEMORY | HOLDS_CASE_LIMITS | HOLDS_TITLE | HOLDS_STATEMENT |
             DEMANDS_POINTS,
    .arrangement = ARRANGE_NUMBERED,
    .carries = carries,
    .write = write_package,
};
