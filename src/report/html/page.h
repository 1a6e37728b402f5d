/* What the parts of the HTML report share.
 *
 * Failures come first on the page but not in the stream of records, so each section is gathered in
 * a temporary file, and the page is put together at the end.  A section stops growing at a size
 * that browsers still take easily, and then says how much it has left out. */
#ifndef LUCKYPIPE_REPORT_HTML_PAGE_H
#define LUCKYPIPE_REPORT_HTML_PAGE_H

#include "report/report.h"

enum section_kind {
    SECTION_ERRORS,
    SECTION_RANKING,
    SECTION_MARKS,
    SECTION_COMPILERS,
    SECTION_CHANGES,
    SECTION_FAILURES,
    SECTION_SURVIVORS,
    SECTION_SOLUTIONS,
    SECTION_WARNINGS,
    SECTION_GRIDS,
    SECTION_REMARKS,
    SECTION_PACKAGES,
    SECTION_SURVEYS,
    SECTION_DUPLICATES,
    SECTION_SOURCES,
    SECTION_PASSED,
    SECTIONS,
};

/* A grid is cut into bands that fit a printed page.  Past that many columns, tests share them. */
enum { GRID_BANDS = 5, BAND_COLUMNS = 40 };

struct grid {
    size_t tests, per_column; /* the former is 0 if no grid is open */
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
};

/* These are in page.c. */

/* Returns where to write a section's next row, or NULL if it is left out. */
FILE *page_add_row(struct page *page, enum section_kind kind);

/* Returns *file, which is made if it is NULL; or NULL after an error. */
FILE *page_need_file(struct page *page, FILE **file);

/* Moves all that has been written to a temporary file to `out`. */
void page_move(struct page *page, FILE *file, FILE *out);

void page_print(struct page *page, const struct report *report);
void page_free(struct page *page);

static inline void html_text(FILE *out, const char *text)
{
    escape_print(out, ESCAPE_XML, text ? text : "");
}

/* Prints "SOURCE:NAME".  Either may be NULL, and the name may be empty. */
void html_place(FILE *out, const char *source, const char *name);

/* These are in grid.c. */

struct grid_row {
    const char *name;
    double score;
    bool is_bad;
    /* The mark of a cell, in up to three letters; NULL for a test that was passed. */
    const char *(*mark)(const void *context, size_t test);
    const void *context;
    const char *hint; /* on the name; may be NULL */
};

/* Between these, only rows may be added to SECTION_GRIDS. */
void grid_open(struct page *page, const char *corner, const char *const *names, size_t tests);
void grid_add_row(struct page *page, const struct grid_row *row);
void grid_close(struct page *page);

/* In class.c. */
void html_open_marks(struct page *page, const struct record *record);
void html_add_mark(struct page *page, const struct solution_result *solution);
void html_add_standing(struct page *page, const struct standing_record *standing);

/* In survey.c. */
void html_add_surveys(struct page *page, const char *source, const char *package,
                      const struct counts *counts);

/* In style.c. */
extern const char html_style[];

#endif
