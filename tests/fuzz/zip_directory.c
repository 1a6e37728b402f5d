/* The bytes are a zip, or any other source.  It is listed, and every member is read. */
#include "whole_source.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_source(data, size);
    return 0;
}
