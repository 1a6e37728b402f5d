/* What a judge's package says of lucky-draw. */

#include "pipeline/solve/draw/draw.h"

const struct statement draw_statement = {
    .title = "Lucky Draw",
    .description = "A draw has a base string B and T rounds. In each round you are handed a string "
                   "S. You win the\n"
                   "round if S is a subsequence of B: that is, if deleting some characters of B, "
                   "perhaps none,\n"
                   "leaves exactly S. A capital and a small letter are different characters.\n"
                   "\n"
                   "You are lucky if you win at least K rounds.\n",
    .input = "The first line holds B and K, and the second holds T. Each of the next T lines holds "
             "one S.\n"
             "K and T are from 1 to 100. Every string has from 1 to 100,000 printable ASCII "
             "characters, and\n"
             "no spaces.\n",
    .output = "Print one line: the number of rounds that you win, a space, and the word LUCKY if "
              "you are lucky\n"
              "or UNLUCKY if you are not.\n",
    .sample = "lantern 2\n3\nlater\ntale\nann\n",
    .solution = "// Matching each character as early as possible is never worse.\n"
                "#include <iostream>\n"
                "#include <string>\n"
                "\n"
                "int main() {\n"
                "    std::ios::sync_with_stdio(false);\n"
                "    std::string base, s;\n"
                "    long long k, rounds, wins = 0;\n"
                "    std::cin >> base >> k >> rounds;\n"
                "    while (rounds-- > 0 && std::cin >> s) {\n"
                "        std::size_t matched = 0;\n"
                "        for (char c : base)\n"
                "            if (matched < s.size() && s[matched] == c) matched++;\n"
                "        wins += matched == s.size();\n"
                "    }\n"
                "    std::cout << wins << (wins >= k ? \" LUCKY\\n\" : \" UNLUCKY\\n\");\n"
                "}\n",
};
