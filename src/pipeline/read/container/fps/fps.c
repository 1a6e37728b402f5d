#include "pipeline/read/container/fps/fps.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/memory.h"
#include "base/utf8.h"
#include "base/words.h"
#include "pipeline/read/container/scan.h"
#include "pipeline/read/container/types.h"
#include "pipeline/read/naming/purpose.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A statement with its pictures inside can be longer; it is then noted as too long. */
enum { SETTING_LIMIT = 256 << 10, SAMPLE_LIMIT = 4 << 20 };

enum element_kind { TEST, SAMPLE, SETTING, CODE, PICTURE };

static const struct fps_element {
    const char *name;
    enum element_kind kind;
    bool is_answer;
} elements[] = {
    {"test_input", TEST, false},      {"test_output", TEST, true},
    {"sample_input", SAMPLE, false},  {"sample_output", SAMPLE, true},
    {"title", SETTING, false},        {"time_limit", SETTING, false},
    {"memory_limit", SETTING, false}, {"description", SETTING, false},
    {"input", SETTING, false},        {"output", SETTING, false},
    {"hint", SETTING, false},         {"spj", SETTING, false},
    {"tpj", SETTING, false},          {"interactor", SETTING, false},
    {"img", PICTURE, false},          {"solution", CODE, false},
    {"template", CODE, false},        {"source", SETTING, false},
    {"prepend", CODE, false},         {"append", CODE, false},
    {"remote_oj", SETTING, false},
};

static void enqueue(struct fps_items *items, enum fps_event_kind kind, const char *bytes,
                    size_t length)
{
    struct buffer *queue = &items->queue;
    struct fps_event event = {kind, length};
    /* expat hands over text a line at a time. */
    if (kind == FPS_TEXT && items->last_text > 0) {
        memcpy(&event, queue->bytes + items->last_text - 1, sizeof event);
        event.length += length;
        memcpy(queue->bytes + items->last_text - 1, &event, sizeof event);
    } else {
        items->last_text = kind == FPS_TEXT ? queue->length + 1 : 0;
        buffer_append(queue, (const char *)&event, sizeof event);
    }
    buffer_append(queue, bytes, length);
}

static void open_member(struct fps_items *items, const char *folder, const char *stem,
                        const char *suffix)
{
    char name[512];
    int length =
        snprintf(name, sizeof name, "%" PRIu64 "/%s%s%s", items->number, folder, stem, suffix);
    enqueue(items, FPS_OPEN, name, (size_t)length + 1);
}

static void close_member(struct fps_items *items)
{
    if (items->places)
        vector_add(items->places, &items->place, sizeof items->place);
    enqueue(items, FPS_CLOSE, NULL, 0);
}

static bool is_plain_name(const char *name)
{
    return name && *name && *name != '.' && strlen(name) < 200 && !strpbrk(name, "/\\");
}

/* An answer without a name belongs to the input with its number. */
static void open_test(struct fps_items *items, bool is_answer, const char *name)
{
    uint64_t number = ++items->counts[0][is_answer];
    char stem[sizeof items->input_name];
    if (is_plain_name(name))
        stpcpy(stem, name);
    else if (is_answer && number == items->counts[0][0])
        stpcpy(stem, items->input_name);
    else
        snprintf(stem, sizeof stem, "%" PRIu64, number);
    if (!is_answer)
        stpcpy(items->input_name, stem);
    open_member(items, "", stem, is_answer ? ".out" : ".in");
}

static bool set(struct fps_items *items, const char *key, const char *suffix, json_t *value)
{
    char name[64];
    snprintf(name, sizeof name, "%s%s", key, suffix);
    return json_object_set_new(items->settings, name, value) == 0 ||
           error_memory(&items->xml.error);
}

static bool open_element(struct fps_items *items, const char *name, const char **attributes)
{
    for (size_t i = 0; i < COUNT_OF(elements) && !items->element; i++)
        if (strcmp(elements[i].name, name) == 0)
            items->element = &elements[i];
    items->text.length = 0;
    items->is_too_long = false;
    items->in_element = true;
    snprintf(items->name, sizeof items->name, "%s", utf8_is_ascii(name) ? name : "element");
    if (!items->element)
        return true;
    items->place.is_named = is_plain_name(xml_attribute(attributes, "name"));
    xml_locate_tag(&items->xml, &items->place.start, &items->place.content);
    if (items->element->kind == TEST) {
        open_test(items, items->element->is_answer, xml_attribute(attributes, "name"));
        return true;
    }
    const char *unit = xml_attribute(attributes, "unit"),
               *language = xml_attribute(attributes, "language");
    bool has_language = items->element->kind == CODE && language && utf8_is_ascii(language);
    snprintf(items->language, sizeof items->language, "%s%.20s", has_language ? " " : "",
             has_language ? language : "");
    if (items->element->kind == SETTING && language &&
        !set(items, name, "_language", json_string(language)))
        return false;
    return !unit || set(items, name, "_unit", json_string(unit));
}

