/* luckypipe solve */
#include "cli/solve/solving.h"
#include "engine/reporting.h"
#include "engine/unused_files.h"
#include "package/formats/builder.h"
#include "pipeline/write/earlier.h"
#include "report/terminal/console.h"

#include <inttypes.h>

/* Globs can be long, so they are given by a digest. */
static void describe_selection(const struct selection *selection, struct stamp *stamp)
{
    const struct strings *lists[] = {&selection->include, &selection->exclude};
    const char *patterns[] = {selection->inputs, selection->answers};
    if (lists[0]->count + lists[1]->count == 0 && !selection->inputs)
        return;
    struct sha256 hash;
    sha256_start(&hash);
    for (size_t i = 0; i < 2; i++) {
        sha256_add(&hash, &lists[i]->count, sizeof lists[i]->count);
        for (size_t j = 0; j < lists[i]->count; j++)
            sha256_add(&hash, lists[i]->items[j], strlen(lists[i]->items[j]) + 1);
        if (patterns[i])
            sha256_add(&hash, patterns[i], strlen(patterns[i]) + 1);
    }
    char hex[DIGEST_HEX_BYTES];
    struct digest digest = sha256_finish(&hash);
    digest_hex(&digest, hex);
    size_t length = strlen(stamp->options);
    snprintf(stamp->options + length, sizeof stamp->options - length, " selection=%.32s", hex);
}

/* Everything that decides the result's bytes. */
static void describe_run(const struct options *options, const struct source *source,
                         struct stamp *stamp)
{
    const struct recipe *recipe = source->recipe;
    const char *problem = options->settings.problem ? options->settings.problem->name : "auto";
    if (recipe)
        snprintf(stamp->options, sizeof stamp->options,
                 "generate problem=%s seed=%" PRIu64 " tests=%" PRIu64 " queries=%" PRIu64 "%s",
                 problem, recipe->seed, recipe->tests, recipe->queries,
                 recipe->is_strong ? " strong" : "");
    else
        snprintf(stamp->options, sizeof stamp->options, "solve problem=%s with-inputs=%s%s",
                 problem, options->with_inputs ? "yes" : "no", options->settings.run ? " run" : "");
    describe_selection(&options->settings.selection, stamp);
    if (source->has_fingerprint)
        digest_hex(&source->fingerprint, stamp->source);
    else
        stpcpy(stamp->source, STAMP_NO_SOURCE);
    stamp->rules = STAMP_RULES;
}

static bool prepare(struct job *job)
{
    struct stamp *stamp = &((struct solve_state *)job->state)->stamp;
    const struct source *source = &job->task->source;
    pthread_mutex_init(&((struct solve_state *)job->state)->lock, NULL);
    describe_run(job_options(job), source, stamp);
    job->is_skipped =
        job_options(job)->skip_unchanged && source->has_fingerprint &&
        earlier_is_current(job->result.staging.parent, job->result.staging.name, stamp);
    job->counts.warnings = job->is_skipped ? stamp->warnings : 0;
    return true;
}

static void warn_of_packages(const struct job *job)
{
    struct dataset *dataset = job->dataset;
    for (size_t i = 0; !job->settings->run && i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (package->format && !package->format->is_unread &&
            oracle_is_foreign(oracle_of_package(&job->oracles, package)))
            warnings_add(&dataset->warnings, "foreign", *package->path ? package->path : NULL,
                         "not solved: this package is not a built-in problem; --run solves it with "
                         "its own programs");
    }
    /* Inputs and answers alone are no package any more. */
    for (size_t i = 0;
         job_options(job)->with_inputs && job->result.path && i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (dataset->parts[member->id] == PART_CONFIGURATION)
            warnings_add(&dataset->warnings, "left-behind", member->name,
                         "not copied: --with-inputs leaves a package's own files behind; to keep "
                         "them, use mend or convert");
    }
}

static void say_faults(struct job *job)
{
    console_hold();
    for (size_t i = 0; i < job->dataset->defects.count; i++)
        reporting_fail_defect(job, dataset_defect(job->dataset, i));
    solve_fail_misprinted(job);
    const struct test *test;
    const struct oracle *doubted = NULL;
    for (size_t i = 0; (test = solve_next_test(job->dataset, &i));) {
        struct finding finding;
        finding_clear(&finding);
        if (solve_check(job->task, test, &finding.fault)) {
            job->counts.total.passed++;
        } else if (finding.fault.kind == FAULT_NONE) {
            job->counts.foreign++;
        } else {
            /* One message covers consecutive tests of this kind. */
            finding.is_folded =
                finding.fault.kind == FAULT_UNIDENTIFIED && doubted == solve_oracle(job, test);
            if (finding.fault.kind == FAULT_UNIDENTIFIED)
                doubted = solve_oracle(job, test);
            reporting_fail(job, test, &finding);
        }
    }
    reporting_name_foreign(job, "not solved");
    console_release();
}

