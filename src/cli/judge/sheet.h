/* A CSV file whose cells can be changed while every other byte stays as it is.  It may be as a
 * spreadsheet saves it: with semicolons or tabs, any line ends, a byte order mark, or in UTF-16. */
#ifndef LUCKYPIPE_CLI_JUDGE_SHEET_H
#define LUCKYPIPE_CLI_JUDGE_SHEET_H

#include "base/buffer.h"
#include "base/error.h"

/* All zeros is an empty sheet. */
struct sheet {
    struct buffer text;
    const char *utf16; /* the file's encoding, if the text was decoded from UTF-16 */
    char separator;
    struct vector cells;
    struct vector rows; /* of size_t: the end of each row's cells */
    struct arena values;
};

/* Reads a file.  Errors do not name it. */
bool sheet_read(struct sheet *sheet, const char *path, struct error *error);

/* Returns the number of cells in a row. */
size_t sheet_width(const struct sheet *sheet, size_t row);

/* Returns a cell's text, without quotes or blanks around it; "" past the end of the row. */
const char *sheet_get(const struct sheet *sheet, size_t row, size_t column);

/* Replaces a cell that exists by a number. */
void sheet_set(struct sheet *sheet, size_t row, size_t column, const char *number);

/* Appends the file's bytes, with the replaced cells, to `out`. */
void sheet_write(const struct sheet *sheet, struct buffer *out);

/* Frees the sheet. */
void sheet_free(struct sheet *sheet);

#endif
