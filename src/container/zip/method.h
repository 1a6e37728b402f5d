/* Unpacks one member's data by its method. */
#ifndef LUCKYPIPE_CONTAINER_ZIP_METHOD_H
#define LUCKYPIPE_CONTAINER_ZIP_METHOD_H

#include "container/zip/zip.h"

/* Takes over `packed`, even on failure. */
struct stream *zip_unpack(struct stream *packed, const struct location *location,
                          struct error *error);

#endif
