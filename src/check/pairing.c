#include "check/pairing.h"

#include "check/normal.h"
#include "problem/problem.h"

static bool matches(struct findings *right, const struct findings *archived, bool guessed)
{
    unsigned spelling = right->spelling;
    if (guessed && right->problem->twin && (archived->spelling & SPELT_CAPITAL_FIRST)) {
        right->problem = right->problem->twin;
        spelling = SPELT_CAPITAL | SPELT_CAPITAL_FIRST;
    }
    return archived->spelling == spelling && digest_compare(&right->digest, &archived->digest) == 0;
}

static void judge_input(struct catalog *catalog, struct member *input, bool guessed)
{
    struct member *answer = input->partner = catalog_partner(catalog, input);
    if (answer)
        answer->partner = input;
    if (input->fault)
        return;
    if (!answer)
        input->fault = FAULT_NO_ANSWER;
    else if (!answer->fault && !matches(&input->findings, &answer->findings, guessed))
        input->fault = FAULT_MISMATCH;
}

void pairing_judge(struct catalog *catalog, bool guessed)
{
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        if (member->role == ROLE_INPUT && member->fault != FAULT_DUPLICATE)
            judge_input(catalog, member, guessed);
    }
    for (size_t i = 0; i < catalog->count; i++) {
        struct member *member = catalog->members[i];
        if (member->role != ROLE_ANSWER || member->partner || member->fault)
            continue;
        if (catalog_partner(catalog, member))
            member->role = ROLE_OTHER;
        else
            member->fault = FAULT_NO_INPUT;
    }
}