/* Appends the digest of the markup so far to a list, whose key starts with the element's name. */
static bool add_digest(struct fps_items *items, const char *name)
{
    char key[sizeof items->name + 20], hex[DIGEST_HEX_BYTES];
    struct digest digest = sha256_finish(&items->markup);
    digest_hex(&digest, hex);
    snprintf(key, sizeof key, "%s#digest", name);
    if (!json_object_get(items->settings, key) && !set(items, key, "", json_array()))
        return false;
    return json_array_append_new(json_object_get(items->settings, key), json_string(hex)) == 0 ||
           error_memory(&items->xml.error);
}

static void digest_tag(struct fps_items *items, unsigned depth, const char *name,
                       const char **attributes)
{
    if (depth == 1 || (depth == 3 && items->in_item)) {
        sha256_start(&items->markup);
        items->is_incomplete = false;
    }
    items->is_incomplete |= depth > 3;
    sha256_add_text(&items->markup, name);
    for (; *attributes; attributes += 2) {
        items->is_incomplete |= !words_contain("name unit language ", attributes[0]);
        sha256_add_text(&items->markup, attributes[0]);
        sha256_add_text(&items->markup, attributes[1]);
    }
}

static bool on_open(void *context, unsigned depth, const char *name, const char **attributes)
{
    struct fps_items *items = context;
    if (items->adds_digests)
        digest_tag(items, depth, name, attributes);
    if (depth == 1) {
        items->is_other_xml = strcmp(name, "fps") != 0;
        return !items->is_other_xml || error_unsupported(&items->xml.error, "XML that is not FPS");
    }
    if (depth == 2 && strcmp(name, "item") == 0) {
        items->in_item = true;
        items->number++;
        memset(items->counts, 0, sizeof items->counts);
        json_object_clear(items->settings);
        if (items->adds_digests && items->number == 1 && !add_digest(items, "fps"))
            return false;
    }
    return depth != 3 || !items->in_item || open_element(items, name, attributes);
}

/* Notes that the current element, which is not one of those above, has these bytes. */
static bool note_other_text(struct fps_items *items, const char *bytes, size_t length)
{
    enum { OTHERS_LISTED = 100 };
    while (length > 0 && is_blank(bytes[length - 1]))
        length--;
    if (length == 0 || !items->lists_others || !items->in_element)
        return true;
    if (!json_object_get(items->settings, FPS_OTHERS_KEY) &&
        !set(items, FPS_OTHERS_KEY, "", json_object()))
        return false;
    json_t *others = json_object_get(items->settings, FPS_OTHERS_KEY);
    return json_object_size(others) == OTHERS_LISTED ||
           json_object_set_new(others, items->name, json_true()) == 0 ||
           error_memory(&items->xml.error);
}

static bool on_text(void *context, const char *bytes, size_t length)
{
    struct fps_items *items = context;
    if (items->adds_digests && items->in_element &&
        !(items->element && items->element->kind == TEST))
        sha256_add(&items->markup, bytes, length);
    if (!items->element)
        return note_other_text(items, bytes, length);
    if (items->element->kind == TEST) {
        enqueue(items, FPS_TEXT, bytes, length);
        return true;
    }
    size_t limit = items->element->kind == SAMPLE || items->element->kind == PICTURE
                       ? SAMPLE_LIMIT
                       : SETTING_LIMIT;
    items->is_too_long |= items->text.length + length > limit;
    if (items->is_too_long)
        return true;
    buffer_append(&items->text, bytes, length);
    return true;
}

static bool is_all_blank(const struct buffer *text)
{
    for (size_t i = 0; i < text->length; i++)
        if (!is_blank(text->bytes[i]))
            return false;
    return true;
}

/* An item that has no sample still has the elements, empty.  Nor is a sample's answer of any use
 * without its input. */
static bool close_sample(struct fps_items *items, bool is_answer)
{
    uint64_t *counts = items->counts[1];
    if (items->is_too_long)
        return error_unsupported(&items->xml.error, "a sample is longer than the limit of 4 MiB");
    if (is_answer ? counts[1] == counts[0] : is_all_blank(&items->text))
        return true;
    char stem[24];
    snprintf(stem, sizeof stem, "%" PRIu64, ++counts[is_answer]);
    open_member(items, "sample/", stem, is_answer ? ".out" : ".in");
    enqueue(items, FPS_TEXT, items->text.bytes, items->text.length);
    close_member(items);
    return true;
}

