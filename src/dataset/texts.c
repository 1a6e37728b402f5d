#include "dataset/texts.h"

struct kept {
    const struct member *member;
    struct spooled text;
};

bool texts_add(struct texts *texts, const struct member *member, struct spooled *text,
               const char *bytes, size_t length, struct error *error)
{
    uint64_t limit =
        member->purpose == PURPOSE_CONFIGURATION ? CONFIGURATION_LIMIT : MANIFEST_LIMIT;
    uint64_t room = limit + 1 - text->length;
    return spool_add(&texts->spool, text, bytes, length < room ? length : (size_t)room, error);
}

bool texts_file(struct texts *texts, const struct member *member, struct spooled text)
{
    pthread_mutex_lock(&texts->lock);
    uint32_t number = (uint32_t)texts->kept.count;
    bool ok = vector_add(&texts->kept, &(struct kept){member, text}, sizeof(struct kept)) &&
              table_add(&texts->by_member, member_hash(member), number);
    pthread_mutex_unlock(&texts->lock);
    return ok;
}

const struct spooled *texts_find(const struct texts *texts, const struct member *member)
{
    struct table_search search = table_search(&texts->by_member, member_hash(member));
    uint32_t number = table_next(&search);
    return number == TABLE_ABSENT ? NULL : &((const struct kept *)texts->kept.items)[number].text;
}

void texts_free(struct texts *texts)
{
    spool_free(&texts->spool);
    vector_free(&texts->kept);
    table_free(&texts->by_member);
}
