#include "package/model/groups.h"

#include <math.h>

void groups_append(struct groups *groups, uint32_t parent, uint32_t child)
{
    struct node *above = groups_node(groups, parent);
    *(above->last ? &groups_node(groups, above->last)->next : &above->first) = child;
    above->last = child;
}

uint32_t groups_add(struct groups *groups, uint32_t parent, struct node node)
{
    uint32_t index = (uint32_t)groups->nodes.count;
    node.is_needed = false;
    node.first = node.last = node.next = node.need_count = 0;
    vector_add(&groups->nodes, &node, sizeof node);
    if (parent != NO_NODE)
        groups_append(groups, parent, index);
    return index;
}

void groups_move_last(struct groups *groups, struct node *parent,
                      bool (*is_late)(const struct groups *groups, const struct node *child))
{
    uint32_t firsts[2] = {0, 0}, lasts[2] = {0, 0};
    for (uint32_t index = parent->first, next; index; index = next) {
        struct node *child = groups_node(groups, index);
        bool part = is_late(groups, child);
        next = child->next;
        child->next = 0;
        *(lasts[part] ? &groups_node(groups, lasts[part])->next : &firsts[part]) = index;
        lasts[part] = index;
    }
    *(lasts[0] ? &groups_node(groups, lasts[0])->next : &firsts[0]) = firsts[1];
    parent->first = firsts[0];
    parent->last = lasts[1] ? lasts[1] : lasts[0];
}

void groups_require(struct groups *groups, uint32_t group, uint32_t needed)
{
    struct node *node = groups_node(groups, group);
    if (node->need_count == 0)
        node->first_need = (uint32_t)groups->needs.count;
    vector_add(&groups->needs, &needed, sizeof needed);
    node->need_count++;
    groups_node(groups, needed)->is_needed = true;
    groups->needs_later |= needed >= group;
}

struct scorer {
    const struct groups *groups;
    const struct score *earned; /* NULL if all is passed; the nodes are then left as they are */
    const struct grade_source *source; /* or NULL, if no grader is run */
    bool dependencies_matter, is_halted;
    bool is_trying; /* a group that is not run stays as it is */
};

struct result {
    double score;
    bool is_accepted;
    enum run_verdict verdict;
};

static double combine(enum scoring scoring, double so_far, double score)
{
    if (scoring == SCORING_MIN || scoring == SCORING_MAX)
        return scoring == SCORING_MIN ? fmin(so_far, score) : fmax(so_far, score);
    return scoring == SCORING_LAST ? score : so_far + score;
}

static struct result score_node(struct scorer *scorer, struct node *node);

/* Whether verdict `a` is worse than `b`, in the order of Kattis's default grader. */
static bool is_worse(enum run_verdict a, enum run_verdict b)
{
    static const int ranks[RUN_SKIPPED + 1] = {
        [RUN_WA] = 1, [RUN_OLE] = 2, [RUN_TLE] = 3, [RUN_MLE] = 4, [RUN_RE] = 5, [RUN_JE] = 6};
    return ranks[a] > ranks[b];
}

/* A group's result so far. */
struct tally {
    struct result all;
    size_t scores; /* that have been combined */
    bool has_accepted;
    struct vector grades; /* for a grader */
};

static void add_child(const struct scorer *scorer, const struct node *group,
                      const struct node *child, struct result one, struct tally *tally)
{
    struct result *all = &tally->all;
    bool is_last_only = group->scoring == SCORING_LAST;
    if (!group->counts_only_checker_points ||
        (scorer->earned && scorer->earned[child->item].unit == SCORE_POINTS))
        all->score =
            tally->scores++ == 0 ? one.score : combine(group->scoring, all->score, one.score);
    if (all->is_accepted || is_last_only ||
        (group->grading && group->grading->takes_worst_verdict &&
         is_worse(one.verdict, all->verdict)))
        all->verdict = one.verdict;
    all->is_accepted = one.is_accepted && (all->is_accepted || is_last_only);
    tally->has_accepted = one.is_accepted || (tally->has_accepted && !is_last_only);
    if (group->stopping == STOP_AND_ZERO && !one.is_accepted && child->next)
        all->score = combine(group->scoring, all->score, 0);
    if (scorer->source && group->grading && group->grading->grader)
        vector_add(&tally->grades, &(struct grade){one.verdict, one.score}, sizeof(struct grade));
}

/* Returns the most that a program can give to a group, given what its children would add up to. */
static double limit_full_score(const struct groups *groups, const struct node *group, double score)
{
    bool is_open = group->grading->grader != NULL;
    FOR_CHILDREN (child, groups, group)
        is_open |= child->rules && !child->is_unscored && group->grading->checker_scores_tests;
    return is_open ? group->grading->most : fmin(score, group->grading->most);
}

