#include "engine/unused_files.h"

#include "base/memory.h"
#include "package/formats/builder.h"
#include "pipeline/read/container/catalog.h"

#include <stdlib.h>

bool is_skipped_file(const struct dataset *dataset, const struct member *member)
{
    const struct container *inner = dataset_inner(dataset, member);
    if (inner && (inner->failure ? !inner->is_unsupported : catalog_count(&inner->catalog) > 0))
        return false;
    return !dataset_uses(dataset, member) && dataset->parts[member->id] != PART_CONFIGURATION &&
           dataset->parts[member->id] != PART_PROGRAM;
}

uint64_t count_skipped_files(const struct dataset *dataset)
{
    uint64_t count = 0;
    for (size_t i = 0; i < dataset->members.count; i++)
        count += is_skipped_file(dataset, dataset_member(dataset, i));
    return count;
}

bool may_be_unpaired_test(const struct job *job, const struct member *member)
{
    if (job->dataset->parts[member->id] != PART_NONE || member->purpose == PURPOSE_IGNORED ||
        member->purpose == PURPOSE_LEFT_OUT)
        return false;
    const struct package *owner = dataset_owner(job->dataset, member);
    return oracle_validates(oracle_of_package(&job->oracles, owner)) &&
           !(owner && owner->format->is_unread);
}

/* A link that leads nowhere may have been meant for a folder of tests.  Returns whether it has
 * given a warning. */
static bool warn_of_link(struct dataset *dataset, const struct member *link)
{
    enum link_outcome outcome =
        link->kind == MEMBER_BROKEN_LINK ? LINK_DANGLES : dataset->links[link->id].outcome;
    const struct member *content = dataset_content(dataset, link);
    if (outcome != LINK_TO_MEMBER && outcome != LINK_TO_FOLDER && outcome != LINK_TO_ANCESTOR)
        warnings_add(&dataset->warnings, "link", link->name, "not followed: %s",
                     link_outcome_text(outcome));
    else if (content && link->purpose == PURPOSE_ARCHIVE && !member_inner(content))
        warnings_add(&dataset->warnings, "archive", link->name,
                     "not opened: it is a link to a file that is not named as an archive");
    else
        return false;
    return true;
}

static void warn_of_test(struct dataset *dataset, const struct member *member)
{
    const struct package *owner = dataset_owner(dataset, member);
    if (owner)
        warnings_add(&dataset->warnings, "not-in-package", member->name,
                     "not checked: it looks like a test, but %s would not run it; to check it "
                     "anyway, see --inputs",
                     owner->format->title);
    else
        warnings_add(&dataset->warnings, "unpaired", member->name,
                     "not checked: it looks like a test, but is not named like one; see --inputs "
                     "and --answers");
}

static void warn_of_package(const struct job *job, const struct package *package)
{
    struct dataset *dataset = job->dataset;
    enum program_use use = dataset->source->scope.programs;
    const char *path = *package->path ? package->path : NULL;
    if (package->unstored_tests)
        warnings_add(&dataset->warnings, "no-file", path, "not checked: it has %s",
                     package->unstored_tests);
    if (package->own_checker && package->tests.first < package->tests.end &&
        dataset->source->scope.reads_answers &&
        (use == PROGRAMS_UNREAD || use == PROGRAMS_LISTED) &&
        oracle_validates(oracle_of_package(&job->oracles, package)))
        warnings_add(&dataset->warnings, "checker", path,
                     "the package's own %s was not run; its answers were compared by tokens",
                     package->own_checker);
}

/* Whether it is an answer to one of the tests, for which the judge reads another file. */
static bool is_outranked_answer(const struct dataset *dataset, const struct member *member)
{
    const struct member *input = member->role == ROLE_ANSWER ? catalog_find_input(member) : NULL;
    const struct test *test = input ? dataset_test_of(dataset, input) : NULL;
    return test && test->answer;
}

/* Whether a member lies in a package that has no use for it, and it might have an effect there.  A
 * header has one only through a program that includes it. */
