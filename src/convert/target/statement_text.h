/* Statements, in the markup that a target wants.  Markup is not translated: where the target cannot
 * show a statement's own, it gets the source text, which stays text. */
#ifndef LUCKYPIPE_CONVERT_TARGET_STATEMENT_TEXT_H
#define LUCKYPIPE_CONVERT_TARGET_STATEMENT_TEXT_H

#include "convert/target/exporter.h"

/* The source's statement; or else ours, for one of our problems; or else a line that says so. */
struct statement_text statement_text_choose(struct exporter *exporter, struct draft *draft);

/* Ours.  The draft must be of one of our problems. */
struct statement_text statement_text_of_problem(struct exporter *exporter, struct draft *draft);

/* One part as HTML; "" if it is absent. */
const char *statement_text_html(struct exporter *exporter, struct draft *draft,
                                const struct statement_text *statement_text, size_t part);

/* The whole of it, with headings. */
void statement_text_print_markdown(FILE *out, const struct statement_text *statement_text);
void statement_text_print_page(struct exporter *exporter, FILE *out,
                               struct draft *draft); /* the source's */
void statement_text_print_tex(FILE *out, const char *title,
                              const struct statement_text *statement_text);

/* Whether the bytes are UTF-8 without a NUL, and at least one but at most `limit`. */
bool statement_text_is_text(struct exporter *exporter, struct blob text, uint64_t limit);

#endif
