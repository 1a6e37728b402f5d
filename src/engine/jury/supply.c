#include "engine/jury/supply.h"

#include "base/path.h"
#include "engine/jury/casting.h"
#include "pipeline/read/naming/layout.h"

#include <stdlib.h>

/* How many half-fetched packages may each have a temporary file of their own.  Where a source has
 * more packages' files mixed, the rest share one, which is kept until the end. */
enum { OPEN_LIMIT = 32 };

#define SHARED UINT32_MAX

struct need {
    uint32_t by; /* a package's index plus one; or SHARED; or 0 */
    bool is_met;
    struct blob blob;
};

struct delivery {
    struct store store;
    size_t pending;
    bool has_work, is_open, is_handed_over;
};

static void want(struct supply *self, size_t package, const struct member *member)
{
    const struct member *content =
        member ? dataset_content(self->jury->job->dataset, member) : NULL;
    struct need *need = content ? &self->needs[content->id] : NULL;
    if (!need || need->by == package + 1 || need->by == SHARED)
        return;
    if (need->by == 0)
        self->deliveries[package].pending++;
    else
        self->deliveries[need->by - 1].pending--;
    need->by = need->by == 0 ? (uint32_t)package + 1 : SHARED;
    self->wants_shared |= need->by == SHARED;
}

static void want_files(struct supply *self, size_t package, const struct program_file *file)
{
    for (; file; file = file->next)
        want(self, package, file->member);
}

/* Returns whether testlib is among them.  Where programs have a folder of headers, they also
 * include each other's sources. */
static bool want_headers(struct supply *self, size_t package, const char *folder,
                         bool takes_sources)
{
    const struct dataset *dataset = self->jury->job->dataset;
    struct span span = dataset_below(dataset, folder);
    bool has_testlib = false;
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const struct package *owner = dataset_owner(dataset, member);
        if ((owner && owner != dataset_package(dataset, package)) ||
            !(is_header(member->name) || (takes_sources && path_has_suffix(member->name, ".cpp"))))
            continue;
        want(self, package, member);
        has_testlib |= strcmp(path_base(member->name), TESTLIB_NAME) == 0;
    }
    return has_testlib;
}

static void want_programs(struct supply *self, size_t index, const struct package *package)
{
    const char *headers = NULL;
    bool has_any = false;
    for (struct casting casting = {.jury = self->jury, .package = package};
         casting_next(&casting) && !casting.is_submission;) {
        want_files(self, index, casting.program->files);
        headers = casting.program->headers ? casting.program->headers : headers;
        has_any = true;
    }
    for (const struct language_rule *rule =
             package->language_rules ? package->language_rules->languages : NULL;
         rule; rule = rule->next)
        want_files(self, index, rule->files);
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, package->path), *package->path ? "/" : "");
    bool has_testlib =
        has_any && package->format && want_headers(self, index, folder, headers != NULL);
    has_testlib |= headers && want_headers(self, index, headers, false);
    if (has_any && !has_testlib)
        want(self, index, self->testlib);
}

static void want_package(struct supply *self, size_t index)
{
    const struct dataset *dataset = self->jury->job->dataset;
    const struct charge *charge = &self->jury->charge;
    const struct package *package = dataset_package(dataset, index);
    for (size_t i = package->tests.first; !charge->gathers && i < package->tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        want(self, index, test->generation ? test->generation->source : test->input);
        if (charge->verifies || charge->submissions || charge_writes_answers(charge))
            want(self, index, test->answer);
        want_files(self, index, dataset_rules_of(dataset, package, test)->given);
    }
    for (const struct self_test *test = package->self_tests; test && !charge->gathers;
         test = test->next) {
        want(self, index, test->input);
        want(self, index, test->output);
        want(self, index, test->answer);
    }
    want_programs(self, index, package);
}

/* Later versions are longer, and do all that the earlier did. */
static const struct member *find_testlib(const struct dataset *dataset)
{
    const struct member *best = NULL;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset->by_name[i];
        if (member->kind == MEMBER_FILE && strcmp(path_base(member->name), TESTLIB_NAME) == 0 &&
            (!best || member->size > best->size))
            best = member;
    }
    return best;
}

