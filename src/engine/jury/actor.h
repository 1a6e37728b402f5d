/* Takes a program from its declaration to its build. */
#ifndef LUCKYPIPE_ENGINE_JURY_ACTOR_H
#define LUCKYPIPE_ENGINE_JURY_ACTOR_H

#include "engine/jury/docket.h"

/* Finds its language, or else what is wrong with it or lacking. */
void actor_identify(struct actor *actor, struct error *error);

/* Then collects its sources. */
void actor_gather(struct actor *actor, struct error *error);

/* Builds it, unless that has been done.  A chore is skipped if it cannot run. */
enum readiness actor_build(struct actor *actor, struct error *error);

/* What the package does to solutions in its language; never NULL. */
const struct language_rule *actor_rule(const struct actor *actor);

/* For the parts of this.  The first gives the bytes of a file; it returns false if they cannot be
 * had. */
bool actor_file(struct actor *actor, const struct program_file *file, struct blob *blob,
                struct error *error);
bool actor_add_source(struct actor *actor, const char *name, struct blob blob, bool is_extra,
                      struct error *error);

/* In headers.c.  Adds the headers that its sources include and lack, wherever they can be found. */
bool actor_add_headers(struct actor *actor, struct error *error);

#endif
