/* Shared by the parts of Hydro's reader. */
#ifndef LUCKYPIPE_PACKAGE_FORMATS_HYDRO_H
#define LUCKYPIPE_PACKAGE_FORMATS_HYDRO_H

#include "package/formats/builder.h"

/* The comparison of Hydro's default checker. */
#define HYDRO_DEFAULT_CHECKER                                                                      \
    {                                                                                              \
        .name = "Hydro",                                                                           \
        .tolerated = ODD_CRLF | ODD_NO_FINAL_LF | ODD_LONE_CR | ODD_TRAILING | ODD_END,            \
        .lines_matter = true                                                                       \
    }

/* A test that Hydro finds by its name. */
struct hydro_match {
    const struct member *input, *answer; /* the latter may be NULL */
    unsigned long subtask;
    size_t order;
    bool names_subtask; /* as in 2-3.in */
};

/* Returns the matches in `folder`, by subtask.  The caller frees the list. */
struct vector hydro_match_names(struct builder *builder, const char *folder,
                                const struct vector *files);

/* In hydro_settings.c.  The first takes all but the tests and their scores; the second changes the
 * limits that a subtask or a case states. */
void hydro_read_settings(struct builder *builder, const char *folder, const json_t *config);
void hydro_read_limits(struct builder *builder, const json_t *mapping, struct limits *limits);

/* The seconds of a mapping's "time", or the MiB of its "memory".  0 if it states none, and negative
 * if Hydro cannot read it. */
double hydro_limit(const json_t *mapping, const char *key);

#endif
