#include "base/fingerprint.h"

#include <pthread.h>

#include "base/array.h"
#include "base/system.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

enum { ALIGNMENT = _Alignof(XXH3_state_t) };

_Static_assert(sizeof(XXH3_state_t) + ALIGNMENT <= sizeof(struct fingerprinter), "the state fits");

static uint64_t secret[24];

static void draw_secret(void)
{
    for (size_t i = 0; i < COUNT_OF(secret); i++)
        secret[i] = system_random();
}

static const void *get_secret(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, draw_secret);
    return secret;
}

static XXH3_state_t *state_of(struct fingerprinter *self)
{
    return (XXH3_state_t *)(self->room + -(uintptr_t)self->room % ALIGNMENT);
}

void fingerprint_start(struct fingerprinter *state)
{
    XXH3_128bits_reset_withSecret(state_of(state), get_secret(), sizeof secret);
}

void fingerprint_add(struct fingerprinter *state, const void *bytes, size_t length)
{
    XXH3_128bits_update(state_of(state), bytes, length);
}

struct fingerprint fingerprint_finish(struct fingerprinter *state)
{
    XXH128_hash_t hash = XXH3_128bits_digest(state_of(state));
    return (struct fingerprint){hash.low64, hash.high64};
}

struct fingerprint fingerprint_of(const void *bytes, size_t length)
{
    XXH128_hash_t hash = XXH3_128bits_withSecret(bytes, length, get_secret(), sizeof secret);
    return (struct fingerprint){hash.low64, hash.high64};
}
