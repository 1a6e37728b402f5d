#include "package/model/scheme.h"

#include "base/array.h"
#include "base/memory.h"
#include "base/mix.h"
#include "base/path.h"
#include "base/system.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

struct copier {
    struct scheme *scheme;
    const struct dataset *dataset;
    const struct package *package;
    struct test_filter filter;
    bool finds_samples_by_name;
    uint32_t *copies; /* by node in the package; 0 if it has none, unless it is the root */
    uint32_t *cases;  /* by test in the package: its last, plus one */
};

static bool is_named_as_sample(const char *name)
{
    static const char *const words[] = {"sample", "example"};
    const char *file = path_base(name), *folder = file > name ? file - 1 : file;
    while (folder > name && folder[-1] != '/')
        folder--;
    for (size_t i = 0; i < COUNT_OF(words); i++) {
        size_t length = strlen(words[i]);
        if (strncasecmp(file, words[i], length) == 0 &&
            file[length + strspn(file + length, "0123456789_-")] == '.')
            return true;
        if (strncasecmp(folder, words[i], length) == 0 &&
            folder[length + (folder[length] == 's')] == '/')
            return true;
    }
    return false;
}

static const char *name_of(const struct copier *self, size_t test)
{
    return dataset_test(self->dataset, test)->input->name;
}

static bool is_taken(const struct copier *self, size_t test)
{
    return dataset_test(self->dataset, test)->input &&
           (!self->filter.takes || self->filter.takes(self->filter.context, test));
}

static void add_leaf(struct copier *self, uint32_t parent, struct node leaf)
{
    struct scheme *scheme = self->scheme;
    uint32_t *number = &self->cases[leaf.item - self->package->tests.first];
    const struct node *group = groups_node(&scheme->groups, parent);
    bool stops = group->stopping == STOP_AT_FAILURE || group->stopping == STOP_AND_ZERO ||
                 (group->scoring == SCORING_ALL && group->acceptance == ACCEPT_ALL);
    if (*number == 0 || !rules_are_same(scheme_case(scheme, *number - 1)->rules, leaf.rules)) {
        vector_add(
            &scheme->cases,
            &(struct test_case){leaf.item, leaf.rules, true, leaf.points, stops ? parent + 1 : 0},
            sizeof(struct test_case));
        *number = (uint32_t)scheme->cases.count;
    } else {
        scheme_case(scheme, *number - 1)->stopping_group = 0;
    }
    leaf.item = *number - 1;
    scheme_case(scheme, leaf.item)->is_sample &= leaf.is_sample;
    groups_add(&scheme->groups, parent, leaf);
}

/* A group is left out if the filter takes none of its tests.  `above` says whether a group above
 * holds samples, or has points of its own. */
static void copy_node(struct copier *self, uint32_t parent, const struct node *node,
                      struct node above)
{
    const struct groups *from = &self->dataset->groups;
    struct groups *to = &self->scheme->groups;
    struct node copy = *node;
    copy.is_sample |= above.is_sample;
    if (node->rules) {
        if (!is_taken(self, node->item))
            return;
        copy.is_sample |= self->finds_samples_by_name && node->points == 0 && above.points == 0 &&
                          is_named_as_sample(name_of(self, node->item));
        add_leaf(self, parent, copy);
        return;
    }
    uint32_t index = groups_add(to, NO_NODE, copy);
    above = (struct node){.is_sample = copy.is_sample, .points = above.points + node->points};
    FOR_CHILDREN (child, from, node)
        copy_node(self, index, child, above);
    if (parent != NO_NODE && (groups_node(to, index)->first || !node->first)) {
        groups_append(to, parent, index);
        self->copies[groups_index(from, node) - self->package->nodes.first] = index;
    }
}

static void copy_tree(struct copier *self)
{
    const struct groups *from = &self->dataset->groups;
    struct span nodes = self->package->nodes;
    copy_node(self, NO_NODE, groups_node(from, (uint32_t)nodes.first), (struct node){0});
    for (size_t i = nodes.first; i < nodes.end; i++) {
        const struct node *node = groups_node(from, (uint32_t)i);
        for (size_t j = 0; self->copies[i - nodes.first] && j < node->need_count; j++) {
            uint32_t needed =
                self->copies[groups_index(from, node_need(from, node, j)) - nodes.first];
            if (needed)
                groups_require(&self->scheme->groups, self->copies[i - nodes.first], needed);
        }
    }
}

struct loose_test {
    const char *name;
    uint32_t test;
    bool is_sample;
};

static int in_order(const void *left, const void *right)
{
    const struct loose_test *a = left, *b = right;
    int order = a->is_sample != b->is_sample ? b->is_sample - a->is_sample
                                             : system_compare_naturally(a->name, b->name);
    return order != 0 ? order : (a->test > b->test) - (a->test < b->test);
}

static void add_loose(struct copier *self)
{
    struct vector all = {0};
    for (size_t i = self->package->tests.first; i < self->package->tests.end; i++)
        if (is_taken(self, i))
            vector_add(&all,
                       &(struct loose_test){name_of(self, i), (uint32_t)i,
                                            self->finds_samples_by_name &&
                                                is_named_as_sample(name_of(self, i))},
                       sizeof(struct loose_test));
    vector_sort(&all, sizeof(struct loose_test), in_order);
    uint32_t root = groups_add(&self->scheme->groups, NO_NODE, (struct node){0});
    const struct loose_test *tests = all.items;
    for (size_t i = 0; i < all.count; i++)
        add_leaf(self, root,
                 (struct node){.rules = self->package->rules,
                               .item = tests[i].test,
                               .is_sample = tests[i].is_sample});
    vector_free(&all);
}

