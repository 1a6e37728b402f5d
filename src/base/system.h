/* The calls that differ between systems.  configure looks for each, and nothing else in src/ names
 * them but the isolation of programs, which is for Linux only.  Those that return false leave the
 * cause in errno, ENOSYS if the call is absent. */
#ifndef LUCKYPIPE_BASE_SYSTEM_H
#define LUCKYPIPE_BASE_SYSTEM_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/types.h>
#include <time.h>

/* Swaps two names in one step. */
bool system_exchange(int folder, const char *name, int other_folder, const char *other_name);

/* Flushes all pending writes on the descriptor's file system. */
bool system_flush_file_system(int fd);

/* Takes an exclusive lock that lasts until the descriptor is closed.  Does not wait. */
bool system_lock(int fd);

/* Gives `to` the access control list of `from`, or none if that has none. */
bool system_copy_acl(int from, int to);

/* How many processors the process may use, by its affinity and its quota; at least 1. */
size_t system_processors(void);

/* Reads the clock that file times come from, and the length of its tick. */
void system_file_clock(struct timespec *now, struct timespec *tick);

/* Returns seconds on a monotonic clock. */
double system_seconds(void);

/* Starts a thread, with a stack that is large enough for any of the program's threads. */
bool system_start_thread(pthread_t *thread, void *(*run)(void *context), void *context);

/* Makes this process the parent of its descendants' orphans, and keeps them from reading its memory
 * and descriptors. */
bool system_become_supervisor(void);

/* For root, in a child of fork: enters a new mount namespace, and mounts up to 26 paths as a, b and
 * so on in SYSTEM_EXPOSED, where any user can reach them. */
bool system_expose(char *const *paths, size_t count);

#define SYSTEM_EXPOSED "/sys"

/* Calls `visit` with the path of each shared library that is loaded, until it returns false. */
bool system_each_library(bool (*visit)(void *context, const char *path), void *context);

/* Returns a name such as "SIGSEGV" for the signals that usually end programs; otherwise "unnamed".
 */
const char *system_signal_name(int number);

/* Returns a random number that the author of an input cannot predict. */
uint64_t system_random(void);

/* Compares two texts in natural order, with 2 before 10. */
int system_compare_naturally(const char *a, const char *b);

/* `write` returns false, with errno set, unless it has written all the bytes. */
struct output_device {
    bool (*write)(const char *bytes, size_t length);
};

/* Opens a stdio stream that writes through the device's function.  Returns NULL on failure. */
FILE *system_open_device(struct output_device *device);

/* Whether a file has extended attributes in the user namespace, or an access control list. */
bool system_has_extras(const char *path);

#endif
