/* Luogu: a flat folder in which each name has one number, and no two tests the same. */
#include "package/packages.h"
#include "target/exporter.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_UNPACKED_MB = 100, MOST_PACKED_MB = 50 };

/* A subtask of -1 is none. */
static void add_test(struct exporter *exporter, json_t *config, const struct draft_test *test,
                     const char *stem, struct scheme_case item, json_int_t subtask)
{
    struct test_names names = export_names(stem, json_object_size(config) + 1, 0, "out");
    struct limits limits = limits_within(item.limits, exporter->draft->limits);
    json_t *settings = json_object();
    if (limits.seconds > 0)
        export_set(exporter, settings, "timeLimit",
                   export_number(fmax(1, round(limits.seconds * 1000))));
    if (limits.mib > 0)
        export_set(exporter, settings, "memoryLimit", export_number(ceil(limits.mib * 1024)));
    export_set(exporter, settings, "score", export_number(item.points));
    if (subtask >= 0)
        export_set(exporter, settings, "subtaskId", json_integer(subtask));
    export_set(exporter, config, names.input, settings);
    export_test(exporter, test, &names);
}

static void check_size(struct exporter *exporter)
{
    if (exporter->bytes > (uint64_t)MOST_UNPACKED_MB * 1000000)
        export_warn(exporter, "too-large",
                    "it has %" PRIu64 " MB, and Luogu's limit is %d MB, or %d MB packed",
                    exporter->bytes / 1000000, MOST_UNPACKED_MB, MOST_PACKED_MB);
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    const struct scheme *scheme = &draft->scheme;
    bool has_subtasks = scheme_has_subtasks(scheme), needs_minimum = false;
    json_t *config = json_object();
    for (size_t i = 0; i < draft->samples.count; i++)
        add_test(exporter, config, draft_test(&draft->samples, i), "sample",
                 (struct scheme_case){0}, has_subtasks ? 0 : -1);
    for (size_t i = 0; i < scheme->cases.count; i++) {
        struct scheme_case item = *scheme_case(scheme, i);
        const struct scheme_group *group = scheme_group(scheme, item.group);
        if (group->scoring == SCORING_ALL) {
            item.points = group->points;
            needs_minimum |= group->cases.end - group->cases.first > 1;
        }
        add_test(exporter, config, draft_test(&draft->tests, item.test), "", item,
                 has_subtasks ? (json_int_t)item.group + 1 : -1);
    }
    export_yaml(exporter, "config.yml", config);
    if (needs_minimum)
        export_note(exporter, NULL,
                    "changed: each test carries its whole subtask's points; on the site, score "
                    "such subtasks by their minimum");
    check_size(exporter);
}

const struct target target_luogu = {
    .name = "luogu",
    .title = "Luogu",
    .format = &format_luogu,
    .holds = HOLDS_SUBTASKS | HOLDS_POINTS | HOLDS_TIME | HOLDS_MEMORY | HOLDS_CASE_LIMITS |
             DEMANDS_POINTS,
    .arrangement = ARRANGE_NAMED,
    .most_packed_mb = MOST_PACKED_MB,
    .write = write_package,
};
