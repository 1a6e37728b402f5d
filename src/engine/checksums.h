/* Checks files against the digests that manifests and judges' files list for them. */
#ifndef LUCKYPIPE_ENGINE_CHECKSUMS_H
#define LUCKYPIPE_ENGINE_CHECKSUMS_H

#include "engine/readings.h"

/* Asks for a second pass over the listed files that have not been hashed yet. */
void checksums_want(struct task *task);

/* Sets broken[id] for each member that does not match its checksum, and warns of lesser
 * differences.  The array starts as zeros. */
void checksums_check(struct task *task, const struct checksum **broken);

/* Whether a judge's list gives a size that the file does not have. */
bool checksum_is_stale_size(const struct task *task, const struct checksum *checksum);

/* Returns a member's SHA-256, or NULL if it has not been hashed. */
const struct digest *checksums_sha256(const struct task *task, const struct member *member);

/* Sets *fault to the fault of a member that does not match this checksum. */
void checksum_word_fault(const struct checksum *checksum, struct fault *fault);

#endif
