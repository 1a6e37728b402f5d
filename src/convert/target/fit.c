/* Reduces a draft's groups, limits and texts to what a target supports. */
#include "convert/target/exporter.h"

#include "base/memory.h"
#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>

static bool holds(const struct exporter *exporter, enum capability holding)
{
    return exporter->target->holds & holding;
}

/* Each test is listed once, with its share of every group that it was in. */
static void merge_subtasks(struct draft *draft)
{
    struct groups merged = {0};
    const struct groups *groups = &draft->groups;
    uint32_t root = groups_add(&merged, NO_NODE, (struct node){0}),
             samples = groups_add(&merged, root, *draft_samples(draft)),
             sum = groups_add(&merged, root, (struct node){0});
    FOR_CHILDREN (leaf, groups, draft_samples(draft))
        groups_add(&merged, samples, *leaf);
    FOR_SUBTASKS (group, draft) {
        size_t count = 0, index = 0;
        FOR_CHILDREN (leaf, groups, group)
            count++;
        FOR_CHILDREN (leaf, groups, group) {
            struct draft_test *test = draft_case(draft, leaf);
            if (test->number == 0)
                test->number = groups_add(&merged, sum,
                                          (struct node){.rules = leaf->rules, .item = leaf->item});
            groups_node(&merged, (uint32_t)test->number)->points +=
                group->scoring == SCORING_SUM ? leaf->points
                                              : share_of(group->points, index++, count);
        }
    }
    for (size_t i = 0; i < draft->cases.count; i++)
        draft_test(&draft->cases, i)->number = 0;
    groups_free(&draft->groups);
    draft->groups = merged;
}

/* Returns false if the group needs a later one, or that would take too many copies of tests. */
static bool list_needed(const struct groups *groups, const struct node *group,
                        struct vector *leaves, uint32_t *seen, size_t *room)
{
    uint32_t mark = groups_index(groups, group);
    FOR_CHILDREN (leaf, groups, group)
        seen[leaf->item] = mark;
    for (size_t i = 0; i < group->need_count; i++) {
        const struct node *needed = node_need(groups, group, i);
        if (needed >= group || needed->need_count > 0 || needed->scoring == SCORING_MAX)
            return false;
        FOR_CHILDREN (leaf, groups, needed) {
            if (*room == 0)
                return false;
            if (seen[leaf->item] != mark)
                vector_add(leaves, leaf, sizeof *leaf);
            *room -= seen[leaf->item] != mark;
            seen[leaf->item] = mark;
        }
    }
    return true;
}

/* A subtask that needs all its tests can hold those of the subtasks that it needs, to the same
 * effect. */
static void absorb_needs(struct exporter *exporter, struct draft *draft)
{
    enum { COPIES = 8 };
    struct groups *groups = &draft->groups;
    uint32_t *seen = xcalloc(draft->cases.count, sizeof *seen);
    size_t room = COPIES * draft->cases.count;
    for (uint32_t index = draft_samples(draft)->next; index;
         index = groups_node(groups, index)->next) {
        struct node *group = groups_node(groups, index);
        struct vector leaves = {0};
        if (group->scoring == SCORING_ALL && group->need_count > 0 &&
            list_needed(groups, group, &leaves, seen, &room)) {
            export_note(
                exporter, NULL,
                "changed: subtask %s now includes the tests of the subtasks that it depends on",
                group->name);
            group->need_count = 0;
            for (const struct node *leaf = leaves.items;
                 leaf && leaf < (const struct node *)leaves.items + leaves.count; leaf++)
                groups_add(groups, index, (struct node){.rules = leaf->rules, .item = leaf->item});
        }
        vector_free(&leaves);
    }
    free(seen);
    FOR_CHILDREN (group, groups, groups_node(groups, 0))
        group->is_needed = false;
    FOR_SUBTASKS (group, draft)
        for (size_t i = 0; i < group->need_count; i++)
            node_need(groups, group, i)->is_needed = true;
}

