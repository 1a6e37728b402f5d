#include "run/steps/time_limits.h"

#include "run/steps/attempt.h"

#include <math.h>

enum {
    /* A derived limit is this many times the slowest run, unless the package says otherwise. */
    USUAL_MULTIPLIER = 5,
    /* A package's own solution is killed at this many times the limit, likewise. */
    USUAL_MARGIN = 2,
    MOST_MARGIN = 10,
    /* A limit is recommended with this multiplier, if the package states a limit and no multiplier.
     */
    LEAST_MULTIPLIER = 2,
};

/* In a legacy package, only the accepted solutions do. */
bool solution_sets_limit(const struct program *solution)
{
    bool must_be_in_time = false;
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next) {
        if (expected->sets_no_limit)
            return false;
        must_be_in_time |=
            !expected->tests && !expected->ends_at_failure && !(expected->permitted & MAY_TIME_OUT);
    }
    return must_be_in_time;
}

static bool must_time_out(const struct program *solution)
{
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next)
        if (expected->required == MAY_TIME_OUT && !expected->sets_no_limit)
            return true;
    return false;
}

/* Returns the largest limit that is stated for any test, or 0 if some test has none. */
static double stated_limit(const struct package_run *package)
{
    double most = 0;
    for (size_t i = 0; i < package->test_count; i++) {
        if (package->tests[i].testcase.rules.limits.seconds == 0)
            return 0;
        most = fmax(most, package->tests[i].testcase.rules.limits.seconds);
    }
    return most;
}

static double margin_of(const struct package_run *package)
{
    double stated = package->package->timing.margin;
    return stated > 0 ? fmin(stated, MOST_MARGIN) : USUAL_MARGIN;
}

double time_limits_kill_factor(const struct program_run *solution, size_t index)
{
    const struct package_run *package = solution->package;
    if (solution->program->is_submission)
        return 1;
    double limit = attempt_time_limit(solution, index);
    if (must_time_out(solution->program) && limit < package->least_seconds)
        return margin_of(package) * package->recommended_seconds / limit;
    return margin_of(package);
}

/* Returns NULL if the solution was not run, or was killed while it slept.  Such a solution would be
 * too slow under any limit. */
static const struct run_result *find_slowest_run(const struct program_run *solution)
{
    const struct run_result *slowest = NULL;
    for (size_t i = 0; i < solution->package->test_count; i++) {
        const struct run_result *result = program_run_result(solution, i);
        if (result && result->was_asleep)
            return NULL;
        if (result && (!slowest || result->seconds > slowest->seconds))
            slowest = result;
    }
    return slowest;
}

static void derive_time_limit(struct work *work, struct error *error)
{
    (void)error;
    struct package_run *package = work->context;
    double slowest = 0;
    FOR_PROGRAMS (run, package) {
        for (size_t i = 0;
             run->result && solution_sets_limit(run->program) && i < package->test_count; i++) {
            const struct run_result *result = program_run_result(run, i);
            if (result && !result->was_killed)
                slowest = fmax(slowest, result->seconds);
        }
    }
    const struct timing *timing = &package->package->timing;
    bool is_stated = stated_limit(package) > 0;
    double multiplier = is_stated ? LEAST_MULTIPLIER : USUAL_MULTIPLIER;
    if (timing->multiplier > 0)
        multiplier = timing->multiplier;
    double resolution = timing->resolution > 0 ? timing->resolution : 1;
    package->least_seconds = slowest * multiplier;
    package->recommended_seconds = resolution * fmax(1, ceil(package->least_seconds / resolution));
    if (!is_stated)
        package->derived_seconds = package->recommended_seconds;
}

const struct work_type work_derive_time_limit = {.finish = derive_time_limit};

static void add_to_separation(const struct program_run *solution,
                              struct separation_record *separation)
{
    const struct run_result *slowest = find_slowest_run(solution);
    if (!slowest)
        return;
    if (solution_sets_limit(solution->program) && slowest->seconds >= separation->right_seconds) {
        separation->right = solution->program->name;
        separation->right_seconds = slowest->seconds;
        separation->was_right_killed = slowest->was_killed;
    }
    if (must_time_out(solution->program) &&
        (!separation->slow || slowest->seconds < separation->slow_seconds)) {
        separation->slow = solution->program->name;
        separation->slow_seconds = slowest->seconds;
        separation->was_killed = slowest->was_killed;
    }
}

/* A solution on the wrong side of the limit has failed anyway, and gets no warning as well. */
static void check_margins(struct package_run *package, const struct separation_record *separation)
{
    const struct timing *timing = &package->package->timing;
    double limit = separation->limit;
    if (timing->multiplier == 0 || package->plan->limits.seconds > 0)
        return;
    if (separation->right && separation->right_seconds <= limit &&
        separation->right_seconds * timing->multiplier > limit)
        package_run_warn(
            package, "margin", separation->right,
            "it takes %.2f s, and the time limit of %g s must be at least %g times that",
            separation->right_seconds, limit, timing->multiplier);
    if (separation->slow && !separation->was_killed && separation->slow_seconds > limit &&
        separation->slow_seconds < limit * timing->margin)
        package_run_warn(package, "margin", separation->slow,
                         "it takes %.2f s, and must take at least %g times the time limit of %g s",
                         separation->slow_seconds, timing->margin, limit);
}

void time_limits_conclude(struct package_run *package, struct error *error)
{
    (void)error;
    struct separation_record *separation = &package->result->separation;
    bool is_derived = package->derived_seconds > 0;
    *separation = (struct separation_record){.package = package->package->path,
                                             .limit = is_derived ? package->derived_seconds
                                                                 : stated_limit(package),
                                             .is_derived = is_derived};
    FOR_PROGRAMS (run, package)
        if (run->result && run->result->verdict != RUN_SKIPPED)
            add_to_separation(run, separation);
    check_margins(package, separation);

    /* A stated limit that keeps both margins is as good as any. */
    double most = HUGE_VAL;
    if (separation->slow && !separation->was_killed)
        most = separation->slow_seconds / margin_of(package);
    if (separation->was_right_killed)
        return;
    if (separation->limit >= package->least_seconds && separation->limit <= most)
        separation->recommended = separation->limit;
    else if (package->recommended_seconds <= most)
        separation->recommended = package->recommended_seconds;
}
