/* A draft's statements, for Kattis and DOMjudge. */
#ifndef LUCKYPIPE_CONVERT_TARGET_KATTIS_STATEMENTS_H
#define LUCKYPIPE_CONVERT_TARGET_KATTIS_STATEMENTS_H

#include "convert/target/exporter.h"

/* Writes problem_statement/, unless the draft's files have a statement in TeX there. */
void kattis_write_statements(struct exporter *exporter, struct draft *draft);

/* Writes the one statement that DOMjudge shows, unless the draft's files have it. */
void domjudge_write_page(struct exporter *exporter, struct draft *draft);

#endif
