#include "run/build/compile_error.h"

#include "base/array.h"
#include "base/path.h"

#include <stdlib.h>
#include <string.h>

enum { COMPILE_ERROR_LINES = 6, COMPILE_ERROR_LINE_BYTES = 400, MESSAGE_BYTES = 256 << 10 };

static const char *line_start(const char *text, const char *at)
{
    while (at > text && at[-1] != '\n')
        at--;
    return at;
}

/* Warnings, or pages of a template's history, may come before the first error. */
static const char *first_error(const char *text)
{
    static const char *const signs[] = {
        "error:", "undefined reference", "multiple definition", "error[", ") Error:", ") Fatal:"};
    const char *first = NULL;
    for (size_t i = 0; i < COUNT_OF(signs); i++) {
        const char *found = strstr(text, signs[i]);
        first = found && (!first || found < first) ? found : first;
    }
    return first ? line_start(text, first) : text;
}

/* The last line before the error that is about the source itself; NULL if the error's own is. */
static const char *origin_of(const char *text, const char *error)
{
    const char *origin = NULL;
    for (const char *at = text; (at = strstr(at, BUILD_FOLDER)) && at <= error; at++)
        origin = line_start(text, at) == at ? at : origin;
    return origin == error ? NULL : origin;
}

static void print_line(FILE *out, const char *line)
{
    fprintf(out, "%s%.*s", ftello(out) > 0 ? "\n" : "",
            (int)size_min(strcspn(line, "\n"), COMPILE_ERROR_LINE_BYTES), line);
}

char *compile_error_choose(struct blob messages, const char *reason, struct error *error)
{
    char text[MESSAGE_BYTES];
    struct printing printing;
    const char *line = first_error(blob_head(messages, text, sizeof text, error)),
               *origin = origin_of(text, line);
    if (error_is_set(error))
        return NULL;
    printing_open(&printing);
    fputs(reason, printing.out);
    if (origin)
        print_line(printing.out, origin);
    for (size_t count = 0; *line && count < COMPILE_ERROR_LINES; count++) {
        print_line(printing.out, line);
        line += strcspn(line, "\n");
        line += *line == '\n';
    }
    printing_close(&printing);
    return printing.text;
}

bool compile_error_blames(const char *compile_error, const char *name)
{
    const char *file = path_base(name);
    for (const char *at = compile_error; (at = strstr(at, file)); at++)
        if ((at == compile_error || strchr("/: \n", at[-1])) && at[strlen(file)] == ':')
            return true;
    return false;
}

char *compile_error_show(const char *compile_error, const char *folder, size_t length)
{
    struct buffer text = {0};
    for (const char *found; (found = strstr(compile_error, BUILD_FOLDER "/"));
         compile_error = found + sizeof BUILD_FOLDER) {
        buffer_append(&text, compile_error, (size_t)(found - compile_error));
        buffer_append(&text, folder, length);
    }
    buffer_append(&text, compile_error, strlen(compile_error) + 1);
    return text.bytes;
}
