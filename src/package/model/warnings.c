#include "package/model/warnings.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *keep(struct warnings *warnings, const char *text)
{
    const char *copy = text ? arena_copy(&warnings->texts, text) : NULL;
    return copy;
}

/* Past this many warnings of a kind, its further causes share one. */
enum { CAUSES_LIMIT = 20 };

/* Whether `known` already names the file of `warning`, which has the same kind and cause. */
static bool is_repeated(const struct warning *known, struct warning warning)
{
    if (!warning.file || strcmp(known->message, warning.message) != 0)
        return false;
    for (size_t i = 0; i + 1 < known->count && i < WARNING_OTHERS; i++)
        if (known->others[i] && strcmp(known->others[i], warning.file) == 0)
            return true;
    return known->file && strcmp(known->file, warning.file) == 0;
}

static void add_new(struct warnings *warnings, struct warning warning)
{
    struct warning *known = warnings->list.items;
    size_t causes = 0;
    const char *const further = "more warnings of this kind, with other causes";
    for (size_t i = 0; i < warnings->list.count; i++) {
        if (strcmp(known[i].kind, warning.kind) != 0 ||
            (++causes <= CAUSES_LIMIT && strcmp(known[i].cause, warning.cause) != 0))
            continue;
        if (is_repeated(&known[i], warning))
            return;
        if (known[i].count <= WARNING_OTHERS)
            known[i].others[known[i].count - 1] = keep(warnings, warning.file);
        known[i].count++;
        return;
    }
    bool is_full = causes == CAUSES_LIMIT;
    warning = (struct warning){.kind = warning.kind,
                               .file = keep(warnings, warning.file),
                               .message = keep(warnings, is_full ? further : warning.message),
                               .cause = keep(warnings, is_full ? further : warning.cause),
                               .count = 1};
    vector_add(&warnings->list, &warning, sizeof warning);
}

static void add(struct warnings *warnings, struct warning warning)
{
    const struct warning_filter *filter = &warnings->filter;
    enum warning_status status =
        filter->decide ? filter->decide(filter->context, warning.kind, warning.file) : WARNING_NEW;
    if (status == WARNING_NEW)
        add_new(warnings, warning);
    if (status != WARNING_KNOWN)
        return;
    warning = (struct warning){.kind = warning.kind,
                               .file = keep(warnings, warning.file),
                               .message = keep(warnings, warning.message),
                               .count = 1};
    vector_add(&warnings->known, &warning, sizeof warning);
}

void warnings_add(struct warnings *warnings, const char *kind, const char *file, const char *format,
                  ...)
{
    char message[ERROR_BYTES];
    ERROR_FORMAT(message, format);
    add(warnings,
        (struct warning){.kind = kind, .file = file, .message = message, .cause = message});
}

void warnings_add_alike(struct warnings *warnings, const char *kind, const char *file,
                        const char *format, ...)
{
    char message[ERROR_BYTES];
    ERROR_FORMAT(message, format);
    add(warnings,
        (struct warning){.kind = kind, .file = file, .message = message, .cause = format});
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
    vector_free(&warnings->known);
    arena_free(&warnings->texts);
}
