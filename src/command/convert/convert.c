/* luckypipe convert */
#include "base/path.h"
#include "command/convert/converting.h"
#include "command/families.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

static bool refuse_checkers(struct converting *self)
{
    const struct dataset *dataset = self->examination.dataset;
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        char text[64];
        const char *need = package_needs(package, text);
        bool carries_tolerance = !package->own_checker && package->validator_flags &&
                                 is_kattis_format(self->exporter.target->format);
        if (need && !carries_tolerance)
            return error_set(self->examination.error,
                             "%s%sthis %s package needs %s, and so cannot be converted%s",
                             package->path, *package->path ? ": " : "", package->format->title,
                             need,
                             dataset->packages.count > 2 ? "; leave it out with --exclude" : "");
    }
    return true;
}

/* Returns false if there is any. */
static bool say_faults(struct examination *examination)
{
    const struct dataset *dataset = examination->dataset;
    for (size_t i = 0; i < dataset->defects.count; i++)
        examination_fail_defect(examination, (const struct defect *)dataset->defects.items + i);
    for (size_t p = 0; p < dataset->packages.count; p++) {
        const struct package *package = dataset_package(dataset, p);
        for (size_t i = package->tests.first; i < package->tests.end; i++) {
            struct finding finding;
            finding_clear(&finding);
            verification_describe(examination->task, dataset, package, i, &finding);
            if (finding.fault.kind != FAULT_NONE)
                examination_fail(examination, package, dataset_test(dataset, i), &finding);
        }
    }
    return examination->counts.total.failed == 0;
}

/* Sets each loose test's problem; loose files may be of several. */
static bool find_loose_problems(struct examination *examination, const struct problem **of_tests)
{
    const struct package *loose =
        dataset_package(examination->dataset, examination->dataset->packages.count - 1);
    if (loose->is_foreign) {
        warnings_add(&examination->dataset->warnings, "foreign", NULL,
                     "the loose tests are of no problem that luckypipe knows, so their answers are "
                     "copied unchecked");
        return true;
    }
    struct families families;
    bool ok = families_find(&families, examination->task, examination->dataset, loose);
    for (size_t i = loose->tests.first; ok && i < loose->tests.end; i++)
        of_tests[i] = families_spelling(&families, dataset_test(examination->dataset, i));
    families_free(&families);
    return ok;
}

static bool list_portions(const struct dataset *dataset, const struct problem *const *of_tests,
                          struct vector *portions)
{
    for (size_t p = 0; p < dataset->packages.count; p++) {
        const struct package *package = dataset_package(dataset, p);
        size_t first = portions->count;
        for (size_t i = package->tests.first; i < package->tests.end; i++) {
            struct portion portion = {package, package->format ? package->problem : of_tests[i]};
            size_t known = first;
            while (known < portions->count &&
                   ((const struct portion *)portions->items)[known].problem != portion.problem)
                known++;
            if (known == portions->count && !vector_add(portions, &portion, sizeof portion))
                return false;
        }
    }
    return true;
}

struct sorting {
    struct portion portion;
    const struct problem *const *of_tests;
};

static bool is_in_portion(const void *context, size_t test)
{
    const struct sorting *sorting = context;
    return sorting->portion.package->format || sorting->of_tests[test] == sorting->portion.problem;
}

static void write_portions(struct converting *self, const struct vector *portions,
                           const struct problem *const *of_tests)
{
    self->exporter.writer = self->examination.delivery.writer;
    self->exporter.packages = portions->count;
    for (size_t p = 0; p < portions->count && exporter_is_ok(&self->exporter); p++) {
        struct portion portion = ((const struct portion *)portions->items)[p];
        struct sorting sorting = {portion, of_tests};
        struct draft draft;
        if (drafting_make(self, portion, (struct test_filter){is_in_portion, &sorting}, &draft))
            exporter_write(&self->exporter, &draft);
        draft_free(&draft);
    }
    exporter_finish(&self->exporter);
}

