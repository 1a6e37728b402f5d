#ifndef LUCKYPIPE_TESTS_FUZZ_H
#define LUCKYPIPE_TESTS_FUZZ_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static inline void fuzz_judge(const char *broken)
{
    if (broken) {
        fprintf(stderr, "broken property: %s\n", broken);
        abort();
    }
}

#endif
