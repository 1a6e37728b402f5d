#include "base/array.h"
#include "base/path.h"
#include "convert/target/adapter.h"
#include "run/build/template.h"

#include <ctype.h>

/* The start of an output validator.  Its flags may begin with "points WORTH POINTS COUNTING": what
 * the test is worth in the source and here, and whether a "partial" score counts or only the
 * "whole".
 */
static const char opening[] =
    "absolute() { case $1 in /*) echo \"$1\" ;; *) echo \"$PWD/$1\" ;; esac; }\n"
    "input=$(absolute \"$1\") answer=$(absolute \"$2\") feedback=$(absolute \"$3\")\n"
    "shift 3\n"
    "worth=1 points=1 counting=whole\n"
    "if [ \"$1\" = points ]; then worth=$2 points=$3 counting=$4 && shift 4; fi\n"
    "mkdir \"$feedback/adapter\" && cd \"$feedback/adapter\" && mkdir feedback || exit 1\n"
    "trap 'cd / && rm -r \"$feedback/adapter\"' EXIT\n"
    "trap '' PIPE\n"
    "ln -s \"$input\" input && ln -s \"$answer\" answer && : >code >user_out || exit 1\n"
    "\n"
    "# Keeps what the program has said.\n"
    "note() { cat said feedback/judgemessage.txt feedback/message 2>/dev/null | head -c 4096 "
    ">>\"$feedback/judgemessage.txt\"; }\n"
    "\n"
    "# Sets x to the number after $1, at the start of a line of the text $2.\n"
    "after() {\n"
    "    x=$(printf '%s\\n' \"$2\" | LC_ALL=C sed -n \"s|^ *$1\\([0-9.][-+0-9./e]*\\).*|\\1|p\" | "
    "head "
    "-n 1)\n"
    "    [ -n \"$x\" ]\n"
    "}\n"
    "\n"
    "# Takes the score in x.  $1 is its share of the test, and $2 says if it passes, both for "
    "awk.\n"
    "award() {\n"
    "    set -- $(x=$x awk -v worth=\"$worth\" -v verdict=\"$verdict\" \"BEGIN {\n"
    "        if (ENVIRON[\\\"x\\\"] !~ /^[ \\t\\n]*[0-9.]/) exit\n"
    "        x = split(ENVIRON[\\\"x\\\"], parts, \\\"/\\\") == 2 ? parts[1] / parts[2] : parts[1] "
    "+ 0\n"
    "        $1\n"
    "        printf \\\"%s %.15g\\\", ($2) ? \\\"accepted\\\" : \\\"rejected\\\", share }\")\n"
    "    verdict=${1:-error} share=$2\n"
    "}\n"
    "\n"
    "# Kattis's format takes a score only with the verdict \"accepted\".\n"
    "finish() {\n"
    "    case $verdict,$counting,$share in\n"
    "    error,*) exit 1 ;;\n"
    "    rejected,whole,* | rejected,*,0) exit 43 ;;\n"
    "    accepted,whole,*) share=1 ;;\n"
    "    esac\n"
    "    [ -z \"$gives_scores\" ] || awk -v share=\"$share\" -v points=\"$points\" \\\n"
    "        'BEGIN { printf \"%.10g\\n\", share * points }' >\"$feedback/score.txt\"\n"
    "    exit 42\n"
    "}\n";

const char *why_scripts_cannot_wrap(const struct draft_program *resolved)
{
    const struct score_source *source = score_rules[resolved->program->protocol->points].sources;
    if (resolved->traits.may_use_context)
        return "it may use what only DMOJ tells a checker, such as the test's batch";
    if ((source->place == SCORE_ON_STDOUT && source->unit == UNIT_FRACTION) ||
        resolved->traits.may_set_status)
        return "it is called in a way that cannot be adapted";
    return NULL;
}

unsigned draft_file_mode(struct exporter *exporter, const struct source_file *file)
{
    char head[sizeof "#!"];
    return strcmp(blob_head(file->blob, head, sizeof head, exporter->error), "#!") == 0 ? 0755 : 0;
}

