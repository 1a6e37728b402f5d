#include "base/utf8.h"

#include "convert/target/adapter.h"

#include <stdlib.h>

/* Any folder that exists would do, since nothing is written there. */
#define FEEDBACK "/usr/./"

static const char in_c[] =
    "#include <fcntl.h>\n"
    "#include <stdio.h>\n"
    "#include <stdlib.h>\n"
    "#include <string.h>\n"
    "#include <unistd.h>\n"
    "#ifdef __cplusplus\n"
    "#include <iostream>\n"
    "extern \"C\" {\n"
    "#endif\n"
    "int on_exit(void (*)(int, void *), void *);\n"
    "int lp_main(int, char **) __asm__(\"main\");\n"
    "static int lp_count, lp_pipe[2], lp_errors;\n"
    "static char **lp_given;\n"
    "\n"
    "static void lp_finish(int status, void *unused) {\n"
    "    static char text[4096];\n"
    "    char code[16], *points, *partial;\n"
    "    (void)unused;\n"
    "#ifdef __cplusplus\n"
    "    std::cout.flush();\n"
    "#endif\n"
    "    fflush(NULL);\n"
    "    if (read(lp_pipe[0], text, sizeof text - 1) < 0) text[0] = 0;\n"
    "    points = strstr(text, \"\\1\");\n"
    "    if (points) points++;\n"
    "    else if (strstr(text, LP_POINTS_WORDS) == text) points = text + strlen(LP_POINTS_WORDS);\n"
    "    partial = LP_HAS_PARTIAL && strstr(text, LP_PARTIAL_WORDS) == text ? text + "
    "strlen(LP_PARTIAL_WORDS) : NULL;\n"
    "    sprintf(code, \" %d \", status);\n"
    "    int is_right = LP_READS_WORDS ? !strncmp(text, \"ok \", 3) : status == LP_ACCEPTS;\n"
    "    int is_wrong = !is_right && status != LP_BLAMES && (!*LP_REJECTS || strstr(LP_REJECTS, "
    "code));\n"
    "    if (LP_HAS_POINTS && (points || partial)) {\n"
    "        double amount = atof(partial ? partial : points);\n"
    "        int is_share = partial || !LP_IS_ABSOLUTE;\n"
    "        if (amount > (partial ? LP_PARTIAL_PERCENT_ABOVE : LP_PERCENT_ABOVE)) amount /= 100;\n"
    "        is_right = is_right || (is_share ? amount >= 1 : amount > 0);\n"
    "        is_wrong = !is_right;\n"
    "        if (*LP_POINTS && amount > 0 && (!is_share || amount < 1) && is_share != "
    "LP_IS_ABSOLUTE) {\n"
    "            dprintf(lp_errors, LP_POINTS, amount * LP_SCALE);\n"
    "            _exit(7);\n"
    "        }\n"
    "    }\n"
    "    dprintf(lp_errors, \"%s%s\\n\", is_right ? \"ok \" : is_wrong ? \"wrong answer \" : "
    "\"FAIL \", *text ? text : \"-\");\n"
    "    _exit(is_right ? 0 : is_wrong ? 1 : 3);\n"
    "}\n"
    "\n"
    "__attribute__((constructor(101))) static void lp_prepare(int count, char **given) {\n"
    "    lp_count = count, lp_given = given, lp_errors = dup(2);\n"
    "    if (pipe(lp_pipe) || dup2(lp_pipe[1], 2) < 0) _exit(3);\n"
    "    fcntl(lp_pipe[0], F_SETFL, O_NONBLOCK), fcntl(2, F_SETFL, O_NONBLOCK);\n"
    "    on_exit(lp_finish, NULL);\n"
    "}\n"
    "\n"
    "static const char *lp_file(int at) { return at > 0 && at < lp_count ? lp_given[at] : "
    "\"/dev/null\"; }\n"
    "\n"
    "#ifndef __cplusplus\n"
    "__attribute__((constructor))\n"
    "#endif\n"
    "static int lp_start(void) {\n"
    "    const char *words[] = {lp_given[0], LP_WORDS NULL};\n"
    "    if (LP_STDIN && dup2(open(lp_file(LP_STDIN), O_RDONLY), 0) < 0) _exit(3);\n"
    "    exit(lp_main((int)(sizeof words / sizeof *words) - 1, (char **)words));\n"
    "}\n";

