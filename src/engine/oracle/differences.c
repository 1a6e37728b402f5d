#include "engine/oracle/differences.h"

#include "base/array.h"
#include "base/cancel.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/thread_group.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/read/stream/store.h"
#include "pipeline/solve/parser.h"

#include <stdlib.h>

enum {
    STEP_BYTES = 16 << 10,
    MOST_THREADS = 16,
    /* Links can pair each of many inputs with each of many answers.  The search may therefore read
     * only this many times what was kept, and a fixed allowance. */
    SEARCH_FACTOR = 4,
    SEARCH_ALLOWANCE = 32 << 20,
};

/* By member id. */
struct copies {
    const struct problem *problem;
    struct copy {
        size_t uses; /* by how many mismatches */
        struct blob text;
    } right, archived; /* the answers to it, and its own bytes */
};

struct differences {
    struct source *source;
    struct copies *copies;
    struct mismatch *mismatches;
    size_t count;
    struct store store;
    atomic_size_t next_mismatch;

    pthread_mutex_t lock; /* guards the rest */
    size_t next_member;
    bool is_all_read;
};

static bool is_wanted(const void *context, const struct member *member)
{
    const struct copies *copies = (const struct copies *)context + member->id;
    return copies->right.uses > 0 || copies->archived.uses > 0;
}

static bool keep_member(struct copies *copies, struct store *store, struct reader *reader,
                        struct error *error)
{
    char text[STEP_BYTES], answers[PARSER_ROOM(STEP_BYTES)];
    struct blob_writer right = {.store = store}, archived = {.store = store};
    struct parser parser;
    parser_start(&parser, (struct parse_options){.problem = copies->problem});
    bool ok = true;
    for (ssize_t got = 1; ok && got > 0;) {
        got = reader_read(reader, text, sizeof text, error);
        ok = got >= 0 &&
             (copies->archived.uses == 0 || blob_write(&archived, text, (size_t)got, error));
        if (!ok || copies->right.uses == 0)
            continue;
        const char *end = got > 0 ? parser_feed(&parser, text, (size_t)got, answers)
                                  : parser_finish(&parser, answers);
        ok = blob_write(&right, answers, (size_t)(end - answers), error);
    }
    copies->archived.text = blob_finish(&archived);
    copies->right.text = blob_finish(&right);
    enum parse_state state = parser.outcome.state;
    parser_free(&parser);
    return ok &&
           (state == PARSE_OK || (state == PARSE_OUT_OF_MEMORY ? error_memory(error)
                                                               : error_set(error, SOURCE_CHANGED)));
}

static bool start_part(struct differences *self, struct reader *reader)
{
    pthread_mutex_lock(&self->lock);
    bool has_more = !self->is_all_read;
    if (has_more)
        self->next_member =
            reader_start_part_again(reader, self->source->root, self->next_member,
                                    (struct member_filter){is_wanted, self->copies});
    self->is_all_read = self->next_member == 0;
    pthread_mutex_unlock(&self->lock);
    return has_more;
}

static void keep_parts(void *context, const atomic_bool *has_failed, struct error *error)
{
    struct differences *self = context;
    for (struct reader reader; !*has_failed && !error_is_set(error) && start_part(self, &reader);
         reader_close(&reader))
        while (reader_next(&reader, error) && reader.member &&
               keep_member(&self->copies[reader.member->id], &self->store, &reader, error))
            continue;
}

