/* The programs that the user names by their paths.  They last as long as the job's dataset. */
#ifndef LUCKYPIPE_ENGINE_USER_PROGRAMS_H
#define LUCKYPIPE_ENGINE_USER_PROGRAMS_H

#include "engine/job.h"
#include "engine/uploads.h"

/* Returns the program for an option such as --checker: a file, or a folder that is one program.
 * Returns NULL after an error. */
const struct program *user_program_open(struct job *job, const char *path, enum program_role role);

/* Appends `program` to the list, and marks it as a submission. */
void submissions_add(struct submissions *submissions, struct program *program);

/* Returns a program that consists of the one uploaded file. */
struct program *program_of_upload(struct job *job, const struct upload *upload,
                                  enum program_role role);

/* Returns why an uploaded file cannot be judged, or NULL.  One file in a rare language thus does
 * not stop a whole class from being judged. */
const char *upload_why_not_judged(struct job *job, const struct upload *upload);

/* Adds the submissions that one -s names: a file, or each file at any depth in a folder or an
 * archive, in natural order.  A file there that is no program gets a warning.  One that cannot be
 * read gets a warning and the verdict CE. */
bool submissions_read(struct job *job, const char *path, struct uploads *uploads,
                      struct submissions *submissions);

#endif
