/* luckypipe validate */
#include "command/reporting.h"

struct validator {
    struct sha256 content; /* to find duplicates */
    struct survey survey;  /* of this part; the run's state is that of the whole source */
};

static bool begin(void *state, struct run *run, struct member *member, struct error *error)
{
    (void)run;
    (void)member;
    (void)error;
    sha256_start(&((struct validator *)state)->content);
    return true;
}

static bool take_content(void *state, const char *bytes, size_t length, struct error *error)
{
    (void)error;
    sha256_add(&((struct validator *)state)->content, bytes, length);
    return true;
}

static bool end(void *state, struct member *member, const struct tally *tally, struct error *error)
{
    (void)error;
    struct validator *validator = state;
    member->findings.digest = sha256_finish(&validator->content);
    if (!member->fault)
        survey_add(&validator->survey, member, tally);
    return true;
}

static void retire(void *state, struct run *run)
{
    survey_merge(run->state, &((struct validator *)state)->survey);
}

static void finish(void *context, struct run *run)
{
    if (!error_is_set(&run->error))
        survey_finish(run->state, &run->source.catalog, &run->error);
    reporting_finish(context, run, run->state);
}

enum status validate_command(struct job *job)
{
    static const struct consumer validator = {.state_bytes = sizeof(struct validator),
                                              .begin = begin,
                                              .content = take_content,
                                              .end = end,
                                              .retire = retire};
    return reporting_run(job, (struct pipeline){.parse.strict = true,
                                                .consumer = &validator,
                                                .run_state_bytes = sizeof(struct survey),
                                                .start = reporting_start,
                                                .finish = finish});
}
