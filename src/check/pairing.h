/* Joins inputs and archived answers by name, once the whole source has been read. */
#ifndef LUCKYPIPE_CHECK_PAIRING_H
#define LUCKYPIPE_CHECK_PAIRING_H

#include "container/catalog.h"

/* Sets each member's partner, and fails those that have none or do not match.  An answer that is
 * outranked becomes a skipped file.  If the problems were guessed, an answer's spelling decides
 * between twins. */
void pairing_judge(struct catalog *catalog, bool guessed);

#endif
