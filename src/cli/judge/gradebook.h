/* judge --gradebook: Moodle's grading worksheet, or Canvas's export of its gradebook. */
#ifndef LUCKYPIPE_CLI_JUDGE_GRADEBOOK_H
#define LUCKYPIPE_CLI_JUDGE_GRADEBOOK_H

#include "cli/judge/class_list.h"
#include "cli/judge/sheet.h"

/* All zeros is none. */
struct gradebook {
    const char *path;
    struct sheet sheet;
    enum platform platform;
    size_t id_column, mark_column;
    size_t most_row;    /* Canvas's "Points Possible" */
    size_t most_column; /* Moodle's "Maximum Grade" */
};

/* Reads the file, and finds the column to fill.  `column` is that column's heading, or NULL. */
bool gradebook_read(struct gradebook *gradebook, const char *path, const char *column,
                    struct error *error);

/* Returns the id in a row; "" if the row is no student's. */
const char *gradebook_id(const struct gradebook *gradebook, size_t row);

/* Writes a share, from 0 to 1, of the maximum into a student's row.  Returns why that cannot be
 * done, or NULL. */
const char *gradebook_set_mark(struct gradebook *gradebook, size_t row, double share);

/* Writes each student's total into their row, and warns of those that it cannot. */
void gradebook_fill(struct gradebook *gradebook, const struct class_list *class_list);

#endif
