/* What a comparison lets pass. */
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
    /* Oddities.  The latter are among the former: the judge takes them out of an archived answer,
     * and minds them in an output. */
    unsigned tolerated, only_in_answer;
    bool lines_matter; /* a line end is not just a blank */
    bool ignores_case;
    bool counts_lines; /* a wrong output earns a share for each right line */

    /* Forms cannot tell whether the rest hold; see comparison_needs_texts. */
    /* An enum trailing_newline_rule.  Lemon rejects an output with fewer trailing newlines than its
     * answer.  So an archived answer may have no more than a right output, and
     * comparison_of_outputs turns that rule into NEWLINES_NO_FEWER. */
    uint8_t trailing_newlines;
    bool has_tolerance; /* numbers then agree if they are within either of these */
    double absolute, relative;
    enum token_rule tokens;
    bool is_single, is_unordered;
    bool last_line_matters;  /* and the blanks that end it */
    bool blank_lines_matter; /* a line of blanks counts, though an empty one does not */
};

/* What a judge that reads tokens lets pass. */
enum { ANY_BLANKS = ODD_ANY & ~(ODD_BOM | ODD_CTRL_Z) };

extern const struct comparison compare_tokens, compare_lines, compare_exact;

/* Those that --compare takes, ending with NULL. */
extern const struct comparison *const comparisons[];

/* testlib's standard checkers, likewise. */
extern const struct comparison *const standard_checkers[];

/* Whether only the comparator can overrule what forms say: that two texts agree, or that they do
 * not. */
bool comparison_needs_texts(const struct comparison *comparison, bool forms_agree);

/* As it applies to a solution's output, once the answer has been through line_ends_pour. */
struct comparison comparison_of_outputs(struct comparison comparison);

/* How much the outputs that two accept differ: 0 if not at all. */
unsigned comparison_distance(const struct comparison *a, const struct comparison *b);

/* The first of the nearest in a list that ends with NULL. */
const struct comparison *comparison_nearest(const struct comparison *const *list,
                                            const struct comparison *wanted);

/* `spelt_right` overrules the forms' capitals, for an answer in a variant problem's spelling. */
bool comparison_accepts(const struct comparison *comparison, const struct form *right,
                        const struct form *archived, bool spelt_right);

/* "a byte order mark", for the first of the oddities. */
const char *irregularity_text(unsigned irregularities);

static inline bool form_same_capitals(const struct form *a, const struct form *b)
{
    return a->capital_places == b->capital_places;
}

#endif
