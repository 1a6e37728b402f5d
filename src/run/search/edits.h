/* Random edits of an input whose format is not known. */
#ifndef LUCKYPIPE_RUN_SEARCH_EDITS_H
#define LUCKYPIPE_RUN_SEARCH_EDITS_H

#include "run/search/editing.h"

/* Writes an edited copy of the input, which may be invalid or unchanged; or nothing if the chosen
 * edit does not apply. */
void edits_apply_one(const struct editing *editing);

/* Writes a copy in which one list is cut to a few items, or nothing. */
void edits_shorten_list(const struct editing *editing);

#endif
