#include "run/steps/plan.h"

#include "package/formats/builder.h"

const struct program *plan_submissions(const struct plan *plan, const struct package *package)
{
    return plan->submissions ? plan->submissions[package - dataset_package(plan->dataset, 0)].first
                             : NULL;
}

const struct program *plan_checker(const struct plan *plan, const struct package *package,
                                   const struct program *declared)
{
    if (plan->named[PROGRAM_CHECKER])
        return plan->named[PROGRAM_CHECKER];
    if (plan->has_comparison)
        return NULL;

    /* For a built-in problem, a usual checker accepts the same as a comparison of tokens does. */
    if (package->has_checker_file && !plan->runs_all &&
        plan->built_in.is_built_in(plan->built_in.context, package))
        return NULL;
    return declared;
}

const struct program *plan_interactor(const struct plan *plan, const struct package *package)
{
    return plan->named[PROGRAM_INTERACTOR] ? plan->named[PROGRAM_INTERACTOR] : package->interactor;
}

bool plan_lacks_answer(const struct plan *plan, const struct package *package,
                       const struct test *test)
{
    if (test->answer || !test->input)
        return false;
    if (test->absent_answer || (package->format && package->format->reads_only_ans))
        return true;
    if (plan_interactor(plan, package) || (test->generation && test->generation->gives_answer))
        return false;
    const struct program *checker =
        plan_checker(plan, package, dataset_rules_of(plan->dataset, package, test)->checker);
    return !checker || (!test->is_listed && protocol_takes_answer(checker->protocol));
}

bool plan_makes_answer(const struct plan *plan, const struct package *package,
                       const struct test *test)
{
    if (plan_wants(plan, PRODUCT_ALL_ANSWERS))
        return true;
    bool is_wanted = plan_wants(plan, PRODUCT_MISSING_ANSWERS) ||
                     (test->is_answer_due && plan_wants(plan, PRODUCT_CHECKED_ANSWERS));
    return is_wanted && plan_lacks_answer(plan, package, test);
}

bool plan_makes_files(const struct plan *plan, const struct package *package)
{
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        const struct test *test = dataset_test(plan->dataset, i);
        if (test->input && (test->generation || plan_makes_answer(plan, package, test)))
            return true;
    }
    return false;
}
