#include "engine/jury/docket.h"

#include "engine/jury/casting.h"
#include "package/compare/line_ends.h"
#include "package/formats/folders.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define MADE_LIMIT ((uint64_t)8 << 30)

char *text_printf(struct error *error, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    char *copy = strdup(text);
    if (!copy)
        error_memory(error);
    return copy;
}

bool docket_find(const struct docket *docket, const struct member *member, struct blob *blob)
{
    return supply_find(docket->supply, docket->index, member, blob);
}

bool docket_keep(struct docket *docket, struct blob made, struct blob *kept, struct error *error)
{
    return atomic_fetch_add(&docket->made_bytes, made.length) + made.length <= MADE_LIMIT &&
           store_add(docket->store, blob_open(made, error), kept, error);
}

void docket_respell(const struct docket *docket, struct blob *text, unsigned irregularities,
                    struct error *error)
{
    struct blob own = *text;
    bool is_changed = false;
    if (!irregularities ||
        !line_ends_pour(blob_open(own, error), irregularities, (struct sink){0}, &is_changed,
                        error) ||
        !is_changed)
        return;
    line_ends_pour(blob_open(own, error), irregularities, store_begin(docket->store, text),
                   &is_changed, error);
    store_end(docket->store, text);
}

void docket_count_step(struct docket *docket)
{
    if (docket->steps_left-- > 0)
        progress_add_steps(docket->jury->job->progress, 1);
}

const char *docket_note(struct docket *docket, struct error *error, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    const char *copy = arena_copy(&docket->minutes->texts, text);
    if (!copy)
        error_memory(error);
    return copy ? copy : "";
}

void docket_remark(struct docket *docket, struct remark remark, struct error *error)
{
    if (!vector_add(&docket->minutes->remarks, &remark, sizeof remark))
        error_memory(error);
}

const struct attempt *actor_attempt(const struct actor *actor, size_t trial)
{
    return actor->attempts && trial < actor->end && actor->attempts[trial].is_made
               ? &actor->attempts[trial]
               : NULL;
}

void attempt_free(struct attempt *attempt)
{
    free(attempt->message);
    free(attempt->difference);
    *attempt = (struct attempt){0};
}

void actor_forget_attempts(struct actor *actor)
{
    for (size_t i = 0; actor->attempts && i < actor->docket->count; i++)
        attempt_free(&actor->attempts[i]);
    free(actor->attempts);
    actor->attempts = NULL;
}

static bool add_actors(struct docket *self)
{
    struct vector actors = {0};
    bool ok = true;
    for (struct casting casting = {.jury = self->jury, .package = self->package};
         ok && casting_next(&casting);) {
        const struct program *program = casting.program;
        bool is_replaced = !program->is_users && self->jury->named[PROGRAM_SOLUTION];
        ok = vector_add(&actors,
                        &(struct actor){.docket = self,
                                        .program = program,
                                        .is_submission = casting.is_submission,
                                        .is_accepted = program->is_accepted && !is_replaced,
                                        .runaways = {SIZE_MAX, SIZE_MAX},
                                        .end = SIZE_MAX},
                        sizeof(struct actor));
    }
    self->actors = actors.items;
    self->actor_count = actors.count;
    return ok;
}

static bool is_sound(const struct docket *self, const struct member *member, struct blob *blob)
{
    struct fault fault;
    return oracle_check_file(self->jury->job->task, member, &fault) &&
           docket_find(self, member, blob);
}

/* An interactor needs the streams. */
static void apply_io(struct docket *self, struct rules *rules)
{
    const struct settings *settings = self->jury->job->settings;
    const struct package *package = self->package;
    char name[NAME_BYTES];
    if (settings->io == IO_STANDARD || rules->input_file || rules->output_file ||
        package->insists_on_streams || casting_interactor(self->jury, package))
        return;
    for (size_t i = 0; i < 2 && !*self->io_files[1]; i++)
        snprintf(self->io_files[i], sizeof self->io_files[i], "%.*s.%s", NAME_MAX - 8,
                 settings->io_name ? settings->io_name
                                   : folder_name(self->jury->job->dataset, package, name),
                 i == 0 ? "in" : "out");
    rules->input_file = self->io_files[0];
    rules->output_file = self->io_files[1];
    rules->may_use_streams = settings->io == IO_EITHER;
    self->has_users_io = true;
}

static void set_trial(struct docket *self, size_t index)
{
    const struct job *job = self->jury->job;
    const struct test_case *item = scheme_case(&self->scheme, index);
    const struct test *test = dataset_test(job->dataset, item->test);
    const struct oracle *oracle = job_oracle(job, test);
    struct trial *trial = &self->trials[index];
    *trial = (struct trial){.test = test,
                            .name = member_shown_name(test->input),
                            .rules = *item->rules,
                            .points = item->points,
                            .problem = oracle_solves(oracle) ? oracle_problem(oracle, test) : NULL};
    trial->rules.limits = limits_within(job->settings->limits, trial->rules.limits);
    trial->rules.output_mib =
        job->settings->output_mib > 0 ? job->settings->output_mib : trial->rules.output_mib;
    apply_io(self, &trial->rules);
    trial->has_input = is_sound(self, test->input, &trial->input);
    trial->wants_answer = !trial->problem && casting_makes_answer(self->jury, self->package, test);
    if (test->answer)
        trial->has_answer = is_sound(self, test->answer, &trial->answer);
    else
        trial->has_answer =
            !casting_lacks_answer(self->jury, self->package, test) &&
            (!trial->wants_answer || (test->generation && test->generation->gives_answer));
    self->minutes->names[index] = trial->name;
}

struct docket *docket_open(const struct jury *jury, const struct supply *supply, size_t package,
                           struct error *error)
{
    struct docket *self = calloc(1, sizeof *self);
    if (!self) {
        error_memory(error);
        return NULL;
    }
    const struct dataset *dataset = jury->job->dataset;
    struct minutes *minutes = &jury->minutes[package];
    *self = (struct docket){.jury = jury,
                            .supply = supply,
                            .index = package,
                            .package = dataset_package(dataset, package),
                            .minutes = minutes,
                            .store = supply_store(supply, package),
                            .lock = PTHREAD_MUTEX_INITIALIZER};
    bool ok = scheme_of_package(&self->scheme, dataset, self->package, (struct test_filter){0}) &&
              add_actors(self) &&
              (self->trials = calloc(self->scheme.cases.count + 1, sizeof *self->trials)) &&
              (minutes->names = calloc(self->scheme.cases.count + 1, sizeof *minutes->names));
    if (!ok) {
        error_memory(error);
        docket_free(self);
        return NULL;
    }
    minutes->count = self->count = self->scheme.cases.count;
    minutes->most = self->package->unapplied ? NAN : self->scheme.most;
    for (size_t i = 0; i < self->count; i++)
        set_trial(self, i);
    return self;
}

void docket_free(struct docket *docket)
{
    FOR_ACTORS (actor, docket) {
        actor_forget_attempts(actor);
        program_builder_release(docket->jury->job->builder, actor->build);
        sources_free(&actor->sources);
        free(actor->why);
    }
    for (size_t i = 0; docket->trials && i < docket->count; i++) {
        free(docket->trials[i].mishap_message);
        attempt_free(&docket->trials[i].as_output);
    }
    supply_drop(docket->supply, docket->index);
    scheme_free(&docket->scheme);
    vector_free(&docket->probes);
    free(docket->batch.chores);
    free(docket->actors);
    free(docket->trials);
    free(docket);
}
