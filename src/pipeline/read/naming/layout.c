#include "pipeline/read/naming/layout.h"

#include "base/array.h"
#include "base/bytes.h"
#include "base/path.h"
#include "base/words.h"

#include <string.h>
#include <strings.h>

/* In a pattern, * is any text and # is a number; there is one of them.  All else matches in any
 * letter case.  @ is the role word. */
static const struct rule {
    const char *pattern;
    const char *input;
    const char *answers[ANSWER_SPELLINGS]; /* solve writes the first */
    unsigned preferred;                    /* the one that counts when both are present */
    const char *folder;                    /* if set, the file must lie in one of this name */
} rules[] = {
    {"*.@", "in", {"out", "ans"}, 1, NULL},      /* Luogu, HUSTOJ, QDUOJ, SYZOJ, DMOJ, Kattis */
    {"*.@.txt", "in", {"out", "ans"}, 1, NULL},  /* Hydro */
    {"*.@#", "in", {"out", "ou"}, 0, NULL},      /* Hydro */
    {"@#.txt", "input", {"output"}, 0, NULL},    /* UOJ, CMS, HackerRank */
    {"ex_@#.txt", "input", {"output"}, 0, NULL}, /* UOJ */
    {"@.#", "input", {"output"}, 0, NULL},
    {"@#.txt", "in", {"out"}, 0, NULL}, /* HackerEarth */
    {"@.#", "I", {"O"}, 0, NULL},       /* USACO */
    {"#@", "", {".a"}, 0, "tests"},     /* Polygon */
};

/* AtCoder, CMS, HackerRank, library-checker, yukicoder. */
static const struct folder_rule {
    const char *input, *answer;
} folder_rules[] = {{"in", "out"}, {"input", "output"}, {"test_in", "test_out"}};

static const char *const ignored_folders[] = {
    "files", "invalid_input", "invalid_inputs", "invalid_answer", "invalid_output",
};

static const char *const ignored_files[] = {
    "Makefile", "Makefile.in", "configure.in", "config.h.in", "CMakeLists.txt",
    "README",   "README.txt",  "LICENSE",      "Thumbs.db",   "SHA256SUMS",
};

/* Like archives, these are not made into tests by a role folder. */
static const char *const document_suffixes[] = {
    ".c",    ".cc",  ".cpp", ".cxx",  ".h",   ".hpp", ".py",   ".java", ".pas",  ".go",
    ".rs",   ".js",  ".rb",  ".sh",   ".bat", ".exe", ".yml",  ".yaml", ".json", ".xml",
    ".toml", ".ini", ".cfg", ".conf", ".md",  ".tex", ".html", ".pdf",  ".png",  ".jpg",
};

struct slice {
    const char *text;
    size_t length;
};

/* A name taken apart. */
struct match {
    struct slice above, folder; /* "a/b/" and "in" of "a/b/in/1.txt" */
    const char *file;
    const struct folder_rule *folder_rule;
    const struct rule *rule;
    struct slice word; /* the role word within the file's name */
    struct slice stem; /* what * stood for */
    bool is_hidden, in_ignored_folder;
    enum role role;
    unsigned rank;
};

static bool spells(struct slice slice, const char *word)
{
    /* The first letters settle nearly every case, without a call. */
    if (slice.length > 0 && (*slice.text | 0x20) != (*word | 0x20))
        return false;
    return strlen(word) == slice.length && strncasecmp(slice.text, word, slice.length) == 0;
}

static bool spells_any(struct slice slice, const char *const *words, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (spells(slice, words[i]))
            return true;
    return false;
}

static char lower(char byte)
{
    return (char)(byte >= 'A' && byte <= 'Z' ? byte - 'A' + 'a' : byte);
}

/* Matches from the end, so that * is simply what is left. */
static bool match_pattern(const char *pattern, const char *word, struct match *match)
{
    const char *file = match->file, *end = file + strlen(file);
    match->stem = (struct slice){file, 0};
    for (size_t i = strlen(pattern); i-- > 0;) {
        const char *before = end;
        if (pattern[i] == '*') {
            match->stem.length = (size_t)(end - file);
            end = file;
        } else if (pattern[i] == '#') {
            while (end > file && is_digit(end[-1]))
                end--;
        } else if (pattern[i] == '@') {
            size_t length = size_min(strlen(word), (size_t)(end - file));
            end -= length;
            match->word = (struct slice){end, length};
            if (!spells(match->word, word))
                return false;
            continue;
        } else if (end > file && lower(end[-1]) == pattern[i])
            end--;
        if (end == before)
            return false;
    }
    return end == file;
}

