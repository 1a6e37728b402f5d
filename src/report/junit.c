/* JUnit XML: a test suite for each source. */
#include "pipeline/read/naming/name.h"
#include "report/prose.h"
#include "report/report.h"

#include <inttypes.h>
#include <string.h>

static void attribute(struct report *report, const char *name, const char *value)
{
    fprintf(report->out, " %s=\"", name);
    escape_print(report->out, ESCAPE_XML, value);
    fputc('"', report->out);
}

static void open_suite(struct report *report, const char *name, struct pass_counts score,
                       unsigned errors)
{
    fputs("  <testsuite", report->out);
    attribute(report, "name", name);
    fprintf(report->out, " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%u\">\n",
            score.passed + score.failed + errors, score.failed, errors);
}

static void open_class(struct report *report, const struct record *record)
{
    /* GitLab drops a case that has the names of one in another command's report. */
    fputs("    <testcase classname=\"", report->out);
    if (strcmp(record->command, "verify") != 0) {
        escape_print(report->out, ESCAPE_XML, record->command);
        fputc(' ', report->out);
    }
    escape_print(report->out, ESCAPE_XML, record->source);
    fputc('"', report->out);
}

static void open_case(struct report *report, const struct record *record, const char *name)
{
    open_class(report, record);
    attribute(report, "name", name);
}

static void write_change(struct report *report, const struct record *record)
{
    open_class(report, record);
    fputs(" name=\"", report->out);
    prose_change(report->out, ESCAPE_XML, &record->change);
    fputs("\"><failure", report->out);
    attribute(report, "type", record->change.kind);
    attribute(report, "message",
              record->change.message ? record->change.message : record->change.kind);
    fputc('>', report->out);
    prose_lines(report->out, ESCAPE_XML, "", record);
    fputs("</failure></testcase>\n", report->out);
}

static void begin(struct report *report)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", report->out);
}

static void write_test(struct report *report, const struct record *record)
{
    open_case(report, record, record->test.name);
    if (!record->test.fault) {
        fputs("/>\n", report->out);
        return;
    }
    fputs("><failure", report->out);
    attribute(report, "type", record->test.fault);
    attribute(report, "message", record->test.message);
    fputc('>', report->out);
    prose_test_fault(report->out, ESCAPE_XML, record);
    fputs("</failure></testcase>\n", report->out);
}

static void write_solution(struct report *report, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    open_case(report, record, solution->name);
    fputc('>', report->out);
    if (solution_has_failed(solution)) {
        fputs("<failure", report->out);
        attribute(report, "type", run_verdict_name(solution->verdict));
        const char *message = solution->unexpected_result;
        if (!message)
            message = solution->test ? solution->message : "it does not compile";
        attribute(report, "message", message);
        fputc('>', report->out);
        if (solution->message)
            prose_solution_fault(report->out, ESCAPE_XML, "", solution);
        fputs("</failure>", report->out);
    }
    char score[SCORE_TEXT_BYTES];
    fprintf(report->out, "<system-out>%s, %s</system-out></testcase>\n",
            run_verdict_name(solution->verdict),
            record_score_text(solution->score, solution->most, score));
}

static void write_mistakes(struct report *report, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        char name[2 * NAME_BYTES];
        snprintf(name, sizeof name, "%s%s%s: %s", audit->package ? audit->package : "",
                 audit->package && *audit->package ? ": " : "", audit->problem->name,
                 mistake->mistake->name);
        open_case(report, record, name);
        fputc('>', report->out);
        if (audit->survivors & mistake->bit) {
            fputs("<failure type=\"survivor\"", report->out);
            attribute(report, "message", mistake->mistake->description);
            fputs("/>", report->out);
        }
        fputs("<system-out>", report->out);
        prose_mistake_result(report->out, ESCAPE_XML, audit, mistake, FEW_NAMES);
        fputs("</system-out></testcase>\n", report->out);
    }
}

static void write_error(struct report *report, const struct record *record)
{
    open_suite(report, record->source, (struct pass_counts){0}, 1);
    open_case(report, record, record->source);
    fputs("><error", report->out);
    attribute(report, "message", record->error.message);
    fputs("/></testcase>\n  </testsuite>\n", report->out);
}

static void write_note(struct report *report, const struct record *record)
{
    if (!report->in_notes)
        fputs("    <system-out>", report->out);
    report->in_notes = true;
    prose_lines(report->out, ESCAPE_XML, "", record);
}

static void close_suite(struct report *report, const struct record *last)
{
    write_note(report, last);
    fputs("</system-out>\n  </testsuite>\n", report->out);
    report->in_notes = false;
}

static void write_record(struct report *report, const struct record *record)
{
    switch (record->type) {
    case RECORD_START:
        open_suite(report, record->source,
                   (struct pass_counts){
                       record->counts->total.passed + record->counts->mistakes.passed +
                           record->counts->solutions.passed + record_is_of_no_change(record),
                       record->counts->total.failed + record->counts->mistakes.failed +
                           record->counts->solutions.failed + record->counts->changes},
                   0);
        if (record_is_of_no_change(record)) {
            open_case(report, record, NO_CHANGE);
            fputs("/>\n", report->out);
        }
        break;
    case RECORD_CHANGE:
        write_change(report, record);
        break;
    case RECORD_TEST:
        write_test(report, record);
        break;
    case RECORD_COLUMNS:
        break;
    case RECORD_SOLUTION:
        write_solution(report, record);
        break;
    case RECORD_MISTAKES:
        write_mistakes(report, record);
        break;
    case RECORD_ERROR:
        write_error(report, record);
        break;
    case RECORD_SUMMARY:
        close_suite(report, record);
        break;
    case RECORD_TOTAL:
        open_suite(report, "total", (struct pass_counts){0}, 0);
        close_suite(report, record);
        break;
    default:
        write_note(report, record);
    }
}

static void end(struct report *report)
{
    fputs("</testsuites>\n", report->out);
}

const struct report_format report_junit = {"junit", begin, write_record, end, NULL};
