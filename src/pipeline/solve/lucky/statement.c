/* What a judge's package says of the lucky-number problems. */

#include "pipeline/solve/lucky/lucky.h"

#define DESCRIPTION                                                                                \
    "You are given a number a. Call a positive integer lucky if it is a multiple of some "         \
    "perfect\n"                                                                                    \
    "square that is at least a. When a is 2, for instance, 4, 8 and 9 are lucky, and 5 is not.\n"  \
    "\n"                                                                                           \
    "Each query is a number x. Tell whether x is lucky, and if it is not, find the least lucky\n"  \
    "number that is greater than x.\n"

#define OUTPUT(word)                                                                               \
    "For each query print one line: the word " word                                                \
    " if x is lucky, and otherwise the least lucky\n"                                              \
    "number that is greater than x.\n"

#define SAMPLE "10 4\n1\n16\n33\n50\n"

#define SOLUTION(word)                                                                             \
    "// A lucky number is k * r * r, where r * r >= a.\n"                                          \
    "#include <algorithm>\n"                                                                       \
    "#include <cmath>\n"                                                                           \
    "#include <cstdio>\n"                                                                          \
    "#include <vector>\n"                                                                          \
    "\n"                                                                                           \
    "typedef long long number;\n"                                                                  \
    "\n"                                                                                           \
    "static number root_up(number value) {\n"                                                      \
    "    number root = (number)std::sqrt((double)value);\n"                                        \
    "    return root * root < value ? root + 1 : root;\n"                                          \
    "}\n"                                                                                          \
    "\n"                                                                                           \
    "// Either r or k is at most the cube root of the answer.\n"                                   \
    "static number search(number least_root, number x) {\n"                                        \
    "    number r = std::max(least_root, root_up(x)), best = r * r;\n"                             \
    "    for (r = least_root; r * r * r <= best; r++)\n"                                           \
    "        best = std::min(best, (x + r * r - 1) / (r * r) * r * r);\n"                          \
    "    for (number k = 1; k * r * r < best; k++) {\n"                                            \
    "        number s = std::max(r, root_up((x + k - 1) / k));\n"                                  \
    "        best = std::min(best, k * s * s);\n"                                                  \
    "    }\n"                                                                                      \
    "    return best;\n"                                                                           \
    "}\n"                                                                                          \
    "\n"                                                                                           \
    "int main() {\n"                                                                               \
    "    const number top = 1001 * 1001;\n"                                                        \
    "    number a, n, x;\n"                                                                        \
    "    if (std::scanf(\"%lld %lld\", &a, &n) != 2) return 1;\n"                                  \
    "    const number least_root = root_up(a);\n"                                                  \
    "    std::vector<int> next(top + 1);\n"                                                        \
    "    for (number r = least_root; r * r <= top; r++)\n"                                         \
    "        for (x = r * r; x <= top; x += r * r) next[x] = (int)x;\n"                            \
    "    for (x = top - 1; x > 0; x--)\n"                                                          \
    "        if (!next[x]) next[x] = next[x + 1];\n"                                               \
    "    while (n-- > 0 && std::scanf(\"%lld\", &x) == 1) {\n"                                     \
    "        number answer = x <= top && next[x] ? next[x] : search(least_root, x);\n"             \
    "        if (answer == x) std::puts(\"" word "\");\n"                                          \
    "        else std::printf(\"%lld\\n\", answer);\n"                                             \
    "    }\n"                                                                                      \
    "}\n"

const struct statement lucky_number_statement = {
    .title = "Lucky Number",
    .description = DESCRIPTION,
    .input = "The first line holds a, from 1 to 1,000,000, and the number of queries N, from 1 to "
             "200,000.\n"
             "Each of the next N lines holds a query x, from 1 to 1,000,001.\n",
    .output = OUTPUT("lucky"),
    .subtasks = {"a, N and x are at most 100", "a and x are at most 1,000,000",
                 "no further bounds"},
    .sample = SAMPLE,
    .solution = SOLUTION("lucky"),
};

const struct statement lucky_transform_statement = {
    .title = "Lucky Transformation",
    .description = DESCRIPTION,
    .input = "The first line holds a and the number of queries N. Each of the next N lines holds a "
             "query x.\n"
             "Both a and x are from 1 to 1,000,000,000,000.\n",
    .output = OUTPUT("Lucky"),
    .sample = SAMPLE,
    .solution = SOLUTION("Lucky"),
};
