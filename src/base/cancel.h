/* One flag that asks the whole run to stop.  Every long loop polls it and then returns through its
 * ordinary error path, which also removes unfinished results. */
#ifndef LUCKYPIPE_BASE_CANCEL_H
#define LUCKYPIPE_BASE_CANCEL_H

#include "base/error.h"

/* How long a wait may last before it checks the flag: a signal may be delivered to another thread.
 */
enum { CANCEL_POLL_MS = 100 };

/* Sets the flag.  Safe to call from a signal handler. */
void cancel_request(void);

/* Whether the flag is set. */
bool cancel_requested(void);

/* Returns true if the run may go on.  Otherwise sets the error. */
bool cancel_check(struct error *error);

#endif
