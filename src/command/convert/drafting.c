/* Turns a package of the source into a draft. */
#include "base/path.h"
#include "command/convert/converting.h"
#include "container/catalog.h"

#include <ctype.h>
#include <stdlib.h>

enum { ID_LENGTH = 20 };

static const struct options *options_of(const struct converting *self)
{
    return self->job->options;
}

static bool is_carried_whole(const struct converting *self, const struct package *package,
                             const struct member *member)
{
    const struct dataset *dataset = self->job->dataset;
    const struct target *target = self->exporter.target;
    if (!target->carries || dataset_owner(dataset, member) != package ||
        dataset_uses(dataset, member) || member->purpose == PURPOSE_LEFT_OUT)
        return false;
    /* What lies in an attached archive goes with that. */
    const struct member *outer = member->container->outer;
    bool lies_in_attachment = outer && strlen(outer->name) > strlen(package->path);
    return !lies_in_attachment && dataset_content(dataset, member) &&
           dataset_find(dataset, member->name) == member &&
           target->carries(package->format, name_in_package(package, member));
}

void drafting_want(struct converting *self, const struct package *package)
{
    struct job *job = self->job;
    const struct dataset *dataset = job->dataset;
    for (size_t i = package->tests.first; i < package->tests.end; i++) {
        fetch_want(job, dataset_test(dataset, i)->input);
        fetch_want(job, dataset_test(dataset, i)->answer);
    }
    const struct member *statement = statement_file(dataset, package);
    if (statement)
        fetch_want(job, statement);
    struct span span = package_members(dataset, package);
    for (size_t i = span.first; i < span.end; i++)
        if (is_carried_whole(self, package, dataset->by_name[i]))
            fetch_want(job, dataset->by_name[i]);
}

static bool add_files(struct converting *self, const struct package *package, struct draft *draft)
{
    const struct dataset *dataset = self->job->dataset;
    struct span span = package_members(dataset, package);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        if (!is_carried_whole(self, package, member))
            continue;
        struct draft_file file = {name_in_package(package, member),
                                  catalog_attributes(dataset_content(dataset, member)).mode,
                                  fetch_text(self->job, member)};
        self->is_carried[member->id] = true;
        if (!fetch_repeat(self->job, member) || !vector_add(&draft->files, &file, sizeof file))
            return false;
    }
    return true;
}

/* An answer that passed its own judge's comparison may fail the target's. */
static bool suits_target(const struct converting *self, const struct draft *draft,
                         const struct test *test)
{
    const struct job *job = self->job;
    const struct package_format *format = self->exporter.target->format;
    const struct reading *input = task_reading(job->task, test->input);
    const struct form *archived = archived_form(job->task, test->answer);
    if (!format)
        return true;
    if (!draft->problem)
        return !(archived->oddities & (ODD_BOM | ODD_CTRL_Z));
    const struct comparison *comparison =
        is_kattis_format(format) && is_kattis_format(draft->origin) ? draft->comparison
                                                                    : format->comparison;
    return reduced_accepts(comparison, input, archived, draft->problem);
}

static bool add_test(struct converting *self, struct draft *draft, const struct test *test,
                     struct vector *list)
{
    struct job *job = self->job;
    struct draft_test item = {member_shown_name(test->input), fetch_text(job, test->input),
                              fetch_text(job, test->answer)};
    bool is_suited = suits_target(self, draft, test);
    const char *title = self->exporter.target->title;
    if (!is_suited && draft->problem) {
        if (!fetch_answers(job, test->input, draft->problem, &item.answer))
            return false;
        export_note(&self->exporter, member_shown_name(test->answer),
                    "changed: its blanks or spelling, on which %s would reject a right solution",
                    title);
    } else if (!is_suited) {
        warnings_add(
            &job->dataset->warnings, "mark", member_shown_name(test->answer),
            "it has a byte order mark or Ctrl-Z, on which %s would reject a right solution", title);
    }
    return vector_add(list, &item, sizeof item);
}

