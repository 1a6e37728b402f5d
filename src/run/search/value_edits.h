/* The edits that change tokens, and leave the lines and their widths as they are. */
#ifndef LUCKYPIPE_RUN_SEARCH_VALUE_EDITS_H
#define LUCKYPIPE_RUN_SEARCH_VALUE_EDITS_H

#include "run/search/editing.h"

/* Changes a token, a row, a column or a block, as numbers or as words. */
void edit_values(const struct editing *editing);

/* Sets such tokens to the greatest or the least number that the validators accept. */
void edit_to_bound(const struct editing *editing);

#endif