static void find_full_score(struct scheme *scheme, const struct package *package)
{
    scheme->is_scored = false;
    for (uint32_t i = 0; i < scheme->groups.nodes.count; i++) {
        const struct node *node = groups_node(&scheme->groups, i);
        scheme->is_scored |= node->points != 0 || node->reject_points != 0 ||
                             (node->grading && node->grading->program_decides_score);
    }
    scheme->scale = package->scale > 0 ? package->scale : 1;
    if (!scheme->is_scored)
        scheme->most = 100;
    else if (package->most > 0)
        scheme->most = package->most;
    else
        scheme->most =
            scheme->scale * groups_full_score(&scheme->groups, groups_node(&scheme->groups, 0));
    if (isinf(scheme->most))
        scheme->most = NAN;
}

void scheme_of_package(struct scheme *scheme, const struct dataset *dataset,
                       const struct package *package, struct test_filter filter)
{
    struct copier self = {
        .scheme = scheme,
        .dataset = dataset,
        .package = package,
        .filter = filter,
        .copies = xcalloc(package->nodes.end - package->nodes.first + 1, sizeof(uint32_t)),
        .cases = xcalloc(package->tests.end - package->tests.first + 1, sizeof(uint32_t))};
    /* A name makes a sample only beside tests that have another. */
    for (size_t i = package->tests.first; !package->marks_samples && i < package->tests.end; i++)
        self.finds_samples_by_name |= is_taken(&self, i) && !is_named_as_sample(name_of(&self, i));
    if (package->format)
        copy_tree(&self);
    else
        add_loose(&self);
    free(self.copies);
    free(self.cases);
    find_full_score(scheme, package);
}

void scheme_ignore_programs(struct scheme *scheme, const struct package *package)
{
    for (uint32_t i = 0; i < scheme->groups.nodes.count; i++) {
        struct node *node = groups_node(&scheme->groups, i);
        node->grading = NULL;
        if (node->counts_only_checker_points)
            node->scoring = SCORING_ALL;
        node->counts_only_checker_points = false;
    }
    find_full_score(scheme, package);
}

static void add_cases(struct scheme *scheme, uint32_t group, const uint8_t *subtasks,
                      size_t subtask)
{
    for (uint32_t i = 0; i < scheme->cases.count; i++) {
        const struct test_case *item = scheme_case(scheme, i);
        if (subtasks ? !item->is_sample && subtasks[i] == subtask : item->is_sample)
            groups_add(
                &scheme->groups, group,
                (struct node){.rules = item->rules, .item = i, .is_sample = item->is_sample});
    }
}

void scheme_use_subtasks(struct scheme *scheme, const struct problem *problem,
                         const uint8_t *subtasks)
{
    static const char *const names[] = {"1", "2", "3"};
    _Static_assert(COUNT_OF(names) >= MAX_SUBTASKS, "each subtask has a name");
    struct groups *groups = &scheme->groups;
    groups_free(groups);
    uint32_t root = groups_add(groups, NO_NODE, (struct node){0}), last = NO_NODE;
    add_cases(scheme, root, NULL, 0);
    /* The problem gives the points up to and including each subtask. */
    unsigned given = 0;
    for (size_t i = 0; i < MAX_SUBTASKS; i++) {
        uint32_t group =
            groups_add(groups, NO_NODE, (struct node){.name = names[i], .scoring = SCORING_ALL});
        add_cases(scheme, group, subtasks, i);
        bool is_used = groups_node(groups, group)->first != 0;
        if (is_used)
            groups_append(groups, root, last = group);
        if (last != NO_NODE && (is_used || i + 1 == MAX_SUBTASKS)) {
            groups_node(groups, last)->points += problem->subtask_points[i] - given;
            given = problem->subtask_points[i];
        }
    }
    scheme->is_scored = given > 0;
    scheme->most = given > 0 ? given : 100;
}

double scheme_score(struct scheme *scheme, const struct score *earned)
{
    return scheme_scale(scheme, groups_score(&scheme->groups, earned), earned);
}

double scheme_scale(const struct scheme *scheme, double total, const struct score *earned)
{
    if (scheme->is_scored)
        return scheme->scale * total;
    double sum = 0;
    for (size_t i = 0; i < scheme->cases.count; i++)
        sum += earned[i].unit == SCORE_POINTS ? earned[i].is_accepted : earned[i].amount;
    return 100 * sum / (double)scheme->cases.count;
}

void scheme_free(struct scheme *scheme)
{
    groups_free(&scheme->groups);
    vector_free(&scheme->cases);
    *scheme = (struct scheme){0};
}

size_t scheme_probe(size_t probe, struct score *earned, size_t count)
{
    size_t kind = probe / PROBES,
           chosen = count <= PROBES ? probe % PROBES % count : probe % PROBES * count / PROBES;
    for (size_t i = 0; i < count; i++) {
        uint64_t random = mix(probe * count + i + 1);
        bool passes = random % (probe % 2 ? 2 : count / 2 + 2) != 0;
        if (kind == 0)
            passes = i != chosen;
        else if (kind == 1)
            passes = i == chosen;
        earned[i] = score_of_share(passes);
    }
    for (chosen = 0; chosen + 1 < count && earned[chosen].is_accepted;)
        chosen++;
    return chosen;
}
