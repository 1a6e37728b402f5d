/* Holds each solution of a package to what it is meant to do, and finds the time limits that would
 * part the right ones from the slow. */
#include "base/path.h"
#include "engine/jury/chores.h"
#include "engine/jury/performing.h"

#include <math.h>

struct auditor {
    struct docket *docket;
    const struct actor *solution;
    struct error *error;
};

#define NOTE(self, ...) docket_note((self)->docket, (self)->error, __VA_ARGS__)

static bool is_about(const struct docket *docket, const struct expectation *expectation,
                     size_t index)
{
    if (!expectation->tests)
        return true;
    const char *name = docket->trials[index].test->input->name + strlen(docket->package->path),
               *data = strstr(name, "data/");
    char path[NAME_BYTES];
    name = data ? data + strlen("data/") : name;
    snprintf(path, sizeof path, "%.*s",
             (int)(strlen(name) - (path_has_suffix(name, ".in") ? strlen(".in") : 0)), name);
    return glob_matches(expectation->tests, path);
}

static const char *verdicts_text(unsigned verdicts, char text[64])
{
    char *end = text;
    *end = '\0';
    /* Too much output is named only where nothing else is meant. */
    for (enum run_verdict verdict = RUN_AC; verdict <= RUN_RE; verdict++)
        if ((verdicts >> verdict & 1) && (verdict != RUN_OLE || verdicts == 1U << RUN_OLE))
            end = stpcpy(stpcpy(end, end > text ? " or " : ""), run_verdict_name(verdict));
    return text;
}

/* The scheme has been scored for this solution last. */
static const char *check_score(const struct auditor *self, const struct expectation *expectation)
{
    const struct scheme *scheme = &self->docket->scheme;
    const struct performance *performance = self->solution->performance;
    double score = performance->score;
    if (isnan(score) && (expectation->has_score || expectation->is_partial))
        docket_remark(self->docket,
                      (struct remark){"unchecked", self->solution->program->name,
                                      "whether it gets the score that it should is not checked, as "
                                      "the package's scoring is not applied"},
                      self->error);
    if (isnan(score))
        return NULL;
    const char *group =
        expectation->tests && strcmp(expectation->tests, "secret") != 0 ? expectation->tests : NULL;
    for (uint32_t i = 0; group && expectation->has_score && i < scheme->groups.nodes.count; i++) {
        const struct node *node = groups_node(&scheme->groups, i);
        char path[NAME_BYTES];
        snprintf(path, sizeof path, "%s%s", node->is_sample ? "" : "secret/",
                 node->name ? node->name : "");
        if (node->name && glob_matches(group, path) &&
            (node->score < expectation->least - 1e-6 || node->score > expectation->most + 1e-6))
            return NOTE(self, "it scores %.10g in %s, and is meant to score from %.10g to %.10g",
                        node->score, path, expectation->least, expectation->most);
    }
    if (expectation->has_score && !group &&
        (score < expectation->least - 1e-6 || score > expectation->most + 1e-6))
        return NOTE(self, "it scores %.10g, and is meant to score from %.10g to %.10g", score,
                    expectation->least, expectation->most);
    bool is_full =
        scheme->is_scored ? score >= scheme->most - 1e-6 : performance->verdict == RUN_AC;
    if (expectation->is_partial && (is_full || (score <= 0 && performance->verdict != RUN_AC)))
        return NOTE(self, "it is meant to get a part of the marks, and gets %s",
                    is_full ? "all" : "none");
    return NULL;
}

