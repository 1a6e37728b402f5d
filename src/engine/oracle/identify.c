#include "engine/oracle/identify.h"

#include "base/memory.h"
#include "base/path.h"
#include "engine/oracle/differences.h"
#include "engine/oracle/statistics.h"
#include "package/formats/builder.h"
#include "pipeline/threads/pipeline.h"

#include <ctype.h>
#include <stdlib.h>

struct identifier {
    struct oracles *oracles;
    struct task *task;
    struct dataset *dataset;
    enum trust trust;
    struct table by_name;                 /* the families and folders of one package */
    struct answer_statistics *statistics; /* by oracle */
};

static uint32_t add_oracle(struct identifier *self, struct oracle oracle)
{
    oracle.all = self->oracles;
    vector_add(&self->oracles->list, &oracle, sizeof oracle);
    return (uint32_t)self->oracles->list.count - 1;
}

/* A folder's name ends with its slash, and a family's goes on with the shape of its files'. */
static size_t name_of(const struct member *input, bool is_family, char name[NAME_BYTES])
{
    size_t length = strlen(name_folder(input->name, name));
    char file[NAME_BYTES] = "";
    if (is_family)
        name_shape(path_base(input->name), file);
    return (size_t)(stpcpy(name + length, file) - name);
}

/* `index` is the package's.  A folder is its own parent. */
static uint32_t find_or_add(struct identifier *self, uint32_t index, const struct member *input,
                            bool is_family)
{
    char name[NAME_BYTES], other[NAME_BYTES];
    uint32_t hash = table_hash(name, name_of(input, is_family, name));
    struct table_search search = table_search(&self->by_name, hash);
    for (uint32_t found; (found = table_next(&search)) != TABLE_ABSENT;) {
        const struct oracle *oracle = oracle_at(self->oracles, found);
        name_of(oracle->input, oracle->parent != found, other);
        if (strcmp(name, other) == 0)
            return found;
    }
    struct oracle oracle = {
        .package = dataset_package(self->dataset, index), .input = input, .parent = index};
    if (!oracle.package->format)
        oracle.parent = is_family ? find_or_add(self, index, input, false)
                                  : (uint32_t)self->oracles->list.count;
    uint32_t added = add_oracle(self, oracle);
    if (added > 0)
        table_add(&self->by_name, hash, added);
    return added;
}

/* The spelling of most answers wins; on a tie, the first answer's. */
static void note_answer(struct oracle *oracle, const struct test *test)
{
    const struct reading *input = task_reading(oracle->all->task, test->input);
    const struct form *archived = archived_form(oracle->all->task, test->answer);
    const struct problem *problem = input ? reading_problem(input) : NULL;
    oracle->example = oracle->example ? oracle->example : test;
    if (!archived || !problem || !problem->variant ||
        tolower((unsigned char)archived->spelling.first_letter) != *problem->yes)
        return;
    int32_t vote = problem->variant->is_meant(archived->spelling) ? 1 : -1;
    oracle->first = oracle->first != 0 ? oracle->first : vote;
    oracle->lead += vote;
}

static void find_families(struct identifier *self, uint32_t index)
{
    struct span tests = dataset_package(self->dataset, index)->tests;
    for (size_t i = tests.first; i < tests.end && !error_is_set(&self->task->error); i++) {
        const struct test *test = dataset_test(self->dataset, i);
        uint32_t family = self->oracles->of_tests[i] =
            test->input ? find_or_add(self, index, test->input, true) : index;
        if (test->input && test->answer) {
            note_answer(oracle_at(self->oracles, family), test);
            note_answer(oracle_at(self->oracles, index), test);
        }
    }
    table_free(&self->by_name);
    self->by_name = (struct table){0};
}

/* Returns the problem with the most right answers.  A tie goes to the most well-formed inputs, and
 * then to the most inputs that were guessed to be of it.  NULL if none was. */
