/* One self-contained page, without scripts.  This file sorts the records into its sections. */
#include "report/html/page.h"

#include "base/array.h"
#include "base/memory.h"
#include "report/prose.h"
#include "report/report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static void print_cell(FILE *out, const char *text)
{
    fputs("<td>", out);
    html_text(out, text);
}

static void open_row(FILE *out, const char *source, const char *name)
{
    fputs("\n<tr><td>", out);
    html_place(out, source, name);
}

static void print_values(FILE *out, const char *expected, const char *found)
{
    const char *values[] = {expected, found};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        if (!expected && !found) {
            fputs("<td>", out);
            continue;
        }
        fprintf(out, "<td class=%c>%s", "ef"[i], values[i] ? "" : "<em>the end of the file</em>");
        html_text(out, values[i]);
    }
}

static void add_line(struct page *page, enum section_kind kind, const char *source,
                     const char *name, const char *text)
{
    FILE *out = page_add_row(page, kind);
    if (!out)
        return;
    open_row(out, source, name);
    print_cell(out, text);
}

static void add_test(struct page *page, const struct record *record)
{
    const struct test_record *test = &record->test;
    const char *source = test->is_lone_file ? NULL : record->source;
    if (test->is_known) {
        add_line(page, SECTION_KNOWN, source, test->file, test->message);
        return;
    }
    FILE *out = page_add_row(page, test->fault ? SECTION_FAILURES : SECTION_PASSED);
    if (!out)
        return;
    open_row(out, source, test->fault ? test->file : test->name);
    if (test->fault && test->line > 0)
        fprintf(out, ":%" PRIu64, test->line);
    print_cell(out, test->fault ? test->message : test->problem);
    if (test->fault)
        print_values(out, test->expected, test->archived);
}

static void add_change(struct page *page, const struct change_record *change)
{
    FILE *out = page_add_row(page, SECTION_CHANGES);
    if (!out)
        return;
    fputs("\n<tr><td>", out);
    prose_change(out, ESCAPE_XML, change);
    if (change->line > 0)
        fprintf(out, ":%" PRIu64, change->line);
    print_cell(out, change->message);
    print_values(out, change->was, change->is);
}

static void add_rejected(struct page *page, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    FILE *out = page_add_row(page, SECTION_FAILURES);
    if (!out)
        return;
    open_row(out, solution->columns->is_audit ? record->source : NULL, solution->name);
    char text[RESULT_TEXT_BYTES];
    fprintf(out, "<td><b class=bad>%s</b>%s", solution_result_text(solution, text),
            solution->unexpected_result ? "; " : "");
    html_text(out, solution->unexpected_result);
    if (solution->message) {
        fputs(solution->test ? ": " : "<pre>", out);
        prose_solution_fault(out, ESCAPE_XML, "", solution);
        fputs(solution->test ? "" : "</pre>", out);
    }
    print_values(out, solution->expected, solution->found);
}

static void add_accepted(struct page *page, const struct solution_result *solution)
{
    FILE *out = page_add_row(page, SECTION_SOLUTIONS);
    if (!out)
        return;
    double kib = 0;
    for (size_t i = 0; i < solution->columns->count; i++)
        kib = fmax(kib, solution->runs[i].kib);
    open_row(out, NULL, solution->name);
    char text[RESULT_TEXT_BYTES];
    fprintf(out, "<td class=n>%s<td class=n>%.3f s<td class=n>%.1f MiB",
            solution_result_text(solution, text), solution_seconds(solution), kib / 1024);
}

static const char *mark_of_run(const void *context, size_t test)
{
    const struct solution_result *solution = context;
    enum run_verdict verdict = solution->runs ? solution->runs[test].verdict : RUN_CE;
    return verdict == RUN_AC ? NULL : run_verdict_name(verdict);
}

static void open_solutions(struct page *page, const struct record *record)
{
    html_close_subtasks(page);
    grid_close(page);
    FILE *out = page_add_row(page, SECTION_GRIDS);
    if (!out)
        return;
    fputs("<h3>", out);
    html_place(out, record->source, record->columns.package);
    fputs("</h3>\n<p class=key>An empty cell is a test passed. WA: wrong answer. TLE, MLE, OLE: "
          "past the "
          "limit on time, memory or output. RE: crashed. CE: does not compile. JE: the checker "
          "failed.",
          out);
    fputs(record->columns.is_audit
              ? " A dash: not run. A solution in bold does not get its expected result.</p>\n"
              : "</p>\n",
          out);
    grid_open(page, "Solution", !record->columns.is_pass_fail, record->columns.names,
              record->columns.count);
}

