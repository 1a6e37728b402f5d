/* Turns a package of the source into a draft. */
#include "base/memory.h"
#include "base/path.h"
#include "convert/conversion.h"
#include "convert/metadata.h"
#include "convert/programs.h"
#include "convert/test_points.h"
#include "package/compare/answering.h"
#include "package/compare/blobs.h"
#include "package/compare/line_ends.h"
#include "package/formats/packages.h"

#include <ctype.h>
#include <stdlib.h>

enum { ID_LENGTH = 20 };

void drafting_want(struct conversion *self, const struct package *package)
{
    struct job *job = self->job;
    const struct dataset *dataset = job->dataset;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        if (!dataset_test(dataset, i)->generation)
            fetch_want(&job->fetcher, dataset_test(dataset, i)->input);
        fetch_want(&job->fetcher, dataset_test(dataset, i)->answer);
    }
    statement_want(self, package);
    draft_programs_want(self, package);
    carrying_want(self, package);
}

/* An answer that passed its own judge's comparison may fail the target's.  For a built-in problem
 * it is then made again. */
static bool fit_answer(struct conversion *self, const struct draft *draft, size_t index)
{
    struct job *job = self->job;
    const struct test_case *item = scheme_case(&draft->scheme, index);
    const struct test *test = dataset_test(job->dataset, item->test);
    struct draft_test *own = draft_test(&draft->cases, index);
    const struct comparison *before = &item->rules->comparison, *after = &own->rules.comparison;
    if (!self->exporter.target->format || !test->answer || draft->checker.resolved ||
        draft->interactor.resolved)
        return true;
    const struct form *archived = archived_form(job->task, test->answer);
    const char *title = self->exporter.target->title, *name = member_shown_name(test->answer);
    if (draft->problem && !test->generation &&
        !reduced_accepts(after, task_reading(job->task, test->input), archived, draft->problem)) {
        export_note(
            &self->exporter, name,
            "changed: its whitespace or spelling, for which %s would reject a right solution",
            title);
        struct blob_writer writer = {.store = &job->store};
        bool ok = answer_again(blob_open(fetch_blob(&job->fetcher, test->input)), draft->problem,
                               blob_writer_sink(&writer), job->error);
        own->answer = blob_finish(&writer);
        return ok;
    }
    unsigned significant = draft->problem ? 0
                                          : archived->irregularities & ~after->tolerated &
                                                (before->tolerated | ODD_BOM | ODD_CTRL_Z);
    significant &= draft->origin && draft->origin->comes_from_windows ? ~(unsigned)ODD_CRLF : ~0U;
    if (significant & (ODD_BOM | ODD_CTRL_Z))
        warnings_add(
            &job->dataset->warnings, "mark", name,
            "it has a byte order mark or Ctrl-Z, for which %s would reject a right solution",
            title);
    else if (significant)
        warnings_add(&job->dataset->warnings, "blanks", name,
                     "it has %s, and %s would reject a solution that prints none",
                     irregularity_text(significant), title);
    if (!draft->problem && before->ignores_case && !after->ignores_case &&
        archived->spelling.first_letter)
        export_warn(&self->exporter, "no-comparison",
                    "changed: letter case was ignored in outputs, and %s does not ignore it",
                    title);
    return true;
}

static void add_case(struct conversion *self, struct draft *draft, struct draft_test test)
{
    test.rules.limits =
        limits_within(self->job->settings->limits, limits_within(test.rules.limits, draft->limits));
    vector_add(&draft->cases, &test, sizeof test);
}