static const struct problem *likeliest_problem(const struct identifier *self,
                                               const struct package *package)
{
    uint64_t votes[PROBLEM_LIMIT][3] = {{0}};
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(self->dataset, i);
        const struct reading *input = task_reading(self->task, test->input);
        const struct form *archived = archived_form(self->task, test->answer);
        if (!input || !reading_problem(input))
            continue;
        uint64_t *own = votes[problem_index(problem_behind(reading_problem(input)))];
        own[0] += !input->fault && archived && has_right_form(input) &&
                  comparison_accepts(&compare_tokens, &reduced_of(input)->right, archived, true);
        own[1] += !input->fault;
        own[2]++;
    }
    size_t best = 0;
    for (size_t i = 1; problems[i]; i++) {
        size_t first = 0;
        while (first < 2 && votes[i][first] == votes[best][first])
            first++;
        best = votes[i][first] > votes[best][first] ? i : best;
    }
    return votes[best][2] > 0 ? problems[best] : NULL;
}

/* Returns the oracle whose statistics a test adds to: its package's or, among loose files, its
 * family's. */
static uint32_t unit_of(const struct identifier *self, size_t test)
{
    const struct oracle *family = oracle_at(self->oracles, self->oracles->of_tests[test]);
    return family->package->format ? family->parent : self->oracles->of_tests[test];
}

static bool is_in_doubt(const struct identifier *self, size_t test)
{
    uint32_t unit = unit_of(self, test);
    const struct oracle *oracle = oracle_at(self->oracles, unit);
    return dataset_test(self->dataset, test)->input &&
           statistics_decide(&self->statistics[unit], oracle->package) != MATCH_BUILT_IN &&
           statistics_add_test(&(struct answer_statistics){0}, self->task,
                               dataset_test(self->dataset, test), oracle->problem);
}

/* Where answers cannot be compared again, one that has the built-in problem's words, and few
 * others, counts as mostly right. */
static void add_agreement(struct identifier *self, size_t test, const struct mismatch *mismatch)
{
    const struct reduced *input = reduced_of(task_reading(self->task, mismatch->key.input));
    struct shape shape = reduced_of(task_reading(self->task, mismatch->key.answer))->shape;
    struct agreement agreement = mismatch->agreement;
    if (mismatch->state == DIFFERENCE_UNKNOWN && shape.yeses > 0 &&
        shape_unknown_words(shape, mismatch->key.parsed_as) <= shape.numbers)
        agreement = (struct agreement){input->hits, input->items - input->hits};
    statistics_add_agreement(&self->statistics[unit_of(self, test)], agreement, input->items);
}

/* Forms say only that an answer is wrong.  Where that leaves doubt, it is read again to count. */
static bool count_right_queries(struct identifier *self)
{
    struct vector mismatches = {0}, tests = {0};
    struct error *error = &self->task->error, why_not = {0};
    for (size_t i = 0; i < self->dataset->tests.count && !error_is_set(error); i++) {
        if (!is_in_doubt(self, i))
            continue;
        const struct test *test = dataset_test(self->dataset, i);
        const struct problem *problem = reading_problem(task_reading(self->task, test->input));
        struct mismatch mismatch = {.key = {dataset_content(self->dataset, test->input),
                                            dataset_content(self->dataset, test->answer), problem,
                                            problem, NULL}};
        vector_add(&mismatches, &mismatch, sizeof mismatch);
        vector_add(&tests, &i, sizeof i);
    }
    differences_find(self->task, mismatches.items, tests.count, &why_not);
    if (why_not.kind == ERROR_MEMORY || self->task->source.needs_rereading)
        error_copy(error, &why_not);
    for (size_t i = 0; i < tests.count; i++)
        add_agreement(self, ((const size_t *)tests.items)[i],
                      (const struct mismatch *)mismatches.items + i);
    vector_free(&mismatches);
    vector_free(&tests);
    return !error_is_set(error);
}

static bool is_loose_family(const struct identifier *self, size_t index)
{
    const struct oracle *oracle = oracle_at(self->oracles, index);
    return !oracle->package->format && oracle->parent != index;
}

/* Several problems may share a folder.  A family of one test is too small to show that. */
static bool is_foreign_alone(const struct identifier *self, size_t index)
{
    const struct answer_statistics *statistics = &self->statistics[index];
    return statistics->alike + statistics->unrelated > 1 &&
           statistics_decide(statistics, oracle_at(self->oracles, index)->package) == MATCH_FOREIGN;
}

