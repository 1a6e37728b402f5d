/* Writes a stream of records in one of the formats. */
#ifndef LUCKYPIPE_REPORT_REPORT_H
#define LUCKYPIPE_REPORT_REPORT_H

#include "pipeline/read/stream/sink.h"
#include "report/record.h"

#include <stdio.h>

struct page;

struct report {
    const struct report_format *format;
    FILE *out;
    bool strict; /* a warning fails the run, so TAP and JUnit show it as a failure */
                 /* Only the text format uses these. */
    bool quiet, verbose, colour;
    bool omits_warnings; /* its reader sees them on standard error */

    struct counts total;
    char command[32];         /* of the last source */
    bool has_subtask_heading; /* for text: it has been printed for the current package */
    uint64_t points;          /* for TAP: the test points so far */
    struct printing
        notes;         /* for JUnit: the system-out of the open suite, which follows its cases */
    struct page *page; /* for HTML */
};

struct report_format {
    const char *name;
    void (*begin)(struct report *report); /* may be NULL, like the last two */
    void (*write)(struct report *report, const struct record *record);
    void (*end)(struct report *report);
    /* For a format that holds records back: prints them if the report is complete, and frees them.
     */
    bool (*close)(struct report *report, bool is_whole, struct error *error);
};

/* The formats, each defined in the file of its name. */
extern const struct report_format report_text, report_tap, report_junit, report_jsonl, report_csv,
    report_html;

/* All formats, ending with NULL.  The first is the default. */
extern const struct report_format *const report_formats[];

/* Writes what the format has before the first record. */
void report_begin(struct report *report);

/* Writes one record, and adds it to the total. */
void report_write(struct report *report, const struct record *record);

/* Ends the report.  An incomplete one is left unterminated, so that its reader fails too. */
bool report_end(struct report *report, bool is_whole, struct error *error);

#endif
