/* Reports one loss as one failure, however many files of a manifest it takes with it. */
#ifndef LUCKYPIPE_ENGINE_MISSING_FILES_H
#define LUCKYPIPE_ENGINE_MISSING_FILES_H

#include "package/model/dataset.h"

/* Replaces the defects of all the listed files in a missing folder or archive by one.  Removes
 * those of an inner archive that is damaged, and of its files, since it has a defect of its own. */
void missing_files_merge(struct dataset *dataset);

#endif
