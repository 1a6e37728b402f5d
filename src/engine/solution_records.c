#include "engine/solution_records.h"

#include "engine/reporting.h"
#include "report/terminal/console.h"

static void write_solution(const struct job *job, struct solution_cursor *cursor,
                           struct solution_result solution, bool is_audit)
{
    size_t index = cursor->package;
    const struct package_result *result = &job->programs.packages[index];
    const struct package *package = dataset_package(job->dataset, index);
    struct columns_record columns = {.package = package->format ? package->path : NULL,
                                     .count = result->test_count,
                                     .names = result->test_names,
                                     .warnings = &job->dataset->warnings,
                                     .is_audit = is_audit,
                                     .is_class = job->settings->is_class,
                                     .is_pass_fail = is_audit && result->is_pass_fail};
    if (solution.verdict == RUN_SKIPPED || solution.is_superseded)
        return;
    if (!cursor->has_written_columns)
        reporting_emit(job, (struct record){.type = RECORD_COLUMNS, .columns = columns});
    cursor->has_written_columns = true;
    solution.columns = &columns;
    reporting_emit(job, (struct record){.type = RECORD_SOLUTION, .solution = solution});
}

void solution_records_write(const struct job *job, size_t index)
{
    const struct package_result *result = &job->programs.packages[index];
    struct solution_cursor cursor = {.package = index};
    for (size_t i = 0; i < result->solution_count && console_check_output(); i++)
        write_solution(job, &cursor, result->solutions[i], false);
}

struct solution_result *solution_records_next(const struct job *job, struct solution_cursor *cursor)
{
    while (cursor->package < job->programs.package_count) {
        const struct package_result *result = &job->programs.packages[cursor->package];
        bool is_finished = result->is_finished;
        if (cursor->solution < result->finished_solutions)
            return &result->solutions[cursor->solution++];
        if (!is_finished)
            return NULL;
        *cursor = (struct solution_cursor){.package = cursor->package + 1};
    }
    return NULL;
}

void solution_records_write_own(const struct job *job, struct solution_cursor *cursor)
{
    write_solution(job, cursor,
                   job->programs.packages[cursor->package].solutions[cursor->solution - 1], true);
}

static bool is_caught_once(const struct solution_result *solution, size_t test_count)
{
    size_t not_passed = 0;
    for (size_t i = 0; solution->runs && i < test_count; i++)
        not_passed += solution->runs[i].verdict != RUN_AC;
    return not_passed == 1 && solution->test && solution->verdict != RUN_JE &&
           !solution->is_meant_to_pass;
}

void solution_records_write_notes(const struct job *job, size_t index)
{
    const struct package_result *result = &job->programs.packages[index];
    for (size_t i = 0; i < result->solution_count; i++) {
        const struct solution_result *solution = &result->solutions[i];
        if (is_caught_once(solution, result->test_count))
            reporting_emit(job, (struct record){.type = RECORD_CATCH,
                                                .only_catch = {result->separation.package,
                                                               solution->test, solution->name}});
    }
    if (result->search.seconds > 0)
        reporting_emit(job, (struct record){.type = RECORD_SEARCH, .search = result->search});
    if (result->separation.right)
        reporting_emit(
            job, (struct record){.type = RECORD_SEPARATION, .separation = result->separation});
}
