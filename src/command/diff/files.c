/* What has become of a package's programs, configuration and other files. */
#include "command/diff/diffing.h"

#include <ctype.h>
#include <string.h>

#include "base/path.h"
#include "base/words.h"
#include "engine/fetch.h"
#include "exec/kit.h"
#include "naming/layout.h"
#include "package/configuration.h"

/* Bounds on the search for a file's text within the new package's. */
enum { SEARCHED_BYTES = 4 << 20, SEARCHED_FILES = 64 };

/* The keys whose meaning is compared elsewhere, as limits, scoring or tests. */
#define SETTLED_KEYS                                                                               \
    "type id validation time memory time_limit memory_limit cases subtasks score checker "         \
    "checker_type filename "                                                                       \
    "title name validator_flags output_validator_flags output_validator_args "                     \
    "input_validator_flags input_validator_args accept_score reject_score on_reject grader_flags " \
    "range max_score score_aggregation require_pass test_cases pretest_test_cases points archive " \
    "test_case_score samples spj time_limit_unit memory_limit_unit solution output timeLimit "     \
    "memoryLimit subtaskId "

/* Keys that are settled count for nothing at any depth, and nor does what is empty. */
static bool holds_all(const json_t *ours, const json_t *theirs)
{
    const char *key;
    json_t *value;
    if (json_is_array(ours) || json_is_null(ours)) {
        bool ok = json_array_size(ours) == json_array_size(theirs);
        for (size_t i = 0; ok && i < json_array_size(ours); i++)
            ok = holds_all(json_array_get(ours, i), json_array_get(theirs, i));
        return ok;
    }
    if (!json_is_object(ours))
        return json_equal(ours, theirs);
    json_object_foreach((json_t *)ours, key, value)
    {
        if (*key != *CONFIGURATION_NOTE && !words_contain(SETTLED_KEYS, key) &&
            !holds_all(value, json_object_get(theirs, key)))
            return false;
    }
    return true;
}

static bool load(struct diffing *self, size_t s, const struct article *item, struct buffer *text)
{
    const struct member *member = item->own.member;
    *text = (struct buffer){0};
    return (!member || fetch_text(self->sides[s].job, member).length <= SEARCHED_BYTES) &&
           stream_read_whole(substance_open(&self->sides[s], &item->own, self->error), text,
                             self->error) &&
           text->length > 0;
}

/* Whether two versions of a configuration file differ in more than the settings that are compared
 * by meaning.  Either may be NULL. */
static bool has_other_news(struct diffing *self, const char *name,
                           const struct article *const both[SIDES], uint32_t new_package)
{
    bool is_json = path_has_suffix(name, ".json");
    if (words_contain("info hash.json .timelimit ", name))
        return false;
    if (!is_json && !path_has_suffix(name, ".yaml") && !path_has_suffix(name, ".yml"))
        return !self->has_new_settings[new_package];
    json_t *trees[SIDES];
    for (size_t s = 0; s < SIDES; s++) {
        struct buffer text = {0};
        struct syntax_error failure = {0};
        trees[s] = !both[s] || !load(self, s, both[s], &text) ? json_object()
                   : is_json ? configuration_from_json(&text, &failure)
                             : configuration_from_yaml(&text, &failure);
        if (failure.is_out_of_memory)
            error_memory(self->error);
        buffer_free(&text);
    }
    bool is_same = trees[OLD] && trees[NEW] && holds_all(trees[OLD], trees[NEW]) &&
                   holds_all(trees[NEW], trees[OLD]);
    json_decref(trees[OLD]);
    json_decref(trees[NEW]);
    return !is_same;
}

static bool is_in_word(char byte)
{
    return isalnum((unsigned char)byte) || (byte & 0x80);
}

/* Of one of TeX's, with its argument if that is no part of the text. */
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

