/* Brings files of a source into the job's spool, for a command that needs them whole. */
#ifndef LUCKYPIPE_ENGINE_FETCH_H
#define LUCKYPIPE_ENGINE_FETCH_H

#include "engine/job.h"

/* Asks for a member's content, which fetch_all then gets with all the others.  A member without
 * content is passed over. */
void fetch_want(struct job *job, const struct member *member);
bool fetch_all(struct job *job);

/* The member must have been fetched. */
struct spooled fetch_text(const struct job *job, const struct member *member);
struct stream *fetch_open(struct job *job, const struct member *member);

/* Puts the answers to a fetched input in the spool. */
bool fetch_answers(struct job *job, const struct member *input, const struct problem *problem,
                   struct spooled *answers);

/* Whether a comparison can read an answer in the spool.  Also false after an error. */
bool fetch_accepts_itself(struct job *job, struct spooled answer,
                          const struct comparison *comparison);

/* Notes that content is written under one more name, and refuses once links have gone too far. */
bool fetch_repeat(struct job *job, const struct member *member);

#endif
