/* A class's marks, from the results of its submissions. */
#include "cli/judge/class_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/utf8.h"
#include "engine/reporting.h"

static const struct package_result *result_of(const struct class_list *class_list, size_t problem)
{
    return &class_list->job->programs.packages[class_list_problem(class_list, problem)->package];
}

static bool is_better(const struct solution_result *a, const struct solution_result *b)
{
    if (a->score != b->score)
        return a->score > b->score;
    return (a->verdict == RUN_AC && b->verdict != RUN_AC) || (a->runs && !b->runs);
}

/* A student's solutions are next to each other in the list. */
bool class_list_choose(struct class_list *class_list)
{
    struct job *job = class_list->job;
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct package_result *result = result_of(class_list, i);
        struct solution_result *best = NULL;
        job->counts.missing += class_list->students.count;
        for (struct solution_result *own = result->solutions;
             own && own < result->solutions + result->solution_count; own++) {
            if (!best || best->entrant != own->entrant) {
                job->counts.missing--;
                best = own;
                continue;
            }
            struct solution_result *worse = is_better(own, best) ? best : own;
            best = worse == own ? best : own;
            worse->is_superseded = true;
            warnings_add_alike(&job->dataset->warnings, "two-solutions", worse->name,
                               "it does not count, because %s has another solution to %s that "
                               "scores at least as much: %s",
                               own->entrant, class_list_problem(class_list, i)->label, best->name);
        }
    }
    return dataset_is_whole(job->dataset, job->error);
}

struct row {
    const struct student *student;
    const struct solution_result **solutions; /* by problem */
    double total;
};

static int by_total(const void *left, const void *right)
{
    const struct row *a = left, *b = right;
    double ours = record_round(a->total), theirs = record_round(b->total);
    return ours != theirs ? (ours < theirs) - (ours > theirs)
                          : (a->student > b->student) - (a->student < b->student);
}

/* Both the students and each problem's solutions are in one order. */
static void fill_rows(const struct class_list *class_list, struct row *rows)
{
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct package_result *result = result_of(class_list, i);
        const struct solution_result *own = result->solutions;
        for (size_t j = 0; own && j < class_list->students.count; j++) {
            for (; own < result->solutions + result->solution_count &&
                   own->entrant == rows[j].student->name;
                 own++) {
                rows[j].solutions[i] = own->is_superseded ? rows[j].solutions[i] : own;
                rows[j].total += own->is_superseded ? 0 : own->score;
            }
        }
    }
    qsort(rows, class_list->students.count, sizeof *rows, by_total);
}

/* Python says what is wrong in its last line. */
static const char *error_line(const char *message)
{
    const char *line = strstr(message, "rror");
    while (line && line > message && line[-1] != '\n')
        line--;
    return line ? line : message;
}

static void word_losses(const struct class_list *class_list, const struct row *row, FILE *out)
{
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct solution_result *own = row->solutions[i];
        if (own && own->verdict == RUN_AC)
            continue;
        fprintf(out, "%s%s: %s", ftello(out) > 0 ? " | " : "",
                class_list_problem(class_list, i)->label,
                own ? run_verdict_name(own->verdict) : "no solution");
        if (!own)
            continue;
        const char *message = own->message ? own->message : "";
        if (!own->has_hint)
            message = error_line(message);
        fprintf(out, "%s%s: %.*s", own->test ? " on " : "", own->test ? path_base(own->test) : "",
                (int)strcspn(message, "\n"), message);
    }
    for (size_t i = 0; i < row->student->notes.count; i++)
        fprintf(out, "%s%s", ftello(out) > 0 ? " | " : "", row->student->notes.items[i]);
}

/* Returns whether all its texts are ASCII. */
static bool write_row(const struct class_list *class_list, const struct row *row,
                      struct standing_record *record, struct mark *marks, bool is_emitted)
{
    struct printing why;
    bool is_ascii = utf8_is_ascii(row->student->name);
    printing_open(&why);
    word_losses(class_list, row, why.out);
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct solution_result *own = row->solutions[i];
        marks[i].verdict = own ? own->verdict : RUN_SKIPPED;
        marks[i].score = own ? own->score : 0;
        is_ascii &= utf8_is_ascii(marks[i].label);
    }
    record->entrant = row->student->name;
    record->total = row->total;
    printing_close(&why);
    is_ascii &= utf8_is_ascii(record->why = why.text);
    if (is_emitted)
        reporting_emit(class_list->job,
                       (struct record){.type = RECORD_STANDING, .standing = *record});
    free(why.text);
    return is_ascii;
}

bool class_list_write_standings(const struct class_list *class_list)
{
    size_t count = class_list->students.count, width = class_list->problems.count;
    struct row *rows = xcalloc(count + 1, sizeof *rows);
    struct mark *marks = xcalloc(width + 1, sizeof *marks);
    const struct solution_result **cells =
        xcalloc(count * width + 1, sizeof(struct solution_result *));
    struct standing_record record = {.marks = marks, .count = width, .is_all_ascii = true};
    for (size_t i = 0; i < count; i++)
        rows[i] = (struct row){class_list_student(class_list, i), cells + i * width, 0};
    for (size_t i = 0; i < width; i++) {
        const struct assignment *problem = class_list_problem(class_list, i);
        const struct package *package = dataset_package(class_list->job->dataset, problem->package);
        marks[i] =
            (struct mark){package->path, problem->label, package->title, .most = problem->most};
        record.most += problem->most;
    }
    fill_rows(class_list, rows);
    for (size_t i = 0; i < count; i++)
        record.is_all_ascii &= write_row(class_list, &rows[i], &record, marks, false);
    for (size_t i = 0; i < count; i++) {
        record.is_first = i == 0;
        record.rank = i > 0 && record_round(rows[i].total) == record_round(rows[i - 1].total)
                          ? record.rank
                          : i + 1;
        write_row(class_list, &rows[i], &record, marks, true);
    }
    free(rows);
    free(marks);
    free(cells);
    return !error_is_set(class_list->job->error);
}