void draft_program_write(struct exporter *exporter, const struct draft_program *resolved,
                         const char *folder)
{
    for (const struct source_file *file = resolved->files; file < resolved->files + resolved->count;
         file++)
        export_file_in(
            exporter, folder,
            (struct draft_file){file->name, draft_file_mode(exporter, file), file->blob});
}

/* Every byte but those of the shell's own words lies within single quotes. */
static void print_word(FILE *out, const char *word)
{
    bool is_plain =
        *word &&
        !word[strspn(
            word,
            "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+-_./:=" BASE_MARK)];
    fputs(is_plain ? " " : " '", out);
    for (; *word; word++) {
        if (*word == *BASE_MARK)
            fputs(is_plain ? "\"$here\"" : "'\"$here\"'", out);
        else if (*word == '\'')
            fputs("'\\''", out);
        else
            fputc(*word, out);
    }
    fputs(is_plain ? "" : "'", out);
}

/* Prints one of a language's commands, for a program that lies in the folder of its role. */
static void print_command(struct exporter *exporter, FILE *out,
                          const struct draft_program *resolved, const char *template,
                          const char *more_flags)
{
    enum { JVM_MIB = 1024 };
    char folder[32];
    struct strings words = {0}, files = {0}, flags = {0};
    struct order order = {0};
    snprintf(folder, sizeof folder, BASE_MARK "/%s", program_role_name(resolved->program->role));
    words_split(template, &words);
    words_split(resolved->program->flags ? resolved->program->flags : "", &flags);
    words_split(more_flags, &flags);
    for (size_t i = 0; i < resolved->count; i++) {
        if (!resolved->files[i].is_extra)
            strings_add(&files, resolved->files[i].name);
    }
    if (!order_add_template(&order, &words,
                            &(struct template_values){folder, &files, &flags, resolved->main->name,
                                                      resolved->main_class, JVM_MIB, false, false}))
        error_set(exporter->error, "%s has too many files", resolved->program->name);
    for (const char *word = order.command; word < order.command + order.command_bytes;
         word += strlen(word) + 1)
        print_word(out, word);
    strings_free(&words);
    strings_free(&files);
    strings_free(&flags);
}

static void open_script(struct printing *printing, const char *what)
{
    printing_open(printing);
    fprintf(printing->out,
            "#!/bin/sh\n# Written by luckypipe.  It %s.\nhere=$(cd \"$(dirname \"$0\")\" && pwd)\n",
            what);
}

static void close_script(struct exporter *exporter, struct draft *draft, struct printing *printing,
                         const char *folder, const char *name)
{
    const char *text = export_keep(exporter, draft, printing);
    export_file_in(exporter, folder,
                   (struct draft_file){name, 0755, export_store(exporter, text, strlen(text))});
}

/* Archives often lose a script's mode. */
static void print_build(struct exporter *exporter, FILE *out, const struct draft_program *resolved)
{
    const struct language *language = resolved->language;
    const char *tries[] = {"", language->newer, language->older};
    bool has_step = language->compile && language != &language_scripts;
    fprintf(out, "cd \"$here/%s\" && chmod +x ./* || exit\n",
            program_role_name(resolved->program->role));
    fputs(language == &language_scripts ? "[ ! -f build ] || ./build || exit\n" : "", out);
    for (size_t i = 0; has_step && i < COUNT_OF(tries); i++) {
        if (!tries[i])
            continue;
        print_command(exporter, out, resolved, language->compile, tries[i]);
        fputs(" ||\n", out);
    }
    fputs(has_step ? " exit\n" : "", out);
}

/* DOMjudge keeps only the base names of a validator's files.  So they are written side by side, and
 * this prints the commands that put them into the folder of their role. */
static void write_files(struct exporter *exporter, FILE *out, const struct draft_program *resolved,
                        const char *folder)
{
    const char *role = program_role_name(resolved->program->role);
    for (size_t i = 0; i < resolved->count; i++) {
        const struct source_file *file = &resolved->files[i];
        char flat[NAME_MAX], path[NAME_BYTES + 32], parent[NAME_BYTES];
        snprintf(flat, sizeof flat, "%s-%zu-%.200s", role, i + 1, path_base(file->name));
        for (char *at = flat; *at; at++)
            if (!isalnum((unsigned char)*at) && !strchr("._-", *at))
                *at = '_';
        export_file_in(exporter, folder, (struct draft_file){.name = flat, .text = file->blob});

        snprintf(path, sizeof path, BASE_MARK "/%s/%s", role, name_folder(file->name, parent));
        fputs("mkdir -p", out);
        print_word(out, path);
        snprintf(path, sizeof path, BASE_MARK "/%s/%s", role, file->name);
        fprintf(out, " && cp \"$here\"/%s", flat);
        print_word(out, path);
        fputs(" || exit\n", out);
    }
}

