/* Turns a submitted source, as its author's editor has saved it, into the UTF-8 that compilers
 * expect. */
#ifndef LUCKYPIPE_ENGINE_SOURCE_TEXT_H
#define LUCKYPIPE_ENGINE_SOURCE_TEXT_H

#include "pipeline/read/stream/store.h"

/* Drops a byte order mark, decodes UTF-16 that has one, and decodes any other text that is not
 * UTF-8 from `encoding`, which may be NULL.  Returns true if it has replaced `source` by a new blob
 * in `store`. */
bool source_text_decode(struct blob *source, const char *encoding, struct store *store,
                        struct error *error);

#endif
