#include "pipeline/solve/parser.h"

#include "base/array.h"
#include "base/bytes.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

/* The functions from here on write the parser's errors.  Each marks the test as malformed at the
 * current line. */

static void append(struct parser *parser, const char *format, ...) PRINTF_LIKE(2, 3);

static void append(struct parser *parser, const char *format, ...)
{
    char *message = parser->outcome.message;
    size_t length = strlen(message);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message + length, OUTCOME_MESSAGE_BYTES - length, format, arguments);
    va_end(arguments);
}

static void append_bound(struct parser *parser, uint64_t bound)
{
    unsigned zeros = 0;
    uint64_t rest = bound;
    for (; rest > 0 && rest % 10 == 0; rest /= 10)
        zeros++;
    if (bound == INT64_MAX)
        append(parser, "2^63-1");
    else if (rest == 1 && zeros > 6)
        append(parser, "10^%u", zeros);
    else
        append(parser, "%" PRIu64, bound);
}

/* "K", or "query 3 of 10"; validation also names the item's variable, as the statement does. */
static void append_name(struct parser *parser, const struct variable *variable)
{
    const struct problem *problem = parser->setup.problem;
    if (parser_in_header(parser)) {
        append(parser, "%s", variable->name);
        return;
    }
    if (parser->options.strict)
        append(parser, "%s in ", variable->name);
    append(parser, "%s %" PRIu64 " of %" PRIu64, problem->item, parser->outcome.tally.items + 1,
           parser->setup.values[parser->field - 1]);
}

static void append_range(struct parser *parser, const struct variable *variable)
{
    struct range range = parser_range(parser, variable);
    if (range.most == UINT64_MAX) {
        append(parser, " (printable ASCII)");
        return;
    }
    append(parser, " (%" PRIu64 " to ", range.least);
    append_bound(parser, range.most);
    append(parser, variable->is_string ? " characters)" : ")");
}

static void begin(struct parser *parser)
{
    parser->outcome.state = PARSE_MALFORMED;
    parser->outcome.message[0] = '\0';
    append(parser, "expected ");
}

static void begin_with_next(struct parser *parser)
{
    const struct problem *problem = parser->setup.problem;
    const struct variable *variable = parser_variable(parser);
    begin(parser);
    if (variable) {
        append_name(parser, variable);
        append_range(parser, variable);
    } else if (problem) {
        uint64_t items = parser->outcome.tally.items;
        append(parser, "the end of the test after %" PRIu64 " %s", items,
               items == 1 ? problem->item : problem->items);
    } else {
        append(parser, "a number or a string to start the test");
    }
    append(parser, ", found ");
}

static void end(struct parser *parser)
{
    if (parser->setup.problem && !parser->options.problem)
        append(parser, " (guessed %s; see --problem)", parser->setup.problem->name);
}

static void append_token(struct parser *parser)
{
    char text[EXCERPT_TEXT_BYTES];
    append(parser, "\"%s\"", excerpt_text(&parser->token.text, text));
}

static void append_byte(struct parser *parser, char byte)
{
    unsigned code = (unsigned char)byte;
    if (byte == ' ' || byte == '\t')
        append(parser, byte == ' ' ? "a space" : "a tab");
    else if (byte == '\n')
        append(parser, parser->token.text.length > 0 ? "the end of the line" : "an empty line");
    else if (byte == '\r')
        append(parser, "a CR (lines must end in LF alone, not CRLF)");
    else if (code == 0)
        append(parser, "a NUL byte");
    else
        append(parser, "the %s byte \\x%02x", code > 0x7f ? "non-ASCII" : "control", code);
    /* The last two open UTF-16 text that has a byte order mark. */
    if (code == 0 || code == 0xfe || code == 0xff)
        append(parser, UTF16_ADVICE);
}

/* The current token is not what comes next.  The note may be NULL. */
static void fault_token(struct parser *parser, const char *note)
{
    const struct variable *variable = parser_variable(parser);
    uint64_t length = parser->token.text.length;
    begin_with_next(parser);
    if (!variable || !variable->is_string) {
        append_token(parser);
    } else if (length > variable->accepted.most) {
        append(parser, "a longer string"); /* the rest of it has not been read */
    } else {
        append(parser, "%" PRIu64 " characters", length);
    }
    if (note)
        append(parser, ", %s", note);
    end(parser);
}

