/* The one scorer, on small trees whose scores are worked out by hand. */
#include "../support/tap.h"

#include "package/model/groups.h"
#include "package/model/model.h"

#include <math.h>

static const struct rules any_rules;

/* Adds `count` tests to a group.  They take the next item numbers, and are each worth `points`. */
static void add_tests(struct groups *groups, uint32_t group, size_t count, double points)
{
    uint32_t item = 0;
    for (uint32_t i = 0; i < groups->nodes.count; i++)
        item += groups_node(groups, i)->rules != NULL;
    while (count-- > 0)
        groups_add(groups, group,
                   (struct node){.rules = &any_rules, .item = item++, .points = points});
}

/* Scores a solution that is described by a letter for each test: A passes, W fails, H gets half. */
static double score(struct groups *groups, const char *results)
{
    struct score scores[16];
    for (size_t i = 0; results[i]; i++)
        scores[i] = score_of_share(results[i] == 'H' ? 0.5 : results[i] == 'A');
    return groups_score(groups, scores);
}

static void each_way_of_combining(void)
{
    static const struct {
        struct node group;
        const char *results;
        double wanted;
    } cases[] = {
        {{.scoring = SCORING_SUM}, "AWH", 15},
        {{.scoring = SCORING_ALL, .points = 70}, "AAA", 70},
        {{.scoring = SCORING_ALL, .points = 70}, "AAH", 0},
        {{.scoring = SCORING_MIN}, "AHA", 5},
        {{.scoring = SCORING_MAX}, "WHW", 5},
        {{.scoring = SCORING_MEAN}, "AAW", 20.0 / 3},
        {{.scoring = SCORING_LAST}, "AWH", 5},
        {{.scoring = SCORING_ALL, .points = 70, .acceptance = ACCEPT_ANY}, "WAW", 70},
        {{.scoring = SCORING_ALL, .points = 70, .acceptance = ACCEPT_ANY}, "WHW", 0},
        {{.scoring = SCORING_ALL, .points = 70, .acceptance = ACCEPT_ALWAYS}, "WWW", 70},
        {{.scoring = SCORING_SUM, .stopping = STOP_AT_FAILURE}, "AHA", 15},
        {{.scoring = SCORING_MIN, .stopping = STOP_AT_FAILURE}, "AHA", 5},
        {{.scoring = SCORING_MIN, .stopping = STOP_AND_ZERO}, "AHA", 0},
        {{.scoring = SCORING_MIN, .stopping = STOP_AND_ZERO}, "AAH", 5},
        {{.scoring = SCORING_MEAN, .stopping = STOP_AT_FAILURE}, "AWA", 5},
        {{.scoring = SCORING_SUM, .stopping = STOP_AT_SUCCESS, .points = 20}, "AAA", 20},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct groups groups = {0};
        add_tests(&groups, groups_add(&groups, NO_NODE, cases[i].group), 3, 10);
        double found = score(&groups, cases[i].results);
        groups_free(&groups);
        REQUIRE(fabs(found - cases[i].wanted) < 1e-9, "case %zu scores %g", i, found);
    }
}

static void each_unit_of_a_score(void)
{
    static const struct {
        struct score score;
        double wanted;
    } cases[] = {
        {{0.25, SCORE_SHARE, false}, 2.5},      {{0.29, SCORE_FLOORED_SHARE, false}, 2},
        {{0.7, SCORE_FLOORED_SHARE, false}, 7}, {{42, SCORE_POINTS, true}, 42},
        {{0, SCORE_POINTS, true}, 0},           {{0, SCORE_SHARE, false}, -3},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        struct groups groups = {0};
        uint32_t root = groups_add(&groups, NO_NODE, (struct node){0});
        groups_add(&groups, root,
                   (struct node){.rules = &any_rules, .points = 10, .reject_points = -3});
        double found = groups_score(&groups, &cases[i].score);
        groups_free(&groups);
        REQUIRE(found == cases[i].wanted, "case %zu scores %g", i, found);
    }
}

/* Three subtasks of one test each, worth 1, 10 and 100.  Returns their indexes in `subtasks`. */
static struct groups three_subtasks(uint32_t subtasks[3])
{
    struct groups groups = {0};
    uint32_t root = groups_add(&groups, NO_NODE, (struct node){0});
    for (size_t i = 0; i < 3; i++) {
        subtasks[i] = groups_add(
            &groups, root, (struct node){.scoring = SCORING_ALL, .points = pow(10, (double)i)});
        add_tests(&groups, subtasks[i], 1, 0);
    }
    return groups;
}

static void a_dependency_passes_its_failure_on(void)
{
    uint32_t subtasks[3];
    struct groups groups = three_subtasks(subtasks);
    groups_require(&groups, subtasks[1], subtasks[0]);
    groups_require(&groups, subtasks[2], subtasks[1]);
    double found[] = {score(&groups, "WAA"), score(&groups, "AWA"), score(&groups, "AAA")};
    groups_free(&groups);
    REQUIRE(found[0] == 0 && found[1] == 1 && found[2] == 111, "%g, %g, %g", found[0], found[1],
            found[2]);
}

static void a_group_can_depend_on_a_later_one(void)
{
    uint32_t subtasks[3];
    struct groups groups = three_subtasks(subtasks);
    groups_require(&groups, subtasks[0], subtasks[2]);
    double found[] = {score(&groups, "AAW"), score(&groups, "AWA"), score(&groups, "AAW")};
    groups_free(&groups);
    REQUIRE(found[0] == 10 && found[1] == 101 && found[2] == 10, "%g, %g, %g", found[0], found[1],
            found[2]);
}

static void a_failed_pretest_ends_all_scoring(void)
{
    uint32_t subtasks[3];
    struct groups groups = three_subtasks(subtasks);
    node_first(&groups, groups_node(&groups, subtasks[1]))->halts = true;
    double found[] = {score(&groups, "AWA"), score(&groups, "WAA")};
    groups_free(&groups);
    REQUIRE(found[0] == 1 && found[1] == 110, "%g, %g", found[0], found[1]);
}

static void full_marks_leave_the_last_scores_alone(void)
{
    uint32_t subtasks[3];
    struct groups groups = three_subtasks(subtasks);
    score(&groups, "AWA");
    double full = groups_full_score(&groups, groups_node(&groups, 0));
    double second = groups_node(&groups, subtasks[1])->score;
    double third = groups_node(&groups, subtasks[2])->score;
    groups_free(&groups);
    REQUIRE(full == 111 && second == 0 && third == 100, "%g, %g, %g", full, second, third);
}

int main(void)
{
    RUN(each_way_of_combining);
    RUN(each_unit_of_a_score);
    RUN(a_dependency_passes_its_failure_on);
    RUN(a_group_can_depend_on_a_later_one);
    RUN(a_failed_pretest_ends_all_scoring);
    RUN(full_marks_leave_the_last_scores_alone);
    return tap_done();
}
