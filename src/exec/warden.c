#include "exec/warden.h"

#include "base/file.h"
#include "base/path.h"
#include "base/remove.h"
#include "base/system.h"
#include "exec/watch.h"
#include "stream/sink.h"

#include <dirent.h>
#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/* Whatever luckypipe itself inherited has come this far. */
static bool close_other_files(void)
{
    DIR *list = opendir("/proc/self/fd");
    if (!list)
        return false;
    for (const struct dirent *entry; (entry = readdir(list));) {
        int fd = (int)strtol(entry->d_name, NULL, 10);
        if (fd > WARDEN_SOCKET && fd != dirfd(list))
            close(fd);
    }
    closedir(list);
    return fcntl(WARDEN_SOCKET, F_SETFD, FD_CLOEXEC) == 0;
}

static bool is_untouched(const char *folder, const struct stat *before)
{
    struct stat now;
    if (stat(folder, &now) != 0 || now.st_mode != before->st_mode || now.st_nlink == 0)
        return false;
    DIR *list = opendir(folder);
    size_t entries = 0;
    while (list && entries <= 2 && readdir(list))
        entries++;
    if (list)
        closedir(list);
    return list && entries <= 2;
}

static bool write_product(void *file, const char *bytes, size_t length)
{
    return file_write(*(const int *)file, bytes, length);
}

static void hand_over_product(int file, struct ending *ending)
{
    if (ending->cause != CAUSE_EXIT || ending->number != 0 ||
        file_read_all(AT_FDCWD, PRODUCT_NAME, write_product, &file))
        return;
    ending->cause = CAUSE_FAILURE;
    ending->number = errno;
}

static bool copy_file(int from, int to, uint64_t length)
{
    struct error error = {0};
    return stream_pour(
        stream_of_file((struct extent){.fd = from, .seekable = true, .length = length}, &error),
        sink_of_file(&to), &error);
}

/* The file is the program's to shape, so it may be a link, a pipe or of any size. */
static void hand_over_output(const struct order *order, int to, struct ending *ending)
{
    struct stat status;
    int from = open(order->output_name, FILE_OPEN | O_NOFOLLOW);
    ending->lacks_output = from < 0 || fstat(from, &status) != 0 || !S_ISREG(status.st_mode);
    if (!ending->lacks_output && (uint64_t)status.st_size > order->output_bytes)
        ending->cause = CAUSE_OUTPUT;
    else if (!ending->lacks_output && !copy_file(from, to, (uint64_t)status.st_size))
        *ending = (struct ending){.cause = CAUSE_FAILURE, .number = errno};
    file_close(&from);
}

static bool watch_with_files(const struct order *order, const int files[ORDER_FILES],
                             bool is_isolated, struct census *census, struct ending *ending)
{
    int none = open("/dev/null", O_RDWR | O_CLOEXEC),
        input = open(order->input_name, FILE_CREATE, 0644);
    bool is_ready = none >= 0 && input >= 0 && copy_file(files[ORDER_INPUT], input, STREAM_TO_END);
    *ending = (struct ending){.cause = CAUSE_FAILURE, .number = errno};
    file_close(&input);
    bool is_wanted =
        !is_ready || watch_order(order, (const int[]){none, none, -1}, is_isolated, census, ending);
    if (ending->cause == CAUSE_EXIT)
        hand_over_output(order, files[ORDER_OUTPUT], ending);
    file_close(&none);
    unlink(order->input_name);
    unlink(order->output_name);
    return is_wanted;
}

static void serve(bool is_isolated, const struct stat *folder)
{
    struct stat shared = {0};
    stat(WARDEN_SHARED, &shared);
    struct census census = {0};
    struct ending ending = {0};
    struct order order;
    int files[ORDER_FILES];
    while (file_write(WARDEN_SOCKET, &ending, sizeof ending) &&
           protocol_receive(WARDEN_SOCKET, &order, files) &&
           (*order.input_name ? watch_with_files : watch_order)(&order, files, is_isolated, &census,
                                                                &ending)) {
        if (order.wants_product)
            hand_over_product(files[ORDER_PRODUCT], &ending);
        for (size_t i = 0; i < ORDER_FILES; i++)
            file_close(&files[i]);
        ending.is_spent =
            !is_untouched(".", folder) || (is_isolated && !is_untouched(WARDEN_SHARED, &shared));
    }
}

void warden_main(const char *base)
{
    struct stat folder;
    watch_prepare();
    signal(SIGPIPE, SIG_IGN);
    bool is_ready = close_other_files() && system_become_warden() &&
                    chdir(base ? base : "/") == 0 && chdir(WARDEN_WORK) == 0 &&
                    stat(".", &folder) == 0;
    if (is_ready)
        serve(!base, &folder);
    else
        perror(WARDEN_NAME);
    if (base && is_ready &&
        strncmp(path_base(base), TEMPORARY_PREFIX, strlen(TEMPORARY_PREFIX)) == 0)
        remove_tree(AT_FDCWD, base);
    _exit(!is_ready);
}
