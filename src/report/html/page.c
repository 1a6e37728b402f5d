/* The page's sections, and the frame around them. */
#include "report/html/page.h"

#include "base/array.h"
#include "base/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static const char style_sheet[] =
    "body{font:14px/1.45 system-ui,sans-serif;color:#1c2128;background:#fff;margin:0 auto;"
    "max-width:90em;padding:1em 1.5em;print-color-adjust:exact;-webkit-print-color-adjust:exact}\n"
    "h1{font-size:1.6em;margin:.3em 0}\n"
    "h2{font-size:1.2em;margin:1.6em 0 .5em;break-after:avoid}\n"
    "h3{font-size:1em;margin:1.4em 0 .4em;break-after:avoid;overflow-wrap:anywhere}\n"
    ".good{color:#116329}.bad{color:#b3121d}.doubt{color:#7d4e00}\n"
    ".counts{display:flex;flex-wrap:wrap;gap:.5em;list-style:none;padding:0}\n"
    ".counts li{border:1px solid;border-radius:5px;padding:.25em .8em}\n"
    ".counts b{font-size:1.3em}\n"
    "nav a{color:#0550ae;margin-right:1em}\n"
    ".cut{border-left:3px solid #bf8700;padding-left:.6em}\n"
    ".key{color:#57606a;margin:.3em 0;break-after:avoid}\n"
    "table{border-collapse:collapse}\n"
    "th,td{text-align:left;vertical-align:top;padding:.25em .6em}\n"
    "thead th{border-bottom:2px solid #8c959f;vertical-align:bottom}\n"
    "tr,article{break-inside:avoid}\n"
    ".list{width:100%}\n"
    ".list td{border-bottom:1px solid #d0d7de;overflow-wrap:anywhere}\n"
    "#failures table{table-layout:fixed}\n"
    "#failures th:nth-child(1){width:28%}#failures th:nth-child(n+3){width:16%}\n"
    ".n{text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}\n"
    "code,pre,.e,.f{font-family:ui-monospace,monospace;white-space:pre-wrap}\n"
    "pre{margin:.2em 0;overflow-wrap:anywhere}\n"
    ".e{background:#e6f6ea}.f{background:#fdeceb}\n"
    ".survey{width:100%;table-layout:fixed}\n"
    ".survey th:nth-child(1){width:7em}.survey th:nth-child(2){width:3em}"
    ".survey th:nth-child(4){width:12em}\n"
    ".track{vertical-align:middle}.bar{border:1px solid #57606a;height:.9em}\n"
    ".bar i{display:block;border-top:.9em solid #2f6fc4}\n"
    ".wide{overflow-x:auto;margin:.6em 0 1.2em}\n"
    ".grid tbody th{font-weight:400;padding:0 .6em 0 "
    "0;min-width:10em;max-width:26em;overflow-wrap:anywhere}\n"
    ".grid td{border:1px solid "
    "#d0d7de;font-size:9px;min-width:21px;padding:0;text-align:center;vertical-align:middle}\n"
    ".grid td.n{border:0;font-size:inherit;padding:0 .6em;text-align:right}\n"
    ".grid .bad th,.grid .bad .n{font-weight:700}.grid .bad td[class]:not(.n){color:#1c2128}\n"
    ".grid .t{font-size:11px;font-weight:400;padding:.3em 0;text-align:center}\n"
    ".subtasks td{border:1px solid #d0d7de;text-align:center;white-space:nowrap}"
    ".subtasks tbody th{font-weight:400}.subtasks .bad th{font-weight:700}"
    ".subtasks .bad td{color:#1c2128}.AC{background:#e6f6ea}\n"
    ".t span{writing-mode:vertical-rl;transform:rotate(180deg);white-space:nowrap}\n"
    ".WA{background:#f7b9b5}.TLE{background:#fbdc8e}.MLE,.OLE{background:#d9c2f5}"
    ".RE{background:#b5d7f7}.CE,.JE{background:#d0d7de}.X{background:#a9dfb7}\n"
    "#ranking table{width:auto}#ranking .n{min-width:4.5em}#ranking a{color:inherit;display:block}"
    "#ranking thead th{position:sticky;top:0;background:#fff}small{color:#454c54;font-weight:400}\n"
    "#marks table{table-layout:fixed}#marks thead th:nth-child(1){width:16%}#marks thead "
    "th:nth-child(2){width:6em}"
    "#marks tr{scroll-margin-top:30vh}tr:target{outline:3px solid #0550ae}\n"
    ".runs i{display:inline-block;font:11px/1.6 system-ui,sans-serif;min-width:1.6em;padding:0 "
    ".2em;text-align:center}\n"
    ".notes{white-space:pre-line;overflow-wrap:anywhere}\n"
    "section{overflow-x:auto}#ranking{overflow:visible}#ranking "
    "td:nth-child(2){min-width:8em;max-width:30em}\n"
    "@media (max-width:45em){body{padding:.5em}nav a{display:inline-block}#ranking{overflow-x:auto}"
    "#ranking th[title]{white-space:normal;overflow-wrap:anywhere;min-width:3.5em}"
    "#ranking .n{min-width:0}#ranking th,#ranking td{padding:.25em .35em}"
    ":is(#marks,#failures,#changes,#compilers,#warnings) thead{display:none}"
    ":is(#marks,#failures,#changes,#compilers,#warnings) "
    ":is(table,tbody,tr,th,td){display:block;text-align:left;border:0;padding:.1em 0}"
    ":is(#marks,#failures,#changes,#compilers,#warnings) tr{border-bottom:1px solid "
    "#d0d7de;padding:.4em 0}"
    "#failures .e::before{content:'expected: '}#failures .f::before{content:'found: '}"
    "#changes .e::before{content:'was: '}#changes .f::before{content:'is: '}}\n"
    "@page{size:landscape;margin:12mm}\n"
    "@media print{body{font-size:11px;padding:0}nav,#passed{display:none}.wide{overflow:visible}"
    ".grid td{font-size:7px;min-width:16px}}\n";

