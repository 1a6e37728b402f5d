/* The files of code that one student has handed in, and what their texts show. */
#ifndef LUCKYPIPE_CLI_JUDGE_CODE_FILES_H
#define LUCKYPIPE_CLI_JUDGE_CODE_FILES_H

#include "cli/judge/class_list.h"

enum { CODE_FILE_LIMIT = 200 };

/* The languages whose sources are all given to the compiler. */
#define COMPILED_TOGETHER "c cpp java kotlin go "

struct code {
    const struct hand_in *hand_in;
    const struct language *language; /* NULL for a header */
    const char *name;                /* within the student's folder, as the student has named it */
    struct placing place;
    bool has_main; /* a function of that name; Pascal's program; or Python's test of __name__ */
    bool is_binary;
    uint32_t word;                     /* by which other files name it; see references.h */
    uint8_t uses[2 * CODE_FILE_LIMIT]; /* by word */

    /* These are for whoever groups the files into solutions. */
    bool starts, is_used, is_taken; /* is_taken: by the current solution */
};

struct code_files {
    struct code items[CODE_FILE_LIMIT];
    size_t count;
};

#define FOR_CODE_FILES(file, files)                                                                \
    for (struct code * (file) = (files)->items; (file) < (files)->items + (files)->count; (file)++)

/* Returns a hand-in's path within the student's folder. */
const char *hand_in_path(const struct hand_in *hand_in);

/* Reports that a file was not judged, in a warning and in the student's row. */
void hand_in_note(struct class_list *class_list, struct student *student,
                  const struct hand_in *hand_in, const char *why);

/* Lists and reads a student's sources and headers.  Notes those that are unreadable or too many. */
bool code_files_read(struct code_files *files, struct class_list *class_list,
                     struct student *student);

/* Whether a file is in one of the languages, whose ids are each followed by a space. */
bool code_is_in(const struct code *file, const char *ids);

/* Whether a file is named main, or exactly after its problem. */
bool code_is_called_main(const struct code *file);

/* Whether `other` could be part of the same program as `file`. */
bool code_may_use(const struct code *file, const struct code *other);

/* Whether the text of `file` names `other`.  A header and a source of the same stem are named
 * together. */
bool code_names(const struct code *file, const struct code *other);

/* Whether a file is a unit test or a tool's. */
static inline bool placing_is_auxiliary(const struct placing *place)
{
    return place->is_unit_test || place->is_from_tool;
}

#endif
