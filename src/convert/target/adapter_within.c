/* Puts an adapter into a program's one source file.  The adapter's code is in adapter_texts.c, and
 * this file prints its settings. */
#include "base/utf8.h"
#include "convert/target/adapter.h"
#include "convert/target/adapter_texts.h"

#include <stdlib.h>

/* Any folder that exists would do, since nothing is written there. */
#define FEEDBACK_FOLDER "/usr/./"

const struct score_source *used_score_source(const struct draft_program *resolved, size_t index)
{
    if (!(resolved->traits.score_sources >> index & 1))
        return NULL;
    return &score_rules[resolved->program->protocol->points].sources[index];
}

bool gives_absolute_points(const struct draft_program *resolved)
{
    for (size_t i = 0; i < SCORE_SOURCES; i++) {
        const struct score_source *source = used_score_source(resolved, i);
        if (source && source->unit == UNIT_POINTS)
            return true;
    }
    return false;
}

const char *why_adapter_cannot_be_inserted(const struct program_support *support,
                                           const struct exported_program *exported)
{
    const struct draft_program *resolved = exported->resolved;
    const struct protocol *protocol = resolved->program->protocol;
    if (!support->adapter_protocol)
        return "the judge calls a checker in another way, and no adapter is known to work there";
    if (!language_is_like_c(resolved->language) && strcmp(resolved->language->id, "python3") != 0)
        return "only a program in C, C++ or Python 3 can be adapted";
    if (protocol->gets_all_files || strstr(protocol->arguments, "{points}") ||
        score_rules[protocol->points].sources[0].place == SCORE_ON_STDOUT ||
        resolved->traits.may_set_status)
        return "it is called in a way that cannot be adapted";
    if (support->has_testlib && resolved->traits.uses_testlib && protocol->accepts != 0)
        return "it needs a changed " TESTLIB_NAME ", and the judge would use its own";
    if (exported->arguments && !utf8_is_ascii(exported->arguments))
        return "its arguments are not ASCII";
    return NULL;
}

/* Prints the settings of one adapter, as macros in C or as variables in Python. */
struct settings_printer {
    FILE *out;
    bool is_c;
    const struct adapter_protocol *judge;
    const struct exported_program *exported;
};

/* Prints `length` bytes as a string of either language, followed by `after`. */
static void print_literal(FILE *out, const char *text, size_t length, const char *after)
{
    fputc('"', out);
    for (const char *end = text + length; text < end; text++) {
        bool starts_trigraph = *text == '?' && text + 1 < end && text[1] == '?';
        if (*text == '\n')
            fputs("\\n", out);
        else if (*text == '"' || *text == '\\')
            fprintf(out, "\\%c", *text);
        else if (*text < ' ' || *text > '~' || starts_trigraph)
            fprintf(out, "\\%03o", (unsigned char)*text);
        else
            fputc(*text, out);
    }
    fprintf(out, "\"%s", after);
}

/* Prints a string as an item of a list.  NULL gives an empty one. */
static void print_item(FILE *out, const char *text)
{
    print_literal(out, text ? text : "", text ? strlen(text) : 0, ", ");
}

static void begin_setting(const struct settings_printer *self, const char *name)
{
    fprintf(self->out, self->is_c ? "#define LP_%s " : "LP_%s = ", name);
}

static void print_number(const struct settings_printer *self, const char *name, double value)
{
    begin_setting(self, name);
    fprintf(self->out, "%.15g\n", value);
}

static void print_text(const struct settings_printer *self, const char *name, const char *text)
{
    begin_setting(self, name);
    print_literal(self->out, text, strlen(text), "\n");
}

static void begin_list(const struct settings_printer *self, const char *name, const char *python)
{
    begin_setting(self, name);
    fputs(self->is_c ? "" : python, self->out);
}

static void end_list(const struct settings_printer *self)
{
    fputs(self->is_c ? "\n" : "]\n", self->out);
}

