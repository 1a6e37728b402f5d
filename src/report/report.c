#include "report/report.h"

const struct report_format *const report_formats[] = {
    &report_text, &report_tap, &report_junit, &report_jsonl, &report_csv, &report_html, NULL};

void report_begin(struct report *report)
{
    if (report->format->begin)
        report->format->begin(report);
}

void report_write(struct report *report, const struct record *record)
{
    report->format->write(report, record);
    if (record->type == RECORD_SUMMARY)
        counts_merge(&report->total, record->counts);
    if (record->type == RECORD_SUMMARY || record->type == RECORD_ERROR) {
        report->total.sources += record->type == RECORD_SUMMARY || !record->error.follows_summary;
        report->total.errors += record->type == RECORD_ERROR;
        snprintf(report->command, sizeof report->command, "%s", record->command);
    }
}

/* One summary of loose files is its own total. */
static void write_end(struct report *report)
{
    const struct counts *total = &report->total;
    if (total->sources - total->errors > 1 || total->packages > 0)
        report->format->write(
            report,
            &(struct record){.type = RECORD_TOTAL, .command = report->command, .counts = total});
    if (report->format->end)
        report->format->end(report);
}

bool report_end(struct report *report, bool is_whole, struct error *error)
{
    if (is_whole)
        write_end(report);
    return !report->format->close || report->format->close(report, is_whole, error);
}