/* A package's own solutions are named from its folder. */
static void add_solution(struct page *page, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    const char *package = solution->columns->is_audit ? solution->columns->package : NULL;
    size_t shared = package && *package && strncmp(solution->name, package, strlen(package)) == 0 &&
                            solution->name[strlen(package)] == '/'
                        ? strlen(package) + 1
                        : 0;
    if (solution->is_known)
        add_line(page, SECTION_KNOWN, record->source, solution->name, solution->unexpected_result);
    else if (solution_has_failed(solution))
        add_rejected(page, record);
    else if (solution->verdict == RUN_AC && solution->runs)
        add_accepted(page, solution);
    html_add_subtasks(page, record, solution->name + shared);
    grid_add_row(page, &(struct grid_row){solution->name + shared,
                                          solution->columns->is_pass_fail ? NAN : solution->score,
                                          solution_has_failed(solution), mark_of_run, solution,
                                          solution->intended});
}

static void add_compiler(struct page *page, const struct compiler_record *compiler)
{
    FILE *out = page_add_row(page, SECTION_COMPILERS);
    if (!out)
        return;
    open_row(out, NULL, compiler->language);
    print_cell(out, compiler->version);
    print_cell(out, compiler->command);
}

static void add_note(struct page *page, const struct record *record)
{
    FILE *out = page_add_row(page, SECTION_REMARKS);
    if (!out)
        return;
    fputs("<p class=notes>", out);
    prose_lines(out, ESCAPE_XML, "", record);
    fputs("</p>\n", out);
}

static void add_counterexample(struct page *page, const struct record *record)
{
    const struct counterexample_record *found = &record->counterexample;
    FILE *out = page_add_row(page, SECTION_COUNTEREXAMPLES);
    if (!out)
        return;
    fputs("<article><h3>", out);
    html_text(out, record->source);
    fputc(':', out);
    prose_counterexample_name(out, ESCAPE_XML, found);
    fprintf(out, "%s</h3><p class=notes>", found->is_known ? " (known)" : "");
    html_text(out, found->message);
    fputs("</p><pre class=cut>\n", out);
    prose_counterexample_input(out, ESCAPE_XML, "", found);
    fputs("</pre></article>\n", out);
}

static void add_survivors(struct page *page, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        bool is_known = audit->known & mistake->bit;
        FILE *out = audit->survivors & mistake->bit
                        ? page_add_row(page, is_known ? SECTION_KNOWN : SECTION_SURVIVORS)
                        : NULL;
        if (!out)
            continue;
        fputs("\n<tr><td>", out);
        prose_audit_place(out, ESCAPE_XML, record);
        print_cell(out, mistake->mistake->name);
        if (is_known)
            fputs(" gets full marks", out);
        else
            print_cell(out, mistake->mistake->description);
    }
}

struct catching {
    const uint64_t *caught;
    uint64_t bit;
};

static const char *mark_of_catch(const void *context, size_t test)
{
    const struct catching *catching = context;
    return catching->caught[test] & catching->bit ? "X" : NULL;
}

static void add_mistake_grid(struct page *page, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    FILE *out = page_add_row(page, SECTION_GRIDS);
    if (!out)
        return;
    fputs("<h3>", out);
    prose_audit_place(out, ESCAPE_XML, record);
    fputs("</h3>\n<p class=key>X: the test catches the mistake. ", out);
    if (isnan(audit->most))
        fputs("No test catches a mistake in bold.</p>\n", out);
    else
        fprintf(out, "Scores are out of %.10g, and a mistake in bold gets full marks.</p>\n",
                record_round(audit->most));
    grid_open(page, "Mistake", true, audit->names, audit->test_count);
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        grid_add_row(page, &(struct grid_row){mistake->mistake->name, mistake->score,
                                              audit->survivors & mistake->bit, mark_of_catch,
                                              &(struct catching){audit->caught, mistake->bit},
                                              mistake->mistake->description});
    }
    grid_close(page);
    fputs("<p class=notes>", out);
    prose_coverage(out, ESCAPE_XML, "", record, MISTAKE_LIMIT);
    fputs("</p>\n", out);
}

