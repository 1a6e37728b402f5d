#include "convert/target/statement_text.h"

#include "convert/target/pictures.h"

static const char *const headings[STATEMENT_TEXT_PARTS] = {"Description", "Input", "Output",
                                                           "Notes"};

struct statement_text statement_text_of_problem(struct exporter *exporter, struct draft *draft)
{
    const struct statement *statement = draft->problem->statement;
    struct statement_text statement_text = {
        MARKUP_TEXT,
        {statement->description, statement->input, statement->output, NULL},
        .language = "en"};
    struct printing printing;
    if (!draft->has_own_subtasks)
        return statement_text;
    printing_open(&printing);
    FOR_SUBTASKS (group, draft)
        if (group->name)
            fprintf(printing.out, "%sSubtask %u, worth %g points: %s.\n",
                    group->item > 1 ? "\n" : "", group->item, group->points,
                    statement->subtasks[*group->name - '1']);
    statement_text.parts[STATEMENT_TEXT_HINT] = export_keep(exporter, draft, &printing);
    return statement_text;
}

struct statement_text statement_text_choose(struct exporter *exporter, struct draft *draft)
{
    if (draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION])
        return draft->statement_text;
    if (draft->problem)
        return statement_text_of_problem(exporter, draft);
    export_note(exporter, NULL, "changed: there was no statement, so a placeholder was written");
    return (struct statement_text){
        MARKUP_TEXT, {"The statement is yet to be written.\n"}, .language = "en"};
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

const char *statement_text_html(struct exporter *exporter, struct draft *draft,
                                const struct statement_text *statement_text, size_t part)
{
    const char *text = statement_text->parts[part];
    struct printing printing;
    if (!text || statement_text->markup == MARKUP_HTML)
        return text ? text : "";
    printing_open(&printing);
    bool is_plain = statement_text->markup == MARKUP_TEXT;
    if (!is_plain && part == STATEMENT_TEXT_DESCRIPTION)
        export_note(exporter, NULL,
                    "changed: the statement is not HTML, and is shown as its source text");
    fputs(is_plain ? "<p>" : "<pre>", printing.out);
    print_lines(printing.out, ESCAPE_XML, text, is_plain ? "</p>\n<p>" : NULL);
    fputs(is_plain ? "</p>" : "</pre>", printing.out);
    for (size_t i = 0; part == STATEMENT_TEXT_DESCRIPTION && i < draft->pictures.count; i++) {
        fputs("<p><img src=\"", printing.out);
        picture_print_inside(exporter, printing.out,
                             (const struct draft_file *)draft->pictures.items + i);
        fputs("\"></p>", printing.out);
    }
    return export_keep(exporter, draft, &printing);
}

static void print_address(FILE *out, const struct draft_file *picture)
{
    fputs("file://", out);
    for (const char *at = picture->name; *at; at++)
        fprintf(out, strchr(" ()<>\"", *at) ? "%%%02X" : "%c", (unsigned char)*at);
}

static void print_with_addresses(FILE *out, const char *text, const struct vector *pictures)
{
    const char *name;
    for (size_t length; (length = picture_find_reference(text, &name)) > 0; text = name + length) {
        const struct draft_file *picture =
            strncmp(name, "file://", 7) != 0 ? picture_named(pictures, name, length) : NULL;
        fwrite(text, 1, (size_t)(name - text) + (picture ? 0 : length), out);
        if (picture)
            print_address(out, picture);
    }
    fputs(text, out);
}

/* Returns false unless the line shows one of the pictures. */
static bool print_picture_line(FILE *out, const char *text, size_t length,
                               const struct vector *pictures)
{
    char line[1024];
    const char *name;
    bool has_any = false;
    snprintf(line, sizeof line, "%.*s", (int)length, text);
    for (const char *at = line; (length = picture_find_reference(at, &name)) > 0;
         at = name + length) {
        const struct draft_file *picture = picture_named(pictures, name, length);
        if (!picture)
            continue;
        fputs("\n![](", out);
        print_address(out, picture);
        fputs(")\n\n", out);
        has_any = true;
    }
    return has_any && strncmp(line + strspn(line, " \t"), "\\includegraphics", 16) == 0;
}

/* Judges' Markdown has TeX's mathematics, so only the title and the headings need attention. */
static void print_tex_as_markdown(FILE *out, const char *text, const struct vector *pictures)
{
    static const char heading[] = "\\section*{", title[] = "\\problemname{";
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        length = strcspn(text, "\n");
        if (strncmp(text, heading, strlen(heading)) == 0 && text[length - 1] == '}')
            fprintf(out, "## %.*s\n", (int)(length - strlen(heading) - 1), text + strlen(heading));
        else if (strncmp(text, title, strlen(title)) != 0 &&
                 !print_picture_line(out, text, length, pictures))
            fprintf(out, "%.*s\n", (int)length, text);
    }
}

static bool has_part(const struct statement_text *statement_text, size_t part)
{
    return statement_text->parts[part] && *statement_text->parts[part];
}

/* Markdown may hold HTML as it is. */
void statement_text_print_markdown(FILE *out, const struct statement_text *statement_text)
{
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        if (!has_part(statement_text, i))
            continue;
        if (i > 0)
            fprintf(out, "\n\n## %s\n\n", headings[i]);
        if (statement_text->markup == MARKUP_TEX)
            print_tex_as_markdown(out, statement_text->parts[i], statement_text->pictures);
        else
            print_with_addresses(out, statement_text->parts[i], statement_text->pictures);
    }
}

void statement_text_print_page(struct exporter *exporter, FILE *out, struct draft *draft)
{
    fputs("<!DOCTYPE html>\n<meta charset=\"utf-8\">\n<title>", out);
    escape_print(out, ESCAPE_XML, draft->title);
    fputs("</title>\n", out);
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++)
        if (has_part(&draft->statement_text, i))
            fprintf(out, "<h2>%s</h2>\n%s\n", headings[i],
                    statement_text_html(exporter, draft, &draft->statement_text, i));
}

void statement_text_print_tex(FILE *out, const char *title,
                              const struct statement_text *statement_text)
{
    fputs("\\problemname{", out);
    escape_print(out, ESCAPE_TEX, title);
    fputs("}\n", out);
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        if (!has_part(statement_text, i))
            continue;
        if (i > 0)
            fprintf(out, "\n\\section*{%s}\n", headings[i]);
        fputc('\n', out);
        print_lines(out, ESCAPE_TEX, statement_text->parts[i], NULL);
    }
}

bool statement_text_is_text(struct exporter *exporter, struct blob text, uint64_t limit)
{
    struct buffer bytes = {0};
    bool is_loaded = text.length > 0 && text.length <= limit &&
                     stream_read_whole(blob_open(text), &bytes, exporter->error);
    if (is_loaded)
        buffer_append(&bytes, "", 1);
    bool is_text = is_loaded && strlen(bytes.bytes) == text.length && utf8_valid(bytes.bytes);
    buffer_free(&bytes);
    return is_text;
}
