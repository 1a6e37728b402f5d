/* Compares two versions of a configuration file, value by value.
 *
 * settings.c compares what a configuration means to luckypipe.  This finds every other difference,
 * so that nothing passes but comments, layout, the order of keys, and another way to write the same
 * limit or score. */
#include "cli/diff/diffing.h"
#include "cli/diff/keys.h"

#include "base/bytes.h"
#include "base/path.h"
#include "package/formats/configuration.h"
#include "package/formats/hydro.h"
#include "package/formats/packages.h"

#include <assert.h>
#include <stdio.h>
#include <string.h>

enum { KEY_PATH_BYTES = 200, SHOWN_BYTES = 100, CONTEXT_BYTES = 20 };

/* The first value of one kind that differs. */
struct first_difference {
    size_t count; /* of all such values; the rest is set unless this is 0 */
    char path[KEY_PATH_BYTES];
    bool is_there[SIDES];
    char values[SIDES][SHOWN_BYTES];
};

struct walk {
    unsigned known_changes; /* of the package; see struct diffing */
    bool is_hydro;
    bool is_ini; /* DOMjudge's, whose "points" are a contest's and no test's */
    /* Values that differ in keys whose whole effect settings.c compares.  One alone is an edit, and
     * is reported.  Several mean that the file was written anew, as by convert, with other numbers
     * for its subtasks or its flags in another order; then only their effect counts. */
    size_t restated_values;
    bool is_rewritten;
    struct first_difference by_kind[DIFF_KINDS];
};

/* Where two values stand in their files. */
struct position {
    const struct position *outer; /* NULL at the top */
    const char *key;
    const struct key_category *category;
    bool is_in_one_sided_entry; /* within a mapping or list that only one side has */
};

static size_t write_path(const struct position *position, char path[KEY_PATH_BYTES])
{
    size_t length = position->outer ? write_path(position->outer, path) : 0;
    snprintf(path + length, KEY_PATH_BYTES - length, "%s%s", length > 0 ? "." : "", position->key);
    return strlen(path);
}

/* Long texts are shown from shortly before their first difference. */
static size_t shown_start(const json_t *old, const json_t *new)
{
    const char *a = json_string_value(old), *b = json_string_value(new);
    size_t same = 0;
    while (a && b && a[same] && a[same] == b[same])
        same++;
    size_t start = same > (size_t)3 * CONTEXT_BYTES ? same - CONTEXT_BYTES : 0;
    while (start > 0 && (a[start] & 0xc0) == 0x80)
        start--;
    return start;
}

static void show(const json_t *value, size_t start, char text[SHOWN_BYTES])
{
    if (json_is_string(value))
        snprintf(text, SHOWN_BYTES, "%s", json_string_value(value) + start);
    else if (json_is_number(value))
        snprintf(text, SHOWN_BYTES, "%.17g", json_number_value(value));
    else if (json_is_boolean(value))
        stpcpy(text, json_is_true(value) ? "true" : "false");
    else
        *text = '\0';
}

static void note(struct walk *walk, const struct position *position, const json_t *old,
                 const json_t *new)
{
    unsigned explained_by = position->category->explained_by;
    /* A test that was added or removed explains the change to its own limits and score. */
    if (explained_by && position->is_in_one_sided_entry)
        explained_by |= DIFF_TEST_LIST;
    if (walk->known_changes & explained_by)
        return;
    struct first_difference *first = &walk->by_kind[position->category->kind];
    if (first->count++ > 0)
        return;
    write_path(position, first->path);
    first->is_there[OLD] = old != NULL;
    first->is_there[NEW] = new != NULL;
    size_t start = shown_start(old, new);
    show(old, start, first->values[OLD]);
    show(new, start, first->values[NEW]);
}

static bool is_same_amount(const struct position *position, const json_t *old, const json_t *new)
{
    double before, after;
    bool is_amount = position->category->kind == DIFF_LIMITS ||
                     (position->category->kind == DIFF_SCORING &&
                      !(position->category->explained_by & DIFF_TEST_LIST));
    return is_amount && configuration_real(old, &before) && configuration_real(new, &after) &&
           before == after;
}

/* Whether a difference is left to the comparison of settings.  Either value may be NULL. */
static bool is_left_to_settings(struct walk *walk, const struct position *position,
                                const json_t *old, const json_t *new)
{
    if (!position->outer || walk->is_ini || !position->category->explained_by ||
        !key_is_compared_in_full(position->outer->key, position->key))
        return false;
    walk->restated_values++;
    /* The comparison of scores tries only some sets of failed tests, so points that have changed
     * are left to it only after a conversion, which renames tests.  To Hydro, a score of 0 is the
     * same as none. */
    double before = 1;
    bool is_points = words_contain("points score accept_score reject_score ", position->key) &&
                     !(walk->known_changes & 1U << DIFF_RENAMED) &&
                     !(walk->is_hydro && configuration_real(old, &before) && before == 0);
    return !old || !new || (walk->is_rewritten && !is_points);
}

