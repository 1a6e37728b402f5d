#include "run/evaluate/call.h"

#include "base/array.h"
#include "base/path.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>

void call_add_arguments(struct call *call, const char *line)
{
    call->request.arguments = &call->arguments;
    if (line)
        words_split(line, &call->arguments);
}

void call_add_file(struct call *call, const char *name, struct blob blob)
{
    vector_add(&call->files, &(struct source_file){.name = name, .blob = blob},
               sizeof(struct source_file));
    call->request.given = call->files.items;
    call->request.given_count = call->files.count;
}

void call_add_test_files(struct call *call, const struct testcase *testcase)
{
    for (size_t i = 0; i < testcase->file_count; i++)
        call_add_file(call, testcase->files[i].name, testcase->files[i].blob);
}

void call_free(struct call *call)
{
    strings_free(&call->arguments);
    vector_free(&call->files);
}

bool run_was_killed(const struct run *run)
{
    return exit_is_timeout(&run->exit_info) || run->exit_info.cause == CAUSE_OUTPUT ||
           run->exit_info.cause == CAUSE_STOPPED;
}

/* A placeholder in a protocol's arguments. */
struct protocol_argument {
    const char *name;
    const char *value;
    const char *file; /* that it stands for, in the working folder; or NULL */
    struct blob blob; /* that file's content */
};

/* Adds the protocol's `arguments`, with `count` placeholders replaced by their values. */
static void add_filled_arguments(struct call *call, const char *arguments,
                                 const struct protocol_argument *placeholders, size_t count)
{
    struct buffer line = {0};
    for (const char *at = arguments; *at;) {
        size_t i = 0;
        while (i < count && strncmp(at, placeholders[i].name, strlen(placeholders[i].name)) != 0)
            i++;
        if (i < count) {
            buffer_append(&line, placeholders[i].value, strlen(placeholders[i].value));
            at += strlen(placeholders[i].name);
        } else {
            buffer_append(&line, at++, 1);
        }
    }
    buffer_append(&line, "", 1);
    call_add_arguments(call, line.bytes);
    buffer_free(&line);
}

void feedback_free(struct feedback *feedback)
{
    file_bundle_index_free(&feedback->index);
    if (feedback->has_run)
        run_free(&feedback->run);
    *feedback = (struct feedback){0};
}

static void add_feedback_folder(struct call *call, const struct feedback *earlier)
{
    call_add_file(call, FEEDBACK_FOLDER "/", (struct blob){0});
    const struct indexed_file *files = earlier ? earlier->index.files.items : NULL;
    for (size_t i = 0; earlier && i < earlier->index.files.count; i++)
        if (strcmp(files[i].name, NEXT_PASS_INPUT) != 0)
            call_add_file(call, files[i].name, files[i].bytes);
}

static void add_context(struct call *call, const struct rules *rules, struct checked_output checked)
{
    const char *language = checked.solution ? checked.solution->resolved.language->id : "";
    snprintf(call->context, sizeof call->context,
             "{\"batch\":%u,\"position\":%u,\"seconds\":%.3f,\"language\":\"%.*s\"}", rules->batch,
             rules->position, checked.seconds, (int)size_min(strcspn(language, "\"\\"), 50),
             language);
    call_add_file(call, "context", blob_of_memory(call->context, strlen(call->context)));
}

void call_prepare(struct call *call, const struct built_program *program,
                  const struct testcase *testcase, struct checked_output checked)
{
    const struct program *declared = program->resolved.program;
    const struct protocol *protocol = declared->protocol;
    char points[32];
    snprintf(points, sizeof points, "%.10g", testcase->points);

    /* SYZOJ's checkers look for the files under these names.  Every other kind is told the names.
     */
    bool is_checker = declared->role == PROGRAM_CHECKER;
    const struct protocol_argument placeholders[] = {
        {"{input_file}", WORK_FOLDER "/input", "input", testcase->input},
        {"{answer_file}", WORK_FOLDER "/answer", "answer", checked.answer},
        {"{output_file}", is_checker ? WORK_FOLDER "/user_out" : WORK_FOLDER "/" INTERACTOR_OUTPUT,
         is_checker ? "user_out" : NULL, checked.output},
        {"{code}", "", "code",
         checked.solution ? checked.solution->resolved.code : (struct blob){0}},
        {.name = "{feedback}", .value = WORK_FOLDER "/" FEEDBACK_FOLDER "/"},
        {.name = "{points}", .value = points},
    };

    call->request = (struct request){.bounds = testcase->helper_bounds,
                                     .wanted = FEEDBACK_FOLDER,
                                     .errors = ERRORS_KEPT,
                                     .is_unbuffered = declared->is_unbuffered,
                                     .counts = program->counts};
    if (protocol->reads == READS_INPUT)
        call->request.input = testcase->input;
    else if (protocol->reads == READS_OUTPUT)
        call->request.input = checked.output;

    add_feedback_folder(call, testcase->earlier_pass);
    if (protocol->gets_context)
        add_context(call, &testcase->rules, checked);
    for (size_t i = 0; i < COUNT_OF(placeholders); i++)
        if (placeholders[i].file &&
            (protocol->gets_all_files || strstr(protocol->arguments, placeholders[i].name)))
            call_add_file(call, placeholders[i].file, placeholders[i].blob);
    add_filled_arguments(call, protocol->arguments, placeholders, COUNT_OF(placeholders));
    if (!declared->is_users)
        call_add_arguments(call, testcase->rules.checker_arguments);
}

