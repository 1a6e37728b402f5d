/* luckypipe solve, and luckypipe generate, which solves made-up tests and copies them. */
#include "command/destination.h"
#include "command/job.h"
#include "command/solve_consumer.h"
#include "publish/manifest.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <string.h>

static bool has_destination(const struct options *options)
{
    return options->output || options->output_dir;
}

static bool prints_answers(const struct options *options)
{
    return !has_destination(options) && !options->manifest_only;
}

/* Everything that decides the result's bytes. */
static void describe_run(const struct options *options, const struct source *source,
                         struct stamp *stamp)
{
    const struct recipe *recipe = &options->recipe;
    const char *problem = options->problem ? options->problem->name : "auto";
    if (options->command == GENERATE)
        snprintf(stamp->options, sizeof stamp->options,
                 "generate problem=%s seed=%" PRIu64 " tests=%" PRIu64 " queries=%" PRIu64, problem,
                 recipe->seed, recipe->tests, recipe->queries);
    else
        snprintf(stamp->options, sizeof stamp->options, "solve problem=%s with-inputs=%s", problem,
                 options->with_inputs ? "yes" : "no");
    if (source->has_fingerprint)
        digest_hex(&source->fingerprint, stamp->source);
    else
        stpcpy(stamp->source, "none");
}

static bool claim_destination(const struct options *options, struct run *run)
{
    struct solving *solving = run->state;
    struct result *result = &solving->result;
    result->path = solving->path;
    result->packed = options->output ? pack_format_of(options->output) : NULL;
    result->force = options->force;
    solving->claimed = true;
    if (!result_claim(result, &run->error))
        return false;
    describe_run(options, &run->source, &solving->stamp);
    solving->unchanged = options->skip_unchanged && run->source.has_fingerprint &&
                         result_is_current(result, &solving->stamp);
    return !solving->unchanged && result_begin(result, &run->error);
}

static bool start(void *context, struct run *run)
{
    struct job *job = context;
    const struct options *options = job->options;
    struct solving *solving = run->state;
    solving->result.with_inputs = options->with_inputs;
    job_name_source(
        job, run,
        (struct source_options){.shares_results = !prints_answers(options),
                                .excluded = has_destination(options) ? solving->path : NULL,
                                .recipe = options->command == GENERATE ? &options->recipe : NULL});
    if (has_destination(options) &&
        !destination_of(options, run->source.path, solving->path, &run->error))
        return false;
    return job_probe_source(job, run) &&
           (!has_destination(options) || claim_destination(options, run)) &&
           source_open(&run->source, &run->error);
}

static void print_faults(const struct source *source)
{
    console_hold();
    for (size_t i = 0; i < source->catalog.count; i++) {
        const struct member *member = source->catalog.members[i];
        struct finding finding;
        if (member->fault && finding_of(source, member, &finding)) {
            fputs(CONSOLE_PREFIX, console_err);
            finding_print_fault(console_err, ESCAPE_TEXT, &finding);
            fputc('\n', console_err);
        }
    }
    console_release();
}

static void deliver(const struct options *options, struct run *run, const struct summary *summary)
{
    struct solving *solving = run->state;
    if (options->manifest_only) {
        console_hold();
        manifest_write(console_out, &run->source.catalog);
        console_flush_output();
        console_release();
    } else if (solving->claimed && summary->total.passed == 0) {
        /* A bundle damaged beyond recognition looks like this, and must not cost the earlier
         * result. */
        console_say("%s: no test was solved, so %s was not written", run->source.label,
                    solving->path);
    } else if (solving->claimed) {
        solving->stamp.clean = summary->total.failed == 0;
        solving->stamp.files = summary->total.passed * (options->with_inputs ? 2 : 1);
        result_publish(&solving->result, &run->source.catalog, &solving->stamp, &run->error);
    }
}

static void finish(void *context, struct run *run)
{
    struct job *job = context;
    const struct options *options = job->options;
    struct solving *solving = run->state;
    struct summary summary;
    if (solving->unchanged) {
        if (!options->quiet)
            console_say("%s: unchanged, skipped", run->source.label);
    } else {
        if (solving->claimed && !error_is_set(&run->error))
            result_settle(&solving->result, &run->source.catalog, &run->error);
        if (job_summarise(job, run, &summary)) {
            print_faults(&run->source);
            deliver(options, run, &summary);
        }
    }
    if (solving->claimed)
        result_release(&solving->result);
    job_conclude(job, run, solving->unchanged ? NULL : &summary,
                 options->command == GENERATE ? "generated" : "solved");
}

enum status solve_command(struct job *job)
{
    const struct options *options = job->options;
    struct error error = {0};
    if (has_destination(options)) {
        if (!destination_check(options, &error) ||
            (options->output_dir && !options->dry_run && !destination_lock(options, &error))) {
            console_say("%s", error.text);
            return STATUS_FAILED;
        }
        process_catch_signals();
    }
    return job_run(job, (struct pipeline){.ordered = prints_answers(options),
                                          .consumer = prints_answers(options) ? &solve_printer
                                                                              : &solve_recorder,
                                          .run_state_bytes = sizeof(struct solving),
                                          .start = start,
                                          .finish = finish});
}
