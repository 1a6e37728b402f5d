#include "convert/target/kattis_data.h"

#include "package/formats/packages.h"

#include <math.h>
#include <string.h>

/* As people write it: 1e-6, not 1e-06. */
static size_t put_tolerance(char *out, const char *kind, double error)
{
    char number[32];
    snprintf(number, sizeof number, "%.8g", error);
    char *zero = strstr(number, "e-0");
    if (zero)
        memmove(zero + 2, zero + 3, strlen(zero + 2));
    return (size_t)snprintf(out, 80, " float_%stolerance %s", kind, number);
}

static const char *checker_line(const struct rules *rules)
{
    return rules->checker_arguments
               ? rules->checker_arguments + strspn(rules->checker_arguments, " ")
               : "";
}

bool kattis_flags_agree(const struct rules *a, const struct rules *b)
{
    return comparison_distance(&a->comparison, &b->comparison) == 0 &&
           strcmp(checker_line(a), checker_line(b)) == 0;
}

json_t *kattis_flags(const struct draft *draft, const struct rules *rules)
{
    const struct comparison *comparison = &rules->comparison;
    if (draft->checker.resolved || draft->interactor.resolved)
        return json_string(checker_line(rules));
    char text[256] = " ", *end = text;
    end = stpcpy(end, comparison->ignores_case ? "" : " case_sensitive");
    end = stpcpy(end, comparison->checker ? " space_change_sensitive" : "");
    bool are_equal = comparison->absolute == comparison->relative;
    if (comparison->has_tolerance && (are_equal || comparison->absolute > 0))
        end += put_tolerance(end, are_equal ? "" : "absolute_", comparison->absolute);
    if (comparison->has_tolerance && !are_equal && comparison->relative > 0)
        put_tolerance(end, "relative_", comparison->relative);
    return json_string(text + 1);
}

struct tree_writer {
    struct exporter *exporter;
    const struct draft *draft;
    const struct groups *groups;
    bool has_own_flags;
    bool has_reject_points; /* anywhere, so that they could be inherited */
    bool is_monotone; /* no solution scores more in a group than a right one, or less than 0 */
    size_t written[2], totals[2]; /* leaves, by whether they are samples */
    char folder[NAME_BYTES];
};

static void survey_tree(struct tree_writer *self, const struct node *node)
{
    self->totals[node->is_sample] += node->rules != NULL;
    self->has_reject_points |= node->reject_points != 0;
    self->is_monotone &=
        node->reject_points == 0 && node->points >= 0 && node->scoring != SCORING_MEAN;
    FOR_CHILDREN (child, self->groups, node) {
        self->is_monotone &= node->scoring != SCORING_MIN || child->rules;
        survey_tree(self, child);
    }
}

static json_t *range_of(const struct tree_writer *self, double full, const struct node *leaf,
                        bool is_root)
{
    double most = is_root && self->draft->keeps_tree ? self->draft->scheme.most : full;
    if (!self->is_monotone)
        return most != full ? json_sprintf("-inf %.15g", most) : json_string("-inf +inf");
    /* A sum of fractions may come out a little above their total.  The root's defines full marks.
     */
    bool is_exact =
        is_root || (full == floor(full) && (!leaf || leaf->points == floor(leaf->points)));
    return json_sprintf("0 %.15g", is_exact ? most : ceil(full + 1e-6));
}

/* Returns the arguments that a leaf gives to the validators that are written, or NULL. */
static const struct arguments *validator_arguments(const struct draft *draft,
                                                   const struct node *leaf)
{
    const struct arguments *arguments = leaf->rules->validator_arguments;
    if (!arguments || !arguments->line[strspn(arguments->line, " ")])
        return NULL;
    for (size_t i = 0; i < draft->program_count; i++)
        if (draft->programs[i].is_taken && draft->programs[i].program->role == PROGRAM_VALIDATOR)
            return arguments;
    return NULL;
}

/* Returns the input_validator_flags of the folder that a leaf is in, or NULL. */
static json_t *validator_flags(const struct tree_writer *self, const struct node *leaf)
{
    const struct arguments *arguments = validator_arguments(self->draft, leaf);
    if (!arguments)
        return NULL;
    if (arguments->next)
        export_warn(self->exporter, "no-setting",
                    "dropped: the arguments of all validators but one");
    const char *line = arguments->line + strspn(arguments->line, " ");
    return arguments->only_for ? json_pack("{ssss}", "name", arguments->only_for, "flags", line)
                               : json_string(line);
}

static json_t *checker_flags(const struct tree_writer *self, const struct node *leaf)
{
    const struct draft_test *test = draft_case(self->draft, leaf);
    if (!kattis_passes_points(self->draft))
        return kattis_flags(self->draft, &test->rules);
    const char *line = checker_line(&test->rules);
    return json_sprintf("points %.15g %.15g %s%s%s", draft_source_points(test, leaf->points),
                        leaf->points, test->is_all_or_nothing ? "whole" : "partial",
                        *line ? " " : "", line);
}

