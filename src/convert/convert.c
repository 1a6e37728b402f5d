#include "convert/convert.h"

#include "base/memory.h"
#include "base/path.h"
#include "convert/conversion.h"
#include "engine/reporting.h"
#include "engine/unused_files.h"
#include "engine/verification.h"
#include "package/formats/packages.h"
#include "report/terminal/console.h"
#include "run/build/package_files.h"

#include <inttypes.h>
#include <stdlib.h>
#include <sys/stat.h>

static const struct problem *problem_of(const struct job *job, size_t index)
{
    const struct test *test = dataset_test(job->dataset, index);
    return oracle_problem(job_oracle(job, test), test);
}

static bool list_problem_test_sets(const struct conversion *self, struct vector *problem_test_sets)
{
    struct job *job = self->job;
    for (size_t p = 0; p < job->dataset->packages.count; p++) {
        const struct package *package = dataset_package(job->dataset, p);
        size_t first = problem_test_sets->count;
        /* It is listed so that it is refused. */
        if (package->format && package->tests.first == package->tests.end && !self->is_left_out[p])
            vector_add(problem_test_sets, &(struct problem_tests){job, package, NULL},
                       sizeof(struct problem_tests));
        for (size_t i = package->tests.first; !self->is_left_out[p] && i < package->tests.end;
             i++) {
            struct problem_tests problem_tests = {job, package, problem_of(job, i)};
            size_t known = first;
            while (known < problem_test_sets->count &&
                   ((const struct problem_tests *)problem_test_sets->items)[known].problem !=
                       problem_tests.problem)
                known++;
            if (known < problem_test_sets->count)
                continue;
            if (!package->format && !problem_tests.problem && !job->settings->is_other)
                warnings_add(&job->dataset->warnings, "foreign", NULL,
                             "the loose tests are not of a built-in problem, so their answers are "
                             "copied unchecked");
            vector_add(problem_test_sets, &problem_tests, sizeof problem_tests);
        }
    }
    return problem_test_sets->count < 2 || !convert_options_of(job)->title ||
           error_set(job->error,
                     "it holds %zu problems, and --title is for one; choose it with --include",
                     problem_test_sets->count);
}

static bool is_in_problem_tests(const void *context, size_t test)
{
    const struct problem_tests *problem_tests = context;
    return problem_of(problem_tests->job, test) == problem_tests->problem;
}

/* Fails, or with --keep-going warns, because the problem in the folder `path` cannot be converted.
 */
static void leave_out(struct conversion *self, const char *path, const char *why, bool has_others)
{
    struct job *job = self->job;
    if (!convert_options_of(job)->keep_going) {
        error_set(job->error, "%s%s%s, and so cannot be converted%s", path, *path ? ": " : "", why,
                  has_others ? "; --keep-going converts the rest" : "");
        return;
    }
    warnings_add(&job->dataset->warnings, "refused", *path ? path : NULL, "left out, as %s", why);
    reporting_list(job, path, "left out");
}

static bool has_test_below(const struct dataset *dataset, const char *folder)
{
    struct span span = dataset_below(dataset, folder);
    for (size_t i = span.first; i < span.end; i++)
        if (dataset_uses(dataset, dataset->by_name[i]))
            return true;
    return false;
}

/* A problem without any folder for its tests is not read as a package. */
static bool check_unread_problems(struct conversion *self)
{
    const struct dataset *dataset = self->job->dataset;
    for (size_t i = 0; i < dataset->members.count && exporter_is_ok(&self->exporter); i++) {
        const struct member *member = dataset_member(dataset, i);
        char folder[NAME_BYTES];
        if (member->purpose != PURPOSE_CONFIGURATION || dataset->parts[member->id] != PART_NONE ||
            dataset_owner(dataset, member) ||
            !words_contain("problem.yaml problem.json ", path_base(member->name)) ||
            has_test_below(dataset, name_folder(member->name, folder)))
            continue;
        name_tidy(folder);
        leave_out(self, folder, "it has no tests", true);
    }
    return exporter_is_ok(&self->exporter);
}