static void print_formats(const struct settings_printer *self, const char *name,
                          const char *const formats[2], bool are_used)
{
    begin_list(self, name, "[");
    print_item(self->out, are_used ? formats[0] : NULL);
    print_item(self->out, are_used ? formats[1] : NULL);
    end_list(self);
}

/* Returns which of the adapter's arguments a placeholder stands for, or 0. */
static int argument_of(const struct adapter_protocol *judge, const char *word)
{
    if (strcmp(word, "{input_file}") == 0)
        return judge->input;
    if (strcmp(word, "{output_file}") == 0)
        return judge->output;
    return strcmp(word, "{answer_file}") == 0 ? judge->answer : 0;
}

/* Prints the arguments that the program gets. */
static void print_words(const struct settings_printer *self)
{
    struct strings words = {0};
    words_split(self->exported->resolved->program->protocol->arguments, &words);
    size_t placeholders = words.count;
    if (self->exported->arguments)
        words_split(self->exported->arguments, &words);

    begin_list(self, "WORDS", "lambda: [");
    for (size_t i = 0; i < words.count; i++) {
        const char *placeholder = i < placeholders ? words.items[i] : "";
        if (argument_of(self->judge, placeholder) > 0)
            fprintf(self->out, "lp_argument(%d), ", argument_of(self->judge, placeholder));
        else if (strcmp(placeholder, "{feedback}") == 0)
            print_item(self->out, FEEDBACK_FOLDER);
        else
            print_item(self->out, words.items[i]);
    }
    end_list(self);
    strings_free(&words);
}

/* Returns which of the adapter's arguments is to be the program's standard input, or 0. */
static int stdin_argument(const struct program *program, const struct adapter_protocol *judge)
{
    if (program->role != PROGRAM_CHECKER || program->protocol->reads == READS_NOTHING)
        return 0;
    return program->protocol->reads == READS_INPUT ? judge->input : judge->output;
}

static const char *place_word(const struct score_rule *rule, const struct score_source *source)
{
    if (source->place == SCORE_IN_FILE)
        return "file";
    if (source->is_in_message)
        return "message";
    return rule->reads_words ? "start" : "line";
}

/* Prints the rows of score_rules.c that the program may use. */
static void print_sources(const struct settings_printer *self)
{
    static const char *const whens[] = {[AFTER_ANY_STATUS] = "any",
                                        [AFTER_POINTS_STATUS] = "points",
                                        [AFTER_ACCEPTING] = "accepting",
                                        [AFTER_REJECTING] = "rejecting",
                                        [AFTER_ACCEPTING_OR_REJECTING] = "any"};
    static const char *const passes[] = {[PASS_IF_FULL] = "full",
                                         [PASS_IF_EQUAL] = "full",
                                         [PASS_ALWAYS] = "always",
                                         [PASS_NEVER] = "never",
                                         [PASS_UNCHANGED] = "unchanged"};
    const struct draft_program *resolved = self->exported->resolved;
    begin_list(self, "SOURCES", "[");
    for (size_t i = 0; i < SCORE_SOURCES; i++) {
        const struct score_source *source = used_score_source(resolved, i);
        if (!source)
            continue;
        fputc(self->is_c ? '{' : '(', self->out);
        print_item(self->out, source->name);
        print_item(self->out,
                   place_word(&score_rules[resolved->program->protocol->points], source));
        print_item(self->out, whens[source->when]);
        print_item(self->out, source->unit == UNIT_POINTS ? "points" : "share");
        print_item(self->out, passes[source->pass]);
        fprintf(self->out, "%g, %d, %d%c, ", score_percent_threshold(source->unit),
                source->rounds_down, source->missing == MISSING_IS_ERROR, self->is_c ? '}' : ')');
    }
    end_list(self);
}

