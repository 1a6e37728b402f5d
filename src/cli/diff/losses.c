/* Looks in a converted package for the programs and statements of the original. */
#include "cli/diff/diffing.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

#include "base/path.h"
#include "base/words.h"
#include "package/formats/configuration.h"
#include "run/build/package_files.h"

/* A bound on the search for a file's text within the new package's. */
enum { SEARCHED_FILES = 64 };

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || (byte & 0x80);
}

/* Returns the length of a TeX command, with its argument if that is not part of the text. */
static size_t command_length(const char *text, size_t left)
{
    char name[32];
    size_t length = 1;
    while (length < left && isalpha((unsigned char)text[length]))
        length++;
    snprintf(name, sizeof name, "%.*s", (int)length - 1, text + 1);
    const char *end =
        words_contain("problemname begin end ", name) ? memchr(text, '}', left) : NULL;
    return end ? (size_t)(end - text) + 1 : length;
}

/* Markup and escapes may have come between the words. */
static bool has_words_of(const struct buffer *text, const struct buffer *wanted)
{
    const char *at = text->bytes, *end = at + text->length;
    for (size_t i = 0, length; at && i < wanted->length; i += length + 1) {
        for (length = 0; i + length < wanted->length && is_in_word(wanted->bytes[i + length]);)
            length++;
        if (wanted->bytes[i] == '\\')
            length = command_length(wanted->bytes + i, wanted->length - i) - 1;
        else
            at = length > 0 ? memmem(at, (size_t)(end - at), wanted->bytes + i, length) : at;
        at = at && is_in_word(wanted->bytes[i]) ? at + length : at;
    }
    return at != NULL;
}

/* Whether the text is found in the new package.  A program may have been put behind an adapter, and
 * a statement into another file. */
static bool is_in_new_package(struct diffing *self, const struct diff_item *item)
{
    const struct side *side = &self->sides[NEW];
    struct span span = side->spans[self->sides[OLD].counterparts[item->package]];
    struct buffer wanted, text;
    bool is_program = item->kind == DIFF_ITEM_PROGRAM, is_found = false,
         is_loaded = item_load(self, OLD, item, &wanted) && wanted.length > 0;
    for (size_t i = span.first, tries = 0;
         is_loaded && !is_found && i < span.end && tries < SEARCHED_FILES; i++) {
        const struct diff_item *other = item_at(side, i);
        is_found =
            other->kind != DIFF_ITEM_TEST && fingerprints_agree(other->own.print, item->own.print);
        if (other->partner != UNPAIRED || other->kind == DIFF_ITEM_TEST ||
            is_program != (other->kind == DIFF_ITEM_PROGRAM) || is_found)
            continue;
        tries++;
        is_found =
            item_load(self, NEW, other, &text) && text.length > 0 &&
            (is_program ? memmem(text.bytes, text.length, wanted.bytes, wanted.length) != NULL
                        : has_words_of(&text, &wanted));
        buffer_free(&text);
    }
    buffer_free(&wanted);
    return is_found;
}

/* QDUOJ and FPS keep the statement among the settings. */
static bool has_lost_statement(struct diffing *self, const struct diff_item *item)
{
    if (!path_has_suffix(item->name, ".json"))
        return false;
    struct buffer text;
    struct syntax_error failure = {0};
    json_t *settings =
        item_load(self, OLD, item, &text) ? configuration_from_json(&text, &failure) : NULL;
    buffer_free(&text);
    const char *statement = configuration_text(settings, "description");
    if (!statement)
        statement = configuration_text(configuration_get(settings, "description"), "value");
    bool is_lost = statement && *statement &&
                   !is_in_new_package(self, &(struct diff_item){.own = {.text = statement},
                                                                .package = item->package,
                                                                .kind = DIFF_ITEM_OTHER});
    json_decref(settings);
    return is_lost;
}

/* A standard checker's loss shows as a comparison, and judges supply testlib themselves. */
bool item_is_lost(struct diffing *self, const struct diff_item *item)
{
    const struct dataset *dataset = self->sides[OLD].job->dataset;
    if (item->own.member && dataset->parts[item->own.member->id] == PART_CONFIGURATION)
        return has_lost_statement(self, item);
    return !(item->program && item->program->is_replaced_by_comparison) &&
           strcmp(path_base(item->name), TESTLIB_NAME) != 0 && !is_in_new_package(self, item);
}
