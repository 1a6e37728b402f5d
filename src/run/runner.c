#include "run/runner.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/system.h"
#include "run/build/template.h"
#include "run/cache_entries.h"
#include "run/sandbox/file_bundle.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static void start_run(struct run *run, const struct request *request)
{
    *run = (struct run){.bounds = request->bounds, .exit_info.cause = CAUSE_FAILURE};
    for (size_t i = 0; i < ORDER_FILES; i++)
        run->files[i] = -1;
    for (size_t i = 0; i < request->given_count; i++)
        run->bounds.folder_bytes += request->given[i].blob.length;
}

/* Returns false if the command is too long. */
static bool write_order(struct order *order, const struct build *build,
                        const struct request *request, const struct run *run)
{
    struct template_values values = {.folder = PROGRAM_FOLDER,
                                     .main_file = build->entry.file,
                                     .main_class = build->entry.class,
                                     .mib = request->bounds.kib >> 10,
                                     .is_lone = build->entry.is_lone,
                                     .is_unbuffered = request->is_unbuffered};
    memset(order, 0, offsetof(struct order, command));
    order->bounds = run->bounds;
    order->bounds.kib += (uint64_t)build->toolchain->language->reserve_mib << 10;
    order->watches_output = request->passes_end_of_file;
    if (request->binary_name && strcmp(build->toolchain->language->run, "{binary}") == 0)
        snprintf(order->shown_name, sizeof order->shown_name, "%s", request->binary_name);
    order->links_program = build->needs_own_files;
    snprintf(order->wanted, sizeof order->wanted, "%s", request->wanted ? request->wanted : "");
    bool ok = (!request->is_unbuffered ||
               (order_add_word(order, "stdbuf") && order_add_word(order, "-o0"))) &&
              order_add_template(order, &build->toolchain->commands[TO_RUN], &values);
    for (size_t i = 0; ok && request->arguments && i < request->arguments->count; i++)
        ok = order_add_word(order, request->arguments->items[i]);
    return ok;
}

/* A folder's size is fixed when its box is opened, so it is given room to grow. */
static bool open_box(struct runner *runner, const struct build *build, uint64_t folder_bytes,
                     struct error *error)
{
    if (runner->build != build || runner->box.plan.folder_bytes < folder_bytes)
        runner_close(runner);
    runner->build = build;
    return runner->box.is_open ||
           box_open(&runner->box,
                    (struct box_plan){build->sandbox, &build->toolchain->paths, build->image,
                                      2 * folder_bytes,
                                      toolchain_executes_own_files(build->toolchain, TO_RUN)},
                    error);
}

/* A program may open its streams again, as /dev/stdout, and may be another user. */
static int open_stream(struct error *error)
{
    int fd = file_temporary(error);
    if (fd >= 0)
        fchmod(fd, 0666);
    return fd;
}

/* Its input and output are in the run by now.  Returns false unless it was started. */
static bool start(struct runner *runner, const struct build *build, const struct request *request,
                  struct run *run, struct error *error)
{
    struct order order;
    if (!write_order(&order, build, request, run)) {
        run->exit_info = (struct exit_info){.cause = CAUSE_NOT_STARTED, .number = E2BIG};
        return false;
    }
    int *files = run->files;
    if (request->errors != ERRORS_LAST_LINE)
        files[ORDER_ERRORS] = request->errors == ERRORS_KEPT
                                  ? open_stream(error)
                                  : fcntl(files[ORDER_OUTPUT], F_DUPFD_CLOEXEC, 0);
    files[ORDER_GIVEN] = request->given_count > 0 ? file_temporary(error) : -1;
    files[ORDER_PRODUCT] = request->wanted ? file_temporary(error) : -1;
    for (size_t i = 0; !error_is_set(error) && i < request->given_count; i++)
        file_bundle_add(sink_of_file(&files[ORDER_GIVEN]), request->given[i].name,
                        request->given[i].blob, error);
    if (error_is_set(error) || !open_box(runner, build, run->bounds.folder_bytes, error))
        return false;
    runner->box.deadline = runner->deadline;
    box_start(&runner->box, &order, files);
    file_close(&files[ORDER_GIVEN]);
    return true;
}

