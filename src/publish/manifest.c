#include "publish/manifest.h"

#include "base/file.h"

#include <string.h>

static const char *parse_whole_line(char *line, struct digest *digest)
{
    char *end = strchr(line, '\n');
    if (!end)
        return NULL;
    *end = '\0';
    return sums_parse_line(line, digest);
}

bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest),
                   void *context, struct error *error)
{
    FILE *in = file_stream(openat(folder, MANIFEST_NAME, FILE_OPEN), "r");
    if (!in)
        return error_errno(error, "cannot open %s", MANIFEST_NAME);
    char line[SUMS_LINE_BYTES];
    bool ok = true;
    while (ok && fgets(line, sizeof line, in)) {
        struct digest digest;
        const char *name = parse_whole_line(line, &digest);
        ok = name ? visit(context, name, &digest)
                  : error_set(error, "%s has a damaged line", MANIFEST_NAME);
    }
    if (ferror(in))
        ok = error_errno(error, "cannot read %s", MANIFEST_NAME);
    fclose(in);
    return ok;
}
