#include "engine/oracle/reduce.h"

static bool begin(void *state, struct task *task, const struct member *member,
                  struct reading *reading, struct error *error)
{
    (void)member, (void)error;
    struct reducer *reducer = state;
    reducer->reading = reading;
    reducer->right_shape = reducer->shape = (struct shape_builder){0};
    if (reading->uses & USE_PARSE)
        reduced_of(reading)->spacing = (struct spacing){0};
    if (reading->uses & USE_ANSWERS)
        form_start(&reducer->right);
    if (reading->uses & USE_ARCHIVED)
        form_start(&reducer->archived);
    file_hash_start(&reducer->sha256, &task->hashes);
    stripper_start(&reducer->stripper, reading->uses & USE_MD5);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    unsigned uses = reducer->reading->uses;
    if (uses & USE_ARCHIVED) {
        form_add(&reducer->archived, bytes, length);
        shape_add(&reducer->shape, bytes, length);
    }
    if (uses & USE_SHA256)
        file_hash_add(&reducer->sha256, bytes, length);
    if (uses & (USE_SIZE | USE_MD5))
        stripper_add(&reducer->stripper, bytes, length);
    if ((uses & USE_PARSE) && reducer->notes_spacing)
        spacing_add(&reduced_of(reducer->reading)->spacing, bytes, length);
    return true;
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    form_add(&reducer->right, bytes, length);
    shape_add(&reducer->right_shape, bytes, length);
    return true;
}

static bool end(void *state, const struct tally *tally, struct error *error)
{
    (void)error;
    struct reducer *reducer = state;
    struct reduced *reduced = reduced_of(reducer->reading);
    unsigned uses = reducer->reading->uses;
    if (uses & USE_ANSWERS) {
        const struct problem *problem = reading_problem(reducer->reading);
        reduced->right = form_finish(&reducer->right);
        reduced->right_shape = shape_finish(&reducer->right_shape);
        reduced->items = (uint32_t)tally->items;
        reduced->hits = (uint32_t)tally->hits;
        reduced->subtask = problem && problem->subtask ? (uint8_t)problem->subtask(tally) : 0;
    }
    if (uses & USE_ARCHIVED) {
        reduced->archived = form_finish(&reducer->archived);
        reduced->shape = shape_finish(&reducer->shape);
    }
    if (uses & USE_SHA256)
        file_hash_finish(&reducer->sha256, &reduced->sha256);
    if (uses & (USE_SIZE | USE_MD5))
        reduced->stripped = stripper_finish(&reducer->stripper);
    return true;
}

const struct consumer reduce_consumer = {.state_bytes = sizeof(struct reducer),
                                         .record_bytes = sizeof(struct reduced),
                                         .begin = begin,
                                         .content = take_content,
                                         .answers = take_answers,
                                         .end = end};

unsigned reduce_uses(const struct task *task, const struct member *member)
{
    const struct container *container = member->container;
    unsigned uses = task_base_uses(task, member);
    if (uses & USE_PARSE || task_expects_role(task, member, ROLE_INPUT))
        uses |= AS_INPUT;
    /* A package may list any file. */
    bool may_be_listed = member->role == ROLE_OTHER && member->purpose == PURPOSE_UNKNOWN &&
                         container_has_configuration(container);
    if (may_be_listed || task_expects_role(task, member, ROLE_ANSWER))
        uses |= AS_ANSWER;
    if (container->catalog.has_md5 || !task->source.root->can_reread)
        uses |= (uses & USE_ARCHIVED ? USE_MD5 : 0) | (uses ? USE_SIZE | USE_CONTENT : 0);
    /* In a directory, other files are read only if they turn out to be listed. */
    bool passes_anyway =
        container->type->is_archive || member->role != ROLE_OTHER || container->scope->hashes_all;
    if (passes_anyway && member->purpose != PURPOSE_LEFT_OUT &&
        container_may_list_digests(container))
        uses |= USE_SHA256 | USE_CONTENT;
    return uses;
}

const struct form *archived_form(const struct task *task, const struct member *answer)
{
    const struct reading *reading = task_reading(task, answer);
    return reading && (reading->uses & USE_ARCHIVED) ? &reduced_of(reading)->archived : NULL;
}

bool reduced_accepts(const struct comparison *comparison, const struct reading *input,
                     const struct form *archived, const struct problem *spelt_as)
{
    const struct problem *parsed_as = reading_problem(input);
    const struct reduced *reduced = reduced_of(input);
    bool is_spelt_right =
        spelt_as == parsed_as || !reduced->right.spelling.first_letter
            ? form_same_capitals(&reduced->right, archived)
            : parsed_as->variant->is_spelt_right(archived->spelling, reduced->hits);
    return comparison_accepts(comparison, &reduced->right, archived, is_spelt_right);
}
