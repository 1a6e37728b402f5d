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
    const struct member *input, *answer; /* the answer may be NULL */
    unsigned long subtask;
    size_t order;
    bool names_subtask; /* as in 2-3.in */
};

/* Returns the tests that Hydro finds in `folder`, sorted by subtask.  The caller frees the list. */
struct vector hydro_match_names(struct builder *builder, const char *folder,
                                const struct vector *files);

/* Reads all of config.yaml except the tests and their scores. */
void hydro_read_settings(struct builder *builder, const char *folder, const json_t *config);

/* Updates *limits with those that a subtask or a case states. */
void hydro_read_limits(struct builder *builder, const json_t *mapping, struct limits *limits);

/* Returns the seconds of a mapping's "time", or the MiB of its "memory".  Returns 0 if the key is
 * absent, and a negative number if Hydro cannot read it. */
double hydro_limit(const json_t *mapping, const char *key);

#endif
