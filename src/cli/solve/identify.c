/* Tells other problems' tests from the built-in problems', by their archived answers, as verify
 * does.
 *
 * This must not slow solving down.  So only a source's first few inputs and answers are reduced on
 * the first pass, which nearly always identifies a built-in problem for certain.  If not, a few
 * tests of each package are read again, and only if doubt remains, all of them.  A pipe cannot be
 * read again, so more of it is reduced on the first pass. */
#include "engine/oracle/identify.h"
#include "base/memory.h"
#include "cli/solve/solving.h"
#include "pipeline/threads/pipeline.h"

#include <stdlib.h>

enum {
    SAMPLED_TESTS = 2, /* of each family */
    /* So many of a pipe's first members are reduced, in case answers follow them. */
    EARLY_MEMBERS = 16,
    /* If the source can be read again: how many members are reduced, starting at its first input
     * and again at its first answer.  Larger members than FIRST_MEMBER_BYTES are not. */
    FIRST_MEMBERS = 3,
    FIRST_MEMBER_BYTES = 16 << 20,
};

bool solve_begin_reducing(struct reducer *reducer, struct task *task, const struct member *member,
                          struct reading *reading, struct error *error)
{
    reading->is_reduced_apart = true;
    reducer->reading = NULL;
    if (!(reading->uses & USE_REDUCE))
        return true;
    struct solve_state *solving = job_of(task)->state;
    struct reduced **reduced = (struct reduced **)reading->record;
    pthread_mutex_lock(&solving->lock);
    if (!*reduced)
        *reduced = arena_take(&solving->reductions, sizeof **reduced);
    pthread_mutex_unlock(&solving->lock);
    return reduce_consumer.begin(reducer, task, member, reading, error);
}

static bool is_told(const struct task *task)
{
    return task->pipeline->problem != NULL;
}

static bool is_among_first(const struct member *member)
{
    const struct catalog *catalog = &member->container->catalog;
    uint32_t first = member->role == ROLE_INPUT ? catalog->first_input : catalog->first_answer;
    return member->role != ROLE_OTHER && member->position + 1 - first < FIRST_MEMBERS &&
           member->size <= FIRST_MEMBER_BYTES;
}

unsigned solve_reducing_uses(const struct task *task, const struct member *member)
{
    const struct container *container = member->container;
    if (is_told(task) || container->type->is_lone_file)
        return 0;
    bool can_reread = task->source.root->can_reread;
    if (can_reread && !is_among_first(member))
        return 0;
    bool may_be_listed = member->role == ROLE_OTHER && member->purpose == PURPOSE_UNKNOWN &&
                         container_has_configuration(container);
    bool may_be_answer = member->role == ROLE_OTHER
                             ? may_be_listed || (role_words_hint(member->name) & 1U << ROLE_ANSWER)
                             : member->role == ROLE_ANSWER;
    if (may_be_answer && task_expects_role(task, member, ROLE_ANSWER))
        return USE_REDUCE | AS_ANSWER;
    bool may_have_answer = can_reread || member->position < EARLY_MEMBERS ||
                           catalog_has_answers(&container->catalog) ||
                           container_has_configuration(container);
    return may_have_answer && task_expects_role(task, member, ROLE_INPUT) ? USE_REDUCE : 0;
}

/* Returns whether the test had not been read for this yet. */
static bool want_test(struct task *task, const struct test *test)
{
    const struct reading *input = task_reading(task, test->input),
                         *answer = task_reading(task, test->answer);
    if (!input || !answer)
        return false;
    if (!input->fault)
        task_want_more(task, test->input, AS_INPUT | USE_REDUCE | USE_ONLY_REDUCE);
    task_want_more(task, test->answer, AS_ANSWER | USE_REDUCE | USE_ONLY_REDUCE);
    return input->wanted || answer->wanted;
}

/* Reads up to `most` more tests of each family that is still in doubt, and identifies again. */
static bool read_more(struct job *job, uint32_t most)
{
    uint32_t *taken = xcalloc(job->oracles.list.count, sizeof *taken);
    bool has_more = false;
    for (size_t i = 0; i < job->dataset->tests.count; i++) {
        const struct test *test = dataset_test(job->dataset, i);
        const struct oracle *oracle = job_oracle(job, test);
        uint32_t *count = &taken[oracle - oracle_at(&job->oracles, 0)];
        if (!oracle->is_certain && *count < most && want_test(job->task, test)) {
            ++*count;
            has_more = true;
        }
    }
    free(taken);
    return !has_more ||
           (pipeline_read_wanted(job->task) && identify(&job->oracles, TRUST_UNANSWERED));
}

bool solve_identify(struct job *job)
{
    const struct dataset *dataset = job->dataset;
    bool has_differences = dataset->packages.count > 1;
    for (size_t i = 0; !has_differences && i < dataset->tests.count; i++)
        has_differences = dataset_test(dataset, i)->answer != NULL;
    if (is_told(job->task) || !has_differences)
        return true;
    if (!identify(&job->oracles, TRUST_UNANSWERED))
        return false;
    return !job->task->source.root->can_reread ||
           (read_more(job, SAMPLED_TESTS) && read_more(job, UINT32_MAX));
}

const struct oracle *solve_oracle(const struct job *job, const struct test *test)
{
    return job->oracles.list.count > 0 ? job_oracle(job, test)
                                       : oracle_of_package(&job->oracles, NULL);
}
