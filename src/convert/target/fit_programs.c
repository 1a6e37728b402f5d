/* Finds room in a target for a draft's programs.  Kattis's format has some for any; see
 * kattis_programs.c.  The other judges take one source for each role. */
#include "base/path.h"
#include "convert/target/adapter.h"
#include "package/formats/packages.h"

static const struct kit *kit_of(const struct draft *draft, const struct program *program)
{
    for (size_t i = 0; program && i < draft->kits.count; i++)
        if (draft->kits.items[i].program == program)
            return &draft->kits.items[i];
    return NULL;
}

static const struct kit *find_spare(const struct draft *draft)
{
    for (size_t i = 0; i < draft->kits.count; i++)
        if (draft->kits.items[i].program->is_spare && !draft->kits.items[i].lack)
            return &draft->kits.items[i];
    return NULL;
}

static void take(const struct draft *draft, const struct kit *kit)
{
    if (kit)
        draft->is_kit_taken[kit - draft->kits.items] = true;
}

/* Why a judge with this room cannot build the program; or NULL. */
static const char *misfit(const struct hosting *hosting, const struct kit *kit)
{
    if (kit->lack || !kit->language)
        return kit->lack ? kit->lack : "its language is not in the table; see --languages";
    if (kit->lacks_testlib && !(hosting && hosting->has_testlib))
        return "it needs " TESTLIB_NAME "; see --include-dir";
    if (!hosting)
        return NULL;
    if (kit->language == &language_scripts ||
        (hosting->languages && !words_contain(hosting->languages, kit->language->id)))
        return "its language is not taken there";
    for (const struct kit_file *file = kit->files; file < kit->files + kit->count; file++) {
        bool is_supplied = hosting->has_testlib && strcmp(file->name, TESTLIB_NAME) == 0;
        if (file != kit->main && !is_supplied &&
            (file->is_compiled || !hosting->takes_headers || !language_is_like_c(kit->language) ||
             strchr(file->name, '/') || strchr(kit->main->name, '/')))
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

static bool gives_points(const struct draft *draft, const struct kit *kit)
{
    enum points_way way = kit->program->convention->points;
    bool always_does =
        way == POINTS_PEG || way == POINTS_LEMON || way == POINTS_SYZOJ || way == POINTS_KATTIS;
    return draft->scheme.is_scored && way != POINTS_NONE && (always_does || kit->may_give_points);
}

/* Whether any judge that knows testlib would understand it as it is. */
static bool speaks_testlib(const struct hosting *hosting, const struct passenger *passenger)
{
    const struct convention *convention = passenger->kit->program->convention;
    if (passenger->kit->program->role == PROGRAM_VALIDATOR)
        return convention->accepts == 0;
    return strcmp(convention->arguments, TESTLIB_ARGUMENTS) == 0 && hosting->dialect.output == 2 &&
           hosting->dialect.answer == 3 && !passenger->kit->may_give_points &&
           (passenger->kit->uses_testlib ||
            (hosting->reads_status && convention->rejects && convention->points != POINTS_HYDRO));
}

/* Returns why it finds no place; or NULL. */
static const char *seat(const struct hosting *hosting, struct passenger *passenger)
{
    const struct convention *convention = passenger->kit->program->convention;
    const char *why = misfit(hosting, passenger->kit);
    if (why)
        return why;
    for (const struct berth *berth = hosting->berths; berth->convention && !passenger->arguments;
         berth++) {
        if (berth->convention == convention) {
            passenger->type = berth->type;
            return NULL;
        }
    }
    passenger->type = hosting->dialect.type;
    if (!passenger->arguments && speaks_testlib(hosting, passenger))
        return NULL;
    passenger->needs_adapter = true;
    return adapter_within_lacks(&hosting->dialect, passenger);
}

static void board(struct exporter *exporter, struct draft *draft, const struct kit *kit,
                  struct passenger *passenger)
{
    const struct target *target = exporter->target;
    const struct convention *convention = kit->program->convention;
    *passenger =
        (struct passenger){.kit = kit,
                           .arguments = draft_test(&draft->cases, 0)->rules.checker_arguments,
                           .gives_points = gives_points(draft, kit)};
    const char *why = NULL;
    if (is_kattis_format(target->format)) {
        passenger->needs_adapter =
            !is_kattis_format(draft->origin) ||
            (convention->points == POINTS_KATTIS_2025 && passenger->gives_points);
        why = passenger->needs_adapter ? misfit(NULL, kit) : kit->lack;
        why = why || !passenger->needs_adapter ? why : adapter_around_lacks(kit);
    } else if (!target->hosting ||
               (kit->program->role == PROGRAM_INTERACTOR && !target->hosting->takes_interactor)) {
        why = "there is no room for one";
    } else if (convention == &convention_dmoj_python && target->format == &format_dmoj) {
        why = kit->lack;
    } else {
        for (size_t i = 0; i < draft->cases.count; i++)
            why = are_same_texts(draft_test(&draft->cases, i)->rules.checker_arguments,
                                 passenger->arguments)
                      ? why
                      : "its arguments differ between tests";
        why = why ? why : seat(target->hosting, passenger);
    }
    if (why)
        export_refuse(exporter, "this %s package needs its own %s, which %s cannot be given: %s",
                      draft->origin->title, program_role_name(kit->program->role), target->title,
                      why);
    take(draft, kit);
}

/* A checker that sees the same empty output from every solution decides nothing. */
static void fit_judging(struct exporter *exporter, struct draft *draft)
{
    const struct rules *rules = &draft_test(&draft->cases, 0)->rules;
    const struct kit *interactor = kit_of(draft, draft->package->interactor),
                     *checker = draft->needs_program ? kit_of(draft, rules->checker) : NULL;
    for (size_t i = 0; draft->needs_program && i < draft->cases.count; i++)
        if (draft_test(&draft->cases, i)->rules.checker != rules->checker)
            export_refuse(exporter, "its tests have different checkers");
    if (draft->needs_program && !checker && !interactor)
        export_refuse(exporter, "this %s package needs its own %s, which is not in it",
                      draft->origin->title,
                      draft->package->own_checker ? draft->package->own_checker : "checker");
    if (interactor)
        board(exporter, draft, interactor, &draft->interactor);
    bool is_fed = interactor && interactor->program->convention->feeds_checker &&
                  (checker || rules->comparison.checker) &&
                  (interactor->may_write_output ||
                   (interactor->language && !language_is_like_c(interactor->language)));
    if (is_fed && !(is_kattis_format(exporter->target->format) && (checker || find_spare(draft))))
        export_refuse(
            exporter,
            "its checker judges what its interactor writes, and %s runs none after an interactor",
            exporter->target->title);
    if (!checker && (interactor ? is_fed : !target_has_comparison(exporter, &rules->comparison)))
        checker = find_spare(draft);
    /* Where a standard checker finds no room, the nearest comparison stands in, with a warning. */
    if (checker && checker->program->is_spare && !interactor &&
        !is_kattis_format(exporter->target->format) &&
        (!exporter->target->hosting ||
         seat(exporter->target->hosting, &(struct passenger){.kit = checker})))
        checker = NULL;
    if (checker && (!interactor || is_fed))
        board(exporter, draft, checker, &draft->checker);
}

/* Arguments that differ between groups are left out, which lets a validator check only what all
 * share. */
static void fit_validator(const struct hosting *hosting, struct draft *draft, const struct kit *kit)
{
    const char *line = validator_line(&draft_test(&draft->cases, 0)->rules);
    struct passenger passenger = {.kit = kit};
    bool needs_arguments = kit->program->convention->accepts != 0;
    for (size_t i = 0; needs_arguments && i < draft->cases.count; i++)
        if (!are_same_texts(validator_line(&draft_test(&draft->cases, i)->rules), line))
            return;
    passenger.arguments = needs_arguments ? line : NULL;
    if (kit->language && !words_contain("checktestdata ", kit->language->id) &&
        !seat(hosting, &passenger)) {
        draft->validator = passenger;
        take(draft, kit);
    }
}

/* Code that a package adds to solutions is in their kits, and would be added twice. */
static void fit_solutions(const struct exporter *exporter, struct draft *draft)
{
    const struct hosting *hosting = exporter->target->hosting;
    const struct kit *best = NULL;
    bool adds_code = draft->admission && draft->origin == exporter->target->format &&
                     hosting->solutions == KEEPS_RIGHT_SOLUTIONS;
    for (const struct kit *kit = draft->kits.items;
         !adds_code && kit < draft->kits.items + draft->kits.count; kit++) {
        if (!kit->program->is_jury || kit->lack || kit->count != 1 || !kit->language ||
            !words_contain(HOSTED_SOLUTIONS, kit->language->id))
            continue;
        if (hosting->solutions == KEEPS_RIGHT_SOLUTIONS)
            take(draft, kit);
        best = !best || kit->program->is_main ||
                       (!best->program->is_main && kit->language < best->language)
                   ? kit
                   : best;
    }
    take(draft, hosting->solutions == KEEPS_MAIN_SOLUTION ? best : NULL);
}

void target_fit_programs(struct exporter *exporter, struct draft *draft)
{
    const struct hosting *hosting = exporter->target->hosting;
    if (!(draft->is_kit_taken = arena_take(&draft->texts, draft->kits.count + 1))) {
        error_memory(exporter->error);
        return;
    }
    if (draft->package->own_checker && draft->package->obstacle)
        export_refuse(exporter, "this %s package needs its own %s, and has %s",
                      draft->origin->title, draft->package->own_checker, draft->package->obstacle);
    fit_judging(exporter, draft);
    for (const struct kit *kit = draft->kits.items;
         kit && kit < draft->kits.items + draft->kits.count; kit++) {
        enum program_role role = kit->program->role;
        if (hosting && hosting->takes_validator && role == PROGRAM_VALIDATOR &&
            !draft->validator.kit)
            fit_validator(hosting, draft, kit);
        if (is_kattis_format(exporter->target->format) &&
            (role == PROGRAM_VALIDATOR || role == PROGRAM_SOLUTION) &&
            (is_kattis_format(draft->origin) ||
             (role == PROGRAM_SOLUTION ? !kit->lack : !misfit(NULL, kit))))
            take(draft, kit);
    }
    if (hosting && draft->kits.count > 0)
        fit_solutions(exporter, draft);
}

static void account_for(struct exporter *exporter, const struct draft *draft,
                        const struct passenger *passenger)
{
    const struct program *program = passenger->kit ? passenger->kit->program : NULL;
    if (program && passenger->needs_adapter)
        export_note(exporter, program->name, "changed: an adapter lets %s call this %s",
                    exporter->target->title, program_role_name(program->role));
    if (program && passenger->gives_points &&
        (passenger->needs_adapter ||
         (draft->origin != exporter->target->format && !draft->keeps_tree)))
        export_warn(exporter, "no-scoring",
                    "changed: its %s may give a part of a test's points, which %s counts, and "
                    "calls, in its own way",
                    program_role_name(program->role), exporter->target->title);
}

void target_account_for_programs(struct exporter *exporter, const struct draft *draft)
{
    account_for(exporter, draft, &draft->checker);
    account_for(exporter, draft, &draft->interactor);
    account_for(exporter, draft, &draft->validator);
    const struct kit *interactor = draft->interactor.kit;
    if (interactor && interactor->program->convention->outranks_solution &&
        !is_kattis_format(exporter->target->format) && draft->origin != exporter->target->format)
        export_note(exporter, interactor->program->name,
                    "changed: a solution that it rejects, and that then crashes or runs on, gets "
                    "RE or TLE from %s, not WA",
                    exporter->target->title);
    for (size_t i = 0; i < draft->kits.count; i++) {
        const struct kit *kit = &draft->kits.items[i];
        const char *role = program_role_name(kit->program->role),
                   *why = misfit(exporter->target->hosting, kit);
        if (draft->is_kit_taken[i])
            continue;
        if (kit->program->role == PROGRAM_CHECKER)
            export_note(exporter, kit->program->name, "dropped: this checker, as %s",
                        draft->interactor.kit ? "the interactor leaves it nothing to judge"
                                              : "a setting takes its place");
        else
            export_note(exporter, kit->program->name, "dropped: this %s, as %s", role,
                        why ? why : "there is no room for it");
    }
}
