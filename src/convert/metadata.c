#include "convert/metadata.h"

#include "base/words.h"
#include "package/formats/configuration.h"

/* These are no loss: they follow from the tests, or describe the machine that made the package. */
#define DERIVED_KEYS "output_md5 test_case_number cpu-name cpu-speed show_test_data_groups "

/* Returns a new text from a text, a number, or a list of those and of mappings with a name. */
static json_t *joined(const json_t *value)
{
    if (json_is_object(value))
        value = json_object_get(value, "name");
    if (!json_is_array(value))
        return json_is_string(value) ? json_copy((json_t *)value) : NULL;

    struct buffer text = {0};
    for (size_t i = 0; i < json_array_size(value); i++) {
        json_t *item = joined(json_array_get(value, i));
        if (item && text.length > 0)
            buffer_append(&text, ", ", strlen(", "));
        if (item)
            buffer_append(&text, json_string_value(item), json_string_length(item));
        json_decref(item);
    }
    json_t *result = text.length > 0 ? json_stringn(text.bytes, text.length) : NULL;
    buffer_free(&text);
    return result;
}

/* Kattis's later format has "credits", which is an author's name or a mapping of roles.  The other
 * roles stay under that key. */
static void read_credits(json_t *metadata)
{
    json_t *credits = json_object_get(metadata, "credits");
    json_t *author =
        joined(json_is_object(credits) ? json_object_get(credits, "authors") : credits);
    if (!author || json_object_get(metadata, "author")) {
        json_decref(author);
        return;
    }
    json_object_set_new(metadata, "author", author);
    if (json_object_size(credits) <= 1U + (configuration_line(credits) > 0))
        json_object_del(metadata, "credits");
}

/* In that format, a source may also be a mapping with an address, or a list of sources. */
static void read_source(json_t *metadata)
{
    const json_t *source = json_object_get(metadata, "source");
    json_t *name = joined(source);
    if (!name)
        return;
    for (size_t i = 0; i == 0 || i < json_array_size(source); i++) {
        json_t *address =
            json_object_get(json_is_array(source) ? json_array_get(source, i) : source, "url");
        if (address)
            json_object_set(
                metadata, json_object_get(metadata, "source_url") ? "url" : "source_url", address);
    }
    json_object_set_new(metadata, "source", name);
}

/* Hydro has "tag", QDUOJ and Polygon "tags", and Kattis "keywords", which may be one line. */
static void read_tags(json_t *metadata)
{
    static const char *const keys[] = {"tag", "tags", "keywords"};
    json_t *tags = json_array();
    for (size_t i = 0; i < sizeof keys / sizeof *keys; i++) {
        const json_t *value = json_object_get(metadata, keys[i]);
        struct strings words = {0};
        if (json_is_string(value))
            words_split(json_string_value(value), &words);
        for (size_t j = 0; j < words.count; j++)
            json_array_append_new(tags, json_string(words.items[j]));
        for (size_t j = 0; j < json_array_size(value); j++)
            json_array_append_new(tags, joined(json_array_get(value, j)));
        strings_free(&words);
        json_object_del(metadata, keys[i]);
    }
    if (json_array_size(tags) > 0)
        json_object_set(metadata, "tags", tags);
    json_decref(tags);
}

void metadata_read(struct draft *draft)
{
    const struct package *package = draft->package;
    json_t *metadata = package->metadata ? json_loads(package->metadata, 0, NULL) : NULL;
    draft->metadata = metadata = metadata ? metadata : json_object();

    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(metadata, next, key, value)
    {
        bool repeats_id = package->id && words_contain("externalid short-name ", key) &&
                          json_is_string(value) &&
                          strcmp(json_string_value(value), package->id) == 0;
        if (words_contain(DERIVED_KEYS, key) || repeats_id)
            json_object_del(metadata, key);
    }
    if (package->id)
        json_object_set_new(metadata, "id", json_string(package->id));
    read_credits(metadata);
    read_source(metadata);
    read_tags(metadata);
}
