#include "run/steps/expectations.h"

#include "base/path.h"
#include "base/system.h"
#include "base/words.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

enum { VERDICTS_TEXT_BYTES = 64 };

bool expectation_applies_to(const struct package_run *package, const struct expectation *expected,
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
    for (enum run_verdict verdict = RUN_AC; verdict <= RUN_CE; verdict++)
        if ((verdicts >> verdict & 1) && (verdict != RUN_OLE || verdicts == 1U << RUN_OLE))
            end = stpcpy(stpcpy(end, end > text ? " or " : ""), run_verdict_name(verdict));
    return text;
}

static bool is_in_range(double score, const struct expectation *expected)
{
    double tolerance = fmax(SCORE_TOLERANCE, expected->rounding);
    return !(score < expected->least - tolerance || score > expected->most + tolerance);
}

/* `where` follows the score in the message. */
static const char *describe_score(struct package_run *package, double score, const char *where,
                                  const struct expectation *expected)
{
    if (expected->least == expected->most)
        return package_run_format(package, "it scores %.10g%s, and is meant to score %.10g", score,
                                  where, expected->most);
    return package_run_format(package,
                              "it scores %.10g%s, and is meant to score from %.10g to %.10g", score,
                              where, expected->least, expected->most);
}

/* Each function that is named check_ returns how the solution differs from what is expected, or
 * NULL. */
static const char *check_group_scores(struct package_run *package, const struct groups *groups,
                                      const struct expectation *expected)
{
    for (uint32_t i = 0; i < groups->nodes.count; i++) {
        const struct node *node = groups_node(groups, i);
        if (!node->name)
            continue;
        char where[NAME_BYTES];
        snprintf(where, sizeof where, " in %s%s", node->is_sample ? "" : "secret/", node->name);
        if (glob_matches(expected->tests, where + strlen(" in ")) &&
            !is_in_range(node->score, expected))
            return describe_score(package, node->score, where, expected);
    }
    return NULL;
}

/* Returns the most that the package's tests can give, or NAN if that is not known. */
static double reachable_score(const struct scheme *scheme)
{
    double full =
        scheme->scale * groups_full_score(&scheme->groups, groups_node(&scheme->groups, 0));
    return isnan(scheme->most) ? NAN : fmin(full, scheme->most);
}

static const char *check_score(struct program_run *solution, const struct groups *graded,
                               const struct expectation *expected)
{
    struct package_run *package = solution->package;
    const struct solution_result *result = solution->result;
    if (isnan(result->score)) {
        if (expected->has_score || expected->is_partial)
            program_run_warn(
                solution, "unchecked",
                "its expected score is not checked, because the package's scoring is not applied");
        return NULL;
    }

    bool is_about_groups = expected->tests && strcmp(expected->tests, "secret") != 0;
    if (expected->has_score && is_about_groups)
        return check_group_scores(package, graded, expected);
    if (expected->has_score && !is_in_range(result->score, expected))
        return describe_score(package, result->score, "", expected);

    bool is_full = package->scheme.is_scored
                       ? result->score >= package->scheme.most - SCORE_TOLERANCE
                       : result->verdict == RUN_AC;
    if (expected->is_partial && (is_full || (result->score <= 0 && result->verdict != RUN_AC)))
        return package_run_format(package, "it is meant to get partial points, and gets %s",
                                  is_full ? "all" : "none");
    return NULL;
}

static int by_subtask_name(const void *left, const void *right)
{
    return system_compare_naturally(((const struct subtask_record *)left)->name,
                                    ((const struct subtask_record *)right)->name);
}

static bool has_grade(enum run_verdict verdict, const char *grade)
{
    if (words_contain("RTE RE MLE ", grade))
        return MAY_CRASH >> verdict & 1;
    return strcmp(grade, run_verdict_name(verdict)) == 0;
}

struct vector expectations_graded_subtasks(const struct solution_result *result)
{
    struct vector secret = {0};
    for (size_t i = 0; i < result->subtask_count; i++)
        if (!result->subtasks[i].is_sample)
            vector_add(&secret, &result->subtasks[i], sizeof *result->subtasks);
    vector_sort(&secret, sizeof *result->subtasks, by_subtask_name);
    return secret;
}

static const char *check_grades(const struct program_run *solution, const char *line)
{
    struct vector secret = expectations_graded_subtasks(solution->result);
    struct strings grades = {0};
    words_split(line, &grades);

    const struct subtask_record *subtasks = secret.items;
    const char *difference = NULL;
    if (grades.count != secret.count)
        difference = package_run_format(solution->package,
                                        "it declares grades for %zu subtasks, and there are %zu",
                                        grades.count, secret.count);
    for (size_t i = 0; !difference && i < grades.count; i++)
        if (!has_grade(subtasks[i].verdict, grades.items[i]))
            difference = package_run_format(
                solution->package, "it gets %s on %s, and is meant to get %.20s",
                run_verdict_name(subtasks[i].verdict), subtasks[i].name, grades.items[i]);
    strings_free(&grades);
    vector_free(&secret);
    return difference;
}

