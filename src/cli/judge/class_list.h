/* What the parts of judge --class share. */
#ifndef LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H
#define LUCKYPIPE_CLI_JUDGE_CLASS_LIST_H

#include "cli/judge/download_names.h"
#include "engine/user_programs.h"

#include <wchar.h>

#define NO_PROBLEM UINT32_MAX

enum { PROBLEM_COUNT_LIMIT = 500 };

/* A package that has tests. */
struct assignment {
    uint32_t package;
    const char *label; /* its name in reports */
    double most;
};

/* One name that a problem can be called by. */
struct alias {
    const wchar_t *letters; /* see folding.h */
    uint32_t problem;       /* NO_PROBLEM if two share it */
    unsigned rank;          /* a folder's name ranks above an id, and an id above a title */
};

struct student {
    const char *name; /* as it is shown, with the id if another student has the same name */
    struct span hand_ins;
    struct strings notes; /* about what was handed in and not judged */
    bool lacks_tool;      /* a solution was not judged, because this machine cannot build it */
    const struct solution_result **solutions; /* by problem: the one that counts, or NULL */
    double total;
};

/* One file that a student has handed in. */
struct hand_in {
    const struct upload *upload;
    const char *student;
    const char *name; /* within that student's own folder */
    uint32_t order;
    enum platform platform;
    const char *id;       /* that the platform has given the student; or NULL */
    const char *prefix;   /* that the platform has added to the file's name; or NULL */
    const char *download; /* the folder or archive that holds it, and the other students' files */
    const char *shown;    /* the student's name in reports */
    uint32_t person;      /* is the same for all the files of one student, and for no others */
};

/* How a file's path says which problem it is for. */
enum naming { NAMED_NOT, NAMED_BY_PART, NAMED_BY_FOLDER, NAMED_EXACTLY };

struct placing {
    uint32_t problem;
    enum naming naming;
    size_t stem_length;    /* of the last part of the path */
    size_t home_length;    /* of the folder that its solution's names start in, with the slash */
    size_t sources_length; /* likewise, of the folder in which its other sources must lie */
    bool has_own_folder;   /* that folder is named after the problem, and so holds nothing else */
    bool is_unit_test;
    /* It lies in a build folder or a virtual environment, or is a build script. */
    bool is_from_tool;
};

/* The content of one submission, for finding those that are identical. */
struct submission_digest {
    uint32_t problem;
    struct digest digest;
    uint32_t order;
    const struct program *program;
};

/* The problems and students of a class.  To begin, set `job` and leave the rest zero. */
struct class_list {
    struct job *job;
    struct vector problems, aliases;
    struct vector students; /* in natural order */
    struct vector hand_ins; /* sorted by student */
    struct vector digests;  /* of struct submission_digest */
};

/* Lists the problems, and the names that they can be called by. */
bool class_list_list_problems(struct class_list *class_list);

/* Returns the problem that a name of `length` bytes stands for, ignoring letter case; or
 * NO_PROBLEM. */
uint32_t class_list_problem_named(const struct class_list *class_list, const char *name,
                                  size_t length);

/* Returns the one problem whose name is part of a longer name; or NO_PROBLEM. */
uint32_t class_list_problem_within(const struct class_list *class_list, const char *name,
                                   size_t length);

/* Says what a path within a student's folder tells about its file. */
struct placing class_list_place(const struct class_list *class_list, const char *path);

/* Finds the student of each upload.  ends[i] is the end of the uploads of the i-th -s option. */
bool class_list_read_roster(struct class_list *class_list, const struct uploads *uploads,
                            const size_t *ends);

/* Decides which hand-ins are the same student's, and lists the students. */
void class_list_identify(struct class_list *class_list);

/* Names a file that was not judged in the student's row. */
void student_add_note(struct student *student, const char *file, const char *why);

/* Turns a student's files into submissions, and adds each to the list of its package. */
bool class_list_sort(struct class_list *class_list, struct student *student,
                     struct submissions *by_package);

/* Remembers the content of a submission to a problem. */
bool class_list_add_digest(struct class_list *class_list, uint32_t problem,
                           const struct program *program);

/* Reports each set of students who have handed in the same solution. */
void class_list_write_identical(struct class_list *class_list);

/* Gives each student the best of their submissions to each problem, and counts the missing ones. */
bool class_list_choose(struct class_list *class_list);

/* Returns the total of a student who has solved everything. */
double class_list_most(const struct class_list *class_list);

/* Writes the ranking into the report. */
void class_list_write_standings(const struct class_list *class_list);

/* Writes a page for each student into the job's result. */
bool class_list_write_feedback(const struct class_list *class_list);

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

/* Returns a student's first file, which has the id and the name that the platform uses. */
static inline const struct hand_in *class_list_identity(const struct class_list *class_list,
                                                        const struct student *student)
{
    return class_list_hand_in(class_list, student->hand_ins.first);
}

#endif
