#include "engine/jury/calling.h"

#include "base/array.h"
#include "base/path.h"
#include "base/words.h"

enum { HELPER_SECONDS = 20, HELPER_IDLE_SECONDS = 10, HELPER_MIB = 2048 };

bool call_add_arguments(struct call *call, const char *line, struct error *error)
{
    call->request.arguments = &call->arguments;
    return !line || words_split(line, &call->arguments) || error_memory(error);
}

bool call_give(struct call *call, const char *name, struct blob blob, struct error *error)
{
    bool ok = vector_add(&call->given, &(struct source_file){.name = name, .blob = blob},
                         sizeof(struct source_file));
    call->request.given = call->given.items;
    call->request.given_count = call->given.count;
    return ok || error_memory(error);
}

bool call_give_files(struct call *call, const struct docket *docket, const struct rules *rules,
                     struct error *error)
{
    struct blob blob;
    for (const struct program_file *file = rules->given; file; file = file->next)
        if (docket_find(docket, file->member, &blob) && !call_give(call, file->name, blob, error))
            return false;
    return true;
}

void call_free(struct call *call)
{
    strings_free(&call->arguments);
    vector_free(&call->given);
}

/* A package may ask for more than the usual, within reason. */
struct bounds helper_bounds(const struct docket *docket)
{
    enum { MOST_SECONDS = 300, MOST_MIB = 8192 };
    struct limits own =
        limits_within(docket->package->timing.helpers, (struct limits){HELPER_SECONDS, HELPER_MIB});
    return (struct bounds){own.seconds < MOST_SECONDS ? own.seconds : MOST_SECONDS,
                           HELPER_IDLE_SECONDS,
                           (uint64_t)(own.mib < MOST_MIB ? own.mib : MOST_MIB) << 10,
                           (uint64_t)RUN_FOLDER_MIB << 20, (uint64_t)RUN_FOLDER_MIB << 20};
}

bool run_is_runaway(const struct run *run)
{
    return exit_is_timeout(&run->exit_info) || run->exit_info.cause == CAUSE_OUTPUT ||
           run->exit_info.cause == CAUSE_STOPPED;
}

/* The files have the names that SYZOJ's checkers look for; every other kind is told them. */
bool call_prepare(struct call *call, const struct actor *actor, const struct question *question,
                  struct error *error)
{
    const struct protocol *protocol = actor->program->protocol;
    bool is_checker = actor->program->role == PROGRAM_CHECKER;
    char points[32];
    snprintf(points, sizeof points, "%.10g", question->points);
    const struct {
        const char *place, *value, *file;
        struct blob blob;
    } places[] = {
        {"{input_file}", WORK_FOLDER "/input", "input", question->input},
        {"{answer_file}", WORK_FOLDER "/answer", "answer", question->answer},
        {"{output_file}", is_checker ? WORK_FOLDER "/user_out" : WORK_FOLDER "/" INTERACTOR_OUTPUT,
         is_checker ? "user_out" : NULL, question->output},
        {"{code}", "", "code", question->code},
        {"{feedback}", WORK_FOLDER "/" FEEDBACK_FOLDER "/", NULL, {0}},
        {"{points}", points, NULL, {0}},
    };
    call->request = (struct request){.bounds = helper_bounds(actor->docket),
                                     .wanted = FEEDBACK_FOLDER,
                                     .errors = ERRORS_KEPT,
                                     .is_unbuffered = actor->program->is_unbuffered};
    if (protocol->reads != READS_NOTHING)
        call->request.input = protocol->reads == READS_INPUT ? question->input : question->output;
    struct buffer line = {0};
    bool ok = call_give(call, FEEDBACK_FOLDER "/", (struct blob){0}, error);
    for (size_t i = 0; ok && i < COUNT_OF(places); i++)
        if (places[i].file &&
            (protocol->gets_all_files || strstr(protocol->arguments, places[i].place)))
            ok = call_give(call, places[i].file, places[i].blob, error);
    for (const char *at = protocol->arguments; ok && *at;) {
        size_t i = 0;
        while (i < COUNT_OF(places) && strncmp(at, places[i].place, strlen(places[i].place)) != 0)
            i++;
        ok = i < COUNT_OF(places) ? buffer_append(&line, places[i].value, strlen(places[i].value))
                                  : buffer_append(&line, at, 1);
        at += i < COUNT_OF(places) ? strlen(places[i].place) : 1;
    }
    ok = ok && buffer_append(&line, "", 1) && call_add_arguments(call, line.bytes, error) &&
         call_add_arguments(
             call, actor->program->is_users ? NULL : question->rules->checker_arguments, error);
    buffer_free(&line);
    return ok || error_memory(error);
}

