/* The data/ folder of Kattis's format. */
#ifndef LUCKYPIPE_TARGET_KATTIS_DATA_H
#define LUCKYPIPE_TARGET_KATTIS_DATA_H

#include "target/exporter.h"

/* The default validator's flags for a comparison; perhaps "". */
json_t *kattis_flags(const struct comparison *comparison);

/* With `has_own_flags`, each folder says how its tests are compared. */
void kattis_write_data(struct exporter *exporter, struct draft *draft, bool has_own_flags);

/* Writes a sample for a draft that has none.  Returns false if that would change a score. */
bool kattis_add_sample(struct exporter *exporter, const struct draft_test *sample);

#endif
