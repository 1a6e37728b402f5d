/* The first reading keeps only digests.  To show how a pair differs, the source is read again, and
 * both answers of each failed pair are put in temporary files: memory stays bounded however far
 * apart the two lie. */
#ifndef LUCKYPIPE_CHECK_EVIDENCE_H
#define LUCKYPIPE_CHECK_EVIDENCE_H

#include "check/difference.h"
#include "dataset/source.h"

#define EVIDENCE_CHANGED "the source changed while it was read"

/* All zeros is no evidence. */
struct evidence {
    FILE *right, *archived;
    struct exhibit *exhibits; /* by member index */
};

/* Call after pairing_judge.  Does nothing if no pair failed. */
bool evidence_gather(struct evidence *evidence, struct source *source, struct error *error);

/* After evidence_gather has succeeded.  Returns false if the pair no longer differs. */
bool evidence_show(const struct evidence *evidence, const struct source *source,
                   struct member *input, enum compare_mode mode, struct difference *difference);

void evidence_free(struct evidence *evidence);

#endif
