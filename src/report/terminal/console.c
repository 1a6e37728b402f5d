#include "report/terminal/console.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/escape.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/system.h"

#include <errno.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

FILE *console_out, *console_err;

static pthread_mutex_t lock; /* recursive */
static bool bar_is_shown;    /* guarded by the lock */
static atomic_int output_errno;

/* After a failure nothing more is written, so that the output never has a gap. */
static bool write_output(const char *bytes, size_t length)
{
    if (!output_errno && !file_write(STDOUT_FILENO, bytes, length))
        output_errno = errno;
    return !output_errno;
}

/* Writes no more at a time than a pipe that polls as ready will take.  Once the run is cancelled, a
 * reader that has stalled is given up. */
static bool write_diagnostics(const char *bytes, size_t length)
{
    static atomic_bool given_up;
    while (length > 0 && !given_up) {
        struct pollfd wanted = {.fd = STDERR_FILENO, .events = POLLOUT};
        int ready = poll(&wanted, 1, CANCEL_POLL_MS);
        if (ready == 0 && cancel_requested())
            given_up = true;
        if (ready == 0 || (ready < 0 && errno == EINTR))
            continue;
        size_t step = size_min(length, PIPE_BUF);
        if (!file_write(STDERR_FILENO, bytes, step))
            return false;
        bytes += step;
        length -= step;
    }
    return length == 0;
}

void console_open(void)
{
    static struct output_device output = {write_output}, diagnostics = {write_diagnostics};
    static char out_buffer[64 << 10], err_buffer[BUFSIZ];
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_RECURSIVE);
    pthread_mutex_init(&lock, &attributes);
    pthread_mutexattr_destroy(&attributes);

    console_out = system_open_device(&output);
    console_err = system_open_device(&diagnostics);
    if (!console_out || !console_err)
        memory_exhausted();
    setvbuf(console_out, out_buffer, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF, sizeof out_buffer);
    setvbuf(console_err, err_buffer, _IOLBF, sizeof err_buffer);
}

void console_show_bar(const char *bar)
{
    pthread_mutex_lock(&lock);
    if (bar_is_shown || *bar) {
        fprintf(console_err, "\r%s\033[K", bar);
        fflush(console_err);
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
    ERROR_FORMAT(text, format);

    console_hold();
    fputs(CONSOLE_PREFIX, console_err);
    escape_print(console_err, ESCAPE_TEXT, text);
    fputc('\n', console_err);
    console_release();
}

bool console_check_output(void)
{
    static atomic_flag reported = ATOMIC_FLAG_INIT;
    if (!output_errno)
        return true;
    if (!atomic_flag_test_and_set(&reported))
        console_say("cannot write to standard output: %s", strerror(output_errno));
    cancel_request();
    return false;
}

bool console_flush_output(void)
{
    fflush(console_out);
    return console_check_output();
}

bool console_is_terminal(int fd)
{
    const char *type = getenv("TERM");
    return isatty(fd) && !(type && strcmp(type, "dumb") == 0);
}

bool console_is_shared(void)
{
    struct stat out, err;
    return fstat(STDOUT_FILENO, &out) == 0 && fstat(STDERR_FILENO, &err) == 0 &&
           file_same(&out, &err);
}
