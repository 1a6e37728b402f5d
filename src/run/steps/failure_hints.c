#include "run/steps/failure_hints.h"

#include "base/array.h"
#include "base/utf8.h"
#include "base/words.h"

#include <stdio.h>
#include <string.h>

enum { SEARCHED_BYTES = 1 << 20 };

/* Whether `place` is in a // comment, or between #if and #endif, where contestants keep code that
 * is only for their own machine. */
static bool may_be_unused(const char *text, const char *place)
{
    int depth = 0;
    for (const char *line = text;; line = strchr(line, '\n') + 1) {
        const char *word = line + strspn(line, " \t");
        size_t length = strcspn(line, "\n");
        if (place <= line + length)
            return depth > 0 || *word == '#' || memmem(line, (size_t)(place - line), "//", 2);
        depth += (strncmp(word, "#if", 3) == 0) - (strncmp(word, "#endif", 6) == 0);
    }
}

/* Whether `name` looks like that of an input or output file, and is not one that the rules give. */
static bool is_unknown_data_file(const char *name, const struct rules *rules)
{
    const char *suffix = strrchr(name, '.');
    bool is_given = (rules->input_file && strcmp(name, rules->input_file) == 0) ||
                    (rules->output_file && strcmp(name, rules->output_file) == 0);
    return suffix && !is_given &&
           words_contain(".in .out .txt .ans .dat .inp .IN .OUT .TXT .INP ", suffix);
}

/* Sets `name` to the first such file that the source opens. */
static bool find_opened_file(const char *text, const struct rules *rules, char name[NAME_MAX + 1])
{
    static const char *const calls[] = {"open",   "fstream", "File",       "assign",
                                        "Assign", "Path",    "PrintWriter"};
    enum { MOST_TRIES = 100 };
    size_t tries = 0;
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        for (const char *at = text; (at = strstr(at, calls[i])) && tries++ < MOST_TRIES; at++) {
            const char *quote = at + strcspn(at, "\"'\n;");
            if ((*quote == '"' || *quote == '\'') && sscanf(quote + 1, "%255[^\"'\n]", name) == 1 &&
                is_unknown_data_file(name, rules) && !may_be_unused(text, at))
                return true;
        }
    }
    return false;
}

static bool has_void_main(const char *text)
{
    for (const char *at = text; (at = strstr(at, "void")); at++)
        if (strncmp(at + 4 + strspn(at + 4, " \t\r\n"), "main", 4) == 0)
            return true;
    return false;
}

static bool has_input_prompt(const char *text)
{
    return (strstr(text, "input(\"") && !strstr(text, "input(\"\"")) ||
           (strstr(text, "input('") && !strstr(text, "input(''"));
}

/* Returns a mistake that beginners make in the language, or NULL. */
static const char *find_language_mistake(const struct resolved_program *solution,
                                         enum run_verdict verdict, const struct buffer *text)
{
    const struct language *language = solution->language;
    const char *problem = verdict == RUN_CE ? solution->problem : "";
    if (verdict == RUN_CE && strlen(text->bytes) < text->length && language != &language_executable)
        return "it seems to be saved as UTF-16; save it as UTF-8";
    if ((verdict == RUN_CE || verdict == RUN_RE) && !language_is_like_c(language) &&
        language != &language_executable && !utf8_valid(text->bytes))
        return "it is not saved as UTF-8; name its encoding with --encoding, such as GBK";
    if (language_is_like_c(language) && (verdict == RUN_CE || verdict == RUN_RE) &&
        has_void_main(text->bytes))
        return "it has void main: main must return int, and end with return 0";
    if (strstr(problem, "conio.h") || strstr(problem, "windows.h") || strstr(problem, "stdafx.h") ||
        strstr(problem, "scanf_s"))
        return "it uses something that only compilers for Windows have";
    if (verdict == RUN_WA && strncmp(language->id, "python", strlen("python")) == 0 &&
        has_input_prompt(text->bytes))
        return "a prompt in input() is printed, and so is part of its output";
    return NULL;
}

static char *find_hint(const struct resolved_program *solution, enum run_verdict verdict,
                       const struct rules *rules, const struct buffer *text)
{
    const char *input = rules->input_file, *output = rules->output_file;
    char name[NAME_MAX + 1];
    if (verdict != RUN_CE && find_opened_file(text->bytes, rules, name)) {
        if (!input && !output)
            return xformat(
                "it opens %s, which is not there: it is given standard input and output; see --io",
                name);
        return xformat("it opens %s, and the files are %s and %s", name,
                       input ? input : "standard input", output ? output : "standard output");
    }

    const char *mistake = find_language_mistake(solution, verdict, text);
    if (mistake)
        return xstrdup(mistake);
    if (verdict == RUN_CE || !input || rules->may_use_streams ||
        solution->language == &language_executable)
        return NULL;
    const char *suffix = strrchr(input, '.');
    if (strstr(text->bytes, suffix ? suffix : input))
        return NULL;
    return xformat("it never names %s, and standard input is empty", input);
}

char *hint_at_failure(const struct program_run *solution, size_t index, struct error *error)
{
    const struct solution_result *result = solution->result;
    const struct resolved_program *resolved = &solution->built.resolved;
    const struct package_run *package = solution->package;
    size_t passed = 0;
    for (size_t i = 0; result->runs && i < package->test_count; i++)
        passed += result->runs[i].verdict == RUN_AC;

    /* These causes would fail nearly every test. */
    if (!resolved->language || result->verdict == RUN_JE || 2 * passed > package->test_count ||
        index >= package->test_count || resolved->code.length == 0 ||
        resolved->code.length > SEARCHED_BYTES)
        return NULL;
    struct buffer text = {0};
    char *hint = NULL;
    if (blob_load(resolved->code, &text, error))
        hint = find_hint(resolved, result->verdict, &package->tests[index].testcase.rules, &text);
    buffer_free(&text);
    return hint;
}
