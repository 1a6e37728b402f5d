/* The layouts are those of Moodle's mod/assign/gradingtable.php and Canvas's
 * lib/gradebook_exporter.rb. */
#include "cli/judge/gradebook.h"

#include "base/words.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define NO_COLUMN SIZE_MAX
#define DIGITS "0123456789"

static size_t find_heading(const struct sheet *sheet, const char *heading)
{
    for (size_t column = 0; column < sheet_width(sheet, 0); column++)
        if (strcasecmp(sheet_get(sheet, 0, column), heading) == 0)
            return column;
    return NO_COLUMN;
}

static const char *final_digits(const char *text, const char *end)
{
    while (end > text && isdigit((unsigned char)end[-1]))
        end--;
    return end;
}

/* Moodle writes "Participant 71", with the word in the teacher's language. */
const char *gradebook_id(const struct gradebook *gradebook, size_t row)
{
    const char *cell = sheet_get(&gradebook->sheet, row, gradebook->id_column),
               *id = final_digits(cell, cell + strlen(cell));
    return row > 0 && (id == cell) == (gradebook->platform == PLATFORM_CANVAS) ? id : "";
}

/* Returns the point or comma that starts a number's decimals, or NULL.  Only the last one can.
 * Canvas writes two decimals, so three digits after it are thousands.  Moodle writes as many
 * decimals as the course asks for, and does not separate thousands. */
static const char *decimal_sign(const struct gradebook *self, const char *number)
{
    const char *last = NULL;
    for (const char *at = number; (at = strpbrk(at, ".,")); at++)
        last = at;
    if (last && self->platform == PLATFORM_CANVAS && strlen(last + 1) == 3)
        return NULL;
    return last;
}

static const char *stated_most(const struct gradebook *self, size_t row)
{
    return self->platform == PLATFORM_CANVAS
               ? sheet_get(&self->sheet, self->most_row, self->mark_column)
               : sheet_get(&self->sheet, row, self->most_column);
}

/* Returns 0 for a text that is no number. */
static double number_of(const struct gradebook *self, const char *text)
{
    const char *sign = decimal_sign(self, text);
    char plain[64];
    size_t length = 0;
    if (strlen(text) >= sizeof plain || strspn(text, DIGITS ".,") < strlen(text))
        return 0;
    for (const char *at = text; *at; at++)
        if (isdigit((unsigned char)*at) || at == sign)
            plain[length++] = (char)(at == sign ? '.' : *at);
    plain[length] = '\0';
    return strtod(plain, NULL);
}

/* Returns the length of the title in Canvas's heading "Week 3 (1204)", or 0 if the column is not an
 * assignment's. */
static size_t title_length(const char *heading)
{
    size_t length = strlen(heading);
    if (length == 0 || heading[length - 1] != ')')
        return 0;
    const char *id = final_digits(heading, heading + length - 1);
    return *id != ')' && id - heading > 2 && strncmp(id - 2, " (", 2) == 0
               ? (size_t)(id - 2 - heading)
               : 0;
}

static bool choose_assignment(struct gradebook *self, const char *name, struct error *error)
{
    char all[ERROR_BYTES / 2] = "";
    size_t count = 0;
    for (size_t column = 0; column < sheet_width(&self->sheet, 0); column++) {
        const char *heading = sheet_get(&self->sheet, 0, column);
        size_t length = title_length(heading), used = strlen(all);
        if (length > 0)
            snprintf(all + used, sizeof all - used, "%s\"%s\"", used > 0 ? ", " : "", heading);
        if (name ? strcasecmp(heading, name) == 0 || (length > 0 && length == strlen(name) &&
                                                      strncasecmp(heading, name, length) == 0)
                 : length > 0) {
            self->mark_column = column;
            count++;
        }
    }
    if (count != 1)
        return error_set(error,
                         "name exactly one of its assignments with --gradebook-column; it has %s",
                         *all ? all : "none");
    return number_of(self, stated_most(self, 0)) > 0 ||
           error_set(error, "\"%s\" has no number above 0 in the row \"Points Possible\"",
                     sheet_get(&self->sheet, 0, self->mark_column));
}

