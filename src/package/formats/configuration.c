#include "package/formats/configuration.h"

#include "base/bytes.h"
#include "base/sha256.h"
#include "base/utf8.h"

#include <assert.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

/* An upper bound, which takes no memory to find. */
static size_t count_json_values(const struct buffer *text)
{
    size_t count = 0;
    for (size_t i = 0; i < text->length; i++)
        count += text->bytes[i] == ',' || text->bytes[i] == '[' || text->bytes[i] == '{';
    return count;
}

json_t *configuration_from_json(const struct buffer *text, struct syntax_error *error)
{
    *error = (struct syntax_error){0};
    if (text->length >= UTF8_BOM_BYTES && memcmp(text->bytes, UTF8_BOM, UTF8_BOM_BYTES) == 0) {
        *error = (struct syntax_error){.line = 1,
                                       .message = "JSON may not start with a byte order mark"};
        return NULL;
    }
    if (count_json_values(text) > CONFIGURATION_VALUE_LIMIT) {
        snprintf(error->message, sizeof error->message, "too many values: the limit is %d",
                 CONFIGURATION_VALUE_LIMIT);
        return NULL;
    }
    json_error_t failure;
    json_t *value =
        json_loadb(text->length > 0 ? text->bytes : "", text->length, JSON_ALLOW_NUL, &failure);
    if (!value) {
        error->line = failure.line > 0 ? (uint64_t)failure.line : 0;
        snprintf(error->message, sizeof error->message, "%s", failure.text);
    }
    return value;
}

uint64_t configuration_line(const json_t *mapping)
{
    return (uint64_t)json_integer_value(json_object_get(mapping, CONFIGURATION_LINE_KEY));
}

const json_t *configuration_get(const json_t *mapping, const char *key)
{
    const json_t *value = json_object_get(mapping, key);
    return json_is_null(value) ? NULL : value;
}

const char *configuration_text(const json_t *mapping, const char *key)
{
    const char *text = json_string_value(json_object_get(mapping, key));
    return text && *text ? text : NULL;
}

double configuration_number(const json_t *mapping, const char *key)
{
    const char *text = configuration_text(mapping, key);
    double value = text ? strtod(text, NULL) : json_number_value(json_object_get(mapping, key));
    return isfinite(value) && value > 0 && value < 1e15 ? value : 0;
}

bool configuration_flag(const json_t *mapping, const char *key)
{
    const char *text = configuration_text(mapping, key);
    if (text)
        return strcasecmp(text, "true") == 0 || strcasecmp(text, "yes") == 0;
    return json_is_true(json_object_get(mapping, key));
}

void configuration_set_hex(json_t *mapping, const char *key, const uint8_t *bytes, size_t count)
{
    char hex[DIGEST_HEX_BYTES];
    struct digest digest = {{0}};
    assert(count <= sizeof digest.bytes);
    memcpy(digest.bytes, bytes, count);
    digest_hex(&digest, hex);
    hex[2 * count] = '\0';
    const char *old = configuration_text(mapping, key);
    if ((old && strcmp(old, hex) == 0))
        return;
    json_object_set_new(mapping, key, json_string(hex));
}

struct dumping {
    struct sink out;
    struct error *error;
};

static int dump(const char *bytes, size_t length, void *context)
{
    const struct dumping *dumping = context;
    return sink_write(dumping->out, bytes, length, dumping->error) ? 0 : -1;
}

bool configuration_write_json(const json_t *value, size_t indent, struct sink out,
                              struct error *error)
{
    return json_dump_callback(value, dump, &(struct dumping){out, error},
                              JSON_INDENT(indent) | JSON_REAL_PRECISION(15)) == 0 ||
           error_set(error, "a value cannot be written as JSON");
}

static void trim(const char **start, const char **end)
{
    while (*start < *end && is_blank(**start))
        ++*start;
    while (*end > *start && is_blank((*end)[-1]))
        --*end;
}

/* Takes over the reference to the value. */
static void add_other(json_t *settings, json_t *value)
{
    if (!json_object_get(settings, CONFIGURATION_OTHER_KEY))
        json_object_set_new_nocheck(settings, CONFIGURATION_OTHER_KEY, json_array());
    json_array_append_new(json_object_get(settings, CONFIGURATION_OTHER_KEY), value);
}

static void add_other_line(json_t *settings, const char *line, const char *end)
{
    add_other(settings, json_stringn_nocheck(line, (size_t)(end - line)));
}

