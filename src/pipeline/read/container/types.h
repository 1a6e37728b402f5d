/* The kinds of container that are detected from their content. */
#ifndef LUCKYPIPE_PIPELINE_READ_CONTAINER_TYPES_H
#define LUCKYPIPE_PIPELINE_READ_CONTAINER_TYPES_H

#include "pipeline/read/container/catalog.h"

/* Each is defined in the file of its name. */
extern const struct container_type container_tar, container_zip, container_7z, container_fps,
    container_single;

#endif
