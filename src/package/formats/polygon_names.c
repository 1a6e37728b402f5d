/* The names and arguments by which Polygon knows its tests. */
#include "package/formats/polygon.h"

#include <limits.h>
#include <stdlib.h>

/* A pattern has one place for the number, such as %02d. */
bool polygon_name(struct builder *builder, const json_t *set, const char *key, size_t number,
                  char name[NAME_BYTES])
{
    const char *pattern = element_text(set, key), *place = pattern ? strchr(pattern, '%') : NULL;
    size_t digits = place ? strspn(place + 1, "0123456789") : 0;
    if (!place || digits > 2 || place[1 + digits] != 'd' || strchr(place + 1, '%') ||
        strlen(pattern) > NAME_MAX) {
        builder_add_fault(builder, set, "its %s is not like tests/%%02d", key);
        return false;
    }
    snprintf(name, NAME_LIMIT, "%.*s%0*zu%s", (int)(place - pattern), pattern,
             (int)(strtol(place + 1, NULL, 10) % 100), number, place + digits + 2);
    if (!name_is_unsafe(name))
        return true;
    builder_add_fault(builder, set, "its %s leads outside the package", key);
    return false;
}

const struct arguments *polygon_arguments(struct builder *builder, const char *set,
                                          const char *group)
{
    if (!programs_are_wanted(builder, PROGRAMS_LISTED))
        return NULL;
    json_t *words = json_pack(group ? "[ssss]" : "[ss]", "--testset", set, "--group", group);
    struct arguments arguments = {.line = programs_arguments(builder, NULL, words)};
    json_decref(words);
    return dataset_keep_bytes(builder->dataset, &arguments, sizeof arguments);
}