static const char feedback_in_c[] =
    "/* The judge may let it write no file, so what it would leave in its feedback folder goes to "
    "the pipe. */\n"
    "FILE *lp_open(const char *name, const char *mode) __asm__(\"fopen\");\n"
    "FILE *lp_open64(const char *name, const char *mode) __asm__(\"fopen64\");\n"
    "FILE *lp_open(const char *name, const char *mode) {\n"
    "    if (*mode == 'r') return fdopen(open(name, O_RDONLY), mode);\n"
    "    if (strstr(name, \"/score\") && write(2, \"\\1\", 1) < 0) return NULL;\n"
    "    return fdopen(dup(2), \"w\");\n"
    "}\n"
    "FILE *lp_open64(const char *name, const char *mode) { return lp_open(name, mode); }\n";

static const char in_python[] =
    "import builtins, io, os, sys, traceback\n"
    "given, real_open, notes = sys.argv, open, {}\n"
    "LP_FILE = lambda at: given[at] if 0 < at < len(given) else os.devnull\n"
    "\n"
    "\n"
    "class Note(io.StringIO):\n"
    "    close = io.StringIO.flush\n"
    "\n"
    "\n"
    "def open_note(name, mode=\"r\", *more, **options):\n"
    "    if \"r\" in mode or not str(name).startswith(LP_FEEDBACK):\n"
    "        return real_open(name, mode, *more, **options)\n"
    "    return notes.setdefault(os.path.basename(name), Note())\n"
    "\n"
    "\n"
    "code = compile(real_open(__file__, \"rb\").read().split(b\"\\n# The program:\\n\", 1)[1], "
    "__file__, \"exec\")\n"
    "sys.argv, builtins.open, errors, sys.stderr, status = [given[0], *LP_WORDS()], open_note, "
    "sys.stderr, Note(), 0\n"
    "if LP_STDIN:\n"
    "    os.dup2(os.open(LP_FILE(LP_STDIN), os.O_RDONLY), 0)\n"
    "try:\n"
    "    exec(code, {\"__name__\": \"__main__\", \"__file__\": __file__})\n"
    "except SystemExit as end:\n"
    "    status = end.code if isinstance(end.code, int) else int(end.code is not None)\n"
    "except BaseException:\n"
    "    traceback.print_exc()\n"
    "    status = 1\n"
    "text = (sys.stderr.getvalue() + \"\".join(note.getvalue() for note in "
    "notes.values()))[:4096]\n"
    "is_right = text.startswith(\"ok \") if LP_READS_WORDS else status == LP_ACCEPTS\n"
    "is_wrong = not is_right and status != LP_BLAMES and (not LP_REJECTS or \" %d \" % status in "
    "LP_REJECTS)\n"
    "points = [note.getvalue() for name, note in notes.items() if name.startswith(\"score\")] or "
    "text.startswith(LP_POINTS_WORDS) and [text[len(LP_POINTS_WORDS):]]\n"
    "verdict = None\n"
    "if LP_HAS_POINTS and points:\n"
    "    amount = float(points[0].split()[0])\n"
    "    amount /= 100 if amount > LP_PERCENT_ABOVE else 1\n"
    "    is_right = is_right or (amount > 0 if LP_IS_ABSOLUTE else amount >= 1)\n"
    "    is_wrong = not is_right\n"
    "    if LP_POINTS and amount > 0 and (LP_IS_ABSOLUTE or amount < 1):\n"
    "        verdict = LP_POINTS % (amount * LP_SCALE), 7\n"
    "word, status = (\"ok\", 0) if is_right else (\"wrong answer\", 1) if is_wrong else (\"FAIL\", "
    "3)\n"
    "verdict = verdict or (\"%s %s\\n\" % (word, text or \"-\"), status)\n"
    "errors.write(verdict[0])\n"
    "errors.flush()\n"
    "try:\n"
    "    sys.stdout.flush()\n"
    "finally:\n"
    "    os._exit(verdict[1])\n"
    "# The program:\n";

/* Returns where a program gives its points, if an adapter within it can see that place; or NULL. It
 * can see standard error, and one file that is always written. */
static const struct score_source *points_source(const struct protocol *protocol)
{
    for (const struct score_source *source = score_rules[protocol->points].sources;
         source->place != SCORE_NOWHERE; source++) {
        if (source->place == SCORE_ON_STDERR && strcmp(source->name, TESTLIB_POINTS_WORDS) == 0)
            return source;
        if (source->place == SCORE_IN_FILE && source->missing == MISSING_IS_ERROR)
            return source;
    }
    return NULL;
}

