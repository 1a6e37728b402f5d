#include "oracle/evidence.h"

#include "base/cancel.h"
#include "base/file.h"
#include "container/reader.h"
#include "problem/parser.h"

#include <stdlib.h>

enum {
    STEP_BYTES = 16 << 10,
    /* Links can pair each of many inputs with each of many answers.  The search may therefore read
     * only this many times what was kept, and a fixed allowance. */
    SEARCH_FACTOR = 4,
    SEARCH_ALLOWANCE = 32 << 20,
};

/* Where a text was kept. */
struct copy {
    bool is_wanted;
    off_t offset;
    uint64_t length;
};

/* By member id. */
struct copies {
    const struct problem *problem;
    struct copy right, archived; /* the answers to it, and its own bytes */
};

struct evidence {
    FILE *right, *archived;
    struct copies *copies;
};

static bool is_wanted(const void *context, const struct member *member)
{
    const struct copies *copies = (const struct copies *)context + member->id;
    return copies->right.is_wanted || copies->archived.is_wanted;
}

static bool keep(FILE *file, struct copy *copy, const char *bytes, size_t length,
                 struct error *error)
{
    if (!copy->is_wanted)
        return true;
    if (copy->length == 0)
        copy->offset = ftello(file);
    copy->length += length;
    return fwrite(bytes, 1, length, file) == length || file_temporary_failed(error);
}

static bool keep_member(const struct evidence *evidence, struct reader *reader,
                        struct parser *parser, struct error *error)
{
    struct copies *copies = &evidence->copies[reader->member->id];
    char text[STEP_BYTES], answers[PARSER_ROOM(STEP_BYTES)];
    for (ssize_t got = 1; got > 0;) {
        got = reader_read(reader, text, sizeof text, error);
        if (got < 0 || !keep(evidence->archived, &copies->archived, text, (size_t)got, error))
            return false;
        if (!copies->right.is_wanted)
            continue;
        const char *end = got > 0 ? parser_feed(parser, text, (size_t)got, answers)
                                  : parser_finish(parser, answers);
        if (!keep(evidence->right, &copies->right, answers, (size_t)(end - answers), error))
            return false;
    }
    if (parser->outcome.state == PARSE_OUT_OF_MEMORY)
        return error_memory(error);
    return parser->outcome.state == PARSE_OK || error_set(error, SOURCE_CHANGED);
}

static bool keep_all(const struct evidence *evidence, struct source *source, struct error *error)
{
    struct reader reader;
    reader_start_again(&reader, source->root, (struct member_filter){is_wanted, evidence->copies});
    while (!error_is_set(error) && reader_next(&reader, error) && reader.member) {
        struct parser parser;
        parser_start(&parser, (struct parse_options){
                                  .problem = evidence->copies[reader.member->id].problem});
        keep_member(evidence, &reader, &parser, error);
        parser_free(&parser);
    }
    reader_close(&reader);
    if (fflush(evidence->right) != 0 || fflush(evidence->archived) != 0)
        file_temporary_failed(error);
    return !error_is_set(error);
}

/* Returns how many bytes it read. */
static uint64_t search(const struct evidence *evidence, struct mismatch *mismatch)
{
    const struct mismatch_key *key = &mismatch->key;
    const struct copy *ours = &evidence->copies[key->input->id].right,
                      *theirs = &evidence->copies[key->answer->id].archived;
    struct passage right = {.file = evidence->right,
                            .start = (uint64_t)ours->offset,
                            .length = ours->length,
                            .from = key->spelt_as != key->parsed_as ? key->parsed_as->yes : NULL,
                            .to = key->spelt_as->yes};
    struct passage archived = {
        .file = evidence->archived, .start = (uint64_t)theirs->offset, .length = theirs->length};
    if (!key->comparison)
        mismatch->agreement = comparator_count(&right, &archived);
    bool is_found = !key->comparison || comparator_differs(&right, &archived, key->comparison, true,
                                                           &mismatch->difference);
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

static void search_all(const struct evidence *evidence, struct mismatch *mismatches, size_t count,
                       struct error *why_not)
{
    uint64_t kept = (uint64_t)ftello(evidence->right) + (uint64_t)ftello(evidence->archived);
    uint64_t searched = 0;
    struct table done = {0};
    for (size_t i = 0; i < count && cancel_check(why_not); i++) {
        uint32_t hash = table_hash(&mismatches[i].key, sizeof mismatches[i].key);
        const struct mismatch *equal = find_equal(&done, hash, mismatches, &mismatches[i]);
        if (equal) {
            mismatches[i] = *equal;
        } else if (searched > SEARCH_ALLOWANCE + SEARCH_FACTOR * kept) {
            error_set(why_not,
                      "links pair the same files in too many ways; verify this test alone");
        } else if (table_add(&done, hash, (uint32_t)i)) {
            searched += search(evidence, &mismatches[i]);
        } else {
            error_memory(why_not);
        }
    }
    table_free(&done);
}

void evidence_find(struct source *source, struct mismatch *mismatches, size_t count,
                   struct error *why_not)
{
    if (count == 0)
        return;
    if (!source->root->can_reread) {
        error_set(why_not, "a pipe cannot be read twice; save it to a file and verify that");
        return;
    }
    struct evidence evidence;
    evidence.right = file_stream(file_temporary(why_not), "w+");
    evidence.archived = file_stream(file_temporary(why_not), "w+");
    evidence.copies = calloc(source->scope.members, sizeof *evidence.copies);
    if (evidence.right && evidence.archived && evidence.copies) {
        for (size_t i = 0; i < count; i++) {
            const struct mismatch_key *key = &mismatches[i].key;
            evidence.copies[key->input->id].problem = key->parsed_as;
            evidence.copies[key->input->id].right.is_wanted = true;
            evidence.copies[key->answer->id].archived.is_wanted = true;
        }
        if (keep_all(&evidence, source, why_not))
            search_all(&evidence, mismatches, count, why_not);
    } else {
        error_memory(why_not);
    }
    if (evidence.right)
        fclose(evidence.right);
    if (evidence.archived)
        fclose(evidence.archived);
    free(evidence.copies);
}
