/* Formats that are recognized, and not read.  Such a package is named in a warning, and is foreign
 * unless -p says otherwise.  Its stored tests are paired by name, so that they can be checked for
 * being whole. */
#include "package/formats/builder.h"
#include "package/formats/packages.h"
#include "package/formats/settings.h"
#include "pipeline/read/container/catalog.h"

#include <stdio.h>
#include <string.h>

static const struct member *find_answer(const struct member *input)
{
    const struct member *answers[ANSWER_RANKS], *best = NULL;
    catalog_find_answers(input, answers);
    for (size_t rank = 0; rank < ANSWER_RANKS; rank++)
        if (answers[rank])
            best = answers[rank];
    return best;
}

/* These judges make the answers when a task is imported, so a package may well have none. */
static void add_tests(struct builder *builder, const char *folder)
{
    struct vector files = builder_list(builder, folder, true);
    bool has_answers = false;
    for (size_t i = 0; i < files.count; i++)
        has_answers |=
            member_at(&files, i)->role == ROLE_INPUT && find_answer(member_at(&files, i));
    for (size_t i = 0; i < files.count; i++) {
        const struct member *input = member_at(&files, i);
        if (input->role == ROLE_INPUT && has_answers)
            builder_add_test(builder, input, find_answer(input), &builder->top);
        else if (input->role == ROLE_INPUT)
            builder_add_makeable(builder, builder_relative_name(builder, input), NULL, NULL,
                                 &builder->top);
    }
    builder_add_orphans(builder, &files);
    vector_free(&files);
}

/* `folder` holds the inputs.  Returns true. */
static void add_package(struct builder *builder, const char *folder)
{
    struct dataset *dataset = builder->dataset;
    const char *title = builder->package.format->title;
    char text[100];
    snprintf(text, sizeof text, "the settings and programs of %s", title);
    builder->package.unapplied = dataset_keep(dataset, text);
    dataset->parts[builder->list->id] = PART_CONFIGURATION;
    warnings_add(
        &dataset->warnings, "unsupported", builder->list->name,
        "not read: this is a %s package, whose settings and programs luckypipe does not apply",
        title);
    add_tests(builder, folder);
    if (dataset->tests.count == builder->package.tests.first && !builder->has_left_out_tests)
        settings_lack_file(builder, "no stored test");
}

static bool has_input(struct builder *builder)
{
    struct span span = builder_below(builder, "");
    for (size_t i = span.first; i < span.end; i++)
        if (builder->dataset->by_name[i]->role == ROLE_INPUT)
            return true;
    return false;
}

static bool read_cms(struct builder *builder, const char *file)
{
    if (!(strcmp(file, "task.yaml") == 0 &&
          (builder_has_folder(builder, "input/") || builder_has_folder(builder, "gen/"))))
        return false;
    add_package(builder, "input/");
    return true;
}

static bool read_tps(struct builder *builder, const char *file)
{
    if (!(strcmp(file, "problem.json") == 0 && builder_find(builder, "", "subtasks.json")))
        return false;
    add_package(builder, "tests/");
    return true;
}

static bool read_sinol(struct builder *builder, const char *file)
{
    if (!(strcmp(file, "config.yml") == 0 && builder_has_folder(builder, "prog/")))
        return false;
    add_package(builder, "in/");
    return true;
}

static bool read_uoj(struct builder *builder, const char *file)
{
    if (!(strcmp(file, "problem.conf") == 0 && has_input(builder)))
        return false;
    add_package(builder, "");
    return true;
}

static bool read_syzoj(struct builder *builder, const char *file)
{
    if (!(strcmp(file, "data.yml") == 0 && has_input(builder)))
        return false;
    add_package(builder, "");
    return true;
}

#define UNREAD(word, shown, reader)                                                                \
    {                                                                                              \
        .name = (word), .title = (shown), .read = (reader),                                        \
        .rules.comparison = {.name = "tokens", .tolerated = ANY_BLANKS}, .is_unread = true         \
    }

const struct package_format format_cms = UNREAD("cms", "CMS", read_cms);
const struct package_format format_tps = UNREAD("tps", "TPS", read_tps);
const struct package_format format_sinol = UNREAD("sinol", "sinol", read_sinol);
const struct package_format format_uoj = UNREAD("uoj", "UOJ", read_uoj);
const struct package_format format_syzoj = UNREAD("syzoj", "SYZOJ", read_syzoj);
