/* Decides which files are the same student's.  Two ids are two students, with one exception: Moodle
 * numbers its participants anew for each assignment. */
#include "cli/judge/class_list.h"

#include "base/system.h"
#include "base/utf8.h"

#include <string.h>

static int compare_ids(const struct hand_in *a, const struct hand_in *b)
{
    if (!a->id || !b->id)
        return !a->id - !b->id;
    return a->platform != b->platform ? (int)a->platform - (int)b->platform : strcmp(a->id, b->id);
}

static int by_order(const struct hand_in *a, const struct hand_in *b)
{
    return (a->order > b->order) - (a->order < b->order);
}

static int by_id(const void *left, const void *right)
{
    int order = compare_ids(left, right);
    return order != 0 ? order : by_order(left, right);
}

static int by_name(const void *left, const void *right)
{
    int order =
        strcmp(((const struct hand_in *)left)->student, ((const struct hand_in *)right)->student);
    return order != 0 ? order : by_id(left, right);
}

/* A student's files with an id come first. */
static int by_person(const void *left, const void *right)
{
    const struct hand_in *a = left, *b = right;
    if (a->person == b->person)
        return !a->id != !b->id ? !a->id - !b->id : by_order(a, b);
    int order = system_compare_naturally(a->shown, b->shown);
    return order != 0 ? order : (a->person > b->person) - (a->person < b->person);
}

static bool have_same_id(const struct hand_in *a, const struct hand_in *b)
{
    return compare_ids(a, b) == 0;
}

static bool have_same_name(const struct hand_in *a, const struct hand_in *b)
{
    return strcmp(a->student, b->student) == 0;
}

static bool are_same_persons(const struct hand_in *a, const struct hand_in *b)
{
    return a->person == b->person;
}

/* Calls `visit` for each run of neighbours that are alike. */
static void for_each_run(struct class_list *self, int (*order)(const void *, const void *),
                         bool (*are_alike)(const struct hand_in *, const struct hand_in *),
                         void (*visit)(struct class_list *self, struct hand_in *first,
                                       struct hand_in *end))
{
    vector_sort(&self->hand_ins, sizeof(struct hand_in), order);
    for (size_t first = 0, end = 0; first < self->hand_ins.count; first = end) {
        while (end < self->hand_ins.count &&
               are_alike(class_list_hand_in(self, first), class_list_hand_in(self, end)))
            end++;
        visit(self, class_list_hand_in(self, first), class_list_hand_in(self, end));
    }
}

/* A student of Canvas keeps the id if the name changes between two downloads.  Within one download,
 * a number that comes with two names is no id, as in ann_1_2_sum.py and bob_1_2_sum.py. */
static void settle_canvas_name(struct class_list *self, struct hand_in *first, struct hand_in *end)
{
    (void)self;
    bool is_id = true;
    if (!first->id || first->platform != PLATFORM_CANVAS)
        return;
    for (const struct hand_in *own = first + 1; own < end; own++)
        is_id &= have_same_name(own - 1, own) || strcmp(own[-1].download, own->download) != 0;
    for (struct hand_in *own = first; own < end; own++) {
        if (is_id) {
            own->student = first->student;
        } else {
            own->platform = PLATFORM_NONE;
            own->id = own->prefix = NULL;
        }
    }
}

/* Whether files of one name, but of several ids, are one participant's in several assignments of
 * Moodle.  Each id must be from another download, and be for other problems, so that no mark can
 * replace another's. */
static bool are_assignments_of_one(const struct class_list *self, const struct hand_in *first,
                                   const struct hand_in *end)
{
    const struct hand_in *owners[PROBLEM_COUNT_LIMIT] = {0};
    struct strings downloads = {0};
    bool is_one = self->problems.count > 1 && strcmp(first->student, "Participant") != 0;
    for (const struct hand_in *own = first; is_one && own < end; own++) {
        uint32_t problem = class_list_place(self, own->name).problem;
        is_one = own->platform == PLATFORM_MOODLE && own->id &&
                 (problem == NO_PROBLEM || !owners[problem] || have_same_id(owners[problem], own));
        if (problem != NO_PROBLEM)
            owners[problem] = own;
        if (own == first || !have_same_id(own - 1, own) ||
            strcmp(own[-1].download, own->download) != 0)
            strings_add(&downloads, own->download);
    }
    strings_sort(&downloads);
    for (size_t i = 1; i < downloads.count; i++)
        is_one &= strcmp(downloads.items[i - 1], downloads.items[i]) != 0;
    strings_free(&downloads);
    return is_one;
}

static void tell_apart(struct class_list *self, struct hand_in *first, struct hand_in *end)
{
    struct dataset *dataset = self->job->dataset;
    size_t ids = 0;
    for (const struct hand_in *own = first; own < end; own++)
        ids += own->id && (own == first || !have_same_id(own - 1, own));
    bool is_one = ids <= 1 || are_assignments_of_one(self, first, end);
    if (is_one && !have_same_id(first, end - 1))
        warnings_add(
            &dataset->warnings, "same-name", first->student,
            "files with this name and with different ids, or none, are taken as one student's");
    for (struct hand_in *own = first; own < end; own++) {
        char name[2 * NAME_BYTES];
        bool is_new = own == first || (!is_one && !have_same_id(own - 1, own));
        own->person = is_new ? own->order : own[-1].person;
        own->shown = is_new ? own->student : own[-1].shown;
        if (is_new && !is_one && own->id) {
            snprintf(name, sizeof name, "%s (%s)", own->student, own->id);
            own->shown = dataset_keep(dataset, name);
        }
    }
}

static void add_student(struct class_list *self, struct hand_in *first, struct hand_in *end)
{
    struct dataset *dataset = self->job->dataset;
    const struct hand_in *all = self->hand_ins.items;
    /* Results tell their students by the address of the name, so each gets a copy. */
    struct student student = {.name = dataset_keep(dataset, first->shown),
                              .hand_ins = {(size_t)(first - all), (size_t)(end - all)}};
    dataset_add(dataset, &self->students, &student, sizeof student);
    if (!utf8_valid(student.name))
        warnings_add(
            &dataset->warnings, "encoding", student.name,
            "this name is not UTF-8; name its encoding with --encoding, such as GBK or CP866");
}

void class_list_identify(struct class_list *class_list)
{
    for_each_run(class_list, by_id, have_same_id, settle_canvas_name);
    for_each_run(class_list, by_name, have_same_name, tell_apart);
    for_each_run(class_list, by_person, are_same_persons, add_student);
}
