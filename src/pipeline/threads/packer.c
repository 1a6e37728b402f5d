/* Fills slots from a reader.  It parses nothing but the header of a test that spans slots, which
 * every worker on that test needs. */
#include "base/memory.h"
#include "pipeline/threads/slot.h"

#include <stdlib.h>

static void read_header(struct lane *lane, struct piece *piece)
{
    if (piece->first && !piece->last && (piece->uses & USE_PARSE)) {
        piece->test = lane->test = xcalloc(1, sizeof *lane->test);
        parser_start(&lane->test->parser, piece->parse);
        lane->test->after_header = lane->test->parser;
    }
    struct long_test *test = lane->test;
    if (!test || !parser_in_header(&test->after_header) || test->is_malformed)
        return;
    piece->header_length = parser_feed_header(&test->parser, piece->text, piece->length);
    if (test->parser.outcome.state != PARSE_OK)
        test->is_malformed = true;
    else if (!parser_in_header(&test->parser))
        test->after_header = test->parser;
}

/* The rest of a malformed test is read only if something else depends on it. */
static bool needs_more(const struct lane *lane)
{
    if (!lane->test || !lane->test->is_malformed)
        return true;
    return (lane->reading->uses & USE_CONTENT) || reader_checks(&lane->reader);
}

/* Returns false if the lane cannot go on. */
static bool add_piece(struct lane *lane, struct piece *piece, char *text, size_t room)
{
    piece->member = lane->reader.member;
    piece->reading = lane->reading;
    piece->uses = lane->reading->uses;
    piece->parse = lane->parse;
    piece->test = lane->test;
    piece->text = text;
    piece->header_length = 0;

    ssize_t got = 0;
    if (lane_is_stopped(lane))
        got = -1;
    else if (needs_more(lane))
        got = reader_read(&lane->reader, text, room, &lane->read_error);
    piece->length = got > 0 ? (size_t)got : 0;
    piece->last = piece->length < room;
    piece->cut_short = got < 0;
    if (!piece->cut_short)
        read_header(lane, piece);
    piece->last |= piece->cut_short;
    if (piece->last) {
        lane->reading = NULL;
        lane->test = NULL;
    }
    return !piece->cut_short;
}

/* Returns false if there is no further member, with or without an error. */
static bool start_member(struct lane *lane)
{
    if (lane_is_stopped(lane) || !reader_next(&lane->reader, &lane->read_error))
        return false;
    const struct member *member = lane->reader.member;
    if (!member)
        return false;
    readings_reserve(&lane->task->readings, member->id);
    struct reading *reading = lane->reading = reading_of(&lane->task->readings, member);
    const struct stream *stream = reader_stream(&lane->reader);
    reading->uses = (uint16_t)lane_uses(lane, member);
    reading->wanted = 0;
    reading->placeholder = (uint8_t)placeholder_of(stream->head, stream->head_length);
    lane->parse.strict = reading->uses & USE_STRICT;
    lane->parse.problem =
        reading->uses & USE_PROBLEM ? reading_problem(reading) : lane->pipeline->problem;
    return true;
}

bool packer_fill(void *payload, void *slot)
{
    struct lane *lane = payload;
    struct slot_content *content = slot;
    size_t used = 0, size = lane->pipeline->slot_bytes;
    bool more = lane->is_readable;
    content->count = 0;
    while (more && used < size && content->count < SLOT_PIECES) {
        bool is_first = !lane->reading;
        if (is_first && !start_member(lane)) {
            more = false;
            break;
        }
        struct piece *piece = &content->pieces[content->count++];
        piece->first = is_first;
        more = add_piece(lane, piece, content->bytes + used, size - used);
        used += piece->length;
    }
    if (!more)
        reader_close(&lane->reader);
    return more;
}
