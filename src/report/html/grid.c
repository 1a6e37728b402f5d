/* A grid of solutions, or mistakes, against tests.  Every cell says in letters what its colour
 * does. */
#include "report/html/page.h"

#include "base/array.h"
#include "report/record.h"

#include <assert.h>
#include <math.h>
#include <string.h>

enum { MOST_BAND_BYTES = 1 << 19, MOST_LABEL_BYTES = 24 };

static size_t band_count(const struct grid *grid)
{
    assert(grid->tests > 0 && grid->per_column > 0);
    return (grid->tests - 1) / grid->per_column / BAND_COLUMNS + 1;
}

static FILE *band_of(const struct grid *grid, size_t test)
{
    return grid->bands[test / grid->per_column / BAND_COLUMNS];
}

/* The folders that all the names share. */
static size_t shared_length(const char *const *names, size_t count)
{
    size_t length = strlen(names[0]);
    for (size_t i = 0; i < count; i++)
        while (length > 0 &&
               (names[0][length - 1] != '/' || strncmp(names[0], names[i], length) != 0))
            length--;
    return length;
}

/* A long name is shown by its end, from the start of a character. */
static void print_label(FILE *out, const char *name)
{
    size_t length = strlen(name);
    if (length > MOST_LABEL_BYTES) {
        fputs("&hellip;", out);
        for (name += length - MOST_LABEL_BYTES; (*name & 0xc0) == 0x80;)
            name++;
    }
    html_text(out, name);
}

void grid_open(struct page *page, const char *corner, bool has_scores, const char *const *names,
               size_t tests)
{
    struct grid *grid = &page->grid;
    grid->tests = tests;
    grid->per_column = (tests - 1) / (GRID_BANDS * BAND_COLUMNS) + 1;
    grid->rows_left_out = 0;
    for (size_t i = 0; i < band_count(grid); i++) {
        if (!page_need_file(page, &grid->bands[i])) {
            grid->tests = 0;
            return;
        }
        fprintf(grid->bands[i], "<div class=wide><table class=grid><thead><tr><th>%s<th class=n>%s",
                corner, has_scores ? "Score" : "");
    }
    size_t shared = shared_length(names, tests);
    for (size_t test = 0; test < tests; test += grid->per_column) {
        FILE *out = band_of(grid, test);
        fputs("<th class=t title=\"", out);
        html_text(out, names[test]);
        fputs("\"><span>", out);
        print_label(out, names[test] + shared);
        fputs("</span>", out);
    }
    for (size_t i = 0; i < band_count(grid); i++)
        fputs("<tbody>\n", grid->bands[i]);
}

static void print_cell(const struct grid *grid, const struct grid_row *row, size_t first)
{
    const char *mark = NULL;
    size_t marked = 0, end = size_min(first + grid->per_column, grid->tests);
    for (size_t test = end; test-- > first;) {
        const char *own = row->mark(row->context, test);
        mark = own ? own : mark;
        marked += own != NULL;
    }
    FILE *out = band_of(grid, first);
    if (!mark)
        fputs("<td>", out);
    else if (grid->per_column == 1)
        fprintf(out, "<td class=%s>%s", mark, mark);
    else
        fprintf(out, "<td class=%s title=\"%zu of %zu\">%s", mark, marked, end - first, mark);
}

void grid_add_row(struct page *page, const struct grid_row *row)
{
    struct grid *grid = &page->grid;
    if (grid->tests == 0)
        return;
    if (ftell(grid->bands[0]) > MOST_BAND_BYTES) {
        grid->rows_left_out++;
        return;
    }
    for (size_t i = 0; i < band_count(grid); i++) {
        fputs(row->is_bad ? "\n<tr class=bad><th title=\"" : "\n<tr><th title=\"", grid->bands[i]);
        html_text(grid->bands[i], row->hint);
        fputs("\">", grid->bands[i]);
        html_text(grid->bands[i], row->name);
        fputs("<td class=n>", grid->bands[i]);
        if (!isnan(row->score))
            fprintf(grid->bands[i], "%.10g", record_round(row->score));
    }
    for (size_t test = 0; test < grid->tests; test += grid->per_column)
        print_cell(grid, row, test);
}

void grid_close(struct page *page)
{
    struct grid *grid = &page->grid;
    FILE *out = page->sections[SECTION_GRIDS].file;
    if (grid->tests == 0)
        return;
    if (grid->per_column > 1)
        fprintf(
            out,
            "<p class=cut>A column stands for %zu tests, from the one named, and shows the first "
            "mark among them.</p>\n",
            grid->per_column);
    if (grid->rows_left_out > 0)
        fprintf(out, "<p class=cut>The last %zu rows are left out.</p>\n", grid->rows_left_out);
    for (size_t i = 0; i < band_count(grid); i++) {
        page_move(page, grid->bands[i], out);
        fputs("</table></div>\n", out);
    }
    grid->tests = 0;
}
