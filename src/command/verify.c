/* luckypipe verify */
#include "command/command.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "jury/jury.h"

/* A job's state is its jury. */
static bool examine(struct job *job)
{
    return verification_explain(job) &&
           (!job->settings->run ||
            jury_sit(job->state, job, (struct charge){.validates = true, .verifies = true}));
}

static void release(struct job *job)
{
    jury_free(job->state);
}

static bool deliver(struct job *job)
{
    reporting_count(job, verification_describe);
    return reporting_write(job, verification_describe, NULL);
}

static enum status run(const struct options *options)
{
    static const struct steps steps = {.reads_answers = true,
                                       .has_report = true,
                                       .passed = "passed",
                                       .state_bytes = sizeof(struct jury),
                                       .examine = examine,
                                       .deliver = deliver,
                                       .release = release};
    return engine_run(&options->settings, &steps, options);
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
        "  luckypipe verify --compare lines --report junit data/*.tar.gz > report.xml\n"
        "  find archive -name '*.zip' -print0 | luckypipe verify -q --null --files-from -\n",
    .options = "compare tolerance no-checksums report " RUN_OPTIONS
               "time-limit memory-limit " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_other = true,
    .run = run,
};