/* The files of a program are accounted for with it. */
static void note_programs(struct conversion *self, const struct draft *draft)
{
    struct span span = package_members(self->job->dataset, draft->package);
    for (const struct draft_program *resolved = draft->programs;
         resolved && resolved < draft->programs + draft->program_count; resolved++) {
        for (const struct program_file *file = resolved->program->files; file; file = file->next)
            if (file->member)
                self->is_carried[file->member->id] = true;
        for (size_t i = span.first;
             resolved->traits.uses_testlib && resolved->is_taken && i < span.end; i++)
            self->is_carried[self->job->dataset->by_name[i]->id] |=
                strcmp(path_base(self->job->dataset->by_name[i]->name), TESTLIB_NAME) == 0;
    }
}

static void write_problem_tests(struct conversion *self, const struct problem_tests *problem_tests)
{
    struct exporter *exporter = &self->exporter;
    struct draft draft;
    size_t notes = exporter->notes.count;
    *exporter->refusal = '\0';
    if (drafting_make(self, *problem_tests,
                      (struct test_filter){is_in_problem_tests, problem_tests}, &draft) &&
        !*exporter->refusal)
        exporter_write(exporter, &draft);
    if (!*exporter->refusal) {
        note_programs(self, &draft);
    } else if (exporter_is_ok(exporter)) {
        while (exporter->notes.count > notes)
            free(exporter->notes.items[--exporter->notes.count]);
        self->is_left_out[problem_tests->package - dataset_package(self->job->dataset, 0)] = true;
        leave_out(self, problem_tests->package->path, exporter->refusal, exporter->packages > 1);
    }
    exporter->draft = NULL;
    json_object_clear(exporter->said);
    draft_free(&draft);
}

static bool write_all(struct conversion *self)
{
    struct job *job = self->job;
    struct vector problem_test_sets = {0};
    bool ok = check_unread_problems(self) && list_problem_test_sets(self, &problem_test_sets);
    for (size_t i = 0; ok && i < job->dataset->packages.count; i++) {
        if (self->is_left_out[i])
            continue;
        self->is_copied[i] = carrying_copies_package(self, dataset_package(job->dataset, i));
        drafting_want(self, dataset_package(job->dataset, i));
    }
    if (ok && fetch_all(&job->fetcher, job->error) &&
        result_open_writer(&job->result, job->error)) {
        self->exporter.writer = job->result.writer;
        self->exporter.packages = problem_test_sets.count;
        for (size_t i = 0; i < problem_test_sets.count && exporter_is_ok(&self->exporter); i++)
            write_problem_tests(self, (const struct problem_tests *)problem_test_sets.items + i);
        if (self->exporter.number == 0)
            error_set(job->error, "none of its packages can be converted%s%s",
                      *self->exporter.refusal ? "; of the last, " : "", self->exporter.refusal);
        exporter_finish(&self->exporter);
    }
    vector_free(&problem_test_sets);
    return result_close_writer(&job->result, job->error);
}

static bool lies_in_carried(const struct conversion *self, const struct member *member)
{
    while (member && !self->is_carried[member->id])
        member = member->container->outer;
    return member != NULL;
}

static void note_dropped_files(struct conversion *self)
{
    struct dataset *dataset = self->job->dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if ((!is_skipped_file(dataset, member) && dataset->parts[member->id] != PART_PROGRAM) ||
            lies_in_carried(self, member) || member->purpose == PURPOSE_LEFT_OUT)
            continue;
        const struct package *owner = dataset_owner(dataset, member);
        if (owner && self->is_left_out[owner - dataset_package(dataset, 0)])
            continue;
        if (carrying_is_clutter(member->name) || member->purpose == PURPOSE_MANIFEST)
            export_note(&self->exporter, member->name, "dropped: it is not part of a problem");
        else
            export_drop(&self->exporter, member->name, "dropped", "it is not part of a test");
    }
}

static void check_packed_size(struct conversion *self)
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

/* A file that could not be made is a fault; a missing file that has been made is not. */
static void describe(const struct job *job, const struct test *test, struct finding *finding)
{
    const struct test_result *made = job_made_files(job, test);
    verification_describe(job, test, finding);
    if (finding->fault.kind == FAULT_NO_ANSWER && made && made->has_answer)
        finding->fault.kind = FAULT_NONE;
    bool lacks_input = test->generation && !(made && made->has_input),
         lacks_answer = test->is_answer_due && test->absent_answer && !(made && made->has_answer);
    if (finding->fault.kind == FAULT_NONE && job->settings->run && (lacks_input || lacks_answer))
        fault_set(&finding->fault, lacks_input ? FAULT_NO_INPUT : FAULT_NO_ANSWER, test->input,
                  "%s could not be made", lacks_input ? "it" : "its answer");
}

