#include "report/report.h"

#include "base/array.h"

#include <inttypes.h>
#include <string.h>

const struct report_format *report_format_named(const char *name)
{
    static const struct report_format *const formats[] = {&report_text, &report_tap, &report_junit,
                                                          &report_jsonl};
    for (size_t i = 0; i < COUNT_OF(formats); i++)
        if (strcmp(formats[i]->name, name) == 0)
            return formats[i];
    return NULL;
}

struct printer {
    FILE *out;
    enum escape_style style;
    const char *prefix, *source;
};

static void print_line(void *context, const char *line)
{
    const struct printer *printer = context;
    fputs(printer->prefix, printer->out);
    escape_print(printer->out, printer->style, printer->source);
    fputs(": ", printer->out);
    escape_print(printer->out, printer->style, line);
    fputc('\n', printer->out);
}

void report_print_summary(const struct report *report, const struct summary *summary,
                          enum escape_style style, const char *prefix)
{
    struct printer printer = {report->out, style, prefix, summary->source->label};
    for (size_t i = 0; i < PROBLEM_COUNT; i++) {
        struct score score = summary->problems[i];
        char line[128];
        snprintf(line, sizeof line, "%s: %" PRIu64 " passed, %" PRIu64 " failed", problems[i]->name,
                 score.passed, score.failed);
        if (score.passed + score.failed > 0)
            print_line(&printer, line);
    }
    if (summary->survey)
        survey_describe(summary->survey, &summary->source->catalog, print_line, &printer);
}
