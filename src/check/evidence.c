#include "check/evidence.h"

#include "base/file.h"
#include "container/reader.h"
#include "problem/parser.h"

#include <stdlib.h>

enum { STEP_BYTES = 16 << 10 };

struct exhibit {
    off_t offset;
    uint64_t length;
};

/* The member whose bytes a reader delivers: a link in a tar has none of its own. */
static struct member *holder(const struct source *source, struct member *member)
{
    return source->kind == SOURCE_TAR ? catalog_origin(&source->catalog, member) : member;
}

static bool want_failed_pairs(struct source *source)
{
    const struct catalog *catalog = &source->catalog;
    bool any = false;
    for (size_t i = 0; i < catalog->count; i++)
        catalog->members[i]->wanted = false;
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *input = catalog->members[i];
        if (input->fault == FAULT_MISMATCH)
            any = holder(source, input)->wanted = holder(source, input->partner)->wanted = true;
    }
    return any;
}

/* Writes the member as it is, or the answers to it if there is a parser. */
static bool copy_member(struct reader *reader, struct parser *parser, FILE *file,
                        struct error *error)
{
    char text[STEP_BYTES], answers[PARSER_ROOM(STEP_BYTES)];
    for (ssize_t got = 1; got > 0;) {
        got = reader_read(reader, text, sizeof text, error);
        if (got < 0)
            return false;
        size_t length = (size_t)got;
        if (parser) {
            char *end = got > 0 ? parser_feed(parser, text, length, answers)
                                : parser_finish(parser, answers);
            length = (size_t)(end - answers);
        }
        if (fwrite(parser ? answers : text, 1, length, file) != length)
            return file_temporary_failed(error);
    }
    if (parser && parser->outcome.state == PARSE_OUT_OF_MEMORY)
        return error_memory(error);
    return !parser || parser->outcome.state == PARSE_OK || error_set(error, EVIDENCE_CHANGED);
}

static bool keep_member(struct evidence *evidence, struct reader *reader, struct error *error)
{
    const struct member *member = reader->member;
    bool is_input = member->role == ROLE_INPUT;
    FILE *file = is_input ? evidence->right : evidence->archived;
    struct exhibit *exhibit = &evidence->exhibits[member->index];
    struct parser parser;
    parser_start(&parser, (struct parse_options){.problem = member->findings.problem});
    exhibit->offset = ftello(file);
    bool ok = copy_member(reader, is_input ? &parser : NULL, file, error);
    exhibit->length = (uint64_t)(ftello(file) - exhibit->offset);
    parser_free(&parser);
    return ok;
}

bool evidence_gather(struct evidence *evidence, struct source *source, struct error *error)
{
    if (!want_failed_pairs(source))
        return true;
    if (!source_can_reread(source))
        return error_set(error, "a pipe cannot be read twice; save it to a file and verify that");
    evidence->right = file_stream(file_temporary(error), "w+");
    evidence->archived = file_stream(file_temporary(error), "w+");
    evidence->exhibits = calloc(source->catalog.count, sizeof *evidence->exhibits);
    if (!evidence->right || !evidence->archived || !evidence->exhibits)
        return error_memory(error);

    struct reader reader;
    reader_start_again(&reader, source);
    while (reader_next(&reader, error) && reader.member && keep_member(evidence, &reader, error))
        continue;
    reader_close(&reader);
    if (fflush(evidence->right) != 0 || fflush(evidence->archived) != 0)
        file_temporary_failed(error);
    return !error_is_set(error);
}

static struct passage passage_of(FILE *file, const struct exhibit *exhibit)
{
    return (struct passage){
        .file = file, .left = fseeko(file, exhibit->offset, SEEK_SET) == 0 ? exhibit->length : 0};
}

bool evidence_show(const struct evidence *evidence, const struct source *source,
                   struct member *input, enum compare_mode mode, struct difference *difference)
{
    const struct member *origin = holder(source, input);
    const struct exhibit *archived = &evidence->exhibits[holder(source, input->partner)->index];
    struct passage right = passage_of(evidence->right, &evidence->exhibits[origin->index]);
    /* Links to one input may have answers in either spelling. */
    if (origin->findings.problem != input->findings.problem)
        right.first_letter = input->findings.problem->yes[0];
    return difference_find(right, passage_of(evidence->archived, archived), mode, difference);
}

void evidence_free(struct evidence *evidence)
{
    if (evidence->right)
        fclose(evidence->right);
    if (evidence->archived)
        fclose(evidence->archived);
    free(evidence->exhibits);
}