/* A byte that no token may hold, or a blank where the strict layout has none. */
static void fault_byte(struct parser *parser, char byte)
{
    begin_with_next(parser);
    if (parser->token.text.length > 0) {
        append_token(parser);
        append(parser, " and then ");
    }
    append_byte(parser, byte);
    end(parser);
}

/* In the strict layout, the wrong blank follows the current token; '\0' is the end of the file. */
static void fault_separator(struct parser *parser, char byte)
{
    const struct variable *variable = parser_variable(parser);
    begin(parser);
    append(parser, "%s after ", variable->separator == ' ' ? "one space" : "a newline");
    append_name(parser, variable);
    append(parser, ", found ");
    if (byte == '\0')
        append(parser, "the end of the file (no final newline)");
    else
        append_byte(parser, byte);
    end(parser);
}

/* Something else, in words, stands in place of what comes next. */
static void fault_found(struct parser *parser, const char *found)
{
    begin_with_next(parser);
    append(parser, "%s", found);
    end(parser);
}

/* Below this, setting up a batch costs more than it saves. */
enum { BATCH_MIN_BYTES = 64 };

static bool is_ok(const struct parser *parser)
{
    return parser->outcome.state == PARSE_OK;
}

static void clear_tally(struct tally *tally)
{
    *tally = (struct tally){0};
    for (size_t i = 0; i < MAX_VARIABLES; i++)
        tally->seen[i] = RANGE_EMPTY;
}

void parser_start(struct parser *parser, struct parse_options options)
{
    *parser = (struct parser){.options = options,
                              .setup.problem = options.problem,
                              .outcome = {.problem = options.problem, .line = 1}};
    clear_tally(&parser->outcome.tally);
}

void parser_free(struct parser *parser)
{
    buffer_free(&parser->setup.string);
    free(parser->setup.index);
    free(parser->audit);
    parser->setup.index = parser->audit = NULL;
}

static bool is_numeric(const struct token *token)
{
    return token->has_digit && !token->has_other;
}

static void guess_problem(struct parser *parser)
{
    struct opening opening = {&parser->token.text, is_numeric(&parser->token)};
    parser->outcome.problem = parser->setup.problem = problem_guess(&opening);
}

static void add_digits(struct token *token, const char *text, size_t length)
{
    bool opens_token = token->text.length == 0;
    for (size_t i = 0; i < length && !token->has_other; i++) {
        if (is_digit(text[i])) {
            token->has_digit = true;
            token->value = token->value > INT64_MAX / 10
                               ? UINT64_MAX
                               : 10 * token->value + (uint64_t)(text[i] - '0');
        } else if (!opens_token || i > 0 || (text[i] != '+' && text[i] != '-')) {
            token->has_other = true;
        }
    }
}

/* Keeps the header's string, or a first token that may turn out to be one.  A string past its
 * limit is refused here, without waiting for its end. */
static void add_header_string(struct parser *parser, const char *text, size_t length)
{
    const struct problem *problem = parser->setup.problem;
    uint64_t most =
        problem ? problem->variables[parser->field].accepted.most : problem_longest_opening();
    struct token *token = &parser->token;
    length = size_min(length, (size_t)(most + 1 - token->text.length));
    add_digits(token, text, length);
    excerpt_add(&token->text, text, length);
    if (token->text.length > most) {
        if (!problem)
            guess_problem(parser);
        fault_token(parser, NULL);
    } else {
        buffer_append(&parser->setup.string, text, length);
    }
}

