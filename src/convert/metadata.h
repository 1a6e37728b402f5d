/* A package's licence, authors, tags and other settings that have no effect on judging. */
#ifndef LUCKYPIPE_CONVERT_METADATA_H
#define LUCKYPIPE_CONVERT_METADATA_H

#include "convert/target/exporter.h"

/* Sets the `metadata` of a draft that has its package. */
void metadata_read(struct draft *draft);

#endif