/* A program may have been put behind an adapter, and a statement into another file. */
static bool lives_on(struct diffing *self, const struct article *item)
{
    const struct side *side = &self->sides[NEW];
    struct span span = side->spans[self->sides[OLD].counterparts[item->package]];
    struct buffer wanted, text;
    bool is_program = item->sort == SORT_PROGRAM, is_found = false,
         is_loaded = load(self, OLD, item, &wanted);
    for (size_t i = span.first, tries = 0;
         is_loaded && !is_found && i < span.end && tries < SEARCHED_FILES; i++) {
        const struct article *other = item_at(side, i);
        is_found =
            other->sort != SORT_TEST && fingerprints_agree(other->own.print, item->own.print);
        if (other->partner != UNPAIRED || other->sort == SORT_TEST ||
            is_program != (other->sort == SORT_PROGRAM) || is_found)
            continue;
        tries++;
        is_found =
            load(self, NEW, other, &text) &&
            (is_program ? memmem(text.bytes, text.length, wanted.bytes, wanted.length) != NULL
                        : has_words_of(&text, &wanted));
        buffer_free(&text);
    }
    buffer_free(&wanted);
    return is_found;
}

/* A standard checker's loss shows as a comparison, and judges supply testlib themselves. */
static bool is_lost(struct diffing *self, const struct article *item)
{
    return item->sort != SORT_CONFIGURATION && !(item->program && item->program->is_spare) &&
           strcmp(path_base(item->name), TESTLIB_NAME) != 0 && !lives_on(self, item);
}

static void compare_single(struct diffing *self, size_t s, const struct article *item)
{
    bool has_counterpart = counterpart_of(self, s, item->package) != NULL;
    if (crosses_judges(self, s, item)
            ? s == NEW || !is_lost(self, item)
            : has_counterpart && item->sort == SORT_CONFIGURATION &&
                  !has_other_news(self, path_base(item->name),
                                  (const struct article *const[]){s == OLD ? item : NULL,
                                                                  s == NEW ? item : NULL},
                                  s == NEW ? item->package
                                           : self->sides[OLD].counterparts[item->package]))
        return;
    diff_add(self, item->sort == SORT_PROGRAM ? DIFF_PROGRAM : DIFF_FILE, s, item->package,
             (struct change_record){.old = s == OLD ? item->name : NULL,
                                    .new = s == NEW ? item->name : NULL,
                                    .message = s == OLD ? "it is gone" : "it is new"});
}

static const char *part_of(const struct program *program)
{
    return !program            ? "no program"
           : program->intended ? program->intended
                               : program_role_name(program->role);
}

static void compare_pair(struct diffing *self, const struct article *old, const struct article *new)
{
    struct change_record change = {.old = old->name, .new = new->name};
    bool is_program = old->sort == SORT_PROGRAM || new->sort == SORT_PROGRAM;
    char message[400];
    if (!fingerprints_agree(old->own.print, new->own.print)) {
        if (new->sort != SORT_CONFIGURATION ||
            has_other_news(self, path_base(new->name), (const struct article *const[]){old, new},
                           new->package))
            diff_add_difference(self, is_program ? DIFF_PROGRAM : DIFF_FILE, new,
                                (const struct comparison *const[]){&compare_exact, &compare_exact});
    } else if (!crosses_judges(self, NEW, new) &&
               strcmp(part_of(old->program), part_of(new->program)) != 0) {
        snprintf(message, sizeof message, "it was %.150s, and is %.150s", part_of(old->program),
                 part_of(new->program));
        change.message = message;
        diff_add(self, DIFF_PROGRAM, NEW, new->package, change);
    } else if (strcmp(old->name + old->skipped, new->name + new->skipped) != 0) {
        diff_add(self, DIFF_RENAMED, NEW, new->package, change);
    }
}

void files_compare(struct diffing *self, size_t s, uint32_t package)
{
    const struct side *side = &self->sides[s];
    for (size_t i = side->spans[package].first;
         i < side->spans[package].end && !error_is_set(self->error); i++) {
        const struct article *item = item_at(side, i), *partner = partner_of(self, s, item);
        if (item->sort != SORT_TEST && !partner)
            compare_single(self, s, item);
        else if (item->sort != SORT_TEST && s == NEW)
            compare_pair(self, partner, item);
    }
}
