/* Fills slots from a reader.  It parses nothing but the header of a test that spans slots, which
 * every worker on that test needs. */
#include "pipeline/slot.h"

#include <stdlib.h>

static bool read_header(struct part *part, struct piece *piece)
{
    if (piece->first && !piece->last && piece->member->role == ROLE_INPUT) {
        piece->test = part->test = calloc(1, sizeof *part->test);
        if (!part->test)
            return error_memory(&part->read_error);
        parser_start(&part->test->parser, part->pipeline->parse);
        part->test->after_header = part->test->parser;
    }
    struct long_test *test = part->test;
    if (!test || !parser_in_header(&test->after_header) || test->hopeless)
        return true;
    piece->header_length = parser_feed_header(&test->parser, piece->text, piece->length);
    if (test->parser.outcome.state != PARSE_OK)
        test->hopeless = true;
    else if (!parser_in_header(&test->parser))
        test->after_header = test->parser;
    return true;
}

/* Returns false if the part cannot go on. */
static bool add_piece(struct part *part, struct piece *piece, char *text, size_t room)
{
    piece->member = part->reader.member;
    piece->test = part->test;
    piece->text = text;
    piece->header_length = 0;
    piece->first = !part->in_member;

    ssize_t got = 0;
    if (part_is_stopped(part))
        got = -1;
    else if (!part->test || !part->test->hopeless || reader_checks(&part->reader))
        got = reader_read(&part->reader, text, room, &part->read_error);
    piece->length = got > 0 ? (size_t)got : 0;
    piece->last = piece->length < room;
    piece->cut_short = got < 0 || !read_header(part, piece);
    piece->last |= piece->cut_short;

    part->in_member = !piece->last;
    if (piece->last)
        part->test = NULL;
    return !piece->cut_short;
}

bool packer_fill(void *lane, void *slot)
{
    struct part *part = lane;
    struct slot_content *content = slot;
    size_t used = 0, size = part->pipeline->slot_bytes;
    bool more = part->readable;
    content->count = 0;
    while (more && used < size && content->count < SLOT_PIECES) {
        more = part->in_member ||
               (!part_is_stopped(part) && reader_next(&part->reader, &part->read_error) &&
                part->reader.member);
        if (more) {
            struct piece *piece = &content->pieces[content->count++];
            more = add_piece(part, piece, content->bytes + used, size - used);
            used += piece->length;
        }
    }
    if (!more)
        reader_close(&part->reader);
    return more;
}
