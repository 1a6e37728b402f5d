#include "run/steps/expectations.h"

#include "base/path.h"
#include "run/steps/attempt.h"
#include "run/steps/verdicts.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

/* Scores that differ by no more than this are equal. */
#define SCORE_TOLERANCE 1e-6

enum { VERDICTS_TEXT_BYTES = 64 };

/* Whether the expectation is about test `index`. */
static bool applies_to(const struct package_run *package, const struct expectation *expected,
                       size_t index)
{
    if (!expected->tests)
        return true;
    const char *name = package->tests[index].test->input->name + strlen(package->package->path);
    const char *data = strstr(name, "data/");
    if (data)
        name = data + strlen("data/");
    size_t length = strlen(name) - (path_has_suffix(name, ".in") ? strlen(".in") : 0);
    char path[NAME_BYTES];
    snprintf(path, sizeof path, "%.*s", (int)length, name);
    return glob_matches(expected->tests, path);
}

/* Writes a set of verdicts as "WA or TLE".  OLE is named only if it is the only one. */
static const char *verdicts_text(unsigned verdicts, char text[VERDICTS_TEXT_BYTES])
{
    char *end = text;
    *end = '\0';
    for (enum run_verdict verdict = RUN_AC; verdict <= RUN_RE; verdict++)
        if ((verdicts >> verdict & 1) && (verdict != RUN_OLE || verdicts == 1U << RUN_OLE))
            end = stpcpy(stpcpy(end, end > text ? " or " : ""), run_verdict_name(verdict));
    return text;
}

static bool is_in_range(double score, const struct expectation *expected)
{
    return !(score < expected->least - SCORE_TOLERANCE || score > expected->most + SCORE_TOLERANCE);
}

/* Each function that is named check_ returns how the solution differs from what is expected, or
 * NULL. This one reads the scheme, which must have been scored for that solution last. */
static const char *check_group_scores(struct package_run *package,
                                      const struct expectation *expected)
{
    const struct groups *groups = &package->scheme.groups;
    for (uint32_t i = 0; i < groups->nodes.count; i++) {
        const struct node *node = groups_node(groups, i);
        if (!node->name)
            continue;
        char path[NAME_BYTES];
        snprintf(path, sizeof path, "%s%s", node->is_sample ? "" : "secret/", node->name);
        if (glob_matches(expected->tests, path) && !is_in_range(node->score, expected))
            return package_run_format(
                package, "it scores %.10g in %s, and is meant to score from %.10g to %.10g",
                node->score, path, expected->least, expected->most);
    }
    return NULL;
}

static const char *check_score(const struct program_run *solution,
                               const struct expectation *expected)
{
    struct package_run *package = solution->package;
    const struct solution_result *result = solution->result;
    if (isnan(result->score)) {
        if (expected->has_score || expected->is_partial)
            package_run_warn(
                package, "unchecked", result->name,
                "its expected score is not checked, because the package's scoring is not applied");
        return NULL;
    }

    bool is_about_groups = expected->tests && strcmp(expected->tests, "secret") != 0;
    const char *unexpected_result =
        expected->has_score && is_about_groups ? check_group_scores(package, expected) : NULL;
    if (unexpected_result)
        return unexpected_result;
    if (expected->has_score && !is_about_groups && !is_in_range(result->score, expected))
        return package_run_format(package,
                                  "it scores %.10g, and is meant to score from %.10g to %.10g",
                                  result->score, expected->least, expected->most);

    bool is_full = package->scheme.is_scored
                       ? result->score >= package->scheme.most - SCORE_TOLERANCE
                       : result->verdict == RUN_AC;
    if (expected->is_partial && (is_full || (result->score <= 0 && result->verdict != RUN_AC)))
        return package_run_format(package, "it is meant to get partial points, and gets %s",
                                  is_full ? "all" : "none");
    return NULL;
}

