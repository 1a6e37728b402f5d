/* Which chores a docket has, and which wait for which. */
#include "engine/jury/actor.h"
#include "engine/jury/casting.h"
#include "engine/jury/chores.h"

#include <stdlib.h>

enum readiness chore_prepare_actor(void *worker, struct chore *chore, struct error *error)
{
    (void)worker;
    struct actor *actor = chore->context;
    struct docket *docket = actor->docket;
    enum readiness readiness = actor_build(actor, error);
    if (readiness == CHORE_SKIPPED && actor->state == ACTOR_LACKING &&
        docket->jury->charge.submissions &&
        (actor->is_submission ||
         (actor->program->role != PROGRAM_SOLUTION && actor->program->role != PROGRAM_VALIDATOR)))
        error_set(error, "%s cannot be run, so nothing was judged: %s", actor->program->name,
                  actor->why ? actor->why : "");
    pthread_mutex_lock(&docket->lock);
    if (readiness == CHORE_READY && chore->end > 0 && !actor->attempts &&
        !(actor->attempts = calloc(docket->count, sizeof *actor->attempts)))
        error_memory(error);
    pthread_mutex_unlock(&docket->lock);
    return readiness;
}

/* Steps are begun in order, so which trials count does not depend on the threads. */
void chore_note_attempt(struct chore *chore, size_t index, size_t patience)
{
    struct actor *actor = chore->context;
    size_t *first = actor->runaways;
    docket_count_step(actor->docket);
    if (patience == 0 || !actor->attempts[index].is_runaway)
        return;
    pthread_mutex_lock(&actor->docket->lock);
    first[1] = index < first[0] ? first[0] : index < first[1] ? index : first[1];
    first[0] = index < first[0] ? index : first[0];
    if (first[patience - 1] < actor->end) {
        actor->end = first[patience - 1] + 1;
        chore_cut(chore, actor->end);
    }
    pthread_mutex_unlock(&actor->docket->lock);
}

bool actor_is_given_up(struct actor *actor, size_t index)
{
    pthread_mutex_lock(&actor->docket->lock);
    bool is_given_up = index >= actor->end;
    pthread_mutex_unlock(&actor->docket->lock);
    return is_given_up;
}

static const struct chore_type chore_building = {.prepare = chore_prepare_actor};

struct agenda {
    struct docket *docket;
    struct vector chores;
    unsigned rank;
    bool ok;
};

static void add(struct agenda *self, const struct chore_type *type, void *context, size_t steps)
{
    self->ok = self->ok &&
               vector_add(&self->chores,
                          &(struct chore){
                              .type = type, .context = context, .rank = self->rank, .end = steps},
                          sizeof(struct chore));
}

static void add_role(struct agenda *self, const struct chore_type *type, enum program_role role,
                     size_t steps)
{
    FOR_ACTORS (actor, self->docket)
        if (actor->program->role == role)
            add(self, type, actor, steps);
}

static size_t rank_as_jury(const struct actor *actor)
{
    const struct languages *languages = &actor->docket->jury->job->builder->languages;
    if (actor->program->role != PROGRAM_SOLUTION || actor->program->is_main)
        return 0;
    for (size_t i = 0; actor->is_accepted && i < languages->rows.count; i++)
        if (language_at(languages, i) == actor->language)
            return 1 + i;
    return SIZE_MAX - !!actor->is_accepted;
}

/* Until they are sorted, each one's end holds its place. */
static int by_rank(const void *left, const void *right)
{
    const struct actor *a = left, *b = right;
    return rank_as_jury(a) != rank_as_jury(b) ? (rank_as_jury(a) < rank_as_jury(b) ? -1 : 1)
                                              : (a->end > b->end) - (a->end < b->end);
}

static struct actor *find_actor(const struct docket *docket, const struct program *program)
{
    FOR_ACTORS (actor, docket)
        if (!program || actor->program == program)
            return program ? actor : NULL;
    return NULL;
}