/* Adds printable bytes to the current token. */
static void add_to_token(struct parser *parser, const char *text, size_t length)
{
    const struct variable *variable = parser_variable(parser);
    struct token *token = &parser->token;
    if (parser_in_header(parser) && (!variable || variable->is_string)) {
        add_header_string(parser, text, length);
    } else if (variable && variable->is_string) {
        excerpt_add(&token->text, text, length);
        if (parser->audit)
            parser->setup.problem->mistakes->piece(parser->audit, text, length);
        else
            parser->setup.problem->match(&parser->setup, &token->cursor, text, length);
    } else {
        add_digits(token, text, length);
        excerpt_add(&token->text, text, length);
        /* Once the message's excerpt is complete, a bad token need not be read to its end. */
        if (token->text.length > EXCERPT_BYTES &&
            (!variable || token->has_other || token->value == UINT64_MAX))
            fault_token(parser, NULL);
    }
}

/* Checks the finished token, which `after` follows, and gives its value or length. */
static bool accept_token(struct parser *parser, const struct variable *variable, char after,
                         uint64_t *value)
{
    const struct token *token = &parser->token;
    bool is_number = variable && !variable->is_string, strict = parser->options.strict;
    char first = token->text.bytes[0];
    *value = is_number ? token->value : token->text.length;

    if (!variable || (is_number && (!is_numeric(token) || first == '-')) ||
        !range_holds(parser_range(parser, variable), (struct range){*value, *value}))
        fault_token(parser, NULL);
    else if (strict && is_number && first == '+')
        fault_token(parser, "which has a sign");
    else if (strict && is_number && first == '0' && token->text.length > 1)
        fault_token(parser, "which has a leading zero");
    else if (strict && after != variable->separator)
        fault_separator(parser, after);
    return is_ok(parser);
}

static void end_header(struct parser *parser)
{
    const struct problem *problem = parser->setup.problem;
    bool ok = problem->prepare(&parser->setup);
    if (ok && parser->options.audits && problem->mistakes)
        parser->audit = problem->mistakes->begin(&parser->setup);
    if (!ok)
        parser->outcome.state = PARSE_OUT_OF_MEMORY;
    buffer_free(&parser->setup.string);
}

static char *end_token(struct parser *parser, char after, char *out)
{
    if (!parser->setup.problem)
        guess_problem(parser);
    const struct problem *problem = parser->setup.problem;
    struct tally *tally = &parser->outcome.tally;
    uint64_t value;
    if (!accept_token(parser, parser_variable(parser), after, &value))
        return out;
    range_widen(&tally->seen[parser->field], (struct range){value, value});

    if (parser_in_header(parser)) {
        parser->setup.values[parser->field++] = value;
        if (!parser_in_header(parser))
            end_header(parser);
    } else {
        if (parser->audit && problem->match)
            problem->mistakes->end_string(parser->audit);
        else if (parser->audit)
            problem->mistakes->number(parser->audit, value);
        else if (problem->match)
            tally->hits += !parser->token.cursor.lost;
        else
            out = problem->answer(&parser->setup, value, tally, out);
        tally->items++;
    }
    parser->token = (struct token){0};
    return out;
}

/* Takes a run of printable bytes and the byte that ends it, either of which may be missing. */
static const char *step(struct parser *parser, const char *text, const char *end, char **out)
{
    size_t run = kernel->span(text, (size_t)(end - text));
    if (run > 0)
        add_to_token(parser, text, run);
    text += run;
    if (text == end || !is_ok(parser))
        return text;

    if (is_blank(*text) && parser->token.text.length > 0)
        *out = end_token(parser, *text, *out);
    else if (!is_blank(*text) || parser->options.strict)
        fault_byte(parser, *text);
    parser->outcome.line += *text == '\n' && is_ok(parser);
    return text + 1;
}

/* Called at the first byte that does not continue a byte order mark, or at the end. */
static void end_bom(struct parser *parser)
{
    if (parser->bom.seen == UTF8_BOM_BYTES && parser->options.strict)
        fault_found(parser, "a byte order mark (BOM)");
    else if (parser->bom.seen % UTF8_BOM_BYTES != 0)
        fault_byte(parser, UTF8_BOM[0]);
}

