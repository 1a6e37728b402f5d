#include "engine/oracle/oracle.h"

#include "base/path.h"
#include "package/formats/builder.h"
#include "package/formats/packages.h"
#include "pipeline/read/stream/sniff.h"

#include <inttypes.h>
#include <stdlib.h>
#include <strings.h>

void finding_clear(struct finding *finding)
{
    finding->problem = NULL;
    finding->fault.kind = FAULT_NONE;
    finding->is_unchecked = finding->is_folded = false;
    finding->rejected_by = NULL;
    finding->difference = NULL;
    finding->tally = NULL;
    finding->same_as = NULL;
}

const struct oracle *oracle_of_test(const struct oracles *oracles, const struct test *test)
{
    return oracle_at(oracles, oracles->of_tests[test - dataset_test(oracles->task->dataset, 0)]);
}

const struct oracle *oracle_of_package(const struct oracles *oracles, const struct package *package)
{
    static const struct oracle ours = {.match = MATCH_BUILT_IN};
    if (!package || oracles->list.count == 0)
        return &ours;
    return oracle_at(oracles, (size_t)(package - dataset_package(oracles->task->dataset, 0)));
}

bool oracle_validates(const struct oracle *oracle)
{
    return oracle->match == MATCH_BUILT_IN || oracle->match == MATCH_DOUBTFUL;
}

bool oracle_solves(const struct oracle *oracle)
{
    return oracle->match == MATCH_BUILT_IN;
}

bool oracle_is_foreign(const struct oracle *oracle)
{
    return oracle->match == MATCH_FOREIGN;
}

bool oracle_has_answers(const struct oracle *oracle)
{
    return oracle->match == MATCH_BUILT_IN || oracle->match == MATCH_FOREIGN;
}

/* For the built-in problems, a usual checker accepts what a comparison of tokens does. */
const char *oracle_missing_feature(const struct oracle *oracle, char text[64])
{
    const struct package *package = oracle->package;
    if (!package->own_checker && (!package->has_checker_file || oracle_validates(oracle)))
        return NULL;
    snprintf(text, 64, "its own %s", package->own_checker ? package->own_checker : "checker");
    return text;
}

/* Sets *problem if the input was parsed as one, even if that failed. */
static bool check_input(const struct oracle *oracle, const struct test *test,
                        const struct problem **problem, struct fault *fault)
{
    bool is_sound = task_check(oracle->all->task, test->input, AS_INPUT, fault);
    if (!is_sound && fault->kind != FAULT_MALFORMED)
        return false;
    const struct problem *parsed_as = reading_problem(task_reading(oracle->all->task, test->input));
    *problem = oracle->problem ? oracle->problem : parsed_as;
    if (!is_sound || problem_behind(parsed_as) == problem_behind(*problem))
        return is_sound;
    return fault_set(fault, FAULT_MALFORMED, test->input, "it looks like %s, in a package of %s",
                     parsed_as->name, (*problem)->name);
}

const struct problem *oracle_problem(const struct oracle *oracle, const struct test *test)
{
    const struct problem *problem = NULL;
    struct fault fault;
    if (!oracle_validates(oracle) || !test->input || !check_input(oracle, test, &problem, &fault))
        return NULL;
    const struct oracle *voter =
        oracle->first != 0 ? oracle : oracle_of_package(oracle->all, oracle->package);
    bool prefers_variant = (voter->lead != 0 ? voter->lead : voter->first) > 0;
    return !oracle->problem && problem->variant && prefers_variant ? problem->variant->problem
                                                                   : problem;
}

const struct comparison *oracle_comparison(const struct oracle *oracle, const struct test *test)
{
    if (oracle->package->own_checker && !oracle->all->is_overruled)
        return &compare_tokens;
    return &dataset_rules_of(oracle->all->task->dataset, oracle->package, test)->comparison;
}

static bool check_pairing(const struct oracle *oracle, const struct test *test, struct fault *fault)
{
    const struct package *package = oracle->package;
    const struct source *source = &oracle->all->task->source;
    if (test->is_answer_due)
        return true;
    if (test->absent_answer)
        return fault_set(fault, FAULT_NO_ANSWER, test->input,
                         "no answer for this input: the package lists %s, which is absent",
                         test->absent_answer);
    if (test->answer || (oracle->match == MATCH_FOREIGN && package->own_checker))
        return true;
    if (package->format)
        return fault_set(fault, FAULT_NO_ANSWER, test->input,
                         "no answer for this input that %s would read", package->format->title);
    char name[NAME_BYTES];
    selection_answer(source->scope.selection, test->input->name, name);
    return fault_set(fault, FAULT_NO_ANSWER, test->input, "no answer for this input (such as %s%s)",
                     name, source->root->type->is_lone_file ? " beside it" : "");
}

bool oracle_check_file(const struct task *task, const struct member *member, struct fault *fault)
{
    if (!member || member->kind == MEMBER_UNMADE)
        return true;
    if (!member_is_sound(task->dataset, member, fault))
        return false;
    return task_reading(task, member)->placeholder != PLACEHOLDER_LFS ||
           fault_set(fault, FAULT_NO_CONTENT, member, "%s", placeholder_text(PLACEHOLDER_LFS));
}

static bool check_answer(const struct oracle *oracle, const struct test *test,
                         struct finding *finding)
{
    const struct task *task = oracle->all->task;
    const struct reading *input = task_reading(task, test->input);
    const struct form *archived = archived_form(task, test->answer);
    const struct variant *variant = finding->problem->variant;
    if (!oracle->problem && variant && variant->is_meant(archived->spelling))
        finding->problem = variant->problem;
    const struct comparison *comparison = oracle_comparison(oracle, test);
    enum value_verdict value_verdict = test->value_verdict;
    if (value_verdict == VALUES_NOT_COMPARED
            ? reduced_accepts(comparison, input, archived, finding->problem)
            : value_verdict == VALUES_ACCEPTED)
        return true;
    if (value_verdict == VALUES_REJECTED &&
        reduced_accepts(comparison, input, archived, finding->problem))
        return fault_set(&finding->fault, FAULT_MISMATCH, test->answer,
                         "%s would reject a right solution, because of the tokens or the "
                         "whitespace of this answer",
                         comparison->name);

