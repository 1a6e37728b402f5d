/* The bytes are the start of a file. */
#include "base/array.h"
#include "fuzz.h"
#include "pipeline/read/stream/sniff.h"

#include <string.h>

/* Whatever follows a signature, only a whole tar header, checksum and all, may outrank it. */
static void put_behind(const char *signature, size_t length, enum content_kind kind,
                       const char *head, size_t size)
{
    char bytes[STREAM_HEAD_BYTES];
    size_t rest = size_min(size, sizeof bytes - 1 - length);
    memcpy(mempcpy(bytes, signature, length), head, rest);
    if (sniff(bytes, length + rest).kind != kind)
        fuzz_judge("a guess outranks a signature");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    size = size_min(size, STREAM_HEAD_BYTES);
    char *head = malloc(size + !size);
    memcpy(head, data, size);
    if (!sniff(head, size).name)
        fuzz_judge("a format has no name");
    sniff_may_precede_zip(head, size);
    put_behind("\x1f\x8b\x08", 3, CONTENT_GZIP, head, size);
    put_behind("PK\3\4", 4, CONTENT_ZIP, head, size);
    put_behind("\x28\xb5\x2f\xfd", 4, CONTENT_ZSTD, head, size);
    put_behind("\3757zXZ\0", 6, CONTENT_XZ, head, size);

    for (size_t i = 0; i < size; i++)
        if (head[i] < ' ' || head[i] > '~')
            head[i] = '\n';
    if (size >= 3 && data[0] % 2)
        mempcpy(head, "\xef\xbb\xbf", 3);
    if (sniff(head, size).kind != CONTENT_TEST)
        fuzz_judge("text is not taken for a test");
    free(head);
    return 0;
}
