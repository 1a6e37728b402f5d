/* Two bytes choose the right answer, the comparison and the size of the pieces; the rest is an
 * archived answer. */
#include "../support/properties.h"
#include "fuzz.h"

#define FOUR "4\nlucky\n1002001\nlucky\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const rights[] = {"", "4\n", "45 UNLUCKY\n", "Lucky\n8\nLucky\n",
                                         (FOUR FOUR FOUR FOUR)};
    if (size < 2)
        return 0;
    struct comparison any = {.name = "any",
                             .tolerated = (data[0] * 251U + data[1] * 17U) & ODD_ANY,
                             .lines_matter = data[1] & 2,
                             .ignores_case = data[1] & 4};
    bool accepted;
    fuzz_judge(property_of_answer(rights[data[0] / 3 % 5], (const char *)data + 2, size - 2,
                                  data[1] % 2 ? comparisons[data[0] % 3] : &any,
                                  1 + (size_t)data[1], &accepted));
    return 0;
}
