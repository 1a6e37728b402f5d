/* The main function of a supervisor; see messages.h. */
#ifndef LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H
#define LUCKYPIPE_RUN_SANDBOX_SUPERVISOR_H

/* Serves orders until the socket closes.  Under bubblewrap there is no argument.  Otherwise the
 * first is its base folder, which it removes at the end, and any others are those of confinement.h.
 */
_Noreturn void supervisor_main(char *const *arguments);

#endif