/* Returns false if nothing is to be written. */
static bool leave_out_faulty(struct conversion *self)
{
    struct job *job = self->job;
    const struct dataset *dataset = job->dataset;
    if (reporting_fail_all(job, describe) || !convert_options_of(job)->keep_going)
        return job->counts.total.failed == 0;
    bool has_sound = false;
    for (size_t i = 0; i < dataset->defects.count; i++)
        if (dataset_defect(dataset, i)->package != NO_PACKAGE)
            self->is_left_out[dataset_defect(dataset, i)->package] = true;
    for (size_t p = 0; p < dataset->packages.count; p++) {
        const struct package *package = dataset_package(dataset, p);
        for (size_t i = package->tests.first; i < package->tests.end; i++) {
            struct finding finding;
            describe(job, dataset_test(dataset, i), &finding);
            self->is_left_out[p] |= finding.fault.kind != FAULT_NONE;
        }
        if (self->is_left_out[p])
            reporting_list(job, package->path, "left out, because it has faults");
        has_sound |= !self->is_left_out[p] && package->tests.first < package->tests.end;
    }
    return has_sound;
}

static bool before_programs(struct job *job)
{
    if (!packages_are_understood(job->dataset, job->error))
        return false;
    dataset_index(job->dataset);
    return verification_explain(job);
}

static bool examine(struct job *job)
{
    struct conversion *self = job->state;
    *self =
        (struct conversion){.job = job,
                            .exporter = {.target = convert_options_of(job)->target,
                                         .store = &job->store,
                                         .warnings = &job->dataset->warnings,
                                         .error = job->error},
                            .is_carried = xcalloc(job->task->source.scope.members, sizeof(bool)),
                            .is_left_out = xcalloc(job->dataset->packages.count, sizeof(bool)),
                            .is_copied = xcalloc(job->dataset->packages.count, sizeof(bool)),
                            .ids = json_object()};
    self->testlib = find_best_testlib(job->dataset);
    if (!leave_out_faulty(self) || !write_all(self))
        return !error_is_set(job->error);
    note_dropped_files(self);
    check_packed_size(self);
    return true;
}

static bool deliver(struct job *job)
{
    const struct conversion *self = job->state;
    const struct strings *notes = &self->exporter.notes;
    const char *label = job->task->source.scope.label;
    size_t written = self->exporter.number;
    if (written > 0 && !result_publish(&job->result, NULL, job->error))
        return false;
    for (size_t i = 0; i + 1 < notes->count; i += 2)
        reporting_list(job, notes->items[i], notes->items[i + 1]);
    job->counts.packages = written;
    reporting_sum_up(job);
    if (written == 0)
        console_say("%s: %" PRIu64 " failed, so nothing was written; see luckypipe mend%s", label,
                    job->counts.total.failed,
                    job->dataset->packages.count > 2 && !convert_options_of(job)->keep_going
                        ? ", or --keep-going"
                        : "");
    else if (!job->settings->quiet || job->counts.total.failed > 0)
        console_say("%s: %zu package%s %s for %s", label, written, written == 1 ? "" : "s",
                    job->settings->dry_run ? "would be written" : "written",
                    convert_options_of(job)->target->name);
    return true;
}

static void release(struct job *job)
{
    struct conversion *self = job->state;
    exporter_free(&self->exporter);
    free(self->is_left_out);
    free(self->is_copied);
    free(self->is_carried);
    json_decref(self->ids);
}

enum status convert_run(const struct settings *settings, const struct convert_options *options)
{
    struct command_hooks steps = {.reads_answers = true,
                                  .needs_files = true,
                                  .copies_files = true,
                                  .has_report = settings->report == &report_jsonl,
                                  .trust = TRUST_LOOSE,
                                  .programs = PROGRAMS_LISTED,
                                  .products = settings->run ? PRODUCT_MISSING_ANSWERS : 0,
                                  .state_bytes = sizeof(struct conversion),
                                  .before_programs = before_programs,
                                  .examine = examine,
                                  .deliver = deliver,
                                  .release = release};
    return engine_run(settings, &steps, options);
}
