#include "pipeline/read/naming/purpose.h"

#include "base/array.h"
#include "base/path.h"
#include "base/words.h"
#include "pipeline/read/naming/layout.h"

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* All that a reader in src/package opens.  These are kept as a stream passes. */
static const char *const configuration_names[] = {
    "config.yaml",     "config.yml",       "config.ini",
    "problem.yaml",    "problem.json",     "info",
    "testdata.yaml",   "test_group.yaml",  "domjudge-problem.ini",
    ".timelimit",      "init.yml",         "info.toml",
    "hash.json",       FPS_ITEM_NAME,      "submissions.yaml",
    "generators.yaml", "task.yaml",        "problem.conf",
    "data.yml",        "submissions.json",
};

bool is_polygons_name(const char *name)
{
    return strcmp(path_base(name), POLYGON_PROBLEM) == 0 ||
           strcmp(path_base(name), POLYGON_CONTEST) == 0;
}

/* Whether a file's suffix, in small letters, is among words that each have a space after them. */
static bool has_suffix_among(const char *file, const char *words)
{
    char suffix[16] = "";
    const char *dot = strrchr(file, '.');
    for (size_t i = 0; dot && strlen(dot) < sizeof suffix && dot[i]; i++)
        suffix[i] = (char)tolower((unsigned char)dot[i]);
    return *suffix && words_contain(words, suffix);
}

bool name_has_no_effect(const char *name)
{
    static const char suffixes[] =
        ".md .markdown .rst .tex .typ .sty .cls .bib .pdf .html .htm .css .rtf .doc .docx .odt "
        ".ppt .pptx .xls .xlsx "
        ".png .jpg .jpeg .gif .svg .eps .bmp .webp .ico .asy .ipe .tikz .ttf .otf .woff .woff2 "
        ".bak .orig .swp .template .disabled .aux .log .o .obj .class .pyc .exe ";
    static const char *const starts[] = {"readme", "license", "licence", "copying"};
    const char *file = path_base(name);
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (strncasecmp(file, starts[i], strlen(starts[i])) == 0)
            return true;
    if (layout_hides(name) || name_is_manifest(name) || has_suffix_among(file, suffixes))
        return true;
    /* With a number in its name, a text file may well be a test. */
    if (path_has_suffix(file, ".txt"))
        return !strpbrk(file, "0123456789");
    return path_has_suffix(file, "~") || (*file == '#' && path_has_suffix(file, "#"));
}

bool name_is_code(const char *name)
{
    return is_header(name) ||
           has_suffix_among(path_base(name), ".c .cc .cpp .cxx .c++ .java .kt .pas .pp .dpr .py "
                                             ".py3 .rs .go .js .rb .hs .cs .sh .ctd .viva ");
}

bool name_is_manifest(const char *name)
{
    const char *file = path_base(name);
    return strcasecmp(file, MANIFEST_NAME) == 0 || strcasecmp(file, MANIFEST_NAME ".txt") == 0;
}

enum purpose purpose_of(const char *name)
{
    const char *file = path_base(name);
    if (name_is_manifest(name))
        return PURPOSE_MANIFEST;
    if (layout_ignores_folder(name))
        return PURPOSE_IGNORED;
    for (size_t i = 0; i < COUNT_OF(configuration_names); i++)
        if (strcmp(file, configuration_names[i]) == 0)
            return PURPOSE_CONFIGURATION;
    if (path_has_suffix(file, LEMON_SUFFIX) && *file != '.')
        return PURPOSE_CONFIGURATION;
    /* One test's own settings, in Kattis's format. */
    if (path_has_suffix(file, ".yaml") &&
        (strstr(name, "data/secret/") || strstr(name, "data/sample/") ||
         strstr(name, "generators/") || strstr(name, "data/invalid_") ||
         strstr(name, "data/valid_")) &&
        *file != '.')
        return PURPOSE_CONFIGURATION;
    if (layout_ignores(name))
        return PURPOSE_IGNORED;
    if (file[name_without_archive(file)])
        return PURPOSE_ARCHIVE;
    if (path_has_suffix(file, ".xml") || path_has_suffix(file, ".fps"))
        return PURPOSE_XML;
    return layout_is_document(file) ? PURPOSE_DOCUMENT : PURPOSE_UNKNOWN;
}
