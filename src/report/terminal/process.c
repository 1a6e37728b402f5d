#include "report/terminal/process.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "pipeline/write/staging.h"
#include "report/terminal/console.h"

#include <fcntl.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static atomic_int caught;
static atomic_bool ending;

/* libarchive calls exit(1) when some allocations fail, and status 1 would mean bad data. */
static void refuse_foreign_exit(void)
{
    if (!ending)
        _exit(STATUS_FAILED);
}

/* Another thread may hold the console's lock, so this writes directly. */
static void on_memory_exhausted(void)
{
    static const char message[] = CONSOLE_PREFIX "out of memory\n";
    file_write(STDERR_FILENO, message, sizeof message - 1);
    staging_abandon_all();
}

/* Each thread that runs programs holds a dozen descriptors.  The usual soft limit is low only for
 * the sake of select(2), which luckypipe does not use. */
static void raise_descriptor_limit(void)
{
    enum { ENOUGH = 1 << 16 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= ENOUGH)
        return;
    limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
    setrlimit(RLIMIT_NOFILE, &limit);
}

void process_start(void)
{
    raise_descriptor_limit();
    memory_set_failure_handler(on_memory_exhausted);
    /* A closed standard descriptor would be reused for the first file opened, and messages would go
     * there.  The replacement is opened in the wrong direction, so that using it still fails. */
    for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++)
        if (fcntl(fd, F_GETFD) < 0)
            open("/dev/null", fd == STDIN_FILENO ? O_WRONLY : O_RDONLY);
    /* As errors from write(), these get a message and a clean-up. */
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);

    console_open();
    atexit(refuse_foreign_exit);
}

static void on_signal(int number)
{
    caught = number;
    cancel_request();
}

void process_catch_signals(void)
{
    static const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART}, inherited;
    sigemptyset(&action.sa_mask);
    /* nohup and a shell's background jobs ignore a signal on purpose. */
    for (size_t i = 0; i < COUNT_OF(signals); i++)
        if (sigaction(signals[i], NULL, &inherited) == 0 && inherited.sa_handler != SIG_IGN)
            sigaction(signals[i], &action, NULL);
}

int process_end(enum status status)
{
    ending = true;
    if (!console_flush_output())
        status = STATUS_FAILED;
    if (caught) {
        console_say("interrupted (%s); unfinished results were removed", strsignal(caught));
        signal(caught, SIG_DFL);
        raise(caught);
    }
    return (int)status;
}