/* For a package of which some tests could not be made.  `seen` are the verdicts on the others. */
static void warn_if_undecided(struct program_run *solution, const struct expectation *expected,
                              unsigned seen)
{
    if ((expected->required && !(seen & expected->required)) || expected->message ||
        expected->final || expected->has_score || expected->grades || expected->is_partial)
        program_run_warn(solution, "unchecked",
                         "its expected result is not checked, because some tests are missing");
}

static const char *describe_missing_verdict(struct package_run *package,
                                            const struct expectation *expected)
{
    char text[VERDICTS_TEXT_BYTES];
    return package_run_format(package, "it is meant to get %s on some test%s%s, and does not",
                              verdicts_text(expected->required, text),
                              expected->tests ? " of " : "",
                              expected->tests ? expected->tests : "");
}

/* `bit` stands for this expectation in the `messages` of a run's result. */
static const char *check_expectation(struct program_run *solution, const struct groups *graded,
                                     const struct expectation *expected, uint32_t bit)
{
    struct package_run *package = solution->package;
    unsigned seen = 0;
    bool has_message = !expected->message || bit == 0;
    bool has_warned = false;
    char text[VERDICTS_TEXT_BYTES];
    for (size_t i = 0; i < package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        if (!result || !expectation_applies_to(package, expected, i))
            continue;
        enum run_verdict own = solution->result->runs[i].verdict;
        if (!(expected->permitted >> own & 1)) {
            const char *test = package->tests[i].name, *verdict = run_verdict_name(own);
            bool judge_would_not_notice =
                expected->ends_at_failure &&
                ((seen & expected->required) || package->scheme.is_scored);
            if (!judge_would_not_notice)
                return package_run_format(package, "it gets %s on %s, and is meant to get only %s",
                                          verdict, test, verdicts_text(expected->permitted, text));
            if (!has_warned)
                program_run_warn(solution, "mixed-verdicts",
                                 "it also gets %s, on %s, which its folder does not allow", verdict,
                                 test);
            has_warned = true;
        }
        seen |= 1U << own;
        has_message |= (result->messages & bit) != 0;
    }

    if (package->result->lacks_tests) {
        warn_if_undecided(solution, expected, seen);
        return NULL;
    }
    if (expected->final && !(expected->final >> solution->result->verdict & 1))
        return package_run_format(package, "it is meant to get %s",
                                  verdicts_text(expected->final, text));
    if (expected->required && !(seen & expected->required))
        return describe_missing_verdict(package, expected);
    if (!has_message)
        return package_run_format(package, "the checker never says \"%.200s\" about it",
                                  expected->message);
    const char *difference = expected->grades ? check_grades(solution, expected->grades) : NULL;
    return difference ? difference : check_score(solution, graded, expected);
}

/* For an accepted solution that has passed every test.  It may state a score of its own instead. */
static const char *check_full_marks(const struct program_run *solution)
{
    struct package_run *package = solution->package;
    if (solution->result->verdict != RUN_AC)
        return "it is meant to be accepted";
    for (const struct expectation *expected = solution->program->expectations; expected;
         expected = expected->next)
        if (expected->has_score)
            return NULL;
    if (package->scheme.is_scored &&
        solution->result->score < reachable_score(&package->scheme) - SCORE_TOLERANCE)
        return "it is meant to get full marks";
    return NULL;
}

static bool solution_may_not_compile(const struct program *solution)
{
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next)
        if (expected->final >> RUN_CE & 1)
            return true;
    return false;
}

const char *expectations_check(struct program_run *solution, const struct groups *graded)
{
    const struct program *program = solution->program;
    if (!program->intended)
        program_run_warn(solution, "no-intent",
                         "its folder or tag implies no expected verdict, so any verdict passes");
    if (solution->result->verdict == RUN_CE)
        return solution_may_not_compile(program) ? NULL : "it does not compile";
    if (solution->result->verdict == RUN_JE)
        return "it could not be judged";
    const char *difference = NULL;
    uint32_t bit = 1;
    for (const struct expectation *expected = program->expectations; expected && !difference;
         expected = expected->next, bit <<= 1)
        difference =
            expected->fault ? expected->fault : check_expectation(solution, graded, expected, bit);
    if (!difference && program->is_accepted && !solution->package->result->lacks_tests)
        return check_full_marks(solution);
    return difference;
}
