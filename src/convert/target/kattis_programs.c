/* A draft's programs, in Kattis's format.  Those of its own judge's packages are carried as files,
 * but for the output validator, whose place differs between versions. */
#include "base/path.h"
#include "convert/target/adapter.h"
#include "convert/target/kattis_data.h"
#include "package/formats/packages.h"

#include <ctype.h>

/* The legacy format has a folder for each verdict, and its tools skip any other. */
static const char *folder_of(const struct program *solution)
{
    const struct expectation *expectation = solution->expectations;
    if (solution->is_accepted)
        return "accepted";
    switch (expectation ? expectation->required : 0) {
    case MAY_ERR:
        return "wrong_answer";
    case MAY_TIME_OUT:
        return "time_limit_exceeded";
    case MAY_CRASH:
        return "run_time_error";
    case MAY_TIME_OUT | MAY_CRASH:
        return "brute_force";
    default:
        return expectation && expectation->required ? "rejected" : "other";
    }
}

enum { PLAIN_BYTES = 128 };

/* A name that the format allows, and that no other program has. */
static void name_plainly(json_t *taken, const char *name, bool keeps_suffix,
                         char plain[PLAIN_BYTES])
{
    const char *file = path_base(name), *dot = strrchr(file, '.');
    char stem[64] = "program";
    size_t length = 0;
    for (const char *at = file; *at && at != dot && length + 1 < sizeof stem; at++)
        if (isalnum((unsigned char)*at) || (length > 0 && strchr("_-", *at)))
            stem[length++] = *at;
    stem[length > 0 ? length : strlen(stem)] = '\0';
    const char *suffix = "/";
    if (keeps_suffix)
        suffix = dot ? dot : "";
    snprintf(plain, PLAIN_BYTES, "%s%.20s", stem, suffix);
    for (size_t number = json_object_size(taken) + 1; json_object_get(taken, plain); number++)
        snprintf(plain, PLAIN_BYTES, "%s-%zu%.20s", stem, number, suffix);
    json_object_set_new_nocheck(taken, plain, json_true());
}

/* Java's file must keep its class's name, so it gets a folder if that is taken. */
static void write_solution(struct exporter *exporter, const struct draft *draft,
                           const struct draft_program *resolved, json_t *taken)
{
    char name[PLAIN_BYTES], folder[2 * PLAIN_BYTES];
    bool is_lone = resolved->count == 1 && !(path_has_suffix(resolved->main->name, ".java") &&
                                             json_object_get(taken, resolved->main->name));
    name_plainly(taken, resolved->main->name, is_lone, name);
    snprintf(folder, sizeof folder, "submissions/%s/%s", folder_of(resolved->program),
             is_lone ? "" : name);
    if (is_lone)
        export_file_in(exporter, folder,
                       (struct draft_file){name, draft_file_mode(exporter, resolved->main),
                                           resolved->main->blob});
    else
        draft_program_write(exporter, resolved, folder);
    if (draft->is_scored && !resolved->program->is_accepted)
        export_note(exporter, resolved->program->name,
                    "it is in submissions/%s/; if it scores any points, Kattis expects it in "
                    "partially_accepted/",
                    folder_of(resolved->program));
}

void kattis_write_programs(struct exporter *exporter, struct draft *draft)
{
    const struct exported_program *judging =
        draft->interactor.resolved ? &draft->interactor : &draft->checker;
    const char *folder =
        draft->interactor.resolved ? "output_validators/interactor/" : "output_validators/checker/";
    if (judging->needs_adapter)
        adapter_write_judging(exporter, draft, folder);
    else if (judging->resolved)
        draft_program_write(exporter, judging->resolved, folder);
    if (draft->package->constants)
        export_warn(exporter, "no-setting",
                    "dropped: the constants, which only the output validator has been given");
    json_t *taken = json_object();
    for (size_t i = 0; !is_kattis_format(draft->origin) && i < draft->program_count; i++) {
        const struct draft_program *resolved = &draft->programs[i];
        char name[PLAIN_BYTES], own[2 * PLAIN_BYTES];
        if (draft->programs[i].is_taken && resolved->program->role == PROGRAM_SOLUTION)
            write_solution(exporter, draft, resolved, taken);
        if (!draft->programs[i].is_taken || resolved->program->role != PROGRAM_VALIDATOR)
            continue;
        name_plainly(taken, resolved->main->name, false, name);
        snprintf(own, sizeof own, "input_validators/%s", name);
        adapter_write_validator(exporter, draft, resolved, own);
    }
    json_decref(taken);
}
