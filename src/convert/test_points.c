#include "convert/test_points.h"

#include <math.h>

static bool has_scoring_program(const struct draft *draft)
{
    for (size_t i = 0; i < draft->program_count; i++)
        if (draft->programs[i].traits.score_sources)
            return true;
    return false;
}

/* Returns the most that a group's checker can score it, or 0 if its tests' own points say so.
 * Returns infinity if nothing does. */
static double most_of(const struct groups *groups, const struct node *group)
{
    if (group->counts_only_checker_points && group->points > 0)
        return group->points;
    if (!group->grading || !group->grading->checker_scores_tests)
        return 0;
    /* A test is worth 1 unless the package has an accept_score. */
    FOR_CHILDREN (leaf, groups, group)
        if (leaf->rules && leaf->points > 1)
            return 0;
    return group->grading->most;
}

bool test_points_derive(struct draft *draft)
{
    struct groups *groups = &draft->scheme.groups;
    bool all_have_maximum = true;
    for (uint32_t i = 0; has_scoring_program(draft) && i < groups->nodes.count; i++) {
        struct node *group = groups_node(groups, i);
        size_t tests = 0;
        FOR_CHILDREN (leaf, groups, group)
            tests += leaf->rules && !leaf->is_sample;
        double most = tests > 0 ? most_of(groups, group) : 0;
        all_have_maximum &= !isinf(most);
        if (most <= 0 || isinf(most))
            continue;

        group->counts_only_checker_points = false;
        FOR_CHILDREN (leaf, groups, group) {
            if (!leaf->rules)
                continue;
            leaf->points = group->scoring == SCORING_SUM ? most / (double)tests : most;
            scheme_case(&draft->scheme, leaf->item)->points = leaf->points;
        }
    }
    return all_have_maximum;
}

static void describe_below(struct draft *draft, const struct node *node, bool is_all_or_nothing)
{
    if (node->rules && node->item < draft->scheme.cases.count) {
        struct draft_test *test = draft_case(draft, node);
        test->source_points = scheme_case(&draft->scheme, node->item)->points;
        test->scale = 1;
        test->is_all_or_nothing = is_all_or_nothing;
    }
    FOR_CHILDREN (child, &draft->scheme.groups, node)
        describe_below(draft, child, is_all_or_nothing || node->scoring == SCORING_ALL);
}

void test_points_describe(struct draft *draft)
{
    describe_below(draft, groups_node(&draft->scheme.groups, 0), false);
}
