/* What the parts of the HTML report share.
 *
 * Failures come first on the page but not in the stream of records, so each section is collected in
 * a temporary file, and the page is put together at the end.  A section stops growing at a size
 * that browsers still handle easily, and then says how much it has left out. */
#ifndef LUCKYPIPE_REPORT_HTML_PAGE_H
#define LUCKYPIPE_REPORT_HTML_PAGE_H

#include "report/report.h"

enum section_kind {
    SECTION_ERRORS,
    SECTION_RANKING,
    SECTION_IDENTICAL,
    SECTION_MARKS,
    SECTION_COMPILERS,
    SECTION_CHANGES,
    SECTION_FAILURES,
    SECTION_COUNTEREXAMPLES,
    SECTION_SURVIVORS,
    SECTION_SUBTASKS,
    SECTION_SOLUTIONS,
    SECTION_WARNINGS,
    SECTION_KNOWN,
    SECTION_GRIDS,
    SECTION_REMARKS,
    SECTION_PACKAGES,
    SECTION_SURVEYS,
    SECTION_DUPLICATES,
    SECTION_SOURCES,
    SECTION_PASSED,
    SECTIONS,
};

/* A grid is cut into bands that fit a printed page.  With more tests than columns, tests share
 * columns. */
enum { GRID_BANDS = 5, BAND_COLUMNS = 40 };

struct grid {
    size_t tests, per_column; /* `tests` is 0 if no grid is open */
    size_t rows_left_out;
    FILE *bands[GRID_BANDS]; /* kept from one grid to the next */
};

struct page {
    struct error error; /* of a temporary file; nothing more is added then */
    struct section {
        FILE *file; /* NULL while it is empty */
        uint64_t rows, left_out;
    } sections[SECTIONS];
    struct grid grid;
    bool has_subtask_table; /* that is still open */
};

/* Returns where to write a section's next row, or NULL if it is left out. */
FILE *page_add_row(struct page *page, enum section_kind kind);

/* Returns *file, which is created first if it is NULL.  Returns NULL after an error. */
FILE *page_need_file(struct page *page, FILE **file);

/* Moves all that has been written to a temporary file to `out`. */
void page_move(struct page *page, FILE *file, FILE *out);

/* Prints the whole page to the report's stream. */
void page_print(struct page *page, const struct report *report);

/* Closes the page's temporary files. */
void page_free(struct page *page);

/* Prints a text, escaped for HTML. */
static inline void html_text(FILE *out, const char *text)
{
    escape_print(out, ESCAPE_XML, text ? text : "");
}

/* Prints "SOURCE:NAME".  Either may be NULL, and the name may be empty. */
void html_place(FILE *out, const char *source, const char *name);

/* One row of a grid: a solution or a mistake, with a cell for each test. */

struct grid_row {
    const char *name;
    double score;
    bool is_bad;
    /* Returns the text of a cell, in up to three letters; NULL for a test that was passed. */
    const char *(*mark)(const void *context, size_t test);
    const void *context;
    const char *hint; /* a tooltip for the name; may be NULL */
};

/* Starts a grid with a column for each test.  Until grid_close, only its rows may be added to
 * SECTION_GRIDS. */
void grid_open(struct page *page, const char *corner, bool has_scores, const char *const *names,
               size_t tests);

/* Adds a row to the open grid. */
void grid_add_row(struct page *page, const struct grid_row *row);

/* Ends the open grid, if there is one. */
void grid_close(struct page *page);

/* Adds a solution's record, under a short `name`, to its package's table of subtasks, if it has
 * one. */
void html_add_subtasks(struct page *page, const struct record *record, const char *name);

/* Ends that table, if one is open. */
void html_close_subtasks(struct page *page);

/* Starts the marks of one problem in a class's report. */
void html_open_marks(struct page *page, const struct record *record);

/* Adds the result of one student's submission. */
void html_add_mark(struct page *page, const struct solution_result *solution);

/* Adds one row of a class's ranking. */
void html_add_standing(struct page *page, const struct standing_record *standing);

/* Adds a set of students who have handed in the same solution. */
void html_add_identical(struct page *page, const struct identical_record *identical);

/* Prints three cells of a table: a solution's mark, its tests, and its first failure. */
void html_print_result(FILE *out, const struct solution_result *solution);

/* Adds what a package's valid tests cover. */
void html_add_surveys(struct page *page, const char *source, const char *package,
                      const struct counts *counts);

/* Prints the start of a page, up to its title's text. */
void html_open_head(FILE *out);

/* Prints what follows the title's text, up to the start of the body. */
void html_close_head(FILE *out);

#endif
