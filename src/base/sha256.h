/* SHA-256 from libcrypto.  Its low-level calls are used in place of EVP because they neither
 * allocate nor fail, and do not load a provider and a configuration file at start-up. */
#ifndef LUCKYPIPE_BASE_SHA256_H
#define LUCKYPIPE_BASE_SHA256_H

#define OPENSSL_API_COMPAT 0x10100000L
#include <openssl/sha.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { DIGEST_HEX_BYTES = 2 * SHA256_DIGEST_LENGTH + 1 };

struct digest {
    uint8_t bytes[SHA256_DIGEST_LENGTH];
};

struct sha256 {
    SHA256_CTX context;
};

/* Starts a digest of bytes that come in pieces. */
void sha256_start(struct sha256 *hash);

/* Adds the next piece. */
void sha256_add(struct sha256 *hash, const void *bytes, size_t length);

/* Adds a text with its final NUL, so that no other list of texts gives the same bytes. */
void sha256_add_text(struct sha256 *hash, const char *text);

/* Returns the digest of all the pieces added. */
struct digest sha256_finish(struct sha256 *hash);

/* Returns the digest of bytes in memory. */
struct digest sha256_of(const void *bytes, size_t length);

/* Copies the eight words of the hash's state.  Only whole blocks of 64 bytes may have been added.
 */
void sha256_get_state(const struct sha256 *hash, uint32_t state[8]);

/* Sets the state to what it is after `length` more bytes, in whole blocks, that were hashed
 * elsewhere. */
void sha256_advance(struct sha256 *hash, const uint32_t state[8], size_t length);

/* Whether libcrypto uses the processor's SHA instructions. */
bool sha256_is_fast(void);

/* Computes the digest of a file in a folder.  On failure the cause is in errno. */
bool sha256_of_file(int folder, const char *name, struct digest *digest);

/* Compares two digests, as memcmp does. */
int digest_compare(const struct digest *a, const struct digest *b);

/* Writes a digest as lower-case hex digits, with a final NUL. */
void digest_hex(const struct digest *digest, char hex[DIGEST_HEX_BYTES]);

/* Reads 2 * count hex digits in either case.  Returns false at anything else. */
bool hex_decode(const char *hex, uint8_t *bytes, size_t count);

#endif
