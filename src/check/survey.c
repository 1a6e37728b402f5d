#include "check/survey.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static void cover(struct coverage *coverage, uint64_t tests, unsigned verdicts,
                  const struct range *seen)
{
    for (size_t i = 0; tests > 0 && i < MAX_VARIABLES; i++) {
        if (coverage->tests == 0)
            coverage->seen[i] = RANGE_EMPTY;
        range_widen(&coverage->seen[i], seen[i]);
    }
    coverage->tests += tests;
    coverage->verdicts |= verdicts;
}

void survey_add(struct survey *survey, struct member *member, const struct tally *tally)
{
    const struct problem *problem = member->findings.problem;
    cover(&survey->problems[problem_index(problem)], 1, tally->verdicts, tally->seen);
    member->findings.subtask = (uint8_t)(problem->subtask ? problem->subtask(tally) : 0);
}

void survey_merge(struct survey *survey, const struct survey *other)
{
    for (size_t i = 0; i < PROBLEM_COUNT; i++) {
        const struct coverage *more = &other->problems[i];
        cover(&survey->problems[i], more->tests, more->verdicts, more->seen);
    }
}

static int by_content(const void *left, const void *right)
{
    const struct member *a = *(struct member *const *)left, *b = *(struct member *const *)right;
    int order = digest_compare(&a->findings.digest, &b->findings.digest);
    return order != 0 ? order : (a->index > b->index) - (a->index < b->index);
}

bool survey_finish(struct survey *survey, struct catalog *catalog, struct error *error)
{
    struct member **valid = calloc(catalog->count + 1, sizeof(struct member *));
    if (!valid)
        return error_memory(error);
    size_t count = 0;
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        if (member->role == ROLE_INPUT && !member->fault) {
            valid[count++] = member;
            survey->problems[problem_index(member->findings.problem)]
                .subtasks[member->findings.subtask]++;
        }
    }
    qsort(valid, count, sizeof(struct member *), by_content);
    for (size_t i = 1; i < count; i++)
        if (digest_compare(&valid[i]->findings.digest, &valid[i - 1]->findings.digest) == 0)
            valid[i]->partner = valid[i - 1]->partner ? valid[i - 1]->partner : valid[i - 1];
    free(valid);
    return true;
}

enum { LINE_BYTES = 2 * NAME_BYTES + 64 };

static void describe_variable(const struct problem *problem, const struct variable *variable,
                              struct range seen, char line[LINE_BYTES])
{
    struct range stated = variable->stated;
    int at = snprintf(line, LINE_BYTES, "%s: %s%s", problem->name,
                      variable->is_string ? "length of " : "", variable->name);
    if (seen.least > seen.most) {
        snprintf(line + at, LINE_BYTES - (size_t)at, " never occurs");
        return;
    }
    at += snprintf(line + at, LINE_BYTES - (size_t)at, " from %" PRIu64 " to %" PRIu64, seen.least,
                   seen.most);
    if (seen.least > stated.least)
        at += snprintf(line + at, LINE_BYTES - (size_t)at,
                       "; lower bound %" PRIu64 " never reached", stated.least);
    if (seen.most < stated.most)
        snprintf(line + at, LINE_BYTES - (size_t)at, "; upper bound %" PRIu64 " never reached",
                 stated.most);
}

static void describe_verdicts(const struct problem *problem, unsigned verdicts,
                              char line[LINE_BYTES])
{
    bool yes = verdicts & VERDICT_YES, no = verdicts & VERDICT_NO;
    if (yes == no)
        snprintf(line, LINE_BYTES, "%s: %s (%s, %s)", problem->name,
                 yes ? "both kinds of answer occur" : "neither kind of answer occurs", problem->yes,
                 problem->no);
    else
        snprintf(line, LINE_BYTES, "%s: only one kind of answer occurs: always %s, never %s",
                 problem->name, yes ? problem->yes : problem->no, yes ? problem->no : problem->yes);
}

void survey_describe(const struct survey *survey, const struct catalog *catalog,
                     void (*say)(void *context, const char *line), void *context)
{
    char line[LINE_BYTES];
    for (size_t i = 0; i < PROBLEM_COUNT; i++) {
        const struct problem *problem = problems[i];
        const struct coverage *coverage = &survey->problems[i];
        if (coverage->tests == 0)
            continue;
        for (size_t field = 0; field <= problem->header_count; field++) {
            describe_variable(problem, &problem->variables[field], coverage->seen[field], line);
            say(context, line);
        }
        for (size_t subtask = 0; problem->subtask && subtask < MAX_SUBTASKS; subtask++) {
            uint64_t tests = coverage->subtasks[subtask];
            snprintf(line, sizeof line, "%s: subtask %u%%: %" PRIu64 " test%s", problem->name,
                     problem->subtask_points[subtask], tests, tests == 1 ? "" : "s");
            say(context, line);
        }
        describe_verdicts(problem, coverage->verdicts, line);
        say(context, line);
    }
    for (size_t i = 0; i < catalog->count; i++) {
        const struct member *member = catalog->members[i];
        if (member->partner) {
            snprintf(line, sizeof line, "duplicate input: %s is the same as %s", member->name,
                     member->partner->name);
            say(context, line);
        }
    }
}