/* An item may have many.  One that is too long, or past the first few, is listed without its code.
 */
static bool close_solution(struct fps_items *items)
{
    enum { SOLUTIONS_KEPT = 8, SOLUTIONS_LISTED = 100 };
    if (is_all_blank(&items->text) && !items->is_too_long)
        return true;
    if (!json_object_get(items->settings, "solution") && !set(items, "solution", "", json_array()))
        return false;
    json_t *list = json_object_get(items->settings, "solution");
    bool is_kept = !items->is_too_long && json_array_size(list) < SOLUTIONS_KEPT;
    items->is_incomplete |= !is_kept;
    return json_array_size(list) == SOLUTIONS_LISTED ||
           json_array_append_new(list, json_pack("{ssss%}", "language",
                                                 items->language + (*items->language != '\0'),
                                                 "code", is_kept ? items->text.bytes : "",
                                                 is_kept ? items->text.length : 0)) == 0 ||
           error_memory(&items->xml.error);
}

/* It is kept as its address, a blank and its bytes in base64; or as false, once the item has many.
 */
static bool close_picture(struct fps_items *items)
{
    enum { PICTURES_BYTES = 2 << 20, PICTURES_LISTED = 1000 };
    if (!json_object_get(items->settings, "img") && !set(items, "img", "", json_array()))
        return false;
    json_t *list = json_object_get(items->settings, "img");
    size_t bytes = items->text.length;
    for (size_t i = 0; i < json_array_size(list); i++)
        bytes += json_string_length(json_array_get(list, i));
    bool is_kept = !items->is_too_long && items->text.length > 0 && bytes <= PICTURES_BYTES;
    return json_array_size(list) == PICTURES_LISTED ||
           json_array_append_new(list, is_kept ? json_stringn(items->text.bytes, items->text.length)
                                               : json_false()) == 0 ||
           error_memory(&items->xml.error);
}

static bool close_element(struct fps_items *items, const struct fps_element *element)
{
    if (element->kind == TEST) {
        close_member(items);
        return true;
    }
    if (element->kind == SAMPLE)
        return close_sample(items, element->is_answer);
    if (element->kind == PICTURE)
        return close_picture(items);
    if (strcmp(element->name, "solution") == 0)
        return close_solution(items);
    char key[64];
    snprintf(key, sizeof key, "%s%s", element->name, items->language);
    /* A repeated element replaces the earlier one, so that one is put aside. */
    json_t *earlier = json_object_get(items->settings, key);
    if (items->adds_digests && earlier &&
        !set(items, element->name, "#earlier", json_incref(earlier)))
        return false;
    if (items->is_too_long)
        return set(items, element->name, items->language, json_false());
    return is_all_blank(&items->text) || set(items, element->name, items->language,
                                             json_stringn(items->text.bytes, items->text.length));
}

static int enqueue_json(const char *bytes, size_t length, void *items)
{
    enqueue(items, FPS_TEXT, bytes, length);
    return 0;
}

static bool close_item(struct fps_items *items)
{
    items->in_item = false;
    open_member(items, "", FPS_ITEM_NAME, "");
    if (json_dump_callback(items->settings, enqueue_json, items, JSON_COMPACT) != 0)
        return error_memory(&items->xml.error);
    close_member(items);
    return true;
}

static bool on_close(void *context, unsigned depth)
{
    struct fps_items *items = context;
    const struct fps_element *element = items->element;
    if (depth == 4 && element && element->kind == PICTURE)
        return on_text(items, "\n", 1);
    if (depth == 3 && items->in_element) {
        items->element = NULL;
        items->in_element = false;
        xml_locate_tag(&items->xml, &items->place.content_end, &items->place.end);
        if (element && !close_element(items, element))
            return false;
        bool is_held = element && !items->is_too_long && !items->is_incomplete;
        return is_held || !items->adds_digests || add_digest(items, items->name);
    }
    return depth != 2 || !items->in_item || close_item(items);
}

void fps_items_start(struct fps_items *items)
{
    *items = (struct fps_items){.settings = json_object()};
    xml_start(&items->xml, (struct xml_handlers){items, on_open, on_text, on_close});
}

static void fps_items_free(struct fps_items *items)
{
    xml_free(&items->xml);
    buffer_free(&items->queue);
    buffer_free(&items->text);
    json_decref(items->settings);
}

struct fps {
    struct entries entries;
    struct stream *xml;
    bool is_inner;
    struct fps_items items;
    size_t taken;     /* of the queue */
    size_t text_left; /* of the event that is being taken */
    bool in_member;
};

struct prolog {
    bool has_markup, has_root, is_fps;
};

