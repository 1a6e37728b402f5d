#include "pipeline/threads/task.h"

#include "base/memory.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/naming/role_words.h"

#include <assert.h>
#include <stdlib.h>

_Static_assert(((size_t)READINGS_FIRST_CHUNK << READINGS_CHUNKS) / 2 > MEMBER_LIMIT,
               "every member has a place");

static size_t chunk_of(uint32_t id)
{
    return (size_t)(31 - __builtin_clz(id / READINGS_FIRST_CHUNK + 1));
}

static size_t stride(const struct readings *readings)
{
    return sizeof(struct reading) + readings->record_bytes;
}

/* NULL if there is no room for it. */
static struct reading *find(const struct readings *readings, uint32_t id)
{
    size_t chunk = chunk_of(id);
    size_t first_id = (((size_t)1 << chunk) - 1) * READINGS_FIRST_CHUNK;
    char *bytes = readings->chunks[chunk];
    return bytes ? (struct reading *)(bytes + (id - first_id) * stride(readings)) : NULL;
}

void readings_init(struct readings *readings, size_t record_bytes)
{
    size_t words = (record_bytes + sizeof(uint64_t) - 1) / sizeof(uint64_t);
    *readings = (struct readings){.record_bytes = words * sizeof(uint64_t),
                                  .lock = PTHREAD_MUTEX_INITIALIZER};
}

void readings_reserve(struct readings *readings, uint32_t id)
{
    if (find(readings, id))
        return;
    pthread_mutex_lock(&readings->lock);
    for (size_t chunk = 0; chunk <= chunk_of(id); chunk++)
        if (!readings->chunks[chunk])
            readings->chunks[chunk] =
                xcalloc((size_t)READINGS_FIRST_CHUNK << chunk, stride(readings));
    pthread_mutex_unlock(&readings->lock);
}

struct reading *reading_of(const struct readings *readings, const struct member *member)
{
    struct reading *reading = find(readings, member->id);
    assert(reading);
    return reading;
}

void readings_free(struct readings *readings, uint32_t count)
{
    for (uint32_t id = 0; id < count && find(readings, id); id++)
        free(find(readings, id)->fault);
    for (size_t chunk = 0; chunk < READINGS_CHUNKS; chunk++)
        free(readings->chunks[chunk]);
}

unsigned task_base_uses(const struct task *task, const struct member *member)
{
    if (member_may_configure(member) ||
        (member->purpose == PURPOSE_MANIFEST && task->source.scope.checks_digests))
        return USE_KEEP | USE_CONTENT;
    if (member->role != ROLE_OTHER || member_has_bad_name(member))
        return 0;
    bool may_be_test = member->purpose == PURPOSE_UNKNOWN || member->purpose == PURPOSE_DOCUMENT;
    return may_be_test ? USE_PARSE : 0;
}

bool task_expects_role(const struct task *task, const struct member *member, enum role role)
{
    if (member->purpose != PURPOSE_UNKNOWN || member_has_bad_name(member))
        return false;
    if (member->role != ROLE_OTHER)
        return member->role == role;
    return !task->source.root->can_reread || (role_words_hint(member->name) & 1U << role);
}
