/* TAP version 13, the last that Debian's prove accepts.  The plan comes last, so a report that is
 * cut off fails. */
#include "report/prose.h"
#include "report/report.h"

#include <inttypes.h>

static void begin(struct report *report)
{
    fputs("TAP version 13\n", report->out);
}

/* Starts a test point.  Its description follows, and then end_point. */
static void start_point(struct report *report, enum report_outcome outcome)
{
    fprintf(report->out, "%sok %" PRIu64 " - ", outcome == OUTCOME_FAILED ? "not " : "",
            ++report->points);
}

static void end_point(struct report *report, enum report_outcome outcome)
{
    fputs(outcome == OUTCOME_KNOWN ? " # SKIP known\n" : "\n", report->out);
}

static void write_test(struct report *report, const struct record *record)
{
    enum report_outcome outcome = outcome_of(record->test.fault, record->test.is_known);
    start_point(report, outcome);
    prose_test_name(report->out, ESCAPE_TAP, record);
    end_point(report, outcome);
    if (record->test.fault) {
        fputs("# ", report->out);
        prose_test_fault(report->out, ESCAPE_TEXT, record);
        fputc('\n', report->out);
    }
}

static void write_solution(struct report *report, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    enum report_outcome outcome = outcome_of(solution_has_failed(solution), solution->is_known);
    start_point(report, outcome);
    prose_solution_place(report->out, ESCAPE_TAP, record);
    end_point(report, outcome);
    fputs("# ", report->out);
    prose_solution_result(report->out, ESCAPE_TEXT, "# ", solution);
    fputc('\n', report->out);
}

static void write_mistakes(struct report *report, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        enum report_outcome outcome =
            outcome_of(audit->survivors & mistake->bit, audit->known & mistake->bit);
        start_point(report, outcome);
        prose_audit_place(report->out, ESCAPE_TAP, record);
        fprintf(report->out, ": %s", mistake->mistake->name);
        end_point(report, outcome);
        fprintf(report->out, "# %s: ", mistake->mistake->description);
        prose_mistake_result(report->out, ESCAPE_TEXT, audit, mistake, FEW_NAMES);
        fputc('\n', report->out);
    }
}

static void write_counterexample(struct report *report, const struct record *record)
{
    const struct counterexample_record *found = &record->counterexample;
    enum report_outcome outcome = outcome_of(true, found->is_known);
    start_point(report, outcome);
    escape_print(report->out, ESCAPE_TAP, record->source);
    fputc(':', report->out);
    prose_counterexample_name(report->out, ESCAPE_TAP, found);
    end_point(report, outcome);
    fputs("# ", report->out);
    escape_print(report->out, ESCAPE_TEXT, found->message);
    fputc('\n', report->out);
    prose_counterexample_input(report->out, ESCAPE_TEXT, "#     ", found);
}

static void write_change(struct report *report, const struct record *record)
{
    start_point(report, OUTCOME_FAILED);
    prose_change(report->out, ESCAPE_TAP, &record->change);
    prose_change_detail(report->out, ESCAPE_TAP, &record->change);
    end_point(report, OUTCOME_FAILED);
}

static void write_warning(struct report *report, const struct record *record)
{
    enum report_outcome outcome = outcome_of(report->strict, record->warning.is_known);
    if (outcome != OUTCOME_PASSED) {
        start_point(report, outcome);
        prose_warning_name(report->out, ESCAPE_TAP, record->source, &record->warning);
        end_point(report, outcome);
    }
    prose_lines(report->out, ESCAPE_TEXT, "# ", record);
}

/* Each submission that a student has not handed in is a failure. */
static void write_standing(struct report *report, const struct record *record)
{
    const struct standing_record *standing = &record->standing;
    prose_lines(report->out, ESCAPE_TEXT, "# ", record);
    for (size_t i = 0; i < standing->count; i++) {
        if (standing->marks[i].verdict != RUN_SKIPPED)
            continue;
        start_point(report, OUTCOME_FAILED);
        prose_missing_name(report->out, ESCAPE_TAP, standing, &standing->marks[i]);
        fputs("\n# " NOT_HANDED_IN "\n", report->out);
    }
}

static void write_error(struct report *report, const struct record *record)
{
    start_point(report, OUTCOME_FAILED);
    escape_print(report->out, ESCAPE_TAP, record->source);
    fputs("\n# ", report->out);
    escape_print(report->out, ESCAPE_TEXT, record->error.message);
    fputc('\n', report->out);
}

static void write_record(struct report *report, const struct record *record)
{
    if (record->type == RECORD_TEST)
        write_test(report, record);
    else if (record->type == RECORD_SOLUTION)
        write_solution(report, record);
    else if (record->type == RECORD_MISTAKES)
        write_mistakes(report, record);
    else if (record->type == RECORD_COUNTEREXAMPLE)
        write_counterexample(report, record);
    else if (record->type == RECORD_CHANGE)
        write_change(report, record);
    else if (record->type == RECORD_WARNING)
        write_warning(report, record);
    else if (record->type == RECORD_STANDING)
        write_standing(report, record);
    else if (record_is_of_no_change(record))
        fprintf(report->out, "ok %" PRIu64 " - " NO_CHANGE "\n", ++report->points);
    else if (record->type == RECORD_ERROR)
        write_error(report, record);
    else
        prose_lines(report->out, ESCAPE_TEXT, "# ", record);
}

static void end(struct report *report)
{
    fprintf(report->out, "1..%" PRIu64 "\n", report->points);
}

const struct report_format report_tap = {"tap", begin, write_record, end, NULL};
