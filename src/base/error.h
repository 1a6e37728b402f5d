/* Why a job could not be done, as text for the user. */
#ifndef LUCKYPIPE_BASE_ERROR_H
#define LUCKYPIPE_BASE_ERROR_H

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Room for a path, a member name and a cause. */
enum { ERROR_BYTES = 8448 };

/* For use in a variadic function: prints its format and arguments into the array `text`. */
#define ERROR_FORMAT(text, format)                                                                 \
    do {                                                                                           \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        vsnprintf(text, sizeof(text), format, arguments);                                          \
        va_end(arguments);                                                                         \
    } while (0)

enum error_kind {
    ERROR_OTHER, /* the machine, the command line or a limit; no single file is the cause */
    ERROR_MEMORY,
    ERROR_TEMPORARY_FILE, /* a temporary file cannot be created or written */
    ERROR_DAMAGED,        /* the bytes break their format's rules */
    ERROR_UNSUPPORTED,    /* the bytes may be valid, but luckypipe cannot read them */
};

/* All zeros is no error. */
struct error {
    enum error_kind kind;
    char text[ERROR_BYTES];
};

/* Sets the error's text.  All setters keep the first error, which is the one nearest the cause.
 * They return false, so that a caller can write "return error_set(...)". */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Like error_set, with the text of errno appended. */
bool error_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Reports that a library, or an allocation whose size the input decides, has run out of memory. */
bool error_memory(struct error *error);

/* Like error_errno, for a temporary file that cannot be created or written. */
bool error_temporary_file(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Sets the error "damaged FORMAT data: HOW".  `data_format` may be NULL. */
bool error_damaged(struct error *error, const char *data_format, const char *how);

/* Sets an error of the kind ERROR_UNSUPPORTED, whose text starts with "unsupported: ". */
bool error_unsupported(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Copies `cause` into `error`, if `cause` is set.  Returns false. */
bool error_copy(struct error *error, const struct error *cause);

/* Puts "PLACE: " before an error that is already set. */
bool error_locate(struct error *error, const char *place);

/* Whether an error has been set. */
static inline bool error_is_set(const struct error *error)
{
    return error->text[0] != '\0';
}

/* Whether the error concerns one file only, so that other files may still be read. */
static inline bool error_blames_file(const struct error *error)
{
    return error->kind == ERROR_DAMAGED || error->kind == ERROR_UNSUPPORTED;
}

/* Resets the error to "no error". */
static inline void error_clear(struct error *error)
{
    error->kind = ERROR_OTHER;
    error->text[0] = '\0';
}

#endif
