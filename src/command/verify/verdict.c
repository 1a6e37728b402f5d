#include "command/verify/verdict.h"

#include "command/identify.h"
#include "package/builder.h"
#include "package/packages.h"

static const struct comparison *comparison_of(const struct task *task,
                                              const struct dataset *dataset,
                                              const struct package *package,
                                              const struct test *test)
{
    const struct comparison *chosen = job_of(task)->options->compare;
    return chosen ? chosen : comparison_of_judge(dataset, package, test);
}

static bool find_missing_answer(const struct dataset *dataset, const struct package *package,
                                const struct test *test, struct fault *fault)
{
    if (test->absent_answer)
        return fault_set(fault, FAULT_NO_ANSWER, test->input,
                         "no answer for this input: the package lists %s, which is absent",
                         test->absent_answer);
    if (test->answer || (package->is_foreign && package->own_checker))
        return false;
    if (package->format)
        return fault_set(fault, FAULT_NO_ANSWER, test->input,
                         "no answer for this input that %s would read", package->format->title);
    char name[NAME_BYTES];
    selection_answer(dataset->source->scope.selection, test->input->name, name);
    return fault_set(fault, FAULT_NO_ANSWER, test->input, "no answer for this input (such as %s%s)",
                     name, dataset->source->root->type->is_lone_file ? " beside it" : "");
}

/* Another problem's file can be anything but a pointer to itself. */
static bool find_foreign_fault(const struct task *task, const struct dataset *dataset,
                               const struct member *member, struct fault *fault)
{
    if (!member || fault_of_member(dataset, member, fault))
        return member != NULL;
    if (job_reading(task, dataset, member)->disguise != DISGUISE_LFS)
        return false;
    return fault_set(fault, FAULT_NO_CONTENT, member, "%s", disguise_text(DISGUISE_LFS));
}

static bool find_input_fault(const struct task *task, const struct dataset *dataset,
                             const struct package *package, const struct test *test,
                             struct verdict *verdict, struct fault *fault)
{
    bool failed = job_find_fault(task, dataset, test->input, AS_INPUT, fault);
    if (failed && fault->kind != FAULT_MALFORMED)
        return true;
    const struct problem *parsed_as = reading_problem(job_reading(task, dataset, test->input));
    verdict->problem = package->problem ? package->problem : parsed_as;
    if (failed || problem_behind(parsed_as) == problem_behind(verdict->problem))
        return failed;
    return fault_set(fault, FAULT_MALFORMED, test->input, "it reads as %s, in a package of %s",
                     parsed_as->name, verdict->problem->name);
}

static void compare(const struct task *task, const struct dataset *dataset,
                    const struct package *package, const struct test *test, struct verdict *verdict,
                    struct fault *fault)
{
    const struct reading *input = job_reading(task, dataset, test->input);
    const struct form *right = &reduced_of(input)->right,
                      *archived = archived_form(task, dataset, test->answer);
    const struct variant *variant = verdict->problem->variant;
    if (!package->problem && variant && variant->is_meant(archived->spelling))
        verdict->problem = variant->problem;
    bool spelt_right = is_spelt_right(input, archived, verdict->problem);
    const struct comparison *comparison = verdict->comparison =
        comparison_of(task, dataset, package, test);
    if (comparison_accepts(comparison, right, archived, spelt_right)) {
        verdict->outcome = OUTCOME_RIGHT;
        return;
    }
    enum disguise disguise = job_reading(task, dataset, test->answer)->disguise;
    bool has_right_words = comparison_accepts(&compare_tokens, right, archived,
                                              spelt_right || comparison->ignores_case);
    if (disguise)
        fault_set(fault, FAULT_MISMATCH, test->answer, "wrong answer: %s", disguise_text(disguise));
    else if (has_right_words && !job_of(task)->options->compare)
        fault_set(fault, FAULT_MISMATCH, test->answer,
                  "%s would reject a right solution, as this answer has %s", comparison->name,
                  oddity_text(archived->oddities & ~comparison->tolerated));
    else
        verdict->outcome = OUTCOME_MISMATCH;
}

void verdict_of(const struct task *task, const struct dataset *dataset,
                const struct package *package, const struct test *test, struct verdict *verdict,
                struct fault *fault)
{
    *verdict = (struct verdict){.outcome = OUTCOME_FAULT};
    if (!test->input) {
        if (!fault_of_member(dataset, test->answer, fault))
            fault_set(fault, FAULT_NO_INPUT, test->answer, "no input for this answer");
    } else if (package->is_foreign) {
        if (!find_foreign_fault(task, dataset, test->input, fault) &&
            !find_missing_answer(dataset, package, test, fault) &&
            !find_foreign_fault(task, dataset, test->answer, fault))
            verdict->outcome = OUTCOME_FOREIGN;
    } else if (!find_input_fault(task, dataset, package, test, verdict, fault) &&
               !find_missing_answer(dataset, package, test, fault) &&
               !job_find_fault(task, dataset, test->answer, AS_ANSWER, fault)) {
        compare(task, dataset, package, test, verdict, fault);
    }
}
