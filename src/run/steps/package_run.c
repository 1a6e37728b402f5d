#include "run/steps/package_run.h"

#include "package/compare/line_ends.h"
#include "package/formats/folders.h"
#include "run/steps/declared_results.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define MADE_LIMIT ((uint64_t)8 << 30)

/* The limits of every program but a solution.  A package may ask for more, up to the last two. */
enum {
    HELPER_SECONDS = 20,
    HELPER_IDLE_SECONDS = 10,
    HELPER_MIB = 2048,
    HELPER_MOST_SECONDS = 300,
    HELPER_MOST_MIB = 8192
};

bool package_run_count_made(struct package_run *self, uint64_t bytes)
{
    return atomic_fetch_add(&self->made_bytes, bytes) + bytes <= MADE_LIMIT;
}

bool package_run_keep(struct package_run *self, struct blob made, struct blob *kept,
                      struct error *error)
{
    return package_run_count_made(self, made.length) &&
           store_add(package_files_store(&self->files), blob_open(made), kept, error);
}

void package_run_fix_line_ends(const struct package_run *self, struct blob *text,
                               unsigned irregularities, struct error *error)
{
    bool is_changed = false;
    if (!irregularities ||
        !line_ends_pour(blob_open(*text), irregularities, (struct sink){0}, &is_changed, error) ||
        !is_changed)
        return;
    struct blob_writer writer = {.store = package_files_store(&self->files)};
    line_ends_pour(blob_open(*text), irregularities, blob_writer_sink(&writer), &is_changed, error);
    *text = blob_finish(&writer);
}

void package_run_count_progress(struct package_run *self)
{
    if (self->progress_left-- > 0)
        ++*self->context->progress;
}

const char *package_run_format(struct package_run *self, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    pthread_mutex_lock(&self->lock);
    const char *copy = arena_copy(&self->result->memory, text);
    pthread_mutex_unlock(&self->lock);
    return copy;
}

void *package_run_take(struct package_run *self, size_t bytes)
{
    pthread_mutex_lock(&self->lock);
    void *memory = arena_take(&self->result->memory, bytes);
    pthread_mutex_unlock(&self->lock);
    return memory;
}

bool package_run_find_content(const struct package_run *self, struct file_or_text content,
                              struct blob *blob)
{
    if (content.text)
        *blob = blob_of_memory(content.text, strlen(content.text));
    return content.text || package_files_find(&self->files, content.file, blob);
}

void package_run_publish(struct program_run *solution)
{
    struct package_run *self = solution->package;
    pthread_mutex_lock(&self->lock);
    solution->is_result_ready = true;
    for (; self->next_unpublished < self->program_count; self->next_unpublished++) {
        const struct program_run *next = &self->programs[self->next_unpublished];
        if (next->result && !next->is_result_ready)
            break;
        self->result->finished_solutions += next->result != NULL;
    }
    pthread_mutex_unlock(&self->lock);
}

void program_run_warn(struct program_run *self, const char *kind, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    struct package_warning warning = {kind, self->program->name,
                                      package_run_format(self->package, "%s", text)};
    vector_add(&self->warnings, &warning, sizeof warning);
}

void package_run_warn(struct package_run *self, const char *kind, const char *file,
                      const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    struct package_warning warning = {kind, file, arena_copy(&self->result->memory, text)};
    vector_add(&self->result->warnings, &warning, sizeof warning);
}

const struct run_result *program_run_result(const struct program_run *self, size_t index)
{
    bool counts = self->attempts && index < self->end && self->attempts[index].result.was_run;
    return counts ? &self->attempts[index].result : NULL;
}

void program_run_forget(struct program_run *self)
{
    for (size_t i = 0; self->attempts && i < self->package->test_count; i++)
        run_result_clear(&self->attempts[i].result);
    free(self->attempts);
    self->attempts = NULL;
}

/* Submissions are not judged at all if a program that decides their verdicts cannot be run. */
static bool is_needed_for_judging(const struct program_run *self)
{
    enum program_role role = self->program->role;
    return self->package->plan->submissions &&
           (self->program->is_submission ||
            (role != PROGRAM_SOLUTION && role != PROGRAM_VALIDATOR &&
             role != PROGRAM_ANSWER_VALIDATOR));
}