static bool match_rule(const struct rule *rule, struct match *match)
{
    if (rule->folder && !spells(match->folder, rule->folder))
        return false;
    if (match_pattern(rule->pattern, rule->input, match))
        match->role = ROLE_INPUT;
    for (unsigned i = 0; !match->role && i < ANSWER_SPELLINGS && rule->answers[i]; i++) {
        if (match_pattern(rule->pattern, rule->answers[i], match)) {
            match->role = ROLE_ANSWER;
            match->rank = i == rule->preferred;
        }
    }
    match->rule = match->role ? rule : NULL;
    return match->rule != NULL;
}

/* ".." is left to be refused by name, not skipped as a dot file. */
static bool is_hidden(struct slice folder)
{
    return (folder.length > 0 && *folder.text == '.' && !spells(folder, "..")) ||
           spells(folder, "__MACOSX");
}

bool layout_is_document(const char *file)
{
    const char *suffix = strrchr(file, '.');
    if (!suffix)
        return false;
    return file[name_without_archive(file)] ||
           spells_any((struct slice){suffix, strlen(suffix)}, document_suffixes,
                      COUNT_OF(document_suffixes));
}

static struct match split_name(const char *name)
{
    struct match match = {.above = {name, 0}, .folder = {name, 0}, .word = {name, 0}, .file = name};
    for (const char *slash; (slash = strchr(match.file, '/')); match.file = slash + 1) {
        match.above.length = (size_t)(match.file - name);
        match.folder = (struct slice){match.file, (size_t)(slash - match.file)};
        match.is_hidden |= is_hidden(match.folder);
        match.in_ignored_folder |=
            is_hidden(match.folder) ||
            spells_any(match.folder, ignored_folders, COUNT_OF(ignored_folders));
    }
    struct slice file = {match.file, strlen(match.file)};
    if (file.length == 0 || *file.text == '.' ||
        spells_any(file, ignored_files, COUNT_OF(ignored_files)))
        match.is_hidden = true;
    return match;
}

bool layout_ignores(const char *name)
{
    struct match match = split_name(name);
    return match.is_hidden || match.in_ignored_folder;
}

bool layout_ignores_folder(const char *name)
{
    return split_name(name).in_ignored_folder;
}

bool layout_hides(const char *name)
{
    return split_name(name).is_hidden;
}

static struct match match_name(const char *name)
{
    struct match match = split_name(name);
    if (match.is_hidden || match.in_ignored_folder)
        return match;
    for (size_t i = 0; i < COUNT_OF(folder_rules); i++)
        if (spells(match.folder, folder_rules[i].input) ||
            spells(match.folder, folder_rules[i].answer))
            match.folder_rule = &folder_rules[i];
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (match_rule(&rules[i], &match))
            return match;
    if (match.folder_rule && !layout_is_document(match.file))
        match.role = spells(match.folder, match.folder_rule->input) ? ROLE_INPUT : ROLE_ANSWER;
    return match;
}

/* Writes the name with other role words, but for those that are NULL.  Returns the file's part. */
static char *respell(const struct match *match, const char *folder, const char *word, char *out)
{
    const char *name = match->above.text;
    if (folder)
        out = stpcpy(stpcpy(mempcpy(out, name, match->above.length), folder), "/");
    else
        out = mempcpy(out, name, (size_t)(match->file - name));
    if (word) {
        char *at_word = mempcpy(out, match->file, (size_t)(match->word.text - match->file));
        stpcpy(stpcpy(at_word, word), match->word.text + match->word.length);
    } else {
        stpcpy(out, match->file);
    }
    return out;
}

/* The key is the input's name, with everything that matches in any case made lower-case. */
void layout_place(const char *name, struct placement *placement)
{
    struct match match = match_name(name);
    placement->role = match.role;
    placement->rank = match.rank;
    if (!match.role) {
        stpcpy(placement->key, name);
        return;
    }
    const char *folder = NULL;
    if (match.folder_rule)
        folder = match.folder_rule->input;
    else if (match.rule)
        folder = match.rule->folder;
    char *file = respell(&match, folder, match.rule ? match.rule->input : NULL, placement->key);
    if (match.rule)
        for (file += match.stem.length; *file; file++)
            *file = lower(*file);
}

bool layout_answer(const char *input, unsigned spelling, bool mirrored, char answer[NAME_BYTES])
{
    struct match match = match_name(input);
    const char *word = match.rule ? match.rule->answers[spelling] : NULL;
    if (match.role != ROLE_INPUT || (match.rule ? !word : spelling > 0 || !mirrored))
        return false;
    bool in_input_folder = match.folder_rule && spells(match.folder, match.folder_rule->input);
    respell(&match, mirrored && in_input_folder ? match.folder_rule->answer : NULL, word, answer);
    return true;
}

bool is_header(const char *name)
{
    const char *suffix = strrchr(path_base(name), '.');
    return suffix && words_contain(".h .hh .hpp .hxx .inc .inl .ipp .tcc .tpp ", suffix);
}
