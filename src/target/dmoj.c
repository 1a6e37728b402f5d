/* DMOJ: init.yml, with the tests beside it.  A subtask is a batch; a sample is worth 0. */
#include "package/packages.h"
#include "target/exporter.h"

static json_t *case_of(const char *stem, size_t index)
{
    struct test_names names = export_names(stem, index + 1, 0, "out");
    return json_pack("{ssss}", "in", names.input, "out", names.answer);
}

/* From 1; 0 for a group that is no batch. */
static size_t batch_number(const struct scheme *scheme, size_t index)
{
    size_t number = 0;
    for (size_t i = 0; i <= index; i++)
        number += scheme_group(scheme, i)->scoring == SCORING_ALL;
    return scheme_group(scheme, index)->scoring == SCORING_ALL ? number : 0;
}

/* Only a batch can depend on others, and only on earlier batches. */
static void set_needs(struct exporter *exporter, const struct scheme *scheme, size_t index,
                      json_t *batch)
{
    const struct scheme_group *group = scheme_group(scheme, index);
    for (size_t at = 0, need; (need = scheme_next_need(scheme, group, &at)) != SIZE_MAX;) {
        size_t number = batch_number(scheme, need);
        if (!batch || number == 0 || need >= index) {
            export_warn(exporter, "no-dependency",
                        "dropped: that subtask %s depends on %s, which DMOJ cannot hold",
                        group->name, scheme_group(scheme, need)->name);
            continue;
        }
        if (!json_object_get(batch, "dependencies"))
            export_set(exporter, batch, "dependencies", json_array());
        export_append(exporter, json_object_get(batch, "dependencies"),
                      json_integer((json_int_t)number));
    }
}

static void add_group(struct exporter *exporter, const struct scheme *scheme, size_t index,
                      json_t *cases)
{
    const struct scheme_group *group = scheme_group(scheme, index);
    json_t *batch = NULL;
    if (group->scoring == SCORING_ALL) {
        export_append(exporter, cases,
                      json_pack("{sos[]}", "points", export_number(group->points), "batched"));
        batch = json_array_get(cases, json_array_size(cases) - 1);
    } else if (group->name) {
        export_note(exporter, NULL,
                    "changed: subtask %s is summed, so its tests stand alone with their points",
                    group->name);
    }
    set_needs(exporter, scheme, index, batch);
    for (size_t i = group->cases.first; i < group->cases.end; i++) {
        json_t *item = case_of("", scheme_case(scheme, i)->test);
        if (!batch)
            export_set(exporter, item, "points", export_number(scheme_case(scheme, i)->points));
        export_append(exporter, batch ? json_object_get(batch, "batched") : cases, item);
    }
}

static void write_package(struct exporter *exporter, struct draft *draft)
{
    json_t *cases = json_array();
    for (size_t i = 0; i < draft->samples.count; i++) {
        json_t *item = case_of("sample", i);
        export_set(exporter, item, "points", json_integer(0));
        export_append(exporter, cases, item);
    }
    for (size_t i = 0; i < draft->scheme.groups.count; i++)
        add_group(exporter, &draft->scheme, i, cases);
    export_yaml(exporter, "init.yml", json_pack("{so}", "test_cases", cases));
    export_tests(exporter, &draft->samples, "sample", 0);
    export_tests(exporter, &draft->tests, "", 0);
}

const struct target target_dmoj = {
    .name = "dmoj",
    .title = "DMOJ",
    .format = &format_dmoj,
    .holds = HOLDS_SUBTASKS | HOLDS_NEEDS | HOLDS_POINTS | HOLDS_FRACTIONS | DEMANDS_POINTS,
    .arrangement = ARRANGE_NAMED,
    .write = write_package,
};
