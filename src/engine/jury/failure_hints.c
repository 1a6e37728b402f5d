/* Looks in a failed solution's text for a common cause that its verdict does not show. */
#include "engine/jury/chores.h"

#include <string.h>

#include "base/array.h"
#include "base/path.h"
#include "base/words.h"

enum { SEARCHED_BYTES = 1 << 20 };

/* Whether a place is in a comment to its line's end, or between #if and #endif, where contestants
 * keep what is only for their own machine. */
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

/* Writes the first name that it opens, other than those that it is given. */
static bool find_opened(const char *text, const struct rules *rules, char name[NAME_MAX + 1])
{
    static const char *const statistics[] = {"open",   "fstream", "File",       "assign",
                                             "Assign", "Path",    "PrintWriter"};
    size_t tries = 0;
    for (size_t i = 0; i < COUNT_OF(statistics); i++) {
        for (const char *at = text; (at = strstr(at, statistics[i])) && tries++ < 100; at++) {
            const char *quote = at + strcspn(at, "\"'\n;");
            if ((*quote != '"' && *quote != '\'') || sscanf(quote + 1, "%255[^\"'\n]", name) != 1)
                continue;
            const char *suffix = strrchr(name, '.');
            bool is_given = (rules->input_file && strcmp(name, rules->input_file) == 0) ||
                            (rules->output_file && strcmp(name, rules->output_file) == 0);
            if (suffix &&
                words_contain(".in .out .txt .ans .dat .inp .IN .OUT .TXT .INP ", suffix) &&
                !is_given && !may_be_unused(text, at))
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

static const char *find_mistake(const struct actor *solution, enum run_verdict verdict,
                                const struct buffer *text)
{
    bool is_like_c = language_is_like_c(solution->language);
    const char *why = verdict == RUN_CE && solution->why ? solution->why : "";
    if (verdict == RUN_CE && strlen(text->bytes) < text->length &&
        solution->language != &language_executable)
        return "it seems to be saved as UTF-16; save it as UTF-8";
    if (is_like_c && (verdict == RUN_CE || verdict == RUN_RE) && has_void_main(text->bytes))
        return "it has void main: main must return int, and end with return 0";
    if (strstr(why, "conio.h") || strstr(why, "windows.h") || strstr(why, "stdafx.h") ||
        strstr(why, "scanf_s"))
        return "it uses what only compilers for Windows have";
    if (verdict == RUN_WA && strncmp(solution->language->id, "python", strlen("python")) == 0 &&
        ((strstr(text->bytes, "input(\"") && !strstr(text->bytes, "input(\"\"")) ||
         (strstr(text->bytes, "input('") && !strstr(text->bytes, "input(''"))))
        return "a prompt in input() is printed, and so is part of its output";
    return NULL;
}

char *hint_at_failure(const struct actor *solution, struct error *error)
{
    const struct performance *performance = solution->performance;
    const struct docket *docket = solution->docket;
    struct buffer text = {0};
    size_t passed = 0;
    for (size_t i = 0; performance->runs && i < docket->count; i++)
        passed += performance->runs[i].verdict == RUN_AC;
    /* Such causes fail nearly every test. */
    if (!solution->language || performance->verdict == RUN_JE || 2 * passed > docket->count ||
        solution->code.length == 0 || solution->code.length > SEARCHED_BYTES ||
        !blob_load(solution->code, &text, error)) {
        buffer_free(&text);
        return NULL;
    }
    const struct rules *rules =
        &docket->trials[performance->failed == SIZE_MAX ? 0 : performance->failed].rules;
    const char *mistake = find_mistake(solution, performance->verdict, &text),
               *input = rules->input_file;
    char name[NAME_MAX + 1], *hint = NULL;
    if (performance->verdict != RUN_CE && find_opened(text.bytes, rules, name))
        hint = input || rules->output_file
                   ? text_printf(error, "it opens %s, and the files are %s and %s", name,
                                 input ? input : "standard input",
                                 rules->output_file ? rules->output_file : "standard output")
                   : text_printf(error,
                                 "it opens %s, which is not there: it is given standard input and "
                                 "output; see --io",
                                 name);
    else if (mistake)
        hint = text_printf(error, "%s", mistake);
    else if (performance->verdict != RUN_CE && input && !rules->may_use_streams &&
             solution->language != &language_executable &&
             !strstr(text.bytes, strrchr(input, '.') ? strrchr(input, '.') : input))
        hint = text_printf(error, "it never names %s, and standard input is empty", input);
    buffer_free(&text);
    return hint;
}
