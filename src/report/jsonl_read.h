/* Reads a JSON Lines report back into the records that it was written from. */
#ifndef LUCKYPIPE_REPORT_JSONL_READ_H
#define LUCKYPIPE_REPORT_JSONL_READ_H

#include "base/error.h"
#include "report/record.h"

#include <stdio.h>

/* The file must be seekable: a source's start is made from its summary.  Fails, before any record
 * of that source is visited, if one is malformed or the report stops in mid-source. */
bool jsonl_read(FILE *in, void (*visit)(void *context, const struct record *record), void *context,
                struct error *error);

#endif