static struct blob take_stream(int fd)
{
    if (fd >= 0)
        fchmod(fd, 0600); /* the program may have changed it */
    return blob_of_file(fd);
}

/* A program whose write has failed for lack of disk space must not be judged by what is left. */
static void collect(struct run *run, const struct request *request, struct error *error)
{
    file_close(&run->files[ORDER_INPUT]);
    run->output = take_stream(run->files[ORDER_OUTPUT]);
    run->errors =
        request->errors == ERRORS_KEPT ? take_stream(run->files[ORDER_ERRORS]) : (struct blob){0};
    run->product = blob_of_file(run->files[ORDER_PRODUCT]);
    if (file_system_is_full(run->files[ORDER_OUTPUT]) ||
        file_system_is_full(run->files[ORDER_PRODUCT])) {
        errno = ENOSPC;
        file_temporary_failed(error);
    }
}

/* Returns whether there is no more to do. */
static bool is_cached(const struct runner *runner, struct run_group *group, struct error *error)
{
    struct run_counts *counts = group->sides[0].request->counts;
    bool is_found = runner->deadline == 0 && cache_load_runs(group, error);
    if (counts)
        ++*(is_found ? &counts->cached : &counts->executed);
    return is_found || error_is_set(error);
}

/* The input is a copy, since a program could write to it. */
bool runner_run(struct runner *runner, const struct build *build, const struct request *request,
                struct run *run, struct error *error)
{
    struct run_group group = {.count = 1, .sides = {{build, request, run}}};
    start_run(run, request);
    if (is_cached(runner, &group, error))
        return !error_is_set(error);
    run->files[ORDER_INPUT] = stream_to_temporary(blob_open(request->input), error);
    run->files[ORDER_OUTPUT] = open_stream(error);
    if (error_is_set(error))
        return false;
    fchmod(run->files[ORDER_INPUT], 0444);
    if (start(runner, build, request, run, error))
        box_wait(&runner->box, &run->exit_info, error);
    collect(run, request, error);
    if (!error_is_set(error) && runner->deadline == 0)
        cache_store_runs(&group);
    return !error_is_set(error);
}

static bool join(struct run *writer, struct run *reader, struct error *error)
{
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0)
        return error_errno(error, "cannot open a pipe");
    fchmod(ends[0], 0666);
    reader->files[ORDER_INPUT] = ends[0];
    writer->files[ORDER_OUTPUT] = ends[1];
    return true;
}

enum { SOLUTION, INTERACTOR, PARTICIPANTS };

/* luckypipe holds every end of both pipes.  So neither program sees the end of its input before
 * luckypipe knows that the other has ended, which tells who was first, and neither dies of a broken
 * pipe. */
struct interaction_state {
    struct interaction *interaction;
    struct participant *participants[PARTICIPANTS];
    bool is_running[PARTICIPANTS];
    double deadline;   /* of the interactor, once the solution has ended */
    double idle_limit; /* of the solution; luckypipe applies it, and not the supervisor */
    bool is_stuck;     /* the solution was stopped at that limit */
};

static void note_end(struct interaction_state *self, size_t side)
{
    struct interaction *interaction = self->interaction;
    struct run *run = &self->participants[side]->run;
    self->is_running[side] = false;
    if (side == SOLUTION) {
        self->deadline = system_seconds() + interaction->interactor.request.bounds.seconds;
    } else if (self->is_running[SOLUTION]) {
        interaction->interactor_was_first = true;
        if (interaction->continues_on_status >= 0 &&
            (run->exit_info.cause != CAUSE_EXIT ||
             run->exit_info.number != interaction->continues_on_status))
            box_stop(&interaction->solution.runner->box);
    }
    file_close(&run->files[ORDER_OUTPUT]);
}

/* Returns for how long the solution has been idle, apart from waiting for the interactor's work. */
static double own_idle_seconds(const struct interaction *interaction, double idle_seconds)
{
    return fmax(0, idle_seconds - interaction->interactor.runner->box.heartbeat.busy_seconds);
}

static void follow_heartbeats(struct interaction_state *self)
{
    struct interaction *interaction = self->interaction;
    const struct box *solution = &interaction->solution.runner->box;
    if (interaction->interactor.runner->box.heartbeat.has_closed_output)
        file_close(&interaction->interactor.run.files[ORDER_OUTPUT]);
    if (self->is_running[SOLUTION] && !self->is_stuck &&
        own_idle_seconds(interaction, solution->heartbeat.idle_seconds) > self->idle_limit) {
        box_stop(solution);
        self->is_stuck = true;
    }
}