/* `bit` stands for this expectation in the `messages` of a run's result. */
static const char *check_expectation(const struct program_run *solution,
                                     const struct expectation *expected, uint32_t bit)
{
    struct package_run *package = solution->package;
    unsigned seen = 0;
    bool has_message = !expected->message || bit == 0;
    bool has_warned = false;
    char text[VERDICTS_TEXT_BYTES];
    for (size_t i = 0; i < package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        if (!result || !applies_to(package, expected, i))
            continue;
        if (!(expected->permitted >> result->verdict & 1)) {
            const char *test = package->tests[i].name, *verdict = run_verdict_name(result->verdict);
            bool judge_would_not_notice =
                expected->ends_at_failure &&
                ((seen & expected->required) || package->scheme.is_scored);
            if (!judge_would_not_notice)
                return package_run_format(package, "it gets %s on %s, and is meant to get only %s",
                                          verdict, test, verdicts_text(expected->permitted, text));
            if (!has_warned)
                package_run_warn(package, "mixed-verdicts", solution->program->name,
                                 "it also gets %s, on %s, which its folder does not allow", verdict,
                                 test);
            has_warned = true;
        }
        seen |= 1U << result->verdict;
        has_message |= (result->messages & bit) != 0;
    }

    if (expected->required && !(seen & expected->required))
        return package_run_format(package, "it is meant to get %s on some test%s%s, and does not",
                                  verdicts_text(expected->required, text),
                                  expected->tests ? " of " : "",
                                  expected->tests ? expected->tests : "");
    if (!has_message)
        return package_run_format(package, "the checker never says \"%.200s\" about it",
                                  expected->message);
    return check_score(solution, expected);
}

static const char *check_solution(const struct program_run *solution)
{
    if (solution->result->verdict == RUN_CE)
        return "it does not compile";
    if (solution->result->verdict == RUN_JE)
        return "it could not be judged";
    const char *unexpected_result = NULL;
    uint32_t bit = 1;
    for (const struct expectation *expected = solution->program->expectations;
         expected && !unexpected_result; expected = expected->next, bit <<= 1)
        unexpected_result = check_expectation(solution, expected, bit);
    return unexpected_result;
}

static bool must_time_out(const struct program *solution)
{
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next)
        if (expected->required == MAY_TIME_OUT && !expected->sets_no_limit)
            return true;
    return false;
}

/* Returns NULL if the solution was not run, or was killed while it slept.  Such a solution would be
 * too slow under any limit. */
static const struct run_result *find_slowest_run(const struct program_run *solution)
{
    const struct run_result *slowest = NULL;
    for (size_t i = 0; i < solution->package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        if (!result)
            continue;
        if (result->was_killed && result->verdict == RUN_TLE &&
            result->seconds < attempt_time_limit(solution, i))
            return NULL;
        if (!slowest || result->seconds > slowest->seconds)
            slowest = result;
    }
    return slowest;
}

static void add_to_separation(const struct program_run *solution,
                              struct separation_record *separation)
{
    const struct run_result *slowest = find_slowest_run(solution);
    if (!slowest)
        return;
    if (solution->program->is_accepted && slowest->seconds >= separation->right_seconds) {
        separation->right = solution->program->name;
        separation->right_seconds = slowest->seconds;
    }
    if (must_time_out(solution->program) &&
        (!separation->slow || slowest->seconds < separation->slow_seconds)) {
        separation->slow = solution->program->name;
        separation->slow_seconds = slowest->seconds;
        separation->was_killed = slowest->was_killed;
    }
}

void expectations_check(struct package_run *package, struct error *error)
{
    const char *path = package->package->path;
    struct separation_record *separation = &package->result->separation;
    *separation = (struct separation_record){.package = path,
                                             .limit = package->derived_seconds,
                                             .is_derived = package->derived_seconds > 0};
    for (size_t i = 0; !separation->is_derived && i < package->test_count; i++)
        separation->limit =
            fmax(separation->limit, package->tests[i].testcase.rules.limits.seconds);

    bool has_validator = false;
    FOR_PROGRAMS (run, package) {
        has_validator |= run->program->role == PROGRAM_VALIDATOR;
        if (!run->result)
            continue;
        solution_sum_up(run, error);
        if (run->result->verdict == RUN_SKIPPED)
            continue;
        run->result->unexpected_result = check_solution(run);
        if (!run->program->intended)
            package_run_warn(
                package, "no-intent", run->program->name,
                "its folder or tag implies no expected verdict, so any verdict passes");
        add_to_separation(run, separation);
    }
    if (!has_validator)
        package_run_warn(package, "lacking", *path ? path : NULL,
                         "its inputs were not validated: it has no validator; see --validator");
}
