#include "cli/source_list.h"

#include "base/utf8.h"

#include <stdlib.h>
#include <string.h>

/* A list of lines may have been saved on Windows. */
static char *trim_line(char *line, size_t length, bool first)
{
    if (length > 0 && line[length - 1] == '\n')
        line[--length] = '\0';
    if (length > 0 && line[length - 1] == '\r')
        line[--length] = '\0';
    return first && strncmp(line, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? line + UTF8_BOM_BYTES : line;
}

static bool read_list(struct options *options, FILE *in, struct error *error)
{
    char *line = NULL;
    size_t capacity = 0;
    ssize_t length;
    bool ok = true, by_lines = !options->null_separated;
    for (bool first = true;
         ok && (length = getdelim(&line, &capacity, by_lines ? '\n' : '\0', in)) > 0;
         first = false) {
        if (by_lines && strlen(line) != (size_t)length)
            ok = error_set(error,
                           "%s: a NUL byte in the list; add --null, or convert UTF-16 with iconv",
                           options->settings.files_from);
        const char *path = by_lines ? trim_line(line, (size_t)length, first) : line;
        if (ok && *path && !strings_add(&options->settings.sources, path))
            ok = error_memory(error);
    }
    if (ok && !feof(in))
        ok = error_errno(error, "%s: cannot read the list", options->settings.files_from);
    free(line);
    return ok;
}

bool source_list_read(struct options *options, char **operands, struct error *error)
{
    struct strings *sources = &options->settings.sources;
    for (; *operands; operands++)
        if (!strings_add(sources, *operands))
            return error_memory(error);

    const char *list = options->settings.files_from;
    size_t stdin_uses = list && strcmp(list, "-") == 0;
    if (list) {
        FILE *in = stdin_uses ? stdin : fopen(list, "re");
        if (!in)
            return error_errno(error, "%s: cannot open the list", list);
        bool ok = read_list(options, in, error);
        if (in != stdin)
            fclose(in);
        /* A find that matched nothing must not pass for a clean night. */
        if (!ok || sources->count == 0)
            return error_set(error, "%s: the list names no source", list);
    } else if (options->null_separated) {
        return error_set(error, "--null needs --files-from");
    }

    for (size_t i = 0; i < sources->count; i++)
        stdin_uses += strcmp(sources->items[i], "-") == 0;
    if (stdin_uses > 1)
        return error_set(error, "standard input can be read only once");
    return sources->count > 0 || strings_add(sources, "-") || error_memory(error);
}
