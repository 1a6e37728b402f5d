#include "package/model/dataset.h"

#include "base/memory.h"

#include <assert.h>
#include <stdio.h>
#include <stdlib.h>

static void note_failed_archive(struct dataset *dataset, const struct container *inner)
{
    if (inner->is_unsupported)
        warnings_add(&dataset->warnings, "archive", inner->outer->name, "not opened: %s",
                     inner->failure);
    else
        dataset_add_defect(dataset,
                           (struct defect){.kind = FAULT_ARCHIVE,
                                           .package = NO_PACKAGE,
                                           .file = inner->outer->name},
                           "%s", inner->failure);
}

static bool follow_links(struct dataset *dataset, const struct container *container,
                         struct error *error)
{
    if (!container->catalog.has_links)
        return true;
    if (!dataset->links)
        dataset->links = xcalloc(dataset->id_room, sizeof *dataset->links);
    return links_follow(container, dataset->links, &dataset->texts, error);
}

static bool take_container(struct dataset *dataset, const struct container *container,
                           struct error *error)
{
    if (container->warning)
        warnings_add(&dataset->warnings, "zeros", container->outer ? container->outer->name : NULL,
                     "%s", container->warning);
    if (!follow_links(dataset, container, error))
        return false;
    for (size_t i = 0; i < catalog_count(&container->catalog); i++) {
        const struct member *member = catalog_member(&container->catalog, i);
        const struct container *inner = member_inner(member);
        dataset_add(dataset, &dataset->members, &member, sizeof(struct member *));
        if (inner && inner->failure)
            note_failed_archive(dataset, inner);
        else if (inner && !take_container(dataset, inner, error))
            return false;
    }
    return true;
}

bool dataset_begin(struct dataset *dataset, const struct source *source, struct error *error)
{
    size_t ids = (size_t)source->scope.members + 1;
    dataset->source = source;
    dataset->id_room = ids;
    dataset->first_tests = xcalloc(ids, sizeof *dataset->first_tests);
    dataset->parts = xcalloc(ids, 1);
    return take_container(dataset, source->root, error) && dataset_is_whole(dataset, error);
}

/* What configuration and manifests may list, and how much of them links may have read again. */
enum { LIST_ALLOWANCE = 200000, LIST_FACTOR = 16, TEXT_ALLOWANCE = 32 << 20 };

bool dataset_is_whole(const struct dataset *dataset, struct error *error)
{
    if (dataset->is_past_limit)
        return error_set(error,
                         "its configuration and manifests list too much: the limit is %d entries "
                         "and %d for each "
                         "member, and %d MiB read again through links",
                         LIST_ALLOWANCE, LIST_FACTOR, TEXT_ALLOWANCE >> 20);
    return true;
}

const struct blob *dataset_text(struct dataset *dataset, const struct member *file)
{
    const struct texts *texts = &dataset->source->texts;
    const struct member *content = dataset_content(dataset, file);
    const struct blob *text = content ? texts_find(texts, content) : NULL;
    /* To identify its judge, a file may be read three times. */
    dataset->text_read += text ? text->length : 0;
    dataset->is_past_limit |= dataset->text_read > TEXT_ALLOWANCE + 3 * texts->store.length;
    return dataset->is_past_limit ? NULL : text;
}

static bool is_too_long(const struct dataset *dataset, const struct vector *list)
{
    return list->count >= LIST_ALLOWANCE + LIST_FACTOR * (size_t)dataset->source->scope.members;
}

uint32_t dataset_add_node(struct dataset *dataset, uint32_t parent, struct node node)
{
    dataset->is_past_limit |= is_too_long(dataset, &dataset->groups.nodes);
    return dataset->is_past_limit ? NO_NODE : groups_add(&dataset->groups, parent, node);
}

void dataset_add(struct dataset *dataset, struct vector *list, const void *item, size_t size)
{
    if (is_too_long(dataset, list))
        dataset->is_past_limit = true;
    else
        vector_add(list, item, size);
}

const char *dataset_keep(struct dataset *dataset, const char *text)
{
    if (!text)
        return NULL;
    const char *copy = arena_copy(&dataset->texts, text);
    return copy;
}

void *dataset_keep_bytes(struct dataset *dataset, const void *bytes, size_t size)
{
    dataset->is_past_limit |=
        ++dataset->kept_items >= LIST_ALLOWANCE + LIST_FACTOR * dataset->members.count;
    return dataset->is_past_limit ? NULL : arena_copy_bytes(&dataset->texts, bytes, size);
}

/* Returns the array, which may have moved. */
static void *double_array(const struct dataset *dataset, void *items, size_t size)
{
    if (!items)
        return NULL;
    char *larger = xrealloc(items, 2 * dataset->id_room * size);
    memset(larger + dataset->id_room * size, 0, dataset->id_room * size);
    return larger;
}

