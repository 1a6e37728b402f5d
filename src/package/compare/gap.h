/* The whitespace between two tokens, and the ways in which it can differ from that of a right
 * answer.  Forms and the comparator both use this description, and so agree. */
#ifndef LUCKYPIPE_PACKAGE_COMPARE_GAP_H
#define LUCKYPIPE_PACKAGE_COMPARE_GAP_H

#include "base/bytes.h"

/* A right answer has one space between the tokens of a line, one LF after each line, and nothing
 * else. */
enum irregularity {
    ODD_BOM = 1 << 0,
    ODD_CTRL_Z = 1 << 1,
    ODD_CRLF = 1 << 2,
    ODD_LONE_CR = 1 << 3,  /* before the last token, like the next four */
    ODD_TRAILING = 1 << 4, /* whitespace at the end of a line */
    ODD_INDENT = 1 << 5,   /* whitespace at the start of a line */
    ODD_EMPTY_LINE = 1 << 6,
    ODD_WIDE_GAP = 1 << 7, /* other than one space or one tab within a line */
    ODD_NO_FINAL_LF = 1 << 8,
    ODD_END = 1 << 9,         /* whitespace, or more than one line end, after the last token */
    ODD_BLANK_TAIL = 1 << 10, /* in that, a line of only whitespace */
    ODD_FEED = 1 << 11,       /* a form feed or a vertical tab */
    ODD_TAB = 1 << 12,        /* one tab within a line */
    ODD_ANY = (1 << 13) - 1,
};

/* A run of whitespace.  All zeros is an empty one. */
struct gap {
    uint8_t line_ends; /* up to 2 */
    enum {
        BLANKS_NONE,
        BLANKS_SPACE,
        BLANKS_TAB,
        BLANKS_OTHER
    } blanks;            /* since the last line end */
    bool after_cr;       /* the last byte was a CR, which is not yet counted in `blanks` */
    bool has_blank_line; /* it has a line of only whitespace */
    unsigned anywhere;   /* irregularities that count wherever the gap lies */
    unsigned within;     /* irregularities that count only if a token follows */
};

/* Counts a pending CR that turned out not to be followed by an LF. */
static inline void gap_count_lone_cr(struct gap *gap)
{
    if (!gap->after_cr)
        return;
    gap->after_cr = false;
    gap->blanks = BLANKS_OTHER;
    gap->within |= ODD_LONE_CR;
}

/* Adds one whitespace byte to a gap.  `follows_token` says whether a token came before the gap. */
static inline void gap_add(struct gap *gap, char blank, bool follows_token)
{
    if (blank == '\n') {
        gap->anywhere |= gap->after_cr ? ODD_CRLF : 0;
        gap->within |= gap->blanks ? ODD_TRAILING : 0;
        gap->line_ends = gap->line_ends > 0 ? 2 : 1;
        gap->blanks = BLANKS_NONE;
        gap->after_cr = false;
        return;
    }
    gap_count_lone_cr(gap);
    gap->anywhere |= blank == CTRL_Z ? ODD_CTRL_Z : 0;
    gap->anywhere |= blank == '\f' || blank == '\v' ? ODD_FEED : 0;
    if (blank == '\r') {
        gap->after_cr = true;
        return;
    }
    if (gap->blanks == BLANKS_NONE && blank == ' ')
        gap->blanks = BLANKS_SPACE;
    else if (gap->blanks == BLANKS_NONE && blank == '\t')
        gap->blanks = BLANKS_TAB;
    else
        gap->blanks = BLANKS_OTHER;
    gap->has_blank_line |= gap->line_ends > 0 || !follows_token;
}

/* Returns the irregularities of a gap that a token follows.  Sets *is_join if it separates two
 * tokens of one line. */
static inline unsigned gap_before_token(struct gap *gap, bool follows_token, bool *is_join)
{
    gap_count_lone_cr(gap);
    unsigned irregularities = gap->anywhere | gap->within;
    bool is_in_line = follows_token && gap->line_ends == 0 && gap->blanks;
    *is_join = is_in_line && !(irregularities & ODD_LONE_CR);
    if (is_in_line)
        return irregularities | (gap->blanks == BLANKS_OTHER ? ODD_WIDE_GAP : 0) |
               (gap->blanks == BLANKS_TAB ? ODD_TAB : 0);
    return irregularities | (gap->blanks ? ODD_INDENT : 0) |
           (gap->line_ends > follows_token ? ODD_EMPTY_LINE : 0);
}

/* Returns the irregularities of a gap that ends the text. */
static inline unsigned gap_at_end(const struct gap *gap, bool follows_token)
{
    bool has_more = gap->line_ends > follows_token || gap->blanks || gap->after_cr || gap->within;
    return gap->anywhere | (gap->line_ends < follows_token ? ODD_NO_FINAL_LF : 0) |
           (has_more ? ODD_END : 0) | (gap->has_blank_line ? ODD_BLANK_TAIL : 0);
}

#endif
