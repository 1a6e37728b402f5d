#include "cli/judge/sheet.h"

#include "base/encoding.h"
#include "base/utf8.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/read/stream/stream.h"

#include <fcntl.h>
#include <string.h>

enum { SHEET_MIB = 32, CELL_LIMIT = 4000000 };

struct cell {
    uint32_t start, end; /* in the text, with any quotes */
    const char *value;
    bool is_replaced;
};

static bool append_within_limit(void *text, const char *bytes, size_t length, struct error *error)
{
    if (((struct buffer *)text)->length + length > (size_t)SHEET_MIB << 20)
        return error_set(error, "it is too long: the limit is %d MiB", SHEET_MIB);
    buffer_append(text, bytes, length);
    return true;
}

static bool load(struct sheet *self, const char *path, struct error *error)
{
    struct buffer bytes = {0};
    bool ok = stream_pour(stream_of_path(AT_FDCWD, path, NULL, error),
                          (struct sink){append_within_limit, &bytes}, error);
    buffer_append(&bytes, "", 1);
    bytes.length--;
    self->utf16 = encoding_of_utf16(bytes.bytes, bytes.length);
    if (self->utf16) {
        ok =
            ok && (encoding_convert(self->utf16, "UTF-8", bytes.bytes, bytes.length, &self->text) ||
                   error_set(error, "it is not valid UTF-16"));
        buffer_free(&bytes);
    } else {
        self->text = bytes;
    }
    return ok &&
           (strlen(self->text.bytes) == self->text.length ||
            error_set(
                error,
                "it is not a CSV file; save a spreadsheet's own format, such as .xlsx, as CSV"));
}

static const char *after_line_end(const char *at)
{
    at += *at == '\r';
    return at + (*at == '\n');
}

/* Excel names the separator in a line "sep=;".  Otherwise it is the first one outside quotes.
 * Returns the start of the first row. */
static const char *find_separator(struct sheet *self)
{
    const char *start = self->text.bytes;
    start += strncmp(start, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0;
    if (strncmp(start, "sep=", strlen("sep=")) == 0 && strcspn(start, "\r\n") == strlen("sep=;")) {
        self->separator = start[strlen("sep=")];
        return after_line_end(start + strlen("sep=;"));
    }
    const char *at = start;
    for (bool is_quoted = false; *at && (is_quoted || !strchr(",;\t", *at)); at++)
        is_quoted ^= *at == '"';
    self->separator = (char)(*at ? *at : ',');
    return start;
}

/* Returns the end of the cell that starts at `at`, or NULL if its quotes are not closed. */
static const char *read_cell(struct sheet *self, const char *at, struct buffer *value)
{
    struct cell cell = {.start = (uint32_t)(at - self->text.bytes)};
    bool is_quoted = *at == '"';
    value->length = 0;
    for (at += is_quoted;
         *at && (is_quoted || (*at != self->separator && *at != '\r' && *at != '\n')); at++) {
        if (is_quoted && *at == '"' && at[1] != '"') {
            is_quoted = false;
            continue;
        }
        at += is_quoted && *at == '"';
        if (value->length > 0 || *at != ' ')
            buffer_append(value, at, 1);
    }
    while (value->length > 0 && value->bytes[value->length - 1] == ' ')
        value->length--;
    buffer_append(value, "", 1);
    cell.end = (uint32_t)(at - self->text.bytes);
    cell.value = *value->bytes ? arena_copy(&self->values, value->bytes) : "";
    vector_add(&self->cells, &cell, sizeof cell);
    return is_quoted ? NULL : at;
}

bool sheet_read(struct sheet *sheet, const char *path, struct error *error)
{
    if (!load(sheet, path, error))
        return false;
    struct buffer value = {0};
    const char *at = find_separator(sheet);
    for (bool is_in_row = false; (*at || is_in_row) && sheet->cells.count < CELL_LIMIT &&
                                 (at = read_cell(sheet, at, &value));) {
        is_in_row = *at == sheet->separator;
        if (!is_in_row)
            vector_add(&sheet->rows, &sheet->cells.count, sizeof(size_t));
        at = is_in_row ? at + 1 : after_line_end(at);
    }
    buffer_free(&value);
    if (!at)
        return error_set(error, "a quotation mark in row %zu is never closed",
                         sheet->rows.count + 1);
    return sheet->cells.count < CELL_LIMIT ||
           error_set(error, "it has too many cells: the limit is %d", CELL_LIMIT);
}

static size_t first_cell(const struct sheet *self, size_t row)
{
    return row == 0 ? 0 : ((const size_t *)self->rows.items)[row - 1];
}

static struct cell *cell_at(const struct sheet *self, size_t index)
{
    return (struct cell *)self->cells.items + index;
}

size_t sheet_width(const struct sheet *sheet, size_t row)
{
    return row < sheet->rows.count ? first_cell(sheet, row + 1) - first_cell(sheet, row) : 0;
}

const char *sheet_get(const struct sheet *sheet, size_t row, size_t column)
{
    return column < sheet_width(sheet, row) ? cell_at(sheet, first_cell(sheet, row) + column)->value
                                            : "";
}

void sheet_set(struct sheet *sheet, size_t row, size_t column, const char *number)
{
    struct cell *cell = cell_at(sheet, first_cell(sheet, row) + column);
    cell->value =
        arena_format(&sheet->values, strchr(number, sheet->separator) ? "\"%s\"" : "%s", number);
    cell->is_replaced = true;
}

void sheet_write(const struct sheet *sheet, struct buffer *out)
{
    struct buffer text = {0};
    size_t done = 0;
    for (size_t i = 0; i < sheet->cells.count; i++) {
        const struct cell *cell = cell_at(sheet, i);
        if (!cell->is_replaced)
            continue;
        buffer_append(&text, sheet->text.bytes + done, cell->start - done);
        buffer_append(&text, cell->value, strlen(cell->value));
        done = cell->end;
    }
    buffer_append(&text, sheet->text.bytes + done, sheet->text.length - done);
    /* The text came from UTF-16, so it can be converted back. */
    if (sheet->utf16)
        encoding_convert("UTF-8", sheet->utf16, text.bytes, text.length, out);
    else
        buffer_append(out, text.bytes, text.length);
    buffer_free(&text);
}

void sheet_free(struct sheet *sheet)
{
    buffer_free(&sheet->text);
    vector_free(&sheet->cells);
    vector_free(&sheet->rows);
    arena_free(&sheet->values);
}
