/* luckypipe convert */
#include "base/path.h"
#include "command/convert/converting.h"
#include "engine/leftovers.h"
#include "engine/reporting.h"
#include "engine/verification.h"
#include "package/packages.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool refuse_checkers(struct converting *self)
{
    const struct dataset *dataset = self->job->dataset;
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        char text[64];
        const char *need = oracle_lacks(oracle_of_package(&self->job->oracles, package), text);
        if (need)
            return error_set(
                self->job->error, "%s%sthis %s package needs %s, and so cannot be converted%s",
                package->path, *package->path ? ": " : "", package->format->title, need,
                dataset->packages.count > 2 ? "; leave it out with --exclude" : "");
    }
    return true;
}

static const struct problem *problem_of(const struct job *job, size_t index)
{
    const struct test *test = dataset_test(job->dataset, index);
    return oracle_problem(job_oracle(job, test), test);
}

static bool list_portions(struct job *job, struct vector *portions)
{
    for (size_t p = 0; p < job->dataset->packages.count; p++) {
        const struct package *package = dataset_package(job->dataset, p);
        size_t first = portions->count;
        for (size_t i = package->tests.first; i < package->tests.end; i++) {
            struct portion portion = {job, package, problem_of(job, i)};
            size_t known = first;
            while (known < portions->count &&
                   ((const struct portion *)portions->items)[known].problem != portion.problem)
                known++;
            if (known < portions->count)
                continue;
            if (!package->format && !portion.problem && !job->settings->is_other)
                warnings_add(&job->dataset->warnings, "foreign", NULL,
                             "the loose tests are of no problem that luckypipe knows, so their "
                             "answers are copied unchecked");
            if (!vector_add(portions, &portion, sizeof portion))
                return error_memory(job->error);
        }
    }
    return portions->count < 2 || !job->options->title ||
           error_set(job->error,
                     "it holds %zu problems, and --title is for one; choose it with --include",
                     portions->count);
}

static bool is_in_portion(const void *context, size_t test)
{
    const struct portion *portion = context;
    return problem_of(portion->job, test) == portion->problem;
}

static bool write_all(struct converting *self)
{
    struct job *job = self->job;
    struct vector portions = {0};
    bool ok = list_portions(job, &portions);
    for (size_t i = 0; ok && i < job->dataset->packages.count; i++)
        drafting_want(self, dataset_package(job->dataset, i));
    if (ok && fetch_all(job) && result_open_writer(&job->result, job->error)) {
        self->exporter.writer = job->result.writer;
        self->exporter.packages = portions.count;
        for (size_t i = 0; i < portions.count && exporter_is_ok(&self->exporter); i++) {
            const struct portion *portion = (const struct portion *)portions.items + i;
            struct draft draft;
            if (drafting_make(self, *portion, (struct test_filter){is_in_portion, portion}, &draft))
                exporter_write(&self->exporter, &draft);
            draft_free(&draft);
        }
        exporter_finish(&self->exporter);
    }
    vector_free(&portions);
    return result_close_writer(&job->result, job->error);
}

static bool lies_in_carried(const struct converting *self, const struct member *member)
{
    while (member && !self->is_carried[member->id])
        member = member->container->outer;
    return member != NULL;
}

/* verify has warned of those that read as tests of ours; a foreign one is known only by name. */
static void note_dropped_files(struct converting *self)
{
    struct dataset *dataset = self->job->dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if ((!is_skipped_file(dataset, member) &&
             dataset->parts[member->id] != PART_CONFIGURATION) ||
            lies_in_carried(self, member) || member->purpose == PURPOSE_LEFT_OUT)
            continue;
        const struct package *owner = dataset_owner(dataset, member);
        if (dataset->parts[member->id] == PART_CONFIGURATION && !member_inner(member))
            export_note(&self->exporter, member->name,
                        "dropped: any settings that bear on no verdict or score");
        else if (dataset->parts[member->id] != PART_CONFIGURATION)
            export_note(&self->exporter, member->name, "dropped: it is no part of a test");
        if (owner && !oracle_validates(oracle_of_package(&self->job->oracles, owner)) &&
            member->role == ROLE_INPUT && dataset->parts[member->id] == PART_NONE)
            warnings_add(&dataset->warnings, "not-in-package", member->name,
                         "dropped: it is named like an input, but %s would not run it",
                         owner->format->title);
    }
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (package->has_cases_without_files)
            warnings_add(&dataset->warnings, "no-file", *package->path ? package->path : NULL,
                         "dropped: the tests that are generated, or have no input file");
    }
}

