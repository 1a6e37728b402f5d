/* CSV as in RFC 4180, for judge: a row for each solution and a column for each test or, for a
 * class, a row for each entrant and a column for each problem. */
#include "base/utf8.h"
#include "report/report.h"

#include <string.h>

/* A spreadsheet takes a cell that starts with one of these for a formula, even after blanks. */
static bool looks_like_formula(const char *text)
{
    text += strspn(text, " ");
    return *text && strchr("=+-@", *text);
}

/* Tabs and CRs, which would start a formula too, are written as \xNN. */
static void put_text(FILE *out, const char *text)
{
    fputs(looks_like_formula(text) ? "\"'" : "\"", out);
    escape_print(out, ESCAPE_CSV, text);
    fputc('"', out);
}

static void write_header(FILE *out, const struct columns_record *columns)
{
    fputs("solution,verdict,score", out);
    for (size_t i = 0; i < columns->count; i++) {
        fputc(',', out);
        put_text(out, columns->names[i]);
    }
    fputs(columns->warnings->list.count > 0 ? ",warnings\r\n" : "\r\n", out);
}

static void put_warnings(FILE *out, const struct warnings *warnings)
{
    for (size_t i = 0; i < warnings->list.count; i++) {
        const struct warning *warning = (const struct warning *)warnings->list.items + i;
        char text[ERROR_BYTES];
        warning_text(warning, text);
        fputs(i == 0 ? ",\"warning: " : "; warning: ", out);
        escape_print(out, ESCAPE_CSV, warning->file ? warning->file : "");
        fputs(warning->file ? ": " : "", out);
        escape_print(out, ESCAPE_CSV, text);
    }
    fputs(warnings->list.count > 0 ? "\"" : "", out);
}

static void write_row(FILE *out, const struct solution_result *solution)
{
    put_text(out, solution->name);
    fprintf(out, ",%s,%.10g", run_verdict_name(solution->verdict), record_round(solution->score));
    for (size_t i = 0; i < solution->columns->count; i++)
        fprintf(out, ",%s", run_verdict_name(solution->runs ? solution->runs[i].verdict : RUN_CE));
    put_warnings(out, solution->columns->warnings);
    fputs("\r\n", out);
}

/* Without a byte order mark, Excel reads UTF-8 in the system's old code page. */
static void write_standing(FILE *out, const struct standing_record *standing)
{
    if (standing->is_first) {
        fprintf(out, "%sentrant,total", standing->is_all_ascii ? "" : UTF8_BOM);
        for (size_t i = 0; i < standing->count; i++) {
            fputc(',', out);
            put_text(out, standing->marks[i].label);
        }
        fputs(",notes,id\r\n", out);
    }
    put_text(out, standing->entrant);
    fprintf(out, ",%.10g", record_round(standing->total));
    for (size_t i = 0; i < standing->count; i++)
        fprintf(out, ",%.10g", record_round(standing->marks[i].score));
    fputc(',', out);
    put_text(out, standing->why);
    fprintf(out, ",%s", standing->id ? standing->id : ""); /* it has only letters and digits */
    fputs("\r\n", out);
}

static void write_record(struct report *report, const struct record *record)
{
    if (record->type == RECORD_COLUMNS && !record->columns.is_class)
        write_header(report->out, &record->columns);
    else if (record->type == RECORD_SOLUTION && !record->solution.entrant)
        write_row(report->out, &record->solution);
    else if (record->type == RECORD_STANDING)
        write_standing(report->out, &record->standing);
}

const struct report_format report_csv = {.name = "csv", .write = write_record};
