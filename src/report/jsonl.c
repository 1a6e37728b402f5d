/* JSON Lines.  docs/formats.md lists the fields, which later releases may only add to. */
#include "base/utf8.h"
#include "report/report.h"

#include <inttypes.h>

static void put_string(FILE *out, const char *text)
{
    fputs(text ? "\"" : "null", out);
    if (text) {
        escape_print(out, ESCAPE_JSON, text);
        fputc('"', out);
    }
}

static void string_field(FILE *out, const char *key, const char *text)
{
    fprintf(out, ",\"%s\":", key);
    put_string(out, text);
}

/* Replacing invalid UTF-8 makes different names look alike, so their bytes are given too. */
static void name_field(FILE *out, const char *key, const char *name)
{
    string_field(out, key, name);
    if (!name || utf8_valid(name))
        return;
    fprintf(out, ",\"%s_hex\":\"", key);
    for (; *name; name++)
        fprintf(out, "%02x", (unsigned char)*name);
    fputc('"', out);
}

static void number_field(FILE *out, const char *key, bool present, uint64_t value)
{
    if (present)
        fprintf(out, ",\"%s\":%" PRIu64, key, value);
    else
        fprintf(out, ",\"%s\":null", key);
}

static void flag_field(FILE *out, const char *key, bool value)
{
    fprintf(out, ",\"%s\":%s", key, value ? "true" : "false");
}

static void open_record(FILE *out, const char *type, const char *source)
{
    fprintf(out, "{\"type\":\"%s\"", type);
    name_field(out, "source", source);
}

static void put_difference(FILE *out, const struct finding *finding)
{
    const struct difference *difference = &finding->difference;
    char text[EXCERPT_TEXT_BYTES];
    number_field(out, "query", difference->query > 0, difference->query);
    string_field(out, "archived",
                 difference->has_archived ? excerpt_text(&difference->archived, text) : NULL);
    string_field(out, "expected",
                 difference->has_right ? excerpt_text(&difference->right, text) : NULL);
}

static void test(struct report *report, const struct summary *summary,
                 const struct finding *finding)
{
    FILE *out = report->out;
    open_record(out, "test", summary->source->label);
    name_field(out, "test", finding->test);
    name_field(out, "answer", finding->answer);
    string_field(out, "problem", finding->problem ? finding->problem->name : NULL);
    string_field(out, "status", finding->fault ? "failed" : "passed");
    if (finding->fault) {
        string_field(out, "fault", fault_name(finding->fault, report->validating));
        name_field(out, "file", finding->file);
        number_field(out, "line", finding->line > 0, finding->line);
        string_field(out, "message", finding->message.text);
    }
    if (finding->fault == FAULT_MISMATCH)
        put_difference(out, finding);
    fputs("}\n", out);
}

static void put_coverage(FILE *out, const struct problem *problem, const struct coverage *coverage)
{
    fputs(",\"variables\":{", out);
    for (size_t i = 0; i <= problem->header_count; i++) {
        struct range seen = coverage->seen[i], stated = problem->variables[i].stated;
        fprintf(out, "%s\"%s\":{\"lower_bound\":%" PRIu64, i > 0 ? "," : "",
                problem->variables[i].name, stated.least);
        number_field(out, "upper_bound", true, stated.most);
        number_field(out, "least", seen.least <= seen.most, seen.least);
        number_field(out, "greatest", seen.least <= seen.most, seen.most);
        flag_field(out, "reaches_lower", seen.least == stated.least);
        flag_field(out, "reaches_upper", seen.most == stated.most);
        fputc('}', out);
    }
    fputc('}', out);
    for (size_t i = 0; problem->subtask && i < MAX_SUBTASKS; i++)
        fprintf(out, "%s\"%u\":%" PRIu64 "%s", i > 0 ? "," : ",\"subtasks\":{",
                problem->subtask_points[i], coverage->subtasks[i],
                i + 1 == MAX_SUBTASKS ? "}" : "");
    flag_field(out, "has_lucky", coverage->verdicts & VERDICT_YES);
    flag_field(out, "has_unlucky", coverage->verdicts & VERDICT_NO);
}

static void put_duplicates(FILE *out, const struct summary *summary)
{
    const struct catalog *catalog = &summary->source->catalog;
    for (size_t i = 0; i < catalog->count; i++) {
        const struct member *member = catalog->members[i];
        if (member->partner) {
            open_record(out, "duplicate", summary->source->label);
            name_field(out, "test", member->name);
            name_field(out, "same_as", member->partner->name);
            fputs("}\n", out);
        }
    }
}

static void end_source(struct report *report, const struct summary *summary)
{
    FILE *out = report->out;
    if (summary->survey)
        put_duplicates(out, summary);
    open_record(out, "summary", summary->source->label);
    number_field(out, "passed", true, summary->total.passed);
    number_field(out, "failed", true, summary->total.failed);
    number_field(out, "skipped", true, summary->skipped);
    fputs(",\"problems\":{", out);
    const char *comma = "";
    for (size_t i = 0; i < PROBLEM_COUNT; i++) {
        struct score score = summary->problems[i];
        if (score.passed + score.failed == 0)
            continue;
        fprintf(out, "%s\"%s\":{\"passed\":%" PRIu64, comma, problems[i]->name, score.passed);
        number_field(out, "failed", true, score.failed);
        if (summary->survey && score.passed > 0)
            put_coverage(out, problems[i], &summary->survey->problems[i]);
        fputc('}', out);
        comma = ",";
    }
    fputs("}}\n", out);
}

static void failed_source(struct report *report, const char *source, const char *cause)
{
    open_record(report->out, "error", source);
    string_field(report->out, "message", cause);
    fputs("}\n", report->out);
}

const struct report_format report_jsonl = {
    .name = "jsonl", .test = test, .end_source = end_source, .failed_source = failed_source};
