/* Finds a package's statement, wherever its judge keeps it. */

#include "base/array.h"
#include "base/path.h"
#include "command/convert/converting.h"
#include "package/packages.h"
#include "target/wording.h"

#include <fnmatch.h>

enum { STATEMENT_BYTES = 2 << 20 };

/* The first that matches counts. */
static const char *const patterns[] = {
    "problem.md",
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
};

struct span package_members(const struct dataset *dataset, const struct package *package)
{
    char folder[NAME_BYTES];
    stpcpy(stpcpy(folder, package->path), *package->path ? "/" : "");
    return package->format ? dataset_below(dataset, folder) : (struct span){0};
}

const struct member *statement_file(const struct dataset *dataset, const struct package *package)
{
    struct span span = package_members(dataset, package);
    const struct member *best = NULL;
    size_t rank = COUNT_OF(patterns);
    for (size_t i = span.first; i < span.end; i++) {
        const struct member *member = dataset->by_name[i];
        if (dataset_uses(dataset, member) || member->purpose == PURPOSE_LEFT_OUT ||
            !dataset_content(dataset, member))
            continue;
        for (size_t j = 0; j < rank; j++) {
            if (fnmatch(patterns[j], name_in_package(package, member), FNM_PATHNAME) == 0) {
                best = member;
                rank = j;
            }
        }
    }
    return best;
}

static void read_file(struct converting *converting, const struct member *file, struct draft *draft)
{
    struct exporter *exporter = &converting->exporter;
    struct spooled text = fetch_text(converting->job, file);
    if (!wording_is_text(exporter, text, STATEMENT_BYTES)) {
        if (text.length > 0)
            warnings_add(exporter->warnings, "no-statement", file->name,
                         "dropped: this statement is not UTF-8, or is longer than %d MiB",
                         STATEMENT_BYTES >> 20);
        return;
    }
    const char *description = export_load(exporter, draft, text);
    bool has_mark = strncmp(description, UTF8_BOM, UTF8_BOM_BYTES) == 0;
    draft->wording.parts[WORDING_DESCRIPTION] = description + (has_mark ? UTF8_BOM_BYTES : 0);
    draft->wording.markup = path_has_suffix(file->name, ".tex")    ? MARKUP_TEX
                            : path_has_suffix(file->name, ".html") ? MARKUP_HTML
                                                                   : MARKUP_MARKDOWN;
    converting->is_carried[file->id] = true;
}

/* It has been read once without fault. */
static json_t *read_settings(struct converting *converting, const struct package *package,
                             const char *file)
{
    struct job *job = converting->job;
    char name[NAME_BYTES + 32];
    snprintf(name, sizeof name, "%s%s%s", package->path, *package->path ? "/" : "", file);
    const struct member *member = dataset_find(job->dataset, name);
    const struct member *content = member ? dataset_content(job->dataset, member) : NULL;
    const struct texts *texts = &job->task->source.texts;
    const struct spooled *kept = content ? texts_find(texts, content) : NULL;
    struct buffer text = {0};
    struct syntax_error failure = {0};
    json_t *settings = NULL;
    if (kept && stream_read_whole(spool_open(&texts->spool, *kept, job->error), &text, job->error))
        settings = configuration_from_json(&text, &failure);
    if (failure.is_out_of_memory)
        error_memory(job->error);
    buffer_free(&text);
    return settings;
}

static void set_part(struct exporter *exporter, struct draft *draft, size_t part, const char *text)
{
    draft->wording.parts[part] = text ? arena_copy(&draft->texts, text) : NULL;
    if (text && !draft->wording.parts[part])
        error_memory(exporter->error);
    if (text && !draft->wording.parts[WORDING_DESCRIPTION])
        draft->wording.parts[WORDING_DESCRIPTION] = "";
}

static void read_qduoj(struct exporter *exporter, const json_t *problem, struct draft *draft)
{
    static const char *const keys[WORDING_PARTS] = {"description", "input_description",
                                                    "output_description", "hint"};
    const char *format = configuration_text(configuration_get(problem, keys[0]), "format");
    draft->wording.markup =
        format && strcmp(format, "markdown") == 0 ? MARKUP_MARKDOWN : MARKUP_HTML;
    for (size_t i = 0; i < WORDING_PARTS; i++)
        set_part(exporter, draft, i,
                 configuration_text(configuration_get(problem, keys[i]), "value"));
}

static void read_fps(struct exporter *exporter, const json_t *item, struct draft *draft)
{
    static const char *const keys[WORDING_PARTS] = {"description", "input", "output", "hint"};
    static const char *const others[] = {"img", "solution", "template"};
    draft->wording.markup = MARKUP_HTML;
    for (size_t i = 0; i < WORDING_PARTS; i++) {
        set_part(exporter, draft, i, configuration_text(item, keys[i]));
        if (json_is_false(json_object_get(item, keys[i])))
            warnings_add(exporter->warnings, "no-statement", draft->path,
                         "dropped: its <%s> is too long to be carried", keys[i]);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        if (json_object_get(item, others[i]))
            export_note(exporter, draft->path, "dropped: its <%s>", others[i]);
}

void statement_read(struct converting *converting, const struct package *package,
                    struct draft *draft)
{
    const struct member *file = statement_file(converting->job->dataset, package);
    json_t *settings = NULL;
    if (package->format == &format_qduoj) {
        settings = read_settings(converting, package, "problem.json");
        read_qduoj(&converting->exporter, settings, draft);
    } else if (package->format == &format_hustoj) {
        settings = read_settings(converting, package, FPS_ITEM_NAME);
        read_fps(&converting->exporter, settings, draft);
    }
    json_decref(settings);

    if (file && !draft->wording.parts[WORDING_DESCRIPTION])
        read_file(converting, file, draft);
}

const char *statement_title(const struct wording *wording, char title[NAME_BYTES])
{
    static const char plain[] = "%% plainproblemname:", marked[] = "\\problemname{";
    const char *text = wording->markup == MARKUP_TEX ? wording->parts[WORDING_DESCRIPTION] : NULL,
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
