#include "base/error.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

bool error_set(struct error *error, const char *format, ...)
{
    if (error_is_set(error))
        return false;
    ERROR_FORMAT(error->text, format);
    return false;
}

bool error_errno(struct error *error, const char *format, ...)
{
    int cause = errno;
    char action[ERROR_BYTES];
    ERROR_FORMAT(action, format);
    if (cause == ENOMEM && !error_is_set(error))
        error->kind = ERROR_MEMORY;
    return error_set(error, "%s: %s", action, cause == ENOMEM ? "out of memory" : strerror(cause));
}

bool error_memory(struct error *error)
{
    if (!error_is_set(error))
        error->kind = ERROR_MEMORY;
    return error_set(error, "out of memory");
}

bool error_temporary_file(struct error *error, const char *format, ...)
{
    int cause = errno;
    char action[ERROR_BYTES];
    ERROR_FORMAT(action, format);
    if (!error_is_set(error))
        error->kind = ERROR_TEMPORARY_FILE;
    errno = cause;
    return error_errno(error, "%s", action);
}

bool error_damaged(struct error *error, const char *data_format, const char *how)
{
    if (!error_is_set(error))
        error->kind = ERROR_DAMAGED;
    if (!data_format)
        return error_set(error, "damaged: %s", how);
    return error_set(error, "damaged %s data: %s", data_format, how);
}

bool error_unsupported(struct error *error, const char *format, ...)
{
    char what[ERROR_BYTES];
    ERROR_FORMAT(what, format);
    if (!error_is_set(error))
        error->kind = ERROR_UNSUPPORTED;
    return error_set(error, "unsupported: %s", what);
}

bool error_copy(struct error *error, const struct error *cause)
{
    if (error_is_set(cause) && !error_is_set(error))
        *error = *cause;
    return false;
}

bool error_locate(struct error *error, const char *place)
{
    struct error cause = *error;
    error->text[0] = '\0';
    return error_set(error, "%s: %s", place, cause.text);
}
