/* A draft's programs, in Kattis's format.  Those of its own judge's packages are carried as files,
 * but for the output validator, whose place differs between versions. */
#include "base/path.h"
#include "convert/target/adapter.h"
#include "convert/target/kattis_data.h"
#include "package/formats/packages.h"

#include <ctype.h>
#include <stdlib.h>

/* The legacy format has a folder for each verdict, and its tools skip any other. */
#define VERDICT_FOLDERS "accepted wrong_answer time_limit_exceeded run_time_error "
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

/* Returns the verdicts that a whole solution may get, or 0 if nothing is expected of it. */
static unsigned expected_verdicts(const struct program *solution)
{
    unsigned verdicts = solution->expectations ? MAY_DO_ANYTHING : 0;
    for (const struct expectation *own = solution->expectations; own; own = own->next) {
        if (own->tests)
            continue;
        verdicts &= own->permitted & (own->final ? own->final : ~0U);
        if (own->required)
            verdicts &= ~(unsigned)MAY_PASS;
    }
    return verdicts;
}

/* Prints the comments in which DOMjudge reads what is expected of a solution, as far as its folder
 * does not say so. */
static void print_expectations(FILE *out, const struct program *solution, const char *comment)
{
    static const struct {
        enum run_verdict verdict;
        const char *word;
    } results[] = {{RUN_AC, "CORRECT"},
                   {RUN_WA, "WRONG-ANSWER"},
                   {RUN_TLE, "TIMELIMIT"},
                   {RUN_RE, "RUN-ERROR"},
                   {RUN_OLE, "OUTPUT-LIMIT"}};
    const char *joint = NULL;
    for (size_t i = 0;
         !words_contain(VERDICT_FOLDERS, folder_of(solution)) && i < COUNT_OF(results); i++) {
        if (!(expected_verdicts(solution) >> results[i].verdict & 1))
            continue;
        if (!joint)
            fprintf(out, "\n%s @EXPECTED_RESULTS@: ", comment);
        fprintf(out, "%s%s", joint ? joint : "", results[i].word);
        joint = ", ";
    }
    if (joint)
        fputc('\n', out);

    const struct expectation *own = solution->expectations;
    while (own && !(own->has_score && !own->tests && own->least == own->most))
        own = own->next;
    if (own)
        fprintf(out, "\n%s @EXPECTED_SCORE@: %.10g\n", comment, own->most);
}

/* Returns what begins a comment in a language, or NULL if that is not known. */
static const char *comment_of(const struct language *language)
{
    if (language && words_contain("python3 python2 ruby executable ", language->id))
        return "#";
    if (language &&
        words_contain("c cpp java kotlin rust go pascal javascript csharp ", language->id))
        return "//";
    return NULL;
}

/* Returns a solution's `source`, followed by those comments unless it has some already. */
static struct blob add_expectations(struct exporter *exporter, const struct draft_program *resolved,
                                    struct blob source)
{
    enum { LONGEST_SOURCE = 1 << 20 };
    const char *comment = comment_of(resolved->language);
    struct printing comments;
    struct buffer text = {0};
    printing_open(&comments);
    print_expectations(comments.out, resolved->program, comment ? comment : "");
    printing_close(&comments);

    if (*comments.text && (!comment || source.length > LONGEST_SOURCE)) {
        export_drop(exporter, resolved->program->name, "no-intent",
                    "the verdicts that this solution is meant to get");
    } else if (*comments.text && blob_load(source, &text, exporter->error) &&
               !strstr(text.bytes, "@EXPECTED_")) {
        text.length = (size_t)source.length;
        buffer_append(&text, comments.text, strlen(comments.text));
        source = export_store(exporter, text.bytes, text.length);
        export_note(exporter, resolved->program->name,
                    "changed: a comment at its end states its expected result");
    }
    buffer_free(&text);
    free(comments.text);
    return source;
}

/* Does that for a solution that is among the draft's files. */
static void add_expectations_to_file(struct exporter *exporter, struct draft *draft,
                                     const struct draft_program *resolved)
{
    const struct program_file *source = resolved->program->files;
    while (source && resolved->language && !language_takes(resolved->language, source->name))
        source = source->next;
    for (size_t i = 0; source && source->member && i < draft->files.count; i++) {
        struct draft_file *file = (struct draft_file *)draft->files.items + i;
        if (strcmp(file->name, name_in_package(draft->package, source->member)) == 0)
            file->text = add_expectations(exporter, resolved, file->text);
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
    for (size_t i = 0; i < resolved->count; i++) {
        const struct source_file *file = &resolved->files[i];
        struct blob text =
            file == resolved->main ? add_expectations(exporter, resolved, file->blob) : file->blob;
        export_file_in(exporter, folder,
                       (struct draft_file){is_lone ? name : file->name,
                                           draft_file_mode(exporter, file), text});
    }
    if (exporter->target->format == &format_kattis &&
        !words_contain(VERDICT_FOLDERS, folder_of(resolved->program)))
        export_warn(exporter, "no-intent",
                    "Kattis has no folder for what %s is meant to get, and will not run it",
                    resolved->program->name);
    else if (exporter->target->format == &format_kattis && draft->is_scored &&
             !resolved->program->is_accepted)
        export_note(exporter, resolved->program->name,
                    "it is in submissions/%s/; if it scores any points, Kattis expects it in "
                    "partially_accepted/",
                    folder_of(resolved->program));
}

/* The solutions of a package in Kattis's format are among its files.  Each judge needs another way
 * to be told what is expected of some. */
static void fit_carried_solutions(struct exporter *exporter, struct draft *draft)
{
    static const char partial[] = "submissions/partial/";
    bool is_for_kattis = exporter->target->format == &format_kattis;
    for (size_t i = 0; is_for_kattis && i < draft->files.count; i++) {
        struct draft_file *file = (struct draft_file *)draft->files.items + i;
        if (strncmp(file->name, partial, strlen(partial)) == 0)
            file->name = arena_format(&draft->texts, "submissions/partially_accepted/%s",
                                      file->name + strlen(partial));
    }
    for (size_t i = 0;
         !is_for_kattis && draft->origin == &format_kattis && i < draft->program_count; i++)
        if (draft->programs[i].program->role == PROGRAM_SOLUTION)
            add_expectations_to_file(exporter, draft, &draft->programs[i]);
}

void kattis_write_programs(struct exporter *exporter, struct draft *draft)
{
    const struct exported_program *judging =
        draft->interactor.resolved ? &draft->interactor : &draft->checker;
    const char *folder =
        draft->interactor.resolved ? "output_validators/interactor/" : "output_validators/checker/";
    if (judging->needs_adapter || judging->needs_scripts)
        adapter_write_judging(exporter, draft, folder);
    else if (judging->resolved)
        draft_program_write(exporter, judging->resolved, folder);
    if (draft->package->constants)
        export_warn(exporter, "no-setting",
                    "dropped: the constants, which only the output validator has been given");
    if (is_kattis_format(draft->origin))
        fit_carried_solutions(exporter, draft);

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
