/* The edits that change tokens, and leave the lines and their widths as they are. */
#ifndef LUCKYPIPE_RUN_SEARCH_VALUE_EDITS_H
#define LUCKYPIPE_RUN_SEARCH_VALUE_EDITS_H

#include "run/search/editing.h"

/* Changes a token, a row, a column or a block, as numbers or as words. */
void edit_values(const struct editing *editing);

/* Sets such tokens to the greatest or the least number that the validators accept. */
void edit_to_bound(const struct editing *editing);

/* Returns the last value from `valid` towards `invalid` for which `holds` is true, if that changes
 * only once between them.  Round numbers are tried first, since bounds are mostly such. */
int64_t bisect_bound(int64_t valid, int64_t invalid, bool (*holds)(void *context, int64_t value),
                     void *context);

#endif
