/* The table of languages: how a program of each is detected, built and run. docs/programs.md
 * describes the fields, under the keys that --languages has for them. */
#ifndef LUCKYPIPE_RUN_BUILD_LANGUAGE_H
#define LUCKYPIPE_RUN_BUILD_LANGUAGE_H

#include "base/buffer.h"
#include "base/error.h"

/* Lists are words separated by spaces.  Any text but `id` and `title` may be NULL. */
struct language {
    const char *id, *title;
    const char *files;   /* globs for its sources */
    const char *shebang; /* a regular expression; if set, a source's first line must match it */
    const char *compile, *run; /* templates; see template.h */
    const char *newer, *older; /* flags to try if a program does not compile */
    const char *variable; /* an environment variable that names the tool of `compile`, and may add
                             options */
    const char *locate;   /* options that make a launcher print the real tool's prefix */
    const char
        *version; /* options that make its first tool print its version; NULL for --version */
    const char *folders;  /* globs for what else the tools need to see */
    const char *parts;    /* globs for the files and folders whose change invalidates the cache */
    const char *package;  /* the Debian package with the tools */
    const char *trivial;  /* a program that any working tools build and run */
    unsigned reserve_mib; /* that its runtime may use beyond a memory limit */
    bool is_users;        /* --languages has set some of it */
};

/* Stand-ins for programs without a language: a file that is run as it is, and a folder with a
 * script to build or run it. */
extern const struct language language_executable, language_scripts;

struct languages {
    struct vector rows;
    struct arena texts;
};

/* Loads the built-in languages and then, unless the path is NULL, the user's file. */
bool languages_load(struct languages *languages, const char *path, struct error *error);

/* Frees the table. */
void languages_free(struct languages *languages);

/* Returns the language with an id, or NULL. */
const struct language *languages_find(const struct languages *languages, const char *id);

/* Returns a file's language, from its name and its first bytes, which end in a NUL.  Returns NULL
 * if it is not a program. */
const struct language *languages_detect(const struct languages *languages, const char *name,
                                        const char *head);

/* Whether a file is named like the language's sources, ignoring letter case. */
bool language_takes(const struct language *language, const char *name);

/* Sets `name` to the stem with the language's suffix, for a source that has no name. */
void language_name_file(const struct language *language, const char *stem, char *name, size_t size);

/* Whether the language has #include. */
bool language_is_like_c(const struct language *language);

/* Returns the language at an index. */
static inline const struct language *language_at(const struct languages *languages, size_t index)
{
    return (const struct language *)languages->rows.items + index;
}

#endif
