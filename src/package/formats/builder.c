#include "package/formats/builder.h"

#include "base/path.h"
#include "base/system.h"
#include "package/formats/constants.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/stream/sink.h"
#include "pipeline/read/stream/sniff.h"

#include <math.h>
#include <stdlib.h>

static void full_folder(const struct builder *builder, const char *folder,
                        char full[2 * NAME_BYTES])
{
    bool is_from_root = *folder == *BUILDER_FROM_ROOT;
    stpcpy(stpcpy(full, is_from_root ? "" : builder->folder), folder + is_from_root);
}

bool builder_full_name(const struct builder *builder, const char *folder, const char *name,
                       char full[NAME_BYTES])
{
    char start[2 * NAME_BYTES];
    full_folder(builder, folder, start);
    if (name_join(start, name, full))
        return true;
    snprintf(full, NAME_LIMIT, "%s", name);
    return false;
}

const char *builder_relative_name(const struct builder *builder, const struct member *member)
{
    return member->name + strlen(builder->folder);
}

const struct member *builder_find_any(const struct builder *builder, const char *folder,
                                      const char *name, char full[NAME_BYTES])
{
    return builder_full_name(builder, folder, name, full) ? dataset_find(builder->dataset, full)
                                                          : NULL;
}

const struct member *builder_find(const struct builder *builder, const char *folder,
                                  const char *name)
{
    char full[NAME_BYTES];
    const struct member *member = builder_find_any(builder, folder, name, full);
    return member && member->purpose != PURPOSE_LEFT_OUT ? member : NULL;
}

const struct member *builder_find_answer(const struct builder *builder, const struct member *input,
                                         const char *const *suffixes)
{
    const struct member *answer = NULL;
    for (; *suffixes && !answer; suffixes++) {
        char name[NAME_BYTES];
        stpcpy(name, builder_relative_name(builder, input));
        stpcpy(strrchr(name, '.') + 1, *suffixes);
        answer = builder_find(builder, "", name);
    }
    return answer;
}

struct span builder_below(const struct builder *builder, const char *folder)
{
    char prefix[2 * NAME_BYTES];
    full_folder(builder, folder, prefix);
    return dataset_below(builder->dataset, prefix);
}

bool builder_has_folder(const struct builder *builder, const char *folder)
{
    struct span span = builder_below(builder, folder);
    return span.first < span.end;
}

static int by_position(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    return (a->position > b->position) - (a->position < b->position);
}

void builder_sort_by_position(struct vector *members)
{
    vector_sort(members, sizeof(struct member *), by_position);
}

static int naturally(const void *left, const void *right)
{
    const struct member *a = *(const struct member *const *)left,
                        *b = *(const struct member *const *)right;
    int order = system_compare_naturally(a->name, b->name);
    return order != 0 ? order : by_position(left, right);
}

struct vector builder_list(struct builder *builder, const char *folder, bool is_deep)
{
    struct dataset *dataset = builder->dataset;
    struct vector members = {0};
    struct span span = builder_below(builder, folder);
    size_t start = strlen(builder->folder) + strlen(folder);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        const char *slash = is_deep ? NULL : strchr(member->name + start, '/');
        if (slash) {
            char subfolder[NAME_BYTES];
            *(char *)mempcpy(subfolder, member->name, (size_t)(slash + 1 - member->name)) = '\0';
            i = dataset_below(dataset, subfolder).end - 1;
        } else if (member->purpose == PURPOSE_LEFT_OUT) {
            builder->has_left_out_tests = true;
        } else if (member->purpose == PURPOSE_UNKNOWN) {
            dataset_add(dataset, &members, &member, sizeof(struct member *));
        }
    }
    vector_sort(&members, sizeof(struct member *), naturally);
    return members;
}

struct defect builder_defect(const struct builder *builder, enum fault_kind kind, const char *file,
                             uint64_t line)
{
    return (struct defect){.kind = kind,
                           .package = (uint32_t)builder->dataset->packages.count,
                           .file = file,
                           .line = line};
}

