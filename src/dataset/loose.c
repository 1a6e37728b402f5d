#include "dataset/loose.h"

#include "container/catalog.h"

/* Returns the answer that ranks highest, and marks any other as spare. */
static const struct member *take_answer(struct dataset *dataset, const struct member *input)
{
    const struct member *answers[ANSWER_SPELLINGS], *best = NULL;
    catalog_find_answers(input, answers);
    for (size_t rank = 0; rank < ANSWER_SPELLINGS; rank++) {
        if (answers[rank]) {
            dataset->parts[answers[rank]->id] = PART_SPARE_ANSWER;
            best = answers[rank];
        }
    }
    return best;
}

static bool add_test(struct dataset *dataset, const struct member *member)
{
    struct test test = {.group = NO_GROUP};
    if (member->role == ROLE_INPUT) {
        test.input = member;
        test.answer = member->is_repeat ? NULL : take_answer(dataset, member);
        return dataset_add_test(dataset, test);
    }
    if (member->role != ROLE_ANSWER || !dataset->source->scope.reads_answers)
        return true;
    if (!member->is_repeat && catalog_find_input(member))
        return true;
    test.answer = member;
    return dataset_add_test(dataset, test);
}

/* A link that leads nowhere may have been meant for a folder of tests. */
static void warn_of_link(struct dataset *dataset, const struct member *member)
{
    if (dataset_uses(dataset, member) || member->role == ROLE_ANSWER ||
        layout_ignores(member->name))
        return;
    enum link_outcome outcome = LINK_TO_MEMBER;
    if (member->kind == MEMBER_BROKEN_LINK)
        outcome = LINK_DANGLES;
    else if (member_is_link(member))
        outcome = dataset->links[member->id].outcome;
    if (outcome != LINK_TO_MEMBER && outcome != LINK_TO_FOLDER)
        warnings_add(&dataset->warnings, "link", member->name, "not followed: %s",
                     link_outcome_text(outcome));
}

bool loose_add_tests(struct dataset *dataset, struct error *error)
{
    if (!dataset_add_package(dataset, (struct package){0}))
        return error_memory(error);
    for (size_t i = 0; i < dataset->members.count; i++)
        if (!add_test(dataset, dataset_member(dataset, i)))
            return error_memory(error);
    for (size_t i = 0; i < dataset->members.count; i++)
        warn_of_link(dataset, dataset_member(dataset, i));
    return true;
}