static void add_setting(json_t *settings, const char *line, const char *end, char comment)
{
    if (line == end || *line == ';' || *line == '#')
        return;
    const char *equals = memchr(line, '=', (size_t)(end - line)), *key_end = equals;
    if (!equals) {
        add_other_line(settings, line, end);
        return;
    }
    trim(&line, &key_end);
    const char *start = equals + 1;
    trim(&start, &end);
    /* A comment may follow. */
    bool is_quoted = end - start >= 2 && (*start == '"' || *start == '\'');
    const char *stop = is_quoted ? memrchr(start + 1, *start, (size_t)(end - start - 1))
                                 : memchr(start, comment, (size_t)(end - start));
    /* After a quote within the value, what looks like a comment may be part of a string. */
    bool may_be_cut =
        !is_quoted && stop &&
        (memchr(start, '"', (size_t)(stop - start)) || memchr(start, '\'', (size_t)(stop - start)));
    json_t *earlier = json_object_getn(settings, line, (size_t)(key_end - line));
    if (may_be_cut)
        add_other_line(settings, stop, end);
    if (earlier)
        add_other(settings, json_incref(earlier));
    start += is_quoted && stop;
    end = stop ? stop : end;
    if (!is_quoted)
        trim(&start, &end);
    json_object_setn_new_nocheck(settings, line, (size_t)(key_end - line),
                                 json_stringn_nocheck(start, (size_t)(end - start)));
}

/* Returns the mapping that the lines after "[name]", or one more "[[name]]", add to. */
static json_t *open_section(json_t *settings, const char *line, const char *end)
{
    bool is_list = end - line > 1 && line[1] == '[';
    const char *name = line + 1 + is_list, *close = memchr(name, ']', (size_t)(end - name));
    size_t length = (size_t)((close ? close : end) - name);
    json_t *section = json_object();
    if (!is_list) {
        json_object_setn_new_nocheck(settings, name, length, section);
        return section;
    }
    if (!json_is_array(json_object_getn(settings, name, length)))
        json_object_setn_new_nocheck(settings, name, length, json_array());
    json_array_append_new(json_object_getn(settings, name, length), section);
    return section;
}

static json_t *read_lines(const struct buffer *text, bool is_toml, struct syntax_error *error)
{
    json_t *settings = json_object(), *section = settings;
    struct bom bom = {0};
    size_t lines = 0;
    for (size_t at = bom_take(&bom, text->bytes, text->length), next;
         at < text->length && lines++ < CONFIGURATION_VALUE_LIMIT; at = next) {
        const char *line = text->bytes + at, *end = line;
        while (end < text->bytes + text->length && *end != '\n' && *end != '\r')
            end++;
        next = (size_t)(end - text->bytes) + 1;
        trim(&line, &end);
        if (line < end && *line == '[' && !is_toml) {
            add_other_line(settings, line, text->bytes + text->length);
            break;
        }
        if (line < end && *line == '[')
            section = open_section(settings, line, end);
        else
            add_setting(section, line, end, is_toml ? '#' : ';');
    }
    *error = (struct syntax_error){0};
    if (lines <= CONFIGURATION_VALUE_LIMIT)
        return settings;
    snprintf(error->message, sizeof error->message, "too many lines: the limit is %d",
             CONFIGURATION_VALUE_LIMIT);
    json_decref(settings);
    return NULL;
}

json_t *configuration_from_ini(const struct buffer *text, struct syntax_error *error)
{
    return read_lines(text, false, error);
}

json_t *configuration_from_toml(const struct buffer *text, struct syntax_error *error)
{
    return read_lines(text, true, error);
}

const char *configuration_key_name(const char *key)
{
    if (*key != *CONFIGURATION_NOTE)
        return key;
    if (strcmp(key, CONFIGURATION_TEXT_KEY) == 0 || strcmp(key, CONFIGURATION_OTHER_KEY) == 0)
        return "";
    return element_name_of_key(key);
}

bool configuration_values_equal(const json_t *a, const json_t *b)
{
    if (json_is_array(a) && json_is_array(b)) {
        bool are_equal = json_array_size(a) == json_array_size(b);
        for (size_t i = 0; are_equal && i < json_array_size(a); i++)
            are_equal = configuration_values_equal(json_array_get(a, i), json_array_get(b, i));
        return are_equal;
    }
    if (!json_is_object(a) || !json_is_object(b))
        return json_equal(a, b);
    const char *key;
    json_t *value;
    json_object_foreach((json_t *)a, key, value)
    {
        if (strcmp(key, CONFIGURATION_LINE_KEY) != 0 &&
            !configuration_values_equal(value, json_object_get(b, key)))
            return false;
    }
    return json_object_size(a) == json_object_size(b);
}

bool configuration_is_quoted(const json_t *mapping, const char *key)
{
    char note[64];
    snprintf(note, sizeof note, CONFIGURATION_NOTE "quoted %s", key);
    return json_object_get(mapping, note) != NULL;
}

bool configuration_real(const json_t *value, double *real)
{
    const char *text = json_string_value(value);
    char *end = NULL;
    *real = text ? strtod(text, &end) : json_number_value(value);
    return (text ? end > text && !*end : json_is_number(value)) && fabs(*real) < 1e15;
}
