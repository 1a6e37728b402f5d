/* Which programs a charge needs for a package, and which of its tests lack something. */
#ifndef LUCKYPIPE_ENGINE_JURY_CASTING_H
#define LUCKYPIPE_ENGINE_JURY_CASTING_H

#include "engine/jury/minutes.h"

/* Goes through the programs that take part: the package's, the user's in their place, and last the
 * entrants.  All zeros but the first two fields is the start. */
struct casting {
    const struct jury *jury;
    const struct package *package;
    const struct program *program; /* the current one */
    bool is_submission;
    unsigned list;
    bool is_surveyed, has_gaps;
};

/* Returns false after the last. */
bool casting_next(struct casting *casting);

/* These give NULL if there is none, or the user has chosen a comparison instead. */
const struct program *casting_checker(const struct jury *jury, const struct package *package,
                                      const struct rules *rules);
const struct program *casting_interactor(const struct jury *jury, const struct package *package);

/* Whether the test has no answer, and its judge needs one. */
bool casting_lacks_answer(const struct jury *jury, const struct package *package,
                          const struct test *test);

/* Whether a solution of the jury's is to make its answer. */
bool casting_makes_answer(const struct jury *jury, const struct package *package,
                          const struct test *test);

/* Whether there is anything to do for the package. */
bool casting_has_work(const struct jury *jury, const struct package *package);

#endif