bool builder_read_text(struct builder *builder, const struct member *file, struct buffer *text)
{
    struct dataset *dataset = builder->dataset;
    *text = (struct buffer){0};
    if (!file)
        return false;
    dataset->parts[file->id] = PART_CONFIGURATION;
    struct defect defect = builder_defect(builder, FAULT_CONFIGURATION, file->name, 0);
    const struct member *content = dataset_content(dataset, file);
    const struct blob *kept = dataset_text(dataset, file);
    if (!kept) {
        const char *why = content ? LINK_FROM_PIPE : "it is not a file that can be read";
        dataset_add_defect(dataset, defect, "unreadable configuration: %s",
                           file->kind == MEMBER_OUTSIDE_LINK ? LINK_LEADS_OUT : why);
        return false;
    }
    if (kept->length > CONFIGURATION_LIMIT) {
        dataset_add_defect(dataset, defect, "the configuration is too long: the limit is %d MiB",
                           CONFIGURATION_LIMIT >> 20);
        return false;
    }
    if (!stream_read_whole(blob_open(*kept), text, builder->error))
        return false;
    if (!builder->constants)
        return true;
    constants_apply(builder->constants, text);
    return true;
}

static json_t *read_tree(struct builder *builder, const struct member *file,
                         json_t *(*parse)(const struct buffer *, struct syntax_error *))
{
    struct buffer text;
    if (!builder_read_text(builder, file, &text)) {
        buffer_free(&text);
        return NULL;
    }
    struct syntax_error failure;
    json_t *tree = parse(&text, &failure);
    enum placeholder placeholder =
        text.length > 0 ? placeholder_of(text.bytes, text.length) : PLACEHOLDER_NONE;
    buffer_free(&text);
    if (json_is_object(tree) && placeholder != PLACEHOLDER_LFS) {
        if (failure.second_document > 0)
            dataset_add_defect(
                builder->dataset,
                builder_defect(builder, FAULT_CONFIGURATION, file->name, failure.second_document),
                "a second YAML document begins here, and %s takes only one",
                builder->package.format->title);
        if (failure.repeated_key > 0 && builder->package.format->refuses_repeated_keys)
            dataset_add_defect(
                builder->dataset,
                builder_defect(builder, FAULT_CONFIGURATION, file->name, failure.repeated_key),
                "the key \"%s\" is repeated, which %s refuses", failure.message,
                builder->package.format->title);
        return tree;
    }
    if (tree)
        failure =
            (struct syntax_error){.line = 1, .message = "it is not a mapping of keys to values"};
    json_decref(tree);
    dataset_add_defect(builder->dataset,
                       builder_defect(builder, FAULT_CONFIGURATION, file->name, failure.line),
                       "unreadable configuration: %s",
                       placeholder ? placeholder_text(placeholder) : failure.message);
    return NULL;
}

json_t *builder_read_yaml(struct builder *builder, const struct member *file)
{
    return read_tree(builder, file, configuration_from_yaml);
}

json_t *builder_read_json(struct builder *builder, const struct member *file)
{
    return read_tree(builder, file, configuration_from_json);
}

json_t *builder_read_toml(struct builder *builder, const struct member *file)
{
    return read_tree(builder, file, configuration_from_toml);
}

json_t *builder_read_xml(struct builder *builder, const struct member *file)
{
    return read_tree(builder, file, configuration_from_xml);
}

json_t *builder_read_ini(struct builder *builder, const struct member *file)
{
    return read_tree(builder, file, configuration_from_ini);
}

void builder_add_fault(struct builder *builder, const json_t *where, const char *format, ...)
{
    char message[ERROR_BYTES];
    ERROR_FORMAT(message, format);
    dataset_add_defect(builder->dataset,
                       builder_defect(builder, FAULT_CONFIGURATION, builder->list->name,
                                      configuration_line(where)),
                       "%s", message);
}