/* Every key is written, as any other would be inherited.  `leaf` is one of its own, or NULL. */
static void write_settings(struct tree_writer *self, const struct node *group,
                           const struct node *leaf, double full)
{
    static const char *const scorings[] = {[SCORING_SUM] = "sum",
                                           [SCORING_MIN] = "min",
                                           [SCORING_MAX] = "max",
                                           [SCORING_MEAN] = "avg",
                                           [SCORING_LAST] = "ignore_sample"};
    static const char *const acceptances[] = {[ACCEPT_ALL] = "",
                                              [ACCEPT_ANY] = " accept_if_any_accepted",
                                              [ACCEPT_ALWAYS] = " always_accept"};
    struct exporter *exporter = self->exporter;
    bool has_flags = leaf && self->has_own_flags;
    json_t *input_flags = leaf ? validator_flags(self, leaf) : NULL;
    if (!self->draft->is_scored && !has_flags && !input_flags)
        return;
    json_t *settings = json_object();
    if (input_flags)
        export_set(exporter, settings, "input_validator_flags", input_flags);
    if (self->draft->is_scored) {
        export_set(exporter, settings, "on_reject",
                   json_string(group->stopping == STOP_NEVER ? "continue" : "break"));
        if (leaf)
            export_set(exporter, settings, "accept_score", export_number(leaf->points));
        if (leaf && self->has_reject_points)
            export_set(exporter, settings, "reject_score", export_number(leaf->reject_points));
        /* DOMjudge refuses a range that is not two numbers, and knows no flag about verdicts. */
        bool is_domjudge = exporter->target->format == &format_domjudge;
        if (self->is_monotone || !is_domjudge)
            export_set(exporter, settings, "range",
                       range_of(self, full, leaf, group == groups_node(self->groups, 0)));
        export_set(exporter, settings, "grader_flags",
                   json_sprintf("%s%s", scorings[group->scoring],
                                is_domjudge ? "" : acceptances[group->acceptance]));
    }
    if (has_flags)
        export_set(exporter, settings, "output_validator_flags", checker_flags(self, leaf));
    char name[NAME_BYTES + 16];
    snprintf(name, sizeof name, "%stestdata.yaml", self->folder);
    export_yaml(exporter, name, settings);
}

static int width_of(size_t count)
{
    return snprintf(NULL, 0, "%zu", count) % 21;
}

/* Tests are numbered through the whole problem, so that no two files have one name. */
static void write_leaf(struct tree_writer *self, const struct node *leaf)
{
    struct test_names names =
        export_names("", ++self->written[leaf->is_sample], self->totals[leaf->is_sample], "ans");
    const struct draft_test *test = draft_case(self->draft, leaf);
    char name[NAME_BYTES + sizeof names.input];
    stpcpy(stpcpy(name, self->folder), names.input);
    export_file(self->exporter, name, test->input);
    stpcpy(stpcpy(name, self->folder), names.answer);
    export_file(self->exporter, name, test->answer);
    for (size_t i = 0; i < test->companion_count; i++) {
        snprintf(name + strlen(self->folder) + strcspn(names.input, "."), 32, "%s",
                 test->companions[i].name);
        export_file(self->exporter, name, test->companions[i].text);
    }
}

/* Whether two leaves can share a folder's settings. */
static bool are_alike(const struct draft *draft, const struct node *a, const struct node *b)
{
    const struct draft_test *first = draft_case(draft, a), *second = draft_case(draft, b);
    const struct arguments *own = validator_arguments(draft, a),
                           *other = validator_arguments(draft, b);
    if (strcmp(own ? own->line : "", other ? other->line : "") != 0)
        return false;
    if (kattis_passes_points(draft) &&
        (first->is_all_or_nothing != second->is_all_or_nothing ||
         draft_source_points(first, a->points) != draft_source_points(second, b->points)))
        return false;
    return a->points == b->points && kattis_flags_agree(&first->rules, &second->rules);
}

/* DOMjudge gives a folder's accept_score once, if all its tests pass.  If a checker gives scores,
 * it leaves the failed tests out of a minimum.  So only a test that is alone can have points of its
 * own. */
static bool needs_folder_per_test(const struct tree_writer *self, const struct node *group)
{
    return self->exporter->target->format == &format_domjudge && self->draft->is_scored &&
           !group->is_sample &&
           (group->scoring != SCORING_MIN || draft_has_partial_scores(self->draft));
}

/* All the tests of a folder have the same settings, so unequal ones go into several.  Only a
 * flattened subtask has such. */
static void write_parts(struct tree_writer *self, const struct node *group, size_t count)
{
    size_t length = strlen(self->folder), number = 0;
    for (const struct node *first = node_first(self->groups, group), *end; first; first = end) {
        double full = first->points;
        for (end = node_next(self->groups, first);
             end && are_alike(self->draft, first, end) && !needs_folder_per_test(self, group);
             end = node_next(self->groups, end))
            full += group->scoring == SCORING_SUM ? end->points : 0;
        snprintf(self->folder + length, 32, "part%0*zu/", width_of(count), ++number);
        write_settings(self, group, first, full);
        for (; first != end; first = node_next(self->groups, first))
            write_leaf(self, first);
    }
    self->folder[length] = '\0';
}

