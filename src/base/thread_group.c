#include "base/thread_group.h"

#include "base/memory.h"
#include "base/system.h"

#include <stdlib.h>

struct thread_group {
    void (*work)(void *context, const atomic_bool *has_failed, struct error *error);
    void *context;
    atomic_bool has_failed;
    struct error *error; /* written by the thread that sets has_failed */
};

static void *run(void *context)
{
    struct thread_group *thread_group = context;
    struct error error = {0};
    thread_group->work(thread_group->context, &thread_group->has_failed, &error);
    if (error_is_set(&error) && !atomic_exchange(&thread_group->has_failed, true))
        error_copy(thread_group->error, &error);
    return NULL;
}

bool thread_group_run(size_t threads,
                      void (*work)(void *context, const atomic_bool *has_failed,
                                   struct error *error),
                      void *context, struct error *error)
{
    struct thread_group thread_group = {.work = work, .context = context, .error = error};
    pthread_t *others = xcalloc(threads + 1, sizeof *others);
    size_t started = 0;
    while (started + 1 < threads && system_start_thread(&others[started], run, &thread_group))
        started++;
    run(&thread_group);
    while (started > 0)
        pthread_join(others[--started], NULL);
    free(others);
    return !thread_group.has_failed;
}
