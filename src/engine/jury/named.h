/* The programs that the user names by their paths.  The dataset keeps them. */
#ifndef LUCKYPIPE_ENGINE_JURY_NAMED_H
#define LUCKYPIPE_ENGINE_JURY_NAMED_H

#include "engine/job.h"
#include "engine/jury/uploads.h"

/* A file, or a folder that is one program.  NULL after an error. */
const struct program *named_program(struct job *job, const char *path, enum program_role role);

/* All zeros is an empty list. */
struct submissions {
    struct program *first, *last;
    size_t count;
};

void submissions_add(struct submissions *submissions, struct program *program);

/* A program of one file.  NULL after an error. */
struct program *named_upload(struct job *job, const struct upload *upload, enum program_role role);

/* Why it is not judged; or NULL.  A class's folder is not refused for one file in a rare language.
 */
const char *named_lack(struct job *job, const struct upload *upload);

/* Adds the solutions that -s names: a file, or each at any depth in a folder or an archive, in
 * natural order. Any other file in a folder gets a warning.  One that cannot be read gets a warning
 * and a fault. */
bool named_solutions(struct job *job, const char *path, struct uploads *uploads,
                     struct submissions *submissions);

#endif