/* Gives the draft its tests, numbered in the scheme's order, and a scheme without the samples. */
static bool add_tests(struct converting *self, const struct package *package,
                      const struct scheme *scheme, struct draft *draft)
{
    const struct dataset *dataset = self->job->dataset;
    uint32_t *numbers = calloc(package->tests.end - package->tests.first, sizeof *numbers);
    bool ok = numbers != NULL;
    for (size_t i = 0; ok && i < scheme->groups.count; i++)
        ok = scheme_add_group(&draft->scheme, *scheme_group(scheme, i));
    for (size_t i = 0; ok && i < scheme->cases.count; i++) {
        struct scheme_case item = *scheme_case(scheme, i);
        const struct test *test = dataset_test(dataset, item.test);
        uint32_t *number = &numbers[item.test - package->tests.first];
        ok = fetch_repeat(self->job, test->input) && fetch_repeat(self->job, test->answer);
        if (scheme_group(scheme, item.group)->is_sample) {
            ok = ok && add_test(self, draft, test, &draft->samples);
            continue;
        }
        if (ok && *number == 0) {
            ok = add_test(self, draft, test, &draft->tests);
            *number = (uint32_t)draft->tests.count;
        }
        item.test = *number - 1;
        item.limits.seconds = options_of(self)->limits.seconds > 0 ? 0 : item.limits.seconds;
        item.limits.mib = options_of(self)->limits.mib > 0 ? 0 : item.limits.mib;
        ok = ok && scheme_add_case(&draft->scheme, item);
    }
    free(numbers);
    return ok && scheme_settle(&draft->scheme);
}

/* Loose tests get the problem's subtasks.  So does a package with no scoring of its own that moves
 * into Kattis's format, which is to be complete. */
static bool wants_subtasks(const struct converting *self, const struct draft *draft,
                           const struct scheme *scheme)
{
    if (!draft->problem || !draft->problem->subtask || scheme->is_scored ||
        scheme_has_subtasks(scheme))
        return false;
    if (!draft->origin)
        return self->exporter.target->format != NULL;
    return is_kattis_format(self->exporter.target->format) && !is_kattis_format(draft->origin);
}

static bool use_subtasks(const struct job *job, struct scheme *scheme,
                         const struct problem *problem)
{
    uint8_t *subtasks = calloc(job->dataset->tests.count, 1);
    for (size_t i = 0; subtasks && i < scheme->cases.count; i++) {
        uint32_t test = scheme_case(scheme, i)->test;
        subtasks[test] =
            reduced_of(task_reading(job->task, dataset_test(job->dataset, test)->input))->subtask;
    }
    bool ok = subtasks && scheme_use_subtasks(scheme, problem, subtasks);
    free(subtasks);
    return ok;
}

static bool make_scheme(struct converting *self, const struct package *package,
                        struct test_filter filter, struct draft *draft)
{
    struct scheme scheme = {0};
    bool ok = scheme_of_package(&scheme, self->job->dataset, package, filter);
    if (ok && wants_subtasks(self, draft, &scheme)) {
        ok = use_subtasks(self->job, &scheme, draft->problem);
        draft->has_own_subtasks = true;
        export_note(&self->exporter, draft->path,
                    "changed: the tests are grouped into the subtasks of %s", draft->problem->name);
    }
    ok = ok && add_tests(self, package, &scheme, draft);
    scheme_free(&scheme);
    return ok;
}

/* The source's own name, if the package is all of it. */
static void name_of_package(const struct converting *self, const struct package *package,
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
static bool choose_id(struct converting *self, const char *name, struct draft *draft)
{
    const char *output = options_of(self)->settings.output;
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
    return draft->id && json_object_set_new(self->ids, id, json_true()) == 0;
}

static bool choose_names(struct converting *self, const struct package *package,
                         struct draft *draft)
{
    char name[NAME_BYTES];
    name_of_package(self, package, name);
    const char *title = options_of(self)->title ? options_of(self)->title : package->title;
    draft->has_own_title = title && utf8_valid(title);
    if (title && !draft->has_own_title)
        export_note(&self->exporter, draft->path,
                    "dropped: the title, which is not UTF-8; see --title");
    if (!draft->has_own_title)
        title = draft->problem              ? draft->problem->statement->title
                : *name && utf8_valid(name) ? name
                                            : "Untitled";
    draft->title = arena_copy(&draft->texts, title);
    return draft->title && choose_id(self, name, draft);
}

bool drafting_make(struct converting *self, struct portion portion, struct test_filter filter,
                   struct draft *draft)
{
    const struct package *package = portion.package;
    *draft = (struct draft){.path = package->path,
                            .problem = portion.problem,
                            .origin = package->format,
                            .comparison = package->comparison,
                            .validator_flags = package->validator_flags,
                            .limits = limits_within(options_of(self)->limits, package->limits)};
    if (!choose_names(self, package, draft) || !make_scheme(self, package, filter, draft) ||
        !add_files(self, package, draft))
        return error_memory(self->job->error);
    statement_read(self, package, draft);
    return exporter_is_ok(&self->exporter);
}
