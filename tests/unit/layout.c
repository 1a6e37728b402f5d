/* Names: roles, partners and safety. */
#include "pipeline/read/naming/layout.h"
#include "../support/properties.h"
#include "../support/tap.h"
#include "base/array.h"

#include <string.h>

static void each_layout_names_and_finds_its_answers(void)
{
    /* An input, the answer that solve writes, and another that pairs with it. */
    static const char *const rows[][3] = {
        {"1.in", "1.out", "1.ans"},
        {"Set A/T1.IN", "Set A/T1.out", "Set A/T1.Ans"},
        {"a.b.in.TXT", "a.b.out.TXT", "a.b.ans.txt"},
        {"x.in12", "x.out12", "x.ou12"},
        {"input7.txt", "output7.txt", "OUTPUT7.TXT"},
        {"ex_input7.txt", "ex_output7.txt", "EX_output7.txt"},
        {"input.7", "output.7", "Output.7"},
        {"in07.txt", "out07.txt", "Out07.txt"},
        {"p/in/a_01", "p/out/a_01", "p/OUT/a_01"},
        {"Input/1.txt", "output/1.txt", "Output/1.txt"},
        {"test_in/x.txt", "test_out/x.txt", "TEST_OUT/x.txt"},
        {"input/input00.txt", "output/output00.txt", "input/output00.txt"},
        {"in/1.in", "out/1.out", "in/1.out"},
        {"out/1.in", "out/1.out", "out/1.ans"},
        {"p/tests/01", "p/tests/01.a", "p/TESTS/01.A"},
        {"i.1", "O.1", "o.1"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct placement input, answer;
        char written[NAME_BYTES];
        layout_place(rows[i][0], &input);
        REQUIRE(input.role == ROLE_INPUT, "%s", rows[i][0]);
        layout_written_answer(rows[i][0], written);
        REQUIRE(strcmp(written, rows[i][1]) == 0, "%s gave %s", rows[i][0], written);
        layout_place(rows[i][2], &answer);
        REQUIRE(answer.role == ROLE_ANSWER && strcmp(answer.key, input.key) == 0, "%s", rows[i][2]);
    }
}

static void near_names_do_not_pair(void)
{
    static const char *const rows[][2] = {
        {"a.in", "A.out"},     {"1.in", "01.out"},   {"a/1.in", "b/1.out"},
        {"x.in1", "x.out2"},   {"in/a", "output/a"}, {"in1.txt", "output1.txt"},
        {"1.in", "1.out.txt"},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        struct placement input, answer;
        layout_place(rows[i][0], &input);
        layout_place(rows[i][1], &answer);
        REQUIRE(input.role == ROLE_INPUT && answer.role == ROLE_ANSWER, "%s", rows[i][0]);
        REQUIRE(strcmp(input.key, answer.key) != 0, "%s", rows[i][0]);
    }
}

static void junk_is_no_test(void)
{
    static const char *const names[] = {
        "__MACOSX/1.in",
        "._1.in",
        ".in",
        ".git/in/x",
        "config.yml",
        "in/gen.cpp",
        "input/README.md",
        "in/Thumbs.db",
        "Makefile.in",
        "data/invalid_input/1.in",
        "p/files/tests/01",
        "01",
        "tests/a",
        "login",
        "main1.txt",
        "in",
        "in/old.zip",
        "1.ini",
        "",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        struct placement placement;
        layout_place(names[i], &placement);
        REQUIRE(placement.role == ROLE_OTHER, "%s", names[i]);
    }
}

static void unsafe_names(void)
{
    REQUIRE(name_is_unsafe("/a") && name_is_unsafe("a/../b") && name_is_unsafe("..") &&
                name_is_unsafe("C:/a"),
            "passed");
    REQUIRE(!name_is_unsafe("a..b/..c") && !name_is_unsafe("a:b") && !name_is_unsafe(""),
            "refused");
    static const char *const on_windows[] = {"x\\..\\..\\w", "\\a",      "C:a",
                                             "a/.. /b",      "a\\.../b", "a/..\\b"};
    for (size_t i = 0; i < COUNT_OF(on_windows); i++)
        REQUIRE(name_escapes_on_windows(on_windows[i]), "%s", on_windows[i]);
    REQUIRE(!name_escapes_on_windows("a\\b/..c/d..") && !name_escapes_on_windows("ab:c"),
            "refused");
}

static void seeded_names_keep_their_properties(void)
{
    static const char *const parts[] = {"in", "out",  "put",  "ans",    ".", "/",
                                        "..", "1",    ".txt", "tests/", "I", "ex_",
                                        "\\", "\xd6", ".a",   "test_"};
    for (int round = 0; round < 100000; round++) {
        char name[100] = "", *end = name;
        for (uint64_t count = 1 + random_below(7); count > 0; count--)
            end = stpcpy(end, parts[random_below(COUNT_OF(parts))]);
        const char *broken = property_of_name(name);
        REQUIRE(!broken, "%s: %s", name, broken);
    }
}

int main(void)
{
    RUN(each_layout_names_and_finds_its_answers);
    RUN(near_names_do_not_pair);
    RUN(junk_is_no_test);
    RUN(unsafe_names);
    RUN(seeded_names_keep_their_properties);
    return tap_done();
}
