#include "package/model/protocol.h"

#include <string.h>

const struct protocol protocol_testlib = {TESTLIB_ARGUMENTS,           .rejects = TESTLIB_REJECTS,
                                          .blames_jury = TESTLIB_FAIL, .points = POINTS_SHARE,
                                          .outranks_solution = true,   .feeds_checker = true};

const struct protocol protocol_testlib_validator = {"", READS_INPUT, .accepts = 0};

bool protocol_takes_answer(const struct protocol *protocol)
{
    return protocol->gets_all_files || strstr(protocol->arguments, "{answer_file}");
}
