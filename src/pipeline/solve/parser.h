/* Reads one test and answers it.  Bytes may arrive in pieces cut anywhere, and neither the answers
 * nor an error's text depend on the cuts.
 *
 * To share a test among threads, copy the parser once its header is read.  A stretch of items that
 * follows whitespace and ends with whitespace can then be read from that copy (parser_stretch) and
 * added to the original later (parser_join).  A stretch does not know its place in the test, so one
 * that cannot be joined is simply fed to the original, which finds and reports the error. */
#ifndef LUCKYPIPE_PIPELINE_SOLVE_PARSER_H
#define LUCKYPIPE_PIPELINE_SOLVE_PARSER_H

#include "base/escape.h"
#include "base/utf8.h"
#include "pipeline/solve/mistake.h"
#include "pipeline/solve/problem.h"

enum { OUTCOME_MESSAGE_BYTES = 320 };

struct parse_options {
    const struct problem *problem; /* NULL to guess */
    bool strict;                   /* demand the statement's bounds and layout */
    bool audits;                   /* pass the items to the problem's mistakes, and answer none */
};

enum parse_state { PARSE_OK, PARSE_MALFORMED, PARSE_OUT_OF_MEMORY };

struct outcome {
    enum parse_state state;
    const struct problem *problem; /* NULL if the test failed before a guess */
    uint64_t line;                 /* the current line, or the error's */
    struct tally tally;
    char message[OUTCOME_MESSAGE_BYTES];
};

struct token {
    struct excerpt text;
    uint64_t value;            /* of its digits; UINT64_MAX if that is too large */
    bool has_digit, has_other; /* a leading sign is neither */
    struct cursor cursor;
};

struct parser {
    struct parse_options options;
    struct setup setup;
    size_t field; /* the variable being read */
    struct bom bom;
    struct token token;
    struct outcome outcome;
    void *audit; /* the state of the mistakes, once the header is read; otherwise NULL */
};

/* Whether the parser has yet to finish the header. */
static inline bool parser_in_header(const struct parser *parser)
{
    return !parser->setup.problem || parser->field < parser->setup.problem->header_count;
}

/* Returns the variable that comes next: NULL before a guess, and after the last item. */
static inline const struct variable *parser_variable(const struct parser *parser)
{
    const struct problem *problem = parser->setup.problem;
    if (!problem || (parser->field == problem->header_count &&
                     parser->outcome.tally.items == parser->setup.values[parser->field - 1]))
        return NULL;
    return &problem->variables[parser->field];
}

/* Returns the values that the parser accepts for a variable. */
static inline struct range parser_range(const struct parser *parser,
                                        const struct variable *variable)
{
    return parser->options.strict ? variable->stated : variable->accepted;
}

/* The buffer size that the answers to `length` bytes may need. */
#define PARSER_ROOM(length) (ANSWER_GROWTH * (size_t)(length) + 2 * (size_t)KERNEL_OVERRUN)

/* Prepares a parser for a new test. */
void parser_start(struct parser *parser, struct parse_options options);

/* Frees what the header allocated.  Copies of the parser share that, and must not be used
 * afterwards. */
void parser_free(struct parser *parser);

/* Parses bytes until the header is complete or has an error, and returns how many it used. */
size_t parser_feed_header(struct parser *parser, const char *text, size_t length);

/* Parses the next piece.  Appends the answers to `out`, unless that is NULL, and returns their end.
 * After an error it does nothing. */
char *parser_feed(struct parser *parser, const char *text, size_t length, char *out);

/* Ends the test, and appends its last answers as parser_feed does. */
char *parser_finish(struct parser *parser, char *out);

/* Parses a stretch with a copy of `after_header`, and appends its answers as parser_feed does. Sets
 * *stretch to what parser_join needs. */
char *parser_stretch(const struct parser *after_header, const char *text, size_t length, char *out,
                     struct outcome *stretch);

/* Returns the mistakes caught, once a parser with the option `audits` has finished a valid test. */
struct catches parser_catches(const struct parser *parser);

/* Adds a stretch that was parsed separately.  Returns false, and changes nothing, if it does not
 * fit here. */
bool parser_join(struct parser *parser, const struct outcome *stretch);

#endif