size_t parser_feed_header(struct parser *parser, const char *text, size_t length)
{
    const char *next = text, *end = text + length;
    if (!parser->bom.settled) {
        next += bom_take(&parser->bom, text, length);
        if (parser->bom.settled)
            end_bom(parser);
    }
    char *no_answers = NULL;
    while (next < end && is_ok(parser) && parser_in_header(parser))
        next = step(parser, next, end, &no_answers);
    return (size_t)(next - text);
}

/* The vector path: answers a batch of plain numbers, or declines it whole. */
static bool take_batch(struct parser *parser, const char *text, size_t length, char **out)
{
    const struct variable *variable = parser_variable(parser);
    struct tally *tally = &parser->outcome.tally;
    struct batch batch;
    if (!variable || !kernel->parse(text, length, parser->options.strict, &batch))
        return false;
    struct range seen = batch.count > 0 ? (struct range){batch.least, batch.most} : RANGE_EMPTY;
    if (!range_holds(parser_range(parser, variable), seen) ||
        batch.count > parser->setup.values[parser->field - 1] - tally->items)
        return false;
    range_widen(&tally->seen[parser->field], seen);
    tally->items += batch.count;
    parser->outcome.line += batch.lines;
    if (parser->audit)
        parser->setup.problem->mistakes->batch(parser->audit, &batch);
    else
        *out = parser->setup.problem->answer_batch(&parser->setup, &batch, tally, *out);
    return true;
}

/* Returns the length of the batch that may start at `next`, between tokens, or 0.  The margins
 * are left to step(), so the kernels never read outside the caller's text. */
static size_t batch_length(const char *text, const char *next, const char *end)
{
    if (next - text < KERNEL_LOOKBACK || end - next < BATCH_MIN_BYTES + KERNEL_OVERRUN)
        return 0;
    size_t length = size_min(BATCH_BYTES, (size_t)(end - next) - KERNEL_OVERRUN);
    while (length > 0 && !is_blank(next[length - 1]))
        length--;
    return length;
}

char *parser_feed(struct parser *parser, const char *text, size_t length, char *out)
{
    const char *next = text + parser_feed_header(parser, text, length), *end = text + length;
    const char *declined = text; /* the end of the last batch that step() has to read instead */
    while (next < end && is_ok(parser)) {
        if (next >= declined && parser->setup.problem->answer_batch &&
            parser->token.text.length == 0) {
            size_t batch = batch_length(text, next, end);
            if (batch > 0 && take_batch(parser, next, batch, &out)) {
                next += batch;
                continue;
            }
            declined = next + batch;
        }
        next = step(parser, next, end, &out);
    }
    return out;
}

char *parser_finish(struct parser *parser, char *out)
{
    bool empty = !parser->bom.settled && parser->bom.seen == 0;
    if (!parser->bom.settled)
        end_bom(parser);
    if (is_ok(parser) && parser->token.text.length > 0)
        out = end_token(parser, '\0', out);
    if (is_ok(parser) && (parser_in_header(parser) || parser_variable(parser)))
        fault_found(parser, empty ? "an empty file" : "the end of the file");
    if (is_ok(parser))
        out = parser->setup.problem->conclude(&parser->setup, &parser->outcome.tally, out);
    return out;
}

struct catches parser_catches(const struct parser *parser)
{
    return parser->audit ? parser->setup.problem->mistakes->end(parser->audit)
                         : (struct catches){0};
}

char *parser_stretch(const struct parser *after_header, const char *text, size_t length, char *out,
                     struct outcome *stretch)
{
    struct parser copy = *after_header;
    copy.outcome.line = 0;
    out = parser_feed(&copy, text, length, out);
    *stretch = copy.outcome;
    return out;
}

bool parser_join(struct parser *parser, const struct outcome *stretch)
{
    struct tally *tally = &parser->outcome.tally;
    if (parser->outcome.state != PARSE_OK || stretch->state != PARSE_OK ||
        stretch->tally.items > parser->setup.values[parser->field - 1] - tally->items)
        return false;
    parser->outcome.line += stretch->line;
    tally->items += stretch->tally.items;
    tally->hits += stretch->tally.hits;
    range_widen(&tally->seen[parser->field], stretch->tally.seen[parser->field]);
    return true;
}
