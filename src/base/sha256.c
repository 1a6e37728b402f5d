#include "base/sha256.h"

#include "base/file.h"

#include <openssl/crypto.h>
#include <pthread.h>
#include <stdlib.h>
#include <string.h>

void sha256_start(struct sha256 *hash)
{
    SHA256_Init(&hash->context);
}

void sha256_add(struct sha256 *hash, const void *bytes, size_t length)
{
    SHA256_Update(&hash->context, bytes, length);
}

void sha256_add_text(struct sha256 *hash, const char *text)
{
    sha256_add(hash, text, strlen(text) + 1);
}

struct digest sha256_finish(struct sha256 *hash)
{
    struct digest digest;
    SHA256_Final(digest.bytes, &hash->context);
    return digest;
}

void sha256_get_state(const struct sha256 *hash, uint32_t state[8])
{
    memcpy(state, hash->context.h, sizeof hash->context.h);
}

void sha256_advance(struct sha256 *hash, const uint32_t state[8], size_t length)
{
    SHA256_CTX *context = &hash->context;
    memcpy(context->h, state, sizeof context->h);
    uint64_t bits = ((uint64_t)context->Nh << 32 | context->Nl) + 8 * (uint64_t)length;
    context->Nh = (uint32_t)(bits >> 32);
    context->Nl = (uint32_t)bits;
}

struct digest sha256_of(const void *bytes, size_t length)
{
    struct sha256 hash;
    sha256_start(&hash);
    sha256_add(&hash, bytes, length);
    return sha256_finish(&hash);
}

static bool add_piece(void *hash, const char *bytes, size_t length)
{
    sha256_add(hash, bytes, length);
    return true;
}

bool sha256_of_file(int folder, const char *name, struct digest *digest)
{
    struct sha256 hash;
    sha256_start(&hash);
    bool ok = file_read_all(folder, name, add_piece, &hash);
    *digest = sha256_finish(&hash);
    return ok;
}

int digest_compare(const struct digest *a, const struct digest *b)
{
    return memcmp(a->bytes, b->bytes, sizeof a->bytes);
}

void digest_hex(const struct digest *digest, char hex[DIGEST_HEX_BYTES])
{
    static const char digits[] = "0123456789abcdef";
    for (size_t i = 0; i < sizeof digest->bytes; i++) {
        *hex++ = digits[digest->bytes[i] >> 4];
        *hex++ = digits[digest->bytes[i] & 15];
    }
    *hex = '\0';
}

bool hex_decode(const char *hex, uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < 2 * count; i++) {
        int digit = OPENSSL_hexchar2int((unsigned char)hex[i]);
        if (digit < 0)
            return false;
        bytes[i / 2] = (uint8_t)(i % 2 ? bytes[i / 2] << 4 | digit : digit);
    }
    return true;
}

static bool is_fast;

/* "OPENSSL_ia32cap=0x...:0x..." on x86, and "OPENSSL_armcap=0x..." on Arm. */
static void ask_library(void)
{
#ifdef OPENSSL_INFO_CPU_SETTINGS
    const char *settings = OPENSSL_info(OPENSSL_INFO_CPU_SETTINGS);
    const char *x86 = settings && strstr(settings, "ia32cap=") ? strchr(settings, ':') : NULL,
               *arm = settings ? strstr(settings, "armcap=") : NULL;
    is_fast = x86 ? strtoull(x86 + 1, NULL, 16) >> 29 & 1
                  : arm && (strtoull(arm + strlen("armcap="), NULL, 16) >> 4 & 1);
#endif
}

bool sha256_is_fast(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, ask_library);
    return is_fast;
}