static void print_counts(FILE *out, const struct counts *counts)
{
    fprintf(out, "<td class=n>%" PRIu64 "<td class=\"n%s\">%" PRIu64 "<td class=n>%" PRIu64,
            counts->total.passed, counts->total.failed > 0 ? " bad" : "", counts->total.failed,
            counts->foreign);
}

static void add_package(struct page *page, const struct record *record)
{
    const struct package_record *package = &record->package;
    const char *path = package->judge ? package->path : "(loose files)";
    html_add_surveys(page, record->source, path, package->counts);
    FILE *out = page_add_row(page, SECTION_PACKAGES);
    if (!out)
        return;
    open_row(out, record->source, path);
    print_cell(out, package->title);
    print_cell(out, package->judge);
    print_cell(out, package->counts->foreign > 0 && package->counts->total.passed == 0
                        ? "foreign"
                        : package->problem);
    fputs("<td>", out);
    if (package->seconds > 0)
        fprintf(out, "%.10g s%s", package->seconds, package->mib > 0 ? ", " : "");
    if (package->mib > 0)
        fprintf(out, "%.10g MiB", package->mib);
    print_counts(out, package->counts);
}

static void add_summary(struct page *page, const struct record *record)
{
    const struct counts *counts = record->counts;
    grid_close(page);
    if (counts->packages == 0)
        html_add_surveys(page, record->source, NULL, counts);
    FILE *out =
        strcmp(record->command, DIFF_COMMAND) == 0 ? NULL : page_add_row(page, SECTION_SOURCES);
    if (!out)
        return;
    open_row(out, record->source, NULL);
    print_counts(out, counts);
    fprintf(out, "<td class=n>%" PRIu64 "<td class=n>%" PRIu64, counts->warnings, counts->skipped);
}

static void write_record(struct report *report, const struct record *record)
{
    struct page *page = report->page;
    if (!page)
        return;
    switch (record->type) {
    case RECORD_TEST:
        add_test(page, record);
        break;
    case RECORD_CHANGE:
        add_change(page, &record->change);
        break;
    case RECORD_COLUMNS:
        (record->columns.is_class ? html_open_marks : open_solutions)(page, record);
        break;
    case RECORD_STANDING:
        html_add_standing(page, &record->standing);
        break;
    case RECORD_IDENTICAL:
        html_add_identical(page, &record->identical);
        break;
    case RECORD_COMPILER:
        add_compiler(page, &record->compiler);
        break;
    case RECORD_SOLUTION:
        if (record->solution.entrant)
            html_add_mark(page, &record->solution);
        else
            add_solution(page, record);
        break;
    case RECORD_COUNTEREXAMPLE:
        add_counterexample(page, record);
        break;
    case RECORD_SEARCH:
    case RECORD_CATCH:
    case RECORD_SEPARATION:
        add_note(page, record);
        break;
    case RECORD_MISTAKES:
        add_survivors(page, record);
        add_mistake_grid(page, record);
        break;
    case RECORD_PACKAGE:
        add_package(page, record);
        break;
    case RECORD_DUPLICATE:
        add_line(page, SECTION_DUPLICATES, record->source, record->duplicate.test,
                 record->duplicate.same_as);
        break;
    case RECORD_WARNING:
        add_line(page, record->warning.is_known ? SECTION_KNOWN : SECTION_WARNINGS, record->source,
                 record->warning.file, record->warning.message);
        break;
    case RECORD_SUMMARY:
        add_summary(page, record);
        break;
    case RECORD_ERROR:
        add_line(page, SECTION_ERRORS, record->source, NULL, record->error.message);
        break;
    default:
        break;
    }
}

static void begin(struct report *report)
{
    report->page = xcalloc(1, sizeof *report->page);
}

static bool close_page(struct report *report, bool is_whole, struct error *error)
{
    struct page *page = report->page;
    html_close_subtasks(page);
    if (is_whole)
        page_print(page, report);
    error_copy(error, &page->error);
    page_free(page);
    return !error_is_set(error);
}

const struct report_format report_html = {
    .name = "html", .begin = begin, .write = write_record, .close = close_page};
