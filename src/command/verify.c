/* luckypipe verify */
#include "check/pairing.h"
#include "command/reporting.h"

struct verifier {
    bool is_archived;
    struct normal normal;
};

static bool begin(void *state, struct run *run, struct member *member, struct error *error)
{
    (void)error;
    struct verifier *verifier = state;
    verifier->is_archived = member->role == ROLE_ANSWER;
    normal_start(&verifier->normal, *(const enum compare_mode *)run->state);
    return true;
}

static bool take_answers(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    normal_add(&((struct verifier *)state)->normal, bytes, length);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    return !((struct verifier *)state)->is_archived || take_answers(state, bytes, length, error);
}

static bool end(void *state, struct member *member, const struct tally *tally, struct error *error)
{
    (void)tally;
    (void)error;
    struct normal *normal = &((struct verifier *)state)->normal;
    member->findings.digest = normal_finish(normal);
    member->findings.spelling = normal->spelling;
    return true;
}

static bool start(void *context, struct run *run)
{
    *(enum compare_mode *)run->state = ((struct job *)context)->options->compare;
    return reporting_start(context, run);
}

static void finish(void *context, struct run *run)
{
    struct job *job = context;
    if (!error_is_set(&run->error))
        pairing_judge(&run->source.catalog, !job->options->problem);
    reporting_finish(job, run, NULL);
}

enum status verify_command(struct job *job)
{
    static const struct consumer verifier = {.state_bytes = sizeof(struct verifier),
                                             .begin = begin,
                                             .content = take_content,
                                             .answers = take_answers,
                                             .end = end};
    return reporting_run(job, (struct pipeline){.consumer = &verifier,
                                                .run_state_bytes = sizeof(enum compare_mode),
                                                .start = start,
                                                .finish = finish});
}