void dataset_make_room(struct dataset *dataset)
{
    if (dataset->source->scope.members + 1 < dataset->id_room)
        return;
    dataset->parts = double_array(dataset, dataset->parts, sizeof *dataset->parts);
    dataset->first_tests =
        double_array(dataset, dataset->first_tests, sizeof *dataset->first_tests);
    dataset->owners = double_array(dataset, dataset->owners, sizeof *dataset->owners);
    dataset->links = double_array(dataset, dataset->links, sizeof *dataset->links);
    dataset->id_room *= 2;
}

const struct member *dataset_add_unmade(struct dataset *dataset, const struct member *beside,
                                        const char *name, enum role role)
{
    struct container_scope *scope = beside->container->scope;
    dataset->is_past_limit |= scope->members >= dataset->members.count +
                                                    2 * (size_t)LIST_ALLOWANCE +
                                                    2 * dataset->members.count;
    if (dataset->is_past_limit)
        return NULL;
    dataset_make_room(dataset);
    struct member *member = arena_take(&dataset->texts, sizeof *member + strlen(name) + 2);
    *member = (struct member){.container = beside->container,
                              .id = scope->members++,
                              .position = beside->position,
                              .kind = MEMBER_UNMADE,
                              .role = (uint8_t)role};
    stpcpy(member->name, name);
    return member;
}

static struct rules *rules_at(const struct dataset *dataset, size_t index)
{
    return ((struct rules *const *)dataset->rules.items)[index];
}

/* Neighbours nearly always have the same, and then share a copy. */
const struct rules *dataset_keep_rules(struct dataset *dataset, const struct rules *rules)
{
    enum { RECENT = 16 };
    for (size_t i = dataset->rules.count; i-- > 0 && i + RECENT >= dataset->rules.count;)
        if (rules_are_same(rules_at(dataset, i), rules))
            return rules_at(dataset, i);
    struct rules *copy = arena_take(&dataset->texts, sizeof *copy);
    *copy = *rules;
    dataset_add(dataset, &dataset->rules, &copy, sizeof(struct rules *));
    return copy;
}

bool rules_are_same(const struct rules *a, const struct rules *b)
{
    const struct comparison *ours = &a->comparison, *theirs = &b->comparison;
    return ours->name == theirs->name && ours->checker == theirs->checker &&
           ours->tolerated == theirs->tolerated && ours->absolute == theirs->absolute &&
           ours->relative == theirs->relative && comparison_distance(ours, theirs) == 0 &&
           a->limits.seconds == b->limits.seconds && a->limits.mib == b->limits.mib &&
           a->output_mib == b->output_mib && a->idle_factor == b->idle_factor &&
           a->input_file == b->input_file && a->output_file == b->output_file &&
           a->may_use_streams == b->may_use_streams && a->input_ends == b->input_ends &&
           a->mixes_errors == b->mixes_errors && a->score_check == b->score_check &&
           a->batch == b->batch && a->position == b->position && a->checker == b->checker &&
           a->checker_arguments == b->checker_arguments &&
           a->solution_arguments == b->solution_arguments &&
           a->validator_arguments == b->validator_arguments &&
           a->answer_validator_arguments == b->answer_validator_arguments && a->given == b->given;
}

void dataset_overrule(struct dataset *dataset, const struct comparison *comparison,
                      double tolerance)
{
    for (size_t i = 0; i < dataset->rules.count; i++) {
        struct comparison *own = &rules_at(dataset, i)->comparison;
        *own = comparison ? *comparison : *own;
        if (tolerance > 0) {
            own->has_tolerance = true;
            own->absolute = own->relative = tolerance;
            own->tokens = own->tokens == TOKENS_ANY || own->tokens == TOKENS_YES_NO ? own->tokens
                                                                                    : TOKENS_REAL;
        }
    }
}

const struct rules *dataset_rules_of(const struct dataset *dataset, const struct package *package,
                                     const struct test *test)
{
    const struct rules *own = test->leaf ? groups_node(&dataset->groups, test->leaf)->rules : NULL;
    return own ? own : package->rules;
}

uint32_t dataset_add_test(struct dataset *dataset, struct test test)
{
    assert(test_member(&test));
    uint32_t index = (uint32_t)dataset->tests.count;
    test.shares_answer = test.answer && dataset->parts[test.answer->id] != PART_NONE &&
                         dataset->parts[test.answer->id] != PART_DECLARED;
    dataset_add(dataset, &dataset->tests, &test, sizeof test);
    if (dataset->tests.count == index)
        return 0;
    if (test.answer && dataset->parts[test.answer->id] != PART_INPUT)
        dataset->parts[test.answer->id] = PART_ANSWER;
    if (test.input) {
        dataset->parts[test.input->id] = PART_INPUT;
        if (dataset->first_tests[test.input->id] == 0)
            dataset->first_tests[test.input->id] = index + 1;
    }
    return index;
}

void dataset_add_orphan(struct dataset *dataset, const struct member *answer)
{
    if (dataset->source->scope.reads_answers) {
        dataset_add_test(dataset, (struct test){.answer = answer});
        return;
    }
    dataset->parts[answer->id] = PART_SECOND_ANSWER;
    if (!answer->is_repeat)
        warnings_add(
            &dataset->warnings, "no-input", answer->name,
            "this answer has no input; if its input is named in another way, see --inputs");
}

