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

/* Returns the index of the first glob that a file of the package matches, or SIZE_MAX. */
static size_t rank_of(const struct dataset *dataset, const struct package *package,
                      const struct member *member, const char *const *globs)
{
    if (dataset_uses(dataset, member) || member->purpose == PURPOSE_LEFT_OUT ||
        !dataset_content(dataset, member))
        return SIZE_MAX;
    for (size_t i = 0; globs[i]; i++)
        if (fnmatch(globs[i], name_in_package(package, member), FNM_PATHNAME) == 0)
            return i;
    return SIZE_MAX;
}

static const struct member *find_file(const struct dataset *dataset, const struct package *package,
                                      const char *const *globs)
{
    struct span span = package_members(dataset, package);
    const struct member *best = NULL;
    size_t best_rank = SIZE_MAX;
    for (size_t i = span.first; i < span.end; i++) {
        size_t rank = rank_of(dataset, package, dataset->by_name[i], globs);
        if (rank < best_rank) {
            best = dataset->by_name[i];
            best_rank = rank;
        }
    }
    return best;
}

/* Whether a file is a statement that the target could take beside the main one. */
static bool may_be_translation(const struct conversion *conversion, const struct package *package,
                               const struct member *member)
{
    return (conversion->exporter.target->holds & HOLDS_TRANSLATIONS) &&
           rank_of(conversion->job->dataset, package, member, patterns) != SIZE_MAX;
}

/* Returns the code of a statement's language, from a name such as problem_zh.md, problem.zh.tex or
 * chinese/problem.tex; or NULL. */
static const char *language_of(struct draft *draft, const char *name)
{
    static const char *const folders[][2] = {
        {"english", "en"},    {"russian", "ru"},    {"chinese", "zh"},     {"ukrainian", "uk"},
        {"spanish", "es"},    {"portuguese", "pt"}, {"french", "fr"},      {"german", "de"},
        {"italian", "it"},    {"polish", "pl"},     {"japanese", "ja"},    {"korean", "ko"},
        {"vietnamese", "vi"}, {"arabic", "ar"},     {"persian", "fa"},     {"kazakh", "kk"},
        {"uzbek", "uz"},      {"turkish", "tr"},    {"azerbaijani", "az"}, {"armenian", "hy"},
        {"georgian", "ka"},   {"romanian", "ro"},   {"hungarian", "hu"},   {"indonesian", "id"},
        {"thai", "th"}};
    char code[16], glob[64];
    int length = 0;
    if (sscanf(path_base(name), "problem%*1[._]%15[a-zA-Z_-].%n", code, &length) == 1 &&
        length > 0 && strlen(code) >= 2) {
        for (char *dash; (dash = strchr(code, '-'));)
            *dash = '_';
        return arena_copy(&draft->texts, code);
    }
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        snprintf(glob, sizeof glob, "*statements/%s/problem.tex", folders[i][0]);
        if (fnmatch(glob, name, 0) == 0)
            return folders[i][1];
    }
    return NULL;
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
    struct span span = package_members(conversion->job->dataset, package);
    for (size_t i = span.first; i < span.end; i++)
        if (may_be_translation(conversion, package, conversion->job->dataset->by_name[i]))
            fetch_want(&conversion->job->fetcher, conversion->job->dataset->by_name[i]);
    if (file && (conversion->exporter.target->holds & HOLDS_STATEMENT))
        pictures_want(conversion, package);
}

/* Returns the length of the group in braces that `text` begins with, or 0. */
static size_t group_length(const char *text)
{
    size_t length = 0, depth = 0;
    while (*text == '{' && text[length] && text[length] != '\n') {
        char byte = text[length++];
        if (byte == '\\' && text[length])
            length++;
        depth += byte == '{';
        if (byte == '}' && --depth == 0)
            return length;
    }
    return 0;
}

/* Polygon's statements use olymp.sty.  This leaves the commands that Kattis's have.  With a
 * `title`, that replaces the statement's own. */
static const char *without_olymp(struct exporter *exporter, struct draft *draft, const char *text,
                                 const char *title)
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
            const char *own = text + strlen("\\begin{problem}");
            fprintf(printing.out, "\\problemname%.*s", title ? 1 : (int)group_length(own),
                    title ? "{" : own);
            escape_print(printing.out, ESCAPE_TEX, title ? title : "");
            fputs(title ? "}\n" : "\n", printing.out);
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

/* Reads a statement that is one file into `statement`, which it leaves alone on failure. */
static void read_file(struct conversion *conversion, const struct member *file, struct draft *draft,
                      struct statement_text *statement)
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
    const char **own = &statement->parts[STATEMENT_TEXT_DESCRIPTION];
    *own = description + (has_mark ? UTF8_BOM_BYTES : 0);
    statement->markup = markup_of(file->name);
    statement->language = language_of(draft, file->name);
    conversion->is_carried[file->id] = true;
    if (!(exporter->target->holds & HOLDS_STATEMENT))
        return;
    if (statement->markup == MARKUP_HTML)
        *own = pictures_put_inside(conversion, draft, file, *own);
    else
        pictures_collect(conversion, draft, file, *own, &draft->pictures);
}

static bool has_language(const struct draft *draft, const char *language)
{
    const struct statement_text *translations = draft->translations.items;
    for (size_t i = 0; i < draft->translations.count; i++)
        if (strcmp(translations[i].language, language) == 0)
            return true;
    return strcmp(draft->statement_text.language, language) == 0;
}

/* A statement whose name gives no language is taken to be in English, as in Kattis's format. */
static void read_translations(struct conversion *conversion, struct draft *draft)
{
    enum { MOST_TRANSLATIONS = 50 };
    const struct dataset *dataset = conversion->job->dataset;
    struct span span = package_members(dataset, draft->package);
    if (!draft->statement_text.language)
        draft->statement_text.language = "en";
    for (size_t i = span.first; i < span.end && draft->translations.count < MOST_TRANSLATIONS;
         i++) {
        const struct member *file = dataset->by_name[i];
        const char *language = may_be_translation(conversion, draft->package, file)
                                   ? language_of(draft, file->name)
                                   : NULL;
        struct statement_text translation = {0};
        if (language && !has_language(draft, language))
            read_file(conversion, file, draft, &translation);
        if (translation.language)
            vector_add(&draft->translations, &translation, sizeof translation);
    }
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
    draft->statement_text.markup = MARKUP_HTML;
    for (size_t i = 0; i < STATEMENT_TEXT_PARTS; i++) {
        set_part(draft, i,
                 pictures_put_fps(exporter, draft, json_object_get(item, "img"),
                                  configuration_text(item, keys[i])));
        if (json_is_false(json_object_get(item, keys[i])))
            warnings_add(exporter->warnings, "no-statement", draft->path,
                         "dropped: its <%s> is too long to be converted", keys[i]);
    }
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
        read_file(conversion, file, draft, &draft->statement_text);
    if (draft->statement_text.parts[STATEMENT_TEXT_DESCRIPTION])
        read_translations(conversion, draft);
    if (page)
        read_page(conversion, page, draft);
}

void statement_finish(struct conversion *conversion, struct draft *draft)
{
    for (size_t i = 0; draft->origin == &format_polygon && i <= draft->translations.count; i++) {
        struct statement_text *own =
            i == 0 ? &draft->statement_text
                   : (struct statement_text *)draft->translations.items + i - 1;
        const char **text = &own->parts[STATEMENT_TEXT_DESCRIPTION];
        if (*text && own->markup == MARKUP_TEX)
            *text =
                without_olymp(&conversion->exporter, draft, *text, i == 0 ? draft->title : NULL);
    }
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
