/* FPS 1.2, which HUSTOJ, Hydro and QDUOJ all import.  An archive needs a file's size first, so the
 * XML is put together in the store. */
#include "convert/target/adapter.h"
#include "convert/target/statement_text.h"
#include "package/formats/packages.h"
#include "pipeline/read/stream/cdata.h"

#include <math.h>

enum { SAMPLE_BYTES = 64 << 10 };

static void put(struct exporter *exporter, const char *format, ...) PRINTF_LIKE(2, 3);

static void put(struct exporter *exporter, const char *format, ...)
{
    char text[256];
    ERROR_FORMAT(text, format);
    if (exporter_is_ok(exporter))
        sink_put(blob_writer_sink(&exporter->whole), text, exporter->error);
}

/* `place` names the text in an error. */
static void put_element(struct exporter *exporter, const char *element, const char *attributes,
                        struct blob text, const char *place)
{
    struct error *error = exporter->error;
    put(exporter, "<%s%s>", element, attributes);
    if (exporter_is_ok(exporter) &&
        !cdata_pour(blob_open(text), blob_writer_sink(&exporter->whole), error))
        error_locate(error, place);
    put(exporter, "</%s>\n", element);
}

static void put_test(struct exporter *exporter, const struct draft_test *test, bool is_sample,
                     const char *attributes)
{
    char answer[NAME_BYTES + 32];
    snprintf(answer, sizeof answer, "the answer to %s", test->name);
    put_element(exporter, is_sample ? "sample_input" : "test_input", attributes, test->input,
                test->name);
    put_element(exporter, is_sample ? "sample_output" : "test_output", attributes, test->answer,
                answer);
    if (test->input.length == 0 || test->answer.length == 0)
        export_note(exporter, test->name,
                    "this test has an empty file, which makes QDUOJ's FPS importer fail");
}

/* QDUOJ refuses an item in which one of the first three parts is blank. */
static void put_statement(struct exporter *exporter, struct draft *draft)
{
    static const char *const elements[STATEMENT_TEXT_PARTS] = {"description", "input", "output",
                                                               "hint"};
    struct statement_text statement_text = statement_text_choose(exporter, draft);
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        const char *text = statement_text_html(exporter, draft, &statement_text, i);
        if (!*text && i != STATEMENT_TEXT_HINT)
            text = "<p>See the description.</p>";
        put_element(exporter, elements[i], "", export_store(exporter, text, strlen(text)),
                    "the statement");
    }
}

/* `key` is an element and perhaps a language, such as "append C". */
static void put_code(struct exporter *exporter, const char *key, const json_t *code)
{
    int length = (int)strcspn(key, " ");
    struct error *error = exporter->error;
    put(exporter, "<%.*s language=\"", length, key);
    if (exporter_is_ok(exporter) && key[length])
        sink_put_escaped(blob_writer_sink(&exporter->whole), ESCAPE_XML, key + length + 1, error);
    put(exporter, "\">");
    if (exporter_is_ok(exporter))
        cdata_pour(stream_of_memory(json_string_value(code), json_string_length(code)),
                   blob_writer_sink(&exporter->whole), error);
    put(exporter, "</%.*s>\n", length, key);
}

/* Writes the code that an FPS item adds to solutions, and its templates. */
static void put_all_code(struct exporter *exporter, struct draft *draft)
{
    const char *key;
    json_t *language_rules = export_language_rules(exporter), *code;
    json_object_foreach(language_rules, key, code) put_code(exporter, key, code);
    json_decref(language_rules);

    void *next;
    json_object_foreach_safe(draft->metadata, next, key, code)
    {
        if (draft->origin != &format_hustoj || strncmp(key, "template", strlen("template")) != 0 ||
            !json_is_string(code))
            continue;
        put_code(exporter, key, code);
        json_object_del(draft->metadata, key);
    }
}

/* HUSTOJ and Hydro take each word of the source as a tag. */
static void put_source(struct exporter *exporter, struct draft *draft)
{
    const char *source = draft_metadata(draft, "source");
    const char *text = draft_take_tags(draft, source ? source : "");
    if (source)
        json_object_del(draft->metadata, "source");
    put_element(exporter, "source", "", export_store(exporter, text, strlen(text)), "the source");
}

static void put_program(struct exporter *exporter, const char *element,
                        const struct exported_program *exported)
{
    char language[64];
    snprintf(language, sizeof language, " language=\"%.40s\"", exported->resolved->language->title);
    put_element(exporter, element, language, exported_program_source(exporter, exported),
                exported->resolved->program->name);
}

