#include "dataset/warnings.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static const char *keep(struct warnings *warnings, const char *text)
{
    const char *copy = text ? arena_copy(&warnings->texts, text) : NULL;
    warnings->ran_out_of_memory |= text && !copy;
    return copy;
}

void warnings_add(struct warnings *warnings, const char *kind, const char *file, const char *format,
                  ...)
{
    struct warning *known = warnings->list.items;
    for (size_t i = 0; i < warnings->list.count; i++) {
        if (strcmp(known[i].kind, kind) != 0)
            continue;
        if (known[i].count <= WARNING_OTHERS)
            known[i].others[known[i].count - 1] = keep(warnings, file);
        known[i].count++;
        return;
    }
    char message[ERROR_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    struct warning warning = {.kind = kind, .file = keep(warnings, file), .count = 1};
    warning.message = keep(warnings, message);
    if (!vector_add(&warnings->list, &warning, sizeof warning))
        warnings->ran_out_of_memory = true;
}

const char *warning_text(const struct warning *warning, char text[ERROR_BYTES])
{
    /* Each part is cut short enough for all of them to fit. */
    char *end = text + sprintf(text, "%.6000s", warning->message);
    uint64_t others = warning->count - 1, named = 0;
    for (; named < WARNING_OTHERS && warning->others[named]; named++)
        end += sprintf(end, "%s%.500s", named == 0 ? " (likewise " : ", ", warning->others[named]);
    if (others > named)
        end += sprintf(end, "%s%" PRIu64 " more", named > 0 ? " and " : " (and ", others - named);
    stpcpy(end, others > 0 ? ")" : "");
    return text;
}

void warnings_free(struct warnings *warnings)
{
    vector_free(&warnings->list);
    arena_free(&warnings->texts);
}
