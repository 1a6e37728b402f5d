#include "package/model/score_rules.h"

/* testlib's _pc(N) exits with a status that depends on N, so only the words tell. */
#define PARTIALLY_CORRECT                                                                          \
    {                                                                                              \
        SCORE_ON_STDERR, TESTLIB_PARTIAL_WORDS, AFTER_ANY_STATUS, .unit = UNIT_PERCENT,            \
                                                                  .is_capped = true                \
    }
#define TESTLIB_POINTS_LINE SCORE_ON_STDERR, TESTLIB_POINTS_WORDS, AFTER_POINTS_STATUS

const struct score_rule score_rules[POINTS_WAYS] = {
    /* testlib's quitp(), as different judges read its number. */
    [POINTS_SHARE] = {{PARTIALLY_CORRECT, {TESTLIB_POINTS_LINE, .unit = UNIT_SHARE_OR_PERCENT}}},
    [POINTS_ABSOLUTE] = {{PARTIALLY_CORRECT, {TESTLIB_POINTS_LINE, .unit = UNIT_POINTS}}},
    [POINTS_PERCENT] = {{PARTIALLY_CORRECT, {TESTLIB_POINTS_LINE, .unit = UNIT_PERCENT}}},

    /* DMOJ's three kinds of bridged checker. */
    [POINTS_DMOJ] = {{{TESTLIB_POINTS_LINE, .unit = UNIT_POINTS, .pass = PASS_ALWAYS,
                       .must_be_whole = true}}},
    [POINTS_COCI] = {{{SCORE_ON_STDERR, "partial ", AFTER_POINTS_STATUS, .unit = UNIT_FRACTION,
                       .pass = PASS_ALWAYS}}},
    [POINTS_PEG] = {{{SCORE_ON_STDOUT, .when = AFTER_ACCEPTING_OR_REJECTING, .unit = UNIT_FRACTION,
                      .pass = PASS_ALWAYS}}},

    /* Hydro's checker types testlib, lemon, syzoj and kattis. */
    [POINTS_HYDRO] = {{{SCORE_ON_STDERR, TESTLIB_POINTS_WORDS, AFTER_ANY_STATUS, MISSING_IS_ZERO,
                        UNIT_SHARE_OR_PERCENT, PASS_IF_EQUAL, .rounds_down = true},
                       {SCORE_ON_STDERR, TESTLIB_PARTIAL_WORDS, AFTER_ANY_STATUS, MISSING_IS_ZERO,
                        UNIT_SHARE_OR_PERCENT, PASS_NEVER, .rounds_down = true}},
                      .reads_words = true},
    [POINTS_LEMON] = {{{SCORE_IN_FILE, "score", AFTER_ACCEPTING_OR_REJECTING, MISSING_IS_ZERO,
                        UNIT_POINTS, PASS_IF_EQUAL, .rounds_down = true}}},
    [POINTS_SYZOJ] = {{{SCORE_ON_STDOUT, .when = AFTER_ACCEPTING_OR_REJECTING, MISSING_IS_ERROR,
                        UNIT_PERCENT, PASS_IF_EQUAL, .rounds_down = true}}},
    [POINTS_ON_REJECTION] = {{{SCORE_IN_FILE, "score.txt", AFTER_REJECTING, MISSING_IS_IGNORED,
                               UNIT_POINTS, PASS_NEVER}}},

    /* Kattis's legacy format, and its format 2025-09. */
    [POINTS_KATTIS] = {{{SCORE_IN_FILE, "score.txt", AFTER_ACCEPTING, MISSING_IS_ERROR, UNIT_POINTS,
                         PASS_ALWAYS}}},
    [POINTS_KATTIS_2025] = {{{SCORE_IN_FILE, "score.txt", AFTER_ACCEPTING, MISSING_FILE_IS_IGNORED,
                              UNIT_POINTS, PASS_ALWAYS},
                             {SCORE_IN_FILE, "score_multiplier.txt", AFTER_ACCEPTING,
                              MISSING_FILE_IS_IGNORED, UNIT_SHARE, PASS_ALWAYS}},
                            .is_strict = true},
};

double score_percent_threshold(enum score_unit unit)
{
    if (unit == UNIT_PERCENT)
        return -1;
    return unit == UNIT_SHARE_OR_PERCENT ? 1 : SCORE_NEVER_PERCENT;
}