/* A test of an interactive problem may have no answer, and then gets an empty one. */
static struct blob text_of(struct conversion *self, const struct draft *draft,
                           const struct test *test, bool is_answer)
{
    struct job *job = self->job;
    const struct test_result *made = job_made_files(job, test);
    const struct member *member = is_answer ? test->answer : test->input;
    struct blob text = {0};
    if (made && is_answer && made->has_answer)
        text = made->answer;
    else if (made && !is_answer && made->has_input)
        text = made->input;
    else if (member)
        text = fetch_blob(&job->fetcher, member);
    struct blob_writer writer = {.store = &job->store};
    bool is_changed = false;
    if (draft->origin && draft->origin->comes_from_windows &&
        line_ends_pour(blob_open(text), ODD_CRLF, (struct sink){0}, &is_changed, job->error) &&
        is_changed)
        line_ends_pour(blob_open(text), ODD_CRLF, blob_writer_sink(&writer), &is_changed,
                       job->error);
    if (is_changed)
        export_note(&self->exporter, member ? member->name : test->input->name,
                    "changed: CRLF becomes LF, as it does for a solution there");
    return is_changed ? blob_finish(&writer) : text;
}

static bool add_cases(struct conversion *self, struct draft *draft)
{
    struct job *job = self->job;
    const struct groups *groups = &draft->scheme.groups;
    bool ok = true, has_tolerance = false;
    for (uint32_t i = 0; ok && !draft->is_copied && i < groups->nodes.count; i++) {
        const struct node *node = groups_node(groups, i);
        const struct test *test =
            node->rules ? dataset_test(job->dataset, scheme_case(&draft->scheme, node->item)->test)
                        : NULL;
        ok = !test ||
             ((test->generation || fetch_count_copy(&job->fetcher, test->input, job->error)) &&
              (!test->answer || fetch_count_copy(&job->fetcher, test->answer, job->error)));
    }
    for (size_t i = 0; ok && i < draft->scheme.cases.count; i++) {
        const struct test_case *item = scheme_case(&draft->scheme, i);
        const struct test *test = dataset_test(job->dataset, item->test);
        has_tolerance |= item->rules->comparison.has_tolerance;
        add_case(self, draft,
                 (struct draft_test){.name = member_shown_name(test->input),
                                     .input = text_of(self, draft, test, false),
                                     .answer = text_of(self, draft, test, true),
                                     .rules = *item->rules});
    }
    draft->has_only_numbers = has_tolerance;
    for (size_t i = 0; draft->has_only_numbers && i < draft->cases.count; i++)
        draft->has_only_numbers = blob_is_readable(
            draft_test(&draft->cases, i)->answer,
            &(struct comparison){.tolerated = ODD_ANY, .tokens = TOKENS_REAL}, job->error);
    return ok;
}

/* Adds the samples that a judge keeps only beside its statement. */
static void add_samples(struct conversion *self, const struct package *package, struct draft *draft)
{
    struct exporter *exporter = &self->exporter;
    for (size_t i = package->samples.first; i < package->samples.end; i++) {
        const struct sample *own = dataset_sample(self->job->dataset, i);
        groups_add(&draft->scheme.groups, 0,
                   (struct node){.rules = package->rules,
                                 .item = (uint32_t)draft->cases.count,
                                 .is_sample = true});
        add_case(
            self, draft,
            (struct draft_test){.name = "a sample in problem.json",
                                .input = export_store(exporter, own->input, strlen(own->input)),
                                .answer = export_store(exporter, own->answer, strlen(own->answer)),
                                .rules = *package->rules});
    }
}

static bool has_subtasks(const struct groups *groups, const struct node *node)
{
    bool has_own = false;
    FOR_CHILDREN (child, groups, node)
        has_own |= child->rules ? !child->is_sample && node->name : has_subtasks(groups, child);
    return has_own;
}

/* Loose tests get the problem's subtasks.  So does a package with no scoring of its own that moves
 * into Kattis's format, which is to be complete. */
static bool wants_subtasks(const struct conversion *self, const struct draft *draft)
{
    const struct groups *groups = &draft->scheme.groups;
    if (!draft->problem || !draft->problem->subtask || draft->scheme.is_scored ||
        has_subtasks(groups, groups_node(groups, 0)))
        return false;
    if (!draft->origin)
        return self->exporter.target->format != NULL;
    return is_kattis_format(self->exporter.target->format) && !is_kattis_format(draft->origin);
}

