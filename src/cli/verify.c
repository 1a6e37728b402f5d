/* luckypipe verify */
#include "cli/command.h"
#include "engine/inventory.h"
#include "engine/reporting.h"
#include "engine/verification.h"

static bool prepare(struct job *job)
{
    if (!job->settings->writes_manifest)
        return true;
    inventory_prepare(job);
    return true;
}

static bool before_programs(struct job *job)
{
    return verification_explain(job) && (!job->settings->writes_manifest || inventory_write(job));
}

static bool deliver(struct job *job)
{
    if (job->settings->writes_manifest && !inventory_publish(job))
        return false;
    reporting_count(job, verification_describe);
    return reporting_write(job, verification_describe, (struct more_records){0});
}

static enum status run(const struct options *options)
{
    struct command_hooks hooks = {.reads_answers = true,
                                  .has_report = true,
                                  .passed = "passed",
                                  .products = options->settings.run ? PRODUCTS_TO_VERIFY : 0,
                                  .prepare = prepare,
                                  .before_programs = before_programs,
                                  .deliver = deliver};
    return engine_run(&options->settings, &hooks, options);
}

static bool check(struct options *options, struct error *error)
{
    struct settings *settings = &options->settings;
    settings->writes_manifest = settings->output != NULL;
    if (settings->force && !settings->writes_manifest)
        return error_set(error, "--force needs --write-manifest");
    return settings->sources.count == 1 || !(settings->manifest || settings->writes_manifest) ||
           error_set(error, "a manifest covers one source; name the folder that holds them all");
}

const struct command command_verify = {
    .name = "verify",
    .summary = "check the archived answers, by each judge's own rules",
    .usage = "[--report FORMAT] [OPTION...] [SOURCE...]",
    .about = "Check each archived answer, and show where a wrong one first differs.  Judges'\n"
             "packages are checked by their own rules, and every SHA256SUMS is checked too.\n"
             "With --run, any problem is checked by its own validators, checker and solutions.\n",
    .examples =
        "  luckypipe verify --strict export.zip\n"
        "  luckypipe verify --run contests.tar.gz\n"
        "  luckypipe verify -p other --manifest contests.sha256 contests/\n"
        "  luckypipe verify --compare lines --report junit data/*.tar.gz > report.xml\n"
        "  find archive -name '*.zip' -print0 | luckypipe verify -q --null --files-from -\n",
    .common_options = "run problem report strict manifest baseline quiet jobs ",
    .options =
        "compare tolerance no-checksums manifest write-manifest force report " BASELINE_OPTIONS
            RUN_OPTIONS "time-limit memory-limit " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_other = true,
    .check = check,
    .run = run,
};