/* What is written to a program that has ended is thrown away. */
static void watch_interaction(struct interaction_state *self, struct error *error)
{
    struct pollfd ready[PARTICIPANTS];
    for (size_t side = 0; side < PARTICIPANTS; side++) {
        const struct participant *participant = self->participants[side];
        ready[side] =
            (struct pollfd){.fd = self->is_running[side] ? participant->runner->box.socket
                                                         : participant->run.files[ORDER_INPUT],
                            .events = POLLIN};
    }
    poll(ready, PARTICIPANTS, CANCEL_POLL_MS);
    for (size_t side = PARTICIPANTS; side-- > 0;) {
        struct participant *participant = self->participants[side];
        char bytes[64 << 10];
        if (self->is_running[side] &&
            box_has_ended(&participant->runner->box, &participant->run.exit_info, error))
            note_end(self, side);
        else if (!self->is_running[side] && (ready[side].revents & POLLIN) &&
                 read(ready[side].fd, bytes, sizeof bytes) < 0)
            file_close(&participant->run.files[ORDER_INPUT]);
    }
    follow_heartbeats(self);
    if (self->is_running[INTERACTOR] && !self->is_running[SOLUTION] &&
        system_seconds() > self->deadline) {
        box_stop(&self->interaction->interactor.runner->box);
        self->deadline = system_seconds() + self->interaction->interactor.request.bounds.seconds;
    }
}

bool runner_interact(struct interaction *interaction, struct error *error)
{
    struct interaction_state self = {
        .interaction = interaction,
        .participants = {&interaction->solution, &interaction->interactor},
        .idle_limit = interaction->solution.request.bounds.idle_seconds};
    struct run_group group = {.count = PARTICIPANTS,
                              .continues_on_status = interaction->continues_on_status};
    for (size_t side = 0; side < PARTICIPANTS; side++) {
        struct participant *participant = self.participants[side];
        start_run(&participant->run, &participant->request);
        group.sides[side].build = participant->build;
        group.sides[side].request = &participant->request;
        group.sides[side].run = &participant->run;
    }
    if (is_cached(interaction->solution.runner, &group, error)) {
        interaction->interactor_was_first = group.interactor_was_first;
        return !error_is_set(error);
    }
    if (!join(&interaction->solution.run, &interaction->interactor.run, error) ||
        !join(&interaction->interactor.run, &interaction->solution.run, error))
        return false;
    struct run *solution_run = &interaction->solution.run;
    solution_run->bounds.idle_seconds = HUGE_VAL;
    for (size_t side = PARTICIPANTS; side-- > 0;) {
        struct participant *participant = self.participants[side];
        self.is_running[side] = start(participant->runner, participant->build,
                                      &participant->request, &participant->run, error);
        if (!self.is_running[side])
            note_end(&self, side);
    }
    while ((self.is_running[SOLUTION] || self.is_running[INTERACTOR]) && !error_is_set(error))
        watch_interaction(&self, error);
    for (size_t side = 0; side < PARTICIPANTS; side++) {
        if (self.is_running[side])
            runner_close(self.participants[side]->runner);
        collect(&self.participants[side]->run, &self.participants[side]->request, error);
    }
    solution_run->bounds.idle_seconds = self.idle_limit;
    solution_run->exit_info.idle_seconds =
        own_idle_seconds(interaction, solution_run->exit_info.idle_seconds);
    if (self.is_stuck && solution_run->exit_info.cause == CAUSE_STOPPED)
        solution_run->exit_info.cause = CAUSE_IDLE;
    group.interactor_was_first = interaction->interactor_was_first;
    if (!error_is_set(error) && interaction->solution.runner->deadline == 0)
        cache_store_runs(&group);
    return !error_is_set(error);
}

void runner_close(struct runner *runner)
{
    box_close(&runner->box);
    runner->build = NULL;
}

void run_free(struct run *run)
{
    for (size_t i = 0; i < ORDER_FILES; i++)
        file_close(&run->files[i]);
}
