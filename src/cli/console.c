#include "cli/console.h"

#include "base/cancel.h"
#include "text/escape.h"

#include <errno.h>
#include <pthread.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;
static bool bar_is_shown; /* guarded by the lock */

void console_show_bar(const char *bar)
{
    pthread_mutex_lock(&lock);
    if (bar_is_shown || *bar) {
        fprintf(stderr, "\r%s\033[K", bar);
        fflush(stderr);
    }
    bar_is_shown = *bar != '\0';
    pthread_mutex_unlock(&lock);
}

void console_hold(void)
{
    pthread_mutex_lock(&lock);
    console_show_bar("");
}

void console_release(void)
{
    pthread_mutex_unlock(&lock);
}

void console_say(const char *format, ...)
{
    char text[2 * ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);

    console_hold();
    fputs(CONSOLE_PREFIX, stderr);
    escape_print(stderr, ESCAPE_TEXT, text);
    fputc('\n', stderr);
    console_release();
}

bool console_check_output(void)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    if (!ferror(stdout))
        return true;
    if (!atomic_flag_test_and_set(&reported))
        console_say("cannot write to standard output: %s", strerror(errno));
    cancel_request();
    return false;
}

bool console_flush_output(void)
{
    fflush(stdout);
    return console_check_output();
}

bool console_is_terminal(int fd)
{
    const char *type = getenv("TERM");
    return isatty(fd) && !(type && strcmp(type, "dumb") == 0);
}
