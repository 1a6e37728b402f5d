/* A class's ranking, in which each mark is a link to its solution's tests. */
#include "report/html/page.h"

#include <inttypes.h>
#include <string.h>

#include "base/path.h"
#include "base/sha256.h"
#include "report/prose.h"

enum { MOST_CELLS = 200 };

/* The same for a mark and its solution, and safe in an address whatever the names. */
static void print_anchor(FILE *out, const char *path, const char *entrant)
{
    struct sha256 hash;
    char hex[DIGEST_HEX_BYTES];
    sha256_start(&hash);
    sha256_add_text(&hash, path ? path : "");
    sha256_add_text(&hash, entrant);
    struct digest digest = sha256_finish(&hash);
    digest_hex(&digest, hex);
    fprintf(out, "m%.12s", hex);
}

void html_open_marks(struct page *page, const struct record *record)
{
    FILE *out = page_add_row(page, SECTION_MARKS);
    if (!out)
        return;
    fputs("\n<tr><th colspan=4><h3>", out);
    html_place(out, record->source, record->columns.package);
    fputs("</h3>", out);
}

/* A passed test shows its number.  Of very many, only failures are shown. */
static void print_runs(FILE *out, const struct solution_result *solution)
{
    size_t count = solution->runs ? solution->columns->count : 0, shown = 0;
    for (size_t i = 0; i < count && shown < MOST_CELLS; i++) {
        const struct run_record *run = &solution->runs[i];
        if (run->verdict == RUN_AC && count > MOST_CELLS)
            continue;
        fprintf(out, "<i class=%s title=\"",
                run->verdict == RUN_AC ? "X" : run_verdict_name(run->verdict));
        html_text(out, path_base(solution->columns->names[i]));
        fprintf(out, ": %.2f s, %.0f MiB\">%zu%s%s</i> ", (double)run->seconds, run->kib / 1024.0,
                i + 1, run->verdict == RUN_AC ? "" : " ",
                run->verdict == RUN_AC ? "" : run_verdict_name(run->verdict));
        shown++;
    }
    if (shown < count)
        fprintf(out, "%zu of %zu tests are shown", shown, count);
}

void html_print_result(FILE *out, const struct solution_result *solution)
{
    fprintf(out, "<td class=n><b class=%s>%s</b> %.10g<td class=runs>",
            solution->verdict == RUN_AC ? "good" : "bad", run_verdict_name(solution->verdict),
            record_round(solution->score));
    print_runs(out, solution);
    fputs(solution->message && !solution->test ? "<td><pre>" : "<td>", out);
    if (solution->message)
        prose_solution_fault(out, ESCAPE_XML, "", solution);
    fputs(solution->message && !solution->test ? "</pre>" : "", out);
}

void html_add_mark(struct page *page, const struct solution_result *solution)
{
    FILE *out = page_add_row(page, SECTION_MARKS);
    if (!out)
        return;
    fputs("\n<tr id=", out);
    print_anchor(out, solution->columns->package, solution->entrant);
    fputs("><td><bdi>", out);
    html_text(out, solution->entrant);
    fputs("</bdi><br><small title=\"", out);
    html_text(out, solution->name);
    fputs("\">", out);
    html_text(out, path_base(solution->name));
    fputs("</small>", out);
    html_print_result(out, solution);
}

void html_add_identical(struct page *page, const struct identical_record *identical)
{
    FILE *out = page_add_row(page, SECTION_IDENTICAL);
    if (!out)
        return;
    fputs("\n<tr><td>", out);
    html_text(out, identical->label);
    fputs("<td>", out);
    prose_entrants(out, ESCAPE_XML, identical);
}

static void print_header(FILE *out, const struct standing_record *standing)
{
    fprintf(out,
            "<thead><tr><th class=n>Rank<th>Entrant<th class=n>Total<br><small>of %.10g</small>",
            record_round(standing->most));
    for (const struct mark *mark = standing->marks; mark < standing->marks + standing->count;
         mark++) {
        fputs("<th class=n title=\"", out);
        html_text(out, mark->title);
        fputs("\">", out);
        html_text(out, mark->label);
        fprintf(out, "<br><small>of %.10g</small>", record_round(mark->most));
    }
    fputs("<tbody>", out);
}

void html_add_standing(struct page *page, const struct standing_record *standing)
{
    FILE *out = page_add_row(page, SECTION_RANKING);
    if (!out)
        return;
    if (standing->is_first)
        print_header(out, standing);
    fprintf(out, "\n<tr><td class=n>%" PRIu64 "<td><bdi>", standing->rank);
    html_text(out, standing->entrant);
    fputs("</bdi>", out);
    for (size_t i = 0; i < standing->notes->count; i++) {
        fputs("<br><small>", out);
        html_text(out, standing->notes->items[i]);
        fputs("</small>", out);
    }
    fprintf(out, "<td class=n><b>%.10g</b>", record_round(standing->total));
    for (const struct mark *mark = standing->marks; mark < standing->marks + standing->count;
         mark++) {
        if (mark->verdict == RUN_SKIPPED) {
            fputs("<td class=n title=\"no solution\">&ndash;", out);
            continue;
        }
        fprintf(out, "<td class=\"n %s\"><a href=\"#",
                mark->verdict == RUN_AC ? "X" : run_verdict_name(mark->verdict));
        print_anchor(out, mark->path, standing->entrant);
        fprintf(out, "\"><small>%s</small> %.10g</a>",
                mark->verdict == RUN_AC ? "" : run_verdict_name(mark->verdict),
                record_round(mark->score));
    }
}
