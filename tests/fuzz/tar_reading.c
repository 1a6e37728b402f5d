/* The bytes are a tar without its end marker.  Each header's checksum is put right first, or hardly
 * any change would get past it. */
#include "whole_source.h"

enum { BLOCK = 512, CHECKSUM_AT = 148, MAGIC_AT = 257 };

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size_t length = (size / BLOCK + 3) * BLOCK;
    char *tar = calloc(1, length);
    memcpy(tar, data, size);
    for (char *block = tar; block < tar + size; block += BLOCK) {
        if (block > tar && memcmp(block + MAGIC_AT, "ustar", 5) != 0)
            continue;
        unsigned sum = 0;
        memset(block + CHECKSUM_AT, ' ', 8);
        for (size_t i = 0; i < BLOCK; i++)
            sum += (unsigned char)block[i];
        snprintf(block + CHECKSUM_AT, 7, "%06o", sum);
    }
    fuzz_source(tar, length);
    free(tar);
    return 0;
}
