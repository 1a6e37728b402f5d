/* The in-order stage.  It joins the workers' stretches, parses the edges between them, and feeds
 * the command.  A stretch that does not join is parsed again here, where its place in the test is
 * known, so the outcome is always that of one parser reading the test from start to end. */
#include "base/array.h"
#include "pipeline/slot.h"

#include <stdlib.h>

enum { STEP_BYTES = 8 << 10 };

static bool give_answers(struct part *part, const char *answers, size_t length)
{
    const struct consumer *consumer = part->pipeline->consumer;
    return length == 0 || !consumer->answers ||
           consumer->answers(part->consumer_state, answers, length, &part->collect_error);
}

/* With NULL for the text, ends the test. */
static bool parse_step(struct part *part, struct parser *parser, const char *text, size_t length)
{
    char answers[PARSER_ROOM(STEP_BYTES)];
    char *out = part->pipeline->consumer->answers ? answers : NULL;
    out = text ? parser_feed(parser, text, length, out) : parser_finish(parser, out);
    return give_answers(part, answers, out ? (size_t)(out - answers) : 0);
}

static bool parse_here(struct part *part, const struct piece *piece, size_t from, size_t to)
{
    for (; from < to; from += STEP_BYTES)
        if (!parse_step(part, &piece->test->parser, piece->text + from,
                        size_min(STEP_BYTES, to - from)))
            return false;
    return true;
}

static bool continue_long_test(struct part *part, const struct piece *piece)
{
    struct parser *parser = &piece->test->parser;
    if (piece->header_length == piece->length)
        return true;
    if (!parse_here(part, piece, piece->header_length, piece->from))
        return false;
    bool joined = piece->from < piece->to && parser_join(parser, &piece->outcome);
    if ((joined && !give_answers(part, piece->answers, piece->answers_length)) ||
        !parse_here(part, piece, joined ? piece->to : piece->from, piece->length))
        return false;
    if (parser->outcome.state != PARSE_OK)
        piece->test->hopeless = true;
    return true;
}

static bool end_member(struct part *part, struct member *member, const struct tally *tally)
{
    const struct consumer *consumer = part->pipeline->consumer;
    return !consumer->end ||
           consumer->end(part->consumer_state, member, tally, &part->collect_error);
}

static bool end_test(struct part *part, const struct piece *piece)
{
    struct error *error = &part->collect_error;
    if (piece->test && !parse_step(part, &piece->test->parser, NULL, 0))
        return false;
    const struct outcome *outcome = piece->test ? &piece->test->parser.outcome : &piece->outcome;
    if (outcome->state == PARSE_OUT_OF_MEMORY)
        return error_memory(error);
    piece->member->findings.problem = outcome->problem;
    return (outcome->state == PARSE_OK ||
            member_fail(piece->member, FAULT_MALFORMED, outcome->line, outcome->message, error)) &&
           end_member(part, piece->member, &outcome->tally);
}

static bool collect(struct part *part, const struct piece *piece)
{
    const struct consumer *consumer = part->pipeline->consumer;
    void *state = part->consumer_state;
    struct error *error = &part->collect_error;
    if (piece->first && consumer->begin && !consumer->begin(state, part->run, piece->member, error))
        return false;
    if (consumer->content && !consumer->content(state, piece->text, piece->length, error))
        return false;
    if (piece->member->role != ROLE_INPUT)
        return !piece->last || end_member(part, piece->member, NULL);
    if (!(piece->test ? continue_long_test(part, piece)
                      : give_answers(part, piece->answers, piece->answers_length)))
        return false;
    return !piece->last || end_test(part, piece);
}

void collector_drain(void *lane, void *slot)
{
    struct part *part = lane;
    struct slot_content *content = slot;
    for (size_t i = 0; i < content->count; i++) {
        struct piece *piece = &content->pieces[i];
        /* A part never starts again, so a piece that its worker passed over is passed over here. */
        if (!piece->cut_short && !part_is_stopped(part) && !collect(part, piece))
            part->collect_failed = true;
        if (piece->last && piece->test) {
            parser_free(&piece->test->parser);
            free(piece->test);
        }
    }
}
