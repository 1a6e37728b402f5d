#include "target/wording.h"

static const char *const headings[WORDING_PARTS] = {"Description", "Input", "Output", "Notes"};

struct wording wording_of_problem(struct exporter *exporter, struct draft *draft)
{
    const struct statement *statement = draft->problem->statement;
    struct wording wording = {MARKUP_TEXT,
                              {statement->description, statement->input, statement->output, NULL}};
    struct printing printing;
    if (!draft->has_own_subtasks || !printing_open(&printing, exporter->error))
        return wording;
    FOR_SUBTASKS (group, draft)
        if (group->name)
            fprintf(printing.out, "%sSubtask %u, worth %g points: %s.\n",
                    group->item > 1 ? "\n" : "", group->item, group->points,
                    statement->subtasks[*group->name - '1']);
    wording.parts[WORDING_HINT] = export_keep(exporter, draft, &printing);
    return wording;
}

struct wording wording_choose(struct exporter *exporter, struct draft *draft)
{
    if (draft->wording.parts[WORDING_DESCRIPTION])
        return draft->wording;
    if (draft->problem)
        return wording_of_problem(exporter, draft);
    export_note(exporter, NULL,
                "changed: there was no statement, so a line that says so stands in for it");
    return (struct wording){MARKUP_TEXT, {"The statement is yet to be written.\n"}};
}

/* The escaper would write line ends and tabs as \xNN. */
static void print_lines(FILE *out, enum escape_style style, const char *text, const char *paragraph)
{
    while (*text) {
        size_t length = strcspn(text, "\t\r\n");
        escape_print_some(out, style, text, length);
        text += length;
        length = strspn(text, "\t\r\n");
        if (paragraph && length > 1 && text[length])
            fputs(paragraph, out);
        else
            fwrite(text, 1, length, out);
        text += length;
    }
}

const char *wording_html(struct exporter *exporter, struct draft *draft,
                         const struct wording *wording, size_t part)
{
    const char *text = wording->parts[part];
    struct printing printing;
    if (!text || wording->markup == MARKUP_HTML || !printing_open(&printing, exporter->error))
        return text ? text : "";
    bool is_plain = wording->markup == MARKUP_TEXT;
    if (!is_plain && part == WORDING_DESCRIPTION)
        export_note(exporter, NULL,
                    "changed: the statement is not HTML, and is shown as its source text");
    fputs(is_plain ? "<p>" : "<pre>", printing.out);
    print_lines(printing.out, ESCAPE_XML, text, is_plain ? "</p>\n<p>" : NULL);
    fputs(is_plain ? "</p>" : "</pre>", printing.out);
    return export_keep(exporter, draft, &printing);
}

/* Judges' Markdown has TeX's mathematics, so only the title and the headings need attention. */
static void print_tex_as_markdown(FILE *out, const char *text)
{
    static const char heading[] = "\\section*{", title[] = "\\problemname{";
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (strncmp(text, heading, strlen(heading)) == 0 && text[length - 1] == '}')
            fprintf(out, "## %.*s\n", (int)(length - strlen(heading) - 1), text + strlen(heading));
        else if (strncmp(text, title, strlen(title)) != 0)
            fprintf(out, "%.*s\n", (int)length, text);
    }
}

static bool has_part(const struct wording *wording, size_t part)
{
    return wording->parts[part] && *wording->parts[part];
}

/* Markdown may hold HTML as it is. */
void wording_print_markdown(FILE *out, const struct wording *wording)
{
    for (size_t i = 0; i < WORDING_PARTS; i++) {
        if (!has_part(wording, i))
            continue;
        if (i > 0)
            fprintf(out, "\n\n## %s\n\n", headings[i]);
        if (wording->markup == MARKUP_TEX)
            print_tex_as_markdown(out, wording->parts[i]);
        else
            fputs(wording->parts[i], out);
    }
}

void wording_print_tex(FILE *out, const char *title, const struct wording *wording)
{
    fputs("\\problemname{", out);
    escape_print(out, ESCAPE_TEX, title);
    fputs("}\n", out);
    for (size_t i = 0; i < WORDING_PARTS; i++) {
        if (!has_part(wording, i))
            continue;
        if (i > 0)
            fprintf(out, "\n\\section*{%s}\n", headings[i]);
        fputc('\n', out);
        print_lines(out, ESCAPE_TEX, wording->parts[i], NULL);
    }
}

bool wording_is_text(struct exporter *exporter, struct spooled text, uint64_t limit)
{
    struct buffer bytes = {0};
    bool is_loaded = text.length > 0 && text.length <= limit &&
                     stream_read_whole(spool_open(exporter->spool, text, exporter->error), &bytes,
                                       exporter->error);
    if (is_loaded && !buffer_append(&bytes, "", 1))
        is_loaded = error_memory(exporter->error);
    bool is_text = is_loaded && strlen(bytes.bytes) == text.length && utf8_valid(bytes.bytes);
    buffer_free(&bytes);
    return is_text;
}
