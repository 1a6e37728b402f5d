#include "convert/target/exporter.h"

#include "convert/target/yaml_write.h"
#include "package/formats/packages.h"

#include <fnmatch.h>
#include <math.h>
#include <stdlib.h>

bool is_kattis_format(const struct package_format *format)
{
    return format == &format_kattis || format == &format_domjudge;
}

void draft_free(struct draft *draft)
{
    vector_free(&draft->samples);
    vector_free(&draft->tests);
    vector_free(&draft->files);
    vector_free(&draft->pictures);
    vector_free(&draft->translations);
    json_decref(draft->metadata);
    vector_free(&draft->cases);
    groups_free(&draft->groups);
    scheme_free(&draft->scheme);
    arena_free(&draft->texts);
}

bool draft_has_file(const struct draft *draft, const char *pattern)
{
    for (size_t i = 0; i < draft->files.count; i++)
        if (fnmatch(pattern, ((const struct draft_file *)draft->files.items)[i].name, 0) == 0)
            return true;
    return false;
}

const char *draft_metadata(const struct draft *draft, const char *key)
{
    return json_string_value(json_object_get(draft->metadata, key));
}

json_t *draft_take_metadata(struct draft *draft, const char *key)
{
    json_t *value = json_incref(json_object_get(draft->metadata, key));
    json_object_del(draft->metadata, key);
    return value;
}

const char *draft_take_tags(struct draft *draft, const char *start)
{
    json_t *tags = draft_take_metadata(draft, "tags");
    struct buffer line = {0};
    buffer_append(&line, start, strlen(start));
    for (size_t i = 0; i < json_array_size(tags); i++) {
        if (line.length > 0)
            buffer_append(&line, " ", 1);
        for (const char *at = json_string_value(json_array_get(tags, i)); *at; at++)
            buffer_append(&line, *at == ' ' ? "-" : at, 1);
    }
    buffer_append(&line, "", 1);
    const char *copy = arena_copy(&draft->texts, line.bytes);
    buffer_free(&line);
    json_decref(tags);
    return copy;
}

bool draft_has_subtasks(const struct draft *draft)
{
    FOR_SUBTASKS (group, draft)
        if (group->name)
            return true;
    return false;
}

double draft_source_points(const struct draft_test *test, double points)
{
    if (test->is_all_or_nothing || test->scale <= 0 || points == 0)
        return test->source_points;
    return points / test->scale;
}

double draft_total(const struct draft *draft)
{
    return groups_full_score(&draft->groups, groups_node(&draft->groups, 0));
}

/* jansson makes no value from a text that is not UTF-8. */
static void check_json(struct exporter *self, bool is_made)
{
    if (!is_made)
        error_set(self->error, "a name or a setting cannot be written, because it is not UTF-8");
}

void export_refuse(struct exporter *self, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    if (!*self->refusal)
        stpcpy(self->refusal, text);
}

void export_note(struct exporter *self, const char *place, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    if (exporter_is_ok(self)) {
        strings_add(&self->notes, place ? place : self->draft->path);
        strings_add(&self->notes, text);
    }
}

void export_drop(struct exporter *self, const char *place, const char *kind, const char *format,
                 ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    export_note(self, place, "dropped: %s", text);
    if (!place && self->draft && *self->draft->path)
        place = self->draft->path;
    /* Whoever asks for plain files wants nothing but the tests. */
    if (self->target->format)
        warnings_add(self->warnings, kind, place, "dropped: %s", text);
}

void export_warn(struct exporter *self, const char *kind, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    if (!self->said)
        self->said = json_object();
    if (json_object_get(self->said, text))
        return;
    check_json(self, json_object_set_new_nocheck(self->said, text, json_null()) == 0);
    /* Whoever asks for plain files wants nothing but the tests. */
    if (!self->target->format)
        export_note(self, NULL, "%s", text);
    else
        warnings_add(self->warnings, kind, *self->draft->path ? self->draft->path : NULL, "%s",
                     text);
}

void export_warn_of_scores(struct exporter *self, const char *kind, const char *format, ...)
{
    char text[ERROR_BYTES];
    ERROR_FORMAT(text, format);
    export_warn(self, kind, "%s", text);
    self->has_warned_of_scores = true;
}

void export_file_in(struct exporter *self, const char *folder, struct draft_file file)
{
    char name[3 * NAME_BYTES];
    snprintf(name, sizeof name, "%s%s%s", self->folder, folder, file.name);
    self->nested_files += strchr(name + strlen(self->folder), '/') != NULL;
    self->bytes += file.text.length;
    if (exporter_is_ok(self))
        writer_add_stream(
            self->writer,
            &(struct item){.name = name,
                           .attributes = {.mode = (uint16_t)file.mode, .has_mode = file.mode != 0},
                           .size = file.text.length},
            blob_open(file.text), self->error);
}

