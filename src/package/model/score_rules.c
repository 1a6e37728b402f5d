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
    [POINTS_SHARE] = {.sources = {PARTIALLY_CORRECT,
                                  {TESTLIB_POINTS_LINE, .unit = UNIT_SHARE_OR_PERCENT}}},
    [POINTS_ABSOLUTE] = {.sources = {PARTIALLY_CORRECT,
                                     {TESTLIB_POINTS_LINE, .unit = UNIT_POINTS}}},
    [POINTS_PERCENT] = {.sources = {PARTIALLY_CORRECT,
                                    {TESTLIB_POINTS_LINE, .unit = UNIT_PERCENT}}},

    /* DMOJ's three kinds of bridged checker. */
    [POINTS_DMOJ] = {.sources = {{TESTLIB_POINTS_LINE, .unit = UNIT_POINTS, .pass = PASS_ALWAYS,
                                  .must_be_whole = true}}},
    [POINTS_COCI] = {.sources = {{SCORE_ON_STDERR, "partial ", AFTER_POINTS_STATUS,
                                  .unit = UNIT_FRACTION, .pass = PASS_ALWAYS}}},
    [POINTS_PEG] = {.sources = {{SCORE_ON_STDOUT, .when = AFTER_ACCEPTING_OR_REJECTING,
                                 .unit = UNIT_FRACTION, .pass = PASS_ALWAYS}}},

    /* Hydro's checker types testlib, lemon, syzoj and kattis. */
    [POINTS_HYDRO] =
        {.sources = {{SCORE_ON_STDERR, HYDRO_SCORE_WORD, AFTER_ANY_STATUS,
                      MISSING_IS_IGNORED, UNIT_POINTS, PASS_UNCHANGED, .is_in_message = true},
                     {SCORE_ON_STDERR, TESTLIB_POINTS_WORDS, AFTER_ANY_STATUS, MISSING_IS_ZERO,
                      UNIT_SHARE_OR_PERCENT, PASS_IF_EQUAL, .rounds_down = true},
                     {SCORE_ON_STDERR, TESTLIB_PARTIAL_WORDS, AFTER_ANY_STATUS, MISSING_IS_ZERO,
                      UNIT_SHARE_OR_PERCENT, PASS_NEVER, .rounds_down = true}},
         .reads_words = true},
    [POINTS_LEMON] = {.sources = {{SCORE_IN_FILE, "score", AFTER_ACCEPTING_OR_REJECTING,
                                   MISSING_IS_ZERO, UNIT_POINTS, PASS_IF_EQUAL,
                                   .rounds_down = true}}},
    [POINTS_SYZOJ] = {.sources = {{SCORE_ON_STDOUT, .when = AFTER_ACCEPTING_OR_REJECTING,
                                   MISSING_IS_ERROR, UNIT_PERCENT, PASS_IF_EQUAL,
                                   .rounds_down = true}}},
    [POINTS_ON_REJECTION] = {.sources = {{SCORE_IN_FILE, "score.txt", AFTER_REJECTING,
                                          MISSING_IS_IGNORED,
                                          .unit = UNIT_POINTS, .pass = PASS_NEVER}}},

    /* DOMjudge, and DMOJ's checkers in Python. */
    [POINTS_EITHER_VERDICT] = {.sources = {{SCORE_IN_FILE, "score.txt", AFTER_ACCEPTING,
                                            MISSING_FILE_IS_IGNORED, .unit = UNIT_POINTS,
                                            .pass = PASS_ALWAYS},
                                           {SCORE_IN_FILE, "score.txt", AFTER_REJECTING,
                                            MISSING_FILE_IS_IGNORED, .unit = UNIT_POINTS,
                                            .pass = PASS_NEVER}}},

    /* Kattis's legacy format, and its format 2025-09. */
    [POINTS_KATTIS] = {.sources = {{SCORE_IN_FILE, "score.txt", AFTER_ACCEPTING, MISSING_IS_ERROR,
                                    .unit = UNIT_POINTS, .pass = PASS_ALWAYS}},
                       .is_strict = true},
    [POINTS_KATTIS_2025] = {.sources = {{SCORE_IN_FILE, "score.txt", AFTER_ACCEPTING,
                                         MISSING_FILE_IS_IGNORED, .unit = UNIT_POINTS,
                                         .pass = PASS_ALWAYS},
                                        {SCORE_IN_FILE, "score_multiplier.txt", AFTER_ACCEPTING,
                                         MISSING_FILE_IS_IGNORED,
                                         .unit = UNIT_SHARE, .pass = PASS_ALWAYS}},
                            .is_strict = true},
};

double score_percent_threshold(enum score_unit unit)
{
    if (unit == UNIT_PERCENT)
        return -1;
    return unit == UNIT_SHARE_OR_PERCENT ? 1 : SCORE_NEVER_PERCENT;
}