static void print_settings(const struct settings_printer *self)
{
    const struct exported_program *exported = self->exported;
    const struct program *program = exported->resolved->program;
    const struct protocol *protocol = program->protocol;
    char rejects[64] = "";
    if (protocol->rejects)
        snprintf(rejects, sizeof rejects, " %s", protocol->rejects);

    print_words(self);
    print_number(self, "STDIN", stdin_argument(program, self->judge));
    print_number(self, "ACCEPTS", protocol->accepts);
    print_text(self, "REJECTS", rejects);
    print_number(self, "BLAMES", protocol->blames_jury ? protocol->blames_jury : -1);
    print_number(self, "READS_WORDS", score_rules[protocol->points].reads_words);
    print_sources(self);
    print_number(self, "WORTH", exported->worth);
    print_number(self, "WORTH_AT", exported->is_told_worth ? ADAPTER_WORTH_ARGUMENT : 0);
    print_text(self, "OK", TESTLIB_OK_WORDS);
    print_text(self, "WRONG", TESTLIB_WRONG_WORDS);
    print_formats(self, "SHARE_FORMATS", self->judge->share, exported->gives_points);
    print_number(self, "SHARE_SCALE", self->judge->share_scale);
    print_formats(self, "POINTS_FORMATS", self->judge->points, exported->points_scale > 0);
    print_number(self, "POINTS_SCALE", exported->points_scale);
}

static void print_c(FILE *out, const struct protocol *protocol, const struct buffer *code)
{
    size_t skipped = strncmp(code->bytes, UTF8_BOM, UTF8_BOM_BYTES) == 0 ? UTF8_BOM_BYTES : 0;
    fputs(adapter_c_start, out);
    if (strstr(protocol->arguments, "{feedback}"))
        fputs(adapter_c_feedback, out);
    fputs(adapter_c_verdict, out);
    fputs(code->bytes + skipped, out);
    fputs(adapter_c_end, out);
}

static void print_python(FILE *out, const struct buffer *code)
{
    fputs("LP_PROGRAM = (\n    b\"\"\n", out);
    for (const char *line = code->bytes; *line;) {
        size_t length = strcspn(line, "\n");
        length += line[length] == '\n';
        fputs("    b", out);
        print_literal(out, line, length, "\n");
        line += length;
    }
    fputs(")\n", out);
    fputs(adapter_python, out);
}

struct blob exported_program_source(struct exporter *exporter,
                                    const struct exported_program *exported)
{
    const struct draft_program *resolved = exported->resolved;
    struct buffer code = {0};
    if (!exported->needs_adapter || !blob_load(resolved->main->blob, &code, exporter->error)) {
        buffer_free(&code);
        return resolved->main->blob;
    }

    struct printing printing;
    printing_open(&printing);
    const struct settings_printer printer = {printing.out, language_is_like_c(resolved->language),
                                             exporter->target->program_support->adapter_protocol,
                                             exported};
    fprintf(printing.out, "%s Added by luckypipe, so that %s can call the unchanged %s below.\n",
            printer.is_c ? "//" : "#", exporter->target->title,
            program_role_name(resolved->program->role));
    print_settings(&printer);
    if (printer.is_c)
        print_c(printing.out, resolved->program->protocol, &code);
    else
        print_python(printing.out, &code);
    buffer_free(&code);

    printing_close(&printing);
    struct blob source = export_store(exporter, printing.text, strlen(printing.text));
    free(printing.text);
    return source;
}

json_t *exported_program_write(struct exporter *exporter, const char *folder, const char *stem,
                               const struct exported_program *exported, json_t *headers)
{
    const struct draft_program *resolved = exported->resolved;
    char name[128];
    if (resolved->language == &language_executable)
        snprintf(name, sizeof name, "%s.bash", stem);
    else
        language_name_file(resolved->language, stem, name, sizeof name);
    export_file_in(
        exporter, folder,
        (struct draft_file){.name = name, .text = exported_program_source(exporter, exported)});

    for (size_t i = 0; headers && i < resolved->count; i++) {
        const struct source_file *file = &resolved->files[i];
        if (file == resolved->main || json_object_get(headers, file->name))
            continue;
        export_set(exporter, headers, file->name, json_true());
        export_file_in(exporter, folder,
                       (struct draft_file){.name = file->name, .text = file->blob});
    }
    return json_string(name);
}