static void use_subtasks(struct conversion *self, struct draft *draft)
{
    const struct job *job = self->job;
    struct scheme *scheme = &draft->scheme;
    uint8_t *subtasks = xcalloc(scheme->cases.count, 1);
    for (size_t i = 0; i < scheme->cases.count; i++)
        subtasks[i] =
            reduced_of(
                task_reading(job->task,
                             dataset_test(job->dataset, scheme_case(scheme, i)->test)->input))
                ->subtask;
    scheme_use_subtasks(scheme, draft->problem, subtasks);
    free(subtasks);
    draft->has_own_subtasks = true;
    export_note(&self->exporter, draft->path,
                "changed: the tests are grouped into the subtasks of %s", draft->problem->name);
}

/* Whether its groups add up the scores that its checker gives, in DOMjudge's way. */
static bool has_scores_of_domjudge(const struct conversion *self, const struct draft *draft)
{
    const struct draft_program *checker =
        draft->checker.resolved ? draft->checker.resolved : draft->interactor.resolved;
    struct span nodes = draft->package->nodes;
    for (size_t i = nodes.first; checker && checker->traits.score_sources && i < nodes.end; i++)
        if (groups_node(&self->job->dataset->groups, (uint32_t)i)->counts_only_checker_points)
            return true;
    return false;
}

/* Makes the draft's scheme and its cases. */
static bool add_tests(struct conversion *self, struct test_filter filter, struct draft *draft)
{
    const struct package *package = draft->package;
    scheme_of_package(&draft->scheme, self->job->dataset, package, filter);
    if (!draft->keeps_tree && !test_points_derive(draft) &&
        !is_kattis_format(self->exporter.target->format))
        export_refuse(
            &self->exporter,
            "its checker gives scores, and no range or accept_score says what a test is worth");
    scheme_ignore_programs(&draft->scheme, package);
    if (!draft->is_copied && wants_subtasks(self, draft))
        use_subtasks(self, draft);
    if (!add_cases(self, draft))
        return false;
    add_samples(self, package, draft);
    test_points_describe(draft);
    return true;
}

/* Fits the programs and the rules to the target, and warns of those that are lost. */
static bool fit_judging(struct conversion *self, struct draft *draft)
{
    const struct package *package = draft->package;
    bool ok = true;
    target_fit_programs(&self->exporter, draft);
    if (exporter_is_ok(&self->exporter) && !*self->exporter.refusal)
        target_fit_rules(&self->exporter, draft);
    if (*self->exporter.refusal || !exporter_is_ok(&self->exporter))
        return ok;
    for (size_t i = 0; ok && i < draft->scheme.cases.count; i++)
        ok = fit_answer(self, draft, i);
    if (package->unapplied && !package->unstored_tests)
        export_warn(&self->exporter, "no-setting", "dropped: %s", package->unapplied);
    if (has_scores_of_domjudge(self, draft))
        export_warn(&self->exporter, "no-scoring",
                    "dropped: the way in which DOMjudge adds up the scores that its checker gives");
    if (package->grader)
        export_warn(&self->exporter, "no-setting",
                    "dropped: a grader of its own, by \"grading: custom\"");
    for (const struct program *program = package->programs; program; program = program->next)
        if (program->role == PROGRAM_ANSWER_VALIDATOR && program->files &&
            !carrying_takes(self, package, program->files->member))
            export_warn(&self->exporter, "no-setting", "dropped: the answer validator %s",
                        program->name);
    if (package->extras)
        export_warn(&self->exporter, "no-setting", "dropped: %s", package->extras);
    return ok;
}

/* The source's own name, if the package is all of it. */
static void name_of_package(const struct conversion *self, const struct package *package,
                            char name[NAME_BYTES])
{
    snprintf(name, NAME_BYTES, "%s",
             *package->path ? package->path : self->job->task->source.scope.label);
    name_tidy(name);
    const char *base = path_base(name);
    size_t length = name_without_archive(base);
    memmove(name, base, length);
    name[length] = '\0';
}

