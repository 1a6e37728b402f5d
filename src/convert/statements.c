/* Finds a package's statement, wherever its judge keeps it. */

#include "base/array.h"
#include "base/path.h"
#include "convert/conversion.h"
#include "convert/target/statement_text.h"
#include "package/formats/packages.h"

#include <fnmatch.h>

enum { STATEMENT_BYTES = 2 << 20 };

/* The first that matches counts. */
static const char *const patterns[] = {"problem.md",
                                       "problem_en.md",
                                       "problem_*.md",
                                       "*statement/problem.en.tex",
                                       "*statement/problem.tex",
                                       "*statement/problem.en.md",
                                       "*statement/problem.*.tex",
                                       "*statement/problem*.md",
                                       "*statement/problem.html",
                                       "problem.html",
                                       "problem.txt",
                                       "task.md",
                                       "statements/english/problem.tex",
                                       "statements/*/problem.tex",
                                       NULL};

/* The same for one that DOMjudge can show. */
static const char *const page_patterns[] = {"statements/.pdf/english/problem.pdf",
                                            "statements/.pdf/*/problem.pdf",
                                            "*statement/problem.en.pdf",
                                            "*statement/problem*.pdf",
                                            "problem*.pdf",
                                            "statements/.html/english/problem.html",
                                            "statements/.html/*/problem.html",
                                            NULL};

static const struct member *find_file(const struct dataset *dataset, const struct package *package,
                                      const char *const *globs)
{
    struct span span = package_members(dataset, package);
    const struct member *best = NULL;
    size_t rank = SIZE_MAX;
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        if (dataset_uses(dataset, member) || member->purpose == PURPOSE_LEFT_OUT ||
            !dataset_content(dataset, member))
            continue;
        for (size_t j = 0; j < rank && globs[j]; j++) {
            if (fnmatch(globs[j], name_in_package(package, member), FNM_PATHNAME) == 0) {
                best = member;
                rank = j;
            }
        }
    }
    return best;
}

static const struct member *find_page(const struct conversion *conversion,
                                      const struct package *package)
{
    return conversion->exporter.target->format == &format_domjudge
               ? find_file(conversion->job->dataset, package, page_patterns)
               : NULL;
}

void statement_want(struct conversion *conversion, const struct package *package)
{
    const struct member *file = find_file(conversion->job->dataset, package, patterns),
                        *page = find_page(conversion, package);
    fetch_want(&conversion->job->fetcher, file);
    fetch_want(&conversion->job->fetcher, page);
    if (file && (conversion->exporter.target->holds & HOLDS_STATEMENT))
        pictures_want(conversion, package);
}

/* Polygon's statements use olymp.sty.  This leaves the commands that Kattis's have. */
static const char *without_olymp(struct exporter *exporter, struct draft *draft, const char *text)
{
    static const char *const headings[][2] = {
        {"\\InputFile", "Input"}, {"\\OutputFile", "Output"}, {"\\Interaction", "Interaction"},
        {"\\Scoring", "Scoring"}, {"\\Note", "Notes"},        {"\\Notes", "Notes"}};
    struct printing printing;
    printing_open(&printing);
    for (size_t length; *text; text += length + (text[length] == '\n')) {
        char start[32];
        length = strcspn(text, "\n");
        snprintf(start, sizeof start, "%.*s",
                 (int)size_min(strcspn(text, " \r\n%"), sizeof start - 1), text);
        size_t i = 0;
        while (i < COUNT_OF(headings) && strcmp(start, headings[i][0]) != 0)
            i++;
        if (strncmp(text, "\\begin{problem}", strlen("\\begin{problem}")) == 0) {
            fputs("\\problemname{", printing.out);
            escape_print(printing.out, ESCAPE_TEX, draft->title);
            fputs("}\n", printing.out);
        } else if (i < COUNT_OF(headings)) {
            fprintf(printing.out, "\\section*{%s}\n", headings[i][1]);
        } else if (!words_contain(
                       "\\Example \\Examples \\begin{example} \\end{example} \\end{problem} ",
                       start) &&
                   strncmp(start, "\\exmp", strlen("\\exmp")) != 0)
            fprintf(printing.out, "%.*s\n",
                    (int)(length - (length > 0 && text[length - 1] == '\r')), text);
    }
    return export_keep(exporter, draft, &printing);
}

static void read_page(struct conversion *conversion, const struct member *file, struct draft *draft)
{
    struct exporter *exporter = &conversion->exporter;
    struct blob text = fetch_blob(&conversion->job->fetcher, file);
    bool is_pdf = path_has_suffix(file->name, ".pdf");
    if (!is_pdf && !statement_text_is_text(exporter, text, STATEMENT_BYTES))
        return;
    const char *page =
        is_pdf ? NULL
               : pictures_put_inside(conversion, draft, file, export_load(exporter, draft, text));
    draft->page = (struct draft_file){is_pdf ? "problem.pdf" : "problem.html", 0,
                                      page ? export_store(exporter, page, strlen(page)) : text};
    conversion->is_carried[file->id] = true;
}

static enum markup markup_of(const char *name)
{
    if (path_has_suffix(name, ".tex"))
        return MARKUP_TEX;
    return path_has_suffix(name, ".html") ? MARKUP_HTML : MARKUP_MARKDOWN;
}