/* Gathered sources take memory, so only the first few are announced. */
static void announce(struct docket *docket, struct error *error)
{
    size_t count = 0;
    FOR_ACTORS (actor, docket) {
        if (actor->why || !actor->language ||
            (actor->program->role == PROGRAM_SOLUTION && !actor->performance) ||
            strcmp(actor->language->id, "cpp") != 0 || error_is_set(error) ||
            count++ >= HEADER_PROGRAM_LIMIT)
            continue;
        actor_gather(actor, error);
        if (!actor->why && !error_is_set(error))
            program_builder_expect(docket->jury->job->builder, &actor->sources, error);
    }
}

static bool cast(struct docket *docket, struct error *error)
{
    struct minutes *minutes = docket->minutes;
    FOR_ACTORS (actor, docket) {
        actor_identify(actor, error);
        actor->end = (size_t)(actor - docket->actors);
    }
    if (docket->actor_count > 0)
        qsort(docket->actors, docket->actor_count, sizeof *docket->actors, by_rank);
    if (!(minutes->performances = calloc(docket->actor_count + 1, sizeof *minutes->performances)))
        return error_memory(error);
    FOR_ACTORS (actor, docket) {
        actor->end = SIZE_MAX;
        if (actor->is_submission ||
            (actor->program->role == PROGRAM_SOLUTION && docket->jury->charge.audits))
            actor->performance = &minutes->performances[minutes->performance_count++];
    }
    docket->interactor = find_actor(docket, casting_interactor(docket->jury, docket->package));
    for (struct trial *trial = docket->trials; trial < docket->trials + docket->count; trial++)
        trial->checker =
            find_actor(docket, casting_checker(docket->jury, docket->package, &trial->rules));
    announce(docket, error);
    return !error_is_set(error);
}

/* Each further solution is asked only about what the earlier ones have left open. */
static void add_jury(struct agenda *self)
{
    add(self, &chore_admitting_inputs, self->docket, 0);
    self->rank++;
    const struct chore_type *type = &chore_asking_first;
    FOR_ACTORS (actor, self->docket) {
        if (!actor->is_accepted)
            continue;
        add(self, type, actor, self->docket->count);
        self->rank++;
        type = &chore_asking_further;
    }
    add(self, &chore_adopting_answers, self->docket, 0);
    self->rank++;
    FOR_ACTORS (actor, self->docket)
        if (actor->is_accepted && charge_writes_answers(&self->docket->jury->charge))
            add(self, &chore_voting, actor, self->docket->count);
    self->rank++;
    add(self, &chore_counting_votes, self->docket, 0);
    self->rank++;
}

static void add_solutions(struct agenda *self)
{
    struct docket *docket = self->docket;
    bool needs_limit = false;
    for (size_t i = 0; docket->jury->charge.audits && i < docket->count; i++)
        needs_limit |= docket->trials[i].rules.limits.seconds == 0;
    for (int is_early = 1; is_early >= 0; is_early--) {
        FOR_ACTORS (actor, docket)
            if (actor->performance && solution_sets_limit(actor) == is_early)
                add(self, &chore_performing, actor, docket->count);
        if (is_early && needs_limit) {
            self->rank++;
            add(self, &chore_deriving_limit, docket, 0);
            self->rank++;
        }
    }
}

bool agenda_draw_up(struct docket *docket, struct error *error)
{
    struct agenda self = {.docket = docket, .ok = true};
    if (!cast(docket, error) || !probes_list(docket, error))
        return false;
    add_role(&self, &chore_generating, PROGRAM_GENERATOR, docket->count);
    self.rank++;
    add(&self, &chore_settling, docket, docket->count);
    self.rank++;
    add_role(&self,
             charge_writes_answers(&docket->jury->charge) ? &chore_validating_first
                                                          : &chore_validating,
             PROGRAM_VALIDATOR, docket->count);
    add_role(&self, &chore_building, PROGRAM_CHECKER, 0);
    add_role(&self, &chore_building, PROGRAM_INTERACTOR, 0);
    self.rank++;
    if (docket->jury->charge.verifies && !docket->interactor)
        add(&self, &chore_checking_answers, docket, docket->count);
    self.rank++;
    add_jury(&self);
    add_solutions(&self);
    add(&self, &chore_probing, docket, docket->probes.count);
    docket->batch = (struct chore_batch){.chores = self.chores.items, .count = self.chores.count};
    return self.ok || error_memory(error);
}
