/* How Hydro finds tests when its configuration lists none: packages/common/subtask.ts there. */
#include "base/array.h"
#include "base/bytes.h"
#include "package/formats/hydro.h"

#include <ctype.h>
#include <stdlib.h>

struct matcher {
    const struct builder *builder;
    const char *folder;
    const struct member *input;
};

static size_t digits_before(const char *start, const char *end)
{
    size_t count = 0;
    while (end - count > start && is_digit(end[-1 - (ptrdiff_t)count]))
        count++;
    return count;
}

/* Tries STEM + SUFFIX, and with `renames` also with "output" for each "input". */
static const struct member *try_answer(const struct matcher *matcher, const char *stem,
                                       size_t length, const char *suffix, bool renames)
{
    char name[NAME_BYTES], renamed[2 * NAME_BYTES], *out = renamed;
    snprintf(name, sizeof name, "%.*s%s", (int)length, stem, suffix);
    const struct member *answer = builder_find(matcher->builder, matcher->folder, name);
    if (answer && answer != matcher->input)
        return answer;
    for (const char *at = name; *at;) {
        bool is_word = strncmp(at, "input", 5) == 0 || strncmp(at, "INPUT", 5) == 0;
        out = is_word ? stpcpy(out, *at == 'i' ? "output" : "OUTPUT") : mempcpy(out, at, 1);
        at += is_word ? 5 : 1;
    }
    *out = '\0';
    answer = renames ? builder_find(matcher->builder, matcher->folder, renamed) : NULL;
    return answer != matcher->input ? answer : NULL;
}

static const struct member *first_answer(const struct matcher *matcher, const char *stem,
                                         size_t length, const char *const *suffixes, bool renames)
{
    const struct member *answer = NULL;
    for (; *suffixes && !answer; suffixes++)
        answer = try_answer(matcher, stem, length, *suffixes, renames);
    return answer;
}

/* The length of the name without one of the suffixes, or 0. */
static size_t stem_length(const char *name, const char *const *suffixes)
{
    size_t length = strlen(name);
    for (; *suffixes; suffixes++)
        if (length > strlen(*suffixes) && strcmp(name + length - strlen(*suffixes), *suffixes) == 0)
            return length - strlen(*suffixes);
    return 0;
}

/* Notes the 2 of "...2-3". */
static void note_subtask(const char *name, size_t length, struct hydro_match *match)
{
    const char *joint = name + length - digits_before(name, name + length) - 1;
    if (joint <= name || joint == name + length - 1 || (*joint != '-' && *joint != '_'))
        return;
    size_t digits = digits_before(name, joint);
    match->names_subtask = digits > 0;
    match->subtask = digits > 0 ? strtoul(joint - digits, NULL, 10) : 1;
}

/* 7.in, data2-3.in, input7.txt */
static bool match_numbered(const struct matcher *matcher, const char *name,
                           struct hydro_match *match)
{
    static const char *const inputs[] = {".in.txt", ".IN.TXT", ".in", ".IN", ".txt", ".TXT", NULL};
    static const char *const answers[] = {".out", ".OUT",     ".out.txt", ".OUT.TXT", ".ans",
                                          ".ANS", ".ans.txt", ".ANS.TXT", NULL};
    size_t length = stem_length(name, inputs);
    if (length == 0 || !is_digit(name[length - 1]))
        return false;
    for (size_t i = 0; i < length; i++)
        if (!isalnum((unsigned char)name[i]) && !strchr("_.-", name[i]))
            return false;
    note_subtask(name, length, match);
    match->answer = first_answer(matcher, name, length, answers, true);
    if (!match->answer && memmem(name, length, "input", 5))
        match->answer = try_answer(matcher, name, length, ".txt", true);
    return true;
}

/* data.in7 */
static bool match_number_last(const struct matcher *matcher, const char *name,
                              struct hydro_match *match)
{
    size_t length = strcspn(name, "0123456789");
    const char *number = name + length;
    if (length < 3 || !*number || number[strspn(number, "0123456789")])
        return false;
    bool is_small = strncmp(number - 3, ".in", 3) == 0;
    if (!is_small && strncmp(number - 3, ".IN", 3) != 0)
        return false;
    for (int i = 0; i < 2 && !match->answer; i++) {
        char suffix[NAME_BYTES];
        snprintf(suffix, sizeof suffix, "%.*s%s", 3 + i, is_small ? ".out" : ".OUT", number);
        match->answer = try_answer(matcher, name, length - 3, suffix, true);
    }
    return true;
}

/* 2-3.in after any text without digits, and 7-anything.in */
static bool match_jointed(const struct matcher *matcher, const char *name,
                          struct hydro_match *match)
{
    static const char *const inputs[] = {".in", ".IN", NULL};
    static const char *const answers[] = {".out", ".ans", ".OUT", ".ANS", NULL};
    size_t length = stem_length(name, inputs), start = strcspn(name, "0123456789");
    size_t joint = start + strspn(name + start, "0123456789");
    if (joint >= length || (name[joint] != '-' && name[joint] != '_'))
        return false;
    bool is_pair = joint + 1 < length && digits_before(name, name + length) == length - joint - 1;
    if (!is_pair && start > 0)
        return false;
    if (is_pair)
        note_subtask(name, length, match);
    match->answer = first_answer(matcher, name, length, answers, false);
    return true;
}

/* An input without its answer is kept, to be reported, if a layout also takes it for one. */
static bool match_name(const struct matcher *matcher, const char *name, struct hydro_match *match)
{
    static bool (*const rules[])(const struct matcher *, const char *, struct hydro_match *) = {
        match_numbered, match_number_last, match_jointed};
    bool has_shape = false;
    for (size_t i = 0; i < COUNT_OF(rules) && !match->answer; i++)
        has_shape |= rules[i](matcher, name, match);
    return match->answer || (has_shape && match->input->role == ROLE_INPUT);
}

static int by_subtask(const void *left, const void *right)
{
    const struct hydro_match *a = left, *b = right;
    if (a->subtask != b->subtask)
        return a->subtask < b->subtask ? -1 : 1;
    return (a->order > b->order) - (a->order < b->order);
}

struct vector hydro_match_names(struct builder *builder, const char *folder,
                                const struct vector *files)
{
    struct vector matches = {0};
    for (size_t i = 0; i < files->count; i++) {
        struct hydro_match match = {.input = member_at(files, i), .subtask = 1, .order = i};
        struct matcher matcher = {builder, folder, match.input};
        if (match_name(&matcher, builder_relative_name(builder, match.input) + strlen(folder),
                       &match))
            dataset_add(builder->dataset, &matches, &match, sizeof match);
    }
    vector_sort(&matches, sizeof(struct hydro_match), by_subtask);
    return matches;
}
