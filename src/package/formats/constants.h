/* Kattis's constants, which are written as {{name}} in programs and settings. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_CONSTANTS_H
#define LUCKYPIPE_PACKAGE_FORMATS_CONSTANTS_H

#include "base/buffer.h"

#include <jansson.h>

/* Replaces each {{name}} in a text by the constant's value. */
void constants_apply(const json_t *constants, struct buffer *text);

#endif
