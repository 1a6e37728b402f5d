/* Why a job could not be done, as text for the user.  Only src/cli prints it. */
#ifndef LUCKYPIPE_BASE_ERROR_H
#define LUCKYPIPE_BASE_ERROR_H

#include <stdbool.h>

#define PRINTF_LIKE(string, first) __attribute__((format(printf, string, first)))

/* Room for a path, a member name and a cause. */
enum { ERROR_BYTES = 8448 };

struct error {
    char text[ERROR_BYTES]; /* empty while all is well */
};

/* The setters keep the first error, which is the one nearest the cause, and return false, so
 * that a caller can write "return error_set(...)". */
bool error_set(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

/* Like error_set, with the text of errno appended. */
bool error_errno(struct error *error, const char *format, ...) PRINTF_LIKE(2, 3);

bool error_memory(struct error *error);

/* Puts "PLACE: " before an error that is already set. */
bool error_locate(struct error *error, const char *place);

static inline bool error_is_set(const struct error *error)
{
    return error->text[0] != '\0';
}

#endif