/* Returns a bit for each of the solution's expectations whose text is in `message`. */
static uint32_t find_expected_messages(const struct program *solution, const char *message)
{
    uint32_t found = 0, bit = 1;
    for (const struct expectation *expected = solution->expectations; expected;
         expected = expected->next, bit <<= 1)
        if (expected->message && strstr(message, expected->message))
            found |= bit;
    return found;
}

struct run_result run_result_of_checker(const struct checker_result *said,
                                        const struct built_program *program, const struct run *run,
                                        const struct built_program *solution)
{
    const struct program *declared = program->resolved.program;
    const char *role = program_role_name(declared->role);
    struct run_result result = {.was_run = true,
                                .blames_jury = said->kind == CHECKER_BLAMES_JURY,
                                .was_killed = run_was_killed(run),
                                .checker_crashed = said->has_crashed,
                                .score = said->score};
    if (solution)
        result.messages = find_expected_messages(solution->resolved.program, said->message);
    if (said->kind == CHECKER_ACCEPTS)
        return result;

    /* A judge for which any other status rejects gives WA even if the checker blames the jury. */
    bool is_error =
        said->kind == CHECKER_FAILS || (result.blames_jury && declared->protocol->rejects);
    result.verdict = is_error ? RUN_JE : RUN_WA;
    if (said->kind == CHECKER_FAILS)
        result.message = xformat("the %s %s fails: %s", role, declared->name, said->summary);
    else if (declared->role == PROGRAM_VALIDATOR || declared->role == PROGRAM_ANSWER_VALIDATOR)
        result.message = xformat("the %s %s rejects it: %s", role, declared->name, said->summary);
    else
        result.message = xformat("the %s says: %s", role, said->summary);
    return result;
}

struct run_result call_checker_for_feedback(struct worker *worker, const struct testcase *testcase,
                                            struct checked_output checked,
                                            struct feedback *feedback, struct error *error)
{
    const struct built_program *checker = testcase->checker;
    struct call call = {0};
    call_prepare(&call, checker, testcase, checked);

    *feedback = (struct feedback){.has_run = true};
    struct run *run = &feedback->run;
    struct run_result result = {0};
    if (runner_run(&worker->checker, checker->build, &call.request, run, error)) {
        struct checker_result said;
        checker_result_read(&said, checker->resolved.program->protocol, run, testcase->points,
                            error);
        checker_result_check_score(&said, run, testcase->rules.score_check, testcase->points,
                                   error);
        result = run_result_of_checker(&said, checker, run, checked.solution);
    }
    call_free(&call);
    return result;
}

struct run_result call_checker(struct worker *worker, const struct testcase *testcase,
                               struct checked_output checked, struct error *error)
{
    struct feedback feedback;
    struct run_result result =
        call_checker_for_feedback(worker, testcase, checked, &feedback, error);
    feedback_free(&feedback);
    return result;
}

struct run_result call_validator(struct worker *worker, const struct built_program *validator,
                                 const struct testcase *testcase, struct error *error)
{
    const struct program *declared = validator->resolved.program;
    bool is_for_answer = declared->protocol->reads == READS_ANSWER;
    struct call call = {.request = {.bounds = testcase->helper_bounds,
                                    .input = is_for_answer ? testcase->answer : testcase->input,
                                    .errors = ERRORS_IN_OUTPUT,
                                    .counts = validator->counts}};
    call_add_test_files(&call, testcase);

    /* A checktestdata or VIVA script takes no arguments, and accepts with 0 on every judge. */
    bool is_script = words_contain("checktestdata viva ", validator->resolved.language->id);
    if (!is_script && is_for_answer) {
        call_add_file(&call, "input", testcase->input);
        call_add_arguments(&call, WORK_FOLDER "/input");
    }
    const struct rules *rules = &testcase->rules;
    if (!is_script && !declared->is_users)
        for (const struct arguments *arguments = is_for_answer ? rules->answer_validator_arguments
                                                               : rules->validator_arguments;
             arguments; arguments = arguments->next)
            if (arguments_are_for(arguments, declared))
                call_add_arguments(&call, arguments->line);

    struct run run;
    struct run_result result = {0};
    if (runner_run(&worker->program, validator->build, &call.request, &run, error)) {
        struct checker_result said;
        checker_result_read(&said, is_script ? &protocol_testlib_validator : declared->protocol,
                            &run, 0, error);
        result = run_result_of_checker(&said, validator, &run, NULL);
    }
    run_free(&run);
    call_free(&call);
    return result;
}