void dataset_add_defect(struct dataset *dataset, struct defect defect, const char *format, ...)
{
    if (dataset->is_past_limit)
        return;
    char message[ERROR_BYTES];
    ERROR_FORMAT(message, format);
    defect.file = dataset_keep(dataset, defect.file);
    defect.remedy = dataset_keep(dataset, defect.remedy);
    defect.message = dataset_keep(dataset, message);
    dataset_add(dataset, &dataset->defects, &defect, sizeof defect);
}

static int by_name(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    int order = strcmp(a->name, b->name);
    return order != 0 ? order : (a->position > b->position) - (a->position < b->position);
}

void dataset_index(struct dataset *dataset)
{
    if (dataset->by_name)
        return;
    size_t count = dataset->members.count;
    dataset->by_name = xcalloc(count + 1, sizeof(struct member *));
    for (size_t i = 0; i < count; i++)
        dataset->by_name[i] = dataset_member(dataset, i);
    qsort(dataset->by_name, count, sizeof(struct member *), by_name);
}

/* How many names come before the key, going by their first `length` bytes; with `or_equal`, those
 * that start with it too. */
static size_t count_before(const struct dataset *dataset, const char *key, size_t length,
                           bool or_equal)
{
    assert(dataset->by_name);
    size_t low = 0, high = dataset->members.count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        int order = strncmp(dataset->by_name[middle]->name, key, length);
        if (order < 0 || (order == 0 && or_equal))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const struct member *dataset_find(const struct dataset *dataset, const char *name)
{
    size_t end = count_before(dataset, name, strlen(name) + 1, true);
    return end > 0 && strcmp(dataset->by_name[end - 1]->name, name) == 0 ? dataset->by_name[end - 1]
                                                                         : NULL;
}

struct span dataset_below(const struct dataset *dataset, const char *prefix)
{
    return (struct span){count_before(dataset, prefix, strlen(prefix), false),
                         count_before(dataset, prefix, strlen(prefix), true)};
}

const struct member *dataset_content(const struct dataset *dataset, const struct member *member)
{
    if (member_is_link(member))
        member = dataset->links[member->id].outcome == LINK_TO_MEMBER
                     ? dataset->links[member->id].member
                     : NULL;
    return member && member->kind == MEMBER_FILE ? member : NULL;
}

const struct container *dataset_inner(const struct dataset *dataset, const struct member *member)
{
    const struct member *content =
        member_may_hold_others(member) ? dataset_content(dataset, member) : NULL;
    return content ? member_inner(content) : NULL;
}

bool dataset_uses(const struct dataset *dataset, const struct member *member)
{
    enum part part = dataset->parts[member->id];
    return part == PART_INPUT || (part == PART_ANSWER && dataset->source->scope.reads_answers);
}

void dataset_declare(struct dataset *dataset, const struct member *member)
{
    if (member && dataset->parts[member->id] == PART_NONE)
        dataset->parts[member->id] = PART_DECLARED;
}

const struct test *dataset_test_of(const struct dataset *dataset, const struct member *member)
{
    uint32_t number = dataset->first_tests[member->id];
    return number > 0 ? dataset_test(dataset, number - 1) : NULL;
}

const struct package *dataset_owner(const struct dataset *dataset, const struct member *member)
{
    uint32_t number = dataset->owners ? dataset->owners[member->id] : 0;
    return number > 0 ? dataset_package(dataset, number - 1) : NULL;
}

static int by_tests(const void *index, const void *item)
{
    const struct package *package = item;
    return (*(const size_t *)index >= package->tests.end) -
           (*(const size_t *)index < package->tests.first);
}

const struct package *dataset_package_of(const struct dataset *dataset, const struct test *test)
{
    size_t index = (size_t)(test - dataset_test(dataset, 0));
    return bsearch(&index, dataset->packages.items, dataset->packages.count, sizeof(struct package),
                   by_tests);
}

struct span package_members(const struct dataset *dataset, const struct package *package)
{
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, package->path), *package->path ? "/" : "");
    return package->format ? dataset_below(dataset, folder) : (struct span){0};
}

void dataset_free(struct dataset *dataset)
{
    struct vector *lists[] = {&dataset->members,        &dataset->packages, &dataset->tests,
                              &dataset->rules,          &dataset->defects,  &dataset->checksums,
                              &dataset->second_answers, &dataset->samples,  &dataset->folder_links};
    for (size_t i = 0; i < sizeof lists / sizeof(struct vector *); i++)
        vector_free(lists[i]);
    free(dataset->by_name);
    free(dataset->parts);
    free(dataset->first_tests);
    free(dataset->owners);
    free(dataset->links);
    groups_free(&dataset->groups);
    warnings_free(&dataset->warnings);
    arena_free(&dataset->texts);
}