/* A foreign family counts against its folder, unless the rest of that is certainly built-in. */
static void pool_families(struct identifier *self)
{
    for (int foreign = 0; foreign < 2; foreign++) {
        for (size_t i = 0; i < self->oracles->list.count; i++) {
            struct answer_statistics *folder =
                &self->statistics[oracle_at(self->oracles, i)->parent];
            if (is_loose_family(self, i) && is_foreign_alone(self, i) == foreign &&
                !(foreign && folder->is_certain))
                statistics_merge(folder, &self->statistics[i]);
        }
    }
}

static enum problem_match match_by_statistics(const struct identifier *self, size_t index)
{
    const struct oracle *oracle = oracle_at(self->oracles, index);
    const struct answer_statistics *own = &self->statistics[index];
    if (is_loose_family(self, index) && is_foreign_alone(self, index))
        return MATCH_FOREIGN;
    if (own->is_certain && statistics_decide(own, oracle->package) == MATCH_BUILT_IN)
        return MATCH_BUILT_IN;
    return statistics_decide(&self->statistics[oracle->parent], oracle->package);
}

static void warn_of_doubt(struct identifier *self, const struct oracle *oracle)
{
    char place[NAME_BYTES];
    if (oracle->input)
        name_tidy(name_folder(oracle->input->name, place));
    else
        stpcpy(place, oracle->package->path);
    warnings_add(&self->dataset->warnings, "doubtful", *place ? place : NULL,
                 "its inputs fit a built-in problem, but its answers do not confirm that; name the "
                 "problem with -p NAME, or use -p other");
}

/* A pipe was read without working out right answers, so a package with a valid input stays
 * built-in. */
static enum problem_match guess_for_pipe(struct identifier *self, size_t index)
{
    const struct oracle *oracle = oracle_at(self->oracles, index);
    if (oracle->parent == index)
        warnings_add(
            &self->dataset->warnings, "unchecked",
            *oracle->package->path ? oracle->package->path : NULL,
            "whether this package is foreign was guessed, since a pipe cannot be read twice");
    return self->statistics[oracle->parent].fitting > 0 ? MATCH_BUILT_IN : MATCH_FOREIGN;
}

static enum problem_match match_for_solving(const struct identifier *self, size_t index,
                                            enum problem_match match)
{
    const struct oracle *oracle = oracle_at(self->oracles, index);
    const struct answer_statistics *all = &self->statistics[oracle->parent],
                                   *own = &self->statistics[index];
    if (match == MATCH_DOUBTFUL && (own->is_certain || all->is_certain))
        return MATCH_BUILT_IN;
    bool has_answers = all->alike + all->unrelated + own->alike + own->unrelated > 0;
    return oracle->package->format || has_answers ? match : MATCH_BUILT_IN;
}

static void decide(struct identifier *self, size_t index)
{
    struct oracle *oracle = oracle_at(self->oracles, index);
    bool is_loose = !oracle->package->format;
    enum problem_match match = match_by_statistics(self, index);
    /* What a package declares counts for more than a guess. */
    if ((oracle->package->is_self_checking && match != MATCH_BUILT_IN) ||
        (!is_loose && oracle->package->format->is_unread)) {
        oracle->match = MATCH_FOREIGN;
        oracle->problem = NULL;
        return;
    }
    if (self->trust == TRUST_UNANSWERED)
        match = match_for_solving(self, index, match);
    oracle->is_certain =
        match == MATCH_BUILT_IN && self->statistics[is_loose ? index : oracle->parent].is_certain;
    if (self->trust == TRUST_INPUTS && (is_loose || match == MATCH_DOUBTFUL))
        match = MATCH_BUILT_IN;
    if (self->trust == TRUST_INPUTS && match == MATCH_FOREIGN &&
        !self->task->source.root->can_reread)
        match = guess_for_pipe(self, index);
    if (match == MATCH_DOUBTFUL && oracle->parent == index && self->statistics[index].fitting > 0 &&
        self->trust != TRUST_UNANSWERED)
        warn_of_doubt(self, oracle);
    if (match == MATCH_DOUBTFUL && self->trust == TRUST_DOUBTFUL && !is_loose)
        match = MATCH_FOREIGN;
    else if (match == MATCH_FOREIGN && self->trust != TRUST_LOOSE && is_loose)
        match = MATCH_FOREIGN_LOOSE;
    oracle->match = match;

    if (!oracle_validates(oracle))
        oracle->problem = NULL;
    else if (!is_loose && oracle->parent != index)
        oracle->problem = oracle_at(self->oracles, oracle->parent)->problem;
    else if (oracle->problem && oracle->problem->variant &&
             (oracle->lead != 0 ? oracle->lead : oracle->first) > 0)
        oracle->problem = oracle->problem->variant->problem;
}