    struct comparison by_words = compare_tokens;
    by_words.ignores_case = comparison->ignores_case;
    enum placeholder placeholder = task_reading(task, test->answer)->placeholder;
    if (placeholder)
        return fault_set(&finding->fault, FAULT_MISMATCH, test->answer, "wrong answer: %s",
                         placeholder_text(placeholder));
    if (!oracle->all->is_overruled && reduced_accepts(&by_words, input, archived, finding->problem))
        return fault_set(&finding->fault, FAULT_MISMATCH, test->answer,
                         "%s would reject a right solution, because this answer has %s",
                         comparison->name,
                         irregularity_text(archived->irregularities & ~comparison->tolerated));
    finding->rejected_by = comparison;
    return fault_set(&finding->fault, FAULT_MISMATCH, test->answer, "wrong answer");
}

void oracle_check(const struct oracle *oracle, const struct test *test, struct finding *finding)
{
    const struct task *task = oracle->all->task;
    struct fault *fault = &finding->fault;
    finding_clear(finding);
    if (!test->input) {
        if (member_is_sound(task->dataset, test->answer, fault))
            fault_set(fault, FAULT_NO_INPUT, test->answer, "no input for this answer");
    } else if (oracle->match == MATCH_FOREIGN || test->generation || test->is_answer_due) {
        finding->is_unchecked = oracle_check_file(task, test->input, fault) &&
                                check_pairing(oracle, test, fault) &&
                                oracle_check_file(task, test->answer, fault);
    } else if (check_input(oracle, test, &finding->problem, fault) &&
               check_pairing(oracle, test, fault) &&
               task_check(task, test->answer, AS_ANSWER, fault) &&
               check_answer(oracle, test, finding) && !oracle_solves(oracle)) {
        fault_set(fault, FAULT_UNIDENTIFIED, test->answer,
                  "right for %s, but perhaps by chance, because most answers beside it are wrong",
                  finding->problem->name);
    }
}

void oracle_add_test_result(const struct oracle *oracle, const struct test *test,
                            struct finding *finding)
{
    const struct oracles *all = oracle->all;
    if (!all->test_results)
        return;
    const struct test_result *test_result =
        &all->test_results[test - dataset_test(all->task->dataset, 0)];
    if (finding->fault.kind != FAULT_NONE &&
        !(finding->fault.kind == FAULT_NO_ANSWER && test_result->explains_gap))
        return;
    finding->is_unchecked &= !test_result->is_checked;
    if (test_result->fault == FAULT_NONE)
        return;
    fault_set(&finding->fault, test_result->fault, test_member(test), "%s", test_result->message);
    finding->fault.file = test_result->file;
    finding->difference = test_result->difference;
    finding->fault.line = test_result->difference ? test_result->difference->line : 0;
}

void oracle_advise(const struct oracle *oracle, const struct test *test, struct finding *finding)
{
    if (oracle->match != MATCH_FOREIGN_LOOSE || !fault_needs_solver(&finding->fault))
        return;
    const struct oracle *folder = oracle_at(oracle->all, oracle->parent);
    size_t length = strlen(finding->fault.message), room = sizeof finding->fault.message - length;
    char *end = finding->fault.message + length;
    finding->is_folded = test != folder->first_unmatched;
    if (folder->unmatched_count == 1)
        snprintf(end, room, "; if it is another problem's test, use -p other");
    else if (!finding->is_folded)
        snprintf(end, room,
                 "; %" PRIu32 " tests in this folder fail, and seem to be another problem's: to "
                 "check only that their files are intact, use -p other",
                 folder->unmatched_count);
}

/* Names the answer in the way that the example's is named, if a layout has that way. */
static bool follow_example(const struct test *example, const char *input, char name[NAME_BYTES])
{
    for (unsigned way = 0;
         example && example->input->role == ROLE_INPUT && way < 2 * ANSWER_SPELLINGS; way++) {
        bool is_mirrored = way % 2 == 0;
        if (layout_answer(example->input->name, way / 2, is_mirrored, name) &&
            strcasecmp(name, example->answer->name) == 0)
            return layout_answer(input, way / 2, is_mirrored, name);
    }
    return false;
}

void oracle_answer_name(const struct oracle *oracle, const struct test *test, char name[NAME_BYTES])
{
    const struct selection *selection = oracle->all->task->source.scope.selection;
    const struct package_format *format = oracle->package->format;
    const struct test *example = oracle->example
                                     ? oracle->example
                                     : oracle_of_package(oracle->all, oracle->package)->example;
    const char *input = test->input->name;
    int stem = (int)(strlen(input) - (path_has_suffix(input, ".in") ? strlen(".in") : 0));
    if (test->absent_answer)
        stpcpy(name, test->absent_answer);
    else if (format && format->reads_only_ans)
        snprintf(name, NAME_BYTES, "%.*s.ans", stem, input);
    else if (test->input->role != ROLE_INPUT)
        snprintf(name, NAME_BYTES, "%.*s.out", stem, input);
    else if (selection_declares(selection, input) || !follow_example(example, input, name))
        selection_answer(selection, input, name);
}

void oracles_free(struct oracles *oracles)
{
    vector_free(&oracles->list);
    free(oracles->of_tests);
}
