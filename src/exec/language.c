#include "exec/language.h"

#include "base/array.h"
#include "base/path.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Contestants test ONLINE_JUDGE to tell whether to read standard input or a file of their own. */
#define COMPILE(name) "-O2 -DONLINE_JUDGE -o " PRODUCT_NAME " -x " name " % -lm "

static const struct language languages[] = {
    {{".cc", ".cpp", ".cxx", ".c++"},
     "CXX",
     "c++",
     COMPILE("c++"),
     NULL,
     "#include <cstdio>\nint main() {}\n",
     "C++"},
    {{".c"},
     "CC",
     "cc",
     COMPILE("c"),
     NULL,
     "#include <stdio.h>\nint main(void) { return 0; }\n",
     "C"},
    /* -I keeps a solution named math.py from being taken for that module. */
    {{".py"},
     "PYTHON",
     "python3",
     "-I -X pycache_prefix=. -m py_compile % ",
     "-I % ",
     "pass\n",
     "Python"},
};

static const struct language executable = {.to_run = "% "};

size_t language_index(const struct language *language)
{
    _Static_assert(COUNT_OF(languages) <= LANGUAGE_LIMIT, "each has an index");
    return (size_t)(language - languages);
}

const struct language *language_of(const char *name, const char *head, size_t length)
{
    for (size_t i = 0; i < COUNT_OF(languages); i++)
        for (const char *const *suffix = languages[i].suffixes; *suffix; suffix++)
            if (path_has_suffix(name, *suffix))
                return &languages[i];
    bool is_program = (length >= 4 && memcmp(head, "\177ELF", 4) == 0) ||
                      (length >= 2 && memcmp(head, "#!", 2) == 0);
    return is_program ? &executable : NULL;
}

const char *language_tool(const struct language *language)
{
    const char *own = language->variable ? getenv(language->variable) : NULL;
    own = own ? own + strspn(own, " \t") : NULL;
    return own && *own ? own : language->tool;
}

/* Returns the new length, which may be past the end. */
static size_t add_words(char command[COMMAND_BYTES], size_t used, const char *words,
                        const char *file)
{
    for (size_t length; *(words += strspn(words, " \t")) && used < COMMAND_BYTES; words += length) {
        length = strcspn(words, " \t");
        if (file && length == 1 && *words == '%')
            used +=
                (size_t)snprintf(command + used, COMMAND_BYTES - used, PROGRAM_FOLDER "%s", file) +
                1;
        else
            used +=
                (size_t)snprintf(command + used, COMMAND_BYTES - used, "%.*s", (int)length, words) +
                1;
    }
    return used;
}

bool language_command(const struct language *language, const char *words, const char *source,
                      const char *tool_file, char command[COMMAND_BYTES], struct error *error)
{
    const char *tool = words && language->tool ? language_tool(language) : "";
    size_t used = 0;
    if (tool_file) {
        used = add_words(command, used, "%", tool_file);
        tool += strcspn(tool, " \t");
    }
    used = add_words(command, used, tool, NULL);
    used = add_words(command, used, words ? words : "%", source);
    if (used >= COMMAND_BYTES)
        return error_set(error, "$%s is too long", language->variable);
    command[used] = '\0';
    return true;
}
