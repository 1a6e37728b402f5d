#include "run/runner.h"

#include "base/cancel.h"
#include "base/file.h"
#include "base/system.h"
#include "run/build/template.h"
#include "run/cache_entries.h"
#include "run/sandbox/file_bundle.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

static void start_run(struct run *run, const struct request *request)
{
    *run = (struct run){.bounds = request->bounds, .ending.cause = CAUSE_FAILURE};
    for (size_t i = 0; i < ORDER_FILES; i++)
        run->files[i] = -1;
    for (size_t i = 0; i < request->given_count; i++)
        run->bounds.folder_bytes += request->given[i].blob.length;
}

/* Returns false if the command is too long. */
static bool write_order(struct order *order, const struct build *build,
                        const struct request *request, const struct run *run)
{
    struct filling filling = {.folder = PROGRAM_FOLDER,
                              .main_file = build->entry.file,
                              .main_class = build->entry.class,
                              .mib = request->bounds.kib >> 10,
                              .is_lone = build->entry.is_lone,
                              .is_unbuffered = request->is_unbuffered};
    memset(order, 0, offsetof(struct order, command));
    order->bounds = run->bounds;
    order->links_program = build->needs_own_files;
    snprintf(order->wanted, sizeof order->wanted, "%s", request->wanted ? request->wanted : "");
    bool ok = (!request->is_unbuffered ||
               (order_add_word(order, "stdbuf") && order_add_word(order, "-o0"))) &&
              order_add_template(order, &build->toolchain->commands[TO_RUN], &filling);
    for (size_t i = 0; ok && request->arguments && i < request->arguments->count; i++)
        ok = order_add_word(order, request->arguments->items[i]);
    return ok;
}

