/* The page's sections, and the frame around them. */
#include "report/html/page.h"

#include "base/array.h"
#include "base/file.h"
#include "report/report.h"

#include <inttypes.h>
#include <stdlib.h>

enum { MIB = 1 << 20 };

static const struct section_form {
    const char *id, *title;
    const char *columns; /* of its table; NULL if it is none */
    long most_bytes;
    bool is_folded;
} forms[SECTIONS] = {
    [SECTION_ERRORS] = {"errors", "Not done", "<th>Source<th>Why", MIB, false},
    [SECTION_FAILURES] = {"failures", "Failures", "<th>Where<th>What<th>Expected<th>Found", MIB,
                          false},
    [SECTION_SURVIVORS] = {"survivors", "Mistakes that get full marks",
                           "<th>Tests<th>Mistake<th>A solution that", MIB, false},
    [SECTION_SOLUTIONS] =
        {"accepted", "Accepted",
         "<th>Solution<th class=n>Score<th class=n>Longest run<th class=n>Most memory", MIB / 4,
         false},
    [SECTION_WARNINGS] = {"warnings", "Warnings", "<th>Where<th>What", MIB / 2, false},
    [SECTION_GRIDS] = {"grids", "Test by test", NULL, MIB, false},
    [SECTION_PACKAGES] = {"packages", "Packages",
                          "<th>Package<th>Title<th>Judge<th>Problem<th>Limits<th class=n>Passed"
                          "<th class=n>Failed<th class=n>Foreign",
                          MIB, false},
    [SECTION_SURVEYS] = {"surveys", "Surveys", NULL, MIB / 2, false},
    [SECTION_DUPLICATES] = {"duplicates", "Duplicate inputs", "<th>Input<th>Is the same as",
                            MIB / 8, false},
    [SECTION_SOURCES] = {"sources", "Sources",
                         "<th>Source<th class=n>Passed<th class=n>Failed<th class=n>Foreign"
                         "<th class=n>Warnings<th class=n>Skipped files",
                         MIB / 2, false},
    [SECTION_PASSED] = {"passed", "Passed tests", "<th>Test<th>Problem", MIB / 8, true},
};

void html_place(FILE *out, const char *source, const char *name)
{
    html_text(out, source);
    if (source && name && *name)
        fputc(':', out);
    html_text(out, name);
}

FILE *page_need_file(struct page *page, FILE **file)
{
    if (!*file && !error_is_set(&page->error)) {
        *file = file_stream(file_temporary(&page->error), "w+");
        if (!*file)
            file_temporary_failed(&page->error);
    }
    return error_is_set(&page->error) ? NULL : *file;
}

FILE *page_add_row(struct page *page, enum section_kind kind)
{
    struct section *section = &page->sections[kind];
    FILE *out = page_need_file(page, &section->file);
    section->rows++;
    if (out && section->left_out == 0 && ftell(out) < forms[kind].most_bytes)
        return out;
    section->left_out++;
    return NULL;
}

static bool is_written(struct page *page, FILE *file)
{
    return (fflush(file) == 0 && !ferror(file)) || file_temporary_failed(&page->error);
}

void page_move(struct page *page, FILE *file, FILE *out)
{
    if (!is_written(page, file))
        return;
    char bytes[16 << 10];
    size_t left = (size_t)ftell(file);
    rewind(file);
    for (size_t got; left > 0 && (got = fread(bytes, 1, size_min(left, sizeof bytes), file)) > 0;
         left -= got)
        fwrite(bytes, 1, got, out);
    if (left > 0)
        error_errno(&page->error, "cannot read a temporary file");
    rewind(file);
}

static void print_section(struct page *page, enum section_kind kind, FILE *out)
{
    const struct section_form *form = &forms[kind];
    const struct section *section = &page->sections[kind];
    fprintf(out, "<section id=%s><h2>%s</h2>\n", form->id, form->title);
    if (section->left_out > 0)
        fprintf(out,
                "<p class=cut>Only the first %" PRIu64 " of %" PRIu64
                " are shown. <code>--report jsonl</code> has them all.</p>\n",
                section->rows - section->left_out, section->rows);
    if (form->is_folded)
        fputs("<details><summary>Show the list</summary>\n", out);
    if (form->columns)
        fprintf(out, "<table class=list><thead><tr>%s<tbody>\n", form->columns);
    page_move(page, section->file, out);
    fprintf(out, "%s%s</section>\n", form->columns ? "</table>" : "",
            form->is_folded ? "</details>" : "");
}

static void print_count(FILE *out, uint64_t count, const char *words, const char *class)
{
    if (count > 0)
        fprintf(out, "<li class=%s><b>%" PRIu64 "</b> %s\n", class, count, words);
}

static void print_heading(const struct report *report)
{
    const struct counts *total = &report->total;
    FILE *out = report->out;
    const char *outcome = "all is well", *class = "good";
    if (total->errors > 0 || total->total.failed > 0 || total->mistakes.failed > 0) {
        outcome = total->errors > 0         ? "not all could be done"
                  : total->total.failed > 0 ? "some failed"
                                            : "the tests are weak";
        class = "bad";
    } else if (total->foreign > 0 && total->total.passed == 0) {
        outcome = "whole, but answers were not checked";
        class = "doubt";
    } else if (total->warnings > 0) {
        outcome = "passed, with warnings";
        class = "doubt";
    }
    fputs("<title>luckypipe ", out);
    html_text(out, report->command);
    fprintf(out, ": %s</title>\n<style>\n%s</style>\n</head>\n<body>\n<header><h1>luckypipe ",
            outcome, html_style);
    html_text(out, report->command);
    fprintf(out, ": <span class=%s>%s</span></h1>\n<ul class=counts>\n", class, outcome);
    print_count(out, total->errors, "not done", "bad");
    print_count(out, total->total.failed, "failed", "bad");
    print_count(out, total->mistakes.failed,
                total->mistakes.failed == 1 ? "mistake not caught" : "mistakes not caught", "bad");
    print_count(out, total->mistakes.passed,
                total->mistakes.passed == 1 ? "mistake caught" : "mistakes caught", "good");
    print_count(out, total->total.passed, "passed", "good");
    print_count(out, total->warnings, total->warnings == 1 ? "warning" : "warnings", "doubt");
    print_count(out, total->foreign, "foreign, not checked", "plain");
    print_count(out, total->packages, total->packages == 1 ? "package" : "packages", "plain");
    fputs("</ul>\n", out);
}

void page_print(struct page *page, const struct report *report)
{
    FILE *out = report->out;
    /* A page that lacks a part must not be begun. */
    for (size_t i = 0; i < SECTIONS; i++)
        if (page->sections[i].file)
            is_written(page, page->sections[i].file);
    if (error_is_set(&page->error))
        return;
    fputs("<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">\n",
          out);
    print_heading(report);
    fputs("<nav>", out);
    for (size_t i = 0; i < SECTIONS; i++)
        if (page->sections[i].file)
            fprintf(out, "<a href=\"#%s\">%s</a>\n", forms[i].id, forms[i].title);
    fputs("</nav></header>\n<main>\n", out);
    for (size_t i = 0; i < SECTIONS; i++)
        if (page->sections[i].file)
            print_section(page, (enum section_kind)i, out);
    fputs("</main>\n</body>\n</html>\n", out);
}

void page_free(struct page *page)
{
    for (size_t i = 0; i < SECTIONS; i++)
        if (page->sections[i].file)
            fclose(page->sections[i].file);
    for (size_t i = 0; i < GRID_BANDS; i++)
        if (page->grid.bands[i])
            fclose(page->grid.bands[i]);
    free(page);
}
