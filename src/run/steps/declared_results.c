#include "run/steps/declared_results.h"

#include "base/array.h"
#include "base/words.h"

#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define TAG_START "@EXPECTED_"

enum { SEARCHED_BYTES = 1 << 20, VALUE_BYTES = 512 };

/* DOMjudge's verdicts, which may also be spelled like Kattis's folders. */
static const struct {
    const char *words;
    unsigned verdicts;
} results[] = {
    {"CORRECT ACCEPTED ", MAY_PASS},
    {"WRONG-ANSWER NO-OUTPUT ", 1 << RUN_WA},
    {"TIMELIMIT TIME-LIMIT-EXCEEDED ", MAY_TIME_OUT},
    {"RUN-ERROR RUN-TIME-ERROR ", 1 << RUN_RE | 1 << RUN_MLE},
    {"OUTPUT-LIMIT ", 1 << RUN_OLE},
    {"COMPILER-ERROR ", 1 << RUN_CE},
};

/* Sets `value` to the rest of the first line that has `tag`, in capitals and without the end of a
 * comment.  Returns false if there is none. */
static bool find_tag(const struct buffer *text, const char *tag, char value[VALUE_BYTES])
{
    const char *at = memmem(text->bytes, text->length, tag, strlen(tag));
    if (!at)
        return false;
    at += strlen(tag);
    at += strspn(at, " \t");
    size_t length = size_min(strcspn(at, "\r\n*}\""), VALUE_BYTES - 1);
    while (length > 0 && isspace((unsigned char)at[length - 1]))
        length--;
    for (size_t i = 0; i < length; i++)
        value[i] = (char)toupper((unsigned char)at[i]);
    value[length] = '\0';
    return true;
}

static void read_results(struct arena *memory, char *list, struct expectation *expected)
{
    for (char *at = list; (at = strchr(at, '_'));)
        *at = '-';
    char *rest;
    for (const char *word = strtok_r(list, ", \t", &rest); word;
         word = strtok_r(NULL, ", \t", &rest)) {
        size_t row = 0;
        while (row < COUNT_OF(results) && !words_contain(results[row].words, word))
            row++;
        if (row < COUNT_OF(results)) {
            expected->final |= results[row].verdicts;
            continue;
        }
        char text[VALUE_BYTES];
        snprintf(text, sizeof text, "it expects %.100s, which is not a verdict", word);
        expected->fault = arena_copy(memory, text);
    }
    if (expected->final == MAY_PASS)
        expected->permitted = MAY_PASS;
    if (expected->final == MAY_TIME_OUT)
        expected->required = MAY_TIME_OUT;
}

/* Each tag counts where it first occurs. */
static void read_tags(struct arena *memory, const struct buffer *text, struct expectation *expected)
{
    char value[VALUE_BYTES], *end;
    if (!expected->final && find_tag(text, TAG_START "RESULTS@:", value))
        read_results(memory, value, expected);
    if (!expected->has_score && find_tag(text, TAG_START "SCORE@:", value)) {
        expected->least = expected->most = strtod(value, &end);
        expected->rounding = 0.01;
        expected->has_score = end > value && !*end && isfinite(expected->most);
        /* DOMjudge takes verdicts under this tag too. */
        if (!expected->has_score)
            read_results(memory, value, expected);
    }
    if (!expected->grades && (find_tag(text, TAG_START "GRADES@:", value) ||
                              find_tag(text, TAG_START "GRADES@ ", value)))
        expected->grades = arena_copy(memory, value);
}

/* Whether `own` is only what a folder implies, and the `declared` verdicts refine that.  If they
 * contradict it, both are checked. */
static bool is_replaced(const struct expectation *own, const struct expectation *declared)
{
    unsigned implied = own->required ? own->required : own->permitted;
    if (own->final)
        implied = own->final;
    return (implied & declared->final) && !own->tests && !own->message && !own->has_score &&
           !own->is_partial && !own->sets_no_limit;
}

const struct program *declared_results_apply(const struct package_files *files,
                                             struct arena *memory, const struct program *solution,
                                             struct error *error)
{
    struct expectation declared = {.permitted = MAY_DO_ANYTHING};
    for (const struct program_file *file = solution->files; file; file = file->next) {
        struct blob blob;
        struct buffer text = {0};
        if (package_files_find(files, file->member, &blob) && blob.length > 0 &&
            blob.length <= SEARCHED_BYTES && blob_load(blob, &text, error))
            read_tags(memory, &text, &declared);
        buffer_free(&text);
    }
    if (!declared.final && !declared.has_score && !declared.grades && !declared.fault)
        return solution;

    struct program *copy = arena_copy_bytes(memory, solution, sizeof *solution);
    struct expectation **end = &copy->expectations;
    for (const struct expectation *own = solution->expectations; own; own = own->next) {
        if (is_replaced(own, &declared))
            continue;
        *end = arena_copy_bytes(memory, own, sizeof *own);
        end = &(*end)->next;
    }
    *end = arena_copy_bytes(memory, &declared, sizeof declared);
    copy->is_accepted &= !declared.final || declared.final == MAY_PASS;
    if (!copy->intended)
        copy->intended = "as its text declares";
    return copy;
}