static void check_packed_size(struct converting *self)
{
    const struct target *target = self->exporter.target;
    struct stat status;
    int archive = self->job->result.archive;
    if (target->most_packed_mb > 0 && self->exporter.packages == 1 && archive >= 0 &&
        fstat(archive, &status) == 0 && status.st_size > (off_t)target->most_packed_mb * 1000000)
        warnings_add(self->exporter.warnings, "too-large", NULL,
                     "the archive has %lld MB, and %s's limit is %u MB",
                     (long long)status.st_size / 1000000, target->title, target->most_packed_mb);
}

static bool examine(struct job *job)
{
    struct converting *self = job->state;
    *self = (struct converting){.job = job,
                                .exporter = {.target = job->options->target,
                                             .spool = &job->spool,
                                             .warnings = &job->dataset->warnings,
                                             .error = job->error},
                                .is_carried = calloc(job->task->source.scope.members, sizeof(bool)),
                                .ids = json_object()};
    if (!self->is_carried || !self->ids)
        return error_memory(job->error);
    if (!packages_are_understood(job->dataset, job->error) ||
        !dataset_index(job->dataset, job->error) || !verification_explain(job) ||
        !refuse_checkers(self))
        return false;
    if (!reporting_fail_all(job, verification_describe) || !write_all(self))
        return !error_is_set(job->error);
    note_dropped_files(self);
    check_packed_size(self);
    return true;
}

static bool deliver(struct job *job)
{
    const struct converting *self = job->state;
    const struct strings *notes = &self->exporter.notes;
    const char *label = job->task->source.scope.label;
    if (job->counts.total.failed == 0 && !result_publish(&job->result, NULL, job->error))
        return false;
    for (size_t i = 0; i + 1 < notes->count; i += 2)
        reporting_list(job, notes->items[i], notes->items[i + 1]);
    reporting_warn(job, false);
    if (job->counts.total.failed > 0)
        console_say("%s: %" PRIu64 " failed, so nothing was written; see luckypipe mend", label,
                    job->counts.total.failed);
    else if (!job->settings->quiet)
        console_say("%s: %zu package%s %s for %s", label, self->exporter.packages,
                    self->exporter.packages == 1 ? "" : "s",
                    job->settings->dry_run ? "would be written" : "written",
                    job->options->target->name);
    return true;
}

static void release(struct job *job)
{
    struct converting *self = job->state;
    exporter_free(&self->exporter);
    free(self->is_carried);
    json_decref(self->ids);
}

static enum status run(const struct options *options)
{
    static const struct steps steps = {.reads_answers = true,
                                       .needs_files = true,
                                       .trust = TRUST_LOOSE,
                                       .programs = PROGRAMS_LISTED,
                                       .state_bytes = sizeof(struct converting),
                                       .examine = examine,
                                       .deliver = deliver,
                                       .release = release};
    return engine_run(&options->settings, &steps, options);
}

static bool check(struct options *options, struct error *error)
{
    if (!options->target)
        return error_set(error, "convert needs --to and a judge's name");
    if (!options->settings.output && !options->settings.dry_run)
        return error_set(error, "convert needs -o DEST, or --dry-run");
    if (options->settings.output && path_has_suffix(options->settings.output, ".xml") &&
        options->target->arrangement != ARRANGE_ONE_FILE)
        return error_set(error, "only --to fps writes an .xml file");
    if (options->title && !utf8_valid(options->title))
        return error_set(error, "--title must be UTF-8");
    return true;
}

const struct command command_convert = {
    .name = "convert",
    .summary = "write the same tests for another judge",
    .usage = "--to JUDGE -o DEST [OPTION...] [SOURCE]",
    .about = "Write a source's tests, samples, subtasks, points, limits, title and statement\n"
             "as a judge wants them, for any problem, and list what it cannot hold.\n",
    .examples = "  luckypipe convert --to domjudge -o lucky.zip tests/\n"
                "  luckypipe convert --to fps -o problems.xml hydro-export.zip\n",
    .options = "to output title time-limit memory-limit tolerance force dry-run "
               "no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
