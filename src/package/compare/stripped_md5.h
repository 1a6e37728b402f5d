/* What QDUOJ records of a file: its size once each CRLF is LF, and the MD5 of that text without the
 * whitespace at its end. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_STRIPPED_MD5_H
#define LUCKYPIPE_PACKAGE_COMPARE_STRIPPED_MD5_H

#include "base/sha256.h"

#include <openssl/md5.h>

struct stripped {
    uint64_t size;
    uint8_t md5[MD5_DIGEST_LENGTH];
};

struct stripper {
    bool hashes; /* otherwise only the size is found */
    bool after_cr;
    uint64_t size;
    MD5_CTX all, up_to_last_token;
};

/* Starts on a new file.  Without `hashes`, only its size is computed. */
void stripper_start(struct stripper *stripper, bool hashes);

/* Adds the next piece of the file.  The pieces may be cut anywhere. */
void stripper_add(struct stripper *stripper, const char *text, size_t length);

/* Returns the size and the MD5 of all the pieces added. */
struct stripped stripper_finish(struct stripper *stripper);

#endif