/* The judge goes by name, so a folder among tests, which has no word, is named after its first
 * test. */
static void name_subfolder(struct tree_writer *self, const struct node *child, const char *word,
                           size_t number, size_t count)
{
    size_t length = strlen(self->folder);
    if (length == strlen("data/"))
        stpcpy(self->folder + length, child->is_sample ? "sample/" : "secret/");
    else if (!word)
        snprintf(self->folder + length, 32, "%0*zu-group/",
                 width_of(self->totals[child->is_sample]), self->written[child->is_sample] + 1);
    else
        snprintf(self->folder + length, 32, "%.5s%0*zu/", word, width_of(count), number);
}

static void write_group(struct tree_writer *self, const struct node *group)
{
    const struct node *leaf = NULL;
    size_t count = 0, number = 0, length = strlen(self->folder);
    bool is_even = true, has_only_parts = true;
    FOR_CHILDREN (child, self->groups, group) {
        count++;
        leaf = !leaf && child->rules ? child : leaf;
        is_even &= !child->rules || are_alike(self->draft, leaf, child);
        has_only_parts &= is_part_of_sum(child);
    }
    is_even &= !leaf || count == 1 || !needs_folder_per_test(self, group);
    write_settings(self, group, is_even ? leaf : NULL, groups_full_score(self->groups, group));
    if (!is_even) {
        write_parts(self, group, count);
        return;
    }
    FOR_CHILDREN (child, self->groups, group) {
        if (child->rules) {
            write_leaf(self, child);
            continue;
        }
        const char *word = has_only_parts ? "part" : "group";
        name_subfolder(self, child, leaf ? NULL : word, ++number, count);
        write_group(self, child);
        self->folder[length] = '\0';
    }
}

static void add_folder(struct groups *tree, uint32_t parent, const struct groups *flat,
                       const struct node *subtask)
{
    bool is_whole = subtask->scoring == SCORING_ALL && !subtask->is_sample;
    uint8_t scoring = subtask->scoring;
    if (is_whole)
        scoring = SCORING_MIN;
    else if (subtask->is_sample)
        scoring = SCORING_SUM;
    struct node folder = {.scoring = scoring,
                          .stopping = is_whole ? STOP_AT_FAILURE : STOP_NEVER,
                          .acceptance = subtask->scoring == SCORING_ALL ? ACCEPT_ALL : ACCEPT_ANY,
                          .is_sample = subtask->is_sample};
    uint32_t index = groups_add(tree, parent, folder);
    FOR_CHILDREN (leaf, flat, subtask)
        groups_add(tree, index,
                   (struct node){.rules = leaf->rules,
                                 .item = leaf->item,
                                 .is_sample = leaf->is_sample,
                                 .points = is_whole ? subtask->points : leaf->points});
}

/* Makes the draft's groups those that the folders will be. */
static void make_folders(struct draft *draft)
{
    struct groups tree = {0};
    uint32_t parent = groups_add(&tree, NO_NODE, (struct node){.scoring = SCORING_LAST});
    if (draft->samples.count > 0)
        add_folder(&tree, parent, &draft->groups, draft_samples(draft));
    const struct node *first = node_next(&draft->groups, draft_samples(draft));
    if (first && (first->next || first->name))
        parent = groups_add(&tree, parent, (struct node){.acceptance = ACCEPT_ANY});
    FOR_SUBTASKS (subtask, draft)
        add_folder(&tree, parent, &draft->groups, subtask);
    groups_free(&draft->groups);
    draft->groups = tree;
}

void kattis_write_data(struct exporter *exporter, struct draft *draft, bool has_own_flags)
{
    if (!draft->keeps_tree)
        make_folders(draft);
    struct tree_writer self = {.exporter = exporter,
                               .draft = draft,
                               .groups = draft->keeps_tree ? &draft->scheme.groups : &draft->groups,
                               .has_own_flags = has_own_flags,
                               .is_monotone = true,
                               .folder = "data/"};
    survey_tree(&self, groups_node(self.groups, 0));
    write_group(&self, groups_node(self.groups, 0));
}

bool kattis_add_sample(struct exporter *exporter, const struct draft_test *sample)
{
    const struct draft *draft = exporter->draft;
    enum scoring scoring =
        draft->keeps_tree ? groups_node(&draft->scheme.groups, 0)->scoring : SCORING_LAST;
    if (scoring != SCORING_SUM && scoring != SCORING_LAST)
        return false;
    export_test(exporter, sample, &(struct test_names){"data/sample/1.in", "data/sample/1.ans"});
    if (draft->is_scored)
        export_text(exporter, "data/sample/testdata.yaml",
                    "on_reject: continue\naccept_score: 0\nreject_score: 0\nrange: 0 "
                    "0\ngrader_flags: first_error\n");
    return true;
}
