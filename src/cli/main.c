#include "base/path.h"
#include "cli/help.h"
#include "cli/parse.h"
#include "pipeline/read/stream/unxz.h"
#include "pipeline/write/staging.h"
#include "report/terminal/console.h"
#include "run/sandbox/messages.h"
#include "run/sandbox/supervisor.h"

#include <jansson.h>
#include <stdlib.h>

static enum status run_command(const struct options *options)
{
    unxz_use_threads((unsigned)options->settings.jobs);
    return options->command->run(options);
}

static enum status dispatch(const struct options *options)
{
    if (options->help)
        help_print(options->command);
    else if (options->version)
        help_print_version();
    else
        return run_command(options);
    return STATUS_OK;
}

int main(int argc, char **argv)
{
    if (argc > 0 && strcmp(path_base(argv[0]), SUPERVISOR_NAME) == 0)
        supervisor_main(argv + 1);
    if (argc > 0 && strcmp(argv[0], STAGING_CLEANER_NAME) == 0) {
        staging_clean_up(argv + 1);
        return STATUS_FAILED;
    }
    process_start();
    json_set_alloc_funcs(xmalloc, free);
    struct options options;
    struct error error = {0};
    enum status status = STATUS_FAILED;
    if (!options_parse(&options, argc, argv, &error))
        console_say("%s (see luckypipe %s%s--help)", error.text,
                    options.command ? options.command->name : "", options.command ? " " : "");
    else if (!kernel_select(getenv("LUCKYPIPE_KERNEL"), &error))
        console_say("LUCKYPIPE_KERNEL: %s", error.text);
    else
        status = dispatch(&options);
    options_free(&options);
    return process_end(status);
}
