#include "convert/target/calling.h"

#include "convert/target/adapter.h"
#include "package/formats/packages.h"
#include "pipeline/read/naming/layout.h"

/* Judges start a script with bash, whatever its first line says. */
static bool is_shell_script(const struct exporter *exporter, const struct draft_program *resolved)
{
    char head[64];
    blob_head(resolved->main->blob, head, sizeof head, exporter->error);
    head[strcspn(head, "\r\n")] = '\0';
    return words_contain("#!/bin/sh #!/bin/bash #!/usr/bin/bash ", head) ||
           strcmp(head, "#!/usr/bin/env bash") == 0 || strcmp(head, "#!/usr/bin/env sh") == 0;
}

/* Whether the judge can put a file beside a program's one source. */
static bool takes_file(const struct program_support *support, const struct draft_program *resolved,
                       const struct source_file *file)
{
    if (support->has_testlib && strcmp(file->name, TESTLIB_NAME) == 0)
        return true;
    return file->is_extra && language_is_like_c(resolved->language) && !strchr(file->name, '/') &&
           !strchr(resolved->main->name, '/') &&
           (is_header(file->name) ? support->takes_headers : support->takes_data_files);
}

const char *why_target_cannot_build(const struct exporter *exporter,
                                    const struct draft_program *resolved)
{
    const struct program_support *support = exporter->target->program_support;
    if (resolved->unavailable)
        return resolved->unavailable;
    if (!resolved->language)
        return "its language is not in the table; see --languages";
    if (resolved->lacks_testlib && !(support && support->has_testlib))
        return "it needs " TESTLIB_NAME "; see --include-dir";
    if (!support)
        return NULL;

    if (resolved->language == &language_scripts ||
        !words_contain(support->languages, resolved->language->id) ||
        (resolved->language == &language_executable && !is_shell_script(exporter, resolved)))
        return "the judge does not support its language";
    if (support->needs_java_main && strcmp(resolved->language->id, "java") == 0 &&
        strcmp(resolved->main_class, "Main") != 0)
        return "its class is not named Main";
    for (size_t i = 0; i < resolved->count; i++)
        if (&resolved->files[i] != resolved->main &&
            !takes_file(support, resolved, &resolved->files[i]))
            return "it has several files";
    return NULL;
}

/* Whether the program gets its arguments and its standard input from the judge. */
static bool gets_what_it_reads(const struct protocol *judge, const struct draft_program *resolved)
{
    const struct protocol *own = resolved->program->protocol;
    if (strcmp(judge->arguments, own->arguments) != 0 ||
        judge->gets_all_files != own->gets_all_files)
        return false;
    return resolved->program->role == PROGRAM_INTERACTOR || own->reads == judge->reads ||
           own->reads == READS_NOTHING ||
           (own->reads == READS_INPUT && !resolved->traits.may_read_stdin);
}

/* Whether the judge understands how the program accepts and rejects. */
static bool reads_its_verdict(const struct program_support *support,
                              const struct checker_type *type, const struct draft_program *resolved)
{
    const struct protocol *judge = type->protocol, *own = resolved->program->protocol;
    if (judge->accepts != own->accepts)
        return false;
    if (resolved->traits.uses_testlib)
        return !resolved->lacks_testlib || type->needs_testlib || !support->takes_headers;
    if (type->needs_testlib || score_rules[own->points].reads_words)
        return false;
    /* The judge would take an unusual status for an error of the checker.  An adapter avoids that.
     */
    return own->rejects || !judge->rejects || !support->adapter_protocol;
}

/* Whether the judge gives the same meaning to every score that the program may give. */
static bool reads_its_scores(const struct protocol *judge, const struct draft_program *resolved)
{
    for (size_t i = 0; i < SCORE_SOURCES; i++) {
        const struct score_source *own = used_score_source(resolved, i);
        const struct score_source *theirs = score_rules[judge->points].sources;
        while (own && theirs->place != SCORE_NOWHERE &&
               !(theirs->place == own->place && theirs->unit == own->unit &&
                 theirs->when != AFTER_REJECTING && theirs->name && own->name &&
                 strcmp(theirs->name, own->name) == 0 && !theirs->must_be_whole))
            theirs++;
        if (own && theirs->place == SCORE_NOWHERE)
            return false;
    }
    return !resolved->traits.may_set_status;
}

static bool can_call_directly(const struct exporter *exporter, const struct checker_type *type,
                              const struct exported_program *exported)
{
    const struct program_support *support = exporter->target->program_support;
    const struct draft_program *resolved = exported->resolved;
    bool is_own_judge = exporter->draft->origin == exporter->target->format;
    if (exported->arguments)
        return false;
    if (support->lacks_python_exit && !is_own_judge && resolved->traits.may_call_exit &&
        strncmp(resolved->language->id, "python", strlen("python")) == 0)
        return false;
    /* The judge would count a partial score that the source does not. */
    if (resolved->traits.score_sources && !exported->gives_points && support->adapter_protocol &&
        exporter->draft->scheme.is_scored && !is_own_judge &&
        type->protocol != resolved->program->protocol)
        return false;
    return type->protocol == resolved->program->protocol ||
           (gets_what_it_reads(type->protocol, resolved) &&
            reads_its_verdict(support, type, resolved) &&
            reads_its_scores(type->protocol, resolved));
}

