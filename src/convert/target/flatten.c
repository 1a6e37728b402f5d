/* Few judges can nest groups, so convert flattens a tree to a list of subtasks.  To learn whether
 * that, or anything else that a target does, has changed a score, it scores both trees. */
#include "base/memory.h"
#include "base/path.h"
#include "convert/target/exporter.h"
#include "package/formats/packages.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The subtasks that a node of the source has become; 0 for none. */
struct image {
    uint32_t first, last;
};

/* A group of the source, on the way down to a test. */
struct path {
    const struct node *node;
    const struct path *above;
    const char *name; /* of the sum that its tests are in */
    double factor;    /* of its children's points */
    uint32_t subtask; /* that takes all its tests, or 0 */
};

struct dependency {
    uint32_t subtask;
    const struct node *needed;
};

struct flattener {
    struct exporter *exporter;
    struct draft *draft;
    const struct groups *from;
    struct groups *to;
    struct image *images; /* by node */
    struct vector dependencies;
    uint32_t last;                  /* subtask */
    const struct node *last_needer; /* the nearest group above it that needs any */
    uint32_t late;                  /* takes the samples that become tests */
    bool has_tests;
};

static const struct node *needer_of(const struct path *path)
{
    while (path && path->node->need_count == 0)
        path = path->above;
    return path ? path->node : NULL;
}

static uint32_t open_subtask(struct flattener *self, const struct path *path, struct node subtask)
{
    self->last = groups_add(self->to, 0, subtask);
    self->last_needer = needer_of(path);
    for (; path; path = path->above)
        for (size_t i = 0; i < path->node->need_count; i++)
            vector_add(&self->dependencies,
                       &(struct dependency){self->last, node_need(self->from, path->node, i)},
                       sizeof(struct dependency));
    return self->last;
}

/* A sample that the target cannot keep as one is not lost: it becomes a test, worth nothing.  So do
 * all if there is no other, as a judge refuses a problem with no tests. */
static uint32_t group_of_sample(struct flattener *self, const struct draft_test *sample)
{
    struct exporter *exporter = self->exporter;
    const struct target *target = exporter->target;
    bool fits = !target->holds_sample || (target->holds_sample(exporter, sample->input) &&
                                          target->holds_sample(exporter, sample->answer));
    if (fits && self->has_tests)
        return SAMPLE_GROUP;
    export_note(exporter, sample->name, "changed: this sample becomes a test, because %s",
                fits ? "there is no other test" : "it is empty, long or not text");
    return self->late;
}

static void add_leaf(struct flattener *self, const struct path *path, const struct node *leaf)
{
    draft_case(self->draft, leaf)->scale = path->factor;
    const struct node *last = groups_node(self->to, self->last);
    uint32_t group =
        leaf->is_sample ? group_of_sample(self, draft_case(self->draft, leaf)) : path->subtask;
    if (!group && self->last && last->scoring == SCORING_SUM && last->name == path->name &&
        self->last_needer == needer_of(path))
        group = self->last;
    else if (!group)
        group = open_subtask(self, path, (struct node){.name = path->name});
    groups_add(self->to, group,
               (struct node){.rules = leaf->rules,
                             .item = leaf->item,
                             .points = leaf->is_sample ? 0 : fmax(0, leaf->points * path->factor),
                             .is_sample = group == SAMPLE_GROUP,
                             .halts = leaf->halts &&
                                      self->exporter->target->format == self->draft->origin});
    for (; path && group != self->late; path = path->above) {
        struct image *image = &self->images[groups_index(self->from, path->node)];
        *image = (struct image){image->first ? image->first : group, group};
    }
}

/* Kattis gives all the tests of a folder the same points, so a sum of unequal ones is written as
 * folders part1, part2 and so on. */
bool is_part_of_sum(const struct node *group)
{
    const char *last = group->name ? path_base(group->name) : "";
    return group->scoring == SCORING_SUM && strncmp(last, "part", 4) == 0 && last[4] &&
           !last[4 + strspn(last + 4, "0123456789")];
}

static bool has_test(const struct groups *groups, const struct node *node)
{
    FOR_CHILDREN (child, groups, node)
        if (has_test(groups, child))
            return true;
    return node->rules && !node->is_sample;
}

