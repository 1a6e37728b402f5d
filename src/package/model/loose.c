/* The layouts pair most files.  The general rule is then tried on what they leave. */
#include "package/model/loose.h"

#include "base/memory.h"
#include "pipeline/read/container/catalog.h"
#include "pipeline/read/naming/role_words.h"

#include <stdlib.h>

/* Names with one key are compared each with each, so only this many answers may share one. */
enum { ANSWERS_PER_KEY = 16 };

struct pairing {
    struct dataset *dataset;
    const struct member **answers; /* by the input's id */
    struct table unpaired;         /* the indexes of possible answers, by the hash of their key */
};

static bool is_free(const struct dataset *dataset, const struct member *member)
{
    if (dataset->parts[member->id] != PART_NONE)
        return false;
    return !dataset_owner(dataset, member) ||
           selection_declares(dataset->source->scope.selection, member->name);
}

/* Whether the general rule may give the member this role. */
static bool may_be(const struct dataset *dataset, const struct member *member, enum role role)
{
    if (!is_free(dataset, member) || member->is_repeat)
        return false;
    return member->role == role ||
           (member->role == ROLE_OTHER && member->purpose == PURPOSE_UNKNOWN);
}

/* The first answer that an input gets is the one that counts. */
static void pair(struct pairing *pairing, const struct member *input, const struct member *answer)
{
    struct dataset *dataset = pairing->dataset;
    dataset->parts[answer->id] = PART_SECOND_ANSWER;
    if (pairing->answers[input->id])
        dataset_add(dataset, &dataset->second_answers,
                    &(struct test){.input = input, .answer = answer}, sizeof(struct test));
    else
        pairing->answers[input->id] = answer;
}

static void pair_by_layout(struct pairing *pairing, const struct member *input)
{
    const struct member *answers[ANSWER_RANKS];
    catalog_find_answers(input, answers);
    for (size_t rank = ANSWER_RANKS; rank-- > 0;)
        if (answers[rank] && is_free(pairing->dataset, answers[rank]))
            pair(pairing, input, answers[rank]);
}

static void note_unpaired(struct pairing *pairing, size_t index)
{
    char key[NAME_BYTES];
    if (!(role_words_key(dataset_member(pairing->dataset, index)->name, key) & 1U << ROLE_ANSWER))
        return;
    uint32_t hash = table_hash(key, strlen(key));
    size_t sharing = 0;
    for (struct table_search search = table_search(&pairing->unpaired, hash);
         table_next(&search) != TABLE_ABSENT;)
        sharing++;
    if (sharing >= ANSWERS_PER_KEY)
        return;
    table_add(&pairing->unpaired, hash, (uint32_t)index);
}

/* Returns the first in the source's order, or NULL. */
static const struct member *find_by_words(const struct pairing *pairing, const struct member *input,
                                          const char *key)
{
    struct table_search search = table_search(&pairing->unpaired, table_hash(key, strlen(key)));
    uint32_t first = TABLE_ABSENT;
    for (uint32_t index; (index = table_next(&search)) != TABLE_ABSENT;) {
        const struct member *answer = dataset_member(pairing->dataset, index);
        char answer_key[NAME_BYTES];
        role_words_key(answer->name, answer_key);
        if (index < first && is_free(pairing->dataset, answer) && !pairing->answers[answer->id] &&
            strcmp(key, answer_key) == 0 && role_words_pair(input->name, answer->name))
            first = index;
    }
    return first == TABLE_ABSENT ? NULL : dataset_member(pairing->dataset, first);
}

static void pair_by_words(struct pairing *pairing)
{
    struct dataset *dataset = pairing->dataset;
    for (size_t i = 0; i < dataset->members.count; i++) {
        if (may_be(dataset, dataset_member(dataset, i), ROLE_ANSWER))
            note_unpaired(pairing, i);
    }
    for (size_t i = 0; pairing->unpaired.count > 0 && i < dataset->members.count; i++) {
        const struct member *input = dataset_member(dataset, i);
        char key[NAME_BYTES];
        if (!may_be(dataset, input, ROLE_INPUT) ||
            !(role_words_key(input->name, key) & 1U << ROLE_INPUT))
            continue;
        for (const struct member *answer; (answer = find_by_words(pairing, input, key));)
            pair(pairing, input, answer);
    }
}

/* In the order of names X.ans comes before X.out, and so outranks it as it does in the layouts. */
static bool pair_plain_inputs(struct pairing *pairing)
{
    struct dataset *dataset = pairing->dataset;
    char name[NAME_BYTES];
    bool any = false;
    for (size_t i = 0; !any && i < dataset->members.count; i++)
        any = may_be(dataset, dataset_member(dataset, i), ROLE_ANSWER) &&
              role_words_plain_input(dataset_member(dataset, i)->name, name);
    if (!any)
        return !any;
    dataset_index(dataset);
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *answer = dataset->by_name[i];
        if (!may_be(dataset, answer, ROLE_ANSWER) || pairing->answers[answer->id] ||
            !role_words_plain_input(answer->name, name))
            continue;
        const struct member *input = dataset_find(dataset, name);
        if (input && may_be(dataset, input, ROLE_INPUT))
            pair(pairing, input, answer);
    }
    return true;
}

static void add_test(const struct pairing *pairing, const struct member *member)
{
    struct dataset *dataset = pairing->dataset;
    const struct member *answer = pairing->answers[member->id];
    if (!is_free(dataset, member))
        return;
    if (member->role == ROLE_INPUT || answer) {
        if (answer)
            dataset->parts[answer->id] = PART_NONE; /* it is not shared, only reserved */
        dataset_add_test(dataset, (struct test){.input = member, .answer = answer});
    } else if (member->role == ROLE_ANSWER) {
        dataset_add_orphan(dataset, member);
    }
}

bool loose_add_tests(struct dataset *dataset, struct error *error)
{
    struct pairing pairing = {
        .dataset = dataset,
        .answers = xcalloc((size_t)dataset->source->scope.members + 1, sizeof(struct member *))};
    for (size_t i = 0; i < dataset->members.count; i++) {
        const struct member *member = dataset_member(dataset, i);
        if (member->role == ROLE_INPUT && may_be(dataset, member, ROLE_INPUT))
            pair_by_layout(&pairing, member);
    }
    pair_by_words(&pairing);
    bool ok = true;
    ok = ok && pair_plain_inputs(&pairing);

    struct package loose = {
        .path = "",
        .rules = dataset_keep_rules(dataset, &(struct rules){.comparison = compare_tokens}),
        .tests.first = dataset->tests.count};
    for (size_t i = 0; ok && i < dataset->members.count; i++)
        add_test(&pairing, dataset_member(dataset, i));
    loose.tests.end = dataset->tests.count;
    dataset_add(dataset, &dataset->packages, &loose, sizeof loose);
    free(pairing.answers);
    table_free(&pairing.unpaired);
    return ok && dataset_is_whole(dataset, error);
}
