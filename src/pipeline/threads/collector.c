/* The in-order stage.  It joins the workers' stretches, parses the edges between them, and feeds
 * the command.  A stretch that does not join is parsed again here, where its place in the test is
 * known, so the outcome is always that of one parser reading the test from start to end. */
#include "base/array.h"
#include "base/memory.h"
#include "pipeline/threads/slot.h"

#include <stdlib.h>

enum { STEP_BYTES = 8 << 10 };

static bool give_answers(struct lane *lane, const char *answers, size_t length)
{
    const struct consumer *consumer = &lane->pipeline->consumer;
    return length == 0 ||
           consumer->answers(lane->consumer_state, answers, length, &lane->collect_error);
}

/* With NULL for the text, ends the test. */
static bool parse_step(struct lane *lane, const struct piece *piece, const char *text,
                       size_t length)
{
    char answers[PARSER_ROOM(STEP_BYTES)];
    struct parser *parser = &piece->test->parser;
    char *out = piece->uses & USE_ANSWERS ? answers : NULL;
    out = text ? parser_feed(parser, text, length, out) : parser_finish(parser, out);
    return give_answers(lane, answers, out ? (size_t)(out - answers) : 0);
}

static bool parse_here(struct lane *lane, const struct piece *piece, size_t from, size_t to)
{
    for (; from < to; from += STEP_BYTES)
        if (!parse_step(lane, piece, piece->text + from, size_min(STEP_BYTES, to - from)))
            return false;
    return true;
}

static bool continue_long_test(struct lane *lane, const struct piece *piece)
{
    struct parser *parser = &piece->test->parser;
    if (piece->header_length == piece->length)
        return true;
    if (!parse_here(lane, piece, piece->header_length, piece->from))
        return false;
    bool joined = piece->from < piece->to && parser_join(parser, &piece->outcome);
    if ((joined && !give_answers(lane, piece->answers, piece->answers_length)) ||
        !parse_here(lane, piece, joined ? piece->to : piece->from, piece->length))
        return false;
    if (parser->outcome.state != PARSE_OK)
        piece->test->is_malformed = true;
    return true;
}

static bool end_member(struct lane *lane, struct reading *reading, const struct tally *tally)
{
    const struct consumer *consumer = &lane->pipeline->consumer;
    bool ok = !consumer->end || consumer->end(lane->consumer_state, tally, &lane->collect_error);
    reading->uses |= reading->kept;
    reading->kept = 0;
    return ok;
}

static bool note_outcome(struct reading *reading, const struct outcome *outcome)
{
    reading->problem_number = outcome->problem ? (uint8_t)(problem_index(outcome->problem) + 1) : 0;
    reading->has_items = outcome->tally.items > 0;
    free(reading->fault);
    reading->fault = NULL;
    if (outcome->state != PARSE_MALFORMED)
        return outcome->state == PARSE_OK;
    reading->fault = xmalloc(sizeof *reading->fault + strlen(outcome->message) + 1);
    reading->fault->line = outcome->line;
    stpcpy(reading->fault->message, outcome->message);
    return true;
}

static bool end_test(struct lane *lane, const struct piece *piece)
{
    if (piece->test && !parse_step(lane, piece, NULL, 0))
        return false;
    const struct outcome *outcome = piece->test ? &piece->test->parser.outcome : &piece->outcome;
    if (!note_outcome(piece->reading, outcome))
        return error_memory(&lane->collect_error);
    return end_member(lane, piece->reading, &outcome->tally);
}

static bool keep(struct lane *lane, const struct piece *piece)
{
    struct texts *texts = &lane->task->source.texts;
    if (piece->first)
        lane->kept = (struct blob_writer){.store = &texts->store};
    if (!texts_add(&lane->kept, piece->member, piece->text, piece->length, &lane->collect_error))
        return false;
    if (!piece->last)
        return true;
    texts_file(texts, piece->member, blob_finish(&lane->kept));
    return true;
}

static bool collect(struct lane *lane, const struct piece *piece)
{
    const struct consumer *consumer = &lane->pipeline->consumer;
    void *state = lane->consumer_state;
    struct error *error = &lane->collect_error;
    if (piece->first && !consumer->begin(state, lane->task, piece->member, piece->reading, error))
        return false;
    if (consumer->content && !consumer->content(state, piece->text, piece->length, error))
        return false;
    if ((piece->uses & USE_KEEP) && !keep(lane, piece))
        return false;
    if (!(piece->uses & USE_PARSE))
        return !piece->last || end_member(lane, piece->reading, NULL);
    bool ok = piece->test ? continue_long_test(lane, piece)
                          : give_answers(lane, piece->answers, piece->answers_length);
    if (ok && piece->last)
        ok = end_test(lane, piece);
    return ok;
}

void collector_drain(void *payload, void *slot)
{
    struct lane *lane = payload;
    struct slot_content *content = slot;
    for (size_t i = 0; i < content->count; i++) {
        struct piece *piece = &content->pieces[i];
        /* A lane never starts again, so a piece that its worker skipped is skipped here too. */
        if (!piece->cut_short && !lane_is_stopped(lane) && !collect(lane, piece))
            lane->collect_failed = true;
        if (piece->last && piece->test) {
            parser_free(&piece->test->parser);
            free(piece->test);
        }
    }
}
