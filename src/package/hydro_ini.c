/* Hydro's older config.ini: a count, then "input|output|seconds|score|KiB" for each test. */
#include "base/array.h"
#include "package/hydro.h"

#include <stdlib.h>

bool hydro_add_from_ini(struct builder *builder, const char *folder)
{
    struct buffer text;
    bool has_text = builder_read_text(builder, builder->list, &text) && buffer_append(&text, "", 1);
    char *rest = NULL, *line = has_text ? strtok_r(text.bytes, "\r\n", &rest) : NULL;
    unsigned long count = line ? strtoul(line, NULL, 10) : 0;
    for (unsigned long i = 0; i < count; i++) {
        char *fields[5] = {NULL}, *within = NULL;
        line = strtok_r(NULL, "\r\n", &rest);
        for (size_t field = 0; line && field < COUNT_OF(fields); field++)
            fields[field] = strtok_r(field == 0 ? line : NULL, "|", &within);
        if (!fields[3]) {
            builder_complain(builder, NULL,
                             "test %lu of %lu is not listed as input|output|time|score", i + 1,
                             count);
            break;
        }
        struct listing place = {.group = NO_GROUP, .points = limit_from_text(fields[3])};
        place.limits = (struct limits){limit_from_text(fields[2]),
                                       fields[4] ? limit_from_text(fields[4]) / 1024 : 0};
        builder_add_listed(builder, (const char *const[]){folder, NULL}, fields[0], fields[1],
                           place, NULL);
    }
    buffer_free(&text);
    return count > 0;
}
