#include "naming/purpose.h"

#include "base/array.h"
#include "base/path.h"
#include "naming/layout.h"

#include <string.h>

/* All that a reader in src/package opens.  These are kept as a stream passes. */
static const char *const configuration_names[] = {
    "config.yaml", "config.yml",    "config.ini",      "problem.yaml",         "problem.json",
    "info",        "testdata.yaml", "test_group.yaml", "domjudge-problem.ini", ".timelimit",
    "init.yml",    "info.toml",     "hash.json",       FPS_ITEM_NAME,          "submissions.yaml",
};

bool is_polygons_name(const char *name)
{
    return strcmp(path_base(name), POLYGON_PROBLEM) == 0 ||
           strcmp(path_base(name), POLYGON_CONTEST) == 0;
}

enum purpose purpose_of(const char *name)
{
    const char *file = path_base(name);
    if (strcmp(file, MANIFEST_NAME) == 0)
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
        (strstr(name, "data/secret/") || strstr(name, "data/sample/")) && *file != '.')
        return PURPOSE_CONFIGURATION;
    if (layout_ignores(name))
        return PURPOSE_IGNORED;
    if (file[name_without_archive(file)])
        return PURPOSE_ARCHIVE;
    if (path_has_suffix(file, ".xml") || path_has_suffix(file, ".fps"))
        return PURPOSE_XML;
    return layout_is_document(file) ? PURPOSE_DOCUMENT : PURPOSE_UNKNOWN;
}