/* Returns how many bytes it read. */
static uint64_t search(const struct differences *differences, struct mismatch *mismatch,
                       struct error *error)
{
    const struct mismatch_key *key = &mismatch->key;
    struct blob ours = differences->copies[key->input->id].right.text,
                theirs = differences->copies[key->answer->id].archived.text;
    struct text_range right = {.fd = ours.fd,
                               .start = ours.offset,
                               .length = ours.length,
                               .from = key->spelt_as != key->parsed_as ? key->parsed_as->yes : NULL,
                               .to = key->spelt_as->yes};
    struct text_range archived = {.fd = theirs.fd, .start = theirs.offset, .length = theirs.length};
    if (!key->comparison)
        mismatch->agreement = comparator_count(&right, &archived);
    bool is_found = !key->comparison || comparator_differs(&right, &archived, key->comparison, true,
                                                           &mismatch->difference);
    if (right.has_failed || archived.has_failed)
        error_errno(error, "cannot read a temporary file");
    else
        mismatch->state = is_found ? DIFFERENCE_FOUND : DIFFERENCE_NONE;
    return right.read + archived.read;
}

static const struct mismatch *find_equal(const struct table *table, uint32_t hash,
                                         const struct mismatch *all, const struct mismatch *wanted)
{
    struct table_search candidates = table_search(table, hash);
    for (uint32_t number; (number = table_next(&candidates)) != TABLE_ABSENT;)
        if (memcmp(&all[number].key, &wanted->key, sizeof wanted->key) == 0)
            return &all[number];
    return NULL;
}

/* Whether no other mismatch has either of its files. */
static bool is_plain(const struct differences *self, const struct mismatch *mismatch)
{
    return self->copies[mismatch->key.input->id].right.uses == 1 &&
           self->copies[mismatch->key.answer->id].archived.uses == 1;
}

static void search_plain(void *context, const atomic_bool *has_failed, struct error *error)
{
    struct differences *self = context;
    for (size_t i; !*has_failed && !error_is_set(error) && cancel_check(error) &&
                   (i = self->next_mismatch++) < self->count;)
        if (is_plain(self, &self->mismatches[i]))
            search(self, &self->mismatches[i], error);
}

/* In order, so that which ones the allowance covers does not depend on threads. */
static void search_linked(const struct differences *self, struct error *why_not)
{
    struct mismatch *mismatches = self->mismatches;
    uint64_t kept = self->store.length, searched = 0;
    struct table done = {0};
    for (size_t i = 0; i < self->count && cancel_check(why_not); i++) {
        if (is_plain(self, &mismatches[i]))
            continue;
        uint32_t hash = table_hash(&mismatches[i].key, sizeof mismatches[i].key);
        const struct mismatch *equal = find_equal(&done, hash, mismatches, &mismatches[i]);
        if (equal)
            mismatches[i] = *equal;
        else if (searched > SEARCH_ALLOWANCE + SEARCH_FACTOR * kept)
            error_set(why_not,
                      "links pair the same files in too many ways; verify this test alone");
        else {
            table_add(&done, hash, (uint32_t)i);
            searched += search(self, &mismatches[i], why_not);
        }
    }
    table_free(&done);
}

void differences_find(struct task *task, struct mismatch *mismatches, size_t count,
                      struct error *why_not)
{
    struct source *source = &task->source;
    if (count == 0)
        return;
    if (!source->root->can_reread) {
        error_set(why_not, "a pipe cannot be read twice; save it to a file and verify that");
        return;
    }
    struct differences self = {source,        xcalloc(source->scope.members, sizeof *self.copies),
                               mismatches,    count,
                               STORE_ON_DISK, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < count; i++) {
        struct copies *input = &self.copies[mismatches[i].key.input->id],
                      *answer = &self.copies[mismatches[i].key.answer->id];
        input->problem = mismatches[i].key.parsed_as;
        input->right.uses++;
        answer->archived.uses++;
    }
    bool is_much =
        reader_wanted_bytes(source->root, (struct member_filter){is_wanted, self.copies}) >
        8 * task->pipeline->slot_bytes;
    size_t threads = is_much ? size_min(task->pipeline->threads, MOST_THREADS) : 1;
    if (thread_group_run(threads, keep_parts, &self, why_not) &&
        thread_group_run(threads, search_plain, &self, why_not))
        search_linked(&self, why_not);
    store_free(&self.store);
    free(self.copies);
}