static void write_programs(struct exporter *exporter, struct draft *draft,
                           const struct draft_program *const resolved_programs[2],
                           const char *folder)
{
    struct printing printing;
    open_script(&printing, "builds what `run` calls");
    for (size_t i = 0; i < 2; i++) {
        if (!resolved_programs[i])
            continue;
        write_files(exporter, printing.out, resolved_programs[i], folder);
        print_build(exporter, printing.out, resolved_programs[i]);
    }
    close_script(exporter, draft, &printing, folder, "build");
}

static void print_arguments(FILE *out, const struct protocol *protocol)
{
    static const char *const places[][2] = {{"{input_file}", "input"},
                                            {"{output_file}", "user_out"},
                                            {"{answer_file}", "answer"},
                                            {"{points}", "\"$worth\""},
                                            {"{feedback}", "feedback/"},
                                            {"{feedback}score", "feedback/score"},
                                            {"{feedback}message", "feedback/message"}};
    struct strings words = {0};
    words_split(protocol->arguments, &words);
    for (size_t i = 0; i < words.count; i++) {
        size_t place = 0;
        while (place < COUNT_OF(places) && strcmp(words.items[i], places[place][0]) != 0)
            place++;
        if (place < COUNT_OF(places))
            fprintf(out, " %s", places[place][1]);
        else
            print_word(out, words.items[i]);
    }
    strings_free(&words);
}

/* Prints the test that holds if the program has given a score in `source`, and sets x to that. */
static void print_score_test(FILE *out, const struct score_rule *rule,
                             const struct score_source *source)
{
    static const char *const conditions[] = {[AFTER_ANY_STATUS] = "",
                                             [AFTER_POINTS_STATUS] = "[ $status = 7 ] && ",
                                             [AFTER_ACCEPTING] = "[ $verdict = accepted ] && ",
                                             [AFTER_REJECTING] = "[ $verdict = rejected ] && ",
                                             [AFTER_ACCEPTING_OR_REJECTING] =
                                                 "[ $verdict != error ] && "};
    fputs(conditions[source->when], out);
    if (source->place == SCORE_ON_STDERR) {
        const char *text = rule->reads_words ? "head -n 1 said" : "cat said";
        if (source->is_in_message)
            text = "sed '1s/^" TESTLIB_WRONG_WORDS "//' said";
        fprintf(out, "after '%s' \"$(%s)\"", source->name, text);
        return;
    }

    if (source->place == SCORE_ON_STDOUT)
        fputs("x=$(head -c 64 printed", out);
    else
        fprintf(out, "x=$(head -c 64 feedback/%s 2>/dev/null", source->name);
    if (source->missing == MISSING_IS_ZERO)
        fputs(" | grep . || echo 0", out);
    else if (source->missing == MISSING_IS_ERROR)
        fputs(" || :", out);
    fputc(')', out);
}

/* Prints the call of award() for a score in `source`. */
static void print_award(FILE *out, const struct score_source *source, bool is_capped)
{
    static const char *const passes[] = {[PASS_IF_FULL] = "share >= 1",
                                         [PASS_IF_EQUAL] = "share >= 1",
                                         [PASS_ALWAYS] = "1",
                                         [PASS_NEVER] = "0",
                                         [PASS_UNCHANGED] = "verdict == \"accepted\""};
    if (source->unit == UNIT_POINTS)
        fputs("award 'share = worth > 0 ? x / worth : x > 0", out);
    else
        fprintf(out, "award 'share = x > %g ? x / 100 : x", score_percent_threshold(source->unit));
    if (source->rounds_down)
        fputs("; if (worth > 0) share = int(share * worth + 1e-9) / worth", out);
    if (is_capped)
        fputs("; if (share > 1) share = 1", out);
    fprintf(out, "' '%s'\n", passes[source->pass]);
}

