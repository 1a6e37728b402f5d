/* One flag that asks the whole run to wind down.  Every long loop polls it and then unwinds
 * through its ordinary error path, which is also what removes unfinished results. */
#ifndef LUCKYPIPE_BASE_CANCEL_H
#define LUCKYPIPE_BASE_CANCEL_H

#include "base/error.h"

/* How long a wait may last before it looks at the flag: a signal may land on another thread. */
enum { CANCEL_POLL_MS = 100 };

/* Safe to call from a signal handler. */
void cancel_request(void);
bool cancel_requested(void);

/* Returns true to go on; otherwise sets the error. */
bool cancel_check(struct error *error);

#endif