/* Returns how the solution differs from the expectation, which is its `bit`; or NULL. */
static const char *check(const struct auditor *self, const struct expectation *expectation,
                         uint32_t bit)
{
    struct docket *docket = self->docket;
    const struct actor *solution = self->solution;
    unsigned seen = 0;
    bool has_message = !expectation->message || bit == 0, is_past_failure = false,
         has_warned = false;
    char text[64];
    for (size_t i = 0; i < docket->count; i++) {
        const struct attempt *attempt =
            is_about(docket, expectation, i) ? actor_attempt(solution, i) : NULL;
        if (!attempt)
            continue;
        const char *name = docket->trials[i].name, *verdict = run_verdict_name(attempt->verdict);
        bool is_permitted = expectation->permitted >> attempt->verdict & 1,
             is_required = expectation->required >> attempt->verdict & 1;
        bool is_lenient =
            expectation->ends_at_failure && (is_past_failure || docket->scheme.is_scored);
        if (!is_permitted && !is_lenient)
            return NOTE(self, "it gets %s on %s, and is meant to get only %s", verdict, name,
                        verdicts_text(expectation->permitted, text));
        if (!is_permitted && !has_warned)
            docket_remark(
                docket,
                (struct remark){"mixed-verdicts", solution->program->name,
                                NOTE(self,
                                     "it also gets %s, on %s, which its folder does not allow for",
                                     verdict, name)},
                self->error);
        has_warned |= !is_permitted;
        is_past_failure |= is_required;
        seen |= 1U << attempt->verdict;
        has_message |= (attempt->messages & bit) != 0;
    }
    if (expectation->required && !(seen & expectation->required))
        return NOTE(self, "it is meant to get %s on some test%s%s, and does not",
                    verdicts_text(expectation->required, text), expectation->tests ? " of " : "",
                    expectation->tests ? expectation->tests : "");
    return has_message
               ? check_score(self, expectation)
               : NOTE(self, "the checker never says \"%.200s\" of it", expectation->message);
}

static void check_all(const struct auditor *self)
{
    struct performance *performance = self->solution->performance;
    const struct program *program = self->solution->program;
    uint32_t bit = 1;
    if (performance->verdict == RUN_CE || performance->verdict == RUN_JE)
        performance->surprise =
            performance->verdict == RUN_CE ? "it does not compile" : "it could not be judged";
    for (const struct expectation *own = program->expectations; own && !performance->surprise;
         own = own->next, bit <<= 1)
        performance->surprise = check(self, own, bit);
    if (!program->intended)
        docket_remark(
            self->docket,
            (struct remark){
                "no-intent", program->name,
                "its folder or tag says nothing of how it should fare, so any verdict passes"},
            self->error);
}

static bool must_time_out(const struct program *program)
{
    for (const struct expectation *own = program->expectations; own; own = own->next)
        if (own->required == MAY_TIME_OUT && !own->sets_no_limit)
            return true;
    return false;
}

static void add_to_separation(const struct actor *solution, struct separation_record *separation)
{
    const struct attempt *slowest = NULL;
    for (size_t i = 0; i < solution->docket->count; i++) {
        const struct attempt *attempt = actor_attempt(solution, i);
        bool is_slower = attempt && (!slowest || attempt->seconds > slowest->seconds);
        /* One that was killed while it slept would be too slow under any limit. */
        if (attempt && attempt->is_runaway && attempt->verdict == RUN_TLE &&
            attempt->seconds < trial_seconds(solution, &solution->docket->trials[i]))
            return;
        slowest = is_slower ? attempt : slowest;
    }
    if (slowest && solution->program->is_accepted &&
        slowest->seconds >= separation->right_seconds) {
        separation->right = solution->program->name;
        separation->right_seconds = slowest->seconds;
    }
    if (slowest && must_time_out(solution->program) &&
        (!separation->slow || slowest->seconds < separation->slow_seconds)) {
        separation->slow = solution->program->name;
        separation->slow_seconds = slowest->seconds;
        separation->was_killed = slowest->is_runaway;
    }
}

void intents_conclude(struct docket *docket, struct error *error)
{
    struct separation_record *separation = &docket->minutes->separation;
    bool has_validator = false;
    *separation = (struct separation_record){.package = docket->package->path,
                                             .limit = docket->derived_seconds,
                                             .is_derived = docket->derived_seconds > 0};
    for (size_t i = 0; !separation->is_derived && i < docket->count; i++)
        separation->limit = fmax(separation->limit, docket->trials[i].rules.limits.seconds);
    FOR_ACTORS (actor, docket) {
        has_validator |= actor->program->role == PROGRAM_VALIDATOR;
        if (!actor->performance || error_is_set(error))
            continue;
        performance_sum_up(actor, error);
        if (actor->performance->verdict == RUN_SKIPPED)
            continue;
        check_all(&(struct auditor){docket, actor, error});
        add_to_separation(actor, separation);
    }
    if (!has_validator)
        docket_remark(
            docket,
            (struct remark){"lacking", *docket->package->path ? docket->package->path : NULL,
                            "its inputs were not validated: it has no validator; see --validator"},
            error);
}
