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
    const struct exported_program *programs[] = {&draft->checker, &draft->interactor};
    for (size_t i = 0; draft->is_scored && i < 2; i++) {
        if (!programs[i]->needs_adapter)
            continue;
        const struct draft_program *resolved = programs[i]->resolved;
        if (resolved->traits.score_sources ||
            strstr(resolved->program->protocol->arguments, "{points}"))
            return true;
    }
    return false;
}

/* Writes data/. With `has_own_flags`, each folder states how its tests are compared. */
void kattis_write_data(struct exporter *exporter, struct draft *draft, bool has_own_flags);

/* Writes a sample for a draft that has none.  Returns false if that would change a score. */
bool kattis_add_sample(struct exporter *exporter, const struct draft_test *sample);

/* Writes the draft's validators, checker and solutions. */
void kattis_write_programs(struct exporter *exporter, struct draft *draft);

#endif
