/* Chooses which of a draft's programs a target gets.  Kattis's format supports any; see
 * kattis_programs.c.  The other judges take one source for each role. */
#include "base/path.h"
#include "convert/target/adapter.h"
#include "package/formats/packages.h"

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

/* Returns why this judge cannot build the program, or NULL. */
static const char *why_unsupported(const struct program_support *program_support,
                                   const struct draft_program *resolved)
{
    if (resolved->unavailable || !resolved->language)
        return resolved->unavailable ? resolved->unavailable
                                     : "its language is not in the table; see --languages";
    if (resolved->lacks_testlib && !(program_support && program_support->has_testlib))
        return "it needs " TESTLIB_NAME "; see --include-dir";
    if (!program_support)
        return NULL;
    if (resolved->language == &language_scripts ||
        (program_support->languages &&
         !words_contain(program_support->languages, resolved->language->id)))
        return "the judge does not support its language";
    for (const struct source_file *file = resolved->files; file < resolved->files + resolved->count;
         file++) {
        bool is_supplied = program_support->has_testlib && strcmp(file->name, TESTLIB_NAME) == 0;
        if (file != resolved->main && !is_supplied &&
            (!file->is_extra || !program_support->takes_headers ||
             !language_is_like_c(resolved->language) || strchr(file->name, '/') ||
             strchr(resolved->main->name, '/')))
            return "it has several files";
    }
    return NULL;
}

static bool are_same_texts(const char *a, const char *b)
{
    return strcmp(a ? a : "", b ? b : "") == 0;
}

static const char *validator_line(const struct rules *rules)
{
    return rules->validator_arguments ? rules->validator_arguments->line : NULL;
}

static bool gives_points(const struct draft *draft, const struct draft_program *resolved)
{
    enum points_way way = resolved->program->protocol->points;
    bool always_does =
        way == POINTS_PEG || way == POINTS_LEMON || way == POINTS_SYZOJ || way == POINTS_KATTIS;
    return draft->scheme.is_scored && way != POINTS_NONE &&
           (always_does || resolved->may_give_points);
}

/* Whether any judge that knows testlib would understand it as it is. */
static bool follows_testlib_protocol(const struct program_support *program_support,
                                     const struct exported_program *exported)
{
    const struct protocol *protocol = exported->resolved->program->protocol;
    if (exported->resolved->program->role == PROGRAM_VALIDATOR)
        return protocol->accepts == 0;
    return strcmp(protocol->arguments, TESTLIB_ARGUMENTS) == 0 &&
           program_support->adapter_protocol.output == 2 &&
           program_support->adapter_protocol.answer == 3 && !exported->resolved->may_give_points &&
           (exported->resolved->uses_testlib ||
            (program_support->reads_status && protocol->rejects &&
             protocol->points != POINTS_HYDRO));
}

/* Returns why the target cannot call the program, or NULL. */
static const char *find_checker_type(const struct program_support *program_support,
                                     struct exported_program *exported)
{
    const struct protocol *protocol = exported->resolved->program->protocol;
    const char *why = why_unsupported(program_support, exported->resolved);
    if (why)
        return why;
    for (const struct checker_type *checker_type = program_support->checker_types;
         checker_type->protocol && !exported->arguments; checker_type++) {
        if (checker_type->protocol == protocol) {
            exported->type = checker_type->type;
            return NULL;
        }
    }
    exported->type = program_support->adapter_protocol.type;
    if (!exported->arguments && follows_testlib_protocol(program_support, exported))
        return NULL;
    exported->needs_adapter = true;
    return why_adapter_cannot_be_inserted(&program_support->adapter_protocol, exported);
}

static void choose_export(struct exporter *exporter, struct draft *draft,
                          const struct draft_program *resolved, struct exported_program *exported)
{
    const struct target *target = exporter->target;
    const struct protocol *protocol = resolved->program->protocol;
    *exported = (struct exported_program){.resolved = resolved,
                                          .arguments =
                                              draft_test(&draft->cases, 0)->rules.checker_arguments,
                                          .gives_points = gives_points(draft, resolved)};
    const char *why = NULL;
    if (is_kattis_format(target->format)) {
        exported->needs_adapter =
            !is_kattis_format(draft->origin) ||
            (protocol->points == POINTS_KATTIS_2025 && exported->gives_points);
        why = exported->needs_adapter ? why_unsupported(NULL, resolved) : resolved->unavailable;
        why = why || !exported->needs_adapter ? why : why_scripts_cannot_wrap(resolved);
    } else if (!target->program_support || (resolved->program->role == PROGRAM_INTERACTOR &&
                                            !target->program_support->takes_interactor)) {
        why = "the judge does not support one";
    } else if (protocol == &protocol_dmoj_python && target->format == &format_dmoj) {
        why = resolved->unavailable;
    } else {
        for (size_t i = 0; i < draft->cases.count; i++)
            why = are_same_texts(draft_test(&draft->cases, i)->rules.checker_arguments,
                                 exported->arguments)
                      ? why
                      : "its arguments differ between tests";
        why = why ? why : find_checker_type(target->program_support, exported);
    }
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
                  (interactor->may_write_output ||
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
        (!exporter->target->program_support ||
         find_checker_type(exporter->target->program_support,
                           &(struct exported_program){.resolved = checker})))
        checker = NULL;
    if (checker && (!interactor || is_fed))
        choose_export(exporter, draft, checker, &draft->checker);
}

/* Arguments that differ between groups are left out, which lets a validator check only what all
 * share. */
static void fit_validator(const struct program_support *program_support, struct draft *draft,
                          const struct draft_program *resolved)
{
    const char *line = validator_line(&draft_test(&draft->cases, 0)->rules);
    struct exported_program exported = {.resolved = resolved};
    bool needs_arguments = resolved->program->protocol->accepts != 0;
    for (size_t i = 0; needs_arguments && i < draft->cases.count; i++)
        if (!are_same_texts(validator_line(&draft_test(&draft->cases, i)->rules), line))
            return;
    exported.arguments = needs_arguments ? line : NULL;
    if (resolved->language && !words_contain("checktestdata ", resolved->language->id) &&
        !find_checker_type(program_support, &exported)) {
        draft->validator = exported;
        take(draft, resolved);
    }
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
        if (program_support && program_support->takes_validator && role == PROGRAM_VALIDATOR &&
            !draft->validator.resolved)
            fit_validator(program_support, draft, resolved);
        if (is_kattis_format(exporter->target->format) &&
            (role == PROGRAM_VALIDATOR || role == PROGRAM_SOLUTION) &&
            (is_kattis_format(draft->origin) ||
             (role == PROGRAM_SOLUTION ? !resolved->unavailable
                                       : !why_unsupported(NULL, resolved))))
            take(draft, resolved);
    }
    if (program_support && draft->program_count > 0)
        fit_solutions(exporter, draft);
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
        const char *role = program_role_name(resolved->program->role),
                   *why = why_unsupported(exporter->target->program_support, resolved);
        if (draft->programs[i].is_taken)
            continue;
        if (resolved->program->role == PROGRAM_CHECKER)
            export_note(exporter, resolved->program->name, "dropped: this checker, as %s",
                        draft->interactor.resolved ? "the interactor leaves it nothing to judge"
                                                   : "a setting replaces it");
        else
            export_note(exporter, resolved->program->name, "dropped: this %s, as %s", role,
                        why ? why : "the judge does not support it");
    }
}
