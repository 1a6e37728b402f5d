/* A table of a package's solutions against its subtasks, with verdicts, scores and times. */
#include "report/html/page.h"

#include <math.h>

static void open_table(FILE *out, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    fputs("<h3>", out);
    html_place(out, record->source, solution->columns->package);
    fputs("</h3>\n<div class=wide><table class=subtasks><thead><tr><th>Solution<th>Result", out);
    for (size_t i = 0; i < solution->subtask_count; i++) {
        fputs("<th>", out);
        html_text(out, solution->subtasks[i].name);
    }
    fputs("<tbody>", out);
}

static void print_cell(FILE *out, const struct subtask_record *subtask)
{
    if (subtask->verdict == RUN_SKIPPED) {
        fputs("<td>-", out);
        return;
    }
    const char *verdict = run_verdict_name(subtask->verdict);
    fprintf(out, "<td class=%s>%s", verdict, verdict);
    if (!isnan(subtask->score) && !subtask->is_sample)
        fprintf(out, " %.10g", record_round(subtask->score));
    fprintf(out, "<br><small>%.2f s</small>", (double)subtask->seconds);
}

void html_add_subtasks(struct page *page, const struct record *record, const char *name)
{
    const struct solution_result *solution = &record->solution;
    FILE *out = solution_shows_subtasks(solution) ? page_add_row(page, SECTION_SUBTASKS) : NULL;
    if (!out)
        return;
    if (!page->has_subtask_table)
        open_table(out, record);
    page->has_subtask_table = true;
    char text[RESULT_TEXT_BYTES];
    fputs(solution_has_failed(solution) ? "\n<tr class=bad><th>" : "\n<tr><th>", out);
    html_text(out, name);
    fprintf(out, "<td>%s", solution_result_text(solution, text));
    for (size_t i = 0; i < solution->subtask_count; i++)
        print_cell(out, &solution->subtasks[i]);
}

void html_close_subtasks(struct page *page)
{
    if (page->has_subtask_table)
        fputs("</table></div>\n", page->sections[SECTION_SUBTASKS].file);
    page->has_subtask_table = false;
}
