/* Brings the files of one package after another out of a source, so that $TMPDIR holds only those
 * in hand.  That is one more pass over the source, after one for the files that several need. */
#ifndef LUCKYPIPE_ENGINE_JURY_SUPPLY_H
#define LUCKYPIPE_ENGINE_JURY_SUPPLY_H

#include "engine/jury/minutes.h"
#include "pipeline/read/container/reader.h"
#include "pipeline/read/stream/blob.h"

struct supply {
    const struct jury *jury;
    struct need *needs;           /* by member id */
    struct delivery *deliveries;  /* by package */
    const struct member *testlib; /* the source's best copy, or NULL */
    struct store shared; /* of what several packages need, and of packages past OPEN_LIMIT */
    /* These belong to the thread that fetches. */
    struct reader reader;
    bool is_reading, has_progressed, wants_shared;
    size_t open;      /* packages whose own store holds some of their files, and not yet all */
    size_t next_bare; /* the first that may need nothing of its own */
};

/* Works out what each package with work needs.  Free the supply in any case. */
bool supply_plan(struct supply *supply, const struct jury *jury, struct error *error);

/* Returns the index of a package whose files have all come; SIZE_MAX after the last, or an error.
 */
size_t supply_next(struct supply *supply, struct error *error);

/* Where they lie.  Any thread may add to it, until the package's files are dropped. */
struct store *supply_store(const struct supply *supply, size_t package);
void supply_drop(const struct supply *supply, size_t package);

/* Returns false if the member's bytes were not fetched for this package. */
bool supply_find(const struct supply *supply, size_t package, const struct member *member,
                 struct blob *blob);

void supply_free(struct supply *supply);

#endif
