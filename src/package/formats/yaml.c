/* YAML, from libyaml's events.  An alias shares its anchor's value, so it takes no memory; but
 * readers walk it each time, so it counts towards the limit as all that it stands for. */
#include "package/formats/configuration.h"

#include <stdio.h>
#include <string.h>
#include <yaml.h>

struct loader {
    yaml_parser_t parser;
    const struct buffer *text;
    uint64_t line;   /* of the last event */
    bool is_quoted;  /* the last value was a scalar in quotes */
    json_t *anchors; /* by name: the value, and how many values it holds */
    uint64_t values;
    struct syntax_error *error;
};

static json_t *refuse(struct loader *loader, const yaml_event_t *event, const char *message)
{
    loader->error->line = event->start_mark.line + 1;
    snprintf(loader->error->message, sizeof loader->error->message, "%s", message);
    return NULL;
}

static bool next_event(struct loader *loader, yaml_event_t *event)
{
    const yaml_parser_t *parser = &loader->parser;
    if (yaml_parser_parse(&loader->parser, event)) {
        loader->line = event->start_mark.line + 1;
        return true;
    }
    struct syntax_error *error = loader->error;
    if (parser->error == YAML_MEMORY_ERROR)
        memory_exhausted();
    error->line = parser->problem_mark.line + 1;
    /* A bad byte has only an offset. */
    if (parser->error == YAML_READER_ERROR)
        for (size_t i = 0; i < parser->problem_offset && i < loader->text->length; i++)
            error->line += loader->text->bytes[i] == '\n';
    snprintf(error->message, sizeof error->message, "%s",
             parser->problem ? parser->problem : "not YAML");
    return false;
}

static json_t *load_value(struct loader *loader, const yaml_event_t *event, unsigned depth);

/* Returns NULL at the end of a collection, with *ended set, and on error. */
static json_t *load_next(struct loader *loader, unsigned depth, bool *ended)
{
    yaml_event_t event;
    if (!next_event(loader, &event))
        return NULL;
    *ended = event.type == YAML_SEQUENCE_END_EVENT || event.type == YAML_MAPPING_END_EVENT;
    json_t *value = *ended ? NULL : load_value(loader, &event, depth);
    yaml_event_delete(&event);
    return value;
}

static json_t *load_sequence(struct loader *loader, unsigned depth)
{
    json_t *sequence = json_array();
    bool ended = false;
    for (json_t *item; (item = load_next(loader, depth + 1, &ended));)
        json_array_append_new(sequence, item);
    if (ended)
        return sequence;
    json_decref(sequence);
    return NULL;
}

/* The key "<<" brings in what other mappings have and this one lacks. */
static void put(json_t *mapping, const json_t *key, json_t *value)
{
    const char *name = json_is_null(key) ? "" : json_string_value(key);
    if (!name)
        return;
    if (strcmp(name, "<<") != 0) {
        json_object_set(mapping, name, value);
        return;
    }
    if (json_is_object(value))
        json_object_update_missing(mapping, value);
    for (size_t i = 0; i < json_array_size(value); i++)
        if (json_is_object(json_array_get(value, i)))
            json_object_update_missing(mapping, json_array_get(value, i));
}

static void note_key(struct loader *loader, json_t *seen, const char *key)
{
    if (key && json_object_get(seen, key) && loader->error->repeated_key == 0) {
        loader->error->repeated_key = loader->line;
        snprintf(loader->error->message, sizeof loader->error->message, "%s", key);
    }
    if (!key)
        return;
    json_object_set_new_nocheck(seen, key, json_null());
}

static void note_quotes(const struct loader *loader, json_t *mapping, const json_t *key,
                        const json_t *value)
{
    char note[64];
    double number;
    snprintf(note, sizeof note, CONFIGURATION_NOTE "quoted %.40s",
             json_is_string(key) ? json_string_value(key) : "");
    const char *text = json_string_value(value);
    bool is_truth = text && words_contain("true false True False yes no on off ", text);
    if (!loader->is_quoted || !(is_truth || configuration_real(value, &number)))
        return;
    json_object_set_new_nocheck(mapping, note, json_true());
}

static json_t *load_mapping(struct loader *loader, const yaml_event_t *start, unsigned depth)
{
    json_t *mapping =
        json_pack("{sI}", CONFIGURATION_LINE_KEY, (json_int_t)start->start_mark.line + 1);
    json_t *seen = json_object();
    bool ended = false, ok = true;
    for (json_t *key; ok && (key = load_next(loader, depth + 1, &ended));) {
        note_key(loader, seen, json_string_value(key));
        json_t *value = load_next(loader, depth + 1, &ended);
        ok = value != NULL;
        if (ok) {
            put(mapping, key, value);
            note_quotes(loader, mapping, key, value);
        }
        json_decref(key);
        json_decref(value);
    }
    json_decref(seen);
    if (ok && ended)
        return mapping;
    json_decref(mapping);
    return NULL;
}

