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

void student_add_note(struct student *student, const char *file, const char *why)
{
    enum { NOTE_LIMIT = 250 };
    char note[ERROR_BYTES];
    snprintf(note, sizeof note, "%s is not judged: %s", file, why);
    if (student->notes.count <= NOTE_LIMIT)
        strings_add(&student->notes,
                    student->notes.count < NOTE_LIMIT ? note : "more files are not judged");
}

static void choose_better(struct class_list *class_list, size_t problem,
                          struct solution_result **best, struct solution_result *other)
{
    struct solution_result *worse = is_better(other, *best) ? *best : other;
    *best = worse == other ? *best : other;
    worse->is_superseded = true;
    warnings_add_alike(
        &class_list->job->dataset->warnings, "two-solutions", worse->name,
        "it does not count, because %s has another solution to %s that scores at least as much: %s",
        other->entrant, class_list_problem(class_list, problem)->label, (*best)->name);
}

static void count_solution(struct class_list *class_list, struct student *student, size_t problem,
                           const struct solution_result *solution)
{
    static const char why[] = "it does not compile with the solution, which does without it";
    student->solutions[problem] = solution;
    student->total += solution->score;
    if (!solution->drafts)
        return;
    student_add_note(student, solution->drafts, why);
    warnings_add_alike(&class_list->job->dataset->warnings, "not-judged", solution->name,
                       "%s is not judged: %s", solution->drafts, why);
}

/* Each problem's solutions are in the order of their students. */
bool class_list_choose(struct class_list *class_list)
{
    struct job *job = class_list->job;
    for (size_t i = 0; i < class_list->students.count; i++)
        class_list_student(class_list, i)->solutions =
            xcalloc(class_list->problems.count, sizeof(struct solution_result *));
    for (size_t problem = 0; problem < class_list->problems.count; problem++) {
        const struct package_result *result = result_of(class_list, problem);
        for (size_t i = 0, next = 0; i < class_list->students.count; i++) {
            struct student *student = class_list_student(class_list, i);
            struct solution_result *best = NULL;
            for (;
                 next < result->solution_count && result->solutions[next].entrant == student->name;
                 next++) {
                if (best)
                    choose_better(class_list, problem, &best, &result->solutions[next]);
                else
                    best = &result->solutions[next];
            }
            if (best)
                count_solution(class_list, student, problem, best);
            else
                job->counts.missing++;
        }
    }
    return dataset_is_whole(job->dataset, job->error);
}

double class_list_most(const struct class_list *class_list)
{
    double most = 0;
    for (size_t i = 0; i < class_list->problems.count; i++)
        most += class_list_problem(class_list, i)->most;
    return most;
}

static int by_total(const void *left, const void *right)
{
    const struct student *a = *(const struct student *const *)left,
                         *b = *(const struct student *const *)right;
    double ours = record_round(a->total), theirs = record_round(b->total);
    return ours != theirs ? (ours < theirs) - (ours > theirs) : (a > b) - (a < b);
}

/* Python says what is wrong in its last line. */
static const char *error_line(const char *message)
{
    const char *line = strstr(message, "rror");
    while (line && line > message && line[-1] != '\n')
        line--;
    return line ? line : message;
}

static void word_losses(const struct class_list *class_list, const struct student *student,
                        FILE *out)
{
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct solution_result *own = student->solutions[i];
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
    for (size_t i = 0; i < student->notes.count; i++)
        fprintf(out, "%s%s", ftello(out) > 0 ? " | " : "", student->notes.items[i]);
}

/* Returns whether all its texts are ASCII. */
static bool write_row(const struct class_list *class_list, const struct student *student,
                      struct standing_record *record, struct mark *marks, bool is_emitted)
{
    struct printing why;
    bool is_ascii = utf8_is_ascii(student->name);
    printing_open(&why);
    word_losses(class_list, student, why.out);
    for (size_t i = 0; i < class_list->problems.count; i++) {
        const struct solution_result *own = student->solutions[i];
        marks[i].verdict = own ? own->verdict : RUN_SKIPPED;
        marks[i].score = own ? own->score : 0;
        is_ascii &= utf8_is_ascii(marks[i].label);
    }
    record->entrant = student->name;
    record->id = class_list_identity(class_list, student)->id;
    record->total = student->total;
    record->notes = &student->notes;
    printing_close(&why);
    is_ascii &= utf8_is_ascii(record->why = why.text);
    if (is_emitted)
        reporting_emit(class_list->job,
                       (struct record){.type = RECORD_STANDING, .standing = *record});
    free(why.text);
    return is_ascii;
}

void class_list_write_standings(const struct class_list *class_list)
{
    size_t count = class_list->students.count, width = class_list->problems.count;
    const struct student **rows = xcalloc(count + 1, sizeof(struct student *));
    struct mark *marks = xcalloc(width + 1, sizeof *marks);
    struct standing_record record = {
        .most = class_list_most(class_list), .marks = marks, .count = width, .is_all_ascii = true};
    for (size_t i = 0; i < count; i++)
        rows[i] = class_list_student(class_list, i);
    qsort(rows, count, sizeof(struct student *), by_total);
    for (size_t i = 0; i < width; i++) {
        const struct assignment *problem = class_list_problem(class_list, i);
        const struct package *package = dataset_package(class_list->job->dataset, problem->package);
        marks[i] =
            (struct mark){package->path, problem->label, package->title, .most = problem->most};
    }
    for (size_t i = 0; i < count; i++)
        record.is_all_ascii &= write_row(class_list, rows[i], &record, marks, false);
    for (size_t i = 0; i < count; i++) {
        record.is_first = i == 0;
        if (i == 0 || record_round(rows[i]->total) != record_round(rows[i - 1]->total))
            record.rank = i + 1;
        write_row(class_list, rows[i], &record, marks, true);
    }
    free(rows);
    free(marks);
}
