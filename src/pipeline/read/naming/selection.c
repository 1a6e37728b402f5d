#include "pipeline/read/naming/selection.h"

#include <fnmatch.h>
#include <stdio.h>
#include <string.h>

/* A star crosses slashes, so a glob that opens with one needs only the first start. */
static bool glob_matches(const char *glob, const char *name)
{
    char bare[NAME_BYTES], as_folder[NAME_BYTES + 2];
    snprintf(bare, sizeof bare, "%s", strncmp(glob, "./", 2) == 0 ? glob + 2 : glob);
    for (size_t end = strlen(bare); end > 1 && bare[end - 1] == '/';)
        bare[--end] = '\0';
    stpcpy(stpcpy(as_folder, bare), "/*");
    for (const char *start = name;; start++) {
        if (fnmatch(bare, start, 0) == 0 || fnmatch(as_folder, start, 0) == 0)
            return true;
        start = strchr(start, '/');
        if (!start || *bare == '*')
            return false;
    }
}

static bool any_matches(const struct strings *globs, const char *name)
{
    for (size_t i = 0; i < globs->count; i++)
        if (glob_matches(globs->items[i], name))
            return true;
    return false;
}

bool selection_excludes(const struct selection *selection, const char *name)
{
    return any_matches(&selection->exclude, name);
}

bool selection_takes(const struct selection *selection, const char *name)
{
    if (selection_excludes(selection, name))
        return false;
    return selection->include.count == 0 || any_matches(&selection->include, name);
}

/* A name as a pattern splits it: folders, the pattern's start, the stem, the pattern's end. */
struct stem {
    size_t folders, start, length;
};

/* Matches as few of the name's last components as will do. */
static bool match_pattern(const char *pattern, const char *name, struct stem *stem)
{
    const char *tail = strchr(pattern, '*') + 1;
    size_t head_length = (size_t)(tail - 1 - pattern), length = strlen(name);
    if (length < strlen(pattern) - 1 || strcmp(name + length - strlen(tail), tail) != 0)
        return false;
    size_t end = length - strlen(tail);
    for (size_t at = end - head_length + 1; at-- > 0;) {
        if ((at == 0 || name[at - 1] == '/') && strncmp(name + at, pattern, head_length) == 0) {
            *stem = (struct stem){at, at + head_length, end - at - head_length};
            return true;
        }
    }
    return false;
}

static void fill_pattern(const char *pattern, const char *name, struct stem stem, char *out)
{
    const char *star = strchr(pattern, '*');
    out = mempcpy(out, name, stem.folders);
    out = mempcpy(out, pattern, (size_t)(star - pattern));
    stpcpy(mempcpy(out, name + stem.start, stem.length), star + 1);
}

/* Of two patterns that match, as "*" and "*.a" would, the longer says more. */
static enum role declared_role(const struct selection *selection, const char *name,
                               struct stem *stem)
{
    if (!selection->inputs || layout_hides(name))
        return ROLE_OTHER;
    struct stem as_answer;
    bool is_input = match_pattern(selection->inputs, name, stem);
    if (!match_pattern(selection->answers, name, &as_answer))
        return is_input ? ROLE_INPUT : ROLE_OTHER;
    if (is_input && strlen(selection->inputs) >= strlen(selection->answers))
        return ROLE_INPUT;
    *stem = as_answer;
    return ROLE_ANSWER;
}

void selection_place(const struct selection *selection, const char *name,
                     struct placement *placement)
{
    struct stem stem;
    placement->rank = 0;
    placement->role = ROLE_OTHER;
    if (!selection_takes(selection, name))
        return;
    placement->role = declared_role(selection, name, &stem);
    if (placement->role == ROLE_OTHER) {
        layout_place(name, placement);
        return;
    }
    placement->rank = placement->role == ROLE_ANSWER ? ANSWER_RANKS - 1 : 0;
    fill_pattern(selection->inputs, name, stem, placement->key);
}

bool selection_declares(const struct selection *selection, const char *name)
{
    struct stem stem;
    return declared_role(selection, name, &stem) != ROLE_OTHER;
}

void selection_answer(const struct selection *selection, const char *input, char answer[NAME_BYTES])
{
    struct stem stem;
    if (declared_role(selection, input, &stem) == ROLE_INPUT)
        fill_pattern(selection->answers, input, stem, answer);
    else
        layout_written_answer(input, answer);
}
