/* The inputs of a docket: generated, brought to the form in which the judge uses them, and
 * validated. */
#include "engine/jury/calling.h"
#include "engine/jury/casting.h"
#include "engine/jury/chores.h"
#include "engine/jury/performing.h"
#include "package/compare/answering.h"
#include "package/compare/blobs.h"
#include "run/sandbox/file_bundle.h"

enum { GENERATOR_SECONDS = 60 };

static void note_mishap(struct trial *trial, enum fault_kind kind, char *message)
{
    trial->has_input = false;
    trial->mishap = kind;
    trial->mishap_message = message;
}

/* Tests that follow each other with one command come from one run, as files. */
static bool shares_run(const struct trial *a, const struct trial *b)
{
    const struct generation *ours = a->test->generation, *theirs = b->test->generation;
    return ours && theirs && ours->file && theirs->file && ours->generator == theirs->generator &&
           strcmp(ours->arguments ? ours->arguments : "",
                  theirs->arguments ? theirs->arguments : "") == 0;
}

/* A file that is named by a number may have zeros before it. */
static bool find_file(const struct file_bundle_index *written, const char *name, struct blob *file)
{
    char padded[NAME_BYTES];
    for (int zeros = 0; zeros <= 3; zeros++) {
        snprintf(padded, sizeof padded, "%.*s%s", zeros, "000", name);
        if (file_bundle_index_find(written, padded, file))
            return true;
    }
    return false;
}

static void take_generated(struct docket *docket, struct trial *trial, const struct run *run,
                           const struct file_bundle_index *written, struct error *error)
{
    const struct generation *generation = trial->test->generation;
    const char *name = generation->generator->name;
    char text[EXIT_TEXT_BYTES];
    struct blob input = run->output;
    if (!exit_is_clean(&run->exit_info))
        note_mishap(trial, FAULT_PROGRAM,
                    text_printf(error, "the generator %s fails: %s", name, run_text(run, text)));
    else if (generation->file && !find_file(written, generation->file, &input))
        note_mishap(
            trial, FAULT_PROGRAM,
            text_printf(error, "the generator %s writes no file %s", name, generation->file));
    else if (!docket_keep(docket, input, &trial->input, error) ||
             (generation->gives_answer && !docket_keep(docket, run->errors, &trial->answer, error)))
        note_mishap(trial, FAULT_PROGRAM, text_printf(error, DOCKET_FULL));
    else
        trial->has_input = true;
}

static void generate(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *generator = chore->context;
    struct docket *docket = generator->docket;
    struct trial *trial = &docket->trials[index];
    const struct generation *generation = trial->test->generation;
    if (!generation || generation->generator != generator->program ||
        (index > 0 && shares_run(trial - 1, trial)))
        return;
    struct call call = {
        .request = {.bounds = helper_bounds(docket),
                    .wanted = generation->file ? "." : NULL,
                    .errors = generation->gives_answer ? ERRORS_KEPT : ERRORS_LAST_LINE}};
    call.request.bounds.seconds = GENERATOR_SECONDS;
    call.request.bounds.output_bytes = (uint64_t)MADE_MIB << 20;
    call.request.bounds.folder_bytes =
        generation->file ? call.request.bounds.output_bytes : call.request.bounds.folder_bytes;
    docket_find(docket, generation->source, &call.request.input);
    if (call_add_arguments(&call, generation->arguments, error)) {
        struct run run;
        struct file_bundle_index written = {0};
        bool ok = runner_run(&((struct worker *)worker)->own, generator->build, &call.request, &run,
                             error) &&
                  file_bundle_index_make(&written, run.product, error);
        for (size_t i = index;
             ok && i < docket->count && (i == index || shares_run(trial, &docket->trials[i])); i++)
            take_generated(docket, &docket->trials[i], &run, &written, error);
        file_bundle_index_free(&written);
        generator->attempts[index].is_runaway = ok && run_is_runaway(&run);
        run_free(&run);
    }
    call_free(&call);
    chore_note_attempt(chore, index, 1);
}

/* What a thread has made after the generator was given up on does not count. */
static void finish_generating(struct chore *chore, struct error *error)
{
    (void)error;
    const struct actor *generator = chore->context;
    for (size_t i = generator->end; i < generator->docket->count; i++) {
        struct trial *trial = &generator->docket->trials[i];
        if (trial->test->generation && trial->test->generation->generator == generator->program) {
            trial->has_input = false;
            trial->mishap = FAULT_NONE;
        }
    }
}

const struct chore_type chore_generating = {
    .prepare = chore_prepare_actor, .step = generate, .finish = finish_generating};

/* It is worked out outside the store, which only one thread at a time can add to. */
static void answer_by_solver(struct docket *docket, struct trial *trial, struct error *error)
{
    struct store scratch = STORE_EMPTY;
    struct blob answer;
    bool ok = answer_again(blob_open(trial->input, error), trial->problem,
                           store_begin(&scratch, &answer), error);
    store_end(&scratch, &answer);
    trial->has_answer = trial->has_made_answer =
        ok && (docket_keep(docket, answer, &trial->answer, error) || error_set(error, DOCKET_FULL));
    store_free(&scratch);
}

static void settle(void *worker, struct chore *chore, size_t index, struct error *error)
{
    (void)worker;
    struct docket *docket = chore->context;
    const struct charge *charge = &docket->jury->charge;
    struct trial *trial = &docket->trials[index];
    const struct generation *generation = trial->test->generation;
    if (generation && !generation->generator)
        trial->has_input =
            !generation->source || docket_find(docket, generation->source, &trial->input);
    if (!trial->has_input)
        return;
    if (trial->problem && (charge->verifies || charge->submissions ||
                           casting_makes_answer(docket->jury, docket->package, trial->test)))
        answer_by_solver(docket, trial, error);
    docket_respell(docket, &trial->input, trial->rules.input_ends, error);
    docket_respell(docket, &trial->answer, trial->rules.comparison.only_in_answer, error);
    trial->rules.comparison = comparison_of_outputs(trial->rules.comparison);
    if (charge->submissions && trial->has_answer && !trial->checker && !docket->interactor &&
        !blob_is_readable(trial->answer, &trial->rules.comparison, error))
        error_set(error, "%s: %s cannot read its answer, and would fail every solution",
                  trial->name, trial->rules.comparison.name);
}

const struct chore_type chore_settling = {.step = settle};

static void validate(void *worker, struct chore *chore, size_t index, struct error *error)
{
    struct actor *validator = chore->context;
    const struct docket *docket = validator->docket;
    const struct trial *trial = &docket->trials[index];
    bool is_needed = docket->jury->charge.validates || trial->test->generation ||
                     casting_makes_answer(docket->jury, docket->package, trial->test);
    if (trial->has_input && is_needed)
        call_validator(worker, validator, &trial->rules, trial->input, &validator->attempts[index],
                       error);
    chore_note_attempt(chore, index, 2);
}

const struct chore_type chore_validating = {
    .prepare = chore_prepare_actor, .step = validate, .is_extra = true};
const struct chore_type chore_validating_first = {.prepare = chore_prepare_actor, .step = validate};