static struct result score_group(struct scorer *scorer, const struct node *group)
{
    struct tally tally = {.all.is_accepted = true};
    struct result *all = &tally.all;
    FOR_CHILDREN (child, scorer->groups, group) {
        struct result one = score_node(scorer, child);
        if (child->is_unscored)
            continue;
        add_child(scorer, group, child, one, &tally);
        if (group->stopping == STOP_AT_SUCCESS ? all->score == group->points
                                               : group->stopping != STOP_NEVER && !one.is_accepted)
            break;
    }
    all->is_accepted |= group->acceptance == ACCEPT_ALWAYS ||
                        (group->acceptance == ACCEPT_ANY && tally.has_accepted);
    if (all->is_accepted)
        all->verdict = RUN_AC;
    if (group->scoring == SCORING_ALL || (group->counts_only_checker_points && tally.scores == 0))
        all->score = all->is_accepted ? group->points : 0;
    if (group->scoring == SCORING_MEAN && tally.scores > 0)
        all->score /= (double)tally.scores;

    if (tally.grades.count > 0) {
        struct grade grade = scorer->source->run_grader(scorer->source->context, group,
                                                        tally.grades.items, tally.grades.count);
        *all = (struct result){grade.score, grade.verdict == RUN_AC, grade.verdict};
    }
    vector_free(&tally.grades);
    if (!scorer->earned && group->grading && group->grading->program_decides_score)
        all->score = limit_full_score(scorer->groups, group, all->score);
    return *all;
}

static struct result score_leaf(const struct scorer *scorer, const struct node *leaf)
{
    struct score earned = scorer->earned ? scorer->earned[leaf->item] : score_of_share(1);
    double score = earned.unit == SCORE_POINTS ? earned.amount : earned.amount * leaf->points;
    if (earned.amount <= 0 && !earned.is_accepted)
        score = leaf->reject_points;
    enum run_verdict verdict = earned.is_accepted ? RUN_AC : RUN_WA;
    return (struct result){earned.unit == SCORE_FLOORED_SHARE ? floor(score + 1e-9) : score,
                           earned.is_accepted,
                           scorer->source ? scorer->source->verdicts[leaf->item] : verdict};
}

static void reject(const struct groups *groups, struct node *node)
{
    node->is_accepted = false;
    node->score = 0;
    node->verdict = RUN_SKIPPED;
    FOR_CHILDREN (child, groups, node)
        reject(groups, child);
}

static struct result score_node(struct scorer *scorer, struct node *node)
{
    bool is_run = !scorer->is_halted;
    for (size_t i = 0; scorer->dependencies_matter && i < node->need_count; i++)
        is_run &= node_need(scorer->groups, node, i)->is_accepted;
    if (!is_run) {
        if (!scorer->is_trying)
            reject(scorer->groups, node);
        return (struct result){0, false, RUN_SKIPPED};
    }
    struct result result = node->rules ? score_leaf(scorer, node) : score_group(scorer, node);
    scorer->is_halted |= node->halts && !result.is_accepted;
    if (scorer->earned) {
        node->is_accepted = result.is_accepted;
        node->score = result.score;
        node->verdict = (uint8_t)result.verdict;
    }
    return result;
}

double groups_full_score(const struct groups *groups, const struct node *node)
{
    return score_node(&(struct scorer){.groups = groups}, (struct node *)node).score;
}

/* A later group counts as failed only if it was run and failed a test, which a first pass finds
 * out. */
double groups_grade(struct groups *groups, const struct score *earned,
                    const struct grade_source *source)
{
    struct scorer scorer = {
        .groups = groups, .earned = earned, .source = source, .dependencies_matter = true};
    if (source)
        reject(groups, groups_node(groups, 0));
    if (groups->needs_later) {
        struct scorer first = scorer;
        first.is_trying = true;
        for (uint32_t i = 0; i < groups->nodes.count; i++)
            groups_node(groups, i)->is_accepted = true;
        score_node(&first, groups_node(groups, 0));
    }
    return score_node(&scorer, groups_node(groups, 0)).score;
}

double groups_score(struct groups *groups, const struct score *earned)
{
    return groups_grade(groups, earned, NULL);
}

struct groups groups_copy(const struct groups *groups)
{
    struct groups copy = {.needs_later = groups->needs_later};
    for (uint32_t i = 0; i < groups->nodes.count; i++)
        vector_add(&copy.nodes, groups_node(groups, i), sizeof(struct node));
    for (size_t i = 0; i < groups->needs.count; i++)
        vector_add(&copy.needs, (const uint32_t *)groups->needs.items + i, sizeof(uint32_t));
    return copy;
}

void groups_free(struct groups *groups)
{
    vector_free(&groups->nodes);
    vector_free(&groups->needs);
    *groups = (struct groups){0};
}
