/* What was not checked in a source, or is doubtful.  Warnings with the same cause are merged into
 * one. */
#ifndef LUCKYPIPE_PACKAGE_MODEL_WARNINGS_H
#define LUCKYPIPE_PACKAGE_MODEL_WARNINGS_H

#include "base/buffer.h"
#include "base/error.h"

#include <stdint.h>

/* How many files a warning names after the first. */
enum { WARNING_OTHERS = 4 };

struct warning {
    const char *kind;    /* a word for programs */
    const char *file;    /* the first; NULL if it is about the whole source */
    const char *message; /* about that file */
    const char *cause;   /* which the others share */
    uint64_t count;
    const char *others[WARNING_OTHERS];
};

enum warning_status { WARNING_NEW, WARNING_KNOWN, WARNING_DROPPED };

/* Looks at each warning as it is added, before it is merged with others. */
struct warning_filter {
    enum warning_status (*decide)(const void *context, const char *kind, const char *file);
    const void *context;
};

/* All zeros is an empty list. */
struct warnings {
    struct vector list;  /* of struct warning, in order of first occurrence */
    struct vector known; /* of struct warning: those that the baseline has, which are not merged */
    struct warning_filter filter; /* without one, all are new */
    struct arena texts;
};

/* Adds a warning.  `kind` must outlive the list; the rest is copied. */
void warnings_add(struct warnings *warnings, const char *kind, const char *file, const char *format,
                  ...) PRINTF_LIKE(4, 5);

/* Like warnings_add, but merges all warnings with the same format, whatever its arguments. */
void warnings_add_alike(struct warnings *warnings, const char *kind, const char *file,
                        const char *format, ...) PRINTF_LIKE(4, 5);

/* Writes the message, followed by the other files, into `text`, and returns it. */
const char *warning_text(const struct warning *warning, char text[ERROR_BYTES]);

/* Frees the list. */
void warnings_free(struct warnings *warnings);

#endif
