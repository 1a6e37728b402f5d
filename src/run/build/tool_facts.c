/* Asks a compiler for its version, in a box as when it compiles. */
#include "run/build/builder.h"

#include <string.h>

#include "base/path.h"
#include "base/words.h"
#include "run/runner.h"

enum { ASKING_SECONDS = 30, ASKING_MIB = 2048 };

static void write_command(const struct toolchain *toolchain, size_t step, char *text, size_t size)
{
    const struct strings *words = &toolchain->commands[step];
    size_t length = (size_t)snprintf(
        text, size, "%s",
        path_base(*toolchain->lone_tools[step] ? toolchain->lone_tools[step] : words->items[0]));
    for (size_t i = 1; i < words->count && length < size; i++)
        if (strcmp(words->items[i], "{flags}") != 0)
            length += (size_t)snprintf(text + length, size - length, " %s", words->items[i]);
}

bool program_builder_describe(struct program_builder *builder, const struct language *language,
                              struct tool_facts *facts, struct error *error)
{
    const struct toolchain *real = program_builder_toolchain(builder, language);
    size_t step = real->commands[TO_COMPILE].count > 0 ? TO_COMPILE : TO_RUN;
    struct toolchain asking = {.language = language, .paths = real->paths};
    struct build build = {&asking, program_builder_sandbox(builder), builder->cache,
                          .key = real->hash, .image = -1};
    struct strings *words = &asking.commands[TO_RUN], options = {0};
    struct request request = {
        .bounds = {ASKING_SECONDS, ASKING_SECONDS, ASKING_MIB << 10, 1 << 20, RUN_FOLDER_MIB << 20},
        .arguments = &options,
        .errors = ERRORS_IN_OUTPUT};
    *facts = (struct tool_facts){0};
    write_command(real, step, facts->command, sizeof facts->command);
    memcpy(asking.lone_tools, real->lone_tools, sizeof asking.lone_tools);
    strings_add(words, real->commands[step].items[0]);
    words_split(language->version ? language->version : "--version", &options);
    if (build_make(&build, &(struct sources){.language = language}, NULL, error)) {
        struct runner runner = {0};
        struct run run;
        if (runner_run(&runner, &build, &request, &run, error) && exit_is_clean(&run.exit_info))
            blob_head(run.output, facts->version, sizeof facts->version, error);
        facts->version[strcspn(facts->version, "\r\n")] = '\0';
        run_free(&run);
        runner_close(&runner);
    }
    build_free(&build);
    strings_free(words);
    strings_free(&options);
    return !error_is_set(error);
}
