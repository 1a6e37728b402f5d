/* Kattis's constants, which stand as {{name}} in programs and settings. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_CONSTANTS_H
#define LUCKYPIPE_PACKAGE_FORMATS_CONSTANTS_H

#include "base/buffer.h"

#include <jansson.h>

/* Puts their values into a text.  Returns false when memory runs out. */
void constants_apply(const json_t *constants, struct buffer *text);

#endif