enum { MIB = 1 << 20 };

static const struct section_form {
    const char *id, *title;
    const char *columns; /* of its table; empty if its first row has them; NULL if it is none */
    long most_bytes;
    bool is_folded;
} forms[SECTIONS] = {
    [SECTION_ERRORS] = {"errors", "Not done", "<th>Source<th>Why", MIB, false},
    [SECTION_RANKING] = {"ranking", "Ranking", "", 2L * MIB, false},
    [SECTION_IDENTICAL] = {"identical", "Identical solutions", "<th>Problem<th>Entrants", MIB,
                           false},
    [SECTION_MARKS] = {"marks", "Each solution's tests",
                       "<th>Entrant<th class=n>Mark<th>Tests<th>First failure", 8L * MIB, false},
    [SECTION_COMPILERS] = {"compilers", "Compilers", "<th>Language<th>Version<th>Command", MIB / 8,
                           false},
    [SECTION_CHANGES] = {"changes", "Changes", "<th>Change<th>What<th>Was<th>Is", MIB, false},
    [SECTION_FAILURES] = {"failures", "Failures", "<th>Where<th>What<th>Expected<th>Found", MIB,
                          false},
    [SECTION_COUNTEREXAMPLES] = {"counterexamples", "Counterexamples", NULL, MIB, false},
    [SECTION_SURVIVORS] = {"survivors", "Mistakes that get full marks",
                           "<th>Tests<th>Mistake<th>A solution that", MIB, false},
    [SECTION_SUBTASKS] = {"subtasks", "Solutions by subtask", NULL, MIB, false},
    [SECTION_SOLUTIONS] =
        {"accepted", "Accepted",
         "<th>Solution<th class=n>Result<th class=n>Longest run<th class=n>Most memory", MIB / 4,
         false},
    [SECTION_WARNINGS] = {"warnings", "Warnings", "<th>Where<th>What", MIB / 2, false},
    [SECTION_KNOWN] = {"known", "Known findings", "<th>Where<th>What", MIB / 2, true},
    [SECTION_GRIDS] = {"grids", "Test by test", NULL, MIB, false},
    [SECTION_REMARKS] = {"remarks",
                         "Time limits, searches, and solutions that only one test catches", NULL,
                         MIB / 4, false},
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

void html_open_head(FILE *out)
{
    fputs("<!DOCTYPE html>\n<html lang=en>\n<head>\n<meta charset=\"utf-8\">\n"
          "<meta name=viewport content=\"width=device-width, initial-scale=1\">\n"
          "<meta http-equiv=Content-Security-Policy content=\"default-src 'none'; style-src "
          "'unsafe-inline'\">\n<title>",
          out);
}

void html_close_head(FILE *out)
{
    fprintf(out, "</title>\n<style>\n%s</style>\n</head>\n<body>\n", style_sheet);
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
        fprintf(out,
                *form->columns ? "<table class=list><thead><tr>%s<tbody>\n"
                               : "<table class=list>%s",
                form->columns);
    page_move(page, section->file, out);
    fprintf(out, "%s%s</section>\n", form->columns ? "</table>" : "",
            form->is_folded ? "</details>" : "");
}

static void print_count(FILE *out, uint64_t count, const char *words, const char *class)
{
    if (count > 0)
        fprintf(out, "<li class=%s><b>%" PRIu64 "</b> %s\n", class, count, words);
}

/* Returns the CSS class of the summary. */
static const char *sum_up(const struct page *page, const struct report *report, const char **words)
{
    const struct counts *total = &report->total;
    const struct {
        bool holds;
        const char *words, *class;
    } outcomes[] =
        {
            {total->errors > 0, "some sources could not be checked", "bad"},
            {page->sections[SECTION_RANKING].rows > 0, "the class's marks", "plain"},
            {total->total.failed > 0, "some failed", "bad"},
            {total->solutions.failed > 0, "some solutions do not get their expected results",
             "bad"},
            {total->counterexamples > 0, "accepted solutions disagree", "bad"},
            {total->mistakes.failed > 0, "the tests are weak", "bad"},
            {total->changes > 0, "there are changes", "bad"},
            {strcmp(report->command, DIFF_COMMAND) == 0, NO_CHANGE, "good"},
            {total->foreign > 0 && total->total.passed == 0,
             "files are intact, but answers were not checked", "doubt"},
            {total->warnings > 0, "passed, with warnings", "doubt"},
            {total->known > 0, "nothing new", "good"},
            {true, "all is well", "good"},
        },
      *own = outcomes;
    while (!own->holds)
        own++;
    *words = own->words;
    return own->class;
}

static void print_heading(const struct page *page, const struct report *report)
{
    const struct counts *total = &report->total;
    FILE *out = report->out;
    const char *outcome, *class = sum_up(page, report, &outcome);
    html_open_head(out);
    fputs("luckypipe ", out);
    html_text(out, report->command);
    fprintf(out, ": %s", outcome);
    html_close_head(out);
    fputs("<header><h1>luckypipe ", out);
    html_text(out, report->command);
    fprintf(out, ": <span class=%s>%s</span></h1>\n<ul class=counts>\n", class, outcome);
    print_count(out, total->errors, "not done", "bad");
    print_count(out, page->sections[SECTION_RANKING].rows,
                page->sections[SECTION_RANKING].rows == 1 ? "entrant" : "entrants", "plain");
    print_count(out, total->missing, "missing", "bad");
    print_count(out, total->changes, total->changes == 1 ? "change" : "changes", "bad");
    print_count(out, total->unchanged, total->unchanged == 1 ? "test unchanged" : "tests unchanged",
                "good");
    print_count(out, total->total.failed, "failed", "bad");
    print_count(out, total->mistakes.failed,
                total->mistakes.failed == 1 ? "mistake not caught" : "mistakes not caught", "bad");
    print_count(out, total->mistakes.passed,
                total->mistakes.passed == 1 ? "mistake caught" : "mistakes caught", "good");
    print_count(out, total->counterexamples,
                total->counterexamples == 1 ? "counterexample" : "counterexamples", "bad");
    print_count(out, total->solutions.failed, "not as intended", "bad");
    print_count(out, total->solutions.passed,
                total->solutions.passed == 1 ? "solution as intended" : "solutions as intended",
                "good");
    print_count(out, total->total.passed, "passed", "good");
    print_count(out, total->warnings, total->warnings == 1 ? "warning" : "warnings", "doubt");
    print_count(out, total->known, "known", "plain");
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
    print_heading(page, report);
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
