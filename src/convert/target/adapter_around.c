#include "base/array.h"
#include "convert/target/adapter.h"
#include "run/build/template.h"

/* "points N whole" or "points N partial" may come before any other flag. */
static const char opening[] =
    "absolute() { case $1 in /*) echo \"$1\" ;; *) echo \"$PWD/$1\" ;; esac; }\n"
    "input=$(absolute \"$1\") answer=$(absolute \"$2\") feedback=$(absolute \"$3\")\n"
    "shift 3\n"
    "points=1 counting=whole\n"
    "if [ \"$1\" = points ]; then points=$2 counting=$3 && shift 3; fi\n"
    "mkdir \"$feedback/adapter\" && cd \"$feedback/adapter\" && mkdir feedback || exit 1\n"
    "trap 'cd / && rm -r \"$feedback/adapter\"' EXIT\n"
    "trap '' PIPE\n"
    "ln -s \"$input\" input && ln -s \"$answer\" answer && : >code >user_out || exit 1\n"
    "score=$points\n"
    "\n"
    "# Keeps what the program has said; and takes a score, given as an expression of x and the "
    "test's points.\n"
    "note() { cat said feedback/judgemessage.txt feedback/message 2>/dev/null | head -c 4096 "
    ">>\"$feedback/judgemessage.txt\"; }\n"
    "award() {\n"
    "    score=$(awk -v x=\"$2\" -v most=\"$points\" \"BEGIN { s = $1; printf \\\"%.10g\\\", s < "
    "most ? s : most }\") || exit 1\n"
    "    awk -v x=\"$2\" -v s=\"$score\" -v most=\"$points\" -v counting=\"$counting\" \\\n"
    "        'BEGIN { exit !(x > 0 && (s >= most || counting != \"whole\")) }' || exit 43\n"
    "    status=$3\n"
    "}\n"
    "after() { sed -n \"s/^$1\\([0-9][0-9.e]*\\).*/\\1/p\" said | head -n 1; }\n";

const char *why_scripts_cannot_wrap(const struct draft_program *resolved)
{
    const struct score_source *source = score_rules[resolved->program->protocol->points].sources;
    return source->place == SCORE_ON_STDOUT && source->unit == UNIT_FRACTION
               ? "it is called in a way that cannot be adapted"
               : NULL;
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

static void write_programs(struct exporter *exporter, struct draft *draft,
                           const struct draft_program *const resolved_programs[2],
                           const char *folder)
{
    struct printing printing;
    open_script(&printing, "builds what `run` calls");
    for (size_t i = 0; i < 2; i++) {
        char own[NAME_BYTES];
        if (!resolved_programs[i])
            continue;
        snprintf(own, sizeof own, "%s%s/", folder,
                 program_role_name(resolved_programs[i]->program->role));
        draft_program_write(exporter, resolved_programs[i], own);
        print_build(exporter, printing.out, resolved_programs[i]);
    }
    close_script(exporter, draft, &printing, folder, "build");
}

static void print_arguments(FILE *out, const struct protocol *protocol)
{
    static const char *const places[][2] = {{"{input_file}", "input"},
                                            {"{output_file}", "user_out"},
                                            {"{answer_file}", "answer"},
                                            {"{points}", "\"$points\""},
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

/* Prints the shell command whose output is the number in `source`. */
static void print_score_reading(FILE *out, const struct score_source *source)
{
    if (source->place == SCORE_ON_STDERR)
        fprintf(out, "after '%s'", source->name);
    else if (source->place == SCORE_ON_STDOUT)
        fputs("cat printed", out);
    else
        fprintf(out, "cat feedback/%s 2>/dev/null", source->name);
}

/* Prints the awk expression for the points, in terms of that number x and the test's `most`. */
static void print_score_expression(FILE *out, const struct score_source *source)
{
    double threshold = score_percent_threshold(source->unit);
    fputs(source->rounds_down ? "int(" : "(", out);
    if (source->unit == UNIT_POINTS)
        fputs("x", out);
    else if (source->unit == UNIT_FRACTION)
        fprintf(out, "x / $(after '%s[0-9.]*.') * most", source->name);
    else
        fprintf(out, "(x > %g ? x / 100 : x) * most", threshold);
    fputc(')', out);
}

/* Prints a line that calls award() if the program has given a score in `source`. */
static void print_award(FILE *out, const struct protocol *protocol,
                        const struct score_source *source)
{
    fputs("x=$(", out);
    print_score_reading(out, source);
    fputs(")\n", out);
    if (source->when == AFTER_POINTS_STATUS)
        fprintf(out, "[ $status != %d ] || ", TESTLIB_POINTS);
    else if (source->when == AFTER_REJECTING)
        fprintf(out, "[ $status != %d ] || ", KATTIS_REJECTS);
    else if (source->when != AFTER_ANY_STATUS)
        fprintf(out, "[ $status != %d ] || ", protocol->accepts);
    if (source->when == AFTER_ANY_STATUS || source->missing == MISSING_IS_IGNORED ||
        source->missing == MISSING_FILE_IS_IGNORED)
        fputs("[ -z \"$x\" ] || ", out);
    fputs("award \"", out);
    print_score_expression(out, source);
    fprintf(out, "\" \"$x\" %d\n", protocol->accepts);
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
    const struct score_rule *rule = &score_rules[protocol->points];
    if (rule->reads_words)
        fputs("case $(head -n 1 said) in 'ok '*) status=0 ;; *) status=1 ;; esac\n", out);
    for (const struct score_source *source = rule->sources; source->place != SCORE_NOWHERE;
         source++)
        print_award(out, protocol, source);
    fprintf(out, "if [ $status != %d ]; then\n", protocol->accepts);
    if (protocol->rejects)
        fprintf(out, "    case ' %s' in *\" $status \"*) exit 43 ;; esac\n    exit 1\nfi\n",
                protocol->rejects);
    else
        fputs("    [ $status -gt 128 ] && exit 1 || exit 43\nfi\n", out);
}

void adapter_write_judging(struct exporter *exporter, struct draft *draft, const char *folder)
{
    const struct draft_program *resolved_programs[] = {draft->interactor.resolved,
                                                       draft->checker.resolved};
    struct printing printing;
    write_programs(exporter, draft, resolved_programs, folder);
    open_script(&printing, "is an output validator, around the unchanged programs beside it");
    fputs(opening, printing.out);
    fputs(resolved_programs[0] ? "" : "cat >user_out\n", printing.out);
    for (size_t i = 0; i < COUNT_OF(resolved_programs); i++)
        if (resolved_programs[i])
            print_call(exporter, printing.out, resolved_programs[i]);
    if (draft->checker.gives_points || draft->interactor.gives_points)
        fputs("echo \"$score\" >\"$feedback/score.txt\"\n", printing.out);
    fputs("exit 42\n", printing.out);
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
