/* A comparison: the rules by which an output is accepted as equal to an answer. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_COMPARISON_H
#define LUCKYPIPE_PACKAGE_COMPARE_COMPARISON_H

#include "package/compare/form.h"

/* What each token must be. */
enum token_rule {
    TOKENS_ANY,
    TOKENS_INT32,
    TOKENS_INT64,
    TOKENS_INTEGER,
    TOKENS_REAL,
    TOKENS_YES_NO
};

/* How many newlines the checked text may end with, compared with the right text. */
enum trailing_newline_rule { NEWLINES_ANY, NEWLINES_NO_MORE, NEWLINES_NO_FEWER };

struct comparison {
    const char *name;    /* for people */
    const char *checker; /* what its judge calls it; NULL for the one that it has by default */
    /* Sets of enum irregularity.  `only_in_answer` is a subset of `tolerated`: the judge removes
     * those from an archived answer, but rejects them in an output. */
    unsigned tolerated, only_in_answer;
    bool lines_matter; /* a line end differs from other whitespace */
    bool ignores_case;
    bool counts_lines; /* a wrong output earns a share for each right line */

    /* Forms cannot check the remaining rules; see comparison_needs_texts. */
    /* An enum trailing_newline_rule.  Lemon rejects an output with fewer trailing newlines than its
     * answer.  So an archived answer may have no more than a right output, and
     * comparison_of_outputs turns that rule into NEWLINES_NO_FEWER. */
    uint8_t trailing_newlines;
    bool has_tolerance; /* numbers then agree if they are within either tolerance below */
    double absolute, relative;
    enum token_rule tokens;
    bool is_single, is_unordered;
    bool last_line_matters;  /* including the whitespace that ends it */
    bool blank_lines_matter; /* a line of only whitespace counts, though an empty one does not */
};

/* The irregularities that a judge ignores if it compares tokens. */
enum { ANY_BLANKS = ODD_ANY & ~(ODD_BOM | ODD_CTRL_Z) };

/* The comparisons named tokens, lines and exact. */
extern const struct comparison compare_tokens, compare_lines, compare_exact;

/* The comparisons that --compare accepts, ending with NULL. */
extern const struct comparison *const comparisons[];

/* testlib's standard checkers, ending with NULL. */
extern const struct comparison *const standard_checkers[];

/* Whether the comparator must read the two texts, because forms alone cannot decide under this
 * comparison.  `forms_agree` is what the forms say. */
bool comparison_needs_texts(const struct comparison *comparison, bool forms_agree);

/* Returns the comparison as it applies to a solution's output, once the answer has been through
 * line_ends_pour. */
struct comparison comparison_of_outputs(struct comparison comparison);

/* Returns a measure of how much two comparisons differ in what they accept; 0 if not at all. */
unsigned comparison_distance(const struct comparison *a, const struct comparison *b);

/* Returns the comparison in a list that is nearest to `wanted`; on a tie, the first.  The list ends
 * with NULL. */
const struct comparison *comparison_nearest(const struct comparison *const *list,
                                            const struct comparison *wanted);

/* Whether the comparison accepts an archived answer, going by forms.  `spelt_right` overrides the
 * check of letter case, for an answer in a variant problem's spelling. */
bool comparison_accepts(const struct comparison *comparison, const struct form *right,
                        const struct form *archived, bool spelt_right);

/* Returns a phrase such as "a byte order mark" for the first of the irregularities. */
const char *irregularity_text(unsigned irregularities);

/* Whether two forms have the same capital letters in the same places. */
static inline bool form_same_capitals(const struct form *a, const struct form *b)
{
    return a->capital_places == b->capital_places;
}

#endif
