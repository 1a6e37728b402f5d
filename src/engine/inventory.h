/* The manifest of all that a source holds, for --write-manifest. */
#ifndef LUCKYPIPE_ENGINE_INVENTORY_H
#define LUCKYPIPE_ENGINE_INVENTORY_H

#include "engine/job.h"

/* Before any work: refuses to replace a file, unless --force is given or the source is checked
 * against that file. */
void inventory_prepare(struct job *job);

/* Writes the manifest of a verified source into the job's result.  Lines that this run could not
 * check are kept from the manifest that it replaces or, failing that, from the one given by
 * --manifest. */
bool inventory_write(struct job *job);

/* Publishes the manifest, unless that would lose the record of a file that has changed.  With
 * --force, it publishes and names each such file. */
bool inventory_publish(struct job *job);

#endif