static void note_root(void *context, const XML_Char *name, const XML_Char **attributes)
{
    (void)attributes;
    struct prolog *prolog = context;
    if (!prolog->has_root)
        prolog->is_fps = strcmp(name, "fps") == 0;
    prolog->has_root = true;
}

static void note_declaration(void *context, const XML_Char *version, const XML_Char *encoding,
                             int standalone)
{
    (void)version, (void)encoding, (void)standalone;
    ((struct prolog *)context)->has_markup = true;
}

bool fps_may_start(const char *head, size_t length)
{
    if (!memchr(head, '<', size_min(length, 16)))
        return false;
    struct prolog prolog = {.has_markup = memmem(head, length, "<!DOCTYPE fps", 13) != NULL};
    XML_Parser parser = XML_ParserCreate(NULL);
    if (!parser)
        return true; /* opening it will say that memory has run out */
    XML_SetUserData(parser, &prolog);
    XML_SetStartElementHandler(parser, note_root);
    XML_SetXmlDeclHandler(parser, note_declaration);
    bool is_sound = XML_Parse(parser, head, (int)length, XML_FALSE) == XML_STATUS_OK;
    XML_ParserFree(parser);
    if (prolog.has_root)
        return prolog.is_fps;
    return prolog.has_markup && (is_sound || memmem(head, length, "fps", 3));
}

/* Returns 1 and the next event, whose bytes are left in the queue; 0 at the end; or -1. */
static int take_event(struct fps *fps, struct fps_event *event, struct error *error)
{
    struct buffer *queue = &fps->items.queue;
    while (fps->taken == queue->length) {
        if (fps->items.xml.ended)
            return 0;
        fps->taken = queue->length = fps->items.last_text = 0;
        if (!xml_advance(&fps->items.xml, fps->xml, error))
            return -1;
    }
    memcpy(event, queue->bytes + fps->taken, sizeof *event);
    fps->taken += sizeof *event;
    return 1;
}

static ssize_t read_member(struct stream *stream, char *bytes, size_t length, struct error *error)
{
    struct fps *fps = (struct fps *)stream;
    while (fps->in_member && fps->text_left == 0) {
        struct fps_event event = {FPS_CLOSE, 0};
        if (take_event(fps, &event, error) < 0)
            return -1;
        fps->in_member = event.kind == FPS_TEXT;
        fps->text_left = event.length;
    }
    length = size_min(length, fps->text_left);
    memcpy(bytes, fps->items.queue.bytes + fps->taken, length);
    fps->taken += length;
    fps->text_left -= length;
    return (ssize_t)length;
}

static int next_entry(struct entries *entries, struct entry *entry, struct error *error)
{
    struct fps *fps = (struct fps *)entries;
    fps->taken += fps->text_left;
    fps->text_left = 0;
    struct fps_event event;
    int found;
    while ((found = take_event(fps, &event, error)) > 0) {
        const char *bytes = fps->items.queue.bytes + fps->taken;
        fps->taken += event.length;
        if (event.kind == FPS_OPEN) {
            *entry = (struct entry){.name = bytes};
            fps->in_member = true;
            return 1;
        }
    }
    /* Within a source, other XML is just a file. */
    if (fps->items.is_other_xml && fps->is_inner) {
        error_clear(error);
        return 0;
    }
    return found;
}

static void close_entries(struct stream *stream)
{
    struct fps *fps = (struct fps *)stream;
    stream_close(fps->xml);
    fps_items_free(&fps->items);
    free(fps);
}

static struct entries *open_entries(struct container *container, struct error *error)
{
    struct fps *fps = xcalloc(1, sizeof *fps);
    fps->entries = (struct entries){.stream = {.read = read_member, .close = close_entries},
                                    .next = next_entry};
    fps->is_inner = container->outer != NULL;
    fps_items_start(&fps->items);
    fps->xml = container_take_stream(container, error);
    fps->items.adds_digests = container->scope->is_compared;
    fps->items.lists_others = container->scope->is_converted;
    if (fps->xml)
        return &fps->entries;
    close_entries(&fps->entries.stream);
    return NULL;
}

bool fps_find_places(struct container *container, struct vector *places, struct error *error)
{
    struct entries *entries = open_entries(container, error);
    if (!entries)
        return false;
    ((struct fps *)entries)->items.places = places;
    struct entry entry;
    while (next_entry(entries, &entry, error) > 0)
        continue;
    close_entries(&entries->stream);
    return !error_is_set(error) && (places->count == catalog_count(&container->catalog) ||
                                    error_set(error, SOURCE_CHANGED));
}

const struct container_type container_fps = {.is_archive = true, .open_entries = open_entries};
