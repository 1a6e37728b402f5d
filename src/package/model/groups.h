/* The tree of a package's groups, and the scorer.  Each leaf is one listing of a test.  Every
 * judge's way of scoring is a setting of these nodes. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_GROUPS_H
#define LUCKYPIPE_PACKAGE_MODEL_GROUPS_H

#include "base/buffer.h"
#include "package/model/program.h"

#include <stdint.h>

enum scoring {
    SCORING_SUM,
    SCORING_ALL, /* the group's own points, if it is accepted */
    SCORING_MIN,
    SCORING_MAX,
    SCORING_MEAN,
    SCORING_LAST, /* the result of the last child that was run */
};

/* When a group skips its remaining children. */
enum stopping {
    STOP_NEVER,
    STOP_AT_FAILURE,
    STOP_AND_ZERO,   /* at a failure, and the skipped children count as 0 */
    STOP_AT_SUCCESS, /* once the group has earned its own points */
};

/* Which of the children that were run must be accepted for the group to be. */
enum acceptance { ACCEPT_ALL, ACCEPT_ANY, ACCEPT_ALWAYS };

#define NO_NODE UINT32_MAX

/* Scores that differ by no more than this are equal. */
#define SCORE_TOLERANCE 1e-6

/* The settings that only the groups of Kattis's format have. */
struct group_grading {
    const struct program *grader; /* in place of `scoring` and `acceptance`; or NULL */
    const char *arguments;        /* for the grader */
    double least, most;           /* the range of the group's score; either may be infinite */
    bool takes_worst_verdict;     /* of its children, and not the first that is not AC */
    bool program_decides_score; /* a program decides its score, so that may be anywhere in the range
                                 */
    bool checker_scores_tests;  /* the checker does, for each test */
    bool is_range_unchecked;    /* otherwise a program's score outside it is a judge error */
};

struct node {
    const char *name;          /* of a group; NULL for one that only holds others together */
    const struct rules *rules; /* for a leaf; NULL for a group */
    double points; /* for a leaf that is passed; for a group, where the settings above say so */
    double reject_points; /* for a leaf that is failed */
    /* For a leaf: its test in a dataset, or its case in a scheme; a group's is unused. */
    uint32_t item;
    const struct group_grading *grading; /* of a group; or NULL */
    uint8_t scoring, stopping, acceptance;
    /* Only the points that a checker gives to its tests are aggregated.  If there are none, the
     * group gets its own points when all its tests pass. */
    bool counts_only_checker_points;
    bool is_unscored; /* the group above takes no notice of it */
    bool is_sample;
    bool halts; /* if this leaf is run and fails, no later one is */

    /* The rest are set by groups.c. */
    double score;
    uint8_t verdict; /* enum run_verdict; known only from groups_grade */
    bool is_accepted, is_needed;
    uint32_t first, last, next; /* children and sibling; 0 for none */
    uint32_t first_need, need_count;
};

/* One tree or several.  All zeros is an empty one. */
struct groups {
    struct vector nodes, needs;
    bool needs_later; /* some group needs one that does not come before it */
    struct node dropped;
};

/* Adds a node as the last child of `parent` or, under NO_NODE, as a root.  Returns its index.
 * Pointers to nodes become invalid. */
uint32_t groups_add(struct groups *groups, uint32_t parent, struct node node);

/* Makes `group` run only if `needed` is accepted.  All the needs of one group must be added in a
 * row. */
void groups_require(struct groups *groups, uint32_t group, uint32_t needed);

/* Makes a root the last child of a group. */
void groups_append(struct groups *groups, uint32_t parent, uint32_t child);

/* Moves the children for which `is_late` is true after the others. */
void groups_move_last(struct groups *groups, struct node *parent,
                      bool (*is_late)(const struct groups *groups, const struct node *child));

/* Returns what a node scores if every test is passed.  That is infinite if a program decides the
 * score, and no range limits it. */
double groups_full_score(const struct groups *groups, const struct node *node);

/* What a solution got on one test. */
struct score {
    double amount;
    enum { SCORE_SHARE, SCORE_FLOORED_SHARE /* of the points, rounded down */, SCORE_POINTS } unit;
    bool is_accepted;
};

/* Returns the score for a share of a test's points, from 0 to 1. */
static inline struct score score_of_share(double share)
{
    return (struct score){share, SCORE_SHARE, share >= 1};
}

/* Returns what a tree scores, given the score of each item.  Also sets `score` in each node that
 * was run. */
double groups_score(struct groups *groups, const struct score *earned);

/* The verdict and the score of a test or a group. */
struct grade {
    enum run_verdict verdict;
    double score;
};

/* What groups_grade needs besides the scores. */
struct grade_source {
    const enum run_verdict *verdicts; /* by item */
    /* Returns what the grader of `group` makes of `count` `children`. */
    struct grade (*run_grader)(void *context, const struct node *group,
                               const struct grade *children, size_t count);
    void *context;
};

/* Like groups_score, but also runs the graders, and sets `verdict` in each node. */
double groups_grade(struct groups *groups, const struct score *earned,
                    const struct grade_source *source);

/* Returns a copy of the trees, for the caller to free. */
struct groups groups_copy(const struct groups *groups);

/* Frees the trees. */
void groups_free(struct groups *groups);

/* Returns the node at an index. */
static inline struct node *groups_node(const struct groups *groups, uint32_t index)
{
    return index < groups->nodes.count ? (struct node *)groups->nodes.items + index
                                       : (struct node *)&groups->dropped;
}

/* Returns the index of a node. */
static inline uint32_t groups_index(const struct groups *groups, const struct node *node)
{
    return node == &groups->dropped ? NO_NODE
                                    : (uint32_t)(node - (const struct node *)groups->nodes.items);
}

/* Returns a group's first child, or NULL. */
static inline struct node *node_first(const struct groups *groups, const struct node *parent)
{
    return parent->first ? groups_node(groups, parent->first) : NULL;
}

/* Returns a node's next sibling, or NULL. */
static inline struct node *node_next(const struct groups *groups, const struct node *node)
{
    return node->next ? groups_node(groups, node->next) : NULL;
}

#define FOR_CHILDREN(child, groups, parent)                                                        \
    for (struct node * (child) = node_first(groups, parent); (child);                              \
         (child) = node_next(groups, child))

/* Returns one of the groups that a node needs. */
static inline struct node *node_need(const struct groups *groups, const struct node *node,
                                     size_t index)
{
    return groups_node(groups, ((const uint32_t *)groups->needs.items)[node->first_need + index]);
}

#endif
