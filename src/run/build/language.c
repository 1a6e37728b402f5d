#include "run/build/language.h"

#include "base/array.h"
#include "base/path.h"
#include "package/formats/configuration.h"

#include <fcntl.h>
#include <fnmatch.h>
#include <regex.h>
#include <stddef.h>
#include <string.h>

/* Contestants test ONLINE_JUDGE to tell whether to read standard input or a file of their own. */
#define LIKE_C(tool, name)                                                                         \
    tool " -O2 -DONLINE_JUDGE -I. {flags} -o {binary} -x " name " {files} -lm"

#define C_PARTS                                                                                    \
    "/usr/include /usr/lib*/gcc /usr/libexec/gcc /usr/lib*/clang /usr/bin/as /usr/bin/ld "
#define JAVA_PARTS "/usr/lib/jvm "

/* A JVM that leaves nothing in its folder, and starts few threads. */
#define JAVA "java -XX:+UseSerialGC -XX:-UsePerfData -Xss64m -Xmx{memlim}m -DONLINE_JUDGE=true "

/* The heap gets the whole limit, and this is for the rest of the JVM and for its stack. */
enum { JAVA_RESERVE_MIB = 128 };

/* A jury's solutions are tried in this order, the fastest languages first. */
static const struct language built_in[] = {
    {"cpp", "C++", "*.cpp *.cc *.cxx *.c++", .compile = LIKE_C("c++", "c++"), .run = "{binary}",
     .newer = "-std=gnu++2b", .older = "-std=gnu++11", .variable = "CXX", .parts = C_PARTS,
     .package = "g++", .trivial = "#include <cstdio>\nint main() {}\n"},
    {"c", "C", "*.c", .compile = LIKE_C("cc", "c"), .run = "{binary}", .older = "-std=gnu89",
     .variable = "CC", .parts = C_PARTS, .package = "gcc",
     .trivial = "#include <stdio.h>\nint main(void) { return 0; }\n"},
    {"pascal", "Pascal", "*.pas *.pp *.dpr",
     .compile = "fpc -O2 -l- -dONLINE_JUDGE {flags} -o{binary} {mainfile}", .run = "{binary}",
     .older = "-Mdelphi", .version = "-iV", .folders = "/etc/fpc*.cfg",
     .parts = "/usr/lib/*/fpc /usr/lib*/fpc", .package = "fp-compiler", .trivial = "begin end.\n"},
    {"rust", "Rust", "*.rs",
     .compile = "rustc -O --edition 2021 --crate-name main {flags} -o {binary} {mainfile}",
     .run = "{binary}", .locate = "--print sysroot",
     .parts = "/usr/lib/*/librustc_driver* /usr/lib/rustlib", .package = "rustc",
     .trivial = "fn main() {}\n"},
    {"go", "Go", "*.go", .compile = "go build -p 2 -o {binary} {files}", .run = "{binary}",
     .version = "version", .parts = "/usr/lib/go* /usr/share/go*", .package = "golang-go",
     .trivial = "package main\nfunc main() {}\n"},
    {"java", "Java", "*.java",
     .compile = "javac -J-XX:+UseSerialGC -J-XX:-UsePerfData -J-XX:TieredStopAtLevel=1 -encoding "
                "UTF-8 {flags} -d {path} {files}",
     .run = JAVA "-Dfile.encoding=UTF-8 -cp {path} {mainclass}", .older = "-encoding ISO-8859-1",
     .folders = "/etc/java*", .parts = JAVA_PARTS, .package = "default-jdk-headless",
     .reserve_mib = JAVA_RESERVE_MIB,
     .trivial = "public class Main { public static void main(String[] words) {} }\n"},
    {"kotlin", "Kotlin", "*.kt", .compile = "kotlinc {files} -include-runtime -d {binary}.jar",
     .run = JAVA "-jar {binary}.jar", .folders = "/etc/java*",
     .parts = JAVA_PARTS "/usr/share/kotlin", .version = "-version", .package = "kotlin",
     .reserve_mib = JAVA_RESERVE_MIB, .trivial = "fun main(words: Array<String>) {}\n"},
    {"javascript", "JavaScript", "*.js *.mjs", .compile = "node --check {mainfile}",
     .run = "node --stack-size={memlim}000 {mainfile}",
     .parts = "/usr/lib/*/libnode.so* /usr/lib/*/nodejs /usr/share/nodejs", .package = "nodejs",
     .trivial = ";\n"},
    {"python2", "Python 2", "*.py", "^#!.*python2",
     .compile = "python2 -E -s -m py_compile {files}",
     .run = "python2 -E -s -B {unbuffered:-u} {mainfile}",
     .locate = "-c 'import sys; print(sys.prefix)'", .parts = "/usr/lib*/python2*",
     .trivial = "pass\n"},
    /* -I keeps a solution named math.py from being taken for that module. */
    {"python3", "Python", "*.py *.py3",
     .compile = "python3 -I -X pycache_prefix=.cache -m py_compile {files}",
     .run = "python3 -E -s -B {lone:-I} {unbuffered:-u} {mainfile}", .variable = "PYTHON",
     .locate = "-c 'import sys; print(sys.prefix)'", .parts = "/usr/lib*/python3* /usr/lib/pypy3*",
     .package = "python3", .trivial = "pass\n"},
    /* It is never detected, as the row above comes first; see built_program.c. */
    {"pypy3", "PyPy", "*.py *.py3",
     .compile = "pypy3 -I -X pycache_prefix=.cache -m py_compile {files}",
     .run = "pypy3 -E -s -B {lone:-I} {unbuffered:-u} {mainfile}",
     .locate = "-c 'import sys; print(sys.prefix)'",
     .parts = "/usr/lib*/pypy3* /usr/lib*/libpypy3*", .package = "pypy3", .trivial = "pass\n",
     .reserve_mib = 64},
    {"checktestdata", "checktestdata", "*.ctd", .run = "checktestdata {mainfile}",
     .trivial = "EOF\n"},
};

