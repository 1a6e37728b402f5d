/* What luckypipe and a warden say to each other, over a socket that keeps messages apart.
 *
 * A warden is this same program, started afresh under another name.  It runs one solution's
 * commands, one at a time, watches them, and leaves no process behind.  It says one `struct ending`
 * when it is ready, and one for each order, with a single byte every second while it works on that.
 * When the socket closes it cleans up and exits, so it does that even if luckypipe is killed. */
#ifndef LUCKYPIPE_EXEC_PROTOCOL_H
#define LUCKYPIPE_EXEC_PROTOCOL_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define WARDEN_NAME "luckypipe-warden"

/* Below the warden's base folder, which in a sandbox is the root. */
#define WARDEN_WORK "tmp"
#define WARDEN_PROGRAMS "program"

/* From the folder in which commands run. */
#define PROGRAM_FOLDER "../" WARDEN_PROGRAMS "/"
#define PRODUCT_NAME "a.out"

/* Where POSIX semaphores and shared memory lie. */
#define WARDEN_SHARED "/dev/shm"

enum { WARDEN_SOCKET = 3, PROCESS_LIMIT = 64, COMMAND_BYTES = 4096 };

/* What a command may keep in its folder.  A compiler's product holds each array that has an
 * initialiser in full, so it can be as large as any memory limit. */
enum { RUN_FOLDER_MIB = 64, BUILD_FOLDER_MIB = 2048 };

/* The descriptors that come with an order.  Only a compiler gets the third. */
enum { ORDER_INPUT, ORDER_OUTPUT, ORDER_PRODUCT, ORDER_FILES };

struct order {
    double seconds;      /* of processor time */
    double idle_seconds; /* in which it neither runs nor waits for a processor */
    uint64_t kib, output_bytes, folder_bytes;
    bool wants_product; /* the file PRODUCT_NAME, copied to the third descriptor */
    bool mixes_errors;  /* standard error goes to the output */
    /* If set, these files of its folder stand for the input and the output. */
    char input_name[NAME_MAX + 1], output_name[NAME_MAX + 1];
    char command[COMMAND_BYTES]; /* words, each ended by a NUL; then an empty one */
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
    CAUSE_NOT_STARTED,
    CAUSE_WARDEN_LOST,
    CAUSE_FAILURE, /* of the warden itself */
};

struct ending {
    enum cause cause;
    int number; /* the exit status, the signal, or errno */
    double seconds;
    uint64_t kib;
    uint64_t stack_kib;   /* what its stack was held to, if that is less than its memory; or 0 */
    bool is_spent;        /* its folder is no longer empty, so the warden takes no further order */
    bool lacks_output;    /* it left no such file */
    char last_words[200]; /* the last line on standard error */
};

/* These leave the cause in errno.  Received descriptors close on exec; those not sent are -1. */
bool protocol_send(int socket, const struct order *order, const int *files, size_t count);
bool protocol_receive(int socket, struct order *order, int files[ORDER_FILES]);

#endif
