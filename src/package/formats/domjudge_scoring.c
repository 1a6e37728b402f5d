/* How DOMjudge scores the folders of tests: see maybeSetScoringResult in its SubmissionService.php.
 * No key is inherited.  A group of tests gets its accept_score once, if they all pass, unless the
 * checker gives scores. */
#include "package/formats/kattis_data.h"

#include <math.h>

/* A folder is a group only if it has settings, and so has every folder above it. */
static bool read_group(struct data_reader *self, const json_t *config, struct data_folder *folder)
{
    struct builder *builder = self->builder;
    folder->is_outside_groups |= json_object_size(config) <= (configuration_line(config) > 0);
    folder->place.is_sample = is_in_samples(self);
    if (folder->is_outside_groups && folder->depth == 0)
        settings_refuse_scoring(
            builder, "scores without settings in data/testdata.yaml, since DOMjudge gives none");
    else if (folder->is_outside_groups && config && !builder->package.unapplied &&
             !folder->place.is_sample && configuration_get(config, "accept_score"))
        settings_warn(builder, "DOMjudge ignores these settings, because a folder above has none");
    if (folder->is_outside_groups)
        return false;

    bool is_ignored = folder->ignores_sample && folder->place.is_sample;
    folder->node = (struct node){.stopping = STOP_AT_FAILURE, .is_unscored = is_ignored};
    folder->grading = (struct group_grading){.least = -HUGE_VAL, .most = HUGE_VAL};
    folder->grader_flags = NULL;
    kattis_read_grading(self, config, folder);
    folder->node.acceptance = ACCEPT_ALL;
    folder->node.points = settings_real(builder, config, "accept_score", 0);
    folder->grading.takes_worst_verdict = false;
    folder->grading.program_decides_score = folder->grading.checker_scores_tests =
        builder->package.own_checker && !configuration_get(config, "accept_score");
    folder->grading.is_range_unchecked = true;
    if (settings_choice(builder, config, "grading", "default custom ", 0) == 1)
        settings_refuse_scoring(builder, "\"grading: custom\", which DOMjudge does not support");
    return true;
}

/* A group that has subgroups takes no notice of its own tests. */
static void finish_group(struct data_reader *self, const json_t *config,
                         const struct data_folder *folder)
{
    (void)config;
    const struct groups *groups = &self->builder->dataset->groups;
    struct node *group = builder_group(self->builder, &folder->place);
    bool has_subgroup = false;
    FOR_CHILDREN (child, groups, group)
        has_subgroup |= !child->rules;
    FOR_CHILDREN (child, groups, group)
        child->is_unscored |= has_subgroup && child->rules;
    if (has_subgroup)
        group->points = 0;
    else if (self->builder->package.own_checker)
        group->counts_only_checker_points = true;
    else
        group->scoring = SCORING_ALL;
}

const struct folder_scoring scoring_of_domjudge = {
    {LEGACY_KEYS FLAG_KEYS, HARMLESS_KEYS, NEW_KEYS}, read_group, finish_group};
