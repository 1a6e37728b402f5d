/* What the parts of judge --class share. */
#ifndef LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H
#define LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H

#include "engine/user_programs.h"

#define NO_PROBLEM UINT32_MAX

/* A package that has tests. */
struct assignment {
    uint32_t package;
    const char *label; /* its name in reports */
    double most;
};

/* One name that a problem can be called by. */
struct alias {
    const char *folded;
    uint32_t problem; /* NO_PROBLEM if two share it */
    unsigned rank;    /* a folder's name ranks above an id, and an id above a title */
};

struct student {
    const char *name;
    struct span hand_ins;
    struct strings notes; /* about what was handed in and not judged */
};

/* One file that a student has handed in. */
struct hand_in {
    const struct upload *upload;
    const char *student;
    const char *name; /* within that student's own folder */
    uint32_t order;
    /* If a platform has given the student a number: that number, and the length of its export's
     * folder in the name. */
    uint64_t number;
    size_t export_length;
};

/* The problems and students of a class.  To begin, set `job` and leave the rest zero. */
struct class_list {
    struct job *job;
    struct vector problems, aliases;
    struct vector students; /* in natural order */
    struct vector hand_ins; /* sorted by student */
};

/* Lists the problems, and the names that they can be called by. */
bool class_list_list_problems(struct class_list *class_list);

/* Returns the problem that a name of `length` bytes stands for, ignoring letter case; or
 * NO_PROBLEM. */
uint32_t class_list_problem_named(const struct class_list *class_list, const char *name,
                                  size_t length);

/* Finds the student of each upload. ends[i] is the end of the uploads of the i-th -s option. */
bool class_list_read_roster(struct class_list *class_list, const struct uploads *uploads,
                            const size_t *ends);

/* Reports that an upload was not judged, in a warning and in the student's row. */
void class_list_note(struct class_list *class_list, struct student *student, const char *kind,
                     const struct upload *upload, const char *why);

/* Turns a student's files into submissions, and adds each to the list of its package. */
bool class_list_sort(struct class_list *class_list, struct student *student,
                     struct submissions *by_package);

/* Keeps the best of each student's submissions to a problem, and counts the missing ones. */
bool class_list_choose(struct class_list *class_list);

/* Writes the ranking into the report. */
bool class_list_write_standings(const struct class_list *class_list);

/* Frees the class list. */
void class_list_free(struct class_list *class_list);

/* Returns the problem at an index. */
static inline struct assignment *class_list_problem(const struct class_list *class_list,
                                                    size_t index)
{
    return (struct assignment *)class_list->problems.items + index;
}

/* Returns the student at an index. */
static inline struct student *class_list_student(const struct class_list *class_list, size_t index)
{
    return (struct student *)class_list->students.items + index;
}

/* Returns the handed-in file at an index. */
static inline struct hand_in *class_list_hand_in(const struct class_list *class_list, size_t index)
{
    return (struct hand_in *)class_list->hand_ins.items + index;
}

#endif
