/* The report for people.  An error is left to standard error. */
#include "report/prose.h"
#include "report/report.h"

static void write_test(struct report *report, const struct record *record)
{
    if (record->test.fault) {
        fputs(report->colour ? "\033[1;31mFAIL\033[0m " : "FAIL ", report->out);
        prose_test_fault(report->out, ESCAPE_TEXT, record);
    } else if (report->verbose) {
        fputs(report->colour ? "\033[32mok\033[0m   " : "ok   ", report->out);
        prose_test_name(report->out, ESCAPE_TEXT, record);
    } else {
        return;
    }
    fputc('\n', report->out);
}

static void write_record(struct report *report, const struct record *record)
{
    bool is_omitted = record->type == RECORD_WARNING ? report->omits_warnings : report->quiet;
    if (record->type == RECORD_TEST)
        write_test(report, record);
    else if (!is_omitted)
        prose_lines(report->out, ESCAPE_TEXT, "", record);
}

const struct report_format report_text = {.name = "text", .write = write_record};