const struct language language_executable = {"executable", "an executable", "*",
                                             .run = "{mainfile}"};

const struct language language_scripts = {
    "scripts",           "scripts",
    "run build",         .compile = "{path}/build",
    .run = "{path}/run", .folders = "/etc/java* /etc/fpc*.cfg"};

static const struct field {
    const char *key;
    size_t offset;
} fields[] = {
#define FIELD(name)                                                                                \
    {                                                                                              \
#name, offsetof(struct language, name)                                                     \
    }
    {"name", offsetof(struct language, title)},
    FIELD(files),
    FIELD(shebang),
    FIELD(compile),
    FIELD(run),
    FIELD(newer),
    FIELD(older),
    FIELD(variable),
    FIELD(locate),
    FIELD(version),
    FIELD(folders),
    FIELD(parts),
    FIELD(package),
    FIELD(trivial),
};

static bool set_field(struct languages *languages, struct language *row, const char *key,
                      const json_t *value, struct error *error)
{
    /* Kattis's own table has these, and can be used as it is. */
    if (*key == *CONFIGURATION_NOTE || words_contain("priority shebang_files ", key))
        return true;
    for (size_t i = 0; i < COUNT_OF(fields); i++) {
        const char **field = (const char **)((char *)row + fields[i].offset);
        if (strcmp(fields[i].key, key) != 0)
            continue;
        if (!json_is_string(value) && !json_is_null(value))
            return error_set(error, "%s: \"%s\" is not a text", row->id, key);
        *field = json_string_length(value) > 0
                     ? arena_copy(&languages->texts, json_string_value(value))
                     : NULL;
        return true;
    }
    return error_set(error, "%s: \"%.100s\" is no key of a language", row->id, key);
}

static bool is_expression(const char *text)
{
    regex_t expression;
    if (regcomp(&expression, text, REG_EXTENDED | REG_NOSUB) != 0)
        return false;
    regfree(&expression);
    return true;
}