/* Sets the remedy of the last defect; see struct defect. */
static void builder_note_remedy(struct builder *builder, const char *name)
{
    struct dataset *dataset = builder->dataset;
    if (dataset->defects.count > builder->first_defect)
        ((struct defect *)dataset->defects.items)[dataset->defects.count - 1].remedy =
            dataset_keep(dataset, name);
}

const struct member *builder_require(struct builder *builder, const char *folder, const char *name,
                                     const json_t *where)
{
    char full[NAME_BYTES];
    const struct member *member = builder_find(builder, folder, name);
    bool is_inside = builder_full_name(builder, folder, name, full);
    if (!member &&
        (!is_inside || selection_takes(builder->dataset->source->scope.selection, full))) {
        builder_add_fault(builder, where, "it lists %.200s, which is absent", name);
        builder_note_remedy(builder, is_inside ? full : NULL);
    }
    dataset_declare(builder->dataset, member);
    return member;
}

const json_t *builder_get_list(struct builder *builder, const json_t *mapping, const char *key)
{
    const json_t *list = configuration_get(mapping, key);
    if (!list || json_is_array(list))
        return list;
    builder_add_fault(builder, json_is_object(list) ? list : mapping, "\"%s\" is not a list", key);
    return NULL;
}

struct place builder_enter(struct builder *builder, const struct place *outer, struct node group)
{
    struct place inner = *outer;
    group.name = dataset_keep(builder->dataset, group.name);
    inner.group = dataset_add_node(builder->dataset, outer->group, group);
    inner.group_name = group.name ? group.name : outer->group_name;
    return inner;
}

/* A test that is listed again, as subtasks do, is still one test. */
static void add(struct builder *builder, struct test test, const struct place *place)
{
    struct dataset *dataset = builder->dataset;
    const struct test *same = dataset_test_of(dataset, test.input);
    size_t index = same ? (size_t)(same - dataset_test(dataset, 0)) : 0;
    struct node leaf = {.rules = dataset_keep_rules(dataset, &place->rules),
                        .points = place->points,
                        .reject_points = place->reject_points,
                        .is_sample = place->is_sample,
                        .halts = place->halts};
    test.leaf = dataset_add_node(dataset, place->group, leaf);
    test.group = place->group_name;
    if (!same || index < builder->package.tests.first || same->answer != test.answer)
        index = dataset_add_test(dataset, test);
    groups_node(&dataset->groups, test.leaf)->item = (uint32_t)index;
}

void builder_add_test(struct builder *builder, const struct member *input,
                      const struct member *answer, const struct place *place)
{
    add(builder, (struct test){.input = input, .answer = answer}, place);
}

/* The first that is found outranks any other, which is set aside.  Sets `full` to its name, or to
 * that in the last folder. */
static const struct member *find_listed(const struct builder *builder, const char *const *folders,
                                        const char *name, char full[NAME_BYTES])
{
    struct dataset *dataset = builder->dataset;
    const struct member *first = NULL;
    for (; *folders; folders++) {
        const struct member *member = builder_find_any(builder, *folders, name, full);
        if (member && first && member != first && dataset->parts[member->id] == PART_NONE)
            dataset->parts[member->id] = PART_EXTRA;
        first = first ? first : member;
    }
    if (first)
        stpcpy(full, first->name);
    return first;
}