/* Some judges take even a checker's doubt of the jury for a wrong answer. */
void attempt_decide(struct attempt *attempt, const struct actor *actor,
                    const struct decision *decision, struct error *error)
{
    const struct program *program = actor->program;
    bool is_error = decision->kind == DECISION_BROKEN ||
                    (decision->kind == DECISION_BLAMES_JURY && program->protocol->rejects);
    attempt->is_made = true;
    attempt->verdict = decision->kind == DECISION_ACCEPTS ? RUN_AC : is_error ? RUN_JE : RUN_WA;
    attempt->blames_jury = decision->kind == DECISION_BLAMES_JURY;
    attempt->has_crashed = decision->has_crashed;
    attempt->score = decision->score;
    if (decision->kind == DECISION_BROKEN)
        attempt->message =
            text_printf(error, "the %s %s fails: %s", program_role_name(program->role),
                        program->name, decision->words);
    else if (decision->kind != DECISION_ACCEPTS)
        attempt->message = text_printf(error, "the %s %s%s%s: %s", program_role_name(program->role),
                                       program->role == PROGRAM_VALIDATOR ? program->name : "",
                                       program->role == PROGRAM_VALIDATOR ? " " : "",
                                       program->role == PROGRAM_VALIDATOR ? "rejects it" : "says",
                                       decision->words);
}

void call_checker(struct worker *worker, const struct actor *checker,
                  const struct question *question, struct attempt *attempt,
                  struct decision *decision, struct error *error)
{
    struct call call = {0};
    struct decision own;
    struct run run;
    decision = decision ? decision : &own;
    if (call_prepare(&call, checker, question, error)) {
        if (runner_run(&worker->checker, checker->build, &call.request, &run, error)) {
            decision_read(decision, checker->program->protocol, &run, question->points, error);
            attempt_decide(attempt, checker, decision, error);
            attempt->is_runaway = run_is_runaway(&run);
        }
        run_free(&run);
    }
    call_free(&call);
}

/* Its name is that of its file, with or without the suffix, or of its folder. */
static bool is_named(const struct program *validator, const char *name)
{
    const char *own = path_base(validator->name);
    size_t length = strlen(name);
    return strncmp(own, name, length) == 0 && (!own[length] || strrchr(own, '.') == own + length);
}

/* A script of checktestdata or VIVA exits with 0, wherever it lies, and takes no arguments. */
void call_validator(struct worker *worker, const struct actor *validator, const struct rules *rules,
                    struct blob input, struct attempt *attempt, struct error *error)
{
    const struct program *program = validator->program;
    bool is_script = words_contain("checktestdata viva ", validator->language->id);
    struct call call = {.request = {.bounds = helper_bounds(validator->docket),
                                    .input = input,
                                    .errors = ERRORS_IN_OUTPUT}};
    bool ok = call_give_files(&call, validator->docket, rules, error);
    for (const struct arguments *own = is_script || program->is_users ? NULL
                                                                      : rules->validator_arguments;
         ok && own; own = own->next)
        ok = (own->only_for && !is_named(program, own->only_for)) ||
             call_add_arguments(&call, own->line, error);
    struct decision decision;
    struct run run;
    if (ok && runner_run(&worker->own, validator->build, &call.request, &run, error)) {
        decision_read(&decision, is_script ? &protocol_testlib_validator : program->protocol, &run,
                      0, error);
        attempt_decide(attempt, validator, &decision, error);
        attempt->is_runaway = run_is_runaway(&run);
    }
    if (ok)
        run_free(&run);
    call_free(&call);
}
