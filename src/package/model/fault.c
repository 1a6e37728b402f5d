#include "package/model/fault.h"

#include "pipeline/read/container/catalog.h"

#include <stdio.h>

bool fault_set(struct fault *fault, enum fault_kind kind, const struct member *file,
               const char *format, ...)
{
    fault->kind = kind;
    fault->file = member_shown_name(file);
    fault->line = 0;
    ERROR_FORMAT(fault->message, format);
    return false;
}

bool member_is_sound(const struct dataset *dataset, const struct member *member,
                     struct fault *fault)
{
    if (member->is_repeat)
        return fault_set(fault, FAULT_DUPLICATE, member,
                         "duplicate name: it repeats the earlier %s",
                         catalog_original(member)->name);
    if (member->is_unsafe)
        return fault_set(fault, FAULT_BAD_NAME, member,
                         "unsafe name: it is absolute or holds \"..\"");

    const struct member *content = dataset_content(dataset, member);
    /* The same for every command, though some would have read the target anyway. */
    if (content && content->role != member->role && !dataset->source->root->can_reread)
        return fault_set(fault, FAULT_NO_CONTENT, member, LINK_FROM_PIPE);
    if (content)
        return true;
    const char *why = "not a regular file";
    if (member->kind == MEMBER_BROKEN_LINK)
        why = link_outcome_text(LINK_DANGLES);
    else if (member->kind == MEMBER_OUTSIDE_LINK)
        why = LINK_LEADS_OUT;
    else if (member->kind == MEMBER_UNREADABLE)
        why = "it cannot be read: permission denied";
    else if (member_is_link(member))
        why = link_outcome_text(dataset->links[member->id].outcome);
    return fault_set(fault, FAULT_NO_CONTENT, member, "%s", why);
}

const char *fault_name(enum fault_kind kind)
{
    static const char *const names[] = {
        [FAULT_NONE] = NULL,
        [FAULT_MALFORMED] = "malformed",
        [FAULT_INVALID] = "invalid",
        [FAULT_BAD_NAME] = "bad-name",
        [FAULT_DUPLICATE] = "duplicate",
        [FAULT_NO_CONTENT] = "no-content",
        [FAULT_NO_ANSWER] = "no-answer",
        [FAULT_NO_INPUT] = "no-input",
        [FAULT_MISMATCH] = "mismatch",
        [FAULT_CHECKSUM] = "checksum",
        [FAULT_CONFIGURATION] = "configuration",
        [FAULT_ARCHIVE] = "archive",
        [FAULT_UNIDENTIFIED] = "unidentified",
        [FAULT_PROGRAM] = "program",
        [FAULT_OUTDATED] = "outdated",
    };
    return names[kind];
}
