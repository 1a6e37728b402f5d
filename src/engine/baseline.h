/* A baseline file: the findings that the user already knows of, one on each line.
 * docs/formats.md describes the format. */
#ifndef LUCKYPIPE_ENGINE_BASELINE_H
#define LUCKYPIPE_ENGINE_BASELINE_H

#include "base/table.h"

/* What tells one finding from another. */
struct finding_key {
    const char *source; /* NULL if the line does not name one */
    const char *file;   /* its path in the source, which starts with its package's */
    bool is_warning;
    const char *kind;
};

struct baseline_line {
    const char *text;          /* the finding, in the one form in which it is written */
    const char *source, *file; /* as in its key, but with control bytes escaped */
    const char *comments;      /* the whole lines of comments before it, each with its LF */
    const char *remark;        /* the comment at its end, with the space before that; or "" */
    uint64_t number;           /* in the file; 0 if it is new */
    size_t matched_by;         /* for the caller: one more than the index of a source; or 0 */
    bool is_dropped;           /* for the caller: baseline_write leaves it out */
};

/* All zeros is an empty baseline. */
struct baseline {
    struct vector lines;
    struct table by_text;
    struct buffer last_comments; /* after the last line */
    struct arena texts;
};

/* Reads a baseline.  Free it even after a failure. */
bool baseline_read(struct baseline *baseline, const char *path, struct error *error);

/* Returns the line of a finding, or NULL.  It stays valid until a line is added. */
struct baseline_line *baseline_find(const struct baseline *baseline, struct finding_key key);

/* Returns the line of a finding, which is added if it is not there. */
struct baseline_line *baseline_add(struct baseline *baseline, struct finding_key key);

/* Replaces a file, whole or not at all, with the lines in sorted order.  All comments that have a
 * line of their own are kept.  The baseline can only be freed afterwards. */
bool baseline_write(struct baseline *baseline, const char *path, struct error *error);

/* Frees a baseline's lines. */
void baseline_free(struct baseline *baseline);

/* Returns the line at an index. */
static inline struct baseline_line *baseline_line_at(const struct baseline *baseline, size_t index)
{
    return (struct baseline_line *)baseline->lines.items + index;
}

#endif