/* A folder's size is fixed when its cell is opened, so it is given room to grow. */
static bool open_cell(struct runner *runner, const struct build *build, uint64_t folder_bytes,
                      struct error *error)
{
    if (runner->build != build || runner->cell.plan.folder_bytes < folder_bytes)
        runner_close(runner);
    runner->build = build;
    return runner->cell.is_open ||
           cell_open(&runner->cell,
                     (struct cell_plan){build->sandbox, &build->toolchain->paths, build->image,
                                        2 * folder_bytes},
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
        run->ending = (struct ending){.cause = CAUSE_NOT_STARTED, .number = E2BIG};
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
        parcel_add(sink_of_file(&files[ORDER_GIVEN]), request->given[i].name,
                   request->given[i].blob, error);
    if (error_is_set(error) || !open_cell(runner, build, run->bounds.folder_bytes, error))
        return false;
    cell_start(&runner->cell, &order, files);
    file_close(&files[ORDER_GIVEN]);
    return true;
}

static struct blob take_stream(int fd)
{
    if (fd >= 0)
        fchmod(fd, 0600); /* the program may have changed it */
    return blob_of_file(fd);
}

/* A program whose write has failed for want of room is not to be judged by what is left. */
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
static bool is_recalled(struct session *session, struct error *error)
{
    struct effort *effort = session->sides[0].build->effort;
    bool is_found = recall_runs(session, error);
    if (effort)
        ++*(is_found ? &effort->cached : &effort->executed);
    return is_found || error_is_set(error);
}

/* The input is a copy, since a program could write to it. */
bool runner_run(struct runner *runner, const struct build *build, const struct request *request,
                struct run *run, struct error *error)
{
    struct session session = {.count = 1, .sides = {{build, request, run}}};
    start_run(run, request);
    if (is_recalled(&session, error))
        return !error_is_set(error);
    run->files[ORDER_INPUT] = stream_to_temporary(blob_open(request->input, error), error);
    run->files[ORDER_OUTPUT] = open_stream(error);
    if (error_is_set(error))
        return false;
    fchmod(run->files[ORDER_INPUT], 0444);
    if (start(runner, build, request, run, error))
        cell_wait(&runner->cell, &run->ending, error);
    collect(run, request, error);
    if (!error_is_set(error))
        remember_runs(&session);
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

enum { SOLUTION, INTERACTOR, PARTIES };

/* luckypipe holds every end of both pipes.  So neither program sees the end of its input before the
 * other's ending has been heard, which tells who was first, and neither dies of a broken pipe. */
struct moderator {
    struct dialogue *dialogue;
    struct party *parties[PARTIES];
    bool is_running[PARTIES];
    double deadline; /* of the interactor, once the solution has ended */
};

static void note_end(struct moderator *self, size_t side)
{
    struct dialogue *dialogue = self->dialogue;
    struct run *run = &self->parties[side]->run;
    self->is_running[side] = false;
    if (side == SOLUTION) {
        self->deadline = system_seconds() + dialogue->interactor.request.bounds.seconds;
    } else if (self->is_running[SOLUTION]) {
        dialogue->interactor_was_first = true;
        if (dialogue->goes_on_at >= 0 &&
            (run->ending.cause != CAUSE_EXIT || run->ending.number != dialogue->goes_on_at))
            cell_stop(&dialogue->solution.runner->cell);
    }
    file_close(&run->files[ORDER_OUTPUT]);
}

/* What is written to a program that has ended is thrown away. */
static void moderate(struct moderator *self, struct error *error)
{
    struct pollfd ready[PARTIES];
    for (size_t side = 0; side < PARTIES; side++) {
        const struct party *party = self->parties[side];
        ready[side] = (struct pollfd){.fd = self->is_running[side] ? party->runner->cell.socket
                                                                   : party->run.files[ORDER_INPUT],
                                      .events = POLLIN};
    }
    poll(ready, PARTIES, CANCEL_POLL_MS);
    for (size_t side = PARTIES; side-- > 0;) {
        struct party *party = self->parties[side];
        char bytes[64 << 10];
        if (self->is_running[side] &&
            cell_has_ended(&party->runner->cell, &party->run.ending, error))
            note_end(self, side);
        else if (!self->is_running[side] && (ready[side].revents & POLLIN) &&
                 read(ready[side].fd, bytes, sizeof bytes) < 0)
            file_close(&party->run.files[ORDER_INPUT]);
    }
    if (self->is_running[INTERACTOR] && !self->is_running[SOLUTION] &&
        system_seconds() > self->deadline) {
        cell_stop(&self->dialogue->interactor.runner->cell);
        self->deadline = system_seconds() + self->dialogue->interactor.request.bounds.seconds;
    }
}

bool runner_converse(struct dialogue *dialogue, struct error *error)
{
    struct moderator self = {.dialogue = dialogue,
                             .parties = {&dialogue->solution, &dialogue->interactor}};
    struct session session = {.count = PARTIES, .goes_on_at = dialogue->goes_on_at};
    for (size_t side = 0; side < PARTIES; side++) {
        struct party *party = self.parties[side];
        start_run(&party->run, &party->request);
        session.sides[side].build = party->build;
        session.sides[side].request = &party->request;
        session.sides[side].run = &party->run;
    }
    if (is_recalled(&session, error)) {
        dialogue->interactor_was_first = session.interactor_was_first;
        return !error_is_set(error);
    }
    if (!join(&dialogue->solution.run, &dialogue->interactor.run, error) ||
        !join(&dialogue->interactor.run, &dialogue->solution.run, error))
        return false;
    for (size_t side = PARTIES; side-- > 0;) {
        struct party *party = self.parties[side];
        self.is_running[side] =
            start(party->runner, party->build, &party->request, &party->run, error);
        if (!self.is_running[side])
            note_end(&self, side);
    }
    while ((self.is_running[SOLUTION] || self.is_running[INTERACTOR]) && !error_is_set(error))
        moderate(&self, error);
    for (size_t side = 0; side < PARTIES; side++) {
        if (self.is_running[side])
            runner_close(self.parties[side]->runner);
        collect(&self.parties[side]->run, &self.parties[side]->request, error);
    }
    session.interactor_was_first = dialogue->interactor_was_first;
    if (!error_is_set(error))
        remember_runs(&session);
    return !error_is_set(error);
}

void runner_close(struct runner *runner)
{
    cell_close(&runner->cell);
    runner->build = NULL;
}

void run_free(struct run *run)
{
    for (size_t i = 0; i < ORDER_FILES; i++)
        file_close(&run->files[i]);
}
