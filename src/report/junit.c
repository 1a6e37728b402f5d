/* JUnit XML: a test suite for each source. */
#include "pipeline/read/naming/name.h"
#include "report/prose.h"
#include "report/report.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static void attribute(struct report *report, const char *name, const char *value)
{
    fprintf(report->out, " %s=\"", name);
    escape_print(report->out, ESCAPE_XML, value);
    fputc('"', report->out);
}

/* How many cases of each kind a suite has. */
struct case_counts {
    uint64_t passed, failed, skipped, errors;
};

static void open_suite(struct report *report, const char *name, struct case_counts cases)
{
    fputs("  <testsuite", report->out);
    attribute(report, "name", name);
    fprintf(report->out, " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%" PRIu64 "\"",
            cases.passed + cases.failed + cases.skipped + cases.errors, cases.failed, cases.errors);
    if (cases.skipped > 0)
        fprintf(report->out, " skipped=\"%" PRIu64 "\"", cases.skipped);
    fputs(">\n", report->out);
}

/* Opens the element that says why a case has not passed.  Its text follows, and then
 * close_failure. */
static void open_failure(struct report *report, bool is_known, const char *type,
                         const char *message)
{
    if (is_known) {
        fputs("<skipped message=\"known: ", report->out);
    } else {
        fputs("<failure", report->out);
        attribute(report, "type", type);
        fputs(" message=\"", report->out);
    }
    escape_print(report->out, ESCAPE_XML, message);
    fputs("\">", report->out);
}

static void close_failure(struct report *report, bool is_known)
{
    fputs(is_known ? "</skipped>" : "</failure>", report->out);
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
    fputs("\">", report->out);
    open_failure(report, false, record->change.kind,
                 record->change.message ? record->change.message : record->change.kind);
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
    fputc('>', report->out);
    open_failure(report, record->test.is_known, record->test.fault, record->test.message);
    prose_test_fault(report->out, ESCAPE_XML, record);
    close_failure(report, record->test.is_known);
    fputs("</testcase>\n", report->out);
}

static void write_solution(struct report *report, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    open_case(report, record, solution->name);
    fputc('>', report->out);
    if (solution_has_failed(solution)) {
        const char *message = solution->unexpected_result;
        if (!message)
            message = solution->verdict == RUN_CE ? "it does not compile" : solution->message;
        open_failure(report, solution->is_known, run_verdict_name(solution->verdict), message);
        if (solution->message)
            prose_solution_fault(report->out, ESCAPE_XML, "", solution);
        close_failure(report, solution->is_known);
    }
    char text[RESULT_TEXT_BYTES];
    fprintf(report->out, "<system-out>%s</system-out></testcase>\n",
            solution_result_text(solution, text));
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
            bool is_known = audit->known & mistake->bit;
            open_failure(report, is_known, "survivor", mistake->mistake->description);
            close_failure(report, is_known);
        }
        fputs("<system-out>", report->out);
        prose_mistake_result(report->out, ESCAPE_XML, audit, mistake, FEW_NAMES);
        fputs("</system-out></testcase>\n", report->out);
    }
}

static void write_counterexample(struct report *report, const struct record *record)
{
    const struct counterexample_record *found = &record->counterexample;
    open_class(report, record);
    fputs(" name=\"", report->out);
    prose_counterexample_name(report->out, ESCAPE_XML, found);
    fputs("\">", report->out);
    open_failure(report, found->is_known, found->kind, found->message);
    prose_counterexample_input(report->out, ESCAPE_XML, "", found);
    close_failure(report, found->is_known);
    fputs("</testcase>\n", report->out);
}

static void write_error(struct report *report, const struct record *record)
{
    open_suite(report, record->source, (struct case_counts){.errors = 1});
    open_case(report, record, record->source);
    fputs("><error", report->out);
    attribute(report, "message", record->error.message);
    fputs("/></testcase>\n  </testsuite>\n", report->out);
}

static void write_note(struct report *report, const struct record *record)
{
    if (!report->notes.out)
        printing_open(&report->notes);
    prose_lines(report->notes.out, ESCAPE_XML, "", record);
}

static void write_warning(struct report *report, const struct record *record)
{
    const struct warning_record *warning = &record->warning;
    if (!warning->is_known && !report->strict) {
        write_note(report, record);
        return;
    }
    open_class(report, record);
    fputs(" name=\"", report->out);
    prose_warning_name(report->out, ESCAPE_XML, NULL, warning);
    fputs("\">", report->out);
    open_failure(report, warning->is_known, warning->kind, warning->message);
    prose_lines(report->out, ESCAPE_XML, "", record);
    close_failure(report, warning->is_known);
    fputs("</testcase>\n", report->out);
}

/* Each submission that a student has not handed in is a failure. */
static void write_standing(struct report *report, const struct record *record)
{
    const struct standing_record *standing = &record->standing;
    write_note(report, record);
    for (size_t i = 0; i < standing->count; i++) {
        if (standing->marks[i].verdict != RUN_SKIPPED)
            continue;
        open_class(report, record);
        fputs(" name=\"", report->out);
        prose_missing_name(report->out, ESCAPE_XML, standing, &standing->marks[i]);
        fputs("\">", report->out);
        open_failure(report, false, "missing", NOT_HANDED_IN);
        fputs("</failure></testcase>\n", report->out);
    }
}

static void start_source(struct report *report, const struct record *record)
{
    const struct counts *counts = record->counts;
    struct case_counts cases = {.passed = counts->total.passed + counts->mistakes.passed +
                                          counts->solutions.passed + record_is_of_no_change(record),
                                .failed = counts->total.failed + counts->mistakes.failed +
                                          counts->solutions.failed + counts->counterexamples +
                                          counts->changes + counts->missing +
                                          (report->strict ? counts->warnings : 0),
                                .skipped = counts->known};
    open_suite(report, record->source, cases);
    if (record_is_of_no_change(record)) {
        open_case(report, record, NO_CHANGE);
        fputs("/>\n", report->out);
    }
}

/* Frees the notes, after printing them if they are wanted. */
static void end_notes(struct report *report, bool are_wanted)
{
    if (!report->notes.out)
        return;
    printing_close(&report->notes);
    if (are_wanted)
        fprintf(report->out, "    <system-out>%s</system-out>\n", report->notes.text);
    free(report->notes.text);
    report->notes = (struct printing){0};
}

static void close_suite(struct report *report, const struct record *last)
{
    write_note(report, last);
    end_notes(report, true);
    fputs("  </testsuite>\n", report->out);
}

static void write_record(struct report *report, const struct record *record)
{
    switch (record->type) {
    case RECORD_START:
        start_source(report, record);
        break;
    case RECORD_WARNING:
        write_warning(report, record);
        break;
    case RECORD_STANDING:
        write_standing(report, record);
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
    case RECORD_COUNTEREXAMPLE:
        write_counterexample(report, record);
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
        open_suite(report, "total", (struct case_counts){0});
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

/* A report that is cut short may have notes left. */
static bool close_report(struct report *report, bool is_whole, struct error *error)
{
    (void)is_whole, (void)error;
    end_notes(report, false);
    return true;
}

const struct report_format report_junit = {"junit", begin, write_record, end, close_report};