static bool is_unknown_file(const struct dataset *dataset, const struct member *member,
                            const struct package *owner)
{
    if (owner->format->is_unread || dataset->parts[member->id] != PART_NONE ||
        member->kind == MEMBER_OUTSIDE_LINK || member->purpose == PURPOSE_LEFT_OUT ||
        !is_skipped_file(dataset, member))
        return false;
    if (!selection_takes(dataset->source->scope.selection, member->name) ||
        dataset_inner(dataset, member) || is_outranked_answer(dataset, member))
        return false;
    return member->role != ROLE_OTHER ||
           (!name_has_no_effect(member->name) && !is_header(member->name));
}

/* Returns whether it has given a warning.  `is_checked` says, by member id, which contents some
 * test has. */
static bool warn_of_unused_file(const struct job *job, const struct member *member,
                                const bool *is_checked)
{
    struct dataset *dataset = job->dataset;
    const struct reading *reading = task_reading(job->task, member);
    if (member->kind == MEMBER_UNREADABLE) {
        warnings_add(&dataset->warnings, "unreadable", member->name,
                     "not checked: permission denied");
        return true;
    }
    if ((member_is_link(member) || member->kind == MEMBER_BROKEN_LINK) &&
        warn_of_link(dataset, member))
        return true;
    bool is_test = reading && !is_checked[dataset_content(dataset, member)->id] &&
                   !reading->fault && reading->has_items;
    if (is_test)
        warn_of_test(dataset, member);
    return is_test;
}

/* Gives, by member id, the package whose folder a member lies in, even if that package's judge
 * reads no subfolder.  NULL if there is no package. */
static const struct package **find_enclosing_packages(struct dataset *dataset)
{
    if (!dataset->owners)
        return NULL;
    const struct package **enclosing = xcalloc(dataset->id_room, sizeof(struct package *));
    for (size_t i = 0; i < dataset->packages.count; i++) {
        const struct package *package = dataset_package(dataset, i);
        if (!package->format || package->tests.first == package->tests.end)
            continue;
        char folder[NAME_BYTES + 1];
        snprintf(folder, sizeof folder, "%s%s", package->path, *package->path ? "/" : "");
        struct span span = dataset_below(dataset, folder);
        for (size_t j = span.first; j < span.end; j++)
            enclosing[dataset->by_name[j]->id] = package;
    }
    return enclosing;
}

static void warn_of_unknown_file(struct dataset *dataset, const struct member *member,
                                 const char *judge)
{
    if (member->role != ROLE_OTHER)
        warnings_add(&dataset->warnings, "not-in-package", member->name,
                     "not checked: it is named like a test's file, but is not one of this %s "
                     "package's tests",
                     judge);
    else
        warnings_add(&dataset->warnings, "unknown-file", member->name,
                     "not used: luckypipe does not know what this file does in a %s package",
                     judge);
}

void unused_files_warn(struct job *job)
{
    struct dataset *dataset = job->dataset;
    /* Content that some test has under another name has been checked. */
    bool *is_checked = xcalloc(dataset->id_room, sizeof *is_checked);
    const struct package **enclosing =
        job->accounts_for_files ? find_enclosing_packages(dataset) : NULL;
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i),
                            *content = dataset_content(dataset, member);
        if (content &&
            (dataset->parts[member->id] == PART_INPUT || dataset->parts[member->id] == PART_ANSWER))
            is_checked[content->id] = true;
    }
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i),
                            *content = dataset_content(dataset, member);
        if (may_be_unpaired_test(job, member) && warn_of_unused_file(job, member, is_checked))
            continue;
        if (!enclosing || (content && is_checked[content->id]))
            continue;
        const struct package *owner = dataset_owner(dataset, member);
        if (!owner && member->role == ROLE_OTHER)
            owner = enclosing[member->id];
        if (owner && is_unknown_file(dataset, member, owner))
            warn_of_unknown_file(dataset, member, owner->format->title);
    }
    free(enclosing);
    free(is_checked);
    for (size_t i = 0; i < dataset->packages.count; i++)
        warn_of_package(job, dataset_package(dataset, i));
}

