#include "problem/parser_fault.h"

#include "base/utf8.h"

#include <inttypes.h>
#include <stdarg.h>
#include <string.h>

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
        append(parser, "a number or a string to open the test");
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

void fault_token(struct parser *parser, const char *note)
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

void fault_byte(struct parser *parser, char byte)
{
    begin_with_next(parser);
    if (parser->token.text.length > 0) {
        append_token(parser);
        append(parser, " and then ");
    }
    append_byte(parser, byte);
    end(parser);
}

void fault_separator(struct parser *parser, char byte)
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

void fault_found(struct parser *parser, const char *found)
{
    begin_with_next(parser);
    append(parser, "%s", found);
    end(parser);
}
