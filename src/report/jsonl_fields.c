#include "report/jsonl_fields.h"

#include "base/sha256.h"

#include <string.h>

uint64_t field_number(const json_t *object, const char *key)
{
    return (uint64_t)json_integer_value(json_object_get(object, key));
}

double field_real(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

const char *field_text(struct fields *fields, const char *key)
{
    char hex_key[32];
    snprintf(hex_key, sizeof hex_key, "%s_hex", key);
    const char *hex = json_string_value(json_object_get(fields->json, hex_key));
    if (!hex)
        return json_string_value(json_object_get(fields->json, key));
    size_t length = strlen(hex) / 2;
    char *bytes = arena_take(&fields->names, length + 1);
    fields->is_lacking |= !hex_decode(hex, (uint8_t *)bytes, length);
    return bytes;
}

const char *field_required(struct fields *fields, const char *key)
{
    const char *value = field_text(fields, key);
    fields->is_lacking |= !value;
    return value;
}
