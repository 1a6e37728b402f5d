/* Luogu: a flat folder in which each name has one number, and no two tests the same. */
#include "convert/target/adapter.h"
#include "convert/target/exporter.h"
#include "package/formats/packages.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_UNPACKED_MB = 100, MOST_PACKED_MB = 50 };

/* A subtask of -1 is none. */
static void add_test(struct exporter *exporter, json_t *config, const struct node *leaf,
                     double points, json_int_t subtask)
{
    const struct draft_test *test = draft_case(exporter->draft, leaf);
    struct test_names names =
        export_names(leaf->is_sample ? "sample" : "", json_object_size(config) + 1, 0, "out");
    struct limits limits = test->rules.limits;
    json_t *settings = json_object();
    if (limits.seconds > 0)
        export_set(exporter, settings, "timeLimit",
                   export_number(fmax(1, round(limits.seconds * 1000))));
    if (limits.mib > 0)
        export_set(exporter, settings, "memoryLimit", export_number(ceil(limits.mib * 1024)));
    export_set(exporter, settings, "score", export_number(points));
    if (subtask >= 0)
        export_set(exporter, settings, "subtaskId", json_integer(subtask));
    export_set(exporter, config, names.input, settings);
    export_test(exporter, test, &names);
}

static void check_limits(struct exporter *exporter, const struct draft *draft)
{
    (void)draft;
    if (exporter->bytes > (uint64_t)MOST_UNPACKED_MB * 1000000)
        export_warn(exporter, "too-large",
                    "it has %" PRIu64 " MB, and Luogu's limit is %d MB, or %d MB packed",
                    exporter->bytes / 1000000, MOST_UNPACKED_MB, MOST_PACKED_MB);
}

/* Only the site knows how a subtask is scored, so comments tell that to the user and to luckypipe.
 */
static void write_package(struct exporter *exporter, struct draft *draft)
{
    const struct groups *groups = &draft->groups;
    bool has_subtasks = draft_has_subtasks(draft), needs_minimum = false;
    json_t *config = json_object();
    struct printing comments;
    printing_open(&comments);
    FOR_CHILDREN (group, groups, groups_node(groups, 0)) {
        bool is_whole = group->scoring == SCORING_ALL;
        FOR_CHILDREN (leaf, groups, group)
            add_test(exporter, config, leaf, is_whole ? group->points : leaf->points,
                     has_subtasks ? (json_int_t)group->item : -1);
        if (has_subtasks && !group->is_sample)
            fprintf(comments.out, LUOGU_COMMENT "%u by its %s.\n", group->item,
                    is_whole ? "minimum" : "sum");
        needs_minimum |= is_whole && !group->is_sample && group->first != group->last;
    }
    export_commented_yaml(exporter, "config.yml", export_keep(exporter, draft, &comments), config);
    if (needs_minimum)
        export_note(exporter, NULL,
                    "changed: each test carries its whole subtask's points; on the site, score "
                    "such subtasks by their minimum");
    if (draft->checker.resolved) {
        json_decref(exported_program_write(exporter, "", "checker", &draft->checker, NULL));
        export_note(exporter, NULL, "on the site, give the problem the tag Special Judge");
    }
}

/* Luogu's judge is not public, so no adapter could be tried on it. */
static const struct program_support program_support = {
    .checker_types =
        (const struct checker_type[]){{&protocol_testlib, "testlib", .needs_testlib = true}, {0}},
    .languages = "cpp ",
    .has_testlib = true};

const struct target target_luogu = {
    .name = "luogu",
    .title = "Luogu",
    .format = &format_luogu,
    .holds = HOLDS_SUBTASKS | HOLDS_POINTS | HOLDS_TIME | HOLDS_MEMORY | HOLDS_CASE_LIMITS |
             DEMANDS_POINTS,
    .arrangement = ARRANGE_NAMED,
    .most_packed_mb = MOST_PACKED_MB,
    .program_support = &program_support,
    .marker = "config.yml",
    .check_limits = check_limits,
    .write = write_package,
};
