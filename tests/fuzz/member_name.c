/* The bytes are member names, each ended by a NUL. */
#include "../support/properties.h"
#include "fuzz.h"
#include "pipeline/read/container/types.h"

static void check_partners(const struct member *member)
{
    if (member->is_repeat && catalog_original(member)->position >= member->position)
        fuzz_judge("a repeat has no original");
    if (member->role != ROLE_INPUT || member->is_repeat)
        return;
    const struct member *answers[ANSWER_RANKS];
    catalog_find_answers(member, answers);
    for (size_t rank = 0; rank < ANSWER_RANKS; rank++)
        if (answers[rank] && catalog_find_input(answers[rank]) != member)
            fuzz_judge("an input's answer has another input");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *names = calloc(1, size + 1);
    memcpy(names, data, size);
    struct container_scope scope;
    scope_init(&scope, "-");
    struct error error = {0};
    struct container *container = container_new(&container_tar, &scope);
    for (const char *name = names; name < names + size; name += strlen(name) + 1) {
        fuzz_judge(property_of_name(name));
        catalog_add(container, &(struct entry){.name = name}, &error);
    }
    for (size_t i = 0; i < catalog_count(&container->catalog); i++)
        check_partners(catalog_member(&container->catalog, i));
    container_close(container);
    free(names);
    return 0;
}