/* HUSTOJ has changed the order of a tpj's arguments, so any checker becomes an spj. */
static void put_programs(struct exporter *exporter, struct draft *draft)
{
    for (size_t i = 0; i < draft->program_count; i++) {
        const struct draft_program *resolved = &draft->programs[i];
        if (draft->programs[i].is_taken && resolved->program->is_accepted &&
            (draft->programs[i].is_taken =
                 statement_text_is_text(exporter, resolved->main->blob, SAMPLE_BYTES)))
            put_program(exporter, "solution", &(struct exported_program){.resolved = resolved});
    }
    if (!draft->checker.resolved)
        return;
    put_program(exporter, "spj", &draft->checker);
    export_note(exporter, NULL,
                "HUSTOJ does not compile a checker that it imports; do that on the server");
}

/* HUSTOJ runs the first sample as a test, which then gets the points of a name without any. */
static void score_sample(struct draft *draft)
{
    struct node *first = node_first(&draft->groups, draft_samples(draft));
    draft_samples(draft)->scoring = SCORING_SUM;
    if (first && draft->is_scored)
        first->points = HUSTOJ_USUAL_POINTS;
}

static void write_item(struct exporter *exporter, struct draft *draft)
{
    if (exporter->number == 1)
        put(exporter, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<fps version=\"1.2\">\n");
    put(exporter, "<item>\n<title>");
    if (exporter_is_ok(exporter))
        sink_put_escaped(blob_writer_sink(&exporter->whole), ESCAPE_XML, draft->title,
                         exporter->error);
    double seconds = draft->limits.seconds;
    bool is_whole = seconds == floor(seconds);
    put(exporter,
        "</title>\n<time_limit unit=\"%s\">%.0f</time_limit>\n<memory_limit "
        "unit=\"mb\">%.0f</memory_limit>\n",
        is_whole ? "s" : "ms", is_whole ? seconds : fmax(1, round(seconds * 1000)),
        ceil(draft->limits.mib));
    put_statement(exporter, draft);
    for (size_t i = 0; i < draft->samples.count; i++)
        put_test(exporter, draft_test(&draft->samples, i), true, "");
    if (draft->samples.count > 1)
        export_note(exporter, NULL, "HUSTOJ imports only the first of the %zu samples",
                    draft->samples.count);
    int width = snprintf(NULL, 0, "%zu", draft->tests.count);
    for (size_t i = 0; i < draft->tests.count; i++) {
        char name[128] = "";
        if (draft->is_scored)
            snprintf(name, sizeof name, " name=\"%0*zu[%lld]\"", width % 21, i + 1,
                     llround(draft_test(&draft->tests, i)->points));
        put_test(exporter, draft_test(&draft->tests, i), false, name);
    }
    put_all_code(exporter, draft);
    put_programs(exporter, draft);
    score_sample(draft);
    put_source(exporter, draft);
    put(exporter, "</item>\n");
}

/* A sample of only whitespace is read as none. */
static bool holds_sample(struct exporter *exporter, struct blob text)
{
    struct draft scratch = {0};
    const char *bytes = statement_text_is_text(exporter, text, SAMPLE_BYTES)
                            ? export_load(exporter, &scratch, text)
                            : "";
    bool has_token = bytes[strspn(bytes, " \t\r\n")] != '\0';
    draft_free(&scratch);
    return has_token;
}

static void finish(struct exporter *exporter)
{
    put(exporter, "</fps>\n");
    export_file(exporter, "fps.xml", blob_finish(&exporter->whole));
}

static const struct program_support program_support = {
    .checker_types =
        (const struct checker_type[]){{.protocol = &protocol_hustoj, .type = "spj"}, {0}},
    .adapter_protocol =
        &(const struct adapter_protocol){.type = "spj",
                                         .input = 1,
                                         .answer = 2,
                                         .output = 3,
                                         .share = {"points %.10f\n", "points %.10f\n"},
                                         .share_scale = 1},
    .languages = "c cpp ",
    .has_testlib = true,
    .solutions = KEEPS_RIGHT_SOLUTIONS};

const struct target target_fps = {
    .name = "fps",
    .title = "FPS",
    .format = &format_hustoj,
    .holds = HOLDS_LANGUAGE_RULES | HOLDS_POINTS | HOLDS_TIME | HOLDS_MEMORY | HOLDS_TITLE |
             HOLDS_STATEMENT | DEMANDS_TIME | DEMANDS_MEMORY,
    .arrangement = ARRANGE_ONE_FILE,
    .holds_sample = holds_sample,
    .program_support = &program_support,
    .write = write_item,
    .finish = finish,
};
