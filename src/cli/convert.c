/* luckypipe convert */
#include "convert/convert.h"
#include "base/path.h"
#include "base/utf8.h"
#include "cli/command.h"

static enum status run(const struct options *options)
{
    return convert_run(&options->settings, &options->convert);
}

static bool check(struct options *options, struct error *error)
{
    if (!options->convert.target)
        return error_set(error, "convert needs --to and a judge's name");
    if (!options->settings.output && !options->settings.dry_run)
        return error_set(error, "convert needs -o DEST, or --dry-run");
    if (options->settings.output && path_has_suffix(options->settings.output, ".xml") &&
        options->convert.target->arrangement != ARRANGE_ONE_FILE)
        return error_set(error, "only --to fps writes an .xml file");
    if (options->convert.title && !utf8_valid(options->convert.title))
        return error_set(error, "--title must be UTF-8");
    return true;
}

const struct command command_convert = {
    .name = "convert",
    .summary = "write the problems in another judge's format",
    .usage = "--to JUDGE -o DEST [OPTION...] [SOURCE]",
    .about = "Write a source's tests, subtasks, points, limits, statement and programs in\n"
             "another judge's format, and list what that judge does not support.\n",
    .examples = "  luckypipe convert --to domjudge -o lucky.zip tests/\n"
                "  luckypipe convert --to fps -o problems.xml hydro-export.zip\n",
    .common_options = "to output run keep-going strict dry-run ",
    .options = "to output title time-limit memory-limit tolerance force dry-run "
               "keep-going report run jury " BUILDING_OPTIONS "no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
