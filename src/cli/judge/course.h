/* What the parts of judge --class share. */
#ifndef LUCKYPIPE_CLI_JUDGE_COURSE_H
#define LUCKYPIPE_CLI_JUDGE_COURSE_H

#include "engine/jury/jury.h"
#include "engine/jury/named.h"

#define NO_PROBLEM UINT32_MAX

/* A package that has tests. */
struct assignment {
    uint32_t package;
    const char *label; /* for people */
    double most;
};

/* A name that a problem goes by. */
struct alias {
    const char *folded;
    uint32_t problem; /* NO_PROBLEM if two share it */
    unsigned rank;    /* a folder's outranks an id, and that a title */
};

struct student {
    const char *name;
    struct span hand_ins;
    struct strings notes; /* of what was handed in and not judged */
};

/* A file of a student's. */
struct hand_in {
    const struct upload *upload;
    const char *student;
    const char *name; /* within that student's own folder */
    uint32_t order;
    /* Where a platform has given the student a number: that, and the folder of its export. */
    uint64_t number;
    size_t export_length;
};

/* All zeros but the first field is the start. */
struct course {
    struct job *job;
    struct vector problems, aliases;
    struct vector students; /* in natural order */
    struct vector hand_ins; /* by student */
};

/* In assignments.c.  The first lists the problems.  The second gives the one that a name of
 * `length` bytes, in any letter case, stands for; or NO_PROBLEM. */
bool course_list_problems(struct course *course);
uint32_t course_problem_named(const struct course *course, const char *name, size_t length);

/* In roll.c.  Finds whose each upload is.  `ends` has the end of those of each -s. */
bool course_call_roll(struct course *course, const struct uploads *uploads, const size_t *ends);

/* Also there.  Says that something was not judged, in a warning and in the student's row. */
void course_note(struct course *course, struct student *student, const char *kind,
                 const struct upload *upload, const char *why);

/* In sorting.c.  Makes a student's files into solutions, and adds them to their package's entrants.
 */
bool course_sort(struct course *course, struct student *student, struct entrants *by_package);

/* In standings.c.  The first keeps the better of a student's solutions to one problem, and counts
 * those that are missing.  The second writes the ranking. */
bool course_choose(struct course *course, struct jury *jury);
bool course_write_standings(const struct course *course, const struct jury *jury);

void course_free(struct course *course);

static inline struct assignment *course_problem(const struct course *course, size_t index)
{
    return (struct assignment *)course->problems.items + index;
}

static inline struct student *course_student(const struct course *course, size_t index)
{
    return (struct student *)course->students.items + index;
}

static inline struct hand_in *course_hand_in(const struct course *course, size_t index)
{
    return (struct hand_in *)course->hand_ins.items + index;
}

#endif
