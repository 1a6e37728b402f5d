/* The report for people. */
#include "report/report.h"

static void test(struct report *report, const struct summary *summary,
                 const struct finding *finding)
{
    (void)summary;
    if (finding->fault) {
        fputs(report->colour ? "\033[1;31mFAIL\033[0m " : "FAIL ", report->out);
        finding_print_fault(report->out, ESCAPE_TEXT, finding);
    } else if (report->verbose) {
        fputs(report->colour ? "\033[32mok\033[0m   " : "ok   ", report->out);
        finding_print_name(report->out, ESCAPE_TEXT, finding);
    } else {
        return;
    }
    fputc('\n', report->out);
}

static void end_source(struct report *report, const struct summary *summary)
{
    if (!report->quiet)
        report_print_summary(report, summary, ESCAPE_TEXT, "");
}

const struct report_format report_text = {.name = "text", .test = test, .end_source = end_source};