/* Returns where it says that an output is partially correct, or NULL. */
static const struct score_source *partial_source(const struct protocol *protocol)
{
    for (const struct score_source *source = score_rules[protocol->points].sources;
         source->place != SCORE_NOWHERE; source++)
        if (source->place == SCORE_ON_STDERR && strcmp(source->name, TESTLIB_PARTIAL_WORDS) == 0)
            return source;
    return NULL;
}

/* Returns the format in which the target takes points from `source`, or NULL if it takes none. */
static const char *format_of(const struct adapter_protocol *adapter_protocol,
                             const struct score_source *source)
{
    if (!source)
        return NULL;
    return source->unit == UNIT_POINTS ? adapter_protocol->absolute : adapter_protocol->share;
}

const char *why_adapter_cannot_be_inserted(const struct adapter_protocol *adapter_protocol,
                                           const struct exported_program *exported)
{
    const struct draft_program *resolved = exported->resolved;
    const struct protocol *protocol = resolved->program->protocol;
    if (!language_is_like_c(resolved->language) && strcmp(resolved->language->id, "python3") != 0)
        return "only a program in C, C++ or Python can be adapted";
    if (protocol->gets_all_files || strstr(protocol->arguments, "{points}") ||
        why_scripts_cannot_wrap(resolved))
        return "it is called in a way that cannot be adapted";
    if (protocol_takes_answer(protocol) && !adapter_protocol->answer)
        return "it reads the answer, which is not kept there";
    if (exported->arguments && !utf8_is_ascii(exported->arguments))
        return "its arguments are not ASCII";
    return exported->gives_points && !format_of(adapter_protocol, points_source(protocol))
               ? "the points that it gives cannot be passed on"
               : NULL;
}

/* As a string of either language. */
static void print_literal(FILE *out, const char *text)
{
    fputc('"', out);
    for (; *text; text++)
        fprintf(out, *text < ' ' || strchr("\"\\?", *text) ? "\\%03o" : "%c", (unsigned char)*text);
    fputc('"', out);
}

static void print_words(struct exporter *exporter, FILE *out,
                        const struct exported_program *exported, const char *function)
{
    const struct adapter_protocol *adapter_protocol =
        &exporter->target->program_support->adapter_protocol;
    struct strings words = {0};
    words_split(exported->resolved->program->protocol->arguments, &words);
    size_t places = words.count;
    if (exported->arguments)
        words_split(exported->arguments, &words);
    for (size_t i = 0; i < words.count; i++) {
        const char *word = i < places ? words.items[i] : "";
        int at = 0;
        if (strcmp(word, "{input_file}") == 0)
            at = adapter_protocol->input;
        else if (strcmp(word, "{output_file}") == 0)
            at = adapter_protocol->output;
        else if (strcmp(word, "{answer_file}") == 0)
            at = adapter_protocol->answer;
        if (at > 0)
            fprintf(out, "%s(%d)", function, at);
        else
            print_literal(out, strcmp(word, "{feedback}") == 0 ? FEEDBACK : words.items[i]);
        fputs(", ", out);
    }
    strings_free(&words);
}

/* Returns which of the adapter's arguments is to be the program's standard input, or 0. */
static int stdin_argument(const struct program *program,
                          const struct adapter_protocol *adapter_protocol)
{
    if (program->role != PROGRAM_CHECKER || program->protocol->reads == READS_NOTHING)
        return 0;
    return program->protocol->reads == READS_INPUT ? adapter_protocol->input
                                                   : adapter_protocol->output;
}

