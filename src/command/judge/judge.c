/* luckypipe judge */
#include "command/judge/judging.h"
#include "engine/reporting.h"
#include "terminal/console.h"

#include <inttypes.h>
#include <stdlib.h>

static bool is_accepted(const struct judging *self, size_t index)
{
    return !program_at(self, index)->complaint && self->entrants[index].failure.trial == SIZE_MAX;
}

static void report_solution(struct judging *self, const struct columns_record *columns,
                            size_t index)
{
    const struct program *program = program_at(self, index);
    const struct entrant *entrant = &self->entrants[index];
    struct solution_record record = {.name = program->path,
                                     .verdict = program->complaint ? RUN_CE : RUN_AC,
                                     .most = self->scheme.most,
                                     .columns = columns,
                                     .message = program->complaint};
    if (!program->complaint) {
        record.runs = entrant->runs;
        record.score = scheme_score(&self->scheme, entrant->earned);
    }
    const struct failure *failure = &entrant->failure;
    char message[DIFFERENCE_TEXT_BYTES], found[EXCERPT_TEXT_BYTES], expected[EXCERPT_TEXT_BYTES];
    if (failure->trial != SIZE_MAX) {
        const struct trial *trial = trial_at(self, failure->trial);
        const struct difference *difference = &failure->difference;
        record.verdict = entrant->runs[failure->trial].verdict;
        record.test = trial->name;
        record.message = failure->has_difference
                             ? difference_text(difference, trial->problem, message)
                             : failure->text;
        if (failure->has_difference) {
            record.line = difference->line;
            record.query = difference_query(difference, trial->problem);
            record.found =
                difference->has_archived ? excerpt_text(&difference->archived, found) : NULL;
            record.expected =
                difference->has_right ? excerpt_text(&difference->right, expected) : NULL;
        }
    }
    reporting_emit(self->job, (struct record){.type = RECORD_SOLUTION, .solution = record});
}

static void report(struct judging *self, const char **names)
{
    struct job *job = self->job;
    struct counts *counts = &job->counts;
    for (size_t i = 0; i < self->programs.count; i++)
        counts_add_test(counts, NULL, !is_accepted(self, i));
    for (size_t i = 0; i < self->trials.count; i++)
        names[i] = trial_at(self, i)->name;
    counts->warnings = job->dataset->warnings.list.count;
    struct columns_record columns = {.package = self->package->path,
                                     .count = self->trials.count,
                                     .names = names,
                                     .warnings = &job->dataset->warnings};
    console_hold();
    reporting_emit(self->job, (struct record){.type = RECORD_START, .counts = counts});
    reporting_emit(self->job, (struct record){.type = RECORD_COLUMNS, .columns = columns});
    for (size_t i = 0; i < self->programs.count && console_check_output(); i++)
        report_solution(self, &columns, i);
    reporting_warn(job, true);
    reporting_emit(self->job, (struct record){.type = RECORD_SUMMARY, .counts = counts});
    console_flush_output();
    if (!job->settings->quiet || counts->total.failed > 0)
        console_say("%s: %" PRIu64 " of %zu accepted, on %zu test%s", job->task->source.scope.label,
                    counts->total.passed, self->programs.count, self->trials.count,
                    self->trials.count == 1 ? "" : "s");
    console_release();
}

static bool hide_users_files(struct judging *self, struct error *error)
{
    const struct options *options = self->job->options;
    const char *home = getenv("HOME");
    bool ok = sandbox_hide(&self->sandbox, ".", error) &&
              sandbox_hide(&self->sandbox, home ? home : ".", error) &&
              sandbox_hide(&self->sandbox, options->settings.sources.items[0], error);
    for (size_t i = 0; ok && i < options->solutions.count; i++)
        ok = sandbox_hide(&self->sandbox, options->solutions.items[i], error);
    return ok;
}

static bool prepare(struct job *job)
{
    struct judging *self = job->state;
    const struct options *options = job->options;
    *self = (struct judging){
        .job = job, .builds.images = SPOOL_EMPTY, .lock = PTHREAD_MUTEX_INITIALIZER};
    for (size_t i = 0; i < options->solutions.count; i++)
        if (!programs_find(options->solutions.items[i], &self->programs, &self->paths,
                           &job->dataset->warnings, job->error))
            return false;
    return options->no_sandbox ||
           (sandbox_prepare(&self->sandbox, job->error) && hide_users_files(self, job->error));
}

static bool deliver(struct job *job)
{
    struct judging *self = job->state;
    if (!running_do_all(self) || !dataset_is_whole(job->dataset, job->error))
        return false;
    const char **names = calloc(self->trials.count, sizeof *names);
    if (!names)
        return error_memory(job->error);
    report(self, names);
    free(names);
    return true;
}

static void release(struct job *job)
{
    struct judging *self = job->state;
    if (!self->job)
        return;
    for (size_t i = 0; i < self->programs.count; i++) {
        free(program_at(self, i)->complaint);
        free(self->entrants ? self->entrants[i].runs : NULL);
        free(self->entrants ? self->entrants[i].earned : NULL);
    }
    free(self->entrants);
    vector_free(&self->programs);
    vector_free(&self->trials);
    scheme_free(&self->scheme);
    spool_free(&self->builds.images);
    arena_free(&self->paths);
    sandbox_free(&self->sandbox);
}

static enum status run(const struct options *options)
{
    struct steps steps = {.reads_answers = true,
                          .needs_files = true,
                          .has_report = true,
                          .trust = options->archived ? TRUST_ALL : TRUST_DOUBTFUL,
                          .state_bytes = sizeof(struct judging),
                          .prepare = prepare,
                          .examine = trials_prepare,
                          .deliver = deliver,
                          .release = release};
    return engine_run(&options->settings, &steps, options);
}

static bool check(struct options *options, struct error *error)
{
    if (options->solutions.count == 0)
        return error_set(error, "judge needs -s and a program, or a folder of programs");
    return true;
}

const struct command command_judge = {
    .name = "judge",
    .summary = "run people's solutions on the tests, and score them",
    .usage = "-s PROGRAM [-s PROGRAM...] [OPTION...] [SOURCE]",
    .about = "Compile each solution, run it in isolation on every test of one package or of\n"
             "loose files, and give its verdict (AC, WA, TLE, MLE, OLE, RE, CE) and score.\n",
    .examples = "  luckypipe judge -s class/ data.zip\n"
                "  luckypipe judge -s class/ --archived --report csv week3.zip > marks.csv\n",
    .options = "solution archived time-limit memory-limit output-limit compare tolerance "
               "no-sandbox report "
               "no-checksums " ONE_SOURCE_OPTIONS,
    .operands = SOURCE_OPERANDS,
    .takes_csv = true,
    .takes_one_source = true,
    .takes_other = true,
    .check = check,
    .run = run,
};