static size_t slug_of(const char *text, char slug[ID_LENGTH + 1])
{
    size_t length = 0;
    for (; *text && length < ID_LENGTH; text++)
        if (isalnum((unsigned char)*text))
            slug[length++] = (char)tolower((unsigned char)*text);
    slug[length] = '\0';
    return length;
}

/* Kattis's tools want an archive and the folder in it to have one name. */
static void choose_id(struct conversion *self, const char *name, struct draft *draft)
{
    const char *output = self->job->settings->output;
    char slug[ID_LENGTH + 1] = "", id[ID_LENGTH + 32];
    if (self->exporter.packages == 1 && self->exporter.target->arrangement == ARRANGE_IN_FOLDER &&
        output) {
        char stem[NAME_BYTES];
        snprintf(stem, sizeof stem, "%.*s", (int)name_without_archive(path_base(output)),
                 path_base(output));
        slug_of(stem, slug);
    }
    if (!*slug && !slug_of(!draft->origin && draft->problem ? draft->problem->name : name, slug) &&
        !slug_of(draft->title, slug))
        stpcpy(slug, "problem");
    stpcpy(id, slug);
    for (size_t number = self->exporter.number + 1; json_object_get(self->ids, id); number++)
        snprintf(id, sizeof id, "%s%zu", slug, number);
    draft->id = arena_copy(&draft->texts, id);
    json_object_set_new(self->ids, id, json_true());
}

static void choose_names(struct conversion *self, const struct package *package,
                         struct draft *draft)
{
    char name[NAME_BYTES], own[NAME_BYTES];
    name_of_package(self, package, name);
    const char *title = convert_options_of(self->job)->title;
    if (!title)
        title = package->title ? package->title : statement_title(&draft->statement_text, own);
    draft->has_own_title = title && utf8_valid(title);
    if (title && !draft->has_own_title)
        export_drop(&self->exporter, NULL, "no-title",
                    "the title, which is not UTF-8; see --title");
    if (!draft->has_own_title && draft->problem)
        title = draft->problem->statement->title;
    else if (!draft->has_own_title)
        title = *name && utf8_valid(name) ? name : "Untitled";
    draft->title = arena_copy(&draft->texts, title);
    choose_id(self, name, draft);
}

bool drafting_make(struct conversion *self, struct problem_tests problem_tests,
                   struct test_filter filter, struct draft *draft)
{
    const struct package *package = problem_tests.package;
    struct limits usual = {package->format ? package->format->usual_limits.seconds : 0, 0};
    char need[64];
    *draft = (struct draft){
        .path = package->path,
        .package = package,
        .needs_program =
            oracle_missing_feature(oracle_of_package(&self->job->oracles, package), need) != NULL,
        .problem = problem_tests.problem,
        .origin = package->format,
        .language_rules = package->language_rules ? package->language_rules->settings : NULL,
        .keeps_tree = package->has_folder_tree && self->exporter.target->format == &format_kattis,
        .limits = limits_within(self->job->settings->limits,
                                limits_within(package->rules->limits, usual))};
    draft->is_copied = self->is_copied[package - dataset_package(self->job->dataset, 0)];
    draft->keeps_tree |= draft->is_copied;
    self->exporter.draft = draft;
    if (package->tests.first == package->tests.end) {
        export_refuse(&self->exporter, "it has no tests%s",
                      package->unstored_tests ? " but those that --run makes" : "");
        return true;
    }

    if (!draft->is_copied) {
        draft_programs_add(self, draft);
        if (error_is_set(self->job->error))
            return false;
        statement_read(self, package, draft);
        metadata_read(draft);
    }
    choose_names(self, package, draft);
    if (!add_tests(self, filter, draft) || (!draft->is_copied && !fit_judging(self, draft)) ||
        !carrying_add(self, draft))
        return false;
    statement_finish(self, draft);
    return exporter_is_ok(&self->exporter);
}
