/* Forms tests by their names, from the members that no package has taken. */
#ifndef LUCKYPIPE_DATASET_LOOSE_H
#define LUCKYPIPE_DATASET_LOOSE_H

#include "dataset/dataset.h"

/* Adds them as the last package, in the order of their inputs. */
bool loose_add_tests(struct dataset *dataset, struct error *error);

#endif
