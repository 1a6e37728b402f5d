#include "cli/solve/solving.h"

const struct test *solve_next_test(const struct dataset *dataset, size_t *index)
{
    const struct test *test = NULL;
    while (!test && *index < dataset->members.count)
        test = dataset_test_of(dataset, dataset_member(dataset, (*index)++));
    return test;
}

bool solve_read_held(struct task *task, struct blob text, struct sink sink)
{
    return stream_pour(blob_open(text), sink, &task->error);
}

/* An input whose name has no role gets the name of its archived answer. */
void solve_answer_name(const struct task *task, const struct member *input, char name[NAME_BYTES])
{
    if (input->role == ROLE_INPUT) {
        selection_answer(task->source.scope.selection, input->name, name);
        return;
    }
    const struct test *test = dataset_test_of(task->dataset, input);
    if (test->answer && !test->shares_answer && !test->answer->is_unsafe)
        stpcpy(name, test->answer->name);
    else if (test->absent_answer && !name_is_unsafe(test->absent_answer))
        stpcpy(name, test->absent_answer);
    else
        stpcpy(stpcpy(name, input->name), ".out");
}

const char *solve_refuses_name(const struct task *task, const struct member *input)
{
    if (!job_of(task)->result.path)
        return NULL;
    char answer[NAME_BYTES];
    solve_answer_name(task, input, answer);
    const char *why = result_refuses_name(&job_of(task)->result, answer);
    if (!why && job_options(job_of(task))->with_inputs)
        why = result_refuses_name(&job_of(task)->result, input->name);
    return why;
}

bool solve_check(const struct task *task, const struct test *test, struct fault *fault)
{
    const struct oracle *oracle = solve_oracle(job_of(task), test);
    fault->kind = FAULT_NONE;
    if (oracle_is_foreign(oracle))
        return false;
    if (!member_is_sound(task->dataset, test->input, fault))
        return false;
    const char *why = solve_refuses_name(task, test->input);
    if (why)
        return fault_set(fault, FAULT_BAD_NAME, test->input, "%s", why);
    bool came_by_name = !member_is_link(test->input) && test->input->role == ROLE_INPUT;
    unsigned answered = task->pipeline->ordered ? AS_INPUT | USE_HOLD : AS_INPUT;
    if (!task_check(task, test->input, came_by_name ? USE_PARSE : answered, fault))
        return false;
    return oracle_solves(oracle) ||
           fault_set(fault, FAULT_UNIDENTIFIED, test->input,
                     "not solved: the input fits %s, but the answers or solutions beside it may be "
                     "another problem's; to solve it anyway, name the problem with -p",
                     reading_problem(task_reading(task, test->input))->name);
}

bool solve_admits_links(struct task *task, uint64_t (*bytes_of)(const struct reading *reading))
{
    const struct dataset *dataset = task->dataset;
    if (!dataset->links)
        return true;
    uint64_t distinct = 0, linked = 0;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        const struct reading *reading = task_reading(task, member);
        if (!reading || reading->fault)
            continue;
        if (!member_is_link(member))
            distinct += bytes_of(reading);
        else if (dataset_uses(dataset, member))
            linked += bytes_of(reading);
    }
    return links_admit_copies(distinct, linked, &task->error);
}
