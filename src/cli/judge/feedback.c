/* judge --feedback: a page for each student, on which no other student is named. */
#include "cli/judge/class_list.h"

#include "base/cancel.h"
#include "base/path.h"
#include "base/table.h"
#include "pipeline/write/earlier.h"
#include "report/html/feedback.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* A shorter name, or a number, would be found in any message by chance. */
enum { SHORTEST_NAME = 3 };

struct feedback {
    const struct class_list *class_list;
    struct table names; /* of students, by the hash of the name in lower case */
    size_t longest_name;
    const struct student *student; /* whose page is being written */
    struct strings texts;          /* on that page */
};

static const char *name_of(const struct feedback *self, const struct student *student)
{
    return class_list_identity(self->class_list, student)->student;
}

static uint32_t hash_of_name(const char *name, size_t length)
{
    char lower[NAME_BYTES];
    for (size_t i = 0; i < length; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    return table_hash(lower, length);
}

static void list_names(struct feedback *self)
{
    for (uint32_t i = 0; i < self->class_list->students.count; i++) {
        const char *name = name_of(self, class_list_student(self->class_list, i));
        size_t length = strlen(name);
        if (length < SHORTEST_NAME || strspn(name, "0123456789") == length)
            continue;
        table_add(&self->names, hash_of_name(name, length), i);
        self->longest_name = length > self->longest_name ? length : self->longest_name;
    }
}

static bool is_same_name(const char *name, const char *text, size_t length)
{
    return strlen(name) == length && strncasecmp(name, text, length) == 0;
}

static bool is_boundary(const char *text, const char *at)
{
    return at == text || !isalnum((unsigned char)at[-1]) || !isalnum((unsigned char)*at);
}

/* Returns the length of the longest student's name that starts at `at`, or 0. */
static size_t length_of_name_at(const struct feedback *self, const char *text, const char *at)
{
    for (size_t length = is_boundary(text, at) ? strnlen(at, self->longest_name) : 0;
         length >= SHORTEST_NAME; length--) {
        if (!is_boundary(text, at + length))
            continue;
        struct table_search search = table_search(&self->names, hash_of_name(at, length));
        for (uint32_t i; (i = table_next(&search)) != TABLE_ABSENT;)
            if (is_same_name(name_of(self, class_list_student(self->class_list, i)), at, length))
                return length;
    }
    return 0;
}

/* Returns a copy of the text without the other students' names, and without `folder`, which may be
 * empty.  A compiler quotes the source, and a source may have been copied with its author's name in
 * it. */
static const char *without_others(struct feedback *self, const char *text, struct substring folder)
{
    struct buffer copy = {0};
    for (const char *at = text; *at;) {
        size_t length = length_of_name_at(self, text, at);
        if (folder.length > 0 && strncmp(at, folder.start, folder.length) == 0) {
            length = folder.length;
        } else if (length > 0 && !is_same_name(name_of(self, self->student), at, length)) {
            buffer_append(&copy, "[name]", strlen("[name]"));
        } else {
            length += length == 0;
            buffer_append(&copy, at, length);
        }
        at += length;
    }
    buffer_append(&copy, "", 1);
    strings_add(&self->texts, copy.bytes);
    buffer_free(&copy);
    return self->texts.items[self->texts.count - 1];
}

/* Returns the part of a solution's path that the student has not chosen: the teacher's folders, and
 * what the platform has added. */
static struct substring outer_part(const struct feedback *self, const char *path)
{
    for (size_t i = self->student->hand_ins.first; i < self->student->hand_ins.end; i++) {
        const struct hand_in *hand_in = class_list_hand_in(self->class_list, i);
        if (strcmp(hand_in->upload->name, path) == 0)
            return (struct substring){path, hand_in->platform >= PLATFORM_CANVAS
                                                ? strlen(hand_in->download)
                                                : strlen(path) - strlen(hand_in->name)};
    }
    return (struct substring){path, 0};
}

static void print_problem(struct feedback *self, size_t index, FILE *out)
{
    const struct assignment *problem = class_list_problem(self->class_list, index);
    if (!self->student->solutions[index]) {
        feedback_add_problem(out, problem->label, problem->most, NULL);
        return;
    }
    const struct package_result *result =
        &self->class_list->job->programs.packages[problem->package];
    struct solution_result solution = *self->student->solutions[index];
    struct columns_record columns = {.count = result->test_count, .names = result->test_names};
    struct substring folder = outer_part(self, solution.name);
    solution.columns = &columns;
    solution.name = without_others(self, solution.name, folder);
    solution.message = solution.message ? without_others(self, solution.message, folder) : NULL;
    feedback_add_problem(out, problem->label, problem->most, &solution);
}

static void print_page(struct feedback *self, FILE *out)
{
    const struct student *student = self->student;
    struct strings notes = {0};
    feedback_open(out, name_of(self, student), student->total, class_list_most(self->class_list));
    for (size_t i = 0; i < self->class_list->problems.count; i++)
        print_problem(self, i, out);
    for (size_t i = 0; i < student->notes.count; i++)
        strings_add(&notes, without_others(self, student->notes.items[i], (struct substring){0}));
    feedback_close(out, &notes);
    strings_free(&notes);
    strings_free(&self->texts);
}

/* A platform finds the student of an uploaded file by the prefix that it has given to the
 * downloaded ones. */
static bool write_page(struct feedback *self, struct error *error)
{
    const char *prefix = class_list_identity(self->class_list, self->student)->prefix;
    char name[2 * NAME_BYTES];
    struct printing page;
    snprintf(name, sizeof name, prefix ? "%s_feedback.html" : "%s.html",
             prefix ? prefix : self->student->name);
    printing_open(&page);
    print_page(self, page.out);
    earlier_sign_page(&page);
    printing_close(&page);
    bool ok = writer_add_stream(self->class_list->job->result.writer,
                                &(struct item){.name = name, .size = page.length},
                                stream_of_memory(page.text, page.length), error);
    free(page.text);
    return ok;
}

bool class_list_write_feedback(const struct class_list *class_list)
{
    struct job *job = class_list->job;
    struct feedback self = {.class_list = class_list};
    list_names(&self);
    bool ok = result_open_writer(&job->result, job->error);
    for (size_t i = 0; ok && i < class_list->students.count; i++) {
        self.student = class_list_student(class_list, i);
        ok = cancel_check(job->error) && write_page(&self, job->error);
    }
    table_free(&self.names);
    return result_close_writer(&job->result, job->error);
}
