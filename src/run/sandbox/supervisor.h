/* The main function of a supervisor; see messages.h. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H
#define LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H

/* Serves orders until the socket closes.  `base` is its base folder, which it removes at the end;
 * NULL in a sandbox. */
_Noreturn void supervisor_main(const char *base);

#endif
