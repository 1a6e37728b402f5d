/* The report for people.  An error is left to standard error. */
#include "base/array.h"
#include "report/prose.h"
#include "report/report.h"

#include <math.h>
#include <string.h>

/* Starts a line with the outcome.  Returns false, and prints nothing, if -q leaves the line out. */
static bool put_outcome(struct report *report, enum report_outcome outcome)
{
    if (outcome == OUTCOME_FAILED)
        fputs(report->colour ? "\033[1;31mFAIL\033[0m " : "FAIL ", report->out);
    else if (report->quiet)
        return false;
    else if (outcome == OUTCOME_KNOWN)
        fputs(report->colour ? "\033[33mknown\033[0m " : "known ", report->out);
    else
        fputs(report->colour ? "\033[32mok\033[0m   " : "ok   ", report->out);
    return true;
}

static void write_test(struct report *report, const struct record *record)
{
    const struct test_record *test = &record->test;
    bool is_shown = report->verbose || (test->fault && !test->is_folded);
    if (!is_shown || !put_outcome(report, outcome_of(test->fault, test->is_known)))
        return;
    if (test->fault)
        prose_test_fault(report->out, ESCAPE_TEXT, record);
    else
        prose_test_name(report->out, ESCAPE_TEXT, record);
    fputc('\n', report->out);
}

static void write_warning(struct report *report, const struct record *record)
{
    if (record->warning.is_known ? put_outcome(report, OUTCOME_KNOWN) : !report->omits_warnings)
        prose_lines(report->out, ESCAPE_TEXT, "", record);
}

static void write_runs(FILE *out, const struct solution_result *solution)
{
    for (size_t i = 0; solution->runs && i < solution->columns->count; i++) {
        const struct run_record *run = &solution->runs[i];
        fprintf(out, "    %-3s %6.3f s %7.1f MiB  ", run_verdict_name(run->verdict),
                (double)run->seconds, run->kib / 1024.0);
        escape_print(out, ESCAPE_TEXT, solution->columns->names[i]);
        fputc('\n', out);
    }
}

/* A subtask's cell holds a verdict and a time, as in "TLE 10.25". */
enum { CELL_WIDTH = 9, MOST_NAME_WIDTH = 16 };

static int width_of(const struct subtask_record *subtask)
{
    size_t length = size_min(strlen(subtask->name), MOST_NAME_WIDTH);
    return length > CELL_WIDTH ? (int)length : CELL_WIDTH;
}

static void write_subtask_heading(FILE *out, const struct solution_result *solution)
{
    fputs("     ", out);
    for (size_t i = 0; i < solution->subtask_count; i++) {
        const struct subtask_record *subtask = &solution->subtasks[i];
        size_t length = size_min(strlen(subtask->name), MOST_NAME_WIDTH);
        escape_print_some(out, ESCAPE_TEXT, subtask->name, length);
        if (i + 1 < solution->subtask_count)
            fprintf(out, "%*s", width_of(subtask) + 2 - (int)length, "");
    }
    fputc('\n', out);
}

static void write_subtasks(FILE *out, const struct solution_result *solution)
{
    for (size_t i = 0; i < solution->subtask_count; i++) {
        const struct subtask_record *subtask = &solution->subtasks[i];
        char cell[64] = "-";
        if (subtask->verdict != RUN_SKIPPED)
            snprintf(cell, sizeof cell, "%-3s %.2f", run_verdict_name(subtask->verdict),
                     (double)subtask->seconds);
        fprintf(out, "%-*s  ", width_of(subtask), cell);
    }
}

/* Writes the first letter of each test's verdict but AC.  Past a width, tests share a place. */
static void write_tests(FILE *out, const struct solution_result *solution)
{
    enum { GRID_WIDTH = 60 };
    size_t count = solution->columns->count, per_place = (count - 1) / GRID_WIDTH + 1;
    for (size_t first = 0; first < count; first += per_place) {
        enum run_verdict verdict = solution->runs ? RUN_AC : RUN_CE;
        for (size_t i = first; verdict == RUN_AC && i < first + per_place && i < count; i++)
            verdict = solution->runs[i].verdict;
        fputc(verdict == RUN_AC ? '.' : *run_verdict_name(verdict), out);
    }
    fprintf(out, " %5.2f s  ", solution_seconds(solution));
}

