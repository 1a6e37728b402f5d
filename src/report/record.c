#include "report/record.h"

#include "base/array.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

const char *const diff_kind_names[DIFF_KINDS] = {"added",   "removed", "renamed", "input",
                                                 "answer",  "limits",  "scoring", "comparison",
                                                 "program", "file"};

static void add_score(struct pass_counts *score, struct pass_counts other)
{
    score->passed += other.passed;
    score->failed += other.failed;
}

void counts_add_test(struct counts *counts, const struct problem *problem, bool failed)
{
    struct pass_counts one = {!failed, failed};
    add_score(&counts->total, one);
    if (problem)
        add_score(&counts->problems[problem_index(problem)].score, one);
}

const char *counts_isolation(const struct counts *counts)
{
    static const enum isolation weakest_first[] = {ISOLATION_NONE, ISOLATION_LANDLOCK,
                                                   ISOLATION_BUBBLEWRAP};
    for (size_t i = 0; i < COUNT_OF(weakest_first); i++)
        if (counts->isolations >> weakest_first[i] & 1)
            return isolation_name(weakest_first[i]);
    return NULL;
}

void counts_merge(struct counts *counts, const struct counts *other)
{
    add_score(&counts->total, other->total);
    add_score(&counts->mistakes, other->mistakes);
    add_score(&counts->solutions, other->solutions);
    for (size_t i = 0; problems[i]; i++) {
        add_score(&counts->problems[i].score, other->problems[i].score);
        survey_merge(&counts->problems[i].survey, &other->problems[i].survey);
    }
    counts->known += other->known;
    counts->isolations |= other->isolations;
    counts->built += other->built;
    counts->executed += other->executed;
    counts->cached += other->cached;
    counts->missing += other->missing;
    counts->counterexamples += other->counterexamples;
    counts->changes += other->changes;
    counts->unchanged += other->unchanged;
    counts->foreign += other->foreign;
    counts->packages += other->packages;
    counts->skipped += other->skipped;
    counts->warnings += other->warnings;
}

bool command_lists_changes(const char *command)
{
    return strcmp(command, "mend") == 0 || strcmp(command, "convert") == 0;
}

double record_round(double score)
{
    return round(100 * score) / 100;
}

const char *solution_result_text(const struct solution_result *solution,
                                 char text[RESULT_TEXT_BYTES])
{
    const char *verdict = run_verdict_name(solution->verdict);
    if (solution->columns->is_pass_fail)
        snprintf(text, RESULT_TEXT_BYTES, "%s", verdict);
    else if (isnan(solution->score))
        snprintf(text, RESULT_TEXT_BYTES, "%s, no score", verdict);
    else if (isnan(solution->most))
        snprintf(text, RESULT_TEXT_BYTES, "%s, %.10g points", verdict,
                 record_round(solution->score));
    else
        snprintf(text, RESULT_TEXT_BYTES, "%s, %.10g of %.10g", verdict,
                 record_round(solution->score), record_round(solution->most));
    return text;
}

bool solution_shows_subtasks(const struct solution_result *solution)
{
    enum { MOST_SHOWN = 20 };
    size_t secret = 0;
    for (size_t i = 0; i < solution->subtask_count; i++)
        secret += !solution->subtasks[i].is_sample;
    return secret > 1 && secret <= MOST_SHOWN;
}

bool record_is_of_no_change(const struct record *record)
{
    return record->type == RECORD_START && strcmp(record->command, DIFF_COMMAND) == 0 &&
           record->counts->changes == 0;
}
