#include "engine/jury/casting.h"

#include "package/formats/builder.h"

const struct program *casting_interactor(const struct jury *jury, const struct package *package)
{
    return jury->named[PROGRAM_INTERACTOR] ? jury->named[PROGRAM_INTERACTOR] : package->interactor;
}

/* For our problems, a usual checker accepts what a comparison of tokens does. */
const struct program *casting_checker(const struct jury *jury, const struct package *package,
                                      const struct rules *rules)
{
    const struct job *job = jury->job;
    if (jury->named[PROGRAM_CHECKER])
        return jury->named[PROGRAM_CHECKER];
    bool is_spared = package->has_checker_file && !job->settings->run &&
                     oracle_validates(oracle_of_package(&job->oracles, package));
    return job->settings->compare || is_spared ? NULL : rules->checker;
}

bool casting_lacks_answer(const struct jury *jury, const struct package *package,
                          const struct test *test)
{
    if (test->answer || !test->input)
        return false;
    if (test->absent_answer || (package->format && package->format->reads_only_ans))
        return true;
    const struct program *checker =
        casting_checker(jury, package, dataset_rules_of(jury->job->dataset, package, test));
    if (casting_interactor(jury, package) || (test->generation && test->generation->gives_answer))
        return false;
    return !checker || (!test->is_listed && protocol_takes_answer(checker->protocol));
}

bool casting_makes_answer(const struct jury *jury, const struct package *package,
                          const struct test *test)
{
    const struct charge *charge = &jury->charge;
    bool is_wanted = charge->makes || (test->is_answer_due && charge->verifies);
    return charge->answers_all || (is_wanted && casting_lacks_answer(jury, package, test));
}

static bool has_gaps(struct casting *self)
{
    const struct job *job = self->jury->job;
    for (size_t i = self->package->tests.first;
         !self->is_surveyed && !self->has_gaps && i < self->package->tests.end; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        self->has_gaps = test->input && (test->generation ||
                                         casting_makes_answer(self->jury, self->package, test));
    }
    self->is_surveyed = true;
    return self->has_gaps;
}

static bool is_needed(struct casting *self, const struct program *program)
{
    const struct jury *jury = self->jury;
    const struct charge *charge = &jury->charge;
    if (charge->gathers)
        return program->role != PROGRAM_GENERATOR;
    if (program->is_replaced_by_comparison)
        return false;
    if (!program->is_users && jury->named[program->role])
        return program->role == PROGRAM_SOLUTION && charge->audits &&
               !self->package->unsupported_feature;
    bool is_making = charge_writes_answers(charge) && has_gaps(self);
    if (program->role == PROGRAM_VALIDATOR)
        return charge->validates || is_making;
    if (program->role == PROGRAM_GENERATOR)
        return true;
    if (self->package->unsupported_feature)
        return false;
    if (program->role == PROGRAM_SOLUTION)
        return charge->audits || (program->is_accepted && (charge->verifies || is_making));
    if (program->role == PROGRAM_CHECKER &&
        !casting_checker(jury, self->package, &(struct rules){.checker = program}))
        return false;
    /* A checker or an interactor that is absent fails every command. */
    return charge->verifies || charge->submissions || is_making || program->fault;
}

static const struct program *submissions_of(const struct jury *jury, const struct package *package)
{
    const struct submissions *all = jury->charge.submissions;
    return all ? all[package - dataset_package(jury->job->dataset, 0)].first : NULL;
}

bool casting_next(struct casting *casting)
{
    enum { OWN = PROGRAM_ROLES, SUBMISSIONS };
    for (;;) {
        casting->program = casting->program ? casting->program->next : NULL;
        for (; !casting->program && casting->list <= SUBMISSIONS; casting->list++) {
            casting->is_submission = casting->list == SUBMISSIONS;
            casting->program = casting->list < OWN ? casting->jury->named[casting->list]
                               : casting->is_submission
                                   ? submissions_of(casting->jury, casting->package)
                                   : casting->package->programs;
        }
        if (!casting->program || casting->is_submission || is_needed(casting, casting->program))
            return casting->program != NULL;
    }
}

bool casting_has_work(const struct jury *jury, const struct package *package)
{
    struct casting casting = {.jury = jury, .package = package};
    const struct oracles *oracles = &jury->job->oracles;
    bool has_input = false, is_solved = false;
    if (jury->charge.submissions && !submissions_of(jury, package))
        return false;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(jury->job->dataset, i);
        has_input |= test->input != NULL;
        is_solved |= oracle_solves(oracle_of_test(oracles, test));
    }
    return has_input && (casting_next(&casting) || (!jury->charge.gathers && has_gaps(&casting) &&
                                                    (is_solved || !jury->charge.answers_all)));
}