/* Kattis has no dependencies.  DMOJ stops altogether at a failed batch that is worth nothing. */
static bool must_absorb_needs(const struct exporter *exporter, const struct draft *draft)
{
    const struct package_format *format = exporter->target->format;
    bool needs_worthless = false;
    FOR_CHILDREN (group, &draft->groups, groups_node(&draft->groups, 0))
        needs_worthless |= group->is_needed && groups_full_score(&draft->groups, group) == 0;
    return draft->is_scored &&
           (is_kattis_format(format) ||
            (format == &format_dmoj && format != draft->origin && needs_worthless));
}

static void fit_groups(struct exporter *exporter, struct draft *draft)
{
    const char *title = exporter->target->title;
    if (!holds(exporter, HOLDS_SUBTASKS)) {
        if (draft_has_subtasks(draft))
            export_warn_of_scores(exporter, "no-subtasks",
                                  "dropped: the subtasks, which %s does not support%s", title,
                                  draft->is_scored && holds(exporter, HOLDS_POINTS)
                                      ? "; their points are shared among their tests"
                                      : "");
        merge_subtasks(draft);
        draft->has_own_subtasks = false;
    }
    if (must_absorb_needs(exporter, draft))
        absorb_needs(exporter, draft);
    uint32_t number = 0;
    FOR_SUBTASKS (group, draft) {
        group->item = ++number;
        if (group->scoring == SCORING_MAX && !holds(exporter, HOLDS_BEST)) {
            export_warn_of_scores(
                exporter, "no-scoring",
                "changed: subtask %s needs all its tests, because %s cannot count only the best",
                group->name, title);
            group->scoring = SCORING_ALL;
        }
        if (group->need_count > 0 && !holds(exporter, HOLDS_NEEDS)) {
            export_warn_of_scores(
                exporter, "no-dependency",
                "dropped: that subtask %s depends on others, which %s cannot hold",
                group->name ? group->name : "secret", title);
            group->need_count = 0;
        }
    }
}

/* Calls `visit` with each number that gives points: a subtask's own, or else those of its tests. */
static void each_points(struct draft *draft, void (*visit)(void *context, double *points),
                        void *context)
{
    FOR_SUBTASKS (group, draft) {
        if (group->scoring != SCORING_SUM)
            visit(context, &group->points);
        FOR_CHILDREN (leaf, &draft->groups, group)
            if (group->scoring != SCORING_ALL)
                visit(context, &leaf->points);
    }
}

struct sharing {
    size_t parts, given;
};

static void count_part(void *context, double *points)
{
    *points = 0;
    ((struct sharing *)context)->parts++;
}

/* Whole points stay whole, so more than 100 tests get one each. */
static void give_share(void *context, double *points)
{
    struct sharing *sharing = context;
    *points = share_of(fmax(100, (double)sharing->parts), sharing->given++, sharing->parts);
}

static void round_points(void *is_rounded, double *points)
{
    double before = *points;
    *points = before > 0 ? fmax(1, round(before)) : 0;
    *(bool *)is_rounded |= fabs(*points - before) > 1e-9;
}

static void fit_points(struct exporter *exporter, struct draft *draft)
{
    if (draft->is_scored && !holds(exporter, HOLDS_POINTS))
        export_warn_of_scores(exporter, "no-points",
                              "dropped: the points, which %s does not support",
                              exporter->target->title);
    if (!draft->is_scored && holds(exporter, DEMANDS_POINTS)) {
        struct sharing sharing = {0};
        each_points(draft, count_part, &sharing);
        each_points(draft, give_share, &sharing);
        export_note(exporter, NULL, "changed: no points were stated, so %.0f are shared equally",
                    draft_total(draft));
    }
    bool is_rounded = false;
    if (holds(exporter, HOLDS_POINTS) && !holds(exporter, HOLDS_FRACTIONS))
        each_points(draft, round_points, &is_rounded);
    if (is_rounded)
        export_warn_of_scores(exporter, "rounded",
                              "changed: %s takes whole points, and they now add up to %.0f",
                              exporter->target->title, draft_total(draft));
}

