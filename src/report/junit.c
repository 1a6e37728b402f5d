/* JUnit XML: a test suite for each source. */
#include "report/report.h"

#include <inttypes.h>

static void attribute(struct report *report, const char *name, const char *value)
{
    fprintf(report->out, " %s=\"", name);
    escape_print(report->out, ESCAPE_XML, value);
    fputc('"', report->out);
}

static void open_suite(struct report *report, const char *source, struct score score,
                       unsigned errors)
{
    fputs("  <testsuite", report->out);
    attribute(report, "name", source);
    fprintf(report->out, " tests=\"%" PRIu64 "\" failures=\"%" PRIu64 "\" errors=\"%u\">\n",
            score.passed + score.failed + errors, score.failed, errors);
}

static void open_case(struct report *report, const char *source, const char *name)
{
    fputs("    <testcase", report->out);
    attribute(report, "classname", source);
    attribute(report, "name", name);
}

static void begin(struct report *report)
{
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", report->out);
}

static void begin_source(struct report *report, const struct summary *summary)
{
    open_suite(report, summary->source->label, summary->total, 0);
}

static void test(struct report *report, const struct summary *summary,
                 const struct finding *finding)
{
    open_case(report, summary->source->label, finding->test);
    if (!finding->fault) {
        fputs("/>\n", report->out);
        return;
    }
    fputs("><failure", report->out);
    attribute(report, "type", fault_name(finding->fault, report->validating));
    attribute(report, "message", finding->message.text);
    fputc('>', report->out);
    finding_print_fault(report->out, ESCAPE_XML, finding);
    fputs("</failure></testcase>\n", report->out);
}

static void end_source(struct report *report, const struct summary *summary)
{
    fputs("    <system-out>", report->out);
    report_print_summary(report, summary, ESCAPE_XML, "");
    fputs("</system-out>\n  </testsuite>\n", report->out);
}

static void failed_source(struct report *report, const char *source, const char *cause)
{
    open_suite(report, source, (struct score){0}, 1);
    open_case(report, source, source);
    fputs("><error", report->out);
    attribute(report, "message", cause);
    fputs("/></testcase>\n  </testsuite>\n", report->out);
}

static void end(struct report *report)
{
    fputs("</testsuites>\n", report->out);
}

const struct report_format report_junit = {"junit",    begin,         begin_source, test,
                                           end_source, failed_source, end};