/* Of an input that has passed in a pipe before any answer, only the archived answer's shape is
 * known. That says little, so it counts only where nothing else does. */
static void gather_statistics(struct identifier *self)
{
    for (int is_last_resort = 0; is_last_resort <= (self->trust == TRUST_UNANSWERED);
         is_last_resort++) {
        for (size_t i = 0; i < self->dataset->tests.count; i++) {
            const struct test *test = dataset_test(self->dataset, i);
            const struct reading *input = task_reading(self->task, test->input);
            struct answer_statistics *statistics = &self->statistics[unit_of(self, i)];
            bool says_little = self->trust == TRUST_UNANSWERED && input && !input->fault &&
                               !has_right_form(input) && archived_form(self->task, test->answer);
            if (says_little == is_last_resort && !(says_little && statistics->is_certain))
                statistics_add_test(statistics, self->task, test,
                                    oracle_at(self->oracles, unit_of(self, i))->problem);
        }
    }
    for (size_t i = 0; self->trust == TRUST_UNANSWERED && i < self->oracles->list.count; i++)
        self->statistics[i].blank = 0;
}

static bool guess(struct identifier *self)
{
    struct oracles *oracles = self->oracles;
    self->statistics = xcalloc(oracles->list.count + 1, sizeof *self->statistics);
    for (size_t i = 0; i + 1 < self->dataset->packages.count; i++)
        oracle_at(oracles, i)->problem = likeliest_problem(self, dataset_package(self->dataset, i));
    gather_statistics(self);
    bool ok = count_right_queries(self);
    pool_families(self);
    for (size_t i = 0; ok && i < oracles->list.count; i++)
        decide(self, i);
    free(self->statistics);
    return ok;
}

/* A test that was guessed to be of another problem than its package is to be parsed again. */
static void assign_problem(struct identifier *self, const struct test *test)
{
    const struct oracle *oracle = oracle_of_test(self->oracles, test);
    const struct reading *input = task_reading(self->task, test->input);
    const struct problem *parsed_as = input ? reading_problem(input) : NULL;
    if (parsed_as && oracle->problem &&
        problem_behind(parsed_as) != problem_behind(oracle->problem))
        task_want_anew(self->task, test->input, input->uses, problem_behind(oracle->problem));
    if (oracle->match != MATCH_FOREIGN_LOOSE)
        return;
    struct finding finding;
    struct oracle *folder = oracle_at(self->oracles, oracle->parent);
    oracle_check(oracle, test, &finding);
    if (fault_needs_solver(&finding.fault) && folder->unmatched_count++ == 0)
        folder->first_unmatched = test;
}

bool identify(struct oracles *oracles, enum trust trust)
{
    struct task *task = oracles->task;
    struct identifier self = {
        .oracles = oracles, .task = task, .dataset = task->dataset, .trust = trust};
    size_t packages = self.dataset->packages.count;
    oracles->list.count = 0;
    free(oracles->of_tests);
    oracles->of_tests = xcalloc(self.dataset->tests.count + 1, sizeof *oracles->of_tests);
    for (uint32_t i = 0; i < packages; i++)
        add_oracle(&self,
                   (struct oracle){.package = dataset_package(self.dataset, i), .parent = i});
    for (uint32_t i = 0; i < packages; i++)
        find_families(&self, i);

    bool is_told = task->pipeline->problem || trust == TRUST_ALL;
    for (size_t i = 0; is_told && i < oracles->list.count; i++) {
        oracle_at(oracles, i)->match = trust == TRUST_ALL ? MATCH_FOREIGN : MATCH_BUILT_IN;
        oracle_at(oracles, i)->problem = trust == TRUST_ALL ? NULL : task->pipeline->problem;
    }
    if (error_is_set(&task->error) || (!is_told && !guess(&self))) {
        oracles->list.count = 0;
        return false;
    }
    for (size_t i = 0;
         trust != TRUST_INPUTS && trust != TRUST_UNANSWERED && i < self.dataset->tests.count; i++)
        assign_problem(&self, dataset_test(self.dataset, i));
    return pipeline_read_wanted(task);
}