void builder_add_listed(struct builder *builder, const char *const *folders, const char *input,
                        const char *answer, const struct place *place, const json_t *where)
{
    struct dataset *dataset = builder->dataset;
    const struct selection *selection = dataset->source->scope.selection;
    char input_name[NAME_BYTES], answer_name[NAME_BYTES];
    struct test test = {.input = find_listed(builder, folders, input, input_name),
                        .is_listed = true};
    if (answer)
        test.answer = find_listed(builder, folders, answer, answer_name);
    bool is_taken = selection_takes(selection, input_name) &&
                    (!answer || selection_takes(selection, answer_name));
    if (test.input && is_taken) {
        test.absent_answer = answer && !test.answer ? dataset_keep(dataset, answer_name) : NULL;
        add(builder, test, place);
        return;
    }
    const struct member *files[] = {test.input, test.answer};
    for (size_t i = 0; i < 2; i++)
        if (files[i] && dataset->parts[files[i]->id] == PART_NONE)
            dataset->parts[files[i]->id] = PART_EXTRA;
    builder->has_left_out_tests |= !is_taken;
    char line[32] = "";
    if (configuration_line(where) > 0)
        snprintf(line, sizeof line, ":%llu", (unsigned long long)configuration_line(where));
    if (is_taken)
        dataset_add_defect(dataset, builder_defect(builder, FAULT_NO_INPUT, input_name, 0),
                           "this input is absent, though %s%s lists it",
                           path_base(builder->list->name), line);
}

void builder_add_makeable(struct builder *builder, const char *input, const char *answer,
                          const struct generation *generation, const struct place *place)
{
    struct dataset *dataset = builder->dataset;
    char input_name[NAME_BYTES], answer_name[NAME_BYTES] = "";
    struct test test = {.input = builder_find_any(builder, "", input, input_name),
                        .answer = answer ? builder_find(builder, "", answer) : NULL,
                        .is_listed = true};
    if ((!test.input && !generation) ||
        !selection_takes(dataset->source->scope.selection, input_name)) {
        builder_add_listed(builder, (const char *const[]){"", NULL}, input, answer, place, NULL);
        return;
    }
    bool is_made = generation && (!test.input || generation->is_transient);
    if (is_made || (generation && generation->is_compared))
        test.declaration = dataset_keep_bytes(dataset, generation, sizeof *generation);
    if (is_made) {
        test.input = dataset_add_unmade(dataset, builder->list, input_name, ROLE_INPUT);
        test.generation = test.declaration;
    }
    test.is_answer_due = !test.answer;
    if (answer && !test.answer && builder_full_name(builder, "", answer, answer_name))
        test.absent_answer = dataset_keep(dataset, answer_name);
    if (test.input)
        add(builder, test, place);
}

void builder_add_orphans(struct builder *builder, const struct vector *files)
{
    for (size_t i = 0; i < files->count; i++) {
        const struct member *member = member_at(files, i);
        if (member->role == ROLE_ANSWER && builder->dataset->parts[member->id] == PART_NONE &&
            !catalog_find_input(member))
            dataset_add_orphan(builder->dataset, member);
    }
}

void builder_add_checksum(struct builder *builder, struct checksum checksum, const char *hex)
{
    size_t bytes = checksum.kind == CHECKSUM_SHA256 ? SHA256_DIGEST_LENGTH : 16;
    checksum.listed_in = builder->list;
    if (checksum.kind == CHECKSUM_SIZE ||
        (hex && strlen(hex) == 2 * bytes && strspn(hex, "0123456789abcdef") == 2 * bytes &&
         hex_decode(hex, checksum.digest, bytes))) {
        dataset_add(builder->dataset, &builder->dataset->checksums, &checksum, sizeof checksum);
    } else {
        builder_add_fault(builder, NULL,
                          "it has no digest for %s in lower-case hex digits, which the judge needs",
                          path_base(checksum.member->name));
        builder_note_remedy(builder, checksum.member->name);
    }
}

bool starts_with_any(const char *name, const char *const *starts)
{
    while (*starts && strncmp(name, *starts, strlen(*starts)) != 0)
        starts++;
    return *starts != NULL;
}

double limit_from_text(const char *text)
{
    double value = strtod(text, NULL);
    return value > 0 && value < 1e15 ? value : 0;
}

double share_of(double points, size_t index, size_t count)
{
    if (points != floor(points) || points < (double)count)
        return points / (double)count;
    double least = floor(points / (double)count);
    return least + ((double)(count - index) <= points - least * (double)count);
}