enum readiness program_run_prepare(struct work *work, struct error *error)
{
    struct program_run *self = work->context;
    struct package_run *package = self->package;
    bool is_first_try = self->built.state == PROGRAM_NOT_BUILT;
    enum program_state state =
        built_program_build(&self->built, &package->files, package->context->builder, error);
    if (state == PROGRAM_NOT_BUILT || state == PROGRAM_BUILDING)
        return WORK_BUSY;
    if (is_first_try)
        package_run_count_progress(package);
    if (state == PROGRAM_UNAVAILABLE && is_needed_for_judging(self))
        error_set(error, "%s cannot be run, so nothing was judged: %s", self->program->name,
                  self->built.resolved.problem);
    if (state != PROGRAM_READY)
        return WORK_SKIPPED;

    pthread_mutex_lock(&package->lock);
    if (work->end > 0 && !self->attempts)
        self->attempts = xcalloc(package->test_count, sizeof *self->attempts);
    pthread_mutex_unlock(&package->lock);
    return WORK_READY;
}

/* Tests are started in order, so which of them count does not depend on the threads. */
void program_run_count_kill(struct work *work, size_t index, size_t max_kills)
{
    struct program_run *self = work->context;
    package_run_count_progress(self->package);
    if (max_kills == 0 || !self->attempts[index].result.was_killed)
        return;

    size_t *first = self->first_kills;
    pthread_mutex_lock(&self->package->lock);
    if (index < first[0]) {
        first[1] = first[0];
        first[0] = index;
    } else if (index < first[1]) {
        first[1] = index;
    }
    if (first[max_kills - 1] < self->end) {
        self->end = first[max_kills - 1] + 1;
        work_stop_at(work, self->end);
    }
    pthread_mutex_unlock(&self->package->lock);
}

bool program_run_is_stopped(struct program_run *self, size_t index)
{
    pthread_mutex_lock(&self->package->lock);
    bool is_stopped = index >= self->end;
    pthread_mutex_unlock(&self->package->lock);
    return is_stopped;
}

const struct built_program *package_run_find_built(const struct package_run *self,
                                                   const struct program *program)
{
    for (size_t i = 0; program && i < self->program_count; i++)
        if (self->programs[i].program == program)
            return &self->programs[i].built;
    return NULL;
}

struct bounds package_run_helper_bounds(const struct package_run *self)
{
    struct limits limits =
        limits_within(self->package->timing.helpers, (struct limits){HELPER_SECONDS, HELPER_MIB});
    return (struct bounds){.seconds = fmin(limits.seconds, HELPER_MOST_SECONDS),
                           .idle_seconds = HELPER_IDLE_SECONDS,
                           .kib = (uint64_t)fmin(limits.mib, HELPER_MOST_MIB) << 10,
                           .output_bytes = (uint64_t)RUN_FOLDER_MIB << 20,
                           .folder_bytes = (uint64_t)RUN_FOLDER_MIB << 20};
}

struct testcase package_run_testcase(struct package_run *self, const struct rules *rules)
{
    size_t count = 0;
    for (const struct program_file *file = rules->given; file; file = file->next)
        count++;
    struct source_file *files = count > 0 ? arena_take(&self->memory, count * sizeof *files) : NULL;
    count = 0;
    for (const struct program_file *file = rules->given; files && file; file = file->next)
        if (package_files_find(&self->files, file->member, &files[count].blob))
            files[count++].name = file->name;

    return (struct testcase){
        .rules = *rules,
        .files = files,
        .file_count = count,
        .checker =
            package_run_find_built(self, plan_checker(self->plan, self->package, rules->checker)),
        .interactor = package_run_find_built(self, plan_interactor(self->plan, self->package)),
        .passes = self->package->passes,
        .helper_bounds = package_run_helper_bounds(self)};
}

/* Applies --io, unless the package says how solutions read and write.  An interactor needs the
 * standard streams. */
