/* TAP version 13, the last that Debian's prove accepts.  The plan comes last, so a report that is
 * cut off fails. */
#include "report/prose.h"
#include "report/report.h"

#include <inttypes.h>

static void begin(struct report *report)
{
    fputs("TAP version 13\n", report->out);
}

static void write_test(struct report *report, const struct record *record)
{
    fprintf(report->out, "%sok %" PRIu64 " - ", record->test.fault ? "not " : "", ++report->points);
    prose_test_name(report->out, ESCAPE_TAP, record);
    if (record->test.fault) {
        fputs("\n# ", report->out);
        prose_test_fault(report->out, ESCAPE_TEXT, record);
    }
    fputc('\n', report->out);
}

static void write_solution(struct report *report, const struct record *record)
{
    fprintf(report->out, "%sok %" PRIu64 " - ",
            solution_has_failed(&record->solution) ? "not " : "", ++report->points);
    prose_solution_place(report->out, ESCAPE_TAP, record);
    fputs("\n# ", report->out);
    prose_solution_result(report->out, ESCAPE_TEXT, "# ", &record->solution);
    fputc('\n', report->out);
}

static void write_mistakes(struct report *report, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        fprintf(report->out, "%sok %" PRIu64 " - ", audit->survivors & mistake->bit ? "not " : "",
                ++report->points);
        prose_audit_place(report->out, ESCAPE_TAP, record);
        fprintf(report->out, ": %s\n# %s: ", mistake->mistake->name, mistake->mistake->description);
        prose_mistake_result(report->out, ESCAPE_TEXT, audit, mistake, FEW_NAMES);
        fputc('\n', report->out);
    }
}

static void write_change(struct report *report, const struct record *record)
{
    fprintf(report->out, "not ok %" PRIu64 " - ", ++report->points);
    prose_change(report->out, ESCAPE_TAP, &record->change);
    prose_change_detail(report->out, ESCAPE_TAP, &record->change);
    fputc('\n', report->out);
}

static void write_error(struct report *report, const struct record *record)
{
    fprintf(report->out, "not ok %" PRIu64 " - ", ++report->points);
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
    else if (record->type == RECORD_CHANGE)
        write_change(report, record);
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
