#include "pipeline/write/stamp.h"

#include "base/file.h"
#include "base/sums.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_KEY "luckypipe-stamp"

bool stamp_write(int folder, const struct stamp *stamp, struct error *error)
{
    FILE *out = file_stream(openat(folder, STAMP_NAME, FILE_CREATE, 0666), "w");
    if (!out)
        return error_errno(error, "cannot write %s", STAMP_NAME);
    fprintf(out, FIRST_KEY " %d\nstatus %s\noptions %s\nsource %s\nfiles %" PRIu64 "\n",
            STAMP_VERSION, stamp->clean ? "clean" : "faulty", stamp->options, stamp->source,
            stamp->files);
    if (strcmp(stamp->source, STAMP_NO_SOURCE) != 0)
        fprintf(out, "rules %" PRIu64 "\nwarnings %" PRIu64 "\nmanifest %s\n", stamp->rules,
                stamp->warnings, stamp->manifest);
    return file_stream_close(out) || error_errno(error, "cannot write %s", STAMP_NAME);
}

bool stamp_read(int folder, struct stamp *stamp, struct error *error)
{
    FILE *in = file_stream(openat(folder, STAMP_NAME, FILE_OPEN), "r");
    if (!in)
        return errno == ENOENT ? error_set(error, "it has no %s stamp", STAMP_NAME)
                               : error_errno(error, "cannot open %s", STAMP_NAME);
    *stamp = (struct stamp){0};
    uint64_t version = 0;
    char key[STAMP_VALUE_BYTES], value[STAMP_VALUE_BYTES];
    while (fscanf(in, "%159s %159[^\n]", key, value) == 2) {
        if (strcmp(key, FIRST_KEY) == 0)
            version = strtoull(value, NULL, 10);
        else if (version == 0)
            break;
        else if (strcmp(key, "status") == 0)
            stamp->clean = strcmp(value, "clean") == 0;
        else if (strcmp(key, "options") == 0)
            stpcpy(stamp->options, value);
        else if (strcmp(key, "source") == 0)
            stpcpy(stamp->source, value);
        else if (strcmp(key, "files") == 0)
            stamp->files = strtoull(value, NULL, 10);
        else if (strcmp(key, "rules") == 0)
            stamp->rules = strtoull(value, NULL, 10);
        else if (strcmp(key, "warnings") == 0)
            stamp->warnings = strtoull(value, NULL, 10);
        else if (strcmp(key, "manifest") == 0)
            stpcpy(stamp->manifest, value);
    }
    fclose(in);
    if (version > STAMP_VERSION)
        return error_set(error, "its stamp has format %" PRIu64 ", from a later luckypipe",
                         version);
    return version > 0 || error_set(error, "its %s is not a stamp", STAMP_NAME);
}

static const char *parse_whole_line(char *line, struct digest *digest)
{
    char *end = strchr(line, '\n');
    if (!end)
        return NULL;
    *end = '\0';
    return sums_parse_line(line, digest);
}

bool manifest_read(int folder,
                   bool (*visit)(void *context, const char *name, const struct digest *digest,
                                 struct error *error),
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
        ok = name ? visit(context, name, &digest, error)
                  : error_set(error, "%s has a damaged line", MANIFEST_NAME);
    }
    if (ferror(in))
        ok = error_errno(error, "cannot read %s", MANIFEST_NAME);
    fclose(in);
    return ok;
}
