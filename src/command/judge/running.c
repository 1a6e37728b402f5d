/* Runs programs on trials, side by side.  Each thread stays with one program for as long as that
 * has trials left, since a cell costs far more to open than to use again. */
#include "base/array.h"
#include "base/cancel.h"
#include "base/crew.h"
#include "base/file.h"

#include "check/comparator.h"
#include "command/judge/judging.h"
#include "engine/fetch.h"
#include "package/packages.h"

#include <math.h>
#include <stdlib.h>

enum { IDLE_FACTOR = 3 };

struct runner {
    struct judging *judging;
    struct cell cell;
    struct order order;

    struct error *error;
};

static struct cell new_cell(const struct judging *judging)
{
    return (struct cell){.sandbox = judging->job->options->no_sandbox ? NULL : &judging->sandbox};
}

static void build(void *context, const atomic_bool *has_failed, struct error *error)
{
    struct judging *judging = context;
    struct cell cell = new_cell(judging);
    for (size_t i; !*has_failed && (i = judging->next_program++) < judging->programs.count;) {
        struct program *program = program_at(judging, i);
        if (!cancel_check(error) || !program_build(program, &cell, &judging->builds, error))
            return;
        progress_add_steps(judging->job->progress,
                           1 + (program->complaint ? judging->trials.count : 0));
    }
}

/* The usual case needs no more than this. */
static bool is_identical(struct runner *self, struct spooled answer, int output)
{
    struct stat status;
    if (fstat(output, &status) != 0 || (uint64_t)status.st_size != answer.length)
        return false;
    char ours[32 << 10], theirs[sizeof ours];
    struct stream *right = spool_open(&self->judging->job->spool, answer, self->error);
    uint64_t at = 0;
    for (ssize_t got; right && (got = stream_read(right, ours, sizeof ours, self->error)) > 0;
         at += (uint64_t)got)
        if (!read_exactly(output, at, theirs, (size_t)got, self->error) ||
            memcmp(ours, theirs, (size_t)got) != 0)
            break;
    stream_close(right);
    return at == answer.length;
}

static bool compare(struct runner *self, const struct trial *trial, int output,
                    struct failure *failure, double *earned)
{
    struct error *error = self->error;
    *earned = 1;
    if (is_identical(self, trial->answer, output) || error_is_set(error))
        return !error_is_set(error);
    FILE *right = fetch_as_file(self->judging->job, trial->answer, error);
    FILE *found = file_stream(fcntl(output, F_DUPFD_CLOEXEC, 0), "r");
    struct passage ours = {.file = right, .length = UINT64_MAX},
                   theirs = {.file = found, .length = UINT64_MAX};
    const struct comparison *comparison = &trial->rules.comparison;
    if (right && found)
        failure->has_difference = comparator_differs(&ours, &theirs, comparison,
                                                     trial->problem != NULL, &failure->difference);
    *earned = !failure->has_difference;
    if (failure->has_difference && comparison->counts_lines)
        *earned = comparator_share_of_lines(&ours, &theirs);
    failure->has_difference &= *earned < 1;
    bool ok = right && file_stream_close(right);
    ok = found && file_stream_close(found) && ok;
    return ok || error_errno(error, "cannot read a temporary file");
}

static enum run_verdict verdict_of_ending(const struct ending *ending)
{
    switch (ending->cause) {
    case CAUSE_TIME:
    case CAUSE_IDLE:
        return RUN_TLE;
    case CAUSE_MEMORY:
        return RUN_MLE;
    case CAUSE_OUTPUT:
    case CAUSE_FOLDER:
        return RUN_OLE;
    default:
        return ending->cause == CAUSE_EXIT && ending->number == 0 ? RUN_AC : RUN_RE;
    }
}

/* The user's limits hold for every language. */
static void set_order(struct runner *self, const struct trial *trial,
                      const struct language_rule *rule)
{
    const struct rules *rules = &trial->rules;
    struct limits users = self->judging->job->options->limits;
    struct order *order = &self->order;
    order->seconds =
        rules->limits.seconds * (rule->time_rate > 0 && users.seconds == 0 ? rule->time_rate : 1);
    order->idle_seconds =
        (rules->idle_factor > 0 ? rules->idle_factor : IDLE_FACTOR) * order->seconds + 1;
    order->folder_bytes = (uint64_t)self->judging->folder_mib << 20;
    order->kib = (uint64_t)(1024 * rules->limits.mib *
                            (rule->memory_rate > 0 && users.mib == 0 ? rule->memory_rate : 1));
    order->output_bytes = (uint64_t)(rules->output_mib * (1 << 20));
    order->mixes_errors = rules->mixes_errors;
    snprintf(order->input_name, sizeof order->input_name, "%s",
             rules->input_file ? rules->input_file : "");
    snprintf(order->output_name, sizeof order->output_name, "%s",
             rules->input_file ? rules->output_file : "");
}