/* The row of points is the last before the students.  It may follow a row about the posting of
 * grades. */
static bool read_canvas(struct gradebook *self, const char *column, struct error *error)
{
    while (self->most_row + 1 < self->sheet.rows.count &&
           !*gradebook_id(self, self->most_row + 1) &&
           strcasecmp(sheet_get(&self->sheet, self->most_row, 0), "Points Possible") != 0)
        self->most_row++;
    return (self->most_row > 0 || error_set(error, "it has no row \"Points Possible\"")) &&
           choose_assignment(self, column, error);
}

static bool read_moodle(struct gradebook *self, const char *column, struct error *error)
{
    self->mark_column = find_heading(&self->sheet, column ? column : "Grade");
    if (self->mark_column == NO_COLUMN)
        return error_set(
            error, "it has no column \"%s\"; name the column of marks with --gradebook-column",
            column ? column : "Grade");
    self->most_column = find_heading(&self->sheet, "Maximum Grade");
    if (self->most_column == NO_COLUMN)
        self->most_column = self->mark_column + 1;
    for (size_t row = 1; row < self->sheet.rows.count; row++)
        if (*gradebook_id(self, row) &&
            (self->mark_column == self->id_column || self->mark_column == self->most_column ||
             !(number_of(self, stated_most(self, row)) > 0)))
            return error_set(
                error,
                "row %zu states no maximum for \"%s\"; the assignment must be graded in points",
                row + 1, sheet_get(&self->sheet, 0, self->mark_column));
    return true;
}

static bool read_layout(struct gradebook *self, const char *column, struct error *error)
{
    self->platform = PLATFORM_MOODLE;
    self->id_column = find_heading(&self->sheet, "Identifier");
    if (self->id_column == NO_COLUMN)
        self->id_column = 0;
    if (*gradebook_id(self, 1))
        return read_moodle(self, column, error);
    self->platform = PLATFORM_CANVAS;
    self->id_column = find_heading(&self->sheet, "ID");
    if (self->id_column != NO_COLUMN)
        return read_canvas(self, column, error);
    return error_set(
        error, "it is neither Moodle's grading worksheet, whose first column has \"Participant\" "
               "and a number, nor Canvas's gradebook, which has a column \"ID\"");
}

bool gradebook_read(struct gradebook *gradebook, const char *path, const char *column,
                    struct error *error)
{
    gradebook->path = path;
    return (sheet_read(&gradebook->sheet, path, error) && read_layout(gradebook, column, error)) ||
           error_locate(error, path);
}

/* A spreadsheet drops the decimals of a whole maximum.  It separates cells by semicolons where the
 * decimal sign is a comma. */
static bool uses_decimal_comma(const struct gradebook *self, const char *most)
{
    const char *sign = decimal_sign(self, most);
    return sign ? *sign == ',' : self->sheet.separator == ';';
}

const char *gradebook_set_mark(struct gradebook *gradebook, size_t row, double share)
{
    const char *most = stated_most(gradebook, row);
    char mark[96];
    if (gradebook->mark_column >= sheet_width(&gradebook->sheet, row))
        return "the student's row ends before the column of marks";
    if (gradebook->platform == PLATFORM_CANVAS &&
        words_contain("EX ex N/A ", sheet_get(&gradebook->sheet, row, gradebook->mark_column)))
        return "the student is excused from the assignment, or was not given it";
    snprintf(mark, sizeof mark, "%.2f", fmax(share, 0) * number_of(gradebook, most));
    if (uses_decimal_comma(gradebook, most))
        mark[strlen(mark) - strlen(".00")] = ',';
    sheet_set(&gradebook->sheet, row, gradebook->mark_column, mark);
    return NULL;
}
