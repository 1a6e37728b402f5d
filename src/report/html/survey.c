/* A survey, with a bar for the part of each variable's bounds that the tests cover. */
#include "report/html/page.h"

#include <inttypes.h>
#include <math.h>

/* Bounds span many orders of magnitude, so the scale is logarithmic. */
static double percent_of(struct range bounds, uint64_t value)
{
    double whole = log1p((double)(bounds.most - bounds.least));
    return value <= bounds.least ? 0
                                 : fmin(100, 100 * log1p((double)(value - bounds.least)) / whole);
}

static void print_variable(FILE *out, const struct variable *variable, struct range seen)
{
    struct range stated = variable->stated;
    fprintf(out, "<tr><th>%s%s<td class=n>%" PRIu64 "<td class=track><div class=bar>",
            variable->is_string ? "length of " : "", variable->name, stated.least);
    if (seen.least <= seen.most) {
        double from = percent_of(stated, seen.least),
               width = fmax(1, percent_of(stated, seen.most) - from);
        fprintf(out, "<i style=\"margin-left:%.1f%%;width:%.1f%%\"></i>", fmin(from, 100 - width),
                width);
    }
    fprintf(out, "</div><td>%" PRIu64 "<td>", stated.most);
    if (seen.least > seen.most) {
        fputs("<span class=doubt>never occurs</span>\n", out);
        return;
    }
    bool low = seen.least > stated.least, high = seen.most < stated.most;
    fprintf(out, "%" PRIu64 " to %" PRIu64, seen.least, seen.most);
    if (low && high)
        fputs(" <span class=doubt>neither bound reached</span>", out);
    else if (low || high)
        fprintf(out, " <span class=doubt>%s bound never reached</span>", low ? "lower" : "upper");
    fputc('\n', out);
}

static void print_line(void *out, const char *line)
{
    fputs("<li>", out);
    html_text(out, line);
}

void html_add_surveys(struct page *page, const char *source, const char *package,
                      const struct counts *counts)
{
    for (size_t i = 0; problems[i]; i++) {
        const struct survey *survey = &counts->problems[i].survey;
        FILE *out = survey->tests > 0 ? page_add_row(page, SECTION_SURVEYS) : NULL;
        if (!out)
            continue;
        fputs("<article><h3>", out);
        html_place(out, source, package);
        fprintf(out,
                ": %s, %" PRIu64
                " valid</h3>\n<table class=survey><thead><tr><th>Variable<th class=n>From"
                "<th>Covered, on a logarithmic scale<th>To<th>In the tests<tbody>\n",
                problems[i]->name, survey->tests);
        for (size_t field = 0; field <= problems[i]->header_count; field++)
            print_variable(out, &problems[i]->variables[field], survey->seen[field]);
        fputs("</table>\n<ul>", out);
        survey_describe_kinds(survey, problems[i], print_line, out);
        fputs("</ul></article>\n", out);
    }
}
