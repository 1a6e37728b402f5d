/* Answers what can be answered from a slot alone.  Workers change nothing outside their slot. */
#include "base/bytes.h"
#include "pipeline/threads/slot.h"

#include <string.h>

static char *answer_whole(struct piece *piece, char *out)
{
    struct parser parser;
    parser_start(&parser, piece->parse);
    out = parser_feed(&parser, piece->text, piece->length, out);
    out = parser_finish(&parser, out);
    piece->outcome = parser.outcome;
    parser_free(&parser);
    return out;
}

/* Any blank near the end would do.  A string can fill most of a slot, hence memrchr. */
static size_t after_last_blank(const char *text, size_t from, size_t to)
{
    for (const char *blank = "\n \r\t"; *blank; blank++) {
        const char *found = memrchr(text + from, *blank, to - from);
        if (found)
            from = (size_t)(found + 1 - text);
    }
    return from;
}

/* A token at either edge may go on in the next slot, so the edges are left to the collector. */
static char *answer_stretch(struct piece *piece, char *out)
{
    const char *text = piece->text;
    size_t from = piece->header_length, to = piece->length;
    if (from == 0) {
        from = kernel->span(text, to);
        if (from == to || !is_blank(text[from++]))
            return out;
    }
    to = after_last_blank(text, from, to);
    if (to == from)
        return out;
    piece->from = from;
    piece->to = to;
    return parser_stretch(&piece->test->after_header, text + from, to - from, out, &piece->outcome);
}

void worker_answer(void *payload, void *slot)
{
    struct lane *lane = payload;
    struct slot_content *content = slot;
    char *room = content->bytes + lane->pipeline->slot_bytes;
    for (size_t i = 0; i < content->count && !lane_is_stopped(lane); i++) {
        struct piece *piece = &content->pieces[i];
        piece->from = piece->to = piece->length;
        piece->answers = room;
        piece->answers_length = 0;
        if (!(piece->uses & USE_PARSE) || piece->cut_short)
            continue;
        char *out = piece->uses & USE_ANSWERS ? room : NULL;
        if (!piece->test)
            out = answer_whole(piece, out);
        else if (piece->header_length < piece->length && !piece->test->is_malformed)
            out = answer_stretch(piece, out);
        if (out) {
            piece->answers_length = (size_t)(out - room);
            room = out;
        }
    }
}
