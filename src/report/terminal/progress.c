#include "report/terminal/progress.h"

#include "base/array.h"
#include "base/system.h"
#include "report/terminal/console.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

enum { REDRAW_NS = 200000000, SECOND_NS = 1000000000, BAR_COLUMNS = 24, LINE_BYTES = 200 };

static int format_bar(double share, char line[LINE_BYTES])
{
    char bar[BAR_COLUMNS + 1] = "";
    memset(bar, '-', BAR_COLUMNS);
    memset(bar, '#', (size_t)(share * BAR_COLUMNS));
    return snprintf(line, LINE_BYTES, "[%s] %3d%%", bar, (int)(100 * share));
}

static void format_steps(struct progress *progress, char line[LINE_BYTES])
{
    uintmax_t done = progress->steps_done, total = progress->steps;
    int at = format_bar(done < total ? (double)done / (double)total : 1, line);
    snprintf(line + at, LINE_BYTES - (size_t)at, "  %ju/%ju builds and runs", done, total);
}

static void format_search(struct search_progress *search, char line[LINE_BYTES])
{
    double start = (double)search->start_ms, end = (double)search->end_ms;
    int at = format_bar(fmin(1, fmax(0, (1000 * system_seconds() - start) / fmax(1, end - start))),
                        line);
    snprintf(line + at, LINE_BYTES - (size_t)at, "  searching: %ju inputs, %ju found",
             (uintmax_t)search->judged, (uintmax_t)search->found);
}

static void format_line(struct progress *progress, double seconds, char line[LINE_BYTES])
{
    /* Skipped and failed sources count as done, but not towards the rate. */
    double read = (double)progress->read, total = (double)progress->total;
    double finished = (double)progress->finished_bytes, done = read > finished ? read : finished;
    double rate = read / seconds;
    if (progress->total_is_known && total > 0) {
        double share = done < total ? done / total : 1;
        int at = format_bar(share, line);
        at += snprintf(line + at, LINE_BYTES - (size_t)at, "  %.1f MB/s", rate / 1e6);
        if (rate > 0) {
            long left = (long)((1 - share) * total / rate + 0.5);
            snprintf(line + at, LINE_BYTES - (size_t)at, "  %ld:%02ld left", left / 60, left % 60);
        }
    } else {
        snprintf(line, LINE_BYTES, "%.1f MB  %.1f MB/s", done / 1e6, rate / 1e6);
    }
}

/* Returns false once the bar is to stop. */
static bool wait_for_redraw(struct progress *progress)
{
    struct timespec until;
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_sec += (until.tv_nsec + REDRAW_NS) / SECOND_NS;
    until.tv_nsec = (until.tv_nsec + REDRAW_NS) % SECOND_NS;
    return sem_timedwait(&progress->stop, &until) != 0 && (errno == ETIMEDOUT || errno == EINTR);
}

static void *draw(void *context)
{
    struct progress *progress = context;
    double start = system_seconds();
    while (wait_for_redraw(progress)) {
        char line[LINE_BYTES];
        if (progress->search.running > 0)
            format_search(&progress->search, line);
        else if (progress->steps > progress->steps_done)
            format_steps(progress, line);
        else
            format_line(progress, system_seconds() - start, line);
        if (progress->sources > 1)
            snprintf(line + strlen(line), LINE_BYTES - strlen(line), "  %ju/%zu sources",
                     (uintmax_t)progress->finished_sources, progress->sources);
        /* A line that wraps could not be wiped. */
        struct winsize window;
        if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 0)
            line[size_min(window.ws_col, LINE_BYTES) - 1] = '\0';
        console_show_bar(line);
    }
    console_show_bar("");
    return NULL;
}

void progress_start(struct progress *progress, const struct strings *paths)
{
    progress->total_is_known = paths != NULL;
    progress->sources = paths ? paths->count : 1;
    for (size_t i = 0; paths && i < paths->count; i++) {
        struct stat status;
        bool is_stdin = strcmp(paths->items[i], "-") == 0;
        if ((is_stdin ? fstat(STDIN_FILENO, &status) : stat(paths->items[i], &status)) != 0)
            continue;
        /* Someone is typing the test, and the bar would wipe it. */
        if (is_stdin && isatty(STDIN_FILENO))
            return;
        if (S_ISREG(status.st_mode))
            progress->total += (uint64_t)status.st_size;
        else if (!S_ISDIR(status.st_mode))
            progress->total_is_known = false;
    }
    progress->shown = sem_init(&progress->stop, 0, 0) == 0 &&
                      pthread_create(&progress->thread, NULL, draw, progress) == 0;
}

void progress_stop(struct progress *progress)
{
    if (!progress->shown)
        return;
    sem_post(&progress->stop);
    pthread_join(progress->thread, NULL);
    sem_destroy(&progress->stop);
}

void progress_add_work(struct progress *progress, uint64_t bytes)
{
    progress->total += bytes;
}

void progress_finish_source(struct progress *progress, uint64_t bytes)
{
    progress->finished_bytes += bytes;
    progress->finished_sources++;
}

void progress_expect_steps(struct progress *progress, uint64_t steps)
{
    progress->steps += steps;
}
