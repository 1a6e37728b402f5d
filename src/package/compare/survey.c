#include "package/compare/survey.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

void survey_merge(struct survey *survey, const struct survey *other)
{
    for (size_t i = 0; other->tests > 0 && i < MAX_VARIABLES; i++) {
        if (survey->tests == 0)
            survey->seen[i] = RANGE_EMPTY;
        range_widen(&survey->seen[i], other->seen[i]);
    }
    for (size_t i = 0; i < MAX_SUBTASKS; i++)
        survey->subtasks[i] += other->subtasks[i];
    survey->tests += other->tests;
    survey->kinds |= other->kinds;
}

void survey_add(struct survey *survey, const struct problem *problem, const struct tally *tally)
{
    struct survey one = {.tests = 1, .kinds = tally->kinds};
    memcpy(one.seen, tally->seen, sizeof one.seen);
    one.subtasks[problem->subtask ? problem->subtask(tally) : 0] = 1;
    survey_merge(survey, &one);
}

enum { LINE_BYTES = 512 };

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

static void describe_kinds(const struct problem *problem, unsigned kinds, char line[LINE_BYTES])
{
    bool yes = kinds & SAYS_YES, no = kinds & SAYS_NO;
    if (yes == no)
        snprintf(line, LINE_BYTES, "%s: %s (%s, %s)", problem->name,
                 yes ? "both kinds of answer occur" : "neither kind of answer occurs", problem->yes,
                 problem->no);
    else
        snprintf(line, LINE_BYTES, "%s: only one kind of answer occurs: always %s, never %s",
                 problem->name, yes ? problem->yes : problem->no, yes ? problem->no : problem->yes);
}

void survey_describe(const struct survey *survey, const struct problem *problem,
                     void (*say)(void *context, const char *line), void *context)
{
    if (survey->tests == 0)
        return;
    char line[LINE_BYTES];
    for (size_t field = 0; field <= problem->header_count; field++) {
        describe_variable(problem, &problem->variables[field], survey->seen[field], line);
        say(context, line);
    }
    survey_describe_kinds(survey, problem, say, context);
}

void survey_describe_kinds(const struct survey *survey, const struct problem *problem,
                           void (*say)(void *context, const char *line), void *context)
{
    char line[LINE_BYTES];
    for (size_t subtask = 0; problem->subtask && subtask < MAX_SUBTASKS; subtask++) {
        uint64_t tests = survey->subtasks[subtask];
        snprintf(line, sizeof line, "%s: subtask %u%%: %" PRIu64 " test%s", problem->name,
                 problem->subtask_points[subtask], tests, tests == 1 ? "" : "s");
        say(context, line);
    }
    describe_kinds(problem, survey->kinds, line);
    say(context, line);
}
