/* Statements, in the markup that a target wants.  Markup is not translated: where the target cannot
 * show a statement's own, it gets the source text, which stays text. */
#ifndef LUCKYPIPE_CONVERT_TARGET_STATEMENT_TEXT_H
#define LUCKYPIPE_CONVERT_TARGET_STATEMENT_TEXT_H

#include "convert/target/exporter.h"

/* Returns the source's statement; or else the built-in problem's; or else a line that says there is
 * none. */
struct statement_text statement_text_choose(struct exporter *exporter, struct draft *draft);

/* Returns the built-in statement.  The draft must be of a built-in problem. */
struct statement_text statement_text_of_problem(struct exporter *exporter, struct draft *draft);

/* Returns one part of a statement as HTML, or "" if it is absent. */
const char *statement_text_html(struct exporter *exporter, struct draft *draft,
                                const struct statement_text *statement_text, size_t part);

/* Prints a whole statement as Markdown, with headings.  The next two print it as HTML and as TeX.
 */
void statement_text_print_markdown(FILE *out, const struct statement_text *statement_text);
void statement_text_print_page(struct exporter *exporter, FILE *out,
                               struct draft *draft); /* the source's statement */
void statement_text_print_tex(FILE *out, const char *title,
                              const struct statement_text *statement_text);

/* Whether a blob is UTF-8 without a NUL, and has from 1 to `limit` bytes. */
bool statement_text_is_text(struct exporter *exporter, struct blob text, uint64_t limit);

#endif
