/* The tree of a package's groups, whose leaves are places of tests, and the one scorer.  Every
 * judge's way of scoring is a setting of these nodes. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_GROUPS_H
#define LUCKYPIPE_PACKAGE_MODEL_GROUPS_H

#include "base/buffer.h"

#include <stdint.h>

enum scoring {
    SCORING_SUM,
    SCORING_ALL, /* the group's own points, if it is accepted */
    SCORING_MIN,
    SCORING_MAX,
    SCORING_MEAN,
    SCORING_LAST, /* the result of the last child that was run */
};

/* When a group leaves its further children out. */
enum stopping {
    STOP_NEVER,
    STOP_AT_FAILURE,
    STOP_AND_ZERO,   /* at a failure, and they count as 0 */
    STOP_AT_SUCCESS, /* once it has its own points */
};

/* Which of the children that were run must be accepted for the group to be. */
enum acceptance { ACCEPT_ALL, ACCEPT_ANY, ACCEPT_ALWAYS };

#define NO_NODE UINT32_MAX

struct node {
    const char *name;          /* of a group; NULL for one that only holds others together */
    const struct rules *rules; /* of a leaf; NULL for a group */
    double points; /* of a leaf that is passed; of a group, where the settings above say so */
    double reject_points; /* of a leaf that is not */
    uint32_t item; /* of a leaf: its test in a dataset, and otherwise its case; a group's is free */
    uint8_t scoring, stopping, acceptance;
    bool is_sample;
    bool halts; /* if this leaf is run and fails, no later one is */

    /* The rest are set by groups.c. */
    double score;
    bool is_accepted, is_needed;
    uint32_t first, last, next; /* children and sibling; 0 for none */
    uint32_t first_need, need_count;
};

/* One tree or several.  All zeros is none.  Once memory has run out, nodes are dropped. */
struct groups {
    struct vector nodes, needs;
    bool needs_later; /* some group needs one that does not come before it */
    struct node dropped;
};

/* Adds a last child or, under NO_NODE, a root.  Returns its index; pointers to nodes go stale. */
uint32_t groups_add(struct groups *groups, uint32_t parent, struct node node);

/* Adds a group that must be accepted for this one to be run.  A group's needs are added together.
 */
void groups_require(struct groups *groups, uint32_t group, uint32_t needed);

/* Makes a root the last child of a group. */
void groups_append(struct groups *groups, uint32_t parent, uint32_t child);

/* Puts the children that it is true of after the others. */
void groups_move_last(struct groups *groups, struct node *parent,
                      bool (*is_late)(const struct groups *groups, const struct node *child));

/* What a node scores if every test is passed. */
double groups_full_score(const struct groups *groups, const struct node *node);

/* What a solution got on one test. */
struct score {
    double amount;
    enum { SCORE_SHARE, SCORE_FLOORED_SHARE /* of the points, rounded down */, SCORE_POINTS } unit;
    bool is_accepted;
};

static inline struct score score_of_share(double share)
{
    return (struct score){share, SCORE_SHARE, share >= 1};
}

/* What a tree scores, given what each item earned.  Each node that was run has its score then. */
double groups_score(struct groups *groups, const struct score *earned);

void groups_free(struct groups *groups);

static inline struct node *groups_node(const struct groups *groups, uint32_t index)
{
    return index < groups->nodes.count ? (struct node *)groups->nodes.items + index
                                       : (struct node *)&groups->dropped;
}

static inline uint32_t groups_index(const struct groups *groups, const struct node *node)
{
    return node == &groups->dropped ? NO_NODE
                                    : (uint32_t)(node - (const struct node *)groups->nodes.items);
}

/* These two give NULL if there is none. */
static inline struct node *node_first(const struct groups *groups, const struct node *parent)
{
    return parent->first ? groups_node(groups, parent->first) : NULL;
}

static inline struct node *node_next(const struct groups *groups, const struct node *node)
{
    return node->next ? groups_node(groups, node->next) : NULL;
}

#define FOR_CHILDREN(child, groups, parent)                                                        \
    for (struct node * (child) = node_first(groups, parent); (child);                              \
         (child) = node_next(groups, child))

static inline struct node *node_need(const struct groups *groups, const struct node *node,
                                     size_t index)
{
    return groups_node(groups, ((const uint32_t *)groups->needs.items)[node->first_need + index]);
}

#endif