static void apply_io(struct package_run *self, struct rules *rules)
{
    const struct plan *plan = self->plan;
    if (plan->io == IO_STANDARD || rules->input_file || rules->output_file ||
        self->package->insists_on_streams || plan_interactor(plan, self->package))
        return;
    char folder[NAME_BYTES];
    const char *stem =
        plan->io_name ? plan->io_name : folder_name(plan->dataset, self->package, folder);
    snprintf(self->io_files[0], sizeof self->io_files[0], "%.*s.in", NAME_MAX - 8, stem);
    snprintf(self->io_files[1], sizeof self->io_files[1], "%.*s.out", NAME_MAX - 8, stem);
    rules->input_file = self->io_files[0];
    rules->output_file = self->io_files[1];
    rules->may_use_streams = plan->io == IO_EITHER;
}

/* Returns false if `member` was not fetched, or is not a usable file. */
static bool find_usable_file(const struct package_run *self, const struct member *member,
                             struct blob *blob)
{
    struct fault fault;
    return self->files.check.run(self->files.check.context, member, &fault) &&
           package_files_find(&self->files, member, blob);
}

static void start_test(struct package_run *self, size_t index)
{
    const struct plan *plan = self->plan;
    const struct test_case *item = scheme_case(&self->scheme, index);
    const struct test *test = dataset_test(plan->dataset, item->test);
    struct test_run *run = &self->tests[index];
    *run = (struct test_run){.testcase = package_run_testcase(self, item->rules),
                             .test = test,
                             .name = member_shown_name(test->input)};
    self->result->test_names[index] = run->name;

    struct testcase *testcase = &run->testcase;
    testcase->points = item->points;
    testcase->problem = plan->built_in.solver_of(plan->built_in.context, test);
    testcase->rules.limits = limits_within(plan->limits, testcase->rules.limits);
    if (plan->output_mib > 0)
        testcase->rules.output_mib = plan->output_mib;
    apply_io(self, &testcase->rules);

    run->has_input = find_usable_file(self, test->input, &testcase->input);
    run->wants_answer = !testcase->problem && plan_makes_answer(plan, self->package, test);
    if (test->answer)
        testcase->has_answer = find_usable_file(self, test->answer, &testcase->answer);
    else if (!plan_lacks_answer(plan, self->package, test))
        testcase->has_answer = !run->wants_answer;
}

/* A program with its place in the order of running. */
struct ranked_program {
    size_t rank;
    const struct program_run *run; /* in an array in the order of declaration */
};

/* The main solution is asked for answers first.  The other accepted ones follow in the order of the
 * table of languages, which has the fast ones first. */
static size_t rank_of(const struct program_run *run, const struct languages *languages)
{
    if (run->program->role != PROGRAM_SOLUTION || run->program->is_main)
        return 0;
    if (!run->gives_answers)
        return SIZE_MAX;
    for (size_t i = 0; i < languages->rows.count; i++)
        if (language_at(languages, i) == run->built.resolved.language)
            return 1 + i;
    return SIZE_MAX - 1;
}

static int by_rank(const void *left, const void *right)
{
    const struct ranked_program *a = left, *b = right;
    if (a->rank != b->rank)
        return a->rank < b->rank ? -1 : 1;
    return (a->run > b->run) - (a->run < b->run);
}

static void start_program(struct package_run *self, struct program_run *run,
                          const struct program *program, struct error *error)
{
    bool is_replaced = !program->is_users && self->plan->named[PROGRAM_SOLUTION];
    if (program->role == PROGRAM_SOLUTION && !program->is_submission && !program->is_users &&
        !program->only_makes_answers)
        program = declared_results_apply(&self->files, &self->result->memory, program, error);
    *run =
        (struct program_run){.package = self,
                             .program = program,
                             .built = {.resolved.program = program,
                                       .counts = &self->context->counts,
                                       .makes_answers = !program->is_submission &&
                                                        plan_wants(self->plan, PRODUCTS_TO_WRITE)},
                             .gives_answers = program->is_accepted && !is_replaced,
                             .first_kills = {SIZE_MAX, SIZE_MAX},
                             .end = SIZE_MAX};
    built_program_start(&run->built, &self->files, self->context->builder, error);
}

