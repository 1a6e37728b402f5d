/* One walk of a search; see search.h. */
#ifndef LUCKYPIPE_RUN_SEARCH_WALK_H
#define LUCKYPIPE_RUN_SEARCH_WALK_H

#include "run/search/search.h"

/* Makes and judges the inputs of the walk with this number, until they end or the time is up. */
void walk_run(struct search *search, struct worker *worker, size_t number, struct error *error);

#endif