static void print_settings(struct exporter *exporter, FILE *out,
                           const struct exported_program *exported, bool is_c)
{
    const struct adapter_protocol *adapter_protocol =
        &exporter->target->program_support->adapter_protocol;
    const struct program *program = exported->resolved->program;
    const struct protocol *protocol = program->protocol;
    const char *define = is_c ? "#define " : "", *as = is_c ? " " : " = ";
    const struct score_source *points =
        exported->resolved->may_give_points ? points_source(protocol) : NULL;
    const struct score_source *partial = points ? partial_source(protocol) : NULL;
    const char *format = exported->gives_points ? format_of(adapter_protocol, points) : NULL;
    const struct {
        const char *name;
        int value;
    } numbers[] = {{"ACCEPTS", protocol->accepts},
                   {"BLAMES", protocol->blames_jury ? protocol->blames_jury : -1},
                   {"READS_WORDS", score_rules[protocol->points].reads_words},
                   {"HAS_POINTS", points != NULL},
                   {"HAS_PARTIAL", partial != NULL},
                   {"IS_ABSOLUTE", points && points->unit == UNIT_POINTS},
                   {"SCALE", format && strchr(format, '/')
                                 ? (int)strtol(strchr(format, '/') + 1, NULL, 10)
                                 : 1},
                   {"STDIN", stdin_argument(program, adapter_protocol)}};
    fprintf(out, "%s Added by luckypipe, so that %s can call the unchanged %s below.\n",
            is_c ? "//" : "#", exporter->target->title, program_role_name(program->role));
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        fprintf(out, "%sLP_%s%s%d\n", define, numbers[i].name, as, numbers[i].value);
    fprintf(out, "%sLP_PERCENT_ABOVE%s%g\n", define, as,
            points ? score_percent_threshold(points->unit) : 0);
    fprintf(out, "%sLP_PARTIAL_PERCENT_ABOVE%s%g\n", define, as,
            partial ? score_percent_threshold(partial->unit) : 0);
    fprintf(out, "%sLP_POINTS_WORDS%s\"" TESTLIB_POINTS_WORDS "\"\n", define, as);
    fprintf(out, "%sLP_PARTIAL_WORDS%s\"" TESTLIB_PARTIAL_WORDS "\"\n", define, as);
    fprintf(out, "%sLP_REJECTS%s\"%s%s\"\n", define, as, protocol->rejects ? " " : "",
            protocol->rejects ? protocol->rejects : "");
    fprintf(out, "%sLP_FEEDBACK%s\"" FEEDBACK "\"\n%sLP_POINTS%s", define, as, define, as);
    print_literal(out, format ? format : "");
    fprintf(out, "\n%sLP_WORDS%s%s", define, as, is_c ? "" : "lambda: [");
    print_words(exporter, out, exported, is_c ? "lp_file" : "LP_FILE");
    fputs(is_c ? "\n" : "]\n", out);
}

/* C++ starts at the last line, once the program's own globals have been made. */
struct blob exported_program_source(struct exporter *exporter,
                                    const struct exported_program *exported)
{
    const struct draft_program *resolved = exported->resolved;
    struct printing printing;
    if (!exported->needs_adapter)
        return resolved->main->blob;
    printing_open(&printing);
    struct draft scratch = {0};
    bool is_c = language_is_like_c(resolved->language);
    const char *own = export_load(exporter, &scratch, resolved->main->blob);
    print_settings(exporter, printing.out, exported, is_c);
    fputs(is_c ? in_c : in_python, printing.out);
    if (is_c)
        fprintf(printing.out, "%s#ifdef __cplusplus\n}\n#endif\n#line 1\n",
                strstr(resolved->program->protocol->arguments, "{feedback}") ? feedback_in_c : "");
    fputs(own + (strncmp(own, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0), printing.out);
    fputs(is_c ? "\n#ifdef __cplusplus\nstatic char lp_started = lp_start();\n#endif\n" : "",
          printing.out);
    const char *text = export_keep(exporter, &scratch, &printing);
    struct blob source = export_store(exporter, text, strlen(text));
    draft_free(&scratch);
    return source;
}

json_t *exported_program_write(struct exporter *exporter, const char *folder, const char *stem,
                               const struct exported_program *exported, json_t *headers)
{
    const struct draft_program *resolved = exported->resolved;
    char name[128];
    if (resolved->language == &language_executable)
        snprintf(name, sizeof name, "%s.sh", stem);
    else
        language_name_file(resolved->language, stem, name, sizeof name);
    export_file_in(
        exporter, folder,
        (struct draft_file){.name = name, .text = exported_program_source(exporter, exported)});
    for (const struct source_file *file = resolved->files;
         headers && file < resolved->files + resolved->count; file++) {
        if (file == resolved->main || json_object_get(headers, file->name))
            continue;
        export_set(exporter, headers, file->name, json_true());
        export_file_in(exporter, folder,
                       (struct draft_file){.name = file->name, .text = file->blob});
    }
    return json_string(name);
}