static bool write_all(struct converting *self)
{
    struct examination *examination = &self->examination;
    const struct dataset *dataset = examination->dataset;
    struct error *error = examination->error;
    const struct problem **of_tests = calloc(dataset->tests.count + 1, sizeof(struct problem *));
    struct vector portions = {0};
    bool ok = of_tests && find_loose_problems(examination, of_tests) &&
              list_portions(dataset, of_tests, &portions);
    if (!ok)
        error_memory(error);
    else if (portions.count > 1 && examination->job.options->title)
        ok = error_set(error,
                       "it holds %zu problems, and --title is for one; choose it with --include",
                       portions.count);
    for (size_t i = 0; ok && i < dataset->packages.count; i++)
        drafting_want(self, dataset_package(dataset, i));
    if (ok && examination_fetch(examination) && delivery_open(&examination->delivery, error))
        write_portions(self, &portions, of_tests);
    vector_free(&portions);
    free(of_tests);
    return delivery_close(&examination->delivery, error);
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
    struct dataset *dataset = self->examination.dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (!job_skips(dataset, member) || lies_in_carried(self, member) ||
            member->purpose == PURPOSE_LEFT_OUT)
            continue;
        const struct package *owner = dataset_owner(dataset, member);
        if (dataset->parts[member->id] == PART_CONFIGURATION)
            export_note(
                &self->exporter, member->name,
                "dropped: any other settings than tests, points, limits, title and statement");
        else
            export_note(&self->exporter, member->name, "dropped: it is no part of a test");
        if (owner && owner->is_foreign && member->role == ROLE_INPUT &&
            dataset->parts[member->id] == PART_NONE)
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
    int archive = self->examination.delivery.archive;
    if (target->most_packed_mb > 0 && self->exporter.packages == 1 && archive >= 0 &&
        fstat(archive, &status) == 0 && status.st_size > (off_t)target->most_packed_mb * 1000000)
        warnings_add(self->exporter.warnings, "too-large", NULL,
                     "the archive has %lld MB, and %s's limit is %u MB",
                     (long long)status.st_size / 1000000, target->title, target->most_packed_mb);
}

static bool convert(struct converting *self)
{
    struct examination *examination = &self->examination;
    self->is_carried = calloc(examination->task->source.scope.members, sizeof *self->is_carried);
    self->ids = json_object();
    if (!self->is_carried || !self->ids)
        return error_memory(examination->error);
    if (!write_all(self))
        return false;
    note_dropped_files(self);
    check_packed_size(self);
    if (!job_check_source(examination->task, examination->dataset) ||
        !delivery_publish(&examination->delivery, examination->error))
        return false;
    const struct strings *notes = &self->exporter.notes;
    for (size_t i = 0; i + 1 < notes->count; i += 2)
        examination_list(examination, notes->items[i], notes->items[i + 1]);
    return true;
}

static void act(struct examination *examination)
{
    struct converting *self = (struct converting *)examination;
    struct task *task = examination->task;
    const struct options *options = examination->job.options;
    self->exporter = (struct exporter){.target = options->target,
                                       .spool = &examination->spool,
                                       .warnings = &examination->dataset->warnings,
                                       .error = examination->error};
    if (!verification_judge_in_full(task, examination->dataset) || !refuse_checkers(self))
        return;
    bool is_sound = say_faults(examination);
    if (is_sound ? !convert(self) : !job_check_source(task, examination->dataset))
        return;
    examination_warn(examination);
    const char *label = task->source.scope.label;
    if (!is_sound)
        console_say("%s: %" PRIu64 " failed, so nothing was written; see luckypipe mend", label,
                    examination->counts.total.failed);
    else if (!options->quiet)
        console_say("%s: %zu package%s %s for %s", label, self->exporter.packages,
                    self->exporter.packages == 1 ? "" : "s",
                    options->dry_run ? "would be written" : "written", options->target->name);
}

static enum status run(const struct options *options)
{
    struct converting self = {.examination = {.trust = TRUST_LOOSE, .act = act}};
    examination_deliver(&self.examination, options);
    enum status status = examination_run(&self.examination, options);
    exporter_free(&self.exporter);
    free(self.is_carried);
    json_decref(self.ids);
    return status;
}

static bool check(struct options *options, struct error *error)
{
    if (!options->target)
        return error_set(error, "convert needs --to and a judge's name");
    if (!options->output && !options->dry_run)
        return error_set(error, "convert needs -o DEST, or --dry-run");
    if (options->output && path_has_suffix(options->output, ".xml") &&
        options->target->arrangement != ARRANGE_ONE_FILE)
        return error_set(error, "only --to fps writes an .xml file");
    if (options->title && !utf8_valid(options->title))
        return error_set(error, "--title must be UTF-8");
    return examination_check(options, error);
}

const struct command command_convert = {
    .name = "convert",
    .summary = "write the same tests for another judge",
    .usage = "--to JUDGE -o DEST [OPTION...] [SOURCE]",
    .about = "Write a source's tests, samples, subtasks, points, limits, title and statement\n"
             "as a judge wants them, for any problem, and list what it cannot hold.\n",
    .examples = "  luckypipe convert --to domjudge -o lucky.zip tests/\n"
                "  luckypipe convert --to fps -o problems.xml hydro-export.zip\n",
    .options =
        "to output title time-limit memory-limit force dry-run no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .check = check,
    .run = run,
};
