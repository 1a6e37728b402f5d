#include "convert/target/yaml_write.h"

#include "base/words.h"

#include <stdio.h>
#include <string.h>
#include <yaml.h>

#define QUOTED_KEYS                                                                                \
    "title name filename author rights_owner source source_url keywords pid tag "                  \
    "args_format_string "

struct output {
    struct sink sink;
    struct error *error;
};

static int give(void *context, unsigned char *bytes, size_t length)
{
    const struct output *output = context;
    return sink_write(output->sink, (const char *)bytes, length, output->error);
}

static bool emit_scalar(yaml_emitter_t *emitter, const char *text, bool is_quoted)
{
    yaml_event_t event;
    return yaml_scalar_event_initialize(
               &event, NULL, NULL, (yaml_char_t *)text, (int)strlen(text), 1, 1,
               is_quoted ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE) &&
           yaml_emitter_emit(emitter, &event);
}

static bool emit(yaml_emitter_t *emitter, json_t *value, bool is_quoted);

static bool emit_sequence(yaml_emitter_t *emitter, json_t *list, bool is_quoted)
{
    yaml_event_t event;
    bool ok =
        yaml_sequence_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_SEQUENCE_STYLE) &&
        yaml_emitter_emit(emitter, &event);
    for (size_t i = 0; ok && i < json_array_size(list); i++)
        ok = emit(emitter, json_array_get(list, i), is_quoted);
    return ok && yaml_sequence_end_event_initialize(&event) && yaml_emitter_emit(emitter, &event);
}

static bool emit_mapping(yaml_emitter_t *emitter, json_t *mapping)
{
    yaml_event_t event;
    bool ok =
        yaml_mapping_start_event_initialize(&event, NULL, NULL, 1, YAML_BLOCK_MAPPING_STYLE) &&
        yaml_emitter_emit(emitter, &event);
    for (void *at = json_object_iter(mapping); ok && at; at = json_object_iter_next(mapping, at)) {
        const char *key = json_object_iter_key(at);
        ok = emit_scalar(emitter, key, false) &&
             emit(emitter, json_object_iter_value(at), words_contain(QUOTED_KEYS, key));
    }
    return ok && yaml_mapping_end_event_initialize(&event) && yaml_emitter_emit(emitter, &event);
}

static bool emit(yaml_emitter_t *emitter, json_t *value, bool is_quoted)
{
    if (json_is_array(value))
        return emit_sequence(emitter, value, is_quoted);
    if (json_is_object(value))
        return emit_mapping(emitter, value);
    if (json_is_string(value))
        return emit_scalar(emitter, json_string_value(value), is_quoted);
    if (json_is_boolean(value))
        return emit_scalar(emitter, json_is_true(value) ? "true" : "false", false);
    char number[40];
    snprintf(number, sizeof number, "%.15g", json_number_value(value));
    return emit_scalar(emitter, number, false);
}

bool yaml_write(json_t *value, struct sink out, struct error *error)
{
    yaml_emitter_t emitter;
    yaml_event_t event;
    struct output output = {out, error};
    if (!yaml_emitter_initialize(&emitter))
        memory_exhausted();
    yaml_emitter_set_output(&emitter, give, &output);
    yaml_emitter_set_unicode(&emitter, 1);
    yaml_emitter_set_width(&emitter, -1);
    bool ok = yaml_stream_start_event_initialize(&event, YAML_UTF8_ENCODING) &&
              yaml_emitter_emit(&emitter, &event) &&
              yaml_document_start_event_initialize(&event, NULL, NULL, NULL, 1) &&
              yaml_emitter_emit(&emitter, &event) && emit(&emitter, value, false) &&
              yaml_document_end_event_initialize(&event, 1) &&
              yaml_emitter_emit(&emitter, &event) && yaml_emitter_flush(&emitter);
    yaml_emitter_delete(&emitter);
    return ok || error_memory(error);
}
