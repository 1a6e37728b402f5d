#include "package/model/convention.h"

#include <string.h>

const struct convention convention_testlib = {
    TESTLIB_ARGUMENTS,      .rejects = TESTLIB_REJECTS, .blames_jury = TESTLIB_FAIL,
    .points = POINTS_SHARE, .outranks_solution = true,  .feeds_checker = true};

const struct convention convention_testlib_validator = {"", READS_INPUT, .accepts = 0};

bool convention_takes_answer(const struct convention *convention)
{
    return convention->gets_all_files || strstr(convention->arguments, "{answer_file}");
}
