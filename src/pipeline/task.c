#include "pipeline/task.h"

#include "container/catalog.h"
#include "naming/role_words.h"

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

bool readings_reserve(struct readings *readings, uint32_t id)
{
    if (find(readings, id))
        return true;
    bool ok = true;
    pthread_mutex_lock(&readings->lock);
    for (size_t chunk = 0; ok && chunk <= chunk_of(id); chunk++) {
        if (!readings->chunks[chunk])
            readings->chunks[chunk] =
                calloc((size_t)READINGS_FIRST_CHUNK << chunk, stride(readings));
        ok = readings->chunks[chunk] != NULL;
    }
    pthread_mutex_unlock(&readings->lock);
    return ok;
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

const struct reading *task_reading(const struct task *task, const struct member *member)
{
    const struct member *content = member ? dataset_content(&task->dataset, member) : NULL;
    return content ? reading_of(&task->readings, content) : NULL;
}

void task_want(struct task *task, const struct member *member, unsigned uses)
{
    const struct member *content = dataset_content(&task->dataset, member);
    if (!content || member_has_bad_name(member))
        return;
    struct reading *reading = reading_of(&task->readings, content);
    bool is_settled =
        reading->fault && (uses & USE_PARSE) && !((uses ^ reading->uses) & USE_STRICT);
    if (!is_settled && (uses & ~reading->uses))
        reading->wanted |= (uint16_t)(uses | (reading->uses & ~(unsigned)USE_KEEP));
}

void task_want_more(struct task *task, const struct member *member, unsigned uses)
{
    const struct member *content = dataset_content(&task->dataset, member);
    struct reading *reading = content ? reading_of(&task->readings, content) : NULL;
    if (!reading || member_has_bad_name(member) || !(uses & ~reading->uses))
        return;
    reading->kept = reading->wanted ? reading->kept : reading->uses;
    reading->wanted |= (uint16_t)uses;
}

void task_want_anew(struct task *task, const struct member *member, unsigned uses,
                    const struct problem *problem)
{
    const struct member *content = dataset_content(&task->dataset, member);
    if (!content || member_has_bad_name(member) || !task->source.root->can_reread)
        return;
    struct reading *reading = reading_of(&task->readings, content);
    reading->wanted = (uint16_t)(uses | (problem ? USE_PROBLEM : 0));
    if (problem)
        reading->problem_number = (uint8_t)(problem_index(problem) + 1);
}

bool task_check(const struct task *task, const struct member *member, unsigned uses,
                struct fault *fault)
{
    if (!member_is_sound(&task->dataset, member, fault))
        return false;
    const struct reading *reading = task_reading(task, member);
    if ((uses & USE_PARSE) && reading->fault) {
        fault_set(fault, uses & USE_STRICT ? FAULT_INVALID : FAULT_MALFORMED, member, "%s",
                  reading->disguise ? disguise_text(reading->disguise) : reading->fault->message);
        fault->line = reading->fault->line;
        return false;
    }
    return !(uses & ~reading->uses) ||
           fault_set(fault, FAULT_NO_CONTENT, member, "%s",
                     member_is_link(member) ? LINK_FROM_PIPE
                                            : "its part was not known as it passed, and a pipe "
                                              "cannot be read twice; name the file instead");
}
