/* The manifest of all that a source holds, for --write-manifest. */
#ifndef LUCKYPIPE_ENGINE_INVENTORY_H
#define LUCKYPIPE_ENGINE_INVENTORY_H

#include "engine/job.h"

/* Before any work: refuses to replace a file, unless that is forced or the source is held to it. */
void inventory_prepare(struct job *job);

/* Writes it into the job's result, with the lines of the manifest that it replaces, or else of the
 * one that the source is held to, which this run has not checked.  The source has been verified. */
bool inventory_write(struct job *job);

/* Puts it in place, unless that would lose the record of a file that has changed.  With --force, it
 * names each such file instead. */
bool inventory_publish(struct job *job);

#endif
