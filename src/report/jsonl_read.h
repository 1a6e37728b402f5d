/* Reads a JSON Lines report back into the records that it was written from. */
#ifndef LUCKYPIPE_REPORT_JSONL_READ_H
#define LUCKYPIPE_REPORT_JSONL_READ_H

#include "base/error.h"
#include "report/record.h"

#include <stdio.h>

/* Calls `visit` with each record.  The file must be seekable, because a source's start record is
 * made from its summary.  If a line is malformed or the report stops in mid-source, it fails before
 * any record of that source is visited. */
bool jsonl_read(FILE *in, void (*visit)(void *context, const struct record *record), void *context,
                struct error *error);

#endif
