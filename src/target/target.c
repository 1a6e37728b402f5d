/* The part of target.h that brings a draft down to what a target can hold. */
#include "target/target.h"

#include <math.h>

const struct target *const targets[] = {
    &target_hydro,    &target_luogu, &target_qduoj, &target_fps, &target_kattis,
    &target_domjudge, &target_dmoj,  &target_plain, NULL,
};

static bool holds(const struct exporter *exporter, enum holding holding)
{
    return exporter->target->holds & holding;
}

/* Those that the target cannot keep as samples are not lost: they become tests, worth nothing. */
static void fit_samples(struct exporter *exporter, struct draft *draft)
{
    const struct target *target = exporter->target;
    struct scheme *scheme = &draft->scheme;
    /* A judge refuses a problem with no tests. */
    bool are_all_tests = draft->tests.count == 0;
    uint32_t group = (uint32_t)scheme->groups.count;
    bool ok = scheme_add_group(scheme, (struct scheme_group){.scoring = SCORING_SUM});
    size_t kept = 0;
    for (size_t i = 0; ok && i < draft->samples.count; i++) {
        struct draft_test sample = *draft_test(&draft->samples, i);
        bool fits = !target->holds_sample || (target->holds_sample(exporter, sample.input) &&
                                              target->holds_sample(exporter, sample.answer));
        if (fits && !are_all_tests) {
            *draft_test(&draft->samples, kept++) = sample;
            continue;
        }
        export_note(exporter, sample.name, "changed: this sample becomes a test, as %s",
                    fits ? "there is no other" : "it is empty, long or not text");
        ok = scheme_add_case(scheme, (struct scheme_case){.test = (uint32_t)draft->tests.count,
                                                          .group = group}) &&
             vector_add(&draft->tests, &sample, sizeof sample);
    }
    draft->samples.count = kept;
    if (!ok || !scheme_settle(scheme))
        error_memory(exporter->error);
}

/* Each test is listed once, with its share of every group that it was in. */
static bool flatten(struct draft *draft)
{
    struct scheme flat = {0};
    bool ok = scheme_add_group(&flat, (struct scheme_group){.scoring = SCORING_SUM});
    for (size_t i = 0; ok && i < draft->tests.count; i++)
        ok = scheme_add_case(&flat, (struct scheme_case){.test = (uint32_t)i});
    for (size_t i = 0; ok && i < draft->scheme.cases.count; i++) {
        const struct scheme_case *item = scheme_case(&draft->scheme, i);
        const struct scheme_group *group = scheme_group(&draft->scheme, item->group);
        scheme_case(&flat, item->test)->points +=
            group->scoring == SCORING_SUM ? item->points
                                          : share_of(group->points, i - group->cases.first,
                                                     group->cases.end - group->cases.first);
    }
    scheme_free(&draft->scheme);
    draft->scheme = flat;
    return ok && scheme_settle(&draft->scheme);
}

static void fit_groups(struct exporter *exporter, struct draft *draft)
{
    const char *title = exporter->target->title;
    if (!holds(exporter, HOLDS_SUBTASKS)) {
        if (scheme_has_subtasks(&draft->scheme))
            export_warn(exporter, "no-subtasks", "dropped: the subtasks, which %s cannot hold%s",
                        title,
                        draft->scheme.is_scored && holds(exporter, HOLDS_POINTS)
                            ? "; their points are shared among their tests"
                            : "");
        if (!flatten(draft))
            error_memory(exporter->error);
        draft->has_own_subtasks = false;
    }
    for (size_t i = 0; i < draft->scheme.groups.count; i++) {
        struct scheme_group *group = scheme_group(&draft->scheme, i);
        if (group->scoring == SCORING_BEST && !holds(exporter, HOLDS_BEST)) {
            export_warn(exporter, "no-scoring",
                        "changed: subtask %s needs all its tests, as %s cannot count only the best",
                        group->name, title);
            group->scoring = SCORING_ALL;
        }
        if (group->needs && !holds(exporter, HOLDS_NEEDS)) {
            export_warn(exporter, "no-dependency",
                        "dropped: that subtask %s depends on others, which %s cannot hold",
                        group->name, title);
            group->needs = NULL;
        }
    }
}

