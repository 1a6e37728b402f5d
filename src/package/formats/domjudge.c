/* The files that DOMjudge adds to Kattis's format. */
#include "package/formats/kattis.h"

bool domjudge_is_judge(const struct builder *builder)
{
    /* Kattis has no folder partial/, and demands a validator, which DOMjudge never runs. */
    bool has_validator = builder_has_folder(builder, "input_validators/") ||
                         builder_has_folder(builder, "input_format_validators/");
    return builder_find(builder, "", "submissions.json") ||
           (builder_has_folder(builder, "submissions/partial/") &&
            (builder_find(builder, "", ".timelimit") || !has_validator));
}

void domjudge_read_entry_points(struct builder *builder)
{
    const struct member *list = builder->list,
                        *file = builder_find(builder, "", "submissions.json");
    json_t *config = builder_read_json(builder, file);
    builder->list = file ? file : list;
    for (struct program *program = builder->package.programs; program; program = program->next) {
        if (program->role != PROGRAM_SOLUTION)
            continue;
        char path[NAME_BYTES + 1];
        snprintf(path, sizeof path, "%s%s", program->name + strlen(builder->folder),
                 program->is_folder ? "/" : "");
        const json_t *settings = configuration_get(config, path);
        settings_account(builder, settings, &(struct keys){"entry_point ", "team ", ""});
        if (configuration_text(settings, "entry_point"))
            program->entry =
                dataset_keep(builder->dataset, configuration_text(settings, "entry_point"));
    }
    builder->list = list;
    json_decref(config);
}

/* Up to version 9, DOMjudge takes the first of its own two files; later ones put problem.yaml
 * first, and refuse a .timelimit that disagrees. */
void domjudge_read_files(struct builder *builder)
{
    static const struct keys keys = {
        "name timelimit special_compare special_run special_compare_args ",
        "points color probid externalid allow_submit allow_judge short-name ", ""};
    struct package *package = &builder->package;
    const struct member *file = builder_find(builder, "", "domjudge-problem.ini"),
                        *dotted = builder_find(builder, "", ".timelimit");
    json_t *ini = builder_read_ini(builder, file);
    builder->list = file ? file : builder->list;
    settings_account(builder, ini, &keys);
    package->id =
        dataset_keep(builder->dataset,
                     configuration_text(ini, configuration_text(ini, "short-name") ? "short-name"
                                                                                   : "externalid"));
    if (!package->title)
        package->title = dataset_keep(builder->dataset, configuration_text(ini, "name"));
    /* A validator in the package takes the place of the server's. */
    if (!package->own_checker &&
        (configuration_text(ini, "special_compare") || configuration_text(ini, "special_run"))) {
        package->own_checker = configuration_text(ini, "special_run") ? "interactor" : "checker";
        package->unsupported_feature =
            "special_compare or special_run, which names a program on the judge's server";
    }
    kattis_read_flags(builder, ini, "special_compare_args", &builder->top.rules);
    double *seconds = &builder->top.rules.limits.seconds;
    double stated =
        configuration_text(ini, "timelimit") ? settings_amount(builder, ini, "timelimit", 0) : 0;
    *seconds = *seconds > 0 ? *seconds : stated;
    json_decref(ini);

    struct buffer text;
    if (builder_read_text(builder, dotted, &text)) {
        buffer_append(&text, "", 1);
        double own = limit_from_text(text.bytes);
        builder->list = dotted;
        if (*seconds > 0 && own != *seconds)
            settings_warn(
                builder,
                "it says %g s, and the package's other files %g s; DOMjudge 10 refuses that", own,
                *seconds);
        *seconds = *seconds > 0 ? *seconds : own;
    }
    buffer_free(&text);
}
