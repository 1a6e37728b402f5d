/* The main function of a warden; see protocol.h. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H
#define LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H

/* `base` is its base folder, which it removes in the end; NULL in a sandbox. */
_Noreturn void supervisor_main(const char *base);

#endif
