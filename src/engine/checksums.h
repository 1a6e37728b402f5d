/* Holds files to the digests that manifests and judges' files list for them. */
#ifndef LUCKYPIPE_ENGINE_CHECKSUMS_H
#define LUCKYPIPE_ENGINE_CHECKSUMS_H

#include "engine/readings.h"

/* Asks for whatever has not been read yet. */
void checksums_want(struct task *task);

/* Sets broken[id] for each member that is not what it should be, and warns of what is less grave.
 * The array starts as zeros. */
void checksums_check(struct task *task, const struct checksum **broken);

/* Whether a judge's list gives a size that the file does not have. */
bool checksum_is_stale_size(const struct task *task, const struct checksum *checksum);

/* NULL if the member has not been hashed. */
const struct digest *checksums_sha256(const struct task *task, const struct member *member);

void checksum_word_fault(const struct checksum *checksum, struct fault *fault);

#endif