static void start_programs(struct package_run *self, const struct program *const *programs,
                           size_t count, struct error *error)
{
    struct program_run *declared = xcalloc(count, sizeof *declared);
    struct ranked_program *ranked = xcalloc(count, sizeof *ranked);
    for (size_t i = 0; i < count; i++) {
        start_program(self, &declared[i], programs[i], error);
        ranked[i] = (struct ranked_program){
            rank_of(&declared[i], &self->context->builder->languages), &declared[i]};
    }
    qsort(ranked, count, sizeof *ranked, by_rank);
    self->programs = xcalloc(count, sizeof *self->programs);
    self->program_count = count;
    for (size_t i = 0; i < count; i++)
        memcpy(&self->programs[i], ranked[i].run, sizeof *self->programs);
    free(ranked);
    free(declared);

    struct package_result *result = self->result;
    bool judges_own = plan_wants(self->plan, PRODUCT_SOLUTION_VERDICTS);
    if (judges_own || self->plan->submissions)
        result->solutions = arena_take(&result->memory, count * sizeof *result->solutions);
    FOR_PROGRAMS (run, self)
        if (run->program->is_submission || (judges_own && run->program->role == PROGRAM_SOLUTION &&
                                            !run->program->only_makes_answers))
            run->result = &result->solutions[result->solution_count++];
}

/* Tells the builder which C++ programs are coming, so that it can precompile a header that they
 * share.  Their sources take memory, so it is told only of the first few. */
static void announce_builds(struct package_run *self, struct error *error)
{
    size_t count = 0;
    FOR_PROGRAMS (run, self) {
        const struct resolved_program *resolved = &run->built.resolved;
        bool may_not_be_built = run->program->role == PROGRAM_SOLUTION && !run->result;
        if (resolved->problem || may_not_be_built || strcmp(resolved->language->id, "cpp") != 0)
            continue;
        if (count++ == HEADER_PROGRAM_LIMIT || error_is_set(error))
            break;
        if (built_program_load(&run->built, &self->files, error))
            program_builder_expect(self->context->builder, &resolved->sources, error);
    }
}

struct package_run *package_run_open(struct run_context *context, struct package_files files,
                                     const struct program *const *programs, size_t count,
                                     struct error *error)
{
    const struct dataset *dataset = context->plan->dataset;
    struct package_result *result =
        &context->results->packages[files.package - dataset_package(dataset, 0)];
    struct package_run *self = xmalloc(sizeof *self);
    *self = (struct package_run){.context = context,
                                 .plan = context->plan,
                                 .package = files.package,
                                 .files = files,
                                 .result = result,
                                 .lock = PTHREAD_MUTEX_INITIALIZER};
    start_programs(self, programs, count, error);

    scheme_of_package(&self->scheme, dataset, self->package, (struct test_filter){0});
    self->test_count = result->test_count = self->scheme.cases.count;
    result->is_pass_fail = !self->scheme.is_scored;
    self->tests = xcalloc(self->test_count, sizeof *self->tests);
    result->test_names = arena_take(&result->memory, self->test_count * sizeof *result->test_names);
    for (size_t i = 0; i < self->test_count; i++)
        start_test(self, i);
    announce_builds(self, error);
    return self;
}

void package_run_close(struct package_run *self)
{
    FOR_PROGRAMS (run, self) {
        program_run_forget(run);
        built_program_release(&run->built, self->context->builder);
        built_program_free(&run->built);
        built_program_release(&run->trapping, self->context->builder);
        built_program_free(&run->trapping);
        vector_free(&run->warnings);
        free(run->group_timeouts);
    }
    for (size_t i = 0; i < self->test_count; i++) {
        free(self->tests[i].failure);
        run_result_clear(&self->tests[i].as_output);
    }
    self->result->is_finished = true;
    fetch_drop(self->files.fetcher, self->files.group);
    scheme_free(&self->scheme);
    vector_free(&self->self_tests);
    arena_free(&self->memory);
    free(self->batch.works);
    free(self->programs);
    free(self->tests);
    free(self);
}
