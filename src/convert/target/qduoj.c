/* QDUOJ's export: 1/problem.json beside 1/testcase/, and so on. */
#include "convert/target/adapter.h"
#include "convert/target/statement_text.h"
#include "package/formats/packages.h"

#include <math.h>

/* What its importer demands, and a length for a sample that keeps problem.json small. */
enum { MOST_TITLE = 128, MOST_ID = 24, MOST_SOURCE = 200, SAMPLE_BYTES = 64 << 10 };

static bool holds_sample(struct exporter *exporter, struct blob text)
{
    return statement_text_is_text(exporter, text, SAMPLE_BYTES);
}

static json_t *scores_of(struct exporter *exporter, const struct draft *draft)
{
    if (!draft->is_scored)
        return json_null();
    json_t *scores = json_array();
    size_t raised = 0;
    for (size_t i = 0; i < draft->tests.count; i++) {
        struct test_names names = export_names("", i + 1, 0, "out");
        double points = draft_test(&draft->tests, i)->points;
        raised += points < 1;
        export_append(exporter, scores,
                      json_pack("{sossss}", "score", export_number(fmax(1, points)), "input_name",
                                names.input, "output_name", names.answer));
    }
    if (raised > 0)
        export_warn_of_scores(
            exporter, "raised",
            "changed: %zu of the tests go from 0 points to 1, the least that QDUOJ takes", raised);
    return scores;
}

static json_t *samples_of(struct exporter *exporter, struct draft *draft)
{
    json_t *samples = json_array();
    for (size_t i = 0; i < draft->samples.count; i++) {
        const struct draft_test *sample = draft_test(&draft->samples, i);
        export_append(exporter, samples,
                      json_pack("{ssss}", "input", export_load(exporter, draft, sample->input),
                                "output", export_load(exporter, draft, sample->answer)));
    }
    return samples;
}

static void set_statement(struct exporter *exporter, struct draft *draft, json_t *problem)
{
    static const char *const keys[STATEMENT_TEXT_PARTS] = {"description", "input_description",
                                                           "output_description", "hint"};
    struct statement_text statement_text = statement_text_choose(exporter, draft);
    bool is_markdown = statement_text.markup == MARKUP_MARKDOWN;
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        const char *text = is_markdown && statement_text.parts[i]
                               ? statement_text.parts[i]
                               : statement_text_html(exporter, draft, &statement_text, i);
        export_set(exporter, problem, keys[i],
                   json_pack("{ssss}", "format", is_markdown ? "markdown" : "html", "value", text));
    }
}

static double at_most(struct exporter *exporter, double value, double most, const char *what)
{
    if (value > most)
        export_warn(exporter, what,
                    "changed: the %s limit goes from %g to %g, the most that QDUOJ takes", what,
                    value, most);
    return fmin(value, most);
}

static json_t *title_of(struct exporter *exporter, const char *title)
{
    size_t length = 0;
    uint32_t code;
    for (size_t i = 0; i < MOST_TITLE && title[length]; i++)
        length += utf8_decode(title + length, &code);
    if (title[length])
        export_warn(exporter, "no-title",
                    "changed: the title is cut after %d characters, the most that QDUOJ takes",
                    MOST_TITLE);
    return json_stringn(title, length);
}

static json_t *code_of(struct exporter *exporter, struct draft *draft,
                       const struct exported_program *exported)
{
    const char *code = export_load(exporter, draft, exported_program_source(exporter, exported));
    if (!utf8_valid(code))
        error_set(exporter->error, "%s is not UTF-8, which QDUOJ's JSON must be",
                  exported->resolved->program->name);
    return json_pack("{ssss}", "code", code, "language",
                     strcmp(exported->resolved->language->id, "python3") == 0
                         ? "Python3"
                         : exported->resolved->language->title);
}

static json_t *answers_of(struct exporter *exporter, struct draft *draft)
{
    json_t *answers = json_array();
    for (size_t i = 0; i < draft->program_count; i++) {
        const struct draft_program *resolved = &draft->programs[i];
        if (draft->programs[i].is_taken && resolved->program->is_accepted)
            draft->programs[i].is_taken =
                strcmp(resolved->language->id, "pascal") != 0 &&
                statement_text_is_text(exporter, resolved->main->blob, SAMPLE_BYTES);
        if (draft->programs[i].is_taken && resolved->program->is_accepted)
            export_append(
                exporter, answers,
                code_of(exporter, draft, &(struct exported_program){.resolved = resolved}));
    }
    return answers;
}

/* Takes a text from the draft's metadata if it has at most `most` bytes.  Otherwise returns
 * `usual`.
 */
static json_t *take_text(struct draft *draft, const char *key, size_t most, const char *usual)
{
    const char *text = draft_metadata(draft, key);
    return text && strlen(text) <= most ? draft_take_metadata(draft, key) : json_string(usual);
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    json_t *tags = draft_take_metadata(draft, "tags");
    json_t *problem =
        json_pack("{sososo}", "display_id", take_text(draft, "id", MOST_ID, draft->id), "title",
                  title_of(exporter, draft->title), "tags", tags ? tags : json_array());
    set_statement(exporter, draft, problem);
    double seconds = at_most(exporter, draft->limits.seconds, QDUOJ_MOST_SECONDS, "time");
    double mib = at_most(exporter, draft->limits.mib, QDUOJ_MOST_MIB, "memory");
    export_set(exporter, problem, "test_case_score", scores_of(exporter, draft));
    export_set(exporter, problem, "time_limit", export_number(fmax(1, round(seconds * 1000))));
    export_set(exporter, problem, "memory_limit", export_number(ceil(mib)));
    export_set(exporter, problem, "samples", samples_of(exporter, draft));
    json_t *language_rules = export_language_rules(exporter);
    export_set(exporter, problem, "template",
               language_rules ? json_incref(json_object_get(language_rules, "template"))
                              : json_object());
    json_decref(language_rules);
    export_set(exporter, problem, "spj",
               draft->checker.resolved ? code_of(exporter, draft, &draft->checker) : json_null());
    export_set(exporter, problem, "rule_type", json_string(draft->is_scored ? "OI" : "ACM"));
    export_set(exporter, problem, "source", take_text(draft, "source", MOST_SOURCE, ""));
    export_set(exporter, problem, "answers", answers_of(exporter, draft));
    export_json(exporter, "problem.json", problem);
    export_tests(exporter, &draft->tests, "testcase/", 0);
}

/* QDUOJ kills a checker at the system calls that an adapter needs. */
static const struct program_support program_support = {
    .checker_types =
        (const struct checker_type[]){{.protocol = &protocol_qduoj, .type = "spj"}, {0}},
    .languages = "c cpp ",
    .solutions = KEEPS_RIGHT_SOLUTIONS};

const struct target target_qduoj = {
    .name = "qduoj",
    .title = "QDUOJ",
    .format = &format_qduoj,
    .holds = HOLDS_LANGUAGE_RULES | HOLDS_POINTS | HOLDS_TIME | HOLDS_MEMORY | HOLDS_TITLE |
             HOLDS_STATEMENT | DEMANDS_TIME | DEMANDS_MEMORY,
    .arrangement = ARRANGE_NUMBERED,
    .holds_sample = holds_sample,
    .program_support = &program_support,
    .marker = "problem.json",
    .write = write_package,
};
