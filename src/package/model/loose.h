/* Forms tests by their names, from the members that no package has taken. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_LOOSE_H
#define LUCKYPIPE_PACKAGE_MODEL_LOOSE_H

#include "package/model/dataset.h"

/* Adds those tests as the last package, in the order of their inputs. */
bool loose_add_tests(struct dataset *dataset, struct error *error);

#endif
