#include "run/sandbox/exit_info.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

bool ending_may_be_for_stack(const struct ending *ending)
{
    return ending->cause == CAUSE_SIGNAL && ending->number == SIGSEGV && ending->stack_kib > 0;
}

bool ending_is_repeatable(const struct ending *ending, const struct bounds *bounds)
{
    int number = ending->number;
    if (2 * ending->seconds > bounds->seconds || 2 * ending->idle_seconds > bounds->idle_seconds)
        return false;
    if (ending->cause == CAUSE_SIGNAL)
        return !ending_may_be_for_stack(ending) &&
               (number == SIGSEGV || number == SIGABRT || number == SIGFPE || number == SIGILL ||
                number == SIGTRAP);
    return ending->cause == CAUSE_EXIT || ending->cause == CAUSE_MEMORY ||
           ending->cause == CAUSE_OUTPUT;
}

const char *ending_text(const struct ending *ending, const struct bounds *bounds,
                        char text[ENDING_TEXT_BYTES])
{
    const size_t size = ENDING_TEXT_BYTES;
    const char *words = ending->last_words, *colon = *words ? ": " : "";
    char stack[80] = "";
    switch (ending->cause) {
    case CAUSE_EXIT:
        snprintf(text, size, "exit status %d%s%s", ending->number, colon, words);
        break;
    case CAUSE_SIGNAL:
        if (ending_may_be_for_stack(ending))
            snprintf(stack, sizeof stack, ", with its stack held to %g MiB by ulimit -s",
                     (double)ending->stack_kib / 1024);
        snprintf(text, size, "signal %d, %s (%s)%s%s%s", ending->number,
                 system_signal_name(ending->number), strsignal(ending->number), stack, colon,
                 words);
        break;
    case CAUSE_TIME:
        snprintf(text, size, "more than %g s of processor time", bounds->seconds);
        break;
    case CAUSE_IDLE:
        snprintf(text, size, "still waiting or asleep, long after the limit of %g s",
                 bounds->seconds);
        break;
    case CAUSE_MEMORY:
        snprintf(text, size, "more than %g MiB of memory", (double)bounds->kib / 1024);
        break;
    case CAUSE_OUTPUT:
        snprintf(text, size, "more than %.3g MiB of output",
                 (double)bounds->output_bytes / (1 << 20));
        break;
    case CAUSE_FOLDER:
        snprintf(text, size, "more than %g MiB in files", (double)bounds->folder_bytes / (1 << 20));
        break;
    case CAUSE_PROCESSES:
        snprintf(text, size, "more than %d processes", PROCESS_LIMIT);
        break;
    case CAUSE_STOPPED:
        snprintf(text, size, "it did not end when the other side had");
        break;
    case CAUSE_WARDEN_LOST:
        snprintf(text, size, "the process that watched it was stopped");
        break;
    default:
        snprintf(
            text, size, "it cannot be started: %s%s", strerror(ending->number),
            ending->number == ENOENT
                ? " (its interpreter is not among the system's files, or its #! line ends in CRLF)"
                : "");
    }
    return text;
}