bool supply_plan(struct supply *supply, const struct jury *jury, struct error *error)
{
    const struct dataset *dataset = jury->job->dataset;
    *supply =
        (struct supply){.jury = jury,
                        .shared = STORE_EMPTY,
                        .testlib = find_testlib(dataset),
                        .deliveries = calloc(dataset->packages.count, sizeof *supply->deliveries),
                        .needs = calloc(dataset->id_room, sizeof *supply->needs)};
    for (size_t i = 0; supply->deliveries && i < dataset->packages.count; i++)
        supply->deliveries[i] = (struct delivery){
            .store = STORE_EMPTY, .has_work = casting_has_work(jury, dataset_package(dataset, i))};
    if (!supply->deliveries || !supply->needs)
        return error_memory(error);
    for (size_t i = 0; i < dataset->packages.count; i++)
        if (supply->deliveries[i].has_work)
            want_package(supply, i);
    return true;
}

/* What several need comes first, in a pass of its own. */
static bool is_wanted(const void *context, const struct member *member)
{
    const struct supply *self = context;
    const struct need *need = &self->needs[member->id];
    return need->by != 0 && !need->is_met && self->wants_shared == (need->by == SHARED);
}

static bool fetch(struct supply *self, struct store *store, struct need *need, struct error *error)
{
    char bytes[64 << 10];
    ssize_t got;
    struct sink sink = store_begin(store, &need->blob);
    while ((got = reader_read(&self->reader, bytes, sizeof bytes, error)) > 0 &&
           sink_write(sink, bytes, (size_t)got, error))
        continue;
    store_end(store, &need->blob);
    self->has_progressed = need->is_met = true;
    return got == 0;
}

/* Returns the package that this completes, or SIZE_MAX. */
static size_t take_member(struct supply *self, struct error *error)
{
    struct need *need = &self->needs[self->reader.member->id];
    if (need->by == SHARED) {
        fetch(self, &self->shared, need, error);
        return SIZE_MAX;
    }
    struct delivery *delivery = &self->deliveries[need->by - 1];
    if (!delivery->is_open && self->open < OPEN_LIMIT) {
        delivery->is_open = true;
        self->open++;
    }
    struct store *store = delivery->is_open ? &delivery->store : &self->shared;
    if (!fetch(self, store, need, error) || --delivery->pending > 0)
        return SIZE_MAX;
    self->open -= delivery->is_open;
    delivery->is_handed_over = true;
    return need->by - 1;
}

static bool start_pass(struct supply *self)
{
    const struct job *job = self->jury->job;
    self->has_progressed = false;
    self->is_reading = reader_start_again(&self->reader, job->task->source.root,
                                          (struct member_filter){is_wanted, self});
    return self->is_reading;
}

static size_t next_bare(struct supply *self)
{
    for (; !self->wants_shared && self->next_bare < self->jury->job->dataset->packages.count;
         self->next_bare++) {
        struct delivery *delivery = &self->deliveries[self->next_bare];
        if (delivery->has_work && delivery->pending == 0 && !delivery->is_handed_over) {
            delivery->is_handed_over = true;
            return self->next_bare;
        }
    }
    return SIZE_MAX;
}

size_t supply_next(struct supply *supply, struct error *error)
{
    size_t package = SIZE_MAX;
    while (!error_is_set(error) && package == SIZE_MAX &&
           (package = next_bare(supply)) == SIZE_MAX) {
        if (!supply->is_reading && !start_pass(supply)) {
            if (!supply->wants_shared)
                break;
            supply->wants_shared = false;
        } else if (reader_next(&supply->reader, error) && supply->reader.member) {
            package = take_member(supply, error);
        } else {
            reader_close(&supply->reader);
            supply->is_reading = false;
            if (!supply->has_progressed)
                error_set(error, SOURCE_CHANGED);
        }
    }
    return error_is_set(error) ? SIZE_MAX : package;
}

struct store *supply_store(const struct supply *supply, size_t package)
{
    return &supply->deliveries[package].store;
}

void supply_drop(const struct supply *supply, size_t package)
{
    store_free(supply_store(supply, package));
}

bool supply_find(const struct supply *supply, size_t package, const struct member *member,
                 struct blob *blob)
{
    const struct member *content =
        member ? dataset_content(supply->jury->job->dataset, member) : NULL;
    const struct need *need = content ? &supply->needs[content->id] : NULL;
    if (!need || (need->by != package + 1 && need->by != SHARED))
        return false;
    *blob = need->blob;
    return true;
}

void supply_free(struct supply *supply)
{
    if (supply->is_reading)
        reader_close(&supply->reader);
    for (size_t i = 0; supply->deliveries && i < supply->jury->job->dataset->packages.count; i++)
        supply_drop(supply, i);
    store_free(&supply->shared);
    free(supply->deliveries);
    free(supply->needs);
}
