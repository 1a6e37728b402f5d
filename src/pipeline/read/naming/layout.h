/* What a member's name says: whether it is an input or an answer, and which go together.
 *
 * All functions here take a tidy name of at most NAME_LIMIT bytes. */
#ifndef LUCKYPIPE_PIPELINE_READ_NAMING_LAYOUT_H
#define LUCKYPIPE_PIPELINE_READ_NAMING_LAYOUT_H

#include "pipeline/read/naming/name.h"

enum role { ROLE_OTHER, ROLE_INPUT, ROLE_ANSWER, ROLE_COUNT };

/* A layout has up to this many ways to name an answer. */
enum { ANSWER_SPELLINGS = 2 };

/* The extra rank is for a pattern that the user declares. */
enum { ANSWER_RANKS = ANSWER_SPELLINGS + 1 };

struct placement {
    enum role role;
    unsigned rank;        /* of two answers to one input, the higher counts */
    char key[NAME_BYTES]; /* the same for an input and its answers; otherwise the name */
};

/* Works out a name's role, rank and key. */
void layout_place(const char *name, struct placement *placement);

/* True for a dot file, a well-known file such as README, and all in an ignored folder. */
bool layout_ignores(const char *name);
bool layout_ignores_folder(const char *name); /* whether the name lies in an ignored folder */

/* Like layout_ignores, but of folders only dot folders and __MACOSX count. */
bool layout_hides(const char *name);

/* Whether a file has the suffix of source code, a document, configuration or an archive. */
bool layout_is_document(const char *file);

/* Whether a file is named as one that programs include. */
bool is_header(const char *name);

/* Sets `answer` to a name for an input's answer.  Returns false if the layout has no such spelling.
 * With `mirrored`, a folder such as in/ becomes out/. */
bool layout_answer(const char *input, unsigned spelling, bool mirrored, char answer[NAME_BYTES]);

/* Sets `answer` to the name that solve writes for an input. */
static inline void layout_written_answer(const char *input, char answer[NAME_BYTES])
{
    layout_answer(input, 0, true, answer);
}

#endif