static void read_file(struct conversion *conversion, const struct member *file, struct draft *draft)
{
    struct exporter *exporter = &conversion->exporter;
    struct blob text = fetch_blob(&conversion->job->fetcher, file);
    if (!statement_text_is_text(exporter, text, STATEMENT_BYTES)) {
        if (text.length > 0)
            warnings_add(exporter->warnings, "no-statement", file->name,
                         "dropped: this statement is not UTF-8, or is longer than %d MiB",
                         STATEMENT_BYTES >> 20);
        return;
    }
    const char *description = export_load(exporter, draft, text);
    bool has_mark = strncmp(description, UTF8_BOM, UTF8_BOM_BYTES) == 0;
    draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION] =
        description + (has_mark ? UTF8_BOM_BYTES : 0);
    draft->statement_text.markup = markup_of(file->name);
    conversion->is_carried[file->id] = true;
    const char **own = &draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION];
    if (!(exporter->target->holds & HOLDS_STATEMENT))
        return;
    if (draft->statement_text.markup == MARKUP_HTML)
        *own = pictures_put_inside(conversion, draft, file, *own);
    else
        pictures_collect(conversion, draft, file, *own, &draft->pictures);
}

/* It has been read once without fault. */
static json_t *read_settings(struct conversion *conversion, const struct package *package,
                             const char *file)
{
    struct job *job = conversion->job;
    char name[NAME_BYTES + 32];
    snprintf(name, sizeof name, "%s%s%s", package->path, *package->path ? "/" : "", file);
    const struct member *member = dataset_find(job->dataset, name);
    const struct member *content = member ? dataset_content(job->dataset, member) : NULL;
    const struct texts *texts = &job->task->source.texts;
    const struct blob *kept = content ? texts_find(texts, content) : NULL;
    struct buffer text = {0};
    struct syntax_error failure = {0};
    json_t *settings = NULL;
    if (kept && stream_read_whole(blob_open(*kept), &text, job->error))
        settings = configuration_from_json(&text, &failure);
    buffer_free(&text);
    return settings;
}

static void set_part(struct draft *draft, size_t part, const char *text)
{
    draft->statement_text.parts[part] = text ? arena_copy(&draft->texts, text) : NULL;
    if (text && !draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION])
        draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION] = "";
}

static void read_qduoj(const json_t *problem, struct draft *draft)
{
    static const char *const keys[STATEMENT_TEXT_PARTS] = {"description", "input_description",
                                                           "output_description", "hint"};
    const char *format = configuration_text(configuration_get(problem, keys[0]), "format");
    draft->statement_text.markup =
        format && strcmp(format, "markdown") == 0 ? MARKUP_MARKDOWN : MARKUP_HTML;
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++)
        set_part(draft, i, configuration_text(configuration_get(problem, keys[i]), "value"));
}

static void read_fps(struct exporter *exporter, const json_t *item, struct draft *draft)
{
    static const char *const keys[STATEMENT_TEXT_PARTS] = {"description", "input", "output",
                                                           "hint"};
    static const char *const others[] = {"template"};
    draft->statement_text.markup = MARKUP_HTML;
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        set_part(draft, i,
                 pictures_put_fps(exporter, draft, json_object_get(item, "img"),
                                  configuration_text(item, keys[i])));
        if (json_is_false(json_object_get(item, keys[i])))
            warnings_add(exporter->warnings, "no-statement", draft->path,
                         "dropped: its <%s> is too long to be converted", keys[i]);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (json_object_get(item, others[i]))
            export_note(exporter, draft->path, "dropped: its <%s>", others[i]);
}

void statement_read(struct conversion *conversion, const struct package *package,
                    struct draft *draft)
{
    const struct member *file = find_file(conversion->job->dataset, package, patterns),
                        *page = find_page(conversion, package);
    json_t *settings = NULL;
    if (package->format == &format_qduoj) {
        settings = read_settings(conversion, package, "problem.json");
        read_qduoj(settings, draft);
    } else if (package->format == &format_hustoj) {
        settings = read_settings(conversion, package, FPS_ITEM_NAME);
        read_fps(&conversion->exporter, settings, draft);
    }
    json_decref(settings);

    if (file && !draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION])
        read_file(conversion, file, draft);
    if (page)
        read_page(conversion, page, draft);
}

void statement_finish(struct conversion *conversion, struct draft *draft)
{
    const char **description = &draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION];
    if (*description && draft->origin == &format_polygon &&
        draft->statement_text.markup == MARKUP_TEX)
        *description = without_olymp(&conversion->exporter, draft, *description);
}

const char *statement_title(const struct statement_text *statement_text, char title[NAME_BYTES])
{
    static const char plain[] = "%% plainproblemname:", marked[] = "\\problemname{";
    const char *text = statement_text->markup == MARKUP_TEX
                           ? statement_text->parts[STATEMENT_TEXT_DESCRIPTION]
                           : NULL,
               *at = text ? strstr(text, plain) : NULL;
    if (at) {
        at += strlen(plain) + strspn(at + strlen(plain), " ");
        snprintf(title, NAME_LIMIT, "%.*s", (int)strcspn(at, "\r\n"), at);
        return *title ? title : NULL;
    }
    at = text ? strstr(text, marked) : NULL;
    size_t length = 0, depth = 1;
    for (at = at ? at + strlen(marked) : ""; *at && length < NAME_LIMIT; at++) {
        bool is_escaped = *at == '\\' && at[1] && strchr("&%$#_{}", at[1]);
        at += is_escaped;
        depth += !is_escaped && *at == '{';
        if (!is_escaped && *at == '}' && --depth == 0)
            break;
        title[length++] = *at;
    }
    title[length] = '\0';
    return depth == 0 && length > 0 ? title : NULL;
}