static const char *choose_adapter(const struct program_support *support,
                                  struct exported_program *exported)
{
    exported->needs_adapter = true;
    exported->type = support->adapter_protocol ? support->adapter_protocol->type : NULL;
    return why_adapter_cannot_be_inserted(support, exported);
}

/* For a judge that takes one source file. */
static const char *choose_type(const struct exporter *exporter, struct exported_program *exported)
{
    const struct program_support *support = exporter->target->program_support;
    const struct program *program = exported->resolved->program;
    const struct checker_type *types = NULL;
    if (support)
        types =
            program->role == PROGRAM_CHECKER ? support->checker_types : support->interactor_types;
    if (!types)
        return "the judge does not support one";
    if (program->protocol == &protocol_dmoj_python && exporter->target->format == &format_dmoj)
        return exported->resolved->unavailable;
    const char *why = why_target_cannot_build(exporter, exported->resolved);
    if (why)
        return why;

    for (const struct checker_type *type = types; type->protocol; type++) {
        bool is_better = !exported->type || type->protocol == program->protocol;
        if (is_better && can_call_directly(exporter, type, exported))
            exported->type = type->type;
    }
    return exported->type ? NULL : choose_adapter(support, exported);
}

/* DOMjudge keeps only the base names of a validator's files.  Without a script, it builds one
 * source in one of four languages. */
static bool domjudge_can_build(const struct draft_program *resolved)
{
    size_t sources = 0;
    for (size_t i = 0; i < resolved->count; i++) {
        if (strchr(resolved->files[i].name, '/'))
            return false;
        sources += language_takes(resolved->language, resolved->files[i].name);
    }
    return resolved->language == &language_scripts ||
           (sources == 1 && words_contain("c cpp java python3 ", resolved->language->id));
}

/* Whether a group takes the mean of its tests, which a flat list of subtasks turns into a sum. */
static bool has_mean(const struct groups *groups)
{
    for (uint32_t i = 0; i < groups->nodes.count; i++)
        if (groups_node(groups, i)->scoring == SCORING_MEAN)
            return true;
    return false;
}

/* Whether the scores of a program in Kattis's format mean the same to the target. */
static bool scores_can_stay(const struct exporter *exporter,
                            const struct exported_program *exported)
{
    const struct draft *draft = exporter->draft;
    enum points_way way = exported->resolved->program->protocol->points;
    if (!exported->resolved->traits.score_sources || draft->keeps_tree)
        return true;
    bool is_understood = way == POINTS_KATTIS || (way == POINTS_EITHER_VERDICT &&
                                                  exporter->target->format == &format_domjudge);
    return is_understood && exported->gives_points && !has_mean(&draft->scheme.groups);
}

/* For a judge that takes a folder with scripts. */
static const char *choose_scripts(const struct exporter *exporter,
                                  struct exported_program *exported)
{
    const struct draft_program *resolved = exported->resolved;
    const struct protocol *protocol = resolved->program->protocol;
    if (resolved->unavailable)
        return resolved->unavailable;
    exported->needs_adapter = protocol->accepts != KATTIS_ACCEPTS ||
                              strcmp(protocol->arguments, protocol_kattis.arguments) != 0 ||
                              !scores_can_stay(exporter, exported);
    exported->needs_scripts = !exported->needs_adapter &&
                              exporter->target->format == &format_domjudge &&
                              !(resolved->language && domjudge_can_build(resolved));
    const char *why = NULL;
    if (exported->needs_adapter || exported->needs_scripts || resolved->lacks_testlib)
        why = why_target_cannot_build(exporter, resolved);
    return !why && exported->needs_adapter ? why_scripts_cannot_wrap(resolved) : why;
}

const char *calling_choose(const struct exporter *exporter, struct exported_program *exported)
{
    if (is_kattis_format(exporter->target->format))
        return choose_scripts(exporter, exported);
    return choose_type(exporter, exported);
}

const char *calling_choose_for_validator(const struct exporter *exporter,
                                         struct exported_program *exported)
{
    const struct program_support *support = exporter->target->program_support;
    const struct draft_program *resolved = exported->resolved;
    const char *why = why_target_cannot_build(exporter, resolved);
    if (why)
        return why;
    if (!words_contain(support->validator_languages, resolved->language->id))
        return "the judge does not support its language";

    bool lacks_exit = support->lacks_python_exit && resolved->traits.may_call_exit &&
                      strcmp(resolved->language->id, "python3") == 0;
    if (resolved->program->protocol->accepts == 0 && !lacks_exit &&
        (!exported->arguments || support->takes_validator_arguments))
        return NULL;
    return choose_adapter(support, exported);
}
