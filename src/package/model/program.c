#include "package/model/program.h"

#include "base/path.h"

#include <fnmatch.h>
#include <stdio.h>

const char *run_verdict_name(enum run_verdict verdict)
{
    static const char *const names[] = {
        [RUN_AC] = "AC", [RUN_WA] = "WA", [RUN_TLE] = "TLE", [RUN_MLE] = "MLE",  [RUN_OLE] = "OLE",
        [RUN_RE] = "RE", [RUN_CE] = "CE", [RUN_JE] = "JE",   [RUN_SKIPPED] = "-"};
    return names[verdict];
}

bool arguments_are_for(const struct arguments *arguments, const struct program *validator)
{
    if (!arguments->only_for)
        return true;
    const char *own = path_base(validator->name);
    size_t length = strlen(arguments->only_for);
    return strncmp(own, arguments->only_for, length) == 0 &&
           (!own[length] || strrchr(own, '.') == own + length);
}

const char *program_role_name(enum program_role role)
{
    static const char *const names[] = {"validator", "answer validator", "checker", "interactor",
                                        "grader",    "generator",        "solution"};
    return names[role];
}

/* Braces multiply the spellings of a glob, so only this many are tried. */
enum { SPELLINGS_LIMIT = 1000, GLOB_BYTES = 512 };

static bool matches(const char *glob, const char *path, unsigned *tries)
{
    const char *close = strchr(glob, '}'),
               *open = close ? memrchr(glob, '{', (size_t)(close - glob)) : NULL;
    if (!open) {
        ++*tries;
        return fnmatch(glob, path, FNM_PATHNAME | FNM_LEADING_DIR) == 0;
    }
    for (const char *choice = open + 1; choice <= close && *tries < SPELLINGS_LIMIT;
         choice += strcspn(choice, ",}") + 1) {
        char spelling[GLOB_BYTES];
        snprintf(spelling, sizeof spelling, "%.*s%.*s%s", (int)(open - glob), glob,
                 (int)strcspn(choice, ",}"), choice, close + 1);
        if (matches(spelling, path, tries))
            return true;
    }
    return false;
}

bool glob_matches(const char *glob, const char *path)
{
    return strlen(glob) < GLOB_BYTES && matches(glob, path, &(unsigned){0});
}