static json_t *load_scalar(struct loader *loader, const yaml_event_t *event)
{
    const char *text = (const char *)event->data.scalar.value;
    bool is_null = !*text || strcmp(text, "~") == 0 || strcmp(text, "null") == 0;
    loader->is_quoted = event->data.scalar.style != YAML_PLAIN_SCALAR_STYLE;
    if (is_null && event->data.scalar.style == YAML_PLAIN_SCALAR_STYLE)
        return json_null();
    return json_string_nocheck(text);
}

static json_t *load_alias(struct loader *loader, const yaml_event_t *event)
{
    const json_t *anchored =
        json_object_get(loader->anchors, (const char *)event->data.alias.anchor);
    if (!anchored)
        return refuse(loader, event, "an alias has no complete anchor before it");
    loader->values += (uint64_t)json_integer_value(json_array_get(anchored, 1));
    return json_incref(json_array_get(anchored, 0));
}

static json_t *load_value(struct loader *loader, const yaml_event_t *event, unsigned depth)
{
    uint64_t before = loader->values++;
    const yaml_char_t *anchor = NULL;
    json_t *value;
    if (depth > CONFIGURATION_DEPTH_LIMIT)
        return refuse(loader, event, "it is nested too deeply: the limit is 64");
    if (event->type == YAML_ALIAS_EVENT) {
        value = load_alias(loader, event);
    } else if (event->type == YAML_SCALAR_EVENT) {
        anchor = event->data.scalar.anchor;
        loader->values += event->data.scalar.length / 256; /* an alias may get it copied */
        value = load_scalar(loader, event);
    } else if (event->type == YAML_SEQUENCE_START_EVENT) {
        anchor = event->data.sequence_start.anchor;
        value = load_sequence(loader, depth);
    } else {
        anchor = event->data.mapping_start.anchor;
        value = load_mapping(loader, event, depth);
    }
    bool ok = value != NULL;
    if (ok && (loader->values > CONFIGURATION_VALUE_LIMIT ||
               loader->values > 1000 + 10 * loader->text->length))
        ok =
            refuse(loader, event,
                   "too many values, with its aliases: the limit is 200000, and ten for each byte");
    if (ok && anchor) {
        json_t *anchored = json_pack("[OI]", value, (json_int_t)(loader->values - before));
        json_object_set_new(loader->anchors, (const char *)anchor, anchored);
    }
    if (ok)
        return value;
    json_decref(value);
    return NULL;
}

/* Returns the type of the next event, or YAML_NO_EVENT on error. */
static yaml_event_type_t skip_event(struct loader *loader)
{
    yaml_event_t event;
    if (!next_event(loader, &event))
        return YAML_NO_EVENT;
    yaml_event_type_t type = event.type;
    yaml_event_delete(&event);
    return type;
}

static json_t *load_document(struct loader *loader)
{
    yaml_event_type_t type = skip_event(loader);
    if (type == YAML_STREAM_START_EVENT)
        type = skip_event(loader);
    if (type != YAML_DOCUMENT_START_EVENT)
        return type == YAML_STREAM_END_EVENT ? json_null() : NULL;
    bool ended;
    json_t *root = load_next(loader, 0, &ended);
    type = root && skip_event(loader) != YAML_NO_EVENT ? skip_event(loader) : YAML_NO_EVENT;
    if (type == YAML_DOCUMENT_START_EVENT)
        loader->error->second_document = loader->line;
    if (type != YAML_NO_EVENT)
        return root;
    json_decref(root);
    return NULL;
}

json_t *configuration_from_yaml(const struct buffer *text, struct syntax_error *error)
{
    _Static_assert(CONFIGURATION_VALUE_LIMIT == 200000 && CONFIGURATION_DEPTH_LIMIT == 64,
                   "the messages give the limits");
    *error = (struct syntax_error){0};
    struct loader loader = {.text = text, .anchors = json_object(), .error = error};
    if (!yaml_parser_initialize(&loader.parser))
        memory_exhausted();
    const char *bytes = text->length > 0 ? text->bytes : "";
    yaml_parser_set_input_string(&loader.parser, (const unsigned char *)bytes, text->length);
    json_t *root = load_document(&loader);
    yaml_parser_delete(&loader.parser);
    json_decref(loader.anchors);
    return json_is_null(root) ? json_object() : root;
}