static bool publish(struct job *job)
{
    const struct counts *counts = &job->counts;
    struct stamp *stamp = &((struct solve_state *)job->state)->stamp;
    if (counts->total.passed == 0) {
        /* A bundle that is damaged beyond recognition looks like this, and must not replace the
         * earlier result. */
        console_say("%s: no test was solved, so %s was not written", job->task->source.scope.label,
                    job->destination);
        return true;
    }
    if (!job->settings->run)
        solve_write_manifest(job->task, job->result.manifest);
    stamp->clean = counts->total.failed == 0;
    stamp->files = counts->total.passed * (job_options(job)->with_inputs ? 2 : 1);
    stamp->warnings = counts->warnings;
    return result_publish(&job->result, stamp, job->error);
}

static bool deliver(struct job *job)
{
    const char *label = job->task->source.scope.label;
    if (job->is_skipped) {
        if (job->counts.warnings > 0)
            console_say("%s: warning: it had warnings when it was solved; run without "
                        "--skip-unchanged to see them",
                        label);
        if (!job->settings->quiet)
            console_say("%s: unchanged, skipped", label);
        return true;
    }
    warn_of_packages(job);
    if (!dataset_is_whole(job->dataset, job->error))
        return false;
    if (!job->settings->run)
        say_faults(job);
    else if (!solve_hand_out(job))
        return false;
    job->counts.skipped = count_skipped_files(job->dataset);
    reporting_warn(job, false);
    if (job->counts.total.passed == 0 && job->counts.foreign > 0)
        return error_set(
            job->error,
            "nothing was solved: %" PRIu64
            " foreign test%s, not of a built-in problem; use --run, or name the problem with -p",
            job->counts.foreign, job->counts.foreign == 1 ? "" : "s");
    if (job_options(job)->manifest_only && !job->settings->run) {
        console_hold();
        solve_write_manifest(job->task, console_out);
        console_flush_output();
        console_release();
    }
    return !job->result.path || publish(job);
}

static void release(struct job *job)
{
    struct solve_state *solving = job->state;
    arena_free(&solving->reductions);
}

enum status solve_run(const struct options *options)
{
    const struct settings *settings = &options->settings;
    struct command_hooks hooks = {.is_stamped = true,
                                  .passed = settings->recipe.problem ? "generated" : "solved",
                                  .state_bytes = sizeof(struct solve_state),
                                  .prepare = prepare,
                                  .deliver = deliver,
                                  .release = release};
    struct consumer consumer;
    /* Archived answers show whether a package is a built-in problem's. */
    hooks.reads_answers = hooks.skips_digests = settings->run;
    hooks.products = settings->run ? PRODUCT_ALL_ANSWERS : 0;
    if (settings->run)
        hooks.examine = solve_fetch_inputs;
    else if (settings->output || settings->output_dir || options->manifest_only)
        solve_by_storing(&hooks, &consumer, options);
    else
        solve_by_printing(&hooks);
    return engine_run(settings, &hooks, options);
}

static bool check(struct options *options, struct error *error)
{
    bool to_one = options->settings.output || options->manifest_only;
    bool to_directory = options->settings.output_dir ||
                        (options->settings.output &&
                         pack_format_of(options->settings.output).layout == PACK_FOLDER);
    if ((options->settings.output != NULL) + (options->settings.output_dir != NULL) +
            options->manifest_only >
        1)
        return error_set(error, "choose one of -o, --output-dir and --manifest-only");
    if (to_one && options->settings.sources.count > 1)
        return error_set(error, "%s takes one source; use --output-dir for several",
                         options->settings.output ? "-o" : "--manifest-only");
    if (options->with_inputs && !to_one && !options->settings.output_dir)
        return error_set(error, "--with-inputs needs -o, --output-dir or --manifest-only");
    if (options->skip_unchanged && options->settings.run)
        return error_set(error, "--skip-unchanged cannot tell whether a program or its compiler "
                                "has changed, so it cannot be used with --run");
    if (options->skip_unchanged && !to_directory)
        return error_set(error,
                         "--skip-unchanged needs a result directory: -o DIR or --output-dir");
    if ((options->settings.shared || options->settings.parents) && !options->settings.output_dir)
        return error_set(error, "--%s needs --output-dir",
                         options->settings.shared ? "shared" : "parents");
    return true;
}

const struct command command_solve = {
    .name = "solve",
    .summary = "answer every test",
    .usage = "[OPTION...] [SOURCE...]",
    .about = "Answer every test of the built-in problems.  The answers go to standard output,\n"
             "or to a destination together with SHA256SUMS.  A package of any other problem\n"
             "is answered only with --run, by its own accepted solutions.\n",
    .examples = "  luckypipe solve < 1.in\n"
                "  luckypipe solve -o out tests.tar.gz && cd out && sha256sum -c SHA256SUMS\n"
                "  luckypipe solve -q --skip-unchanged --output-dir answers bundles/*.tar.gz\n",
    .common_options =
        "output output-dir manifest-only with-inputs skip-unchanged problem quiet jobs ",
    .options = "output output-dir parents manifest-only with-inputs force skip-unchanged "
               "shared " RUN_OPTIONS "time-limit memory-limit " SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .check = check,
    .run = solve_run,
};