/* The input is a copy, since a program could write to it. */
static bool run_once(struct runner *self, const struct program *program, const struct trial *trial,
                     int *output, struct ending *ending)
{
    struct judging *judging = self->judging;
    struct error *error = self->error;
    if (!self->cell.is_open && !program_open(program, &self->cell, &judging->builds,
                                             judging->folder_mib, self->order.command, error))
        return false;
    int input = stream_to_temporary(spool_open(&judging->job->spool, trial->input, error), error);
    *output = input >= 0 ? file_temporary(error) : -1;
    /* It may open them again, as /dev/stdin and /dev/stdout, and may be another user. */
    fchmod(input, 0444);
    fchmod(*output, 0666);
    bool ok = *output >= 0 &&
              cell_run(&self->cell, &self->order, (const int[]){input, *output}, 2, ending, error);
    file_close(&input);
    return ok;
}

static bool run_trial(struct runner *self, size_t program, size_t index)
{
    struct judging *judging = self->judging;
    struct entrant *entrant = &judging->entrants[program];
    const struct trial *trial = trial_at(judging, index);
    struct failure failure = {.trial = index};
    struct ending ending;
    int output = -1;
    set_order(self, trial, &entrant->rule);
    bool ok = run_once(self, program_at(judging, program), trial, &output, &ending);
    enum run_verdict verdict = ok ? verdict_of_ending(&ending) : RUN_RE;
    if (verdict == RUN_AC)
        ok = compare(self, trial, output, &failure, &entrant->earned[index]);
    file_close(&output);
    if (!ok)
        return false;
    /* Whatever a failed run has left in its cell is not to touch the next. */
    if (verdict != RUN_AC)
        cell_close(&self->cell);
    verdict = failure.has_difference ? RUN_WA : verdict;
    entrant->runs[index] = (struct run_record){verdict, (float)ending.seconds,
                                               (uint32_t)fmin((double)ending.kib, UINT32_MAX)};
    progress_add_steps(judging->job->progress, 1);
    if (verdict == RUN_AC)
        return true;
    pthread_mutex_lock(&judging->lock);
    ending_text(&ending, &self->order, failure.text, sizeof failure.text);
    if (verdict == RUN_WA && ending.lacks_output) {
        failure.has_difference = false;
        snprintf(failure.text, sizeof failure.text,
                 "it wrote no %.150s; the package wants that file, and gives the input as %.150s",
                 self->order.output_name, self->order.input_name);
    }
    judging->has_timed_out |= verdict == RUN_TLE;
    if (ending_may_be_for_stack(&ending))
        judging->short_stack_kib = ending.stack_kib;
    if (index < entrant->failure.trial)
        entrant->failure = failure;
    pthread_mutex_unlock(&judging->lock);
    return true;
}

static void run_program(struct runner *self, size_t program, const atomic_bool *has_failed)
{
    struct judging *judging = self->judging;
    if (program_at(judging, program)->complaint)
        return;
    for (size_t i; !*has_failed && !error_is_set(self->error) &&
                   (i = judging->entrants[program].next_trial++) < judging->trials.count;)
        run_trial(self, program, i);
    cell_close(&self->cell);
}

/* Once every program has been begun, a thread helps with those that are not done. */
static void run(void *context, const atomic_bool *has_failed, struct error *error)
{
    struct judging *judging = context;
    struct runner self = {.judging = judging, .cell = new_cell(judging), .error = error};

    for (size_t i; (i = judging->next_program++) < judging->programs.count;)
        run_program(&self, i, has_failed);
    for (size_t i = 0; i < judging->programs.count; i++)
        run_program(&self, i, has_failed);
}

bool running_do_all(struct judging *judging)
{
    struct error *error = judging->job->error;
    size_t programs = judging->programs.count, trials = judging->trials.count;
    size_t threads = (size_t)judging->job->settings->jobs;
    judging->entrants = calloc(programs, sizeof *judging->entrants);
    if (!judging->entrants)
        return error_memory(error);
    for (size_t i = 0; i < programs; i++) {
        judging->entrants[i].failure.trial = SIZE_MAX;
        judging->entrants[i].runs = calloc(trials, sizeof(struct run_record));
        judging->entrants[i].earned = calloc(trials, sizeof(double));
        if (!judging->entrants[i].runs || !judging->entrants[i].earned)
            return error_memory(error);
        if (!trials_admit(judging, i))
            return false;
    }
    progress_count_steps(judging->job->progress, programs * (1 + trials));
    if (!crew_run(size_min(threads, programs), build, judging, error))
        return false;
    judging->next_program = 0;
    bool ok = crew_run(size_min(threads, programs * trials), run, judging, error);
    const struct package *package = judging->package;
    if (judging->has_timed_out && package->format == &format_kattis &&
        package->rules->limits.seconds == 0 && judging->job->options->limits.seconds == 0)
        warnings_add(&judging->job->dataset->warnings, "no-time-limit", NULL,
                     "the limit of %d s is a guess: Kattis derives it from the jury's solutions, "
                     "by time_multiplier; see --time-limit",
                     USUAL_SECONDS);
    if (judging->short_stack_kib > 0)
        warnings_add(&judging->job->dataset->warnings, "stack", NULL,
                     "a program crashed with its stack held to %g MiB, less than a judge would "
                     "give it; raise the hard limit (ulimit -Hs) and judge again",
                     (double)judging->short_stack_kib / 1024);
    return ok;
}
