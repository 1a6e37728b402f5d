/* Collects a package's programs as they would be built, so that they can move to another judge. */
#ifndef LUCKYPIPE_CONVERT_PROGRAMS_H
#define LUCKYPIPE_CONVERT_PROGRAMS_H

#include "convert/conversion.h"

/* Asks the job's fetcher for the files of the package's programs. */
void draft_programs_want(struct conversion *conversion, const struct package *package);

/* Once those are fetched: sets the `programs` of a draft that has its package. */
void draft_programs_add(struct conversion *conversion, struct draft *draft);

#endif