void export_file(struct exporter *self, const char *name, struct blob text)
{
    export_file_in(self, "", (struct draft_file){.name = name, .text = text});
}

struct blob export_store(struct exporter *self, const char *bytes, size_t length)
{
    struct blob text;
    store_add_bytes(self->store, bytes, length, &text, self->error);
    return text;
}

void export_text(struct exporter *self, const char *name, const char *text)
{
    export_file(self, name, export_store(self, text, strlen(text)));
}

/* As JSON, if `comments` is NULL. */
static void export_tree(struct exporter *self, const char *name, json_t *value,
                        const char *comments)
{
    struct buffer text = {0};
    bool is_yaml = comments != NULL;
    check_json(self, value);
    if (is_yaml)
        buffer_append(&text, comments, strlen(comments));
    if (exporter_is_ok(self) && is_yaml)
        yaml_write(value, sink_of_buffer(&text), self->error);
    else if (exporter_is_ok(self))
        configuration_write_json(value, 4, sink_of_buffer(&text), self->error);
    if (text.length > CONFIGURATION_LIMIT)
        export_warn(self, "too-large", "%s is longer than luckypipe itself will read", name);
    export_file(self, name, export_store(self, text.bytes, text.length));
    buffer_free(&text);
    json_decref(value);
}

void export_json(struct exporter *self, const char *name, json_t *value)
{
    export_tree(self, name, value, NULL);
}

void export_yaml(struct exporter *self, const char *name, json_t *value)
{
    export_tree(self, name, value, "");
}

void export_commented_yaml(struct exporter *self, const char *name, const char *comments,
                           json_t *value)
{
    export_tree(self, name, value, comments);
}

void export_set(struct exporter *self, json_t *mapping, const char *key, json_t *value)
{
    check_json(self, json_object_set_new(mapping, key, value) == 0);
}

void export_append(struct exporter *self, json_t *list, json_t *value)
{
    check_json(self, json_array_append_new(list, value) == 0);
}

json_t *export_language_rules(struct exporter *self)
{
    const struct draft *draft = self->draft;
    json_t *settings = draft->language_rules && draft->origin == self->target->format
                           ? json_loads(draft->language_rules, 0, NULL)
                           : NULL;
    check_json(self, settings || !draft->language_rules || draft->origin != self->target->format);
    return settings;
}

json_t *export_number(double value)
{
    return value == floor(value) ? json_integer((json_int_t)value) : json_real(value);
}

struct test_names export_names(const char *stem, size_t number, size_t count,
                               const char *answer_suffix)
{
    int width = snprintf(NULL, 0, "%zu", count);
    struct test_names names;
    snprintf(names.input, sizeof names.input, "%.90s%0*zu.in", stem, width % 21, number);
    snprintf(names.answer, sizeof names.answer, "%.90s%0*zu.%.3s", stem, width % 21, number,
             answer_suffix);
    return names;
}

struct test_names export_leaf_names(const struct exporter *self, const struct node *leaf)
{
    const struct draft_test *test = draft_case(self->draft, leaf);
    return export_names(leaf->is_sample ? "sample" : "",
                        leaf->is_sample ? test->sample_number : test->number, 0, "out");
}

void export_test(struct exporter *self, const struct draft_test *test,
                 const struct test_names *names)
{
    export_file(self, names->input, test->input);
    export_file(self, names->answer, test->answer);
}

void export_tests(struct exporter *self, const struct vector *tests, const char *stem,
                  size_t before)
{
    for (size_t i = 0; i < tests->count; i++) {
        struct test_names names = export_names(stem, before + i + 1, 0, "out");
        export_test(self, draft_test(tests, i), &names);
    }
}

static const char *keep(struct exporter *self, struct draft *draft, const char *text)
{
    const char *copy = exporter_is_ok(self) ? arena_copy(&draft->texts, text) : NULL;
    check_json(self, copy);
    return copy ? copy : "";
}

const char *export_load(struct exporter *self, struct draft *draft, struct blob text)
{
    struct buffer bytes = {0};
    if (exporter_is_ok(self) && stream_read_whole(blob_open(text), &bytes, self->error))
        buffer_append(&bytes, "", 1);
    const char *copy = keep(self, draft, bytes.bytes);
    buffer_free(&bytes);
    return copy;
}

const char *export_keep(struct exporter *self, struct draft *draft, struct printing *printing)
{
    printing_close(printing);
    const char *copy = keep(self, draft, printing->text);
    free(printing->text);
    return copy;
}
