/* One flag that asks the whole run to wind down.  Every long loop polls it and then unwinds
 * through its ordinary error path, which is also what removes unfinished results. */
#ifndef LUCKYPIPE_BASE_CANCEL_H
#define LUCKYPIPE_BASE_CANCEL_H

#include "base/error.h"

/* Safe to call from a signal handler. */
void cancel_request(void);
bool cancel_requested(void);

/* Returns true to go on; otherwise sets the error. */
bool cancel_check(struct error *error);

#endif
