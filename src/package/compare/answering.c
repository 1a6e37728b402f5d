#include "package/compare/answering.h"

#include "pipeline/read/container/scan.h"

enum { STEP_BYTES = 16 << 10 };

bool answer_stream(struct stream *test, struct parse_options options, struct sink answers,
                   struct outcome *outcome, struct error *error)
{
    char text[STEP_BYTES], room[PARSER_ROOM(STEP_BYTES)];
    char *out = answers.write ? room : NULL;
    struct parser parser;
    parser_start(&parser, options);
    for (ssize_t got = test ? 1 : 0; got > 0 && parser.outcome.state == PARSE_OK;) {
        got = stream_read(test, text, sizeof text, error);
        if (got < 0)
            break;
        char *end =
            got > 0 ? parser_feed(&parser, text, (size_t)got, out) : parser_finish(&parser, out);
        if (out && !sink_write(answers, out, (size_t)(end - out), error))
            break;
    }
    *outcome = parser.outcome;
    parser_free(&parser);
    stream_close(test);
    if (outcome->state == PARSE_OUT_OF_MEMORY)
        error_memory(error);
    return !error_is_set(error);
}

bool answer_again(struct stream *test, const struct problem *problem, struct sink answers,
                  struct error *error)
{
    struct outcome outcome;
    if (!answer_stream(test, (struct parse_options){.problem = problem}, answers, &outcome, error))
        return false;
    return outcome.state == PARSE_OK || error_set(error, SOURCE_CHANGED);
}
