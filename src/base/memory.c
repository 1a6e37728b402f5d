#include "base/memory.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void (*failure_handler)(void);

void memory_set_failure_handler(void (*handler)(void))
{
    failure_handler = handler;
}

void memory_exhausted(void)
{
    /* The first thread to get here ends the process.  Any other waits for that. */
    static atomic_flag is_ending = ATOMIC_FLAG_INIT;
    while (atomic_flag_test_and_set(&is_ending))
        pause();
    if (failure_handler)
        failure_handler();
    _exit(2);
}

static void *check(void *memory)
{
    if (!memory)
        memory_exhausted();
    return memory;
}

void *xmalloc(size_t size)
{
    return check(malloc(size > 0 ? size : 1));
}

void *xcalloc(size_t count, size_t size)
{
    return check(calloc(count > 0 ? count : 1, size));
}

void *xrealloc(void *memory, size_t size)
{
    return check(realloc(memory, size));
}

char *xstrdup(const char *text)
{
    return check(strdup(text));
}

char *xformat(const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    return xstrdup(text);
}