static bool set_row(struct languages *languages, const char *id, json_t *settings,
                    struct error *error)
{
    struct language *row = (struct language *)languages_find(languages, id);
    if (!row) {
        const char *copy = arena_copy(&languages->texts, id);
        vector_add(&languages->rows, &(struct language){.id = copy, .title = copy}, sizeof *row);
        row = (struct language *)language_at(languages, languages->rows.count - 1);
    }
    if (!json_is_object(settings))
        return error_set(error, "%s: a language is a mapping of keys to values", id);
    const char *key;
    json_t *value;
    row->is_users = true;
    json_object_foreach(settings, key, value)
    {
        if (!set_field(languages, row, key, value, error))
            return false;
    }
    if (!row->title || !row->files || !row->run)
        return error_set(error, "%s: a language needs \"files\" and \"run\"", id);
    return !row->shebang || is_expression(row->shebang) ||
           error_set(error, "%s: \"shebang\" is no regular expression", id);
}

static bool read_file(struct languages *languages, const char *path, struct error *error)
{
    struct buffer text = {0};
    struct syntax_error failure = {0};
    json_t *table = NULL, *settings;
    if (stream_read_whole(stream_of_path(AT_FDCWD, path, NULL, error), &text, error))
        table = configuration_from_yaml(&text, &failure);
    buffer_free(&text);
    if (!table)
        error_set(error, "line %llu: %s", (unsigned long long)failure.line, failure.message);
    else if (!json_is_object(table))
        error_set(error, "it is not a mapping of names to languages");
    const char *id;
    json_object_foreach(table, id, settings)
    {
        if (*id != *CONFIGURATION_NOTE && !set_row(languages, id, settings, error))
            break;
    }
    json_decref(table);
    return !error_is_set(error) || error_locate(error, path);
}

bool languages_load(struct languages *languages, const char *path, struct error *error)
{
    for (size_t i = 0; i < COUNT_OF(built_in); i++)
        vector_add(&languages->rows, &built_in[i], sizeof *built_in);
    return !path || read_file(languages, path, error);
}

void languages_free(struct languages *languages)
{
    vector_free(&languages->rows);
    arena_free(&languages->texts);
}

const struct language *languages_find(const struct languages *languages, const char *id)
{
    for (size_t i = 0; i < languages->rows.count; i++)
        if (strcmp(language_at(languages, i)->id, id) == 0)
            return language_at(languages, i);
    return NULL;
}

static bool matches(const struct language *language, const char *name, int flags)
{
    size_t length;
    for (const char *at = language->files; *(at += strspn(at, " ")); at += length) {
        char glob[64];
        length = strcspn(at, " ");
        snprintf(glob, sizeof glob, "%.*s", (int)length, at);
        if (fnmatch(glob, path_base(name), flags) == 0)
            return true;
    }
    return false;
}

bool language_takes(const struct language *language, const char *name)
{
    return matches(language, name, FNM_CASEFOLD);
}

static bool fits_shebang(const struct language *language, const char *head)
{
    regex_t expression;
    char line[256];
    if (!language->shebang ||
        regcomp(&expression, language->shebang, REG_EXTENDED | REG_NOSUB) != 0)
        return !language->shebang;
    snprintf(line, sizeof line, "%.*s", (int)strcspn(head, "\r\n"), head);
    bool fits = regexec(&expression, line, 0, NULL, 0) == 0;
    regfree(&expression);
    return fits;
}

const struct language *languages_detect(const struct languages *languages, const char *name,
                                        const char *head)
{
    const struct language *best = NULL;
    unsigned best_rank = 0;
    for (size_t i = 0; i < languages->rows.count; i++) {
        const struct language *row = language_at(languages, i);
        if (!language_takes(row, name) || !fits_shebang(row, head))
            continue;
        unsigned rank =
            1 + 4U * (row->shebang != NULL) + 2U * matches(row, name, 0) + row->is_users;
        best = rank > best_rank ? row : best;
        best_rank = rank > best_rank ? rank : best_rank;
    }
    bool is_program = strncmp(head, "\177ELF", 4) == 0 || strncmp(head, "#!", 2) == 0;
    return best || !is_program ? best : &language_executable;
}

void language_name_file(const struct language *language, const char *stem, char *name, size_t size)
{
    const char *suffix = language->files + strspn(language->files, " *");
    snprintf(name, size, "%s%.*s", stem, (int)strcspn(suffix, " "), suffix);
}

bool language_is_like_c(const struct language *language)
{
    return words_contain("c cpp ", language->id);
}
