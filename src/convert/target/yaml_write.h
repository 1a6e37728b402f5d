/* Writes a tree of jansson values as YAML, through libyaml. */
#ifndef LUCKYPIPE_CONVERT_TARGET_YAML_WRITE_H
#define LUCKYPIPE_CONVERT_TARGET_YAML_WRITE_H

#include "pipeline/read/stream/sink.h"

#include <jansson.h>

/* Writes a value as YAML.  A string under a key such as "title" or "author" is the user's, and is
 * quoted so that no reader takes it for a number or a boolean. */
bool yaml_write(json_t *value, struct sink out, struct error *error);

#endif