/* Prints the lines that set `verdict` and `share` after the program has run. */
static void print_verdict(const struct exporter *exporter, FILE *out,
                          const struct draft_program *resolved)
{
    const struct protocol *protocol = resolved->program->protocol;
    const struct score_rule *rule = &score_rules[protocol->points];
    fputs("verdict=error share=0\n", out);
    if (protocol->rejects)
        fprintf(out, "case ' %s' in *\" $status \"*) verdict=rejected ;; esac\n",
                protocol->rejects);
    else
        fputs("[ $status -gt 128 ] || verdict=rejected\n", out);
    if (rule->reads_words)
        fputs("case $(head -n 1 said) in '" TESTLIB_OK_WORDS
              "'*) verdict=accepted share=1 ;; esac\n",
              out);
    else
        fprintf(out, "[ $status != %d ] || verdict=accepted share=1\n", protocol->accepts);

    const char *keyword = "if";
    for (size_t i = 0; i < SCORE_SOURCES; i++) {
        const struct score_source *source = used_score_source(resolved, i);
        if (!source)
            continue;
        fprintf(out, "%s ", keyword);
        print_score_test(out, rule, source);
        fputs("; then\n    ", out);
        /* In Kattis's format, a test's points are not always the most that it can score. */
        print_award(out, source, !is_kattis_format(exporter->draft->origin));
        keyword = "elif";
    }
    if (resolved->traits.score_sources)
        fputs("fi\n", out);
}

/* The script goes on past this only if the program accepts. */
static void print_call(struct exporter *exporter, FILE *out, const struct draft_program *resolved)
{
    const struct protocol *protocol = resolved->program->protocol;
    const char *input = "user_out";
    if (protocol->reads == READS_NOTHING)
        input = "/dev/null";
    else if (protocol->reads == READS_INPUT)
        input = "input";
    fputs(resolved->program->is_unbuffered ? "\n stdbuf -o0" : "\n", out);
    print_command(exporter, out, resolved, resolved->language->run, "");
    print_arguments(out, protocol);
    fprintf(out,
            resolved->program->role == PROGRAM_CHECKER ? " \"$@\" 2>said <%s >printed"
                                                       : " \"$@\" 2>said",
            input);
    fputs("\nstatus=$?\nnote\n", out);
    print_verdict(exporter, out, resolved);
    fputs("[ $verdict = accepted ] || finish\n", out);
}

void adapter_write_judging(struct exporter *exporter, struct draft *draft, const char *folder)
{
    const struct draft_program *resolved_programs[] = {draft->interactor.resolved,
                                                       draft->checker.resolved};
    struct printing printing;
    write_programs(exporter, draft, resolved_programs, folder);
    open_script(&printing, "is an output validator, around the unchanged programs beside it");
    if (draft->interactor.needs_adapter || draft->checker.needs_adapter) {
        fprintf(printing.out, "gives_scores=%s\n%s", draft_has_partial_scores(draft) ? "yes" : "",
                opening);
        fputs(resolved_programs[0] ? "" : "cat >user_out\n", printing.out);
        for (size_t i = 0; i < COUNT_OF(resolved_programs); i++)
            if (resolved_programs[i])
                print_call(exporter, printing.out, resolved_programs[i]);
        fputs("finish\n", printing.out);
    } else {
        const struct draft_program *only = resolved_programs[resolved_programs[0] ? 0 : 1];
        fputs("exec", printing.out);
        print_command(exporter, printing.out, only, only->language->run, "");
        fputs(" \"$@\"\n", printing.out);
    }
    close_script(exporter, draft, &printing, folder, "run");
}

void adapter_write_validator(struct exporter *exporter, struct draft *draft,
                             const struct draft_program *resolved, const char *folder)
{
    struct printing printing;
    write_programs(exporter, draft, (const struct draft_program *[]){resolved, NULL}, folder);
    open_script(&printing, "is an input validator, around the unchanged program beside it");
    print_command(exporter, printing.out, resolved, resolved->language->run, "");
    fputs(" \"$@\" && exit 42\nexit 43\n", printing.out);
    close_script(exporter, draft, &printing, folder, "run");
}