static void add_group(struct flattener *self, struct path path)
{
    const struct node *node = path.node, *first = node_first(self->from, node);
    size_t count = 0;
    FOR_CHILDREN (child, self->from, node)
        count++;
    bool passes_on = count == 1 && !first->rules && node->scoring != SCORING_ALL;
    bool is_whole = !passes_on && (node->scoring == SCORING_ALL || node->scoring == SCORING_MIN ||
                                   node->scoring == SCORING_MAX);
    double full = fmax(0, path.factor * groups_full_score(self->from, node));
    bool is_free = count == 0 && full > 0 && (self->exporter->target->holds & HOLDS_FREE_POINTS);
    /* Without scores, each folder is a subtask of its own. */
    if (is_whole && (!path.subtask || !self->draft->scheme.is_scored) &&
        (is_free || has_test(self->from, node)))
        path.subtask = open_subtask(
            self, &path,
            (struct node){.name = node->name ? node->name : "secret",
                          .scoring = node->scoring == SCORING_MAX ? SCORING_MAX : SCORING_ALL,
                          .points = full});
    if (is_free)
        self->images[groups_index(self->from, node)] = (struct image){path.subtask, path.subtask};
    path.name = node->name && !is_part_of_sum(node) ? node->name : path.name;
    path.factor /= node->scoring == SCORING_MEAN && count > 0 ? (double)count : 1;
    FOR_CHILDREN (child, self->from, node) {
        struct path below = {child, &path, path.name,
                             node->scoring == SCORING_LAST && child->next ? 0 : path.factor,
                             path.subtask};
        if (child->rules)
            add_leaf(self, &path, child);
        else
            add_group(self, below);
    }
}

static void add_dependencies(struct flattener *self)
{
    const struct dependency *all = self->dependencies.items;
    for (size_t i = 0; i < self->dependencies.count; i++) {
        struct image image = self->images[groups_index(self->from, all[i].needed)];
        if (all[i].needed->acceptance == ACCEPT_ALWAYS)
            continue;
        for (uint32_t needed = image.first; needed && needed <= image.last;
             needed = groups_node(self->to, needed)->next)
            groups_require(self->to, all[i].subtask, needed);
    }
}

void target_flatten(struct exporter *exporter, struct draft *draft)
{
    const struct groups *from = &draft->scheme.groups;
    struct groups *to = &draft->groups;
    struct flattener self = {.exporter = exporter,
                             .draft = draft,
                             .from = from,
                             .to = to,
                             .images = xcalloc(from->nodes.count, sizeof(struct image)),
                             .has_tests = has_test(from, groups_node(from, 0))};
    groups_add(to, groups_add(to, NO_NODE, (struct node){0}),
               (struct node){.name = "sample", .scoring = SCORING_ALL, .is_sample = true});
    self.late = groups_add(to, NO_NODE, (struct node){0});
    add_group(&self, (struct path){.node = groups_node(from, 0), .factor = 1});
    add_dependencies(&self);
    if (groups_node(to, self.late)->first)
        groups_append(to, 0, self.late);
    /* A single subtask that is summed adds nothing to its tests, so it is dropped. */
    struct node *only = node_next(to, draft_samples(draft));
    if (only && !only->next && only->scoring == SCORING_SUM && only->need_count == 0)
        only->name = NULL;
    free(self.images);
    vector_free(&self.dependencies);
}

void target_check_scores(struct exporter *exporter, struct draft *draft)
{
    size_t count = draft->cases.count;
    if (!draft->scheme.is_scored || draft->keeps_tree || exporter->has_warned_of_scores)
        return;
    struct score *earned = xcalloc(count, sizeof *earned);
    double total = draft_total(draft);
    double scale = exporter->target->format == &format_hustoj && total > 100 ? 100 / total : 1;
    double most = scale * total;
    for (size_t probe = 0;
         exporter_is_ok(exporter) && !exporter->has_warned_of_scores && probe < (size_t)3 * PROBES;
         probe++) {
        if (probe < (size_t)2 * PROBES && probe % PROBES >= count)
            continue;
        size_t failed = scheme_probe(probe, earned, count);
        double before = scheme_score(&draft->scheme, earned),
               after = scale * groups_score(&draft->groups, earned);
        if (fabs(before - after) > 1e-6 || fabs(most - draft->scheme.most) > 1e-6)
            export_warn_of_scores(exporter, "no-scoring",
                                  "changed: %s cannot score it in the same way; a solution that "
                                  "fails %s%s would get %g of %g, not %g of %g",
                                  exporter->target->title, draft_test(&draft->cases, failed)->name,
                                  probe < PROBES ? "" : " and others", after, most, before,
                                  draft->scheme.most);
    }
    free(earned);
}