/* An empty list, of tags or samples for example, means the same as no list. */
static bool is_empty_for_absent(const struct position *position, const json_t *old,
                                const json_t *new)
{
    const json_t *value = old ? old : new;
    bool is_empty = json_is_null(value) || json_is_array(value) || json_is_object(value);
    return (!old || !new) && is_empty &&
           (position->category->kind == DIFF_FILE ||
            words_contain("samples spj template answers ", position->key));
}

static bool is_same_hydro_limit(const struct walk *walk, const char *key, const json_t *old,
                                const json_t *new)
{
    return walk->is_hydro && words_contain("time memory ", key) && hydro_limit(old, key) > 0 &&
           hydro_limit(old, key) == hydro_limit(new, key);
}

static void compare_values(struct walk *walk, const struct position *position, const json_t *old,
                           const json_t *new);

/* Either mapping may be NULL. */
static void compare_key(struct walk *walk, const struct position *outer, const char *key,
                        const json_t *old, const json_t *new)
{
    const json_t *before = json_object_get(old, key), *after = json_object_get(new, key);
    const char *name = configuration_key_name(key);
    if (!name || is_same_hydro_limit(walk, key, old, new))
        return;
    struct position position = *outer;
    if (*name)
        position =
            (struct position){outer, name, key_category_of(outer->category, outer->key, name),
                              outer->is_in_one_sided_entry};
    if (before && after && configuration_is_quoted(old, key) != configuration_is_quoted(new, key))
        note(walk, &position, before, after);
    else
        compare_values(walk, &position, before, after);
}

static void compare_mappings(struct walk *walk, const struct position *position, const json_t *old,
                             const json_t *new)
{
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)new, key, value)
    {
        compare_key(walk, position, key, old, new);
    }
    json_object_foreach((json_t *)old, key, value)
    {
        if (!json_object_get(new, key))
            compare_key(walk, position, key, old, new);
    }
}

/* If the lists differ in length, the entries of the longer one that are not the shorter one's next
 * are taken as added or removed, until what is left of both is equally long. */
static void compare_lists(struct walk *walk, const struct position *position, const json_t *old,
                          const json_t *new)
{
    size_t i = 0, j = 0;
    while (i < json_array_size(old) || j < json_array_size(new)) {
        const json_t *before = json_array_get(old, i), *after = json_array_get(new, j);
        size_t left_before = json_array_size(old) - i, left_after = json_array_size(new) - j;
        if (left_before != left_after && !configuration_values_equal(before, after)) {
            if (left_before > left_after)
                after = NULL;
            else
                before = NULL;
        }
        compare_values(walk, position, before, after);
        i += before != NULL;
        j += after != NULL;
    }
}

static bool has_entries(const json_t *value)
{
    const char *key;
    json_t *inner;
    json_object_foreach((json_t *)value, key, inner)
    {
        if (configuration_key_name(key))
            return true;
    }
    return json_array_size(value) > 0;
}

/* Either value may be NULL. */
static void compare_values(struct walk *walk, const struct position *position, const json_t *old,
                           const json_t *new)
{
    struct position inner = *position;
    bool is_one_sided = (!old || !new) && has_entries(old ? old : new);
    inner.is_in_one_sided_entry |= is_one_sided;
    if (is_one_sided ? json_is_object(old ? old : new) : json_is_object(old) && json_is_object(new))
        compare_mappings(walk, &inner, old, new);
    else if (is_one_sided || (json_is_array(old) && json_is_array(new)))
        compare_lists(walk, &inner, old, new);
    else if (!json_equal(old, new) && !is_same_amount(position, old, new) &&
             !is_empty_for_absent(position, old, new) &&
             !is_left_to_settings(walk, position, old, new))
        note(walk, position, old, new);
}

/* Either tree may be NULL. */
static void compare_trees(struct walk *walk, const struct position *top, const json_t *old,
                          const json_t *new)
{
    walk->is_rewritten = walk->known_changes & 1U << DIFF_RENAMED;
    for (int pass = 0; pass < 2; pass++) {
        memset(walk->by_kind, 0, sizeof walk->by_kind);
        if ((!old || !new) && json_is_object(old ? old : new))
            compare_mappings(walk, top, old, new);
        else
            compare_values(walk, top, old, new);
        if (walk->is_rewritten || walk->restated_values <= 1)
            return;
        walk->is_rewritten = true;
    }
}

/* For files without keys: a list of the lines that are not blank. */
static json_t *list_lines(const struct buffer *text)
{
    json_t *lines = json_array();
    for (size_t start = 0, end = 0; start < text->length; start = end + 1) {
        for (end = start; end < text->length && text->bytes[end] != '\n';)
            end++;
        size_t length = end - start;
        while (length > 0 && is_blank(text->bytes[start + length - 1]))
            length--;
        if (length > 0)
            json_array_append_new(lines, json_stringn_nocheck(text->bytes + start, length));
    }
    return lines;
}

