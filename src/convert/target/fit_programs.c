/* Chooses which of a draft's programs a target gets.  Kattis's format supports any; see
 * kattis_programs.c.  The other judges take one source for each role. */
#include "base/path.h"
#include "convert/target/adapter.h"
#include "convert/target/calling.h"
#include "package/formats/packages.h"

#include <math.h>

static const struct draft_program *find_program(const struct draft *draft,
                                                const struct program *program)
{
    for (size_t i = 0; program && i < draft->program_count; i++)
        if (draft->programs[i].program == program)
            return &draft->programs[i];
    return NULL;
}

static const struct draft_program *find_replaced_checker(const struct draft *draft)
{
    for (size_t i = 0; i < draft->program_count; i++)
        if (draft->programs[i].program->is_replaced_by_comparison &&
            !draft->programs[i].unavailable)
            return &draft->programs[i];
    return NULL;
}

static void take(const struct draft *draft, const struct draft_program *resolved)
{
    if (resolved)
        draft->programs[resolved - draft->programs].is_taken = true;
}

static bool are_same_texts(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

/* Whether the program may give a partial score that counts in the source. */
static bool gives_points(const struct draft *draft, const struct draft_program *resolved)
{
    if (!draft->scheme.is_scored || !resolved->traits.score_sources)
        return false;
    for (size_t i = 0; i < draft->cases.count; i++)
        if (!draft_test(&draft->cases, i)->is_all_or_nothing &&
            !scheme_case(&draft->scheme, i)->is_sample)
            return true;
    return draft->keeps_tree;
}

static void choose_export(struct exporter *exporter, struct draft *draft,
                          const struct draft_program *resolved, struct exported_program *exported)
{
    const struct target *target = exporter->target;
    *exported = (struct exported_program){.resolved = resolved,
                                          .arguments =
                                              draft_test(&draft->cases, 0)->rules.checker_arguments,
                                          .gives_points = gives_points(draft, resolved)};
    const char *why = calling_choose(exporter, exported);
    for (size_t i = 0; !why && !is_kattis_format(target->format) && i < draft->cases.count; i++)
        if (!are_same_texts(draft_test(&draft->cases, i)->rules.checker_arguments,
                            exported->arguments))
            why = "its arguments differ between tests";
    if (why)
        export_refuse(exporter, "this %s package needs its own %s, which %s cannot be given: %s",
                      draft->origin->title, program_role_name(resolved->program->role),
                      target->title, why);
    take(draft, resolved);
}

/* A checker that sees the same empty output from every solution decides nothing. */
static void fit_judging(struct exporter *exporter, struct draft *draft)
{
    const struct rules *rules = &draft_test(&draft->cases, 0)->rules;
    const struct draft_program *interactor = find_program(draft, draft->package->interactor),
                               *checker = draft->needs_program ? find_program(draft, rules->checker)
                                                               : NULL;
    for (size_t i = 0; draft->needs_program && i < draft->cases.count; i++)
        if (draft_test(&draft->cases, i)->rules.checker != rules->checker)
            export_refuse(exporter, "its tests have different checkers");
    if (draft->needs_program && !checker && !interactor)
        export_refuse(exporter, "this %s package needs its own %s, which is not in it",
                      draft->origin->title,
                      draft->package->own_checker ? draft->package->own_checker : "checker");
    if (interactor)
        choose_export(exporter, draft, interactor, &draft->interactor);
    bool is_fed = interactor && interactor->program->protocol->feeds_checker &&
                  (checker || rules->comparison.checker) &&
                  (interactor->traits.may_write_output ||
                   (interactor->language && !language_is_like_c(interactor->language)));
    if (is_fed &&
        !(is_kattis_format(exporter->target->format) && (checker || find_replaced_checker(draft))))
        export_refuse(
            exporter,
            "its checker judges what its interactor writes, and %s runs none after an interactor",
            exporter->target->title);
    if (!checker && (interactor ? is_fed : !target_has_comparison(exporter, &rules->comparison)))
        checker = find_replaced_checker(draft);
    /* If the target cannot take a standard checker, the nearest comparison replaces it, with a
     * warning. */
    if (checker && checker->program->is_replaced_by_comparison && !interactor &&
        !is_kattis_format(exporter->target->format) &&
        calling_choose(exporter, &(struct exported_program){.resolved = checker}))
        checker = NULL;
    if (checker && (!interactor || is_fed))
        choose_export(exporter, draft, checker, &draft->checker);
}

/* Returns the arguments that a test gives to the validator, or NULL. */
static const char *validator_line(const struct draft *draft, size_t test,
                                  const struct program *validator)
{
    const struct arguments *arguments = draft_test(&draft->cases, test)->rules.validator_arguments;
    while (arguments && !arguments_are_for(arguments, validator))
        arguments = arguments->next;
    return arguments ? arguments->line : NULL;
}

/* testlib's validators need no arguments, so those that the target cannot give are left out.  It
 * then checks only what all subtasks share.  Any other validator may depend on its arguments. */
static void fit_validator(struct exporter *exporter, struct draft *draft,
                          const struct draft_program *resolved)
{
    const struct program *program = resolved->program;
    const char *line = validator_line(draft, 0, program);
    bool are_alike = true;
    for (size_t i = 0; i < draft->cases.count; i++)
        are_alike &= are_same_texts(validator_line(draft, i, program), line);
    bool needs_arguments = program->protocol->accepts != 0;
    if (needs_arguments && !are_alike)
        return;

    struct exported_program exported = {.resolved = resolved};
    if (needs_arguments ||
        (are_alike && exporter->target->program_support->takes_validator_arguments))
        exported.arguments = line;
    if (calling_choose_for_validator(exporter, &exported))
        return;
    draft->validator = exported;
    take(draft, resolved);

    bool is_usual = line && strcmp(line + strspn(line, " "), "--testset tests") == 0;
    if (!are_alike || (line && !exported.arguments && !is_usual))
        export_drop(exporter, program->name, "no-setting",
                    "this validator's arguments, which %s cannot give to it",
                    exporter->target->title);
}

/* Code that a package adds to solutions is already among their files, and would be added twice. */
static void fit_solutions(const struct exporter *exporter, struct draft *draft)
{
    const struct program_support *program_support = exporter->target->program_support;
    const struct draft_program *best = NULL;
    bool adds_code = draft->language_rules && draft->origin == exporter->target->format &&
                     program_support->solutions == KEEPS_RIGHT_SOLUTIONS;
    for (const struct draft_program *resolved = draft->programs;
         !adds_code && resolved < draft->programs + draft->program_count; resolved++) {
        if (!resolved->program->is_accepted || resolved->unavailable || resolved->count != 1 ||
            !resolved->language || !words_contain(SOLUTION_LANGUAGES, resolved->language->id))
            continue;
        if (program_support->solutions == KEEPS_RIGHT_SOLUTIONS)
            take(draft, resolved);
        best = !best || resolved->program->is_main ||
                       (!best->program->is_main && resolved->language < best->language)
                   ? resolved
                   : best;
    }
    take(draft, program_support->solutions == KEEPS_MAIN_SOLUTION ? best : NULL);
}

void target_fit_programs(struct exporter *exporter, struct draft *draft)
{
    const struct program_support *program_support = exporter->target->program_support;
    if (draft->package->passes > 0)
        export_refuse(exporter, "it is a multi-pass problem");
    if (draft->package->own_checker && draft->package->unsupported_feature)
        export_refuse(exporter, "this %s package needs its own %s, and has %s",
                      draft->origin->title, draft->package->own_checker,
                      draft->package->unsupported_feature);
    fit_judging(exporter, draft);
    for (const struct draft_program *resolved = draft->programs;
         resolved && resolved < draft->programs + draft->program_count; resolved++) {
        enum program_role role = resolved->program->role;
        if (program_support && program_support->validator_languages && role == PROGRAM_VALIDATOR &&
            !draft->validator.resolved)
            fit_validator(exporter, draft, resolved);
        if (is_kattis_format(exporter->target->format) &&
            (role == PROGRAM_VALIDATOR || role == PROGRAM_SOLUTION) &&
            (is_kattis_format(draft->origin) ||
             (role == PROGRAM_SOLUTION ? !resolved->unavailable
                                       : !why_target_cannot_build(exporter, resolved))))
            take(draft, resolved);
    }
    if (program_support && draft->program_count > 0)
        fit_solutions(exporter, draft);
}

/* Returns what each secret test is worth in the source, if all are worth the same; otherwise 0. */
static double shared_worth(const struct draft *draft)
{
    double least = HUGE_VAL, most = 0;
    for (uint32_t i = 0; i < draft->scheme.groups.nodes.count; i++) {
        const struct node *leaf = groups_node(&draft->scheme.groups, i);
        if (leaf->rules && !leaf->is_sample) {
            least = fmin(least, leaf->points);
            most = fmax(most, leaf->points);
        }
    }
    return least == most ? most : 0;
}

/* Returns the factor by which the points of all tests that count have changed, or 0 if there is no
 * single one. */
static double shared_scale(const struct draft *draft)
{
    double scale = 0;
    FOR_CHILDREN (group, &draft->groups, groups_node(&draft->groups, 0)) {
        if (group->points == 0 && group->scoring != SCORING_SUM && !group->is_needed)
            continue;
        FOR_CHILDREN (leaf, &draft->groups, group) {
            const struct draft_test *test = draft_case(draft, leaf);
            if ((scale > 0 && test->scale != scale) || test->scale == 0 || leaf->is_sample)
                return 0;
            scale = test->scale;
        }
    }
    return scale;
}

static bool has_all_or_nothing_test(const struct draft *draft)
{
    for (size_t i = 0; i < draft->tests.count; i++)
        if (draft_test(&draft->tests, i)->is_all_or_nothing)
            return true;
    return false;
}

void target_fit_scores(struct exporter *exporter, struct draft *draft)
{
    const struct program_support *support = exporter->target->program_support;
    struct exported_program *exported =
        draft->interactor.resolved ? &draft->interactor : &draft->checker;
    if (support && exported->gives_points && has_all_or_nothing_test(draft))
        export_warn_of_scores(
            exporter, "no-scoring",
            "changed: %s counts a partial score even in a subtask that was all or nothing",
            exporter->target->title);
    if (!support || !exported->needs_adapter || !exported->resolved->traits.score_sources)
        return;

    const struct adapter_protocol *judge = support->adapter_protocol;
    exported->worth = shared_worth(draft);
    exported->is_told_worth = exported->worth == 0 && draft->scheme.is_scored &&
                              judge->takes_worth && exported == &draft->checker;
    if (!exported->gives_points || !gives_absolute_points(exported->resolved))
        return;
    exported->points_scale = judge->points[0] ? shared_scale(draft) : 0;
    if (exported->points_scale == 0 && !exported->is_told_worth && exported->worth == 0)
        export_refuse(exporter,
                      "its %s gives points to tests of different worth, which an adapter cannot "
                      "pass on to %s",
                      program_role_name(exported->resolved->program->role),
                      exporter->target->title);
}

static void account_for(struct exporter *exporter, const struct draft *draft,
                        const struct exported_program *exported)
{
    const struct program *program = exported->resolved ? exported->resolved->program : NULL;
    if (program && exported->needs_adapter)
        export_note(exporter, program->name, "changed: an adapter lets %s call this %s",
                    exporter->target->title, program_role_name(program->role));
    if (program && exported->gives_points &&
        (exported->needs_adapter ||
         (draft->origin != exporter->target->format && !draft->keeps_tree)))
        export_warn(
            exporter, "no-scoring",
            "changed: its %s may give partial points, which %s counts and reports in its own way",
            program_role_name(program->role), exporter->target->title);
}

void target_account_for_programs(struct exporter *exporter, const struct draft *draft)
{
    account_for(exporter, draft, &draft->checker);
    account_for(exporter, draft, &draft->interactor);
    account_for(exporter, draft, &draft->validator);
    const struct draft_program *interactor = draft->interactor.resolved;
    if (interactor && interactor->program->protocol->outranks_solution &&
        !is_kattis_format(exporter->target->format) && draft->origin != exporter->target->format)
        export_note(exporter, interactor->program->name,
                    "changed: a solution that it rejects, and that then crashes or times out, gets "
                    "RE or TLE from %s, not WA",
                    exporter->target->title);
    for (size_t i = 0; i < draft->program_count; i++) {
        const struct draft_program *resolved = &draft->programs[i];
        const char *name = resolved->program->name;
        if (resolved->is_taken)
            continue;
        const char *why = why_target_cannot_build(exporter, resolved);
        if (resolved->program->role != PROGRAM_CHECKER)
            export_drop(exporter, name, "no-program", "this %s, as %s",
                        program_role_name(resolved->program->role),
                        why ? why : "the judge has no place for it");
        else if (interactor)
            export_note(exporter, name,
                        "dropped: this checker, as the interactor leaves it nothing to judge");
        else
            export_note(exporter, name, "dropped: this checker, as a setting replaces it");
    }
}
