/* The blanks between two tokens, and the ways in which they can depart from those of a right
 * answer. Forms and the comparator both describe blanks by this, and so agree. */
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
    ODD_TRAILING = 1 << 4, /* blanks at the end of a line */
    ODD_INDENT = 1 << 5,   /* blanks at its start */
    ODD_EMPTY_LINE = 1 << 6,
    ODD_WIDE_GAP = 1 << 7, /* other than one space or one tab within a line */
    ODD_NO_FINAL_LF = 1 << 8,
    ODD_END = 1 << 9,         /* blanks, or more than one line end, after the last token */
    ODD_BLANK_TAIL = 1 << 10, /* among those, a line of blanks */
    ODD_FEED = 1 << 11,       /* a form feed or a vertical tab */
    ODD_TAB = 1 << 12,        /* one tab within a line */
    ODD_ANY = (1 << 13) - 1,
};

/* All zeros is no blank. */
struct gap {
    uint8_t line_ends; /* up to 2 */
    enum {
        BLANKS_NONE,
        BLANKS_SPACE,
        BLANKS_TAB,
        BLANKS_OTHER
    } blanks;            /* since the last line end */
    bool after_cr;       /* which is not yet counted in `blanks` */
    bool has_blank_line; /* one with blanks alone */
    unsigned anywhere;   /* oddities that count wherever the gap lies */
    unsigned within;     /* and those that do only if a token follows */
};

static inline void gap_count_lone_cr(struct gap *gap)
{
    if (!gap->after_cr)
        return;
    gap->after_cr = false;
    gap->blanks = BLANKS_OTHER;
    gap->within |= ODD_LONE_CR;
}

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
    gap->blanks = gap->blanks     ? BLANKS_OTHER
                  : blank == ' '  ? BLANKS_SPACE
                  : blank == '\t' ? BLANKS_TAB
                                  : BLANKS_OTHER;
    gap->has_blank_line |= gap->line_ends > 0 || !follows_token;
}

/* The oddities of a gap that a token follows.  Says whether it joins two tokens of one line. */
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

/* Those of a gap that ends the text. */
static inline unsigned gap_at_end(const struct gap *gap, bool follows_token)
{
    bool has_more = gap->line_ends > follows_token || gap->blanks || gap->after_cr || gap->within;
    return gap->anywhere | (gap->line_ends < follows_token ? ODD_NO_FINAL_LF : 0) |
           (has_more ? ODD_END : 0) | (gap->has_blank_line ? ODD_BLANK_TAIL : 0);
}

#endif
