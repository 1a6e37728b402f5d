/* To add a command, define a struct command in a file of this folder, and list it in options.c. */
#ifndef LUCKYPIPE_CLI_COMMAND_H
#define LUCKYPIPE_CLI_COMMAND_H

#include "convert/options.h"
#include "engine/engine.h"

/* The parsed command line: the engine's settings, and the options that only one command reads. */
struct options {
    const struct command *command; /* NULL if none was named */
    struct settings settings;
    struct convert_options convert;
    unsigned ignored;                         /* diff's --ignore: a bit for each kind of change */
    const char *gradebook, *gradebook_column; /* judge's; or NULL */
    bool help, version, null_separated;
    bool accept_changes, in_place, archived, manifest_only, with_inputs, skip_unchanged;
};

/* Returns the options of the command that the job belongs to. */
static inline const struct options *job_options(const struct job *job)
{
    return job->options;
}

struct command {
    const char *name;
    const char *summary; /* for the list of commands */
    const char *usage;   /* what follows its name on the usage line */
    const char *about;   /* in lines of up to 80 columns, like the examples */
    const char *examples;
    /* The names of its options, in the order of its help, each followed by a space. */
    const char *options;
    /* Those among them that most users need, which its help shows first. */
    const char *common_options;
    /* Help text about its operands, which become the settings' sources; NULL if it takes none. */
    const char *operands;

    bool takes_one_source;
    bool takes_csv, takes_other; /* whether --report csv, and --problem other, are allowed */
    /* Refuses options that do not go together, and may fill in defaults.  May be NULL. */
    bool (*check)(struct options *options, struct error *error);
    enum status (*run)(const struct options *options);
};

#define GENERAL_OPTIONS "quiet verbose help version "
#define SOLVING_OPTIONS "problem jobs " GENERAL_OPTIONS
#define ONE_SOURCE_OPTIONS "include exclude inputs answers strict " SOLVING_OPTIONS
#define SOURCE_OPTIONS                                                                             \
    "include exclude inputs answers strict files-from null dry-run lost " SOLVING_OPTIONS

#define BASELINE_OPTIONS "baseline write-baseline "
#define BUILDING_OPTIONS "include-dir follow-links languages no-sandbox cache cache-size "
#define RUN_OPTIONS "run jury validator checker interactor " BUILDING_OPTIONS

#define SOURCE_OPERANDS                                                                            \
    "A SOURCE is a tar (plain, gzip, zstd, xz, bzip2), a zip, a 7z, an FPS file, a\n"              \
    "directory or a single test.  With none, or with -, standard input is read.\n"

#endif
