#include "cli/diff/keys.h"

#include "base/array.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>

#define ANY_TEST_CHANGE (DIFF_TEST_LIST | DIFF_TEST_BYTES)

/* One table has the keys of all judges, since they seldom use one word differently. */
static const struct key_category categories[] = {
    /* Texts for people.  They are listed only where a key within them would be misread. */
    {DIFF_FILE, 1U << DIFF_FILE, true, "/title /name problemTitle problem/names "},
    {DIFF_FILE, 0, true,
     "/credits /source /author /tags /tag /input /output /img description input_description "
     "output_description hint problem/statements problem/tutorials problem/documents "
     "problem/stresses problem/tags files/attachments cpu-name cpu-speed "},

    /* Sizes and digests, which follow from the tests.  QDUOJ judges by the second kind. */
    {DIFF_FILE, ANY_TEST_CHANGE, true, "input_size output_size output_md5 test_case_number "},
    {DIFF_ANSWER, DIFF_TEST_LIST | 1U << DIFF_ANSWER, true, "stripped_output_md5 "},
    {DIFF_INPUT, ANY_TEST_CHANGE, true, "/samples "},

    {DIFF_LIMITS, 1U << DIFF_LIMITS, true,
     "time memory time_limit memory_limit timeLimit memoryLimit timelimit time-limit memory-limit "
     "time_limit_unit memory_limit_unit limits/output output_limit_length languages langs "
     "time_limit_rate memory_limit_rate compilerConfiguration limits/code compilation_time "
     "compilation_memory "},
    {DIFF_LIMITS, 0, false,
     "limits wall_time_factor time_limits memory_limits num_processes allow_file_writing "
     "allow_submit allow_judge "},

    {DIFF_SCORING, 1U << DIFF_SCORING | DIFF_TEST_LIST, false,
     "cases subtasks test_cases pretest_test_cases testCases test_case_score batched tests "
     "test-count input-path-pattern answer-path-pattern archive input output in out input_name "
     "output_name inputFiles outputFiles input_format output_format n_input "},
    {DIFF_SCORING, 1U << DIFF_SCORING, false,
     "score scores points fullScore case_points subtaskId id subtasks/type if dependencies group "
     "groups testset sample isPretest short_circuit rule_type scoring grading on_reject "
     "grader_flags accept_score reject_score range max_score score_aggregation require_pass "
     "treat-points-from-checker-as-percent static_validation_score score_type "
     "score_type_parameters total_value "},

    {DIFF_COMPARISON, 1U << DIFF_COMPARISON, true,
     "/type validation validator_flags output_validator_flags output_validator_args checker "
     "checker_type interactor interactive custom_judge spj tpj spj_language special_compare "
     "special_compare_args special_run filename file_io io_mode input-file output-file infile "
     "outfile inputFileName outputFileName standardInputCheck standardOutputCheck taskType "
     "comparisonMode diffArguments realPrecision specialJudge "},
    {DIFF_COMPARISON, 0, false,
     "problem_format_version judging binary_data unbuffered multi_pass manager subType target "
     "redirect key remote_oj subFolderCheck answerFileExtension sourceFileName interactorName "},

    {DIFF_PROGRAM, 1U << DIFF_PROGRAM, true,
     "/solution /answers input_validator_flags input_validator_args /args prepend append "},
    {DIFF_PROGRAM, 0, true,
     "generator generator_args generator_in cmd from-file method number params constants solutions "
     "validator validators global_validators problem/files signature_grader grader template "
     "libraries symlinks hints "
     "user_extra_files judge_extra_files static_validation static_validator_args sourceFilesPath "
     "sourceFilesName graderFilesPath graderFilesName extra_compilation_args "
     "extra_compilation_files extra_execution_files "},
    {DIFF_PROGRAM, 0, false, "assets "},
};

/* Files whose keys are names of tests or programs, and files that have no keys. */
static const struct key_category file_categories[] = {
    {DIFF_ANSWER, ANY_TEST_CHANGE, true, "hash.json "},
    {DIFF_PROGRAM, 0, true, "generators.yaml submissions.yaml submissions.json solutions.json "},
    {DIFF_LIMITS, 1U << DIFF_LIMITS, true, ".timelimit "},
    {DIFF_SCORING, 1U << DIFF_SCORING | DIFF_TEST_LIST, true, "config.ini "},
};

static const struct key_category unknown = {DIFF_FILE, 0, false, ""};

static const struct key_category *find(const struct key_category *table, size_t count,
                                       const char *word)
{
    for (size_t i = 0; i < count; i++)
        if (words_contain(table[i].keys, word))
            return &table[i];
    return NULL;
}

bool key_is_compared_in_full(const char *outer_key, const char *key)
{
    static const char keys[] =
        "/type /validation /checker_type subtasks/type subtasks/id subtasks/if dependencies "
        "time memory timeLimit memoryLimit score subtaskId "
        "points checker checker/name args/precision args/error_mode output_limit_length "
        "/accept_score /reject_score /range /on_reject /grader_flags /validator_flags "
        "/output_validator_flags ";
    char path[200];
    snprintf(path, sizeof path, "%.60s/%.100s", outer_key, key);
    return words_contain(keys, path) || words_contain(keys, key);
}

const struct key_category *key_category_of_file(const char *file_name)
{
    const struct key_category *found = find(file_categories, COUNT_OF(file_categories), file_name);
    return found ? found : &unknown;
}

const struct key_category *key_category_of(const struct key_category *outer, const char *outer_key,
                                           const char *key)
{
    if (outer->includes_inner_keys)
        return outer;
    /* In an FPS item, a key may go on with a space and a language, or with # and a remark. */
    char path[200];
    snprintf(path, sizeof path, "%.60s/%.*s", outer_key, (int)size_min(strcspn(key, " #"), 100),
             key);
    const struct key_category *found = find(categories, COUNT_OF(categories), path);
    if (!found)
        found = find(categories, COUNT_OF(categories), strrchr(path, '/') + 1);
    return found ? found : outer;
}