/* Whole points stay whole, so more than 100 tests get one each. */
static void share_points(struct exporter *exporter, struct scheme *scheme)
{
    size_t parts = 0, given = 0;
    for (size_t i = 0; i < scheme->groups.count; i++) {
        const struct scheme_group *group = scheme_group(scheme, i);
        parts += group->scoring == SCORING_SUM ? group->cases.end - group->cases.first : 1;
    }
    double total = fmax(100, (double)parts);
    for (size_t i = 0; i < scheme->cases.count; i++) {
        struct scheme_group *group = scheme_group(scheme, scheme_case(scheme, i)->group);
        if (group->scoring == SCORING_SUM)
            scheme_case(scheme, i)->points = share_of(total, given++, parts);
        else if (i == group->cases.first)
            group->points = share_of(total, given++, parts);
    }
    export_note(exporter, NULL, "changed: no points were stated, so %.0f are shared equally",
                total);
}

static bool round_points(double *points)
{
    double before = *points;
    *points = before > 0 ? fmax(1, round(before)) : 0;
    return fabs(*points - before) > 1e-9;
}

static void fit_points(struct exporter *exporter, struct scheme *scheme)
{
    if (scheme->is_scored && !holds(exporter, HOLDS_POINTS))
        export_warn(exporter, "no-points", "dropped: the points, which %s cannot hold",
                    exporter->target->title);
    if (!scheme->is_scored && holds(exporter, DEMANDS_POINTS))
        share_points(exporter, scheme);
    bool is_rounded = false;
    if (holds(exporter, HOLDS_POINTS) && !holds(exporter, HOLDS_FRACTIONS)) {
        for (size_t i = 0; i < scheme->cases.count; i++)
            is_rounded |= round_points(&scheme_case(scheme, i)->points);
        for (size_t i = 0; i < scheme->groups.count; i++)
            is_rounded |= round_points(&scheme_group(scheme, i)->points);
    }
    if (!scheme_settle(scheme))
        error_memory(exporter->error);
    if (is_rounded)
        export_warn(exporter, "rounded",
                    "changed: %s takes whole points, and they now add up to %.0f",
                    exporter->target->title, scheme_total(scheme));
}

static double *limit_in(struct limits *limits, bool is_time)
{
    return is_time ? &limits->seconds : &limits->mib;
}

/* A limit that all tests share becomes the package's.  So does the largest, where it must. */
static void fit_limit(struct exporter *exporter, struct draft *draft, bool is_time)
{
    const char *what = is_time ? "time" : "memory", *unit = is_time ? "s" : "MiB",
               *title = exporter->target->title;
    double *limit = limit_in(&draft->limits, is_time), least = HUGE_VAL, most = 0;
    for (size_t i = 0; i < draft->scheme.cases.count; i++) {
        struct limits own = limits_within(scheme_case(&draft->scheme, i)->limits, draft->limits);
        least = fmin(least, *limit_in(&own, is_time));
        most = fmax(most, *limit_in(&own, is_time));
    }
    bool is_held = holds(exporter, is_time ? HOLDS_TIME : HOLDS_MEMORY);
    if (least == most || !holds(exporter, HOLDS_CASE_LIMITS)) {
        if (least != most && is_held)
            export_warn(
                exporter, is_time ? "one-time-limit" : "one-memory-limit",
                "changed: %s has one %s limit for all tests, so they get the largest, %g %s", title,
                what, most, unit);
        *limit = most;
        for (size_t i = 0; i < draft->scheme.cases.count; i++)
            *limit_in(&scheme_case(&draft->scheme, i)->limits, is_time) = 0;
    }
    if (*limit > 0 && !is_held)
        export_warn(exporter, is_time ? "no-time-limit" : "no-memory-limit",
                    "dropped: the %s limit of %g %s, which a package for %s cannot hold", what,
                    *limit, unit, title);
    if (*limit == 0 && holds(exporter, is_time ? DEMANDS_TIME : DEMANDS_MEMORY)) {
        *limit = is_time ? USUAL_SECONDS : USUAL_MIB;
        export_note(exporter, NULL,
                    "changed: no %s limit was stated, so it is %g %s; see --%s-limit", what, *limit,
                    unit, what);
    }
}

void target_fit(struct exporter *exporter, struct draft *draft)
{
    const struct target *target = exporter->target;
    fit_samples(exporter, draft);
    fit_limit(exporter, draft, true);
    fit_limit(exporter, draft, false);
    fit_groups(exporter, draft);
    fit_points(exporter, &draft->scheme);
    if (!holds(exporter, HOLDS_TITLE) && draft->has_own_title)
        export_note(exporter, NULL, "dropped: the title, \"%s\"", draft->title);
    if (!holds(exporter, HOLDS_STATEMENT) && draft->wording.parts[WORDING_DESCRIPTION])
        export_note(exporter, NULL, "dropped: the statement");
    if (!draft->problem && draft->comparison && draft->comparison->ignores_case &&
        !is_kattis_format(target->format))
        export_note(exporter, NULL,
                    "changed: %s ignored letter case in answers, and other judges do not",
                    draft->origin->title);
}
