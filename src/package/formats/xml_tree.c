/* The part of configuration.h for XML. */
#include "base/bytes.h"
#include "package/formats/configuration.h"
#include "pipeline/read/container/fps/xml.h"

#include <stdio.h>
#include <string.h>

enum { KEY_BYTES = 300 };

struct tree_builder {
    struct xml_reader xml;
    json_t *open[XML_DEPTH_LIMIT + 1]; /* by depth */
    struct buffer text;                /* since the last tag */
    size_t values;
};

/* Moves the text since the last tag into an element, under a key. */
static void keep_text(struct tree_builder *self, json_t *element, const char *key)
{
    size_t length = self->text.length;
    while (length > 0 && is_blank(self->text.bytes[length - 1]))
        length--;
    self->text.length = 0;
    if (length == 0)
        return;
    json_object_set_new(element, key, json_stringn(self->text.bytes, length));
}

static bool on_open(void *context, unsigned depth, const char *name, const char **attributes)
{
    struct tree_builder *self = context;
    char key[KEY_BYTES];
    snprintf(key, sizeof key, CONFIGURATION_CHILD_KEY "%s", name);
    json_t *parent = self->open[depth - 1];
    if (!json_object_get(parent, key))
        json_object_set_new_nocheck(parent, key, json_array());
    self->open[depth] = json_pack("{sI}", CONFIGURATION_LINE_KEY,
                                  (json_int_t)XML_GetCurrentLineNumber(self->xml.parser));
    json_array_append_new(json_object_get(parent, key), self->open[depth]);
    for (self->values++; *attributes; attributes += 2, self->values++)
        json_object_set_new(self->open[depth], attributes[0], json_string(attributes[1]));
    /* No reader wants the text before an element, but diff must see it. */
    keep_text(self, self->open[depth], CONFIGURATION_OTHER_KEY);
    if (self->values > CONFIGURATION_VALUE_LIMIT)
        return error_set(&self->xml.error, "too many values: the limit is %d",
                         CONFIGURATION_VALUE_LIMIT);
    return true;
}

static bool on_text(void *context, const char *bytes, size_t length)
{
    struct tree_builder *self = context;
    for (; self->text.length == 0 && length > 0 && is_blank(*bytes); length--)
        bytes++;
    buffer_append(&self->text, bytes, length);
    return true;
}

static bool on_close(void *context, unsigned depth)
{
    struct tree_builder *self = context;
    keep_text(self, self->open[depth], CONFIGURATION_TEXT_KEY);
    return true;
}

json_t *configuration_from_xml(const struct buffer *text, struct syntax_error *error)
{
    struct tree_builder self = {.open = {json_object()}};
    struct error failure = {0};
    xml_start(&self.xml, (struct xml_handlers){&self, on_open, on_text, on_close});
    struct stream *stream = stream_of_memory(text->bytes, text->length);
    while (!error_is_set(&failure) && !self.xml.ended)
        xml_advance(&self.xml, stream, &failure);
    *error = (struct syntax_error){0};
    if (failure.kind == ERROR_MEMORY)
        memory_exhausted();
    if (error_is_set(&failure)) {
        error->line = XML_GetCurrentLineNumber(self.xml.parser);
        snprintf(error->message, sizeof error->message, "%.250s", failure.text);
        json_decref(self.open[0]);
    }
    stream_close(stream);
    xml_free(&self.xml);
    buffer_free(&self.text);
    return error_is_set(&failure) ? NULL : self.open[0];
}

const json_t *element_list(const json_t *element, const char *path)
{
    char key[KEY_BYTES];
    size_t length = strcspn(path, "/");
    snprintf(key, sizeof key, CONFIGURATION_CHILD_KEY "%.*s", (int)length, path);
    const json_t *list = json_object_get(element, key);
    return path[length] ? element_list(json_array_get(list, 0), path + length + 1) : list;
}

const json_t *element_find(const json_t *element, const char *path)
{
    return json_array_get(element_list(element, path), 0);
}

const char *element_text(const json_t *element, const char *path)
{
    return configuration_text(element_find(element, path), CONFIGURATION_TEXT_KEY);
}
