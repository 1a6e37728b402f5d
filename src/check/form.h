/* Reduces an answer to a few bytes, so that a right answer and an archived one can be compared
 * though they arrive gigabytes apart, and before it is known which comparison or problem applies.
 *
 * A form holds a digest of the tokens in small letters, and beside it all that the digest leaves
 * out: which tokens share a line, where the capitals are, and the kinds of odd blanks. */
#ifndef LUCKYPIPE_CHECK_FORM_H
#define LUCKYPIPE_CHECK_FORM_H

#include "base/sha256.h"
#include "base/utf8.h"
#include "problem/problem.h"

/* The ways in which blanks can depart from those of a right answer, which has one space between the
 * tokens of a line, one LF after each line, and nothing else. */
enum oddity {
    ODD_BOM = 1 << 0,
    ODD_CTRL_Z = 1 << 1,
    ODD_CRLF = 1 << 2,
    ODD_LONE_CR = 1 << 3,  /* before the last token, like the next four */
    ODD_TRAILING = 1 << 4, /* blanks at the end of a line */
    ODD_INDENT = 1 << 5,   /* blanks at its start */
    ODD_EMPTY_LINE = 1 << 6,
    ODD_WIDE_GAP = 1 << 7, /* other than one space within a line */
    ODD_NO_FINAL_LF = 1 << 8,
    ODD_END = 1 << 9,         /* blanks, or more than one line end, after the last token */
    ODD_BLANK_TAIL = 1 << 10, /* among those, a line of blanks */
    ODD_FEED = 1 << 11,       /* a form feed or a vertical tab */
    ODD_ANY = (1 << 12) - 1,
};

struct form {
    uint8_t tokens[16];      /* half a SHA-256 */
    uint64_t joins;          /* a hash of the places of gaps that hold no LF or CR */
    uint64_t capital_places; /* a hash of where the capitals are */
    struct spelling spelling;
    uint16_t oddities;
};

/* The blanks since the last token. */
struct gap {
    uint8_t line_ends;                                       /* up to 2 */
    enum { BLANKS_NONE, BLANKS_SPACE, BLANKS_OTHER } blanks; /* since the last line end */
    bool after_cr;       /* which is not yet counted in `blanks` */
    bool has_blank_line; /* one with blanks alone */
    unsigned oddities;   /* these count only if a token follows */
};

struct form_builder {
    struct form form;
    struct sha256 hash;
    uint64_t hashed; /* bytes */
    struct bom bom;
    bool has_token;
    struct gap gap;
};

void form_start(struct form_builder *builder);

/* The pieces may be cut anywhere. */
void form_add(struct form_builder *builder, const char *text, size_t length);

/* So long as the text is just its tokens in small letters, each followed by an LF, the form's hash
 * is also that of the text, and need not be worked out twice.  Returns false once it is not; until
 * then, gives a hash of all that has been added. */
bool form_share_hash(const struct form_builder *builder, struct sha256 *hash);

struct form form_finish(struct form_builder *builder);

#endif
