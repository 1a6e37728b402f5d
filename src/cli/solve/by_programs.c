/* Answers from a package's own solutions, for --run.  They are all made first, and then go where
 * the built-in ones would. */
#include "base/sums.h"
#include "cli/solve/solving.h"
#include "engine/reporting.h"
#include "package/model/fetch.h"
#include "report/terminal/console.h"

/* A text on its way to a file of the result, and into its digest. */
struct writing {
    const struct result *result;
    int file;
    struct sha256 hash;
};

static bool write_bytes(void *context, const char *bytes, size_t length, struct error *error)
{
    struct writing *writing = context;
    sha256_add(&writing->hash, bytes, length);
    return result_write(writing->result, writing->file, bytes, length, error);
}

static bool store(struct job *job, const char *name, struct blob text)
{
    struct writing writing = {.result = &job->result, .file = -1};
    sha256_start(&writing.hash);
    bool ok = (!job->result.path || result_create(&job->result, name, &writing.file, job->error)) &&
              solve_read_held(job->task, text, (struct sink){write_bytes, &writing});
    struct digest digest = sha256_finish(&writing.hash);
    if (ok)
        sums_write_line(job->result.path ? job->result.manifest : console_out, &digest, name);
    return result_close(&job->result, &writing.file, job->error) && ok;
}

static bool hand_out(struct job *job, const struct test *test, const struct test_result *made)
{
    char name[NAME_BYTES];
    if (!job->result.path && !job_options(job)->manifest_only)
        return solve_read_held(job->task, made->answer, (struct sink){solve_print, NULL});
    solve_answer_name(job->task, test->input, name);
    if (job_options(job)->with_inputs &&
        !store(job, test->input->name,
               made->has_input ? made->input : fetch_blob(&job->fetcher, test->input)))
        return false;
    return store(job, name, made->answer);
}

/* Returns NULL, with the fault in the finding, unless the test has been answered. */
static const struct test_result *find_answer(struct job *job, const struct test *test,
                                             struct finding *finding)
{
    const struct test_result *made = job_made_files(job, test);
    const char *why = test->input->is_unsafe ? NULL : solve_refuses_name(job->task, test->input);
    finding_clear(finding);
    if (oracle_check_file(job->task, test->input, &finding->fault) && why)
        fault_set(&finding->fault, FAULT_BAD_NAME, test->input, "%s", why);
    oracle_add_test_result(job_oracle(job, test), test, finding);
    if (finding->fault.kind == FAULT_NONE && !(made && made->has_answer))
        fault_set(&finding->fault, FAULT_NO_ANSWER, test->input,
                  "not solved: no accepted solution could be run on it");
    return finding->fault.kind == FAULT_NONE ? made : NULL;
}

bool solve_fetch_inputs(struct job *job)
{
    for (size_t i = 0; job_options(job)->with_inputs && i < job->dataset->tests.count; i++)
        if (!dataset_test(job->dataset, i)->generation)
            fetch_want(&job->fetcher, dataset_test(job->dataset, i)->input);
    return fetch_all(&job->fetcher, job->error);
}

bool solve_hand_out(struct job *job)
{
    const struct dataset *dataset = job->dataset;
    bool has_tried = job->programs_found_fault;
    for (size_t i = 0; i < dataset->tests.count; i++)
        has_tried |= job_made_files(job, dataset_test(dataset, i)) &&
                     job_made_files(job, dataset_test(dataset, i))->has_answer;
    if (!has_tried) {
        reporting_warn(job, false);
        return error_set(job->error, "nothing was solved, because no accepted solution can be run");
    }
    for (size_t i = 0; i < dataset->defects.count; i++)
        reporting_fail_defect(job, dataset_defect(dataset, i));
    for (size_t i = 0; i < dataset->tests.count && !error_is_set(job->error); i++) {
        const struct test *test = dataset_test(dataset, i);
        struct finding finding;
        if (!test->input || dataset_test_of(dataset, test->input) != test)
            continue;
        const struct test_result *made = find_answer(job, test, &finding);
        if (made)
            job->counts.total.passed += hand_out(job, test, made);
        else
            reporting_fail(job, test, &finding);
    }
    return console_flush_output() && !error_is_set(job->error);
}
