/* The parser's complaints.  Each marks the test as malformed at the current line. */
#ifndef LUCKYPIPE_PROBLEM_PARSER_FAULT_H
#define LUCKYPIPE_PROBLEM_PARSER_FAULT_H

#include "problem/parser_state.h"

/* The current token is not what comes next.  The note may be NULL. */
void fault_token(struct parser *parser, const char *note);

/* A byte that no token may hold, or a blank where the strict layout has none. */
void fault_byte(struct parser *parser, char byte);

/* In the strict layout, the wrong blank follows the current token; '\0' is the end of the file. */
void fault_separator(struct parser *parser, char byte);

/* Something else, in words, stands in place of what comes next. */
void fault_found(struct parser *parser, const char *found);

#endif
