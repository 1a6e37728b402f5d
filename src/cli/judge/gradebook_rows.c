/* Finds each student's row in a gradebook, by the platform's id.  A group of Moodle's has the id of
 * the group in its files' names, which may equal some participant's.  So its rows are found by the
 * group's name. */
#include "cli/judge/gradebook.h"

#include "base/memory.h"
#include "base/table.h"
#include "cli/judge/folding.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* Moodle's worksheet has the name after the id. */
enum { NAME_COLUMN = 1 };

struct matching {
    struct gradebook *gradebook;
    const struct class_list *class_list;
    struct table by_id, by_name; /* of students */
    size_t group_column;         /* or 0 */
    const char **refusals;       /* by student: why the mark is not entered; NULL once it is */
};

/* The students who fit a row. */
struct match {
    size_t count;
    uint32_t student; /* the last of them */
};

static uint32_t hash_of_name(const struct folded *name)
{
    return table_hash(name->letters, name->length * sizeof(wchar_t));
}

static struct folded fold_text(const char *text)
{
    return fold(text, strlen(text));
}

static struct folded name_of(const struct matching *self, uint32_t student)
{
    return fold_text(
        class_list_identity(self->class_list, class_list_student(self->class_list, student))
            ->student);
}

static bool has_id(const struct matching *self, uint32_t student, const char *id)
{
    struct span files = class_list_student(self->class_list, student)->hand_ins;
    for (size_t i = files.first; i < files.end; i++) {
        const struct hand_in *hand_in = class_list_hand_in(self->class_list, i);
        if (hand_in->id && strcmp(hand_in->id, id) == 0)
            return true;
    }
    return false;
}

/* A student of Moodle has an id for each assignment. */
static void list_students(struct matching *self)
{
    for (uint32_t i = 0; i < self->class_list->students.count; i++) {
        const struct student *student = class_list_student(self->class_list, i);
        enum platform platform = class_list_identity(self->class_list, student)->platform;
        struct folded name = name_of(self, i);
        const char *last = "";
        self->refusals[i] = "it has no row with this student's id";
        if (platform == PLATFORM_CANVAS_ANONYMOUS)
            self->refusals[i] = "an anonymous download does not say who its students are";
        else if (platform != self->gradebook->platform)
            self->refusals[i] = "this student's files have no id from the gradebook's platform";
        if (platform != self->gradebook->platform)
            continue;
        table_add(&self->by_name, hash_of_name(&name), i);
        for (size_t j = student->hand_ins.first; j < student->hand_ins.end; j++) {
            const char *id = class_list_hand_in(self->class_list, j)->id;
            if (id && strcmp(id, last) != 0)
                table_add(&self->by_id, table_hash(last = id, strlen(id)), i);
        }
    }
}

static void add_match(struct match *match, uint32_t student)
{
    match->count += match->count == 0 || match->student != student;
    match->student = student;
}

static struct match match_name(const struct matching *self, const char *text)
{
    struct folded name = fold_text(text);
    struct table_search search = table_search(&self->by_name, hash_of_name(&name));
    struct match match = {0};
    for (uint32_t i; name.length > 0 && (i = table_next(&search)) != TABLE_ABSENT;) {
        struct folded own = name_of(self, i);
        if (wcscmp(own.letters, name.letters) == 0)
            add_match(&match, i);
    }
    return match;
}

/* In another language, that is the first column after the names in which a submission's name is
 * found, if none is found among the names. */
static size_t find_group_column(const struct matching *self)
{
    const struct sheet *sheet = &self->gradebook->sheet;
    if (self->gradebook->platform != PLATFORM_MOODLE)
        return 0;
    for (size_t column = 1; column < self->gradebook->mark_column; column++)
        if (strcasecmp(sheet_get(sheet, 0, column), "Group") == 0)
            return column;
    for (size_t column = NAME_COLUMN; column < self->gradebook->mark_column; column++)
        for (size_t row = 1; row < sheet->rows.count; row++)
            if (match_name(self, sheet_get(sheet, row, column)).count > 0)
                return column == NAME_COLUMN ? 0 : column;
    return 0;
}

/* Before version 4.1, Moodle named a group's files after each member, as in "Group A-Ann Lee", with
 * the member's id. */
static bool is_named_as_in_row(const struct matching *self, uint32_t student, size_t row)
{
    struct folded name = name_of(self, student),
                  cell = fold_text(sheet_get(&self->gradebook->sheet, row, NAME_COLUMN));
    return wcsstr(name.letters, cell.letters) != NULL;
}

static struct match match_row(const struct matching *self, size_t row)
{
    const char *id = gradebook_id(self->gradebook, row);
    struct match match = {0};
    if (*id && self->group_column)
        match = match_name(self, sheet_get(&self->gradebook->sheet, row, self->group_column));
    struct table_search search = table_search(&self->by_id, table_hash(id, strlen(id)));
    for (uint32_t i; (i = table_next(&search)) != TABLE_ABSENT;)
        if (has_id(self, i, id) && (!self->group_column || is_named_as_in_row(self, i, row)))
            add_match(&match, i);
    return match;
}

/* A 0 would be a guess if the student's work was not, or not all, judged. */
static const char *why_total_is_unknown(const struct class_list *class_list,
                                        const struct student *student)
{
    bool has_solution = false, has_error = student->lacks_tool;
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct solution_result *own = student->solutions[i];
        has_solution |= own != NULL;
        has_error |= own && (own->verdict == RUN_JE || own->verdict == RUN_SKIPPED);
    }
    if (has_error)
        return "one of the student's solutions could not be judged";
    return has_solution ? NULL : "no solution was found among the student's files";
}

void gradebook_fill(struct gradebook *gradebook, const struct class_list *class_list)
{
    struct matching self = {gradebook, class_list,
                            .refusals = xcalloc(class_list->students.count, sizeof(char *))};
    struct warnings *warnings = &class_list->job->dataset->warnings;
    double most = class_list_most(class_list);
    list_students(&self);
    self.group_column = find_group_column(&self);
    for (size_t row = 1; row < gradebook->sheet.rows.count; row++) {
        struct match match = match_row(&self, row);
        if (match.count > 1)
            warnings_add_alike(warnings, "gradebook",
                               sheet_get(&gradebook->sheet, row, gradebook->id_column),
                               "no mark is entered in row %zu of %s: several submissions fit it",
                               row + 1, gradebook->path);
        if (match.count != 1)
            continue;
        const struct student *student = class_list_student(class_list, match.student);
        const char *why = why_total_is_unknown(class_list, student);
        if (!why)
            why = gradebook_set_mark(gradebook, row, most > 0 ? student->total / most : 0);
        self.refusals[match.student] = why;
    }
    for (size_t i = 0; i < class_list->students.count; i++)
        if (self.refusals[i])
            warnings_add(warnings, "gradebook", class_list_student(class_list, i)->name,
                         "no mark is entered in %s: %s", gradebook->path, self.refusals[i]);
    table_free(&self.by_id);
    table_free(&self.by_name);
    free(self.refusals);
}