void outside_links_report(struct dataset *dataset, bool copies_files)
{
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        enum part part = dataset->parts[member->id];
        if (member->kind != MEMBER_OUTSIDE_LINK || member->purpose == PURPOSE_LEFT_OUT ||
            layout_hides(member->name) || dataset_uses(dataset, member) ||
            part == PART_CONFIGURATION)
            continue;
        bool is_harmless = part == PART_NONE ? name_has_no_effect(member->name)
                                             : part == PART_EXTRA && !name_is_code(member->name);
        if (is_harmless && !copies_files)
            continue;
        const struct package *owner = dataset_owner(dataset, member);
        dataset_add_defect(
            dataset,
            (struct defect){.kind = FAULT_NO_CONTENT,
                            .package = owner ? (uint32_t)(owner - dataset_package(dataset, 0))
                                             : NO_PACKAGE,
                            .file = member->name},
            LINK_LEADS_OUT);
    }
}

static void warn_of_second_answers(struct job *job)
{
    const struct test *tests = job->dataset->second_answers.items;
    for (size_t i = 0; i < job->dataset->second_answers.count; i++) {
        const struct oracle *oracle =
            job_oracle(job, dataset_test_of(job->dataset, tests[i].input));
        struct finding finding;
        oracle_check(oracle, &tests[i], &finding);
        if (oracle_solves(oracle) && oracle_problem(oracle, &tests[i]) &&
            finding.fault.kind != FAULT_NONE)
            warnings_add_alike(&job->dataset->warnings, "second-answer", tests[i].answer->name,
                               "this second answer to %s is wrong, and some judges would read it",
                               tests[i].input->name);
    }
}

/* Returns the problem whose spelling a right answer has, or NULL if it has no variant to differ
 * from. */
static const struct problem *spelling_of(const struct job *job, size_t index)
{
    const struct test *test = dataset_test(job->dataset, index);
    struct finding finding;
    oracle_check(job_oracle(job, test), test, &finding);
    if (finding.fault.kind != FAULT_NONE || !finding.problem ||
        !problem_behind(finding.problem)->variant)
        return NULL;
    return archived_form(job->task, test->answer)->spelling.first_letter ? finding.problem : NULL;
}

/* Returns the first test of the same shape, which may be this one. */
static size_t first_of_shape(struct dataset *dataset, struct table *firsts, size_t index)
{
    char shape[NAME_BYTES], other[NAME_BYTES];
    uint32_t hash = table_hash(shape, name_shape(dataset_test(dataset, index)->input->name, shape));
    struct table_search search = table_search(firsts, hash);
    for (uint32_t first; (first = table_next(&search)) != TABLE_ABSENT;) {
        name_shape(dataset_test(dataset, first)->input->name, other);
        if (strcmp(shape, other) == 0)
            return first;
    }
    table_add(firsts, hash, (uint32_t)index);
    return index;
}

static void warn_of_spelling(struct job *job, const struct package *loose)
{
    struct dataset *dataset = job->dataset;
    struct table firsts = {0};
    for (size_t i = loose->tests.first; i < loose->tests.end; i++) {
        const struct problem *ours = spelling_of(job, i);
        size_t first = ours ? first_of_shape(dataset, &firsts, i) : i;
        const struct problem *theirs = first < i ? spelling_of(job, first) : ours;
        if (ours != theirs)
            warnings_add_alike(&dataset->warnings, "spelling",
                               dataset_test(dataset, i)->answer->name,
                               "it says \"%s\", but %s says \"%s\"; no solution passes both",
                               ours->yes, dataset_test(dataset, first)->answer->name, theirs->yes);
    }
    table_free(&firsts);
}

void loose_files_warn(struct job *job)
{
    struct dataset *dataset = job->dataset;
    const struct package *loose = dataset_package(dataset, dataset->packages.count - 1);
    char first_letter = '\0';
    bool letters_differ = false;
    warn_of_second_answers(job);
    for (size_t i = loose->tests.first; i < loose->tests.end; i++) {
        const struct test *test = dataset_test(dataset, i);
        const struct form *form = archived_form(job->task, test->answer);
        if (!form || !oracle_validates(job_oracle(job, test)))
            continue;
        if (form->irregularities & (ODD_BOM | ODD_CTRL_Z))
            warnings_add(&dataset->warnings, "mark", member_shown_name(test->answer),
                         "it has %s, for which many judges reject a right solution",
                         irregularity_text(form->irregularities & (ODD_BOM | ODD_CTRL_Z)));
        if (!first_letter)
            first_letter = form->spelling.first_letter;
        letters_differ |=
            form->spelling.first_letter && form->spelling.first_letter != first_letter;
    }
    if (letters_differ)
        warn_of_spelling(job, loose);
}
