/* The table of languages: how a program of each is told, built and run.  docs/programs.md describes
 * the fields, under the keys that --languages has for them. */
#ifndef LUCKYPIPE_RUN_BUILD_LANGUAGE_H
#define LUCKYPIPE_RUN_BUILD_LANGUAGE_H

#include "base/buffer.h"
#include "base/error.h"

/* Lists are words with blanks between them.  Any text but the first two may be NULL. */
struct language {
    const char *id, *title;
    const char *files;   /* globs for its sources */
    const char *shebang; /* a regular expression; if set, a source's first line must match it */
    const char *compile, *run; /* templates; see template.h */
    const char *newer, *older; /* flags to try if a program does not compile */
    const char *variable;      /* that names the tool of `compile`, and may add options */
    const char *locate;        /* options that make a mere launcher print its real prefix */
    const char *version; /* options that make its first tool say which it is; NULL for --version */
    const char *folders; /* globs for what else the tools need to see */
    const char *parts;   /* globs for the files and folders whose change voids the cache */
    const char *package; /* Debian's, with the tools */
    const char *trivial; /* a program that any working tools build and run */
    bool is_users;       /* --languages has set some of it */
};

/* What has no language: a file that is run as it is, and a folder with a script to build or run it.
 */
extern const struct language language_executable, language_scripts;

struct languages {
    struct vector rows;
    struct arena texts;
};

/* Takes the built-in rows and then, unless the path is NULL, the user's. */
bool languages_load(struct languages *languages, const char *path, struct error *error);

void languages_free(struct languages *languages);

/* NULL if there is none. */
const struct language *languages_find(const struct languages *languages, const char *id);

/* By a file's name and its first bytes, which end in a NUL.  NULL if it is no program. */
const struct language *languages_detect(const struct languages *languages, const char *name,
                                        const char *head);

/* Whether a file is named like its sources, in any letter case. */
bool language_takes(const struct language *language, const char *name);

/* Writes a name that it takes, for a source that has none. */
void language_name_file(const struct language *language, const char *stem, char *name, size_t size);

/* Whether it takes #include. */
bool language_is_like_c(const struct language *language);

static inline const struct language *language_at(const struct languages *languages, size_t index)
{
    return (const struct language *)languages->rows.items + index;
}

#endif
