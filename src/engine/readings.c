#include "engine/readings.h"

const struct reading *task_reading(const struct task *task, const struct member *member)
{
    const struct member *content = member ? dataset_content(task->dataset, member) : NULL;
    return content ? reading_of(&task->readings, content) : NULL;
}

void task_want(struct task *task, const struct member *member, unsigned uses)
{
    const struct member *content = dataset_content(task->dataset, member);
    if (!content || member_has_bad_name(member))
        return;
    struct reading *reading = reading_of(&task->readings, content);
    bool is_settled =
        reading->fault && (uses & USE_PARSE) && !((uses ^ reading->uses) & USE_STRICT);
    if (!is_settled && (uses & ~reading->uses))
        reading->wanted |= (uint16_t)(uses | (reading->uses & ~(unsigned)USE_KEEP));
}

void task_want_more(struct task *task, const struct member *member, unsigned uses)
{
    const struct member *content = dataset_content(task->dataset, member);
    struct reading *reading = content ? reading_of(&task->readings, content) : NULL;
    if (!reading || member_has_bad_name(member) || !(uses & ~reading->uses))
        return;
    reading->kept = reading->wanted ? reading->kept : reading->uses;
    reading->wanted |= (uint16_t)uses;
}

void task_want_anew(struct task *task, const struct member *member, unsigned uses,
                    const struct problem *problem)
{
    const struct member *content = dataset_content(task->dataset, member);
    if (!content || member_has_bad_name(member) || !task->source.root->can_reread)
        return;
    struct reading *reading = reading_of(&task->readings, content);
    reading->wanted = (uint16_t)(uses | (problem ? USE_PROBLEM : 0));
    if (problem)
        reading->problem_number = (uint8_t)(problem_index(problem) + 1);
}

bool task_check(const struct task *task, const struct member *member, unsigned uses,
                struct fault *fault)
{
    if (!member_is_sound(task->dataset, member, fault))
        return false;
    const struct reading *reading = task_reading(task, member);
    if ((uses & USE_PARSE) && reading->fault) {
        fault_set(fault, uses & USE_STRICT ? FAULT_INVALID : FAULT_MALFORMED, member, "%s",
                  reading->placeholder ? placeholder_text(reading->placeholder)
                                       : reading->fault->message);
        fault->line = reading->fault->line;
        return false;
    }
    return !(uses & ~reading->uses) ||
           fault_set(fault, FAULT_NO_CONTENT, member, "%s",
                     member_is_link(member) ? LINK_FROM_PIPE
                                            : "its role was not known when it was read, and a pipe "
                                              "cannot be read twice; name the file instead");
}
