#include "report/report.h"

const struct report_format *const report_formats[] = {&report_text, &report_tap, &report_junit,
                                                      &report_jsonl, NULL};

void report_begin(struct report *report)
{
    if (report->format->begin)
        report->format->begin(report);
}

void report_write(struct report *report, const struct record *record)
{
    report->format->write(report, record);
}

void report_end(struct report *report)
{
    if (report->format->end)
        report->format->end(report);
}
