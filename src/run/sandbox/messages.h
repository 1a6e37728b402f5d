/* The messages between luckypipe and a supervisor, over a socket that keeps message boundaries.
 *
 * A supervisor is this same program, started again under another name.  It unpacks one program,
 * runs its commands one at a time, watches them, and leaves no process or file behind.
 *
 * It sends one `struct exit_info` when it is ready, and one for each order, with a `struct
 * heartbeat` ten times a second while it works on that.  A single byte from luckypipe stops the
 * command.  When the socket closes, the supervisor cleans up and exits, so it does that even if
 * luckypipe is killed.
 */
#ifndef LUCKYPIPE_RUN_SANDBOX_MESSAGES_H
#define LUCKYPIPE_RUN_SANDBOX_MESSAGES_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SUPERVISOR_NAME "luckypipe-supervisor"

/* These lie below the supervisor's base folder, which under bubblewrap is the root. */
#define SUPERVISOR_WORK "tmp"
#define SUPERVISOR_PROGRAMS "program"

/* In a command, BASE_MARK stands for the base folder. */
#define BASE_MARK "\1"
#define PROGRAM_FOLDER BASE_MARK "/" SUPERVISOR_PROGRAMS
#define WORK_FOLDER BASE_MARK "/" SUPERVISOR_WORK

/* Where POSIX semaphores and shared memory lie. */
#define SUPERVISOR_SHARED "/dev/shm"

/* The descriptors that a supervisor starts with.  SUPERVISOR_IMAGE is a file bundle of its program.
 */
enum { SUPERVISOR_SOCKET = 3, SUPERVISOR_IMAGE };

enum { PROCESS_LIMIT = 64, COMMAND_BYTES = 32 << 10 };

/* How much a command may keep in its folder.  A compiler's output holds each array that has an
 * initializer in full, so it can be as large as any memory limit. */
enum { RUN_FOLDER_MIB = 64, BUILD_FOLDER_MIB = 2048 };

/* The descriptors that come with an order.  All but the first two may be -1. */
enum {
    ORDER_INPUT,
    ORDER_OUTPUT,
    ORDER_ERRORS,  /* without it, only one line is kept */
    ORDER_GIVEN,   /* a file bundle to unpack in its folder */
    ORDER_PRODUCT, /* gets a file bundle of what is wanted, if the command exits */
    ORDER_FILES
};

struct bounds {
    double seconds;      /* of processor time */
    double idle_seconds; /* in which it neither runs nor waits for a processor */
    uint64_t kib, output_bytes, folder_bytes;
};

struct order {
    struct bounds bounds;
    unsigned sent;             /* a bit for each descriptor; set by order_send */
    bool links_program;        /* its folder gets a link to each of the program's files */
    bool watches_output;       /* the heartbeat tells when the command has closed that pipe */
    char wanted[NAME_MAX + 1]; /* see file_bundle_add_tree */
    char shown_name[32];       /* unless it is empty, the command gets this as argv[0] */
    uint32_t command_bytes;
    char command[COMMAND_BYTES]; /* words, each ended by a NUL */
};

enum cause {
    CAUSE_EXIT,
    CAUSE_SIGNAL,
    CAUSE_TIME,
    CAUSE_IDLE,
    CAUSE_MEMORY,
    CAUSE_OUTPUT,
    CAUSE_FOLDER,
    CAUSE_PROCESSES,
    CAUSE_STOPPED, /* by luckypipe */
    CAUSE_NOT_STARTED,
    CAUSE_SUPERVISOR_LOST,
    CAUSE_FAILURE, /* of the supervisor itself */
};

enum { ERROR_LINE_BYTES = 200 };

struct exit_info {
    enum cause cause;
    int number; /* the exit status, the signal, or errno */
    double seconds, idle_seconds;
    uint64_t kib;
    uint64_t stack_kib; /* its stack limit, if that is less than its memory; or 0 */
    bool is_dirty;      /* it has left something behind, so the supervisor takes no further order */
    char last_error_line[ERROR_LINE_BYTES]; /* the line on standard error that says the most; see
                                               error_line.h */
};

/* The state of a command that still runs. */
struct heartbeat {
    double busy_seconds; /* in which it ran, or waited for a processor */
    double idle_seconds;
    bool has_closed_output;
};

/* Sends an order with its descriptors.  On failure the cause is in errno. */
bool order_send(int socket, struct order *order, const int files[ORDER_FILES]);

/* Receives an order with its descriptors, which close on exec.  On failure the cause is in errno.
 */
bool order_receive(int socket, struct order *order, int files[ORDER_FILES]);

#endif
