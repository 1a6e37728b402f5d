/* The bytes are member names, each ended by a NUL. */
#include "../support/properties.h"
#include "container/catalog.h"
#include "fuzz.h"

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *names = calloc(1, size + 1);
    memcpy(names, data, size);
    struct catalog catalog = {.with_answers = true};
    struct error error = {0};
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        fuzz_judge(property_of_name(name));
        const struct member *member = catalog_add(&catalog, name, &error);
        if (member && member->wanted && catalog_find(&catalog, member->name) != member)
            fuzz_judge("a member cannot be found by its name");
    }
    catalog_free(&catalog);
    free(names);
    return 0;
}