static void write_audited(struct report *report, const struct record *record)
{
    const struct solution_result *solution = &record->solution;
    enum report_outcome outcome = outcome_of(solution->unexpected_result, solution->is_known);
    bool shows_subtasks = solution_shows_subtasks(solution);
    if (shows_subtasks && !report->has_subtask_heading &&
        (!report->quiet || outcome == OUTCOME_FAILED)) {
        write_subtask_heading(report->out, solution);
        report->has_subtask_heading = true;
    }
    if (!put_outcome(report, outcome))
        return;
    if (shows_subtasks)
        write_subtasks(report->out, solution);
    else
        write_tests(report->out, solution);
    prose_solution_place(report->out, ESCAPE_TEXT, record);
    fputs(": ", report->out);
    prose_solution_result(report->out, ESCAPE_TEXT, "    ", solution);
    fputc('\n', report->out);
    if (report->verbose)
        write_runs(report->out, solution);
}

static void write_solution(struct report *report, const struct solution_result *solution)
{
    FILE *out = report->out;
    bool is_accepted = solution->verdict == RUN_AC;
    if (is_accepted && (report->quiet || (solution->entrant && !report->verbose)))
        return;
    const char *colour = is_accepted ? "\033[32m" : "\033[1;31m";
    fprintf(out, "%s%-3s%s %6.10g", report->colour ? colour : "",
            run_verdict_name(solution->verdict), report->colour ? "\033[0m" : "",
            record_round(solution->score));
    if (!isnan(solution->most))
        fprintf(out, "/%.10g", record_round(solution->most));
    fputs("  ", out);
    escape_print(out, ESCAPE_TEXT, solution->name);
    if (!is_accepted) {
        fputs(solution->test ? ": " : ":\n    ", out);
        prose_solution_fault(out, ESCAPE_TEXT, "    ", solution);
    }
    fputc('\n', out);
    if (report->verbose)
        write_runs(out, solution);
}

static void write_mistakes(struct report *report, const struct record *record)
{
    const struct audit_record *audit = record->audit;
    for (size_t i = 0; i < audit->mistake_count; i++) {
        const struct mistake_record *mistake = &audit->mistakes[i];
        if (!put_outcome(report,
                         outcome_of(audit->survivors & mistake->bit, audit->known & mistake->bit)))
            continue;
        prose_audit_place(report->out, ESCAPE_TEXT, record);
        fprintf(report->out, ": %s (%s) ", mistake->mistake->name, mistake->mistake->description);
        prose_mistake_result(report->out, ESCAPE_TEXT, audit, mistake,
                             report->verbose ? SIZE_MAX : FEW_NAMES);
        fputc('\n', report->out);
    }
}

static void write_counterexample(struct report *report, const struct record *record)
{
    const struct counterexample_record *found = &record->counterexample;
    if (!put_outcome(report, outcome_of(true, found->is_known)))
        return;
    escape_print(report->out, ESCAPE_TEXT, record->source);
    fputc(':', report->out);
    prose_counterexample_name(report->out, ESCAPE_TEXT, found);
    fputs(": ", report->out);
    escape_print(report->out, ESCAPE_TEXT, found->message);
    fputc('\n', report->out);
    prose_counterexample_input(report->out, ESCAPE_TEXT, "    ", found);
}

static void write_record(struct report *report, const struct record *record)
{
    bool is_omitted =
        report->quiet && record->type != RECORD_CHANGE && record->type != RECORD_STANDING;
    if (record->type == RECORD_TEST)
        write_test(report, record);
    else if (record->type == RECORD_COLUMNS)
        report->has_subtask_heading = false;
    else if (record->type == RECORD_WARNING)
        write_warning(report, record);
    else if (record->type == RECORD_SOLUTION && record->solution.columns->is_audit)
        write_audited(report, record);
    else if (record->type == RECORD_SOLUTION)
        write_solution(report, &record->solution);
    else if (record->type == RECORD_COUNTEREXAMPLE)
        write_counterexample(report, record);
    else if (record->type == RECORD_MISTAKES)
        write_mistakes(report, record);
    else if (record->type == RECORD_COVERAGE && report->verbose)
        prose_coverage(report->out, ESCAPE_TEXT, "", record, SIZE_MAX);
    else if (!is_omitted)
        prose_lines(report->out, ESCAPE_TEXT, "", record);
}

const struct report_format report_text = {.name = "text", .write = write_record};
