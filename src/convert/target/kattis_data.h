/* The data/ folder of Kattis's format. */
#ifndef LUCKYPIPE_CONVERT_TARGET_KATTIS_DATA_H
#define LUCKYPIPE_CONVERT_TARGET_KATTIS_DATA_H

#include "convert/target/exporter.h"

/* Returns the output validator's flags for a test, as a JSON string, which may be empty. */
json_t *kattis_flags(const struct draft *draft, const struct rules *rules);

/* Whether two tests need the same flags. */
bool kattis_flags_agree(const struct rules *a, const struct rules *b);

/* Whether an adapter must be told what each test is worth. */
static inline bool kattis_passes_points(const struct draft *draft)
{
    return (draft->checker.needs_adapter && draft->checker.gives_points) ||
           (draft->interactor.needs_adapter && draft->interactor.gives_points);
}

/* Writes data/. With `has_own_flags`, each folder states how its tests are compared. */
void kattis_write_data(struct exporter *exporter, struct draft *draft, bool has_own_flags);

/* Writes a sample for a draft that has none.  Returns false if that would change a score. */
bool kattis_add_sample(struct exporter *exporter, const struct draft_test *sample);

/* Writes the draft's validators, checker and solutions. */
void kattis_write_programs(struct exporter *exporter, struct draft *draft);

#endif
