/* TAP version 13, the last that Debian's prove accepts.  The plan comes last, so a report that is
 * cut off fails. */
#include "report/report.h"

#include <inttypes.h>

static void begin(struct report *report)
{
    fputs("TAP version 13\n", report->out);
}

static void test(struct report *report, const struct summary *summary,
                 const struct finding *finding)
{
    (void)summary;
    fprintf(report->out, "%sok %" PRIu64 " - ", finding->fault ? "not " : "", ++report->tests);
    finding_print_name(report->out, ESCAPE_TAP, finding);
    if (finding->fault) {
        fputs("\n# ", report->out);
        finding_print_fault(report->out, ESCAPE_TEXT, finding);
    }
    fputc('\n', report->out);
}

static void end_source(struct report *report, const struct summary *summary)
{
    report_print_summary(report, summary, ESCAPE_TEXT, "# ");
}

static void failed_source(struct report *report, const char *source, const char *cause)
{
    fprintf(report->out, "not ok %" PRIu64 " - ", ++report->tests);
    escape_print(report->out, ESCAPE_TAP, source);
    fputs("\n# ", report->out);
    escape_print(report->out, ESCAPE_TEXT, cause);
    fputc('\n', report->out);
}

static void end(struct report *report)
{
    fprintf(report->out, "1..%" PRIu64 "\n", report->tests);
}

const struct report_format report_tap = {"tap", begin, NULL, test, end_source, failed_source, end};
