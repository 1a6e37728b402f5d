/* What a tool or a download has left in place of a file. */
#ifndef LUCKYPIPE_STREAM_DISGUISE_H
#define LUCKYPIPE_STREAM_DISGUISE_H

#include <stddef.h>

enum disguise { DISGUISE_NONE, DISGUISE_LFS, DISGUISE_LINK, DISGUISE_HTML };

/* Takes the first STREAM_HEAD_BYTES bytes, or all if there are fewer. */
enum disguise disguise_of(const char *head, size_t length);

/* "it is ...", with what to do. */
const char *disguise_text(enum disguise disguise);

#endif
