/* mend --in-place: adds the new files to the source folder, and changes no other. */
#ifndef LUCKYPIPE_CLI_MEND_IN_PLACE_H
#define LUCKYPIPE_CLI_MEND_IN_PLACE_H

#include "cli/mend/changes.h"

/* Refuses each change that does not just add a file to the folder, and reports it as a fault. */
void in_place_refuse_others(struct mending *mending);

/* Adds the files of the other changes.  Each appears whole or not at all. */
bool in_place_add_files(struct mending *mending);

#endif
