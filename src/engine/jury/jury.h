/* Has a source's packages checked by their own programs, or people's solutions judged on them.
 *
 * Each package that has work becomes a *docket*: its files, fetched when a thread is free for them
 * and dropped when it is done; a *trial* for each test; and an *actor* for each program.  Its work
 * goes to the queue as chores.  What they find is put together in a fixed order, whichever thread
 * found it, as testimonies for the oracles and as the package's *minutes*. */
#ifndef LUCKYPIPE_ENGINE_JURY_JURY_H
#define LUCKYPIPE_ENGINE_JURY_JURY_H

#include "engine/jury/minutes.h"

/* The oracles have been chosen.  They get its testimonies, and the dataset its warnings and
 * defects. */
bool jury_sit(struct jury *jury, struct job *job, struct charge charge);

void jury_free(struct jury *jury);

/* In gathering.c.  The same for a jury that only puts each package's programs, as kits, in its
 * minutes and the job's spool. */
bool jury_gather(struct jury *jury, struct job *job);

/* NULL if nothing was made for the test. */
const struct made *jury_made(const struct jury *jury, const struct test *test);

/* In records.c.  The first writes a package's solutions; the second, its notes on them. */
void jury_write_solutions(const struct jury *jury, size_t package);
void jury_write_notes(const struct jury *jury, size_t package);

/* A record, and the texts that it points to. */
struct worded_solution {
    struct solution_record record; /* without its columns */
    char message[ERROR_BYTES], found[EXCERPT_TEXT_BYTES], expected[EXCERPT_TEXT_BYTES];
};

void jury_describe(const struct minutes *minutes, const struct performance *performance,
                   struct worded_solution *worded);

#endif