/* Gives NULL if the syntax is unknown or at fault, or if the tree would lack part of the file. */
static json_t *parse(struct diffing *self, size_t s, const struct diff_item *item)
{
    const char *name = path_base(item->name);
    struct buffer text;
    struct syntax_error failure = {0};
    json_t *tree = NULL;
    if (!item_load(self, s, item, &text))
        tree = NULL;
    else if (words_contain(".timelimit config.ini ", name))
        tree = list_lines(&text);
    else if (path_has_suffix(name, ".yaml") || path_has_suffix(name, ".yml"))
        tree = configuration_from_yaml(&text, &failure);
    else if (path_has_suffix(name, ".json") || path_has_suffix(name, ".cdf") ||
             strcmp(name, "info") == 0)
        tree = configuration_from_json(&text, &failure);
    else if (path_has_suffix(name, ".xml"))
        tree = configuration_from_xml(&text, &failure);
    else if (path_has_suffix(name, ".toml"))
        tree = configuration_from_toml(&text, &failure);
    else if (path_has_suffix(name, ".ini"))
        tree = configuration_from_ini(&text, &failure);
    buffer_free(&text);
    if (failure.second_document == 0 && failure.repeated_key == 0)
        return tree;
    json_decref(tree);
    return NULL;
}

static void report(struct diffing *self, uint32_t package, struct change_record change,
                   enum diff_kind kind, const struct first_difference *first)
{
    char message[KEY_PATH_BYTES + 2 * SHOWN_BYTES + 100], others[50] = "";
    const char *subject = *first->path ? first->path : "a line";
    if (first->count > 1)
        snprintf(others, sizeof others, " (and %zu more)", first->count - 1);
    change.was = first->is_there[OLD] ? first->values[OLD] : NULL;
    change.is = first->is_there[NEW] ? first->values[NEW] : NULL;
    if (change.was && change.is && strcmp(change.was, change.is) != 0)
        snprintf(message, sizeof message, "%s: \"%s\" is now \"%s\"%s", subject, change.was,
                 change.is, others);
    else if (change.was && change.is)
        snprintf(message, sizeof message, "%s has another type of value%s", subject, others);
    else
        snprintf(message, sizeof message, "%s: \"%s\" is %s%s", subject,
                 change.is ? change.is : first->values[OLD], change.is ? "new" : "gone", others);
    change.message = message;
    diff_add(self, kind, NEW, package, change);
}

/* Reports the file itself as changed, new or gone, without naming a key. */
static void report_whole(struct diffing *self, uint32_t package, enum diff_kind kind,
                         const struct diff_item *const both[SIDES])
{
    if (both[OLD] && both[NEW])
        diff_add_difference(self, kind, both[NEW],
                            (const struct comparison *const[]){&compare_exact, &compare_exact});
    else
        diff_add(self, kind, NEW, package,
                 (struct change_record){.old = both[OLD] ? both[OLD]->name : NULL,
                                        .new = both[NEW] ? both[NEW]->name : NULL,
                                        .message = both[NEW] ? "it is new" : "it is gone"});
}

void configurations_compare(struct diffing *self, uint32_t package,
                            const struct diff_item *const both[SIDES])
{
    assert(both[OLD] || both[NEW]);
    json_t *trees[SIDES] = {NULL, NULL};
    bool are_read = true;
    for (size_t s = 0; s < SIDES; s++)
        if (both[s] && !(trees[s] = parse(self, s, both[s])))
            are_read = false;
    const struct package *own = dataset_package(self->sides[NEW].job->dataset, package);
    struct walk walk = {.known_changes = self->known_changes[package],
                        .is_hydro = own->format == &format_hydro};
    const struct diff_item *item = both[NEW] ? both[NEW] : both[OLD];
    walk.is_ini = path_has_suffix(item->name, ".ini");
    struct position top = {.key = "", .category = key_category_of_file(path_base(item->name))};
    /* A judge may refuse or misread a file that luckypipe cannot read, so verdicts may change. */
    if (!are_read)
        report_whole(self, package, DIFF_COMPARISON, both);
    else if (!(both[OLD] && both[NEW]) && !has_entries(trees[both[NEW] ? NEW : OLD]))
        report_whole(self, package, DIFF_FILE, both);
    else
        compare_trees(&walk, &top, trees[OLD], trees[NEW]);
    struct change_record names = {.old = both[OLD] ? both[OLD]->name : NULL,
                                  .new = both[NEW] ? both[NEW]->name : NULL};
    for (enum diff_kind kind = 0; kind < DIFF_KINDS; kind++)
        if (walk.by_kind[kind].count > 0)
            report(self, package, names, kind, &walk.by_kind[kind]);
    json_decref(trees[OLD]);
    json_decref(trees[NEW]);
}
