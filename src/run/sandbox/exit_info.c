#include "run/sandbox/exit_info.h"

#include "base/system.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

bool exit_is_out_of_memory(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_EXIT && exit_info->number != 0 &&
           strstr(exit_info->last_error_line, "java.lang.OutOfMemoryError");
}

bool exit_may_be_stack_overflow(const struct exit_info *exit_info)
{
    return exit_info->cause == CAUSE_SIGNAL && exit_info->number == SIGSEGV &&
           exit_info->stack_kib > 0;
}

bool exit_is_repeatable(const struct exit_info *exit_info, const struct bounds *bounds)
{
    int number = exit_info->number;
    if (2 * exit_info->seconds > bounds->seconds ||
        2 * exit_info->idle_seconds > bounds->idle_seconds)
        return false;
    if (exit_info->cause == CAUSE_SIGNAL)
        return !exit_may_be_stack_overflow(exit_info) &&
               (number == SIGSEGV || number == SIGABRT || number == SIGFPE || number == SIGILL ||
                number == SIGTRAP);
    return exit_info->cause == CAUSE_EXIT || exit_info->cause == CAUSE_MEMORY ||
           exit_info->cause == CAUSE_OUTPUT;
}

const char *exit_text(const struct exit_info *exit_info, const struct bounds *bounds,
                      char text[EXIT_TEXT_BYTES])
{
    const size_t size = EXIT_TEXT_BYTES;
    const char *words = exit_info->last_error_line, *colon = *words ? ": " : "";
    char stack[80] = "";
    switch (exit_info->cause) {
    case CAUSE_EXIT:
        snprintf(text, size, "exit status %d%s%s", exit_info->number, colon, words);
        break;
    case CAUSE_SIGNAL:
        if (exit_may_be_stack_overflow(exit_info))
            snprintf(stack, sizeof stack, ", with its stack limited to %g MiB by ulimit -s",
                     (double)exit_info->stack_kib / 1024);
        snprintf(text, size, "signal %d, %s (%s)%s%s%s", exit_info->number,
                 system_signal_name(exit_info->number), strsignal(exit_info->number), stack, colon,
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
        snprintf(text, size, "it did not end after the other program had");
        break;
    case CAUSE_SUPERVISOR_LOST:
        snprintf(text, size, "the process that watched it was stopped");
        break;
    default:
        snprintf(
            text, size, "it cannot be started: %s%s", strerror(exit_info->number),
            exit_info->number == ENOENT
                ? " (its interpreter is not among the system's files, or its #! line ends in CRLF)"
                : "");
    }
    return text;
}
