/* What the parts of judge --class share. */
#ifndef LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H
#define LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H

#include "engine/user_programs.h"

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
struct class_list {
    struct job *job;
    struct vector problems, aliases;
    struct vector students; /* in natural order */
    struct vector hand_ins; /* by student */
};

/* In assignments.c.  The first lists the problems.  The second gives the one that a name of
 * `length` bytes, in any letter case, stands for; or NO_PROBLEM. */
bool class_list_list_problems(struct class_list *class_list);
uint32_t class_list_problem_named(const struct class_list *class_list, const char *name,
                                  size_t length);

/* In roll.c.  Finds whose each upload is.  `ends` has the end of those of each -s. */
bool class_list_read_roster(struct class_list *class_list, const struct uploads *uploads,
                            const size_t *ends);

/* Also there.  Says that something was not judged, in a warning and in the student's row. */
void class_list_note(struct class_list *class_list, struct student *student, const char *kind,
                     const struct upload *upload, const char *why);

/* In sorting.c.  Makes a student's files into solutions, and adds them to their package's entrants.
 */
bool class_list_sort(struct class_list *class_list, struct student *student,
                     struct submissions *by_package);

/* In standings.c.  The first keeps the better of a student's solutions to one problem, and counts
 * those that are missing.  The second writes the ranking. */
bool class_list_choose(struct class_list *class_list);
bool class_list_write_standings(const struct class_list *class_list);

void class_list_free(struct class_list *class_list);

static inline struct assignment *class_list_problem(const struct class_list *class_list,
                                                    size_t index)
{
    return (struct assignment *)class_list->problems.items + index;
}

static inline struct student *class_list_student(const struct class_list *class_list, size_t index)
{
    return (struct student *)class_list->students.items + index;
}

static inline struct hand_in *class_list_hand_in(const struct class_list *class_list, size_t index)
{
    return (struct hand_in *)class_list->hand_ins.items + index;
}

#endif