/* Numbers the tests and the samples in the order of their first leaves. */
static void number_tests(struct exporter *exporter, struct draft *draft,
                         const struct groups *groups, const struct node *node)
{
    FOR_CHILDREN (child, groups, node)
        number_tests(exporter, draft, groups, child);
    struct draft_test *test = node->rules ? draft_case(draft, node) : NULL;
    struct vector *list = node->is_sample ? &draft->samples : &draft->tests;
    if (!test)
        return;
    size_t *number = node->is_sample ? &test->sample_number : &test->number;
    if (*number > 0)
        return;
    *number = list->count + 1;
    test->points = node->points;
    vector_add(list, test, sizeof *test);
}

static double *limit_in(struct limits *limits, bool is_time)
{
    return is_time ? &limits->seconds : &limits->mib;
}

static const char *where_noted(const struct target *target, bool is_time)
{
    if (is_time && is_kattis_format(target->format))
        return "; .timelimit has it for other tools";
    return target->format == &format_dmoj ? "; a comment in init.yml has it" : "";
}

/* A limit that all tests share becomes the package's.  So does the largest, where it must. */
static void fit_limit(struct exporter *exporter, struct draft *draft, bool is_time)
{
    const char *what = is_time ? "time" : "memory", *unit = is_time ? "s" : "MiB",
               *title = exporter->target->title;
    double *limit = limit_in(&draft->limits, is_time), least = HUGE_VAL, most = 0;
    for (size_t i = 0; i < draft->cases.count; i++) {
        struct limits own = draft_test(&draft->cases, i)->rules.limits;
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
        for (size_t i = 0; i < draft->cases.count; i++)
            *limit_in(&draft_test(&draft->cases, i)->rules.limits, is_time) = most;
    }
    if (*limit > 0 && !is_held)
        export_warn(exporter, is_time ? "no-time-limit" : "no-memory-limit",
                    "dropped: the %s limit of %g %s, which a package for %s cannot state%s", what,
                    *limit, unit, title, where_noted(exporter->target, is_time));
    if (*limit == 0 && holds(exporter, is_time ? DEMANDS_TIME : DEMANDS_MEMORY)) {
        *limit = is_time ? USUAL_SECONDS : USUAL_MIB;
        export_note(exporter, NULL,
                    "changed: no %s limit was stated, so it is %g %s; see --%s-limit", what, *limit,
                    unit, what);
    }
}

void target_fit(struct exporter *exporter, struct draft *draft)
{
    if (draft->is_copied) {
        number_tests(exporter, draft, draft_tree(draft), groups_node(draft_tree(draft), 0));
        return;
    }
    fit_limit(exporter, draft, true);
    fit_limit(exporter, draft, false);
    draft->is_scored = draft->scheme.is_scored;
    if (!draft->keeps_tree) {
        target_flatten(exporter, draft);
        if (!exporter_is_ok(exporter))
            return;
        draft->is_scored = draft_total(draft) > 0;
        fit_groups(exporter, draft);
        fit_points(exporter, draft);
    }
    number_tests(exporter, draft, draft_tree(draft), groups_node(draft_tree(draft), 0));
    if (exporter->target->fit)
        exporter->target->fit(exporter, draft);
    target_fit_scores(exporter, draft);
    if (*exporter->refusal)
        return;

    if (!holds(exporter, HOLDS_TITLE) && draft->has_own_title)
        export_drop(exporter, NULL, "no-title", "the title, \"%s\"", draft->title);
    if (!holds(exporter, HOLDS_STATEMENT) &&
        draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION])
        export_drop(exporter, NULL, "no-statement", "the statement");
}
